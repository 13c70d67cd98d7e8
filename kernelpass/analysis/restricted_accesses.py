"""Find which memory accesses are based on a function's `noalias` arguments, and which cannot be.

The answer becomes `!alias.scope` and `!noalias` where the arguments lose their attribute. Such an
argument is called restricted here, after C's `restrict`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir

# The possible origins of a pointer are a bit mask: two fixed bits, then one for each restricted
# argument.
_OTHER_OBJECT = 1  # The pointer is based on another argument, a global or an alloca.
_UNKNOWN = 2  # The pointer was loaded, returned by a call, or converted from an integer.
_FIRST_ARGUMENT = 4

# Each access lists the arguments that it does not alias. With more arguments than this, the lists
# would grow too long, so the analysis gives up.
_MAX_ARGUMENTS = 64
_DERIVED_FROM_FIRST_OPERAND = ("getelementptr", "bitcast", "addrspacecast", "freeze")
_POINTER_OPERAND_INDEX = {"load": 0, "store": 1, "atomicrmw": 0, "cmpxchg": 0}


class Access(NamedTuple):
    """How one instruction's memory accesses relate to the restricted arguments.

    Every pointer that it uses is based on an argument in `through`, which is empty if that is not
    known. None of its pointers is based on an argument in `apart_from`.
    """

    through: tuple[ir.Argument, ...]
    apart_from: tuple[ir.Argument, ...]


def restricted_accesses(
    function: ir.Function, restricted: Sequence[ir.Argument]
) -> dict[ir.Instruction, Access]:
    """Describe the accesses of a function. The result is empty if it would separate no two of them.

    `apart_from` leaves out an argument that is in no `through`, since that would tell nothing.
    """
    if len(restricted) > _MAX_ARGUMENTS:
        return {}
    origins = _Origins(function, restricted)
    masks = {}
    used = avoided = 0
    for instruction in function.instructions:
        if classification := origins.classify(instruction):
            masks[instruction] = classification
            through, apart = classification
            used |= through
            avoided |= apart
    if not used & avoided:
        return {}
    return {
        instruction: Access(origins.arguments(through), origins.arguments(apart & used))
        for instruction, (through, apart) in masks.items()
        if through or apart & used
    }


class _Origins:
    """A data-flow analysis of the objects that each pointer in a function may be based on.

    Pointers are also followed through pointer variables, which `_is_pointer_variable` defines.
    """

    def __init__(self, function: ir.Function, restricted: Sequence[ir.Argument]) -> None:
        self._argument_bits = {
            argument: _FIRST_ARGUMENT << index for index, argument in enumerate(restricted)
        }
        self._all_arguments = sum(self._argument_bits.values())
        instructions = function.instructions
        # The contents of a pointer variable get a node of their own. The alloca is its address.
        self._contents = {
            alloca: object() for alloca in instructions if _is_pointer_variable(alloca)
        }
        self._origins: dict[object, int] = {**self._argument_bits}  # type: ignore[dict-item]
        self._propagate(instructions)
        self._escaped_arguments = 0
        for instruction in instructions:
            for operand in self._captured_by(instruction):
                self._escaped_arguments |= self._origins.get(operand, 0) & self._all_arguments

    def arguments(self, mask: int) -> tuple[ir.Argument, ...]:
        """Return the restricted arguments whose bits are set in `mask`."""
        return tuple(argument for argument, bit in self._argument_bits.items() if bit & mask)

    def classify(self, instruction: ir.Instruction) -> tuple[int, int] | None:
        """Return the masks for `Access.through` and `Access.apart_from`, or None if none apply."""
        if call := ir.Call.of(instruction):
            origins = self._accessed_by_call(call)
        elif (index := _POINTER_OPERAND_INDEX.get(instruction.opcode)) is not None:
            pointer = instruction.operands[index]
            origins = 0 if pointer in self._contents else self._origins_of(pointer)
        else:
            origins = 0
        if not origins:
            return None
        through = 0 if origins & ~self._all_arguments else origins
        if origins & _UNKNOWN:
            origins |= self._escaped_arguments
        return through, self._all_arguments & ~origins

    def _accessed_by_call(self, call: ir.Call) -> int:
        """Return the origins of the memory that a call accesses, or 0 if it must get no scopes."""
        callee = call.target
        if (
            callee is None
            or call.bundles
            or call.instruction.is_debug
            or ir.intrinsics.is_lifetime_marker(call.instruction)
        ):
            return 0
        effects = callee.attributes.memory_effects()
        locations = {location for location, effect in effects.items() if effect != "none"}
        is_argmem_only = locations <= {"argmem"}
        # Across a barrier, other work-items write through the same argument.
        if call.has_attribute("convergent") or not (is_argmem_only or call.has_attribute("nosync")):
            return 0
        if locations <= {"inaccessiblemem"}:
            return 0
        origins = 0 if is_argmem_only else _UNKNOWN
        for argument in filter(_is_pointer, call.arguments):
            origins |= self._origins_of(argument)
        return origins

    def _origins_of(self, pointer: object) -> int:
        if pointer in self._origins:
            return self._origins[pointer]
        return _OTHER_OBJECT if isinstance(pointer, ir.Argument | ir.GlobalValue) else _UNKNOWN

    def _propagate(self, instructions: Sequence[ir.Instruction]) -> None:
        """Pass the origins of each pointer on to the pointers derived from it, to a fixed point."""
        derived: dict[object, list[object]] = defaultdict(list)
        self._origins.update(dict.fromkeys(self._contents.values(), 0))
        for instruction in instructions:
            if (store := ir.Store.of(instruction)) and store.pointer in self._contents:
                derived[store.value].append(self._contents_at(store.pointer))
            elif instruction.opcode == "alloca":
                self._origins[instruction] = _OTHER_OBJECT
            elif sources := self._sources_of(instruction):
                self._origins[instruction] = 0
                for source in sources:
                    derived[source].append(instruction)
        pending = list(derived)
        while pending:
            source = pending.pop()
            origins = self._origins_of(source)
            for target in derived.get(source, ()):
                if origins & ~self._origins[target]:
                    self._origins[target] |= origins
                    pending.append(target)

    def _contents_at(self, pointer: ir.Value) -> object:
        """Return the node for the contents of a pointer variable, or None for other memory."""
        return self._contents.get(pointer) if isinstance(pointer, ir.Instruction) else None

    def _sources_of(self, instruction: ir.Instruction) -> Sequence[object]:
        """Return the nodes from which an instruction's pointer result is derived, if any."""
        if not _is_pointer(instruction):
            return ()
        if instruction.opcode in _DERIVED_FROM_FIRST_OPERAND:
            return instruction.operands[:1]
        if instruction.opcode in ("phi", "select"):
            return list(filter(_is_pointer, instruction.operands))
        load = ir.Load.of(instruction)
        contents = self._contents_at(load.pointer) if load else None
        return [contents] if contents else ()

    def _captured_by(self, instruction: ir.Instruction) -> Sequence[ir.Value]:
        """Return the operands that escape, and so may come back as a pointer of unknown origin."""
        if instruction in self._origins or instruction.opcode in ("load", "icmp", "ret"):
            return ()
        if store := ir.Store.of(instruction):
            return () if store.pointer in self._contents else [store.value]
        if instruction.opcode in ("atomicrmw", "cmpxchg"):
            return instruction.operands[1:]
        if (call := ir.Call.of(instruction)) and not call.bundles:
            arguments = enumerate(call.arguments)
            return [argument for index, argument in arguments if _may_capture(call, index)]
        return instruction.operands


