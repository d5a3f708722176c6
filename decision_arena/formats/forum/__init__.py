"""The forum: personas in discussion, under a moderator, with the points summed by code."""
