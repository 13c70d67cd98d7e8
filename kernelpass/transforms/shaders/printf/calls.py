"""Replace each call of `printf` with code that appends a record to the printf buffer.

A lane of up to 32 bits takes one word, and one of 64 bits takes two, the low one first. A string
takes a word for its length and then its bytes, so it may lie in any memory.
"""

from __future__ import annotations

from itertools import pairwise

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.printf.formats import Conversion, parse_format, printf_calls
from kernelpass.transforms.printf.literals import possible_formats, split_by_format
from kernelpass.transforms.printf.strings import as_value, load_character, repeat, string_length
from kernelpass.transforms.shaders.printf.buffer import (
    FROM_RECORD,
    WORD_SIZE,
    Format,
    FormatPiece,
    reserve_record,
    tag,
    word_pointer,
)


def lower_printf(module: ir.Module) -> list[Format]:
    """Return the formats that the records refer to by index."""
    context = Context(module)
    indices: dict[Format, int] = {}
    for original in printf_calls(module):
        for call in split_by_format(original, possible_formats(original, is_whole_program=True)):
            _lower_call(context, call, indices)
    return list(indices)


def _lower_call(context: Context, call: ir.Call, indices: dict[Format, int]) -> None:
    emit = Emitter(ir.Builder.before(call.instruction), context)
    pieces: list[FormatPiece] = []
    values: list[ir.Value] = []
    text = ""
    for piece in parse_format(call):
        if isinstance(piece, str):
            text += piece
            continue
        conversion = _without_promotion(piece)
        pieces.append(_described(text, conversion))
        values += [*conversion.starred, *_recorded_values(emit, conversion)]
        text = ""
    index = indices.setdefault((*pieces, FormatPiece(text)), len(indices))
    result = emit.call_helper("printf", ir.I32, [as_value(index), *values], _write_record)
    promotions = {value: None for value in call.arguments if _is_promotion(value)}
    call.instruction.replace_with(result)
    for promotion in promotions:
        if isinstance(promotion, ir.Instruction) and not promotion.is_used:
            promotion.erase()


def _is_promotion(value: ir.Value) -> bool:
    if not isinstance(value, ir.Instruction) or value.opcode != "fpext":
        return False
    return value.operands[0].type in (ir.HALF, ir.FLOAT)


def _without_promotion(conversion: Conversion) -> Conversion:
    """Record a float as it was before C made it a `double`, which a device need not have."""
    cast = ir.Cast.of(conversion.value)
    if not (cast and _is_promotion(conversion.value)):
        return conversion
    assert isinstance(cast.source.type, ir.FloatType)
    return conversion._replace(value=cast.source, bits=cast.source.type.bits)


def _described(text: str, conversion: Conversion) -> FormatPiece:
    flags, specifier = conversion.flags, conversion.specifier
    if specifier == "p":
        flags, specifier = flags.replace("#", "") + "#", "x"
    elif specifier == "i":
        specifier = "d"
    width, precision = (
        number if isinstance(number, int) else FROM_RECORD
        for number in (conversion.width, conversion.precision)
    )
    return FormatPiece(text, specifier, flags, width, precision, conversion.lanes, conversion.bits)


def _recorded_values(emit: Emitter, conversion: Conversion) -> list[ir.Value]:
    """Return the words of a number, or the length of a string and the pointer to it."""
    value = conversion.value
    if conversion.specifier == "s":
        return [string_length(emit, value, conversion.precision), value]
    words = []
    for lane in emit.lanes(value) if conversion.lanes > 1 else [value]:
        integer = _as_integer(emit, lane)
        words.append(emit.resize(integer, 32))
        if conversion.bits == 64:
            words.append(emit.resize(emit.op("lshr", integer, 32), 32))
    return words


def _as_integer(emit: Emitter, value: ir.Value) -> ir.Value:
    if isinstance(value.type, ir.PointerType):
        return emit.cast("ptrtoint", value, ir.I64)
    type_ = ir.IntType(emit.module.data_layout.bits_of(value.type))
    if isinstance(value, ir.Literal):
        return ir.constant(type_, value.bits or 0)
    return emit.bitcast(value, type_)


def _write_record(emit: Emitter, *values: ir.Value) -> None:
    """Write a function that records its arguments, and returns what `printf` does."""
    function = emit.block.function
    values = (tag(emit), *values)
    word_counts = {}
    for length, value in pairwise(values):
        if isinstance(value.type, ir.PointerType):
            word_counts[value] = emit.op("lshr", emit.op("add", length, WORD_SIZE - 1), 2)
    fixed_size = as_value(len(values) - len(word_counts))
    index = reserve_record(emit, emit.combine("add", [fixed_size, *word_counts.values()]))
    full, fits = function.add_block("full"), function.add_block("fits")
    emit.branch_if(emit.icmp("eq", index, 0), full, fits)
    emit.move_to_end(full)
    emit.ret(as_value(-1))

    emit.move_to_end(fits)
    record = word_pointer(emit, index)
    offset = as_value(0)
    for position, value in enumerate(values):
        destination = emit.gep(ir.I32, record, [offset])
        if value in word_counts:
            _copy_string(emit, destination, value, values[position - 1])
        else:
            emit.store(value, destination, align=WORD_SIZE)
        offset = emit.op("add", offset, word_counts.get(value, 1))
    emit.ret(as_value(0))


def _copy_string(emit: Emitter, destination: ir.Value, string: ir.Value, length: ir.Value) -> None:
    with repeat(emit, length) as index:
        byte = load_character(emit, string, index)
        emit.store(byte, emit.gep(ir.I8, destination, [index]), align=1)
