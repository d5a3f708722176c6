"""The council: it lights up a decision, and leaves it to the user."""
