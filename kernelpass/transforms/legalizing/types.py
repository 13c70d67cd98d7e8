"""Which types SPIR-V has, and what stands for the others in registers and in memory."""

from __future__ import annotations

from functools import cache

from kernelpass import ir

WIDTHS = (8, 16, 32, 64)
LENGTHS = (2, 3, 4, 8, 16)


def is_odd_integer(type_: ir.Type) -> bool:
    return isinstance(type_, ir.IntType) and type_.bits != 1 and type_.bits not in WIDTHS


def is_wide(type_: ir.Type) -> bool:
    return isinstance(type_, ir.IntType) and type_.bits > 64


def is_illegal_vector(type_: ir.Type) -> bool:
    if not isinstance(type_, ir.VectorType):
        return False
    has_odd_lanes = is_odd_integer(type_.element) or isinstance(type_.element, ir.PointerType)
    return has_odd_lanes or type_.count not in LENGTHS or type_.scalable


def is_scalable(type_: ir.Type) -> bool:
    return isinstance(type_, ir.VectorType) and type_.scalable


def _has_aligned_empty_array(type_: ir.Type) -> bool:
    """Return whether a struct's layout may depend on an empty array, which SPIR-V does not have."""
    for field in type_.fields if isinstance(type_, ir.StructType) else ():
        is_empty = False
        while isinstance(field, ir.ArrayType):
            is_empty = is_empty or field.count == 0
            field = field.element
        if is_empty and field != ir.I8:
            return True
    return False


def limb_type(bits: int) -> ir.IntType:
    """What holds an integer of that width, or each part of it."""
    return ir.IntType(next((width for width in WIDTHS if width >= bits), 64))


class Types:
    def __init__(self, module: ir.Module) -> None:
        self.module = module
        has_target = module.data_layout.is_known or module.triple
        self.layout = module.data_layout if has_target else ir.DataLayout("")
        self._verdicts: dict[tuple[ir.Type, bool], bool] = {}
        self.carrier = cache(self._carrier)
        self.stored = cache(self._stored)
        self.places = cache(self._places)

    def is_legal(self, type_: ir.Type) -> bool:
        """As the type of a value."""
        return self._is_fit((type_, False))

    def is_storable(self, type_: ir.Type) -> bool:
        """Return whether memory can hold the type, which rules out booleans too."""
        return self._is_fit((type_, True))

    def _is_fit(self, start: tuple[ir.Type, bool]) -> bool:
        if start in self._verdicts:
            return self._verdicts[start]
        pending, seen = [start], {start}
        while pending:
            type_, in_memory = pending.pop()
            is_unstorable = in_memory and (type_.scalar == ir.I1 or _has_aligned_empty_array(type_))
            if is_odd_integer(type_) or is_illegal_vector(type_) or is_unstorable:
                self._verdicts[start] = False
                return False
            inner = {
                each for each in _inner_types(type_, in_memory) if not self._verdicts.get(each)
            }
            pending += inner - seen
            seen |= inner
        self._verdicts.update(dict.fromkeys(seen, True))
        return True

    def _carrier(self, type_: ir.Type) -> ir.Type:
        """The legal type whose values stand for those of `type_`."""
        if self.is_legal(type_):
            return type_
        if isinstance(type_, ir.IntType):
            return (
                ir.ArrayType(ir.I64, -(-type_.bits // 64))
                if is_wide(type_)
                else limb_type(type_.bits)
            )
        if isinstance(type_, ir.ArrayType | ir.VectorType):
            return ir.ArrayType(self.carrier(type_.element), type_.count)
        if isinstance(type_, ir.StructType):
            return ir.StructType(map(self.carrier, type_.fields))
        assert isinstance(type_, ir.PointerType) and type_.pointee
        return type_.pointing_to(
            ir.I8 if isinstance(type_.pointee, ir.FunctionType) else self.stored(type_.pointee)
        )

    def _stored(self, type_: ir.Type) -> ir.Type:
        """A storable type of the same size, with its members at the same offsets."""
        if self.is_storable(type_):
            return type_
        if isinstance(type_, ir.PointerType):
            return type_.pointing_to(ir.I8)  # its pointee may hold this very pointer
        if isinstance(type_, ir.ArrayType):
            return ir.ArrayType(self.stored(type_.element), type_.count)
        if isinstance(type_, ir.StructType) or self.has_plain_lanes(type_):
            return self._stored_members(type_)
        size = self.layout.size_of(type_)
        is_a_number = isinstance(type_, ir.IntType) and 8 * size in WIDTHS
        return ir.IntType(8 * size) if is_a_number else ir.ArrayType(ir.I8, size)

    def has_plain_lanes(self, type_: ir.Type) -> bool:
        """Whether it is a vector whose lanes lie in memory as in an array."""
        if not isinstance(type_, ir.VectorType):
            return False
        return self.layout.bits_of(type_.element) == 8 * self.layout.size_of(type_.element)

    def _stored_members(self, type_: ir.Type) -> ir.StructType:
        members = {
            offset: self.stored(member)
            for offset, member in self.places(type_)
            if self.layout.size_of(member)
        }
        size = self.layout.size_of(type_)
        natural = ir.StructType(members.values())
        fits = (
            self.layout.offsets_of(natural) == list(members)
            and self.layout.size_of(natural) == size
        )
        if fits and self.layout.align_of(natural) <= self.layout.align_of(type_):
            return natural
        fields: list[ir.Type] = []
        end = 0
        for offset, member in members.items():
            fields += [*_padding(offset - end), member]
            end = offset + self.layout.size_of(member)
        return ir.StructType([*fields, *_padding(size - end)], packed=True)

    def _places(self, type_: ir.Type) -> list[tuple[int, ir.Type]]:
        """Each member of an aggregate, or each plain lane of a vector, after its offset."""
        if isinstance(type_, ir.StructType):
            return list(zip(self.layout.offsets_of(type_), type_.fields, strict=True))
        assert isinstance(type_, ir.ArrayType | ir.VectorType)
        step = self.layout.size_of(type_.element)
        return [(index * step, type_.element) for index in range(type_.count)]


def _padding(size: int) -> list[ir.Type]:
    return [ir.ArrayType(ir.I8, size)] if size else []


def _inner_types(type_: ir.Type, in_memory: bool) -> list[tuple[ir.Type, bool]]:
    if isinstance(type_, ir.PointerType):
        return [(type_.pointee, True)] if type_.pointee else []
    if isinstance(type_, ir.FunctionType):
        return [(each, False) for each in (type_.result, *type_.parameters)]
    if isinstance(type_, ir.ArrayType):
        return [(type_.element, in_memory)]
    return [(each, in_memory) for each in type_.fields] if isinstance(type_, ir.StructType) else []
