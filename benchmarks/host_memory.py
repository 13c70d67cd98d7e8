"""Show that memory stays flat over many launches, with arrays made and dropped along the way.

Usage: python benchmarks/host_memory.py opencl|vulkan|staged [LAUNCHES]

It needs clang and Linux. It reads a result only once for each line of output. To have
Vulkan's validation layer watch, set VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation and
VK_KHRONOS_VALIDATION_VALIDATE_SYNC=true.
"""

import os
import random
import sys
from pathlib import Path

import numpy as np

import kernelpass
from kernelpass.host import Program, VulkanDevice

SOURCE = """
kernel void next(global int *to, global const int *from, global const int *step) {
  *to = *from + *step;
}
"""


def resident_megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def main(api, launches):
    if api == "opencl":
        import pyopencl as cl

        context = cl.create_some_context(interactive=False)
        target = cl.CommandQueue(context)
    else:
        target = VulkanDevice(force_staging=api == "staged")
    program = Program(target, kernelpass.compile_opencl(SOURCE))
    device, sizes = program.device, random.Random(0)
    current = step = device.array(np.int32([0]))
    expected = 0
    for number in range(launches):
        if number % 4 == 0:
            increment = number % 7
            step = device.array(np.int32([increment]))
        # Now and then, an array is too large to share an allocation.
        size = 10_000_000 if number % 5000 == 0 else sizes.randint(1, 2000)
        previous, current = current, device.empty(size, np.int32)
        program.next.enqueue(1, 1, current, previous, step)
        expected += increment
        if (number + 1) % (launches // 10) == 0:
            assert current[0].get() == expected
            print(f"{number + 1:7} launches: {resident_megabytes():.1f} MiB", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 100_000)
