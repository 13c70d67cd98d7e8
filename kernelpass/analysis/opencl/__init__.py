"""What an OpenCL module says of its kernels and their arguments."""
