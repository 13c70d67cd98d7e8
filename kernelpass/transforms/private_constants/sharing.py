"""Find a store that may hand the address of a constant to other work-items or to later kernels.

That is valid for a constant, but not for a copy in the private memory of one work-item.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.addresses import memory_access
from kernelpass.analysis.opencl.address_spaces import GLOBAL_SPACE, LOCAL_SPACE, PRIVATE_SPACE
from kernelpass.analysis.reachability import reachable
from kernelpass.analysis.underlying_objects import underlying_object

_KEEPING_ADDRESSES = (
    "getelementptr",
    "bitcast",
    "addrspacecast",
    "ptrtoint",
    "phi",
    "select",
    "insertvalue",
)


def shares_private_address(module: ir.Module) -> bool:
    """Return whether global or local memory gets a private pointer that is not to an alloca."""
    stored: list[ir.Value] = []
    for function in module.functions:
        for instruction in function.instructions:
            if instruction.opcode not in ("store", "atomicrmw", "cmpxchg"):
                continue
            pointer, _ = memory_access(instruction) or (instruction, None)
            if _space_of(underlying_object(pointer)) in (GLOBAL_SPACE, LOCAL_SPACE):
                stored.append(instruction.operands[0 if instruction.opcode == "store" else -1])
    origins = [value for value in reachable(stored, _sources) if not _sources(value)]
    return any(
        _space_of(origin) == PRIVATE_SPACE
        and not (isinstance(origin, ir.Literal) or ir.Alloca.of(origin))
        for origin in origins
    )


def _sources(value: ir.Value) -> list[ir.Value]:
    if isinstance(value, ir.Aggregate):
        return list(value.operands)
    if isinstance(value, ir.Instruction | ir.ConstantExpression):
        return list(value.operands) if value.opcode in _KEEPING_ADDRESSES else []
    return []


def _space_of(value: ir.Value) -> int | None:
    return value.type.address_space if isinstance(value.type, ir.PointerType) else None
