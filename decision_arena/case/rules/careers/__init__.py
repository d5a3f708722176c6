"""What is particular to hiring: experience, credentials, pay and availability."""
