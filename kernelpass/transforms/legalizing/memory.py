"""Make loads, stores, allocas and address arithmetic use only storable types.

A rewritten load or store touches exactly the bytes that the original touched.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, common_alignment, number
from kernelpass.transforms.legalizing.types import WIDTHS, is_scalable
from kernelpass.transforms.rewriting import on

# This metadata is true of each part of an access if it is true of the whole.
_KEPT_METADATA = ("alias.scope", "noalias", "nontemporal", "llvm.access.group", "invariant.load")


class _AccessSplitter:
    """Splits one load or store into accesses of storable types."""

    def __init__(self, emit: Emitter, access: ir.Instruction) -> None:
        self._emit = emit
        self._access = access
        self._layout = emit.types.layout
        self._pointer = access.operands[-1]

    def load(self, type_: ir.Type, offset: int) -> ir.Value:
        """Load a value of `type_` from `offset` bytes past the original address."""
        emit = self._emit
        if emit.types.is_storable(type_):
            part = emit.load(type_, emit.ptr_add(self._pointer, offset), align=self._align(offset))
            self._copy_properties(part)
            return part
        if isinstance(type_, ir.PointerType):
            return emit.cast("bitcast", self.load(type_.pointing_to(ir.I8), offset), type_)
        if isinstance(type_, ir.IntType):
            pieces = []
            for piece_offset, piece_type, shift in self._integer_pieces(type_.bits, offset):
                piece = self.load(piece_type, piece_offset)
                pieces.append(emit.op("shl", emit.resize(piece, type_.bits), shift))
            return emit.combine("or", pieces)
        if self._is_bit_packed_vector(type_):
            integer = self.load(ir.IntType(self._layout.bits_of(type_)), offset)
            return emit.cast("bitcast", integer, type_)
        members = [
            self.load(member_type, offset + member_offset)
            for member_offset, member_type in emit.types.members_with_offsets(type_)
        ]
        return emit.assemble(type_, members)

    def store(self, value: ir.Value, offset: int) -> None:
        """Store a value at `offset` bytes past the original address."""
        emit = self._emit
        type_ = value.type
        if emit.types.is_storable(type_):
            part = emit.store(value, emit.ptr_add(self._pointer, offset), align=self._align(offset))
            self._copy_properties(part)
        elif isinstance(type_, ir.PointerType):
            self.store(emit.cast("bitcast", value, type_.pointing_to(ir.I8)), offset)
        elif isinstance(type_, ir.IntType):
            for piece_offset, piece_type, shift in self._integer_pieces(type_.bits, offset):
                piece = emit.resize(emit.op("lshr", value, shift), piece_type.bits)
                self.store(piece, piece_offset)
        elif self._is_bit_packed_vector(type_):
            self.store(emit.cast("bitcast", value, ir.IntType(self._layout.bits_of(type_))), offset)
        else:
            for index, (member_offset, _) in enumerate(emit.types.members_with_offsets(type_)):
                self.store(emit.member(value, index), offset + member_offset)

    def _is_bit_packed_vector(self, type_: ir.Type) -> bool:
        return isinstance(type_, ir.VectorType) and not self._emit.types.has_array_layout(type_)

    def _integer_pieces(self, bits: int, offset: int) -> list[tuple[int, ir.IntType, int]]:
        """Split an integer at `offset` into aligned legal integers.

        Return the offset of each piece, its type, and the position of its lowest bit in the whole.
        """
        pieces = []
        size = (bits + 7) // 8
        start = 0
        while start < size:
            max_bytes = min(size - start, self._align(offset + start))
            piece_bits = max(width for width in WIDTHS if width <= 8 * max_bytes)
            shift = 8 * (size - start) - piece_bits if self._layout.is_big_endian else 8 * start
            pieces.append((offset + start, ir.IntType(piece_bits), shift))
            start += piece_bits // 8
        return pieces

    def _align(self, offset: int) -> int:
        return common_alignment(self._access.align or 1, offset)

    def _copy_properties(self, part: ir.Instruction) -> None:
        """Give a part the `volatile` flag and the metadata of the original access."""
        if self._access.volatile:
            part.volatile = True
        for kind, node in self._access.metadata.items():
            if kind in _KEPT_METADATA:
                part.metadata[kind] = node


def _should_split(emit: Emitter, access: ir.Instruction, type_: ir.Type) -> bool:
    return not (emit.types.is_storable(type_) or is_scalable(type_) or "atomic" in access.flags)


@on("load")
def split_load(emit: Emitter, load: ir.Instruction) -> ir.Value | None:
    if not _should_split(emit, load, load.type):
        return None
    return _AccessSplitter(emit, load).load(load.type, 0)


@on("store")
def split_store(emit: Emitter, store: ir.Instruction) -> bool:
    value = store.operands[0]
    if not _should_split(emit, store, value.type):
        return False
    _AccessSplitter(emit, store).store(value, 0)
    return True


def _is_illegal_index(value: ir.Value) -> bool:
    """Return whether a value is an integer that SPIR-V cannot count with, which includes `i1`."""
    return isinstance(value.type, ir.IntType) and value.type.bits not in WIDTHS


@on("alloca")
def legalize_alloca(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Allocate the memory type instead of an unstorable type, and make an illegal count `i64`."""
    types = emit.types
    alloca = ir.Alloca(instruction)
    type_ = alloca.allocated_type
    count = alloca.count
    if is_scalable(type_) or instruction.flags:
        return None
    if count is not None and _is_illegal_index(count):
        count = emit.resize(count, 64)
    elif types.is_storable(type_):
        return None
    align = instruction.align or types.layout.align_of(type_)
    new_alloca = emit.alloca(types.memory_type(type_), count=count, align=align)
    if assignment := instruction.metadata.get("DIAssignID"):
        new_alloca.metadata["DIAssignID"] = assignment
    return emit.pointer_cast(new_alloca, instruction.type)


