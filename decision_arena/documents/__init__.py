"""Office files read as a person sees them, and quotes located in them."""
