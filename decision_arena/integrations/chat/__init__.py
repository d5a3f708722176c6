"""Posting to group chats."""
