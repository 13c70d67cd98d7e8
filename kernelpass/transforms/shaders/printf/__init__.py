"""Report `printf` and traps to the host through a buffer, since Vulkan has neither.

`buffer.py` defines the buffer, `calls.py` turns each call into a record in it, and `strings.py`
gives an address to the string literals that are still used afterwards.
"""
