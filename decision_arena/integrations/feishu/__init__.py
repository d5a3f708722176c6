"""The Feishu bot."""
