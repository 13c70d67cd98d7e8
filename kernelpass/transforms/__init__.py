"""Rewrites that several passes share. Each larger feature has a folder of its own."""
