"""Which memory accesses go through a function's `noalias` arguments, and which cannot."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir

# A pointer's possible origins are a bit set: these two, then a bit for each restricted argument.
_OTHER_OBJECT = 1  # another argument, a global or a stack slot
_UNKNOWN = 2  # read from memory, returned by a call, or made of an integer
_FIRST_ARGUMENT = 4

# Each access lists the arguments that it is apart from, so with more the promise is given up.
_MOST_ARGUMENTS = 64
_DERIVED_FROM_FIRST_OPERAND = ("getelementptr", "bitcast", "addrspacecast", "freeze")
_POINTER_POSITION = {"load": 0, "store": 1, "atomicrmw": 0, "cmpxchg": 0}


class Access(NamedTuple):
    through: tuple[ir.Argument, ...]  # it uses one of these and nothing else; empty if not known
    apart_from: tuple[ir.Argument, ...]  # it uses none of these


def restricted_accesses(
    function: ir.Function, restricted: Sequence[ir.Argument]
) -> dict[ir.Instruction, Access]:
    """What is known of each access, for the arguments that it helps to know something about."""
    if len(restricted) > _MOST_ARGUMENTS:
        return {}
    origins = _Origins(function, restricted)
    found = {each: bits for each in function.instructions if (bits := origins.classify(each))}
    used = avoided = 0
    for through, apart in found.values():
        used, avoided = used | through, avoided | apart
    accesses = {
        instruction: Access(origins.arguments(through), origins.arguments(apart & used))
        for instruction, (through, apart) in found.items()
    }
    return {key: each for key, each in accesses.items() if any(each)} if used & avoided else {}


class _Origins:
    def __init__(self, function: ir.Function, restricted: Sequence[ir.Argument]) -> None:
        self._bits = {each: _FIRST_ARGUMENT << at for at, each in enumerate(restricted)}
        self._all = sum(self._bits.values())
        instructions = function.instructions
        # What each pointer variable holds, kept apart from the slot's own address.
        self._variables = {each: object() for each in instructions if _is_pointer_variable(each)}
        self._origins: dict[object, int] = {**self._bits}  # type: ignore[dict-item]
        self._propagate(instructions)
        self._escaped = 0
        for instruction in instructions:
            for operand in self._leaked_by(instruction):
                self._escaped |= self._origins.get(operand, 0) & self._all

    def arguments(self, bits: int) -> tuple[ir.Argument, ...]:
        return tuple(argument for argument, bit in self._bits.items() if bit & bits)

    def classify(self, instruction: ir.Instruction) -> tuple[int, int] | None:
        """The bits for `Access.through` and `Access.apart_from`."""
        if call := ir.Call.of(instruction):
            origins = self._reached_by(call)
        elif (position := _POINTER_POSITION.get(instruction.opcode)) is not None:
            pointer = instruction.operands[position]
            origins = 0 if pointer in self._variables else self._of(pointer)
        else:
            origins = 0
        if not origins:
            return None
        possible = origins | (self._escaped if origins & _UNKNOWN else 0)
        return 0 if origins & ~self._all else origins, self._all & ~possible

    def _reached_by(self, call: ir.Call) -> int:
        site, callee = call.instruction, call.target
        if (
            callee is None
            or call.bundles
            or site.is_debug
            or ir.intrinsics.is_lifetime_marker(site)
        ):
            return 0
        places = {
            place for place, how in callee.attributes.memory_effects().items() if how != "none"
        }
        is_contained = places <= {"argmem"}
        # Across a barrier, other work-items write through the same argument.
        if call.has_attribute("convergent") or not (is_contained or call.has_attribute("nosync")):
            return 0
        if places <= {"inaccessiblemem"}:
            return 0
        origins = 0 if is_contained else _UNKNOWN
        for argument in filter(_is_pointer, call.arguments):
            origins |= self._of(argument)
        return origins

    def _of(self, pointer: object) -> int:
        if pointer in self._origins:
            return self._origins[pointer]
        return _OTHER_OBJECT if isinstance(pointer, ir.Argument | ir.GlobalValue) else _UNKNOWN

    def _propagate(self, instructions: Sequence[ir.Instruction]) -> None:
        flows: dict[object, list[object]] = defaultdict(list)
        self._origins.update(dict.fromkeys(self._variables.values(), 0))
        for instruction in instructions:
            if (store := ir.Store.of(instruction)) and store.pointer in self._variables:
                flows[store.value].append(self._variable_at(store.pointer))
            elif instruction.opcode == "alloca":
                self._origins[instruction] = _OTHER_OBJECT
            elif sources := self._sources_of(instruction):
                self._origins[instruction] = 0
                for source in sources:
                    flows[source].append(instruction)
        pending = list(flows)
        while pending:
            source = pending.pop()
            bits = self._of(source)
            for target in flows.get(source, ()):
                if bits & ~self._origins[target]:
                    self._origins[target] |= bits
                    pending.append(target)

    def _variable_at(self, pointer: ir.Value) -> object:
        return self._variables.get(pointer) if isinstance(pointer, ir.Instruction) else None

    def _sources_of(self, instruction: ir.Instruction) -> Sequence[object]:
        """The pointers that `instruction` is derived from; none if it makes a new one."""
        if not _is_pointer(instruction):
            return ()
        if instruction.opcode in _DERIVED_FROM_FIRST_OPERAND:
            return instruction.operands[:1]
        if instruction.opcode in ("phi", "select"):
            return list(filter(_is_pointer, instruction.operands))
        variable = self._variable_at(load.pointer) if (load := ir.Load.of(instruction)) else None
        return [variable] if variable else ()

    def _leaked_by(self, instruction: ir.Instruction) -> Sequence[ir.Value]:
        """The operands that may come back as a pointer of unknown origin."""
        if instruction in self._origins or instruction.opcode in ("load", "icmp", "ret"):
            return ()
        if store := ir.Store.of(instruction):
            return () if store.pointer in self._variables else [store.value]
        if instruction.opcode in ("atomicrmw", "cmpxchg"):
            return instruction.operands[1:]
        if (call := ir.Call.of(instruction)) and not call.bundles:
            return [each for at, each in enumerate(call.arguments) if _may_capture(call, at)]
        return instruction.operands


def _is_pointer(value: ir.Value) -> bool:
    return isinstance(value.type.scalar, ir.PointerType)


def _is_pointer_variable(slot: ir.Instruction) -> bool:
    """Whether `slot` is an alloca that only ever has a pointer stored in it or loaded from it."""
    if slot.opcode != "alloca":
        return False
    for user in slot.users:
        if store := ir.Store.of(user):
            is_plain = store.value is not slot and isinstance(store.value.type, ir.PointerType)
        elif load := ir.Load.of(user):
            is_plain = isinstance(load.instruction.type, ir.PointerType)
        elif isinstance(user, ir.Instruction) and user.opcode == "bitcast":
            is_plain = all(map(ir.intrinsics.is_lifetime_marker, user.users))
        else:
            is_plain = ir.intrinsics.is_lifetime_marker(user)
        if not is_plain:
            return False
    return True


def _may_capture(call: ir.Call, position: int) -> bool:
    attributes = call.argument_attributes[position]
    if (callee := call.called_function) and position < len(callee.arguments):
        attributes = attributes.adding(*callee.arguments[position].attributes)
    captures = attributes.get("captures")
    is_contained = "nocapture" in attributes or (captures is not None and captures.value == "none")
    return "returned" in attributes or not is_contained
