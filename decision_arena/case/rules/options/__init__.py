"""Who or what is being chosen between, and what the documents say about each."""
