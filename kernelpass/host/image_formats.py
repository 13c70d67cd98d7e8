"""Check what a user asks of an image or a sampler, and describe it in OpenCL's terms."""

from __future__ import annotations

import math
import numbers
from typing import Any, NamedTuple

import numpy as np

from kernelpass.analysis.opencl import images
from kernelpass.errors import KernelpassError
from kernelpass.host.array import DeviceArray
from kernelpass.host.elements import Array, mismatch

_CHANNEL_COUNTS = (1, 2, 4)
_DATA_TYPES = {
    "int8": "signed_int8",
    "int16": "signed_int16",
    "int32": "signed_int32",
    "uint8": "unsigned_int8",
    "uint16": "unsigned_int16",
    "uint32": "unsigned_int32",
    "float16": "half_float",
    "float32": "float",
}
_NORMALIZED_DATA_TYPES = {
    "int8": "snorm_int8",
    "int16": "snorm_int16",
    "uint8": "unorm_int8",
    "uint16": "unorm_int16",
}


class ImageFormat(NamedTuple):
    type_name: str  # This is the type in OpenCL C, such as `image2d_t`.
    extents: tuple[int, ...]  # The width comes first.
    channel_count: int
    channel_data_type: str  # This is a key of `images.CHANNEL_DATA_TYPES`.
    shape: tuple[int, ...]  # This and `dtype` are those of the user's pixels.
    dtype: np.dtype[Any]

    @staticmethod
    def of_pixels(pixels: Array, dimensions: int, normalized: bool) -> ImageFormat:
        if not _is_integer(dimensions) or dimensions not in (1, 2, 3):
            raise mismatch("1, 2 or 3 dimensions", dimensions)
        if pixels.ndim - dimensions not in (0, 1):
            raise KernelpassError(
                f"the pixels have the shape {pixels.shape}, but an image with"
                f" dimensions={dimensions} has that many axes, or one more for the channels"
            )
        extents = pixels.shape[:dimensions][::-1]
        if max(extents) > images.MAX_AXIS_SIZE:
            raise KernelpassError(f"an axis can have at most {images.MAX_AXIS_SIZE:,} pixels")
        channel_count = _checked_channel_count(math.prod(pixels.shape[dimensions:]))
        return _checked(f"image{dimensions}d_t", extents, channel_count, pixels, normalized)

    @staticmethod
    def of_buffer(array: DeviceArray, channels: int, normalized: bool) -> ImageFormat:
        channel_count = _checked_channel_count(channels)
        width, remainder = divmod(array.size, channel_count)
        if remainder:
            raise KernelpassError(f"{array.size} elements are no whole pixels of {channels}")
        return _checked("image1d_buffer_t", (width,), channel_count, array, normalized)

    @property
    def pixel_size(self) -> int:
        return self.channel_count * self.dtype.itemsize


def _is_integer(value: object) -> bool:
    """A `bool` does not count, since it is most likely meant for `normalized`."""
    return isinstance(value, numbers.Integral) and not isinstance(value, bool)


def checked_normalized(normalized: object) -> bool:
    """Refuse a value that is meant for another parameter, such as the name of a filter."""
    if not isinstance(normalized, numbers.Integral | np.bool_) or normalized not in (0, 1):
        raise mismatch("True or False for normalized", normalized)
    return bool(normalized)


def _checked_channel_count(count: int) -> int:
    if not _is_integer(count) or count not in _CHANNEL_COUNTS:
        raise mismatch("1, 2 or 4 channels", count)
    return int(count)


def _checked(
    type_name: str,
    extents: tuple[int, ...],
    channel_count: int,
    pixels: Array | DeviceArray,
    normalized: bool,
) -> ImageFormat:
    data_types = _NORMALIZED_DATA_TYPES if checked_normalized(normalized) else _DATA_TYPES
    data_type = data_types.get(str(pixels.dtype))
    if data_type is None:
        subject = "normalized pixels" if normalized else "pixels"
        raise KernelpassError(f"expected {subject} of {', '.join(data_types)}, not {pixels.dtype}")
    if not 0 < math.prod(extents) <= images.MAX_PIXELS:
        raise mismatch(f"from 1 to {images.MAX_PIXELS:,} pixels", math.prod(extents))
    return ImageFormat(type_name, extents, channel_count, data_type, pixels.shape, pixels.dtype)


class SamplerModes(NamedTuple):
    normalized: bool
    addressing: str  # This is a key of `images.ADDRESSING_MODES`.
    filter: str  # This is a key of `images.FILTER_MODES`.

    def check(self) -> None:
        if self.addressing not in tuple(images.ADDRESSING_MODES):
            raise mismatch(f"one of {', '.join(images.ADDRESSING_MODES)}", self.addressing)
        if self.filter not in tuple(images.FILTER_MODES):
            raise mismatch(" or ".join(images.FILTER_MODES), self.filter)
        if self.addressing.endswith("repeat") and not self.normalized:
            raise KernelpassError(f"the addressing mode '{self.addressing}' needs normalized=True")
