"""This package implements the interface in `host/device.py` for OpenCL, through pyopencl."""
