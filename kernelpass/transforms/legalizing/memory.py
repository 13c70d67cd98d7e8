"""Reach memory through storable types, and touch exactly the bytes that were touched."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number
from kernelpass.transforms.legalizing.types import WIDTHS, is_scalable
from kernelpass.transforms.rewriting import on

# What holds for each part of an access as for the whole.
_KEPT_METADATA = ("alias.scope", "noalias", "nontemporal", "llvm.access.group", "invariant.load")


class _Access:
    """The parts of one load or store."""

    def __init__(self, emit: Emitter, instruction: ir.Instruction) -> None:
        self._emit, self._whole, self._layout = emit, instruction, emit.types.layout
        self._pointer = instruction.operands[-1]

    def load(self, type_: ir.Type, offset: int) -> ir.Value:
        emit = self._emit
        if emit.types.is_storable(type_):
            return self._marked(emit.load(type_, self._at(offset), align=self._align(offset)))
        if isinstance(type_, ir.PointerType):
            return emit.cast("bitcast", self.load(type_.pointing_to(ir.I8), offset), type_)
        if isinstance(type_, ir.IntType):
            pieces = [
                emit.op("shl", emit.resize(self.load(piece, at), type_.bits), shift)
                for at, piece, shift in self._pieces(type_.bits, offset)
            ]
            return emit.combine("or", pieces)
        if self._is_packed(type_):
            return emit.cast(
                "bitcast", self.load(ir.IntType(self._layout.bits_of(type_)), offset), type_
            )
        return emit.assemble(
            type_, [self.load(each, offset + at) for at, each in emit.types.places(type_)]
        )

    def store(self, value: ir.Value, offset: int) -> None:
        emit, type_ = self._emit, value.type
        if emit.types.is_storable(type_):
            self._marked(emit.store(value, self._at(offset), align=self._align(offset)))
        elif isinstance(type_, ir.PointerType):
            self.store(emit.cast("bitcast", value, type_.pointing_to(ir.I8)), offset)
        elif isinstance(type_, ir.IntType):
            for at, piece, shift in self._pieces(type_.bits, offset):
                self.store(emit.resize(emit.op("lshr", value, shift), piece.bits), at)
        elif self._is_packed(type_):
            self.store(emit.cast("bitcast", value, ir.IntType(self._layout.bits_of(type_))), offset)
        else:
            for index, (at, _) in enumerate(emit.types.places(type_)):
                self.store(emit.member(value, index), offset + at)

    def _is_packed(self, type_: ir.Type) -> bool:
        return isinstance(type_, ir.VectorType) and not self._emit.types.has_plain_lanes(type_)

    def _pieces(self, bits: int, offset: int) -> list[tuple[int, ir.IntType, int]]:
        """Aligned parts of an integer: each one's offset, type, and place among the bits."""
        pieces = []
        done, size = 0, -(-bits // 8)
        while done < size:
            most = min(size - done, self._align(offset + done))
            width = max(each for each in WIDTHS if each <= 8 * most)
            shift = 8 * (size - done) - width if self._layout.is_big_endian else 8 * done
            pieces.append((offset + done, ir.IntType(width), shift))
            done += width // 8
        return pieces

    def _at(self, offset: int) -> ir.Value:
        return self._emit.offset(self._pointer, offset)

    def _align(self, offset: int) -> int:
        both = (self._whole.align or 1) | offset
        return both & -both

    def _marked(self, part: ir.Instruction) -> ir.Instruction:
        if self._whole.volatile:
            part.volatile = True
        for kind, node in self._whole.metadata.items():
            if kind in _KEPT_METADATA:
                part.metadata[kind] = node
        return part


def _needs_parts(emit: Emitter, access: ir.Instruction, type_: ir.Type) -> bool:
    return not (emit.types.is_storable(type_) or is_scalable(type_) or "atomic" in access.flags)


@on("load")
def load(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    is_odd = _needs_parts(emit, instruction, instruction.type)
    return _Access(emit, instruction).load(instruction.type, 0) if is_odd else None


@on("store")
def store(emit: Emitter, instruction: ir.Instruction) -> bool:
    is_odd = _needs_parts(emit, instruction, instruction.operands[0].type)
    if is_odd:
        _Access(emit, instruction).store(instruction.operands[0], 0)
    return is_odd


def _is_odd_index(value: ir.Value) -> bool:
    return isinstance(value.type, ir.IntType) and value.type.bits not in WIDTHS


@on("alloca")
def slot(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    types, type_, count = (
        emit.types,
        ir.Alloca(instruction).allocated_type,
        ir.Alloca(instruction).count,
    )
    has_odd_count = count is not None and _is_odd_index(count)
    if is_scalable(type_) or instruction.flags or (types.is_storable(type_) and not has_odd_count):
        return None
    if count and has_odd_count:
        count = emit.resize(count, 64)
    align = instruction.align or types.layout.align_of(type_)
    made = emit.alloca(types.stored(type_), count=count, align=align)
    if assignment := instruction.metadata.get("DIAssignID"):
        made.metadata["DIAssignID"] = assignment
    return emit.pointer_cast(made, instruction.type)


@on("getelementptr")
def address(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    gep, layout = ir.GetElementPtr(instruction), emit.types.layout
    type_, inbounds = gep.source_type, "inbounds" in instruction.flags
    if isinstance(instruction.type, ir.VectorType) or is_scalable(type_):
        return None
    if emit.types.is_storable(type_):
        if not any(map(_is_odd_index, gep.indices)):
            return None
        indices = [
            emit.resize(each, 64, True) if _is_odd_index(each) else each for each in gep.indices
        ]
        return emit.gep(type_, gep.pointer, indices, inbounds=inbounds)
    assert isinstance(instruction.type, ir.PointerType)
    bits = 32 if layout.pointer_bits(instruction.type.address_space) <= 32 else 64
    distance = number(ir.IntType(bits), 0)
    type_ = ir.ArrayType(type_, 0)
    for index in gep.indices:
        if isinstance(type_, ir.StructType):
            offset, type_ = emit.types.places(type_)[ir.integer_value(index) or 0]
            distance = emit.op("add", distance, offset)
        else:
            assert isinstance(type_, ir.ArrayType | ir.VectorType)
            type_ = type_.element
            step = emit.op("mul", emit.resize(index, bits, True), layout.size_of(type_))
            distance = emit.op("add", distance, step)
    return emit.pointer_cast(emit.offset(gep.pointer, distance, inbounds), instruction.type)


@on("ptrtoint", "inttoptr")
def odd_address(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    (source,) = cast.operands
    if _is_odd_index(source):
        return emit.cast("inttoptr", emit.resize(source, 64), cast.type)
    if _is_odd_index(cast):
        return emit.resize(emit.cast("ptrtoint", source, ir.IntType(64)), bits_of(cast))
    return None


RULES = (load, store, slot, address, odd_address)
