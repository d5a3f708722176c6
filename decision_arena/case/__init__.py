"""From documents to a case file, and from a case file to what the evidence allows."""
