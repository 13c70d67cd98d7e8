"""The rules of `lossless-cast`, which move arithmetic to narrower types without changing results.

`casts.py`, `exact.py` and `rounded.py` have peephole rules. A rule either builds a replacement, or
builds nothing and returns None. `low_bits.py` works on a whole function at once.
"""
