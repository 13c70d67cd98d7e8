"""Run any rewritten kernel from its SPIR-V, knowing only what --emit=abi-json says of it.

    python json_host.py saxpy.spv saxpy.json saxpy 4 '[1, 1, 1, 1]' '[0, 1, 2, 3]' 2

After the kernel's name come the number of work-items and one JSON value for each argument: a list
for a buffer, vector or struct, and a size in bytes for local memory. The buffers are printed
afterwards. Needs pyopencl, and a driver with SPIR-V and shared virtual memory, such as PoCL 7.
"""

import ctypes
import ctypes.util
import json
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6
NUMBER_TYPES = {
    **{"char": "i1", "short": "i2", "int": "i4", "long": "i8"},
    **{"uchar": "u1", "ushort": "u2", "uint": "u4", "ulong": "u8"},
    **{"half": "f2", "float": "f4", "double": "f8"},
}


def pack(value, layout, structs) -> bytes:
    """`value` as the device lays it out."""
    if layout["kind"] == "float":
        return np.array(value, NUMBER_TYPES[layout["type"]]).tobytes()
    if "struct" in layout:
        fields = [(each["offset"], each["layout"]) for each in structs[layout["struct"]]["fields"]]
    elif element := layout.get("element"):
        fields = [(index * element["size"], element) for index in range(layout["count"])]
    else:
        return value.to_bytes(layout["size"], "little", signed=value < 0)
    data = bytearray(layout["size"])
    # As in C, members that are left out at the end are zero. Clang's own padding may be among them.
    for (offset, field), member in zip(fields[: len(value)], value, strict=True):
        data[offset : offset + field["size"]] = pack(member, field, structs)
    return bytes(data)


def make_buffer(queue: cl.CommandQueue, argument, values) -> cl.SVM:
    """A buffer of numbers or vectors. Anything else is taken as bytes."""
    element = (argument["base_type"] or "").removesuffix("*").partition(" ")[0]
    data = np.array(values, NUMBER_TYPES.get(element, "u1"))
    buffer = cl.SVM(cl.csvm_empty(queue.context, data.shape, data.dtype, alignment=128))
    with buffer.map_rw(queue) as mapped:
        mapped[:] = data
    return buffer


def declare_buffers(kernel: cl.Kernel, buffers: list[cl.SVM]) -> None:
    """The driver sees only numbers, so tell it which memory the kernel reaches."""
    addresses = (ctypes.c_void_p * len(buffers))(*(buffer.svm_ptr for buffer in buffers))
    opencl = ctypes.CDLL(ctypes.util.find_library("OpenCL"))  # pyopencl does not wrap this call
    handle, size = ctypes.c_void_p(kernel.int_ptr), ctypes.c_size_t(ctypes.sizeof(addresses))
    if status := opencl.clSetKernelExecInfo(handle, CL_KERNEL_EXEC_INFO_SVM_PTRS, size, addresses):
        raise RuntimeError(f"clSetKernelExecInfo failed with {status}")


def main(spirv_path: str, abi_path: str, name: str, work_items: str, *texts: str) -> None:
    abi = json.loads(Path(abi_path).read_text())
    if abi["version"] != 1:
        sys.exit(f"{abi_path} is of version {abi['version']}, and this host reads version 1")
    described = {each["name"]: each for each in abi["kernels"]}.get(name)
    if described is None or len(described["arguments"]) != len(texts):
        sys.exit(f"{abi_path} has no kernel '{name}' with {len(texts)} arguments")

    context = cl.create_some_context(interactive=False)  # Intel's runtime needs this reference
    queue = cl.CommandQueue(context)
    kernel = cl.Kernel(cl.Program(queue.context, Path(spirv_path).read_bytes()).build(), name)
    buffers = {}
    for argument, value in zip(described["arguments"], map(json.loads, texts), strict=True):
        position, kind = argument["position"], argument["kind"]
        if kind == "address":
            buffers[position] = make_buffer(queue, argument, value)
            value = buffers[position].svm_ptr
        if kind == "local":
            kernel.set_arg(position, cl.LocalMemory(value))
        elif argument["layout"]:
            kernel.set_arg(position, pack(value, argument["layout"], abi["structs"]))
        else:
            sys.exit(f"argument {position} is of kind '{kind}', which this host cannot make")
    if buffers:
        declare_buffers(kernel, list(buffers.values()))

    group = described["work_group"]["required_size"]
    cl.enqueue_nd_range_kernel(queue, kernel, (int(work_items), 1, 1), group)
    for position, buffer in buffers.items():
        with buffer.map_ro(queue) as mapped:
            print(f"{position}: {json.dumps(mapped.tolist())}")
    queue.finish()


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
