"""The six-stage review."""
