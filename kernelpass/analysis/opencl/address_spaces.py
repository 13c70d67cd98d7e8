"""The numbers that SPIR gives to OpenCL's address spaces."""

PRIVATE_SPACE = 0
GLOBAL_SPACE = 1
CONSTANT_SPACE = 2
LOCAL_SPACE = 3
GENERIC_SPACE = 4
