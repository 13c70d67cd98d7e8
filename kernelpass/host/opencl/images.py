"""Implement images and samplers with the driver's own."""

from __future__ import annotations

import numpy as np
import pyopencl as cl
from numpy.typing import ArrayLike

from kernelpass.analysis.opencl import images
from kernelpass.errors import KernelpassError
from kernelpass.host.array import DeviceArray, converted
from kernelpass.host.device import Device
from kernelpass.host.elements import Array
from kernelpass.host.image_formats import ImageFormat, SamplerModes
from kernelpass.host.images import Image, Sampler
from kernelpass.host.opencl.features import device_error
from kernelpass.host.opencl.memory import SharedMemory

_CHANNEL_ORDERS = {1: cl.channel_order.R, 2: cl.channel_order.RG, 4: cl.channel_order.RGBA}


class OpenCLImage(Image):
    """A buffer image views `array`. Any other image has memory of its own."""

    def __init__(
        self,
        device: Device,
        queue: cl.CommandQueue,
        format_: ImageFormat,
        array: DeviceArray | None,
    ) -> None:
        self._queue = queue
        self._array = array
        self._image = _create_image(queue, format_, array)
        super().__init__(device, format_, self._image)

    def get(self) -> Array:
        if self._array is not None:
            return self._array.get()
        pixels = np.empty(self.shape, self.dtype)
        with self.device.error_context("cannot read the image"):
            self.device.wait_until_idle()  # Ctrl-C can interrupt this, unlike the copy.
            # `enqueue_copy` refuses images of one dimension.
            cl._cl._enqueue_read_image(self._queue, self._image, (0,), self._format.extents, pixels)
        self.device.run_wait_hooks()
        return pixels

    def set(self, pixels: ArrayLike) -> None:
        if self._array is not None:
            self._array.set(pixels)
            return
        source = converted(pixels, self.shape, self.dtype, self)
        with self.device.error_context("cannot write the image"):
            self.device.wait_until_idle()
            cl._cl._enqueue_write_image(
                self._queue, self._image, (0,), self._format.extents, source
            )


def _create_image(
    queue: cl.CommandQueue, format_: ImageFormat, array: DeviceArray | None
) -> cl.Image:
    _check_support(queue.device)
    descriptor = cl.ImageDescriptor()
    type_name = format_.type_name.removesuffix("_t").upper()
    descriptor.image_type = getattr(cl.mem_object_type, type_name)
    descriptor.shape = format_.extents  # type: ignore[assignment]
    descriptor.pitches = (0, 0)
    descriptor.num_mip_levels = descriptor.num_samples = descriptor.array_size = 0
    # The descriptor does not keep the buffer alive, but the image does.
    buffer = None if array is None else _buffer_of(queue, array)
    descriptor.buffer = buffer
    data_type = images.CHANNEL_DATA_TYPES[format_.channel_data_type]
    image_format = cl.ImageFormat(_CHANNEL_ORDERS[format_.channel_count], data_type)
    flags = cl.mem_flags.READ_WRITE
    supported = cl.get_supported_image_formats(queue.context, flags, descriptor.image_type)
    if image_format not in supported:
        described = f"{format_.channel_count} channels of {format_.channel_data_type}"
        raise device_error(queue.device, f"has no {format_.type_name} with {described}")
    return cl.Image(queue.context, flags, image_format, desc=descriptor)


def _buffer_of(queue: cl.CommandQueue, array: DeviceArray) -> cl.Buffer:
    """Return a buffer whose storage is the array.

    OpenCL promises that only for the start of an allocation, and PoCL has no images of sub-buffers.
    """
    assert isinstance(array.memory, SharedMemory)
    allocation = array.memory.allocation
    if array.address != allocation.ctypes.data:
        raise KernelpassError("on OpenCL, a slice must start at the first element of its array")
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.USE_HOST_PTR
    return cl.Buffer(queue.context, flags, hostbuf=allocation)


def opencl_sampler(device: Device, queue: cl.CommandQueue, modes: SamplerModes) -> Sampler:
    _check_support(queue.device)
    addressing = getattr(cl.addressing_mode, modes.addressing.upper())
    filter_ = getattr(cl.filter_mode, modes.filter.upper())
    return Sampler(device, modes, cl.Sampler(queue.context, modes.normalized, addressing, filter_))


def _check_support(device: cl.Device) -> None:
    if not device.image_support:
        raise device_error(device, "has no images")
