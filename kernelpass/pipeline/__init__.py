"""Build a pipeline of passes from its text, and run it over a module."""
