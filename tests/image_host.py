"""Run the kernel `k` of a .cl, .bc or .spv file on two images and two buffers, and print them."""

import sys
from pathlib import Path

import numpy as np
import pyopencl as cl


def main(path):
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    if path.suffix == ".bc":
        program = cl.Program(context, context.devices[:1], [path.read_bytes()])
        program.build("-x spir -spir-std=1.2")
    else:
        program = cl.Program(
            context, path.read_text() if path.suffix == ".cl" else path.read_bytes()
        )
        program.build()
    pixels, count = np.arange(16, dtype=np.float32).reshape(1, 4, 4), np.zeros(1, np.int32)
    images = [cl.image_from_array(context, pixels, 4, mode) for mode in "rw"]
    copied = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    factors = np.float32([1.5, -2.25, 3, 0.5])
    buffers = [cl.Buffer(context, copied, hostbuf=each) for each in (factors, count)]
    cl.Kernel(program, "k")(queue, (4,), (4,), *images, *buffers)
    cl.enqueue_copy(queue, pixels, images[1], origin=(0, 0), region=(4, 1))
    cl.enqueue_copy(queue, count, buffers[1])
    print(*count, *pixels.flat)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
