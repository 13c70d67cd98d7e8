"""The passes, one to a file. `a-b` is found as `a_b.py`, here or in `halide`."""
