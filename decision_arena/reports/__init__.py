"""Projections of a journal for people to read."""
