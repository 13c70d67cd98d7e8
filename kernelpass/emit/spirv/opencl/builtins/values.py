"""The functions that put vectors and aggregates together, and specialization constants."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.emit.spirv.opencl.builtins.mathematics import extended_name, with_spirv_names
from kernelpass.transforms.refusal import RefusalError

RULES = Table()

_SHUFFLE_LANES = (2, 4, 8, 16)


@RULES.rule(with_spirv_names("shuffle"), "numbers(gentype, integers)")
@RULES.rule(with_spirv_names("shuffle2"), "numbers(gentype, gentype, integers)")
def _shuffle(call: Call) -> int:
    source = call.parameter_types[0]
    mask = call.parameter_types[-1]
    bits_of = call.writer.types.layout.bits_of
    fits = (
        isinstance(source, ir.VectorType)
        and isinstance(mask, ir.VectorType)
        and source.count in _SHUFFLE_LANES
        and mask.count in _SHUFFLE_LANES
        and bits_of(mask.element) == bits_of(source.element)
        and call.result_type == mask.with_scalar(source.element)
    )
    if not fits:
        raise call.wrong_types()
    return call.writer.emit_extended(extended_name(call), call.result_type, *call.arguments)


@RULES.rule("__spirv_VectorExtractDynamic", "sgentype(gentype, integer)")
@RULES.rule("__spirv_VectorInsertDynamic", "gentype(gentype, sgentype, integer)")
def _dynamic_lane(call: Call) -> int:
    if not isinstance(call.parameter_types[0], ir.VectorType):
        raise call.wrong_types()
    return call.writer.emit(call.instruction_name, call.result_type, *call.arguments)


@RULES.rule("__spirv_{SpecConstantComposite,CompositeConstruct}", "any(*)")
def _composite(call: Call) -> int:
    type_ = call.result_type
    is_composite = isinstance(type_, ir.StructType | ir.ArrayType | ir.VectorType)
    if not is_composite or list(ir.member_types(type_)) != list(call.parameter_types):
        raise call.wrong_types()
    return call.writer.emit("CompositeConstruct", type_, *call.ids())


@RULES.rule("__spirv_SpecConstant", "gentype(int, gentype)", "bool(int, bool)")
def _specialization_constant(call: Call) -> int:
    default = call.arguments[1]
    if not isinstance(default, ir.Literal) or default.bits is None:
        raise RefusalError("the default of a specialization constant must be a number")
    return call.writer.constants.specialization(call.required_constant(0), default)
