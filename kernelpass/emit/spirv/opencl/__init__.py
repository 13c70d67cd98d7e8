"""The writer of the SPIR-V that OpenCL drivers read. `modules.py` is its entry point."""
