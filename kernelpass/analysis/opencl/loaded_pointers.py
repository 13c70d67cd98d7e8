"""Find the kernels that may access the host's allocations through an indirect pointer.

A pointer is indirect if the host did not pass it as an argument of its own. The kernel may load it
from memory, convert it from an integer, or take it out of a struct.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE, PRIVATE_SPACE
from kernelpass.analysis.opencl.metadata import POINTER_MARKER, address_arguments
from kernelpass.analysis.stack_slots import stack_slot

_BUILTIN_PREFIXES = ("_Z", "__", "llvm.", "printf")


class _Summary(NamedTuple):
    has_indirect_pointer: bool  # This covers the function itself, and not its callees.
    callees: set[ir.Function]


class LoadedPointers:
    """The analysis of a module. It is conservative, so it may report false positives."""

    def __init__(self) -> None:
        self._summaries: dict[ir.Function, _Summary] = {}

    def may_use_indirect_pointer(self, kernel: ir.Function) -> bool:
        """Return whether a kernel, or a function that it calls, may use an indirect pointer."""
        for argument in kernel.arguments:
            if not isinstance(argument.type, ir.PointerType) and _holds_pointer(argument.type):
                return True
        # Unlike `reachable`, this walk stops at the first hit, and so parses fewer bodies.
        reached = {kernel}
        pending = [kernel]
        while pending:
            function = pending.pop()
            if function not in self._summaries:
                self._summaries[function] = _summarize(function)
            summary = self._summaries[function]
            if summary.has_indirect_pointer:
                return True
            pending += summary.callees - reached
            reached |= summary.callees
        return False


def _summarize(function: ir.Function) -> _Summary:
    if function.is_declaration:
        # An external function that is not a built-in may do anything.
        is_builtin = function.name.startswith(_BUILTIN_PREFIXES)
        return _Summary(has_indirect_pointer=not is_builtin, callees=set())
    instructions = function.instructions
    pointer_slots: set[ir.Value] = {slot for slot in instructions if _is_pointer_slot(slot)}
    callees = set()
    for instruction in instructions:
        if call := ir.Call.of(instruction):
            callee = call.target
            if callee is None or (callee.is_declaration and _returns_loaded_pointer(callee)):
                return _Summary(has_indirect_pointer=True, callees=set())
            callees.add(callee)
        elif _makes_indirect_pointer(instruction, pointer_slots):
            return _Summary(has_indirect_pointer=True, callees=set())
    return _Summary(has_indirect_pointer=False, callees=callees)


def _makes_indirect_pointer(instruction: ir.Instruction, pointer_slots: set[ir.Value]) -> bool:
    """Return whether an instruction other than a call loads a pointer or converts an integer."""
    if instruction.opcode == "inttoptr":
        return _holds_pointer(instruction.type) and not _converts_address_argument(instruction)
    if instruction.opcode in ("load", "atomicrmw", "cmpxchg", "va_arg"):
        return _holds_pointer(instruction.type) and instruction.operands[0] not in pointer_slots
    return any(
        isinstance(operand, ir.ConstantExpression) and operand.opcode == "inttoptr"
        for operand in instruction.operands
    )


def _returns_loaded_pointer(builtin: ir.Function) -> bool:
    return _holds_pointer(builtin.return_type) and any(
        word in builtin.name.lower() for word in ("atomic", "load", "gather")
    )


def _converts_address_argument(cast: ir.Instruction) -> bool:
    """Return whether an `inttoptr` converts an address that the host passed as an argument."""
    (source,) = cast.operands
    if isinstance(source, ir.Argument) and source.index in address_arguments(source.function):
        return True
    return POINTER_MARKER in cast.metadata


def _is_pointer_slot(instruction: ir.Instruction) -> bool:
    """Return whether an alloca gives back only the pointers that its own function stored in it."""
    slot = stack_slot(instruction)
    return slot is not None and isinstance(slot.type, ir.PointerType)


def _holds_pointer(type_: ir.Type) -> bool:
    """Return whether a type is or contains a pointer that may point into a host's allocation."""
    if isinstance(type_, ir.ArrayType):
        return _holds_pointer(type_.element)
    if isinstance(type_, ir.StructType):
        return any(map(_holds_pointer, type_.fields))
    scalar = type_.scalar
    if not isinstance(scalar, ir.PointerType):
        return False
    return scalar.address_space not in (PRIVATE_SPACE, LOCAL_SPACE)
