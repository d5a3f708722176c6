"""Models argue, code checks."""
