"""Send calls through wrappers."""
