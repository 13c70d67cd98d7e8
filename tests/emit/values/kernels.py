"""Pack rows into one kernel, and run it.

Each work-item has a record in one buffer, with a slot for every operand and result of every row.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from tests.devices import VULKAN_NAMES
from tests.emit.values.number_types import Integer
from tests.emit.values.rows import GENERIC, operand_names, result_names
from tests.support import clang

RECORD_ALIGNMENT = 128
# The records start full of this byte, so a result that is never stored is noticed.
FILLER = 0xA5
# Clang declares the functions of these extensions only if their macros are defined.
EXTENSION_MACROS = (
    "cl_ext_float_atomics",
    "cl_khr_extended_bit_ops",
    "cl_khr_integer_dot_product",
    "cl_khr_subgroup_rotate",
    "__opencl_c_integer_dot_product_input_4x8bit",
    "__opencl_c_integer_dot_product_input_4x8bit_packed",
)


class Grid(NamedTuple):
    global_size: tuple[int, ...]
    local_size: tuple[int, ...]


class Layout:
    """`offsets[row][letter]` is the offset of an operand or a result in the record."""

    def __init__(self, rows):
        self.offsets = {}
        end = 0
        for row in rows:
            self.offsets[row] = {}
            for letter, type_ in (*operand_names(row.operands), *result_names(row.results)):
                start = align_up(end, type_.size)
                self.offsets[row][letter] = start
                end = start + type_.size
        self.size = align_up(end, RECORD_ALIGNMENT)


def align_up(offset, alignment):
    return -(-offset // alignment) * alignment


def all_declarations(rows):
    return "\n".join(dict.fromkeys(line for row in rows for line in row.declarations))


def all_arguments(rows):
    arguments = {}
    for row in rows:
        arguments.update(row.arguments)
    return arguments


def in_memory(type_):
    """An integer of an illegal width is zero-extended in its slot."""
    if isinstance(type_, Integer):
        return Integer(8 * type_.lane_size, type_.lanes, type_.is_signed)
    return type_


def llvm_function(name, row, offsets):
    lines = [f"define internal spir_func void @{name}(ptr addrspace(1) %record) {{", "entry:"]
    for letter, offset in offsets.items():
        lines.append(f"%p{letter} = getelementptr i8, ptr addrspace(1) %record, i64 {offset}")
    for letter, type_ in operand_names(row.operands):
        slot = in_memory(type_)
        load = f"load {slot.llvm}, ptr addrspace(1) %p{letter}, align {slot.size}"
        if slot == type_:
            lines.append(f"%{letter} = {load}")
        else:
            lines.append(f"%{letter}.wide = {load}")
            lines.append(f"%{letter} = trunc {slot.llvm} %{letter}.wide to {type_.llvm}")
    lines.append(row.code)
    for letter, type_ in result_names(row.results):
        slot, value = in_memory(type_), f"%{letter}"
        if slot != type_:
            value = f"%{letter}.wide"
            lines.append(f"{value} = zext {type_.llvm} %{letter} to {slot.llvm}")
        lines.append(f"store {slot.llvm} {value}, ptr addrspace(1) %p{letter}, align {slot.size}")
    return "\n".join([*lines, "ret void", "}"])


def llvm_module(rows, layout):
    """The kernel of a module in LLVM IR runs in one dimension."""
    functions, calls = [], []
    for number, row in enumerate(rows):
        functions.append(llvm_function(f"row{number}", row, layout.offsets[row]))
        calls.append(f"call spir_func void @row{number}(ptr addrspace(1) %record)")
    lines = [
        'target triple = "spir64-unknown-unknown"',
        "declare spir_func i64 @_Z13get_global_idj(i32)",
        all_declarations(rows),
        *functions,
        "define spir_kernel void @rows(ptr addrspace(1) %records) {",
        "%id = call spir_func i64 @_Z13get_global_idj(i32 0)",
        f"%record = getelementptr [{layout.size} x i8], ptr addrspace(1) %records, i64 %id",
        *calls,
        "ret void",
        "}",
    ]
    return "\n".join(lines) + "\n"


def opencl_block(row, offsets):
    lines = []
    for letter, type_ in operand_names(row.operands):
        pointer = f"global {type_.opencl} *"
        lines.append(f"{pointer}p{letter} = ({pointer})(record + {offsets[letter]});")
        lines.append(f"{type_.opencl} {letter} = *p{letter};")
    for letter, type_ in result_names(row.results):
        lines.append(f"{type_.opencl} {letter};")
    lines.append(row.code)
    for letter, type_ in result_names(row.results):
        lines.append(f"*(global {type_.opencl} *)(record + {offsets[letter]}) = {letter};")
    return "\n".join(["{", *lines, "}"])


def opencl_source(rows, layout):
    parameters = ", ".join(["global uchar *records", *all_arguments(rows)])
    lines = [
        f"kernel void rows({parameters}) {{",
        all_declarations(rows),
        "size_t line = get_global_id(2) * get_global_size(1) + get_global_id(1);",
        "size_t id = line * get_global_size(0) + get_global_id(0);",
        f"global uchar *record = records + id * {layout.size};",
        *(opencl_block(row, layout.offsets[row]) for row in rows),
        "}",
    ]
    return "\n".join(lines) + "\n"


def compile_opencl(device, source):
    """Pointer parameters of built-ins are generic if the device has that address space."""
    pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    flags = ["-cl-std=CL3.0", "-O1", "-fno-strict-aliasing"]
    flags += [f"-D{name}=1" for name in EXTENSION_MACROS]
    if GENERIC not in device.features and device.name not in VULKAN_NAMES:
        flags += ["-Xclang", f"-cl-ext=-{GENERIC},-__opencl_c_pipes,-__opencl_c_device_enqueue"]
    return clang(22, pragma + source, *flags)


def module_of(device, rows, layout):
    """Return the IR of a module whose kernel `rows` has the code of the rows."""
    if rows[0].language == "llvm":
        return llvm_module(rows, layout)
    return compile_opencl(device, opencl_source(rows, layout))


def run(device, inputs, grid):
    """Run the rows that are the keys of `inputs`, and map each to its results.

    A row has a tuple of operands for each of the first work-items, and gets a tuple of results for
    each of those. The other work-items repeat the same operands.
    """
    rows = list(inputs)
    layout = Layout(rows)
    text = module_of(device, rows, layout)
    records = np.full((prod(grid.global_size), layout.size), FILLER, np.uint8)
    for row in rows:
        for position, (letter, type_) in enumerate(operand_names(row.operands)):
            data = b"".join(type_.encode(operands[position]) for operands in inputs[row])
            start = layout.offsets[row][letter]
            slots = records[:, start : start + type_.size]
            slots[...] = np.resize(np.frombuffer(data, np.uint8), slots.shape)

    device.build(text).launch("rows", *grid, records, *all_arguments(rows).values())

    outputs = {}
    for row in rows:
        columns = []
        for letter, type_ in result_names(row.results):
            start, size = layout.offsets[row][letter], type_.size
            data = records[: len(inputs[row]), start : start + size].tobytes()
            columns.append([type_.decode(data[at : at + size]) for at in range(0, len(data), size)])
        outputs[row] = list(zip(*columns, strict=True))
    return outputs
