"""Which kernels may reach memory by a pointer that is none of their arguments."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import POINTER_MARKER, address_arguments
from kernelpass.analysis.stack_slots import stack_slot

_OWN_SPACES = (0, 3)  # private and local memory are no host's allocations


class LoadedPointers:
    """It errs towards yes."""

    def __init__(self) -> None:
        self._summaries: dict[ir.Function, tuple[bool, set[ir.Function]]] = {}

    def may_follow(self, kernel: ir.Function) -> bool:
        if any(
            _holds_pointer(each.type)
            for each in kernel.arguments
            if not isinstance(each.type, ir.PointerType)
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


def _summary(function: ir.Function) -> tuple[bool, set[ir.Function]]:
    """Whether it comes by such a pointer itself, and what it calls."""
    if function.is_declaration:
        return not function.name.startswith(("_Z", "__", "llvm.", "printf")), set()
    instructions, callees = function.instructions, set()
    slots: set[ir.Value] = {each for each in instructions if _is_plain_slot(each)}
    for each in instructions:
        if call := ir.Call.of(each):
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
            isinstance(operand, ir.ConstantExpression) and operand.opcode == "inttoptr"
            for operand in each.operands
        ):
            return True, set()
    return False, callees


def _returns_loaded(builtin: ir.Function) -> bool:
    return _holds_pointer(builtin.return_type) and any(
        word in builtin.name.lower() for word in ("atomic", "load", "gather")
    )


def _is_from_host(cast: ir.Instruction) -> bool:
    (source,) = cast.operands
    is_address = isinstance(source, ir.Argument) and source.index in address_arguments(
        source.function
    )
    return is_address or POINTER_MARKER in cast.metadata


def _is_plain_slot(instruction: ir.Instruction) -> bool:
    """Return whether an alloca gives back only the pointers that its own function stored in it."""
    slot = stack_slot(instruction)
    return slot is not None and isinstance(slot.type, ir.PointerType)


def _holds_pointer(type_: ir.Type) -> bool:
    if isinstance(type_, ir.ArrayType):
        return _holds_pointer(type_.element)
    if isinstance(type_, ir.StructType):
        return any(map(_holds_pointer, type_.fields))
    return (
        isinstance(type_.scalar, ir.PointerType) and type_.scalar.address_space not in _OWN_SPACES
    )
