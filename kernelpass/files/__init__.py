"""Modules from files, and bytes to files."""
