"""Understand the calls of `printf`, and put them into the form that OpenCL requires.

`literals.py` finds the strings that a pointer may point to, and `formats.py` pairs the conversions
of a format with their arguments. The lowering for Vulkan uses both too. `constant_strings.py` is
the entry point for OpenCL.
"""
