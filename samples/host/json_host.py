"""Run any rewritten kernel from its SPIR-V, using only the description from --emit=abi-json.

    python json_host.py saxpy.spv saxpy.json saxpy 4 '[1, 1, 1, 1]' '[0, 1, 2, 3]' 2

After the kernel's name, give the number of work-items and one JSON value for each argument: a list
for a buffer, vector or struct, and a size in bytes for local memory. The script prints the buffers
after the launch. It needs kernelpass[host], and a driver with SPIR-V and shared virtual memory.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

from kernelpass import KernelpassError
from kernelpass.host import Program, element_type


def main(spirv_path: str, abi_path: str, name: str, work_items: str, *texts: str) -> None:
    context = cl.create_some_context(interactive=False)
    kernel = Program(cl.CommandQueue(context), spirv_path, abi_path)[name]
    abi = json.loads(Path(abi_path).read_text())
    arguments_of = {description["name"]: description["arguments"] for description in abi["kernels"]}
    values = [json.loads(text) for text in texts]
    buffers = {}
    for position, argument in enumerate(arguments_of[name][: len(values)]):
        if argument["kind"] == "address":
            # A buffer of anything but numbers or vectors is given as a list of bytes.
            dtype = element_type(argument["base_type"]) or np.uint8
            buffers[position] = np.array(values[position], dtype)
            values[position] = buffers[position]
    kernel(int(work_items), None, *values)
    for position, buffer in buffers.items():
        print(f"{position}: {json.dumps(buffer.tolist())}")


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except KernelpassError as error:
        sys.exit(str(error))
