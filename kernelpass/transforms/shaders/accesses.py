"""Rewrite loads and stores into the forms that a shader has, in any address space.

A pointer is loaded and stored as an `i64`. An access that is aligned to less than its scalar type
moves narrower integers. A volatile `float` moves as an `i32`, for which the writer has an atomic.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Context, Emitter


def legalize_accesses(context: Context, function: ir.Function) -> None:
    layout = context.types.layout
    for access in function.instructions:
        if access.opcode not in ("load", "store") or "atomic" in access.flags:
            continue
        type_ = access.type if access.opcode == "load" else access.operands[0].type
        if access.align is None:
            access.align = layout.align_of(type_)
        scalar_size = layout.size_of(type_.scalar)
        is_volatile_float = type_ == ir.FLOAT and access.volatile
        if access.align < scalar_size or isinstance(type_, ir.PointerType) or is_volatile_float:
            emit = Emitter(ir.Builder.before(access), context)
            piece_type = ir.IntType(8 * min(access.align, scalar_size))
            if access.opcode == "load":
                access.replace_uses_with(_load_pieces(emit, access, piece_type))
            else:
                _store_pieces(emit, access, piece_type)
            access.erase()


def _load_pieces(emit: Emitter, whole: ir.Instruction, piece_type: ir.IntType) -> ir.Value:
    size, piece_size = emit.types.layout.store_size_of(whole.type), piece_type.bits // 8
    pieces = []
    for offset in range(0, size, piece_size):
        piece = emit.load(piece_type, emit.ptr_add(whole.operands[0], offset), align=piece_size)
        piece.volatile = whole.volatile
        pieces.append(piece)
    return joined(emit, pieces, whole.type)


def _store_pieces(emit: Emitter, whole: ir.Instruction, piece_type: ir.IntType) -> None:
    value, pointer = whole.operands
    piece_size = piece_type.bits // 8
    for index, piece in enumerate(pieces_of(emit, value, piece_type)):
        store = emit.store(piece, emit.ptr_add(pointer, index * piece_size), align=piece_size)
        store.volatile = whole.volatile


def pieces_of(emit: Emitter, value: ir.Value, piece_type: ir.IntType) -> list[ir.Value]:
    """Cut a value into integers, in the order of memory. Their width must divide the value's."""
    if isinstance(value.type, ir.PointerType):
        value = emit.cast("ptrtoint", value, ir.I64)
    bits_of = emit.types.layout.bits_of
    scalar_bits, count = bits_of(value.type.scalar), bits_of(value.type) // piece_type.bits
    if count == 1:
        return [emit.bitcast(value, piece_type)]
    if scalar_bits < piece_type.bits:
        return emit.lanes(emit.bitcast(value, ir.VectorType(piece_type, count)))
    pieces = []
    for lane in emit.lanes(value) if isinstance(value.type, ir.VectorType) else [value]:
        integer = emit.bitcast(lane, ir.IntType(scalar_bits))
        for shift in range(0, scalar_bits, piece_type.bits):
            pieces.append(emit.resize(emit.op("lshr", integer, shift), piece_type.bits))
    return pieces


def joined(emit: Emitter, pieces: Sequence[ir.Value], type_: ir.Type) -> ir.Value:
    """Put a value together from the integers that `pieces_of` would cut it into."""
    if isinstance(type_, ir.PointerType):
        return emit.cast("inttoptr", joined(emit, pieces, ir.I64), type_)
    if len(pieces) == 1:
        return emit.bitcast(pieces[0], type_)
    bits_of, piece_type = emit.types.layout.bits_of, pieces[0].type
    scalar_bits, piece_bits = bits_of(type_.scalar), bits_of(piece_type)
    if scalar_bits < piece_bits or bits_of(type_) == 2 * piece_bits:
        return emit.bitcast(emit.assemble(ir.VectorType(piece_type, len(pieces)), pieces), type_)
    per_lane = scalar_bits // piece_bits
    lanes = []
    for first in range(0, len(pieces), per_lane):
        shifted = [
            emit.op("shl", emit.resize(piece, scalar_bits), index * piece_bits)
            for index, piece in enumerate(pieces[first : first + per_lane])
        ]
        lanes.append(emit.bitcast(emit.combine("or", shifted), type_.scalar))
    return emit.assemble(type_, lanes) if isinstance(type_, ir.VectorType) else lanes[0]
