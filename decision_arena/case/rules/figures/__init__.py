"""The figure with which an option answers a limit."""
