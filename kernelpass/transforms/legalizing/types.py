"""Decide which types SPIR-V has, and which types replace the others.

A type is *legal* if a value may have it, and *storable* if memory may hold it too. `i1` is legal,
but it is not storable. An illegal type is replaced by its *legalized type* in values, and by its
*memory type* in variables and allocas.
"""

from __future__ import annotations

from functools import cache

from kernelpass import ir

# These are the legal widths of integers, besides `i1`, and the legal lengths of vectors.
WIDTHS = (8, 16, 32, 64)
LENGTHS = (2, 3, 4, 8, 16)

# This is a type, and whether it occurs in memory.
_TypeUse = tuple[ir.Type, bool]


def is_illegal_integer(type_: ir.Type) -> bool:
    return isinstance(type_, ir.IntType) and type_.bits != 1 and type_.bits not in WIDTHS


def is_wide_integer(type_: ir.Type) -> bool:
    """Return whether the type is an integer that is wider than any legal one."""
    return isinstance(type_, ir.IntType) and type_.bits > 64


def is_illegal_vector(type_: ir.Type) -> bool:
    if not isinstance(type_, ir.VectorType):
        return False
    if is_illegal_integer(type_.element) or isinstance(type_.element, ir.PointerType):
        return True
    return type_.count not in LENGTHS or type_.scalable


def is_scalable(type_: ir.Type) -> bool:
    return isinstance(type_, ir.VectorType) and type_.scalable


def _has_aligned_empty_array(type_: ir.Type) -> bool:
    """Return whether a struct's layout may depend on an empty array, which SPIR-V does not have."""
    if not isinstance(type_, ir.StructType):
        return False
    for field in type_.fields:
        is_empty = False
        while isinstance(field, ir.ArrayType):
            is_empty = is_empty or field.count == 0
            field = field.element
        if is_empty and field != ir.I8:
            return True
    return False


def limb_type(bits: int) -> ir.IntType:
    """Return the narrowest legal integer type with that many bits, or `i64` if there is none."""
    return ir.IntType(next((width for width in WIDTHS if width >= bits), 64))


class Types:
    """Answers questions about the types of one module, and caches the answers."""

    def __init__(self, module: ir.Module) -> None:
        self.module = module
        has_target = module.data_layout.is_known or module.triple
        self.layout = module.data_layout if has_target else ir.DataLayout("")
        self._is_allowed_cache: dict[_TypeUse, bool] = {}
        self.legalized_type = cache(self._legalized_type)
        self.memory_type = cache(self._memory_type)
        self.members_with_offsets = cache(self._members_with_offsets)

    def is_legal(self, type_: ir.Type) -> bool:
        """Return whether a value may have the type."""
        return self._is_allowed((type_, False))

    def is_storable(self, type_: ir.Type) -> bool:
        """Return whether memory can hold the type, which rules out booleans too."""
        return self._is_allowed((type_, True))

    def _is_allowed(self, root: _TypeUse) -> bool:
        """Check a type and all types that it contains. Typed pointers may lead in a cycle."""
        cached = self._is_allowed_cache
        if root in cached:
            return cached[root]
        pending, seen = [root], {root}
        while pending:
            type_, in_memory = pending.pop()
            is_unstorable = in_memory and (type_.scalar == ir.I1 or _has_aligned_empty_array(type_))
            if is_illegal_integer(type_) or is_illegal_vector(type_) or is_unstorable:
                cached[root] = False
                return False
            contained = {use for use in _contained_types(type_, in_memory) if not cached.get(use)}
            pending += contained - seen
            seen |= contained
        cached.update(dict.fromkeys(seen, True))
        return True

    def _legalized_type(self, type_: ir.Type) -> ir.Type:
        """Return the legal type whose values represent the values of `type_`."""
        if self.is_legal(type_):
            return type_
        if isinstance(type_, ir.IntType):
            if is_wide_integer(type_):
                return ir.ArrayType(ir.I64, (type_.bits + 63) // 64)
            return limb_type(type_.bits)
        if isinstance(type_, ir.ArrayType | ir.VectorType):
            return ir.ArrayType(self.legalized_type(type_.element), type_.count)
        if isinstance(type_, ir.StructType):
            return ir.StructType(map(self.legalized_type, type_.fields))
        assert isinstance(type_, ir.PointerType) and type_.pointee
        if isinstance(type_.pointee, ir.FunctionType):
            return type_.pointing_to(ir.I8)
        return type_.pointing_to(self.memory_type(type_.pointee))

    def _memory_type(self, type_: ir.Type) -> ir.Type:
        """Return a storable type of the same size, with its members at the same offsets."""
        if self.is_storable(type_):
            return type_
        if isinstance(type_, ir.PointerType):
            # The pointee is not converted, since it may contain this same pointer type.
            return type_.pointing_to(ir.I8)
        if isinstance(type_, ir.ArrayType):
            return ir.ArrayType(self.memory_type(type_.element), type_.count)
        if isinstance(type_, ir.StructType) or self.has_array_layout(type_):
            return self._memory_struct(type_)
        size = self.layout.size_of(type_)
        if isinstance(type_, ir.IntType) and 8 * size in WIDTHS:
            return ir.IntType(8 * size)
        return ir.ArrayType(ir.I8, size)

    def has_array_layout(self, type_: ir.Type) -> bool:
        """Return whether the type is a vector whose lanes lie in memory as in an array."""
        if not isinstance(type_, ir.VectorType):
            return False
        return self.layout.bits_of(type_.element) == 8 * self.layout.size_of(type_.element)

    def _memory_struct(self, type_: ir.Type) -> ir.StructType:
        """Return the memory type of a struct or vector, with explicit padding if it needs any."""
        layout = self.layout
        members = {
            offset: self.memory_type(member)
            for offset, member in self.members_with_offsets(type_)
            if layout.size_of(member)
        }
        size = layout.size_of(type_)
        unpadded = ir.StructType(members.values())
        if (
            layout.offsets_of(unpadded) == list(members)
            and layout.size_of(unpadded) == size
            and layout.align_of(unpadded) <= layout.align_of(type_)
        ):
            return unpadded
        fields: list[ir.Type] = []
        end = 0
        for offset, member in members.items():
            fields += _padding(offset - end)
            fields.append(member)
            end = offset + layout.size_of(member)
        fields += _padding(size - end)
        return ir.StructType(fields, packed=True)

    def _members_with_offsets(self, type_: ir.Type) -> list[tuple[int, ir.Type]]:
        """List the offset and type of each member of an aggregate or an array-like vector."""
        if isinstance(type_, ir.StructType):
            return list(zip(self.layout.offsets_of(type_), type_.fields, strict=True))
        assert isinstance(type_, ir.ArrayType | ir.VectorType)
        stride = self.layout.size_of(type_.element)
        return [(index * stride, type_.element) for index in range(type_.count)]


def _padding(size: int) -> list[ir.Type]:
    return [ir.ArrayType(ir.I8, size)] if size else []


def _contained_types(type_: ir.Type, in_memory: bool) -> list[_TypeUse]:
    """List the types that `type_` directly contains or points to."""
    if isinstance(type_, ir.PointerType):
        return [(type_.pointee, True)] if type_.pointee else []
    if isinstance(type_, ir.FunctionType):
        return [(passed, False) for passed in (type_.result, *type_.parameters)]
    if isinstance(type_, ir.ArrayType):
        return [(type_.element, in_memory)]
    if isinstance(type_, ir.StructType):
        return [(field, in_memory) for field in type_.fields]
    return []
