"""What each document is, and its text as sentences and rows."""
