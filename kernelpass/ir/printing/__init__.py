"""The printer, which reuses the source text of whatever has not changed."""
