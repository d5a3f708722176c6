"""The documents' own rule for choosing, and the scores that it needs."""
