"""The plain data types that every other package shares."""
