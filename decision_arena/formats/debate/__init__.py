"""For and against, then a sealed vote."""
