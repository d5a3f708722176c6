"""Stored runs, and the files that show what happened in them."""
