"""Measure the errors of the math functions on Vulkan. benchmarks/accuracy.py does so at length."""
