"""Analyses of the pipelines and extern stages in the modules that Halide writes."""
