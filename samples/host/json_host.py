"""Run any rewritten kernel from its SPIR-V, knowing only what --emit=abi-json says of it.

    python json_host.py saxpy.spv saxpy.json saxpy 4 '[1, 1, 1, 1]' '[0, 1, 2, 3]' 2

After the kernel's name come the number of work-items and one JSON value for each argument: a list
for a buffer, vector or struct, and a size in bytes for local memory. The buffers are printed
afterwards. Needs kernelpass[host], and a driver with SPIR-V and shared virtual memory.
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
    described = {each["name"]: each for each in json.loads(Path(abi_path).read_text())["kernels"]}
    values, buffers = list(map(json.loads, texts)), {}
    for position, argument in enumerate(described[name]["arguments"][: len(values)]):
        if argument["kind"] == "address":  # of numbers or vectors; anything else is bytes
            type_ = element_type(argument["base_type"]) or np.uint8
            values[position] = buffers[position] = np.array(values[position], type_)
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
