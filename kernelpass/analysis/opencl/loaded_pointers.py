"""Which kernels may reach memory by a pointer that is none of their arguments."""

from __future__ import annotations

from kernelpass.analysis.opencl.metadata import POINTER_MARKER, address_arguments
from kernelpass.analysis.stack_slots import stack_slot
from kernelpass.ir import (
    Argument,
    ArrayType,
    Call,
    ConstantExpression,
    Function,
    Instruction,
    PointerType,
    StructType,
    Type,
    Value,
)

_OWN_SPACES = (0, 3)  # private and local memory are no host's allocations


class LoadedPointers:
    """It errs towards yes."""

    def __init__(self) -> None:
        self._summaries: dict[Function, tuple[bool, set[Function]]] = {}

    def may_follow(self, kernel: Function) -> bool:
        if any(
            _holds_pointer(each.type)
            for each in kernel.arguments
            if not isinstance(each.type, PointerType)
        ):
            return True
        reached, pending = {kernel}, [kernel]
        while pending:
            if (function := pending.pop()) not in self._summaries:
                self._summaries[function] = _summary(function)
            follows, callees = self._summaries[function]
            if follows:
                return True
            pending += callees - reached
            reached |= callees
        return False


def _summary(function: Function) -> tuple[bool, set[Function]]:
    """Whether it comes by such a pointer itself, and what it calls."""
    if function.is_declaration:
        return not function.name.startswith(("_Z", "__", "llvm.", "printf")), set()
    instructions, callees = function.instructions, set()
    slots: set[Value] = {each for each in instructions if _is_plain_slot(each)}
    for each in instructions:
        if call := Call.of(each):
            if call.target is None or (call.target.is_declaration and _returns_loaded(call.target)):
                return True, set()
            callees.add(call.target)
        elif each.opcode == "inttoptr":
            if _holds_pointer(each.type) and not _is_from_host(each):
                return True, set()
        elif each.opcode in ("load", "atomicrmw", "cmpxchg", "va_arg"):
            if _holds_pointer(each.type) and each.operands[0] not in slots:
                return True, set()
        elif any(
            isinstance(operand, ConstantExpression) and operand.opcode == "inttoptr"
            for operand in each.operands
        ):
            return True, set()
    return False, callees


def _returns_loaded(builtin: Function) -> bool:
    return _holds_pointer(builtin.return_type) and any(
        word in builtin.name.lower() for word in ("atomic", "load", "gather")
    )


def _is_from_host(cast: Instruction) -> bool:
    (source,) = cast.operands
    is_address = isinstance(source, Argument) and source.index in address_arguments(source.function)
    return is_address or POINTER_MARKER in cast.metadata


def _is_plain_slot(instruction: Instruction) -> bool:
    """Return whether an alloca gives back only the pointers that its own function stored in it."""
    slot = stack_slot(instruction)
    return slot is not None and isinstance(slot.type, PointerType)


def _holds_pointer(type_: Type) -> bool:
    if isinstance(type_, ArrayType):
        return _holds_pointer(type_.element)
    if isinstance(type_, StructType):
        return any(map(_holds_pointer, type_.fields))
    return isinstance(type_.scalar, PointerType) and type_.scalar.address_space not in _OWN_SPACES
