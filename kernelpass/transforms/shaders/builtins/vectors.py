"""Lower the functions that put vectors and aggregates together, or take lanes from them."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import bits_of
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.lanewise import with_spirv_names

RULES = Table()

_SHUFFLE_LANES = (2, 4, 8, 16)


@RULES.rule(with_spirv_names("shuffle"), "numbers(gentype, integers)")
@RULES.rule(with_spirv_names("shuffle2"), "numbers(gentype, gentype, integers)")
def _shuffle(call: Call) -> ir.Value:
    emit, (*sources, mask) = call.writer, call.arguments
    source_type = sources[0].type
    if not isinstance(source_type, ir.VectorType) or not isinstance(mask.type, ir.VectorType):
        raise call.wrong_types()
    fits = (
        source_type.count in _SHUFFLE_LANES
        and mask.type.count in _SHUFFLE_LANES
        and bits_of(mask) == emit.types.layout.bits_of(source_type.element)
        and call.result_type == mask.type.with_scalar(source_type.element)
    )
    if not fits:
        raise call.wrong_types()
    lanes = [lane for source in sources for lane in emit.lanes(source)]
    chosen = [_choose(call, lanes, emit.resize(index, 32)) for index in emit.lanes(mask)]
    return emit.assemble(call.result_type, chosen)


def _choose(call: Call, lanes: list[ir.Value], index: ir.Value) -> ir.Value:
    """Return the lane that the low bits of the index name. Each bit halves the candidates."""
    emit = call.writer
    if (constant := ir.integer_value(index)) is not None:
        return lanes[constant % len(lanes)]
    bit = 1
    while len(lanes) > 1:
        is_odd = emit.icmp("ne", emit.op("and", index, bit), 0)
        pairs = zip(lanes[::2], lanes[1::2], strict=True)
        lanes = [emit.select(is_odd, odd, even) for even, odd in pairs]
        bit *= 2
    return lanes[0]


def _vector_argument(call: Call) -> ir.Value:
    if not isinstance(call.parameter_types[0], ir.VectorType):
        raise call.wrong_types()
    return call.arguments[0]


@RULES.rule("__spirv_VectorExtractDynamic", "sgentype(gentype, integer)")
def _extract_lane(call: Call) -> ir.Value:
    return call.writer.extract_element(_vector_argument(call), call.arguments[1])


@RULES.rule("__spirv_VectorInsertDynamic", "gentype(gentype, sgentype, integer)")
def _insert_lane(call: Call) -> ir.Value:
    _, lane, index = call.arguments
    return call.writer.insert_element(_vector_argument(call), lane, index)


@RULES.rule("__spirv_{SpecConstantComposite,CompositeConstruct}", "any(*)")
def _composite(call: Call) -> ir.Value:
    type_ = call.instruction.type
    is_composite = isinstance(type_, ir.StructType | ir.ArrayType | ir.VectorType)
    if not is_composite or list(ir.member_types(type_)) != [value.type for value in call.arguments]:
        raise call.wrong_types()
    return call.writer.assemble(type_, call.arguments)
