"""How an option answers a condition that has no figure."""
