"""Passes for the modules that Halide writes."""
