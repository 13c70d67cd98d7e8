"""Describe how a host passes images and samplers to a Vulkan shader.

An image is the address of a header, which `library/images.cl` reads. A sampler is the number that
OpenCL C's constants give it. docs/images.md is the manual.
"""

from __future__ import annotations

from typing import NamedTuple


class HeaderField(NamedTuple):
    name: str
    offset: int
    size: int  # Each field is an unsigned integer of this many bytes.


HEADER_SIZE = 32
HEADER_ALIGNMENT = 16
HEADER_FIELDS = (
    HeaderField("width", 0, 4),
    HeaderField("height", 4, 4),
    HeaderField("depth", 8, 4),
    HeaderField("channel_count", 12, 4),
    HeaderField("pixels", 16, 8),
    HeaderField("channel_size", 24, 4),
    HeaderField("channel_data_type", 28, 4),
)
# A `float` holds every coordinate of an image with axes up to this size. A buffer image is never
# sampled, so only the number of its pixels is limited.
MAX_AXIS_SIZE = 1 << 24
MAX_PIXELS = (1 << 31) - 1

# These are OpenCL's numbers, as in `CL_SNORM_INT8`.
CHANNEL_DATA_TYPES = {
    "snorm_int8": 0x10D0,
    "snorm_int16": 0x10D1,
    "unorm_int8": 0x10D2,
    "unorm_int16": 0x10D3,
    "signed_int8": 0x10D7,
    "signed_int16": 0x10D8,
    "signed_int32": 0x10D9,
    "unsigned_int8": 0x10DA,
    "unsigned_int16": 0x10DB,
    "unsigned_int32": 0x10DC,
    "half_float": 0x10DD,
    "float": 0x10DE,
}

# A sampler is the sum of an addressing mode, a filter and, if it applies, `NORMALIZED_COORDS`.
NORMALIZED_COORDS = 0x1
ADDRESSING_MASK = 0xE
ADDRESSING_MODES = {"none": 0, "clamp_to_edge": 2, "clamp": 4, "repeat": 6, "mirrored_repeat": 8}
FILTER_MODES = {"nearest": 0x10, "linear": 0x20}

# This maps each type of image that a shader can have to its number of dimensions.
IMAGE_DIMENSIONS = {"image1d_t": 1, "image1d_buffer_t": 1, "image2d_t": 2, "image3d_t": 3}
