"""A Vulkan device, through ctypes."""
