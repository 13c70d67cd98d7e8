"""Copy constants into private memory at the start of each kernel that reaches them.

A kernel has one copy of each, in one alloca, whose address it passes to the functions that need
it. So a pointer to a constant stays valid, and compares the same, in all of those functions.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from kernelpass import ir
from kernelpass.analysis.calls import callers_of, calls_in
from kernelpass.analysis.memory_layout import align_to
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.private_constants.invariance import drop_invariance
from kernelpass.transforms.private_constants.moving import copy_in_constant_memory
from kernelpass.transforms.private_constants.sharing import shares_private_address
from kernelpass.transforms.signatures import change_arguments, signature_change_obstacle

# LLVM may assume this alignment for a variable that states none.
_DEFAULT_ALIGNMENT = 16


def copy_into_kernels(module: ir.Module, constants: Sequence[ir.GlobalVariable]) -> int:
    """Replace all of the constants, or none if one cannot be replaced. Return how many were."""
    candidates = set(constants)
    users: dict[ir.Function, dict[ir.Instruction, None]] = {}
    used: dict[ir.GlobalVariable, None] = {}
    for constant in constants:
        for user in constant.users:
            if isinstance(user, ir.Instruction):
                users.setdefault(user.function, {})[user] = None
                used[constant] = None
            elif user not in candidates:
                return 0
    functions = reachable(users, callers_of)
    if not any(map(is_kernel, functions)) or not all(map(_can_get_address, functions)):
        return 0
    if shares_private_address(module):
        return 0

    def named_by(constant: ir.GlobalVariable) -> list[ir.GlobalVariable]:
        named = [value for value in constant.references if isinstance(value, ir.GlobalVariable)]
        return [variable for variable in named if variable in candidates]

    copies = _Copies(module, list(reachable(used, named_by)))
    bases = {function: copies.add_base(function) for function in functions}
    for function, base in bases.items():
        if isinstance(base, ir.Argument):
            for call in ir.calls_of(function):
                call.instruction.set_operand(1 + base.index, bases[call.instruction.function])
        for user in users.get(function, ()):
            copies.redirect(user, base)
    module.erase(constants)
    drop_invariance(module)
    return len(constants)


def _can_get_address(function: ir.Function) -> bool:
    if is_kernel(function):
        return not ir.calls_of(function)
    return signature_change_obstacle(function) is None


def _store_members(
    builder: ir.Builder, value: ir.Value, pointer: ir.Value, alignment: int
) -> list[ir.Instruction]:
    """Store each address in a constant by itself, since `llvm-spirv` mistypes their aggregates."""
    layout = builder.module.data_layout
    stores = []
    parts = [(value, 0)]
    for part, offset in parts:  # The list grows during the loop.
        is_vector = isinstance(part.type, ir.VectorType)
        if isinstance(part, ir.Aggregate) and not is_vector and list(ir.definitions_in([part])):
            for index, member in enumerate(part.operands):
                parts.append((member, offset + layout.offset_of(part.type, index)))
        else:
            # A member of a packed struct may lie at any offset.
            align = math.gcd(offset, alignment)
            stores.append(builder.store(part, builder.gep(ir.I8, pointer, [offset]), align=align))
    return stores


class _Copies:
    """The layout of the alloca that holds the copies."""

    def __init__(self, module: ir.Module, constants: Sequence[ir.GlobalVariable]) -> None:
        self._module = module
        self._offsets: dict[ir.GlobalVariable, int] = {}
        self._sources: dict[ir.GlobalVariable, ir.GlobalVariable] = {}
        self._size, self._alignment = 0, 1
        layout = module.data_layout
        for constant in constants:
            type_ = constant.value_type
            alignment = max(layout.align_of(type_), constant.align or _DEFAULT_ALIGNMENT)
            self._offsets[constant] = offset = align_to(self._size, alignment)
            self._size = offset + max(layout.size_of(type_), 1)
            self._alignment = max(self._alignment, alignment)
            if not constant.references and layout.size_of(type_):
                self._sources[constant] = copy_in_constant_memory(constant)

    def add_base(self, function: ir.Function) -> ir.Value:
        """Return the address of the copies, for which a function gets an argument or an alloca."""
        pointer_type = self._module.pointer_type(ir.I8, 0)
        if not is_kernel(function):
            # The calls pass poison until every caller has the address.
            (argument,) = change_arguments(
                function,
                [*function.arguments, pointer_type],
                lambda *_: [ir.poison(pointer_type)],
                ["constants"],
            )
            # No other module can call the function now, since none has the address to pass.
            function.visibility = function.comdat = ""
            function.linkage = "internal"
            return argument
        for call in calls_in(function):
            if call.tail_marker == "tail":  # Such a call must not access the caller's allocas.
                call.tail_marker = ""
        builder = ir.Builder(function.entry, function.entry.first)
        alloca = builder.alloca(ir.ArrayType(ir.I8, self._size), "constants", align=self._alignment)
        base = builder.pointer_cast(alloca, pointer_type)
        pointers = {constant: self._pointer(builder, base, constant) for constant in self._offsets}
        self._initialize(builder, pointers)
        return base

    def _initialize(
        self, builder: ir.Builder, pointers: Mapping[ir.GlobalVariable, ir.Value]
    ) -> None:
        mapping: dict[ir.Value, ir.Value] = dict(pointers.items())
        for constant, pointer in pointers.items():
            if source := self._sources.get(constant):
                size = self._module.data_layout.size_of(constant.value_type)
                ir.intrinsics.memcpy(builder, pointer, source, size)
            elif constant.references:
                alignment = math.gcd(self._offsets[constant], self._alignment)
                for store in _store_members(builder, constant.operands[0], pointer, alignment):
                    ir.unfold_uses(store, mapping)

    def redirect(self, user: ir.Instruction, base: ir.Value) -> None:
        """Make an instruction use the copies."""
        builder = ir.Builder.after(base) if isinstance(base, ir.Instruction) else None
        builder = builder or ir.Builder(user.function.entry, user.function.entry.first)
        pointers: dict[ir.Value, ir.Value] = {
            named: self._pointer(builder, base, named)
            for named in ir.definitions_in(user.operands)
            if isinstance(named, ir.GlobalVariable) and named in self._offsets
        }
        ir.unfold_uses(user, pointers)

    def _pointer(
        self, builder: ir.Builder, base: ir.Value, constant: ir.GlobalVariable
    ) -> ir.Value:
        return builder.pointer_cast(
            builder.gep(ir.I8, base, [self._offsets[constant]]), constant.type
        )
