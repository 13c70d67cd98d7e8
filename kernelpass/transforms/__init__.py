"""Rewrites that passes share."""
