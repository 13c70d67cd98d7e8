"""Implement images as arrays with a header, and samplers as numbers."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from kernelpass.analysis.opencl import images
from kernelpass.errors import KernelpassError
from kernelpass.host.array import DeviceArray
from kernelpass.host.device import Device
from kernelpass.host.elements import Array
from kernelpass.host.image_formats import ImageFormat, SamplerModes
from kernelpass.host.images import Image, Sampler

_ARGUMENT_SIZE = 8


class VulkanImage(Image):
    """The pixels are `array` if there is one, and otherwise a new array."""

    def __init__(self, device: Device, format_: ImageFormat, array: DeviceArray | None) -> None:
        self._pixels = device.empty(format_.shape, format_.dtype) if array is None else array
        if self._pixels.address % format_.pixel_size:
            raise KernelpassError(
                f"the array must start at a multiple of {format_.pixel_size} bytes"
            )
        self._header = device.array(_header(format_, self._pixels.address))
        super().__init__(device, format_, self._header.address.to_bytes(_ARGUMENT_SIZE, "little"))

    def get(self) -> Array:
        return self._pixels.get()

    def set(self, pixels: ArrayLike) -> None:
        self._pixels.set(pixels)


def _header(format_: ImageFormat, address: int) -> Array:
    width, height, depth = (*format_.extents, 1, 1)[:3]
    values = {
        "width": width,
        "height": height,
        "depth": depth,
        "channel_count": format_.channel_count,
        "pixels": address,
        "channel_size": format_.dtype.itemsize,
        "channel_data_type": images.CHANNEL_DATA_TYPES[format_.channel_data_type],
    }
    header = bytearray(images.HEADER_SIZE)
    for name, offset, size in images.HEADER_FIELDS:
        header[offset : offset + size] = values[name].to_bytes(size, "little")
    return np.frombuffer(header, np.uint8)


def vulkan_sampler(device: Device, modes: SamplerModes) -> Sampler:
    bits = images.ADDRESSING_MODES[modes.addressing] | images.FILTER_MODES[modes.filter]
    if modes.normalized:
        bits |= images.NORMALIZED_COORDS
    return Sampler(device, modes, bits.to_bytes(_ARGUMENT_SIZE, "little"))
