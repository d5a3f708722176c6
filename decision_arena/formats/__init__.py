"""One package per format: its protocol, its prompts and its offline speaker."""
