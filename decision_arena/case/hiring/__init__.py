"""What `masking` and `identities` need to recognise people and their personal details."""
