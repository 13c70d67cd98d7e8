"""Read modules from files, and write outputs to files."""