@on("getelementptr")
def legalize_gep(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Turn a GEP over an unstorable type into one over bytes, and make illegal indices `i64`."""
    gep = ir.GetElementPtr(instruction)
    inbounds = "inbounds" in instruction.flags
    if isinstance(instruction.type, ir.VectorType) or is_scalable(gep.source_type):
        return None
    if not emit.types.is_storable(gep.source_type):
        address = emit.ptr_add(gep.pointer, _emit_byte_offset(emit, gep), inbounds)
        return emit.pointer_cast(address, instruction.type)
    if not any(map(_is_illegal_index, gep.indices)):
        return None
    indices = [
        emit.resize(index, 64, signed=True) if _is_illegal_index(index) else index
        for index in gep.indices
    ]
    return emit.gep(gep.source_type, gep.pointer, indices, inbounds=inbounds)


def _emit_byte_offset(emit: Emitter, gep: ir.GetElementPtr) -> ir.Value:
    """Compute how many bytes a GEP adds to its pointer."""
    layout = emit.types.layout
    pointer_type = gep.instruction.type
    assert isinstance(pointer_type, ir.PointerType)
    bits = 32 if layout.pointer_bits(pointer_type.address_space) <= 32 else 64
    offset = number(ir.IntType(bits), 0)
    # The first index steps through an array of the source type.
    type_: ir.Type = ir.ArrayType(gep.source_type, 0)
    for index in gep.indices:
        if isinstance(type_, ir.StructType):
            field_number = ir.integer_value(index) or 0
            field_offset, type_ = emit.types.members_with_offsets(type_)[field_number]
            offset = emit.op("add", offset, field_offset)
        else:
            assert isinstance(type_, ir.ArrayType | ir.VectorType)
            type_ = type_.element
            scaled = emit.op("mul", emit.resize(index, bits, signed=True), layout.size_of(type_))
            offset = emit.op("add", offset, scaled)
    return offset


@on("ptrtoint", "inttoptr")
def legalize_pointer_conversion(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    """Convert between a pointer and an illegal integer by way of `i64`."""
    (source,) = cast.operands
    if _is_illegal_index(source):
        return emit.cast("inttoptr", emit.resize(source, 64), cast.type)
    if _is_illegal_index(cast):
        return emit.resize(emit.cast("ptrtoint", source, ir.I64), bits_of(cast))
    return None


RULES = (split_load, split_store, legalize_alloca, legalize_gep, legalize_pointer_conversion)
