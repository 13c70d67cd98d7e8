"""The built-in passes. The pass `a-b` is defined in `a_b.py`, here or in `halide`."""
