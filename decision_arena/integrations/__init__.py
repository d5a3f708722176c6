"""Assistants and group chats: thin adapters on the API."""
