"""Move the strings of `printf` to memory that the host fills, since a shader has no variables.

`physical-globals` leaves these strings alone. Most are unused once the calls are lowered, but a
shader needs the address of one that it chooses at run time, or that it also reads.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.memory_layout import align_to
from kernelpass.analysis.opencl.arguments import BUFFER_SPACES
from kernelpass.analysis.opencl.pinned_variables import printed_strings
from kernelpass.transforms.printf.literals import constant_data
from kernelpass.transforms.shaders.operations import LaunchValue, launch_value


class StringPool(NamedTuple):
    data: bytes
    offsets: dict[ir.GlobalVariable, int]


def lay_out_strings(module: ir.Module) -> StringPool:
    """Lay out all strings of the module, so that kernels that are written separately agree."""
    strings = printed_strings(module)
    data = bytearray()
    offsets = {}
    for variable in module.global_variables:
        if variable not in strings or variable.address_space not in BUFFER_SPACES:
            continue
        if content := constant_data(variable):
            alignment = variable.align or module.data_layout.align_of(variable.value_type)
            offsets[variable] = align_to(len(data), alignment)
            data += bytes(offsets[variable] - len(data)) + content
    return StringPool(bytes(data), offsets)


def point_into_pool(module: ir.Module, pool: StringPool) -> bytes:
    """Replace the remaining uses of the strings. Return the pool, or nothing if it has no use."""
    pointers: dict[ir.Function, dict[ir.Value, ir.Value]] = {}
    users: dict[ir.Instruction, None] = {}
    for variable in module.global_variables:
        if variable not in pool.offsets:
            continue
        for user in variable.users:
            if isinstance(user, ir.Instruction):
                users[user] = None
                in_function = pointers.setdefault(user.function, {})
                if variable not in in_function:
                    in_function[variable] = _pointer(user.function, variable, pool)
    for user in users:
        ir.unfold_uses(user, pointers[user.function])
    return pool.data if users else b""


def _pointer(function: ir.Function, variable: ir.GlobalVariable, pool: StringPool) -> ir.Value:
    builder = ir.Builder(function.entry, ir.after_static_allocas(function.entry))
    start = launch_value(builder, LaunchValue.PRINTF_STRINGS_ADDRESS)
    address = builder.binary("add", start, pool.offsets[variable])
    return builder.cast("inttoptr", address, variable.type)
