"""The rule-based extractor: from documents to a case file, with no model."""
