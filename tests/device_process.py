"""The process behind a `devices.Device`. It answers pickled requests on its standard input."""

import ctypes
import os
import pickle
import sys
import warnings
from typing import NamedTuple

import numpy as np


class Image(NamedTuple):
    """A 2D image argument. The shape of `pixels` is the height, the width and four channels."""

    pixels: np.ndarray


class Server:
    def __init__(self):
        import pyopencl as cl

        self._context = cl.create_some_context(interactive=False)
        self._queue = cl.CommandQueue(self._context)
        self._programs = []

    def features(self):
        device = self._queue.device
        return {*device.extensions.split(), *(feature.name for feature in device.opencl_c_features)}

    def build(self, binary, abi):
        from kernelpass.host import Program

        self._programs.append(Program(self._queue, binary, abi))
        return len(self._programs) - 1

    def launch(self, number, kernel, sizes, arguments):
        """Return what each argument holds after the launch."""
        import pyopencl as cl

        passed = list(arguments)
        for index, argument in enumerate(arguments):
            if hasattr(argument, "pixels"):
                passed[index] = self._image(argument.pixels)
        self._programs[number][kernel](*sizes, *passed)
        self._queue.finish()
        ctypes.CDLL(None).fflush(None)
        for index, argument in enumerate(arguments):
            if hasattr(argument, "pixels"):
                height, width, _ = argument.pixels.shape
                region = {"origin": (0, 0), "region": (width, height)}
                cl.enqueue_copy(self._queue, argument.pixels, passed[index], **region)
                passed[index] = argument.pixels
        return passed

    def _image(self, pixels):
        import pyopencl as cl

        channel_type = cl.DTYPE_TO_CHANNEL_TYPE[pixels.dtype]
        image_format = cl.ImageFormat(cl.channel_order.RGBA, channel_type)
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        shape = pixels.shape[1::-1]
        return cl.create_image(self._context, flags, image_format, shape, hostbuf=pixels)


def main():
    # Kernels and drivers print to the standard output, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    server = Server()
    while sys.stdin.buffer.peek(1):
        action, arguments = pickle.load(sys.stdin.buffer)
        try:
            reply = (None, getattr(server, action)(*arguments))
        except Exception as error:
            reply = (f"{type(error).__name__}: {error}", None)
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
