"""Pure mathematics over what was said."""
