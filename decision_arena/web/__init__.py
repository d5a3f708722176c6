"""The workbench in the browser: pages over `api`, `records` and `reports`, with no state of its own in a run."""
