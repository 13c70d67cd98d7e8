"""Rewrite the types and operations that SPIR-V toolchains do not accept.

Start with `driver.py`, which has the order of the steps, and `types.py`, which says what is legal.
"""
