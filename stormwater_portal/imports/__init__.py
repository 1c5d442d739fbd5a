"""A town's existing records, brought in from its files."""
