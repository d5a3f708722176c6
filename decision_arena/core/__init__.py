"""The journal, and the run that records each step in it."""
