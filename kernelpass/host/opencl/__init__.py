"""The device of an OpenCL queue, through pyopencl."""
