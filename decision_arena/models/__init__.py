"""Speakers that are models: services that speak the chat completions protocol, and local programs."""