def _is_pointer(value: ir.Value) -> bool:
    return isinstance(value.type.scalar, ir.PointerType)


def _is_pointer_variable(slot: ir.Instruction) -> bool:
    """Return whether `slot` is an alloca that is only used to load and store pointers directly.

    `stack_slot` is not the same test: it also accepts accesses through casts of the address.
    """
    if slot.opcode != "alloca":
        return False
    for user in slot.users:
        if store := ir.Store.of(user):
            is_allowed = store.value is not slot and isinstance(store.value.type, ir.PointerType)
        elif load := ir.Load.of(user):
            is_allowed = isinstance(load.instruction.type, ir.PointerType)
        elif isinstance(user, ir.Instruction) and user.opcode == "bitcast":
            is_allowed = all(map(ir.intrinsics.is_lifetime_marker, user.users))
        else:
            is_allowed = ir.intrinsics.is_lifetime_marker(user)
        if not is_allowed:
            return False
    return True


def _may_capture(call: ir.Call, index: int) -> bool:
    """Return whether a call may keep or return a copy of its argument at `index`."""
    attributes = call.argument_attributes[index]
    if (callee := call.called_function) and index < len(callee.arguments):
        attributes = attributes.adding(*callee.arguments[index].attributes)
    captures = attributes.get("captures")
    is_nocapture = "nocapture" in attributes or (captures is not None and captures.value == "none")
    return "returned" in attributes or not is_nocapture
