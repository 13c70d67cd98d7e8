"""Replace every pointer with an integer, and leave a pointer only directly before an access.

A global or constant pointer becomes its 64-bit address, and an access follows an `inttoptr`.

A private or local pointer becomes a 32-bit offset into the array of its alias set, and an access
follows a `getelementptr` of that array. The offset counts in the largest unit that all address
arithmetic allows, which is usually one element. Each array also has a range of made-up addresses,
for `ptrtoint` and for comparisons. No range holds zero, which is the null pointer's address.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.addresses import constant_factor, memory_access, steps_of, trailing_zeros
from kernelpass.transforms.legalizing.emitting import Context, Emitter, number
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.rewriting import reachable_instructions
from kernelpass.transforms.shaders.alias_sets import AliasSet, alias_sets, space_of
from kernelpass.transforms.shaders.array_accesses import ArrayAccess
from kernelpass.transforms.shaders.arrays import Array, lay_out_array
from kernelpass.transforms.shaders.pointer_checks import ADDRESSED_SPACES, check_pointers

# A pointer may stray a gigabyte from its array before its 32-bit address wraps around.
_FIRST_ADDRESS = 1 << 30
_LAST_ADDRESS = 1 << 31
_MAX_LOCAL_ARGUMENT_SIZE = 1 << 20


class _Representation(NamedTuple):
    """A pointer whose integer is `n` has the address `start + n * scale`."""

    type: ir.IntType
    start: int
    scale: int
    array: Array | None


_AS_ADDRESS = _Representation(ir.I64, 0, 1, None)
# This is for a private or local pointer that points into no variable.
_WITHOUT_ARRAY = _Representation(ir.I32, 0, 1, None)


def lower_pointers(
    context: Context, kernel: ir.Function, size_ids: Mapping[ir.Value, int]
) -> list[Array]:
    """Rewrite a kernel that has no generic pointer and no unreachable block. Return its arrays.

    `size_ids` maps the variables of the `local` arguments to their specialization constants.
    """
    return _PointerLowering(context, kernel, size_ids).run()


class _PointerLowering:
    def __init__(
        self, context: Context, kernel: ir.Function, size_ids: Mapping[ir.Value, int]
    ) -> None:
        self._context = context
        self._layout = context.types.layout
        self._kernel = kernel
        self._size_ids = size_ids
        self._instructions = list(filter(_has_pointers, reachable_instructions(kernel)))
        for instruction in self._instructions:
            check_pointers(instruction)
        self._alias_sets = alias_sets(self._instructions)
        self._representations: dict[AliasSet, _Representation] = {}
        self._integers: dict[ir.Value, ir.Value] = {}
        self._results: dict[ir.Definition, ir.Value] = {}

    def run(self) -> list[Array]:
        arrays = self._lay_out_arrays()
        accesses, replaced = [], []
        for instruction in self._instructions:
            if accessed := memory_access(instruction):
                accesses.append((instruction, accessed[0]))
            else:
                self._lower(self._emitter_before(instruction), instruction)
                replaced.append(instruction)
        for instruction in replaced:
            if phi := ir.Phi.of(instruction):
                self._complete_phi(phi)
        # An integer may be a load or a `ptrtoint`, which is replaced below. So each access first
        # gets a `freeze` that uses its integer, and that follows such replacements.
        anchors = [
            ir.Builder.before(access).freeze(self._integer(pointer)) for access, pointer in accesses
        ]
        ir.replace_uses(self._resolved_results())
        for (access, pointer), anchor in zip(accesses, anchors, strict=True):
            self._lower_access(access, pointer, anchor.operands[0])
            anchor.erase()
        for instruction in reversed(replaced):
            if instruction.is_used:
                instruction.replace_uses_with(ir.poison(instruction.type))
            instruction.erase()
        return arrays

    def _emitter_before(self, instruction: ir.Instruction) -> Emitter:
        return Emitter(ir.Builder.before(instruction), self._context)

    def _lay_out_arrays(self) -> list[Array]:
        entry = self._kernel.entry
        emit = Emitter(ir.Builder(entry, entry.first), self._context)
        arrays = []
        address = _FIRST_ADDRESS
        for alias_set in dict.fromkeys(self._alias_sets.values()):
            if not alias_set.variables:
                self._representations[alias_set] = _WITHOUT_ARRAY
                continue
            array = lay_out_array(emit, alias_set, self._size_ids)
            scale = self._scale_of(alias_set, array)
            address += -address % array.alignment
            self._representations[alias_set] = _Representation(ir.I32, address, scale, array)
            address += array.fixed_size + len(array.size_ids) * _MAX_LOCAL_ARGUMENT_SIZE
            if address > _LAST_ADDRESS:
                raise RefusalError("its variables need more than a gigabyte", self._kernel)
            for variable, offset in array.offsets.items():
                self._integers[variable] = emit.op("lshr", offset, _log2(scale))
            arrays.append(array)
        return arrays

    def _scale_of(self, alias_set: AliasSet, array: Array) -> int:
        """Return the largest part of an element that every pointer's offset is a multiple of."""
        scale = array.element_size
        for pointer in alias_set.pointers:
            if pointer.opcode == "inttoptr":
                return 1
            if gep := ir.GetElementPtr.of(pointer):
                for factor, size in steps_of(gep, self._layout):
                    zeros = min(trailing_zeros(factor), 8) if factor else 0
                    scale = math.gcd(scale, size << zeros)
        return scale

    def _representation(self, pointer: ir.Value) -> _Representation:
        if pointer in self._alias_sets:
            return self._representations[self._alias_sets[pointer]]
        return _AS_ADDRESS if space_of(pointer) in ADDRESSED_SPACES else _WITHOUT_ARRAY

    def _integer(self, pointer: ir.Value, user: ir.Value | None = None) -> ir.Value:
        """Return the integer of a pointer. A literal takes the representation of its user."""
        if not isinstance(pointer, ir.Literal):
            return self._integers[pointer]
        representation = self._representation(user or pointer)
        return number(representation.type, -representation.start // representation.scale)

    def _address(self, emit: Emitter, pointer: ir.Value) -> ir.Value:
        _, start, scale, _ = self._representation(pointer)
        return emit.op("add", emit.op("shl", self._integer(pointer), _log2(scale)), start)

    def _lower(self, emit: Emitter, instruction: ir.Instruction) -> None:
        opcode, operands = instruction.opcode, instruction.operands
        if opcode == "icmp":
            left, right = (self._address(emit, pointer) for pointer in operands)
            self._results[instruction] = emit.icmp(instruction.predicate, left, right)
        elif opcode in ("ptrtoint", "ptrtoaddr"):
            address = self._address(emit, operands[0])
            self._results[instruction] = emit.resize(
                address, self._layout.bits_of(instruction.type)
            )
        elif opcode != "alloca":
            self._integers[instruction] = self._lower_pointer(emit, instruction)

    def _lower_pointer(self, emit: Emitter, pointer: ir.Instruction) -> ir.Value:
        opcode, operands = pointer.opcode, pointer.operands
        representation = self._representation(pointer)
        if opcode == "getelementptr":
            return self._lower_gep(emit, ir.GetElementPtr(pointer), representation)
        if opcode == "phi":
            return emit.phi(representation.type, name=pointer.name)
        if opcode == "select":
            if_true, if_false = (self._integer(choice, pointer) for choice in operands[1:])
            return emit.select(operands[0], if_true, if_false)
        if opcode == "inttoptr":
            address = emit.resize(operands[0], representation.type.bits)
            return emit.op("sub", address, representation.start)
        return self._integer(operands[0], pointer)

    def _lower_gep(
        self, emit: Emitter, gep: ir.GetElementPtr, representation: _Representation
    ) -> ir.Value:
        scale, bits = representation.scale, representation.type.bits
        result = self._integer(gep.pointer, gep.instruction)
        for factor, size in steps_of(gep, self._layout):
            if factor is None:
                result = emit.op("add", result, size // scale)
                continue
            # A narrower product may wrap before it is extended, so it cannot be taken apart.
            product = constant_factor(factor) if factor.type == ir.I64 else None
            if size % scale and product:
                factor, size = product[0], size * product[1]
            missing = scale // math.gcd(size, scale)
            if missing > 1:
                factor = emit.op("ashr", emit.resize(factor, 64, signed=True), _log2(missing))
            distance = emit.op("mul", emit.resize(factor, bits, True), size * missing // scale)
            result = emit.op("add", result, distance)
        return result

    def _complete_phi(self, phi: ir.Phi) -> None:
        new_phi = self._integers[phi.instruction]
        assert isinstance(new_phi, ir.Instruction)
        ir.Phi(new_phi).incoming = [
            (self._integer(value, phi.instruction), block) for value, block in phi.incoming
        ]

    def _resolved_results(self) -> dict[ir.Definition, ir.Value]:
        """Follow the results that are replaced themselves. Each comes after those that it uses."""
        for instruction, result in self._results.items():
            if isinstance(result, ir.Instruction):
                self._results[instruction] = self._results.get(result, result)
        return self._results

    def _lower_access(self, access: ir.Instruction, pointer: ir.Value, integer: ir.Value) -> None:
        emit = self._emitter_before(access)
        representation = self._representation(pointer)
        if representation.array:
            ArrayAccess(emit, access, representation.array, integer, representation.scale).rewrite()
        elif representation is _AS_ADDRESS:
            ir.set_access_pointer(access, emit.cast("inttoptr", integer, pointer.type))
        else:
            # The pointer points into no variable, so a valid program never gets here.
            if access.is_used:
                access.replace_uses_with(ir.zero(access.type))
            access.erase()


def _log2(power_of_two: int) -> int:
    return power_of_two.bit_length() - 1


def _has_pointers(instruction: ir.Instruction) -> bool:
    if isinstance(instruction.type, ir.PointerType):
        return True
    operands = instruction.operands[1:] if instruction.opcode == "call" else instruction.operands
    return any(isinstance(operand.type, ir.PointerType) for operand in operands)
