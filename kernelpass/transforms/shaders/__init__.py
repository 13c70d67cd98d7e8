"""Lower OpenCL kernels to IR that maps to a Vulkan shader. `driver.py` lists the steps in order."""
