"""Analyses of the kernels, arguments, variables and built-in functions of an OpenCL module."""
