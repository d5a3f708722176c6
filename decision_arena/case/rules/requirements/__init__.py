"""The conditions that the rules set, their force, and what addenda change."""
