"""The process behind a `devices.Device`. It answers pickled requests on its standard input."""

import ctypes
import json
import os
import pickle
import sys
import warnings
from functools import cached_property
from typing import NamedTuple

import numpy as np


class Image(NamedTuple):
    """An image argument. The last axes of `pixels` are the width and the channels.

    The height comes before those, and the depth or the array size comes first.
    """

    pixels: np.ndarray
    # This is the name of a `cl_mem_object_type`, without `CL_MEM_OBJECT_`.
    kind: str = "IMAGE2D"
    is_normalized: bool = False


class Sampler(NamedTuple):
    """A sampler argument. The modes are named as in `CL_ADDRESS_*` and `CL_FILTER_*`."""

    is_normalized: bool
    addressing_mode: str
    filter_mode: str


def launch(program, kernel, sizes, arguments, options, make_image_array=None):
    """Launch with the device's images and samplers, and return what each argument then holds."""
    device, passed, getters = program.device, list(arguments), {}
    for index, argument in enumerate(arguments):
        if hasattr(argument, "addressing_mode"):
            normalized, addressing, filter_mode = argument
            passed[index] = device.sampler(normalized, addressing.lower(), filter_mode.lower())
        elif hasattr(argument, "pixels"):
            pixels, kind, normalized = argument
            if kind.endswith("ARRAY"):
                passed[index], getters[index] = make_image_array(argument)
                continue
            if kind.endswith("BUFFER"):
                image = device.buffer_image(device.array(pixels), pixels.shape[-1], normalized)
            else:
                image = device.image(pixels, pixels.ndim - 1, normalized)
            passed[index], getters[index] = image, image.get
    program[kernel](*sizes, *passed, **options)
    return [getters[index]() if index in getters else held for index, held in enumerate(arguments)]


class OpenCLServer:
    def __init__(self):
        import pyopencl as cl

        self._context = cl.create_some_context(interactive=False)
        self._queue = cl.CommandQueue(self._context)
        self._programs = []

    def features(self):
        device = self._queue.device
        names = {
            *device.extensions.split(),
            *(feature.name for feature in device.opencl_c_features),
        }
        if device.non_uniform_work_group_support:
            names.add("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT")
        return names

    def build(self, binary, abi):
        from kernelpass.host import Program

        self._programs.append(Program(self._queue, binary, abi))
        return len(self._programs) - 1

    def launch(self, number, kernel, sizes, arguments, options):
        """Return what each argument holds after the launch."""
        program = self._programs[number]
        results = launch(program, kernel, sizes, arguments, options, self._image_array)
        self._queue.finish()
        return results

    def _image_array(self, image):
        """The host makes no arrays of images, but it takes pyopencl's."""
        import pyopencl as cl

        image_format = cl.ImageFormat(
            cl.channel_order.RGBA, cl.DTYPE_TO_CHANNEL_TYPE[image.pixels.dtype]
        )
        extents = image.pixels.shape[-2::-1]
        descriptor = cl.ImageDescriptor()
        descriptor.image_type = getattr(cl.mem_object_type, image.kind)
        descriptor.pitches = (0, 0)
        descriptor.num_mip_levels = descriptor.num_samples = 0
        descriptor.buffer = None
        descriptor.shape, descriptor.array_size = extents[:-1], extents[-1]
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        made = cl.Image(self._context, flags, image_format, desc=descriptor, hostbuf=image.pixels)

        def get():
            # `enqueue_copy` refuses images of one dimension.
            cl._cl._enqueue_read_image(self._queue, made, (0,), extents, image.pixels)
            return image.pixels

        return made, get


class VulkanServer:
    def __init__(self):
        self._programs = []

    @cached_property
    def _device(self):
        from kernelpass.host import VulkanDevice

        return VulkanDevice()

    def features(self):
        physical = self._device._physical
        return {*physical.features, *physical.extensions}

    def build(self, binary, abi):
        from kernelpass.host import Program

        self._programs.append(Program(self._device, binary, abi))
        return len(self._programs) - 1

    def launch(self, number, kernel, sizes, arguments, options):
        """Return what each argument holds after the launch."""
        return launch(self._programs[number], kernel, sizes, arguments, options)

    def launch_to_trap(self, number, kernel, sizes, arguments, options):
        """Return the name of the kernel that trapped, if any, and what each argument holds."""
        from kernelpass.host import TrapError

        try:
            return None, self.launch(number, kernel, sizes, arguments, options)
        except TrapError as error:
            return error.kernel, arguments

    def compile(self, binary, abi, local_size, local_bytes):
        """Create a pipeline of the only kernel. That needs no memory, and so no GPU."""
        from kernelpass.host.vulkan.shader import Shader, ShaderModule

        abi = json.loads(abi)
        self._device.check_requirements(abi)
        (kernel,) = abi["kernels"]
        positions = [argument["position"] for argument in kernel["vulkan"]["local_arguments"]]
        shader = Shader(ShaderModule(self._device._logical, binary, abi["vulkan"]), kernel)
        local_size = tuple(kernel["work_group"]["required_size"] or local_size)
        shader.pipeline((*local_size, 1, 1)[:3], dict.fromkeys(positions, local_bytes))


def main():
    # Kernels and drivers print to the standard output, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    server = VulkanServer() if sys.argv[1] in ("lavapipe", "radv") else OpenCLServer()
    while sys.stdin.buffer.peek(1):
        action, arguments = pickle.load(sys.stdin.buffer)
        try:
            reply = (None, getattr(server, action)(*arguments))
        except Exception as error:
            reply = (f"{type(error).__name__}: {error}", None)
        ctypes.CDLL(None).fflush(None)
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
