"""Rewrites of calls to OpenCL's built-in functions, which run before any SPIR-V writer."""
