"""Lower `vloadn`, `vstoren` and their forms for `half` to loads and stores."""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.transforms.builtins.tables import without_suffixes
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.half_bits import (
    float_from_half_bits,
    half_bits_from_float,
)

RULES = Table()

# These are in the order of their numbers in SPIR-V.
_ROUNDING_MODES = ("rte", "rtz", "rtp", "rtn")
_NAME = re.compile(r"v(?:load|store)(?P<aligned>a?)(?:_half)?(?P<lanes>n|\d*)(?:_r.*)?")
# This maps the end of a function's name to the lengths that it moves. A scalar has none.
_ALLOWED_LANES: dict[str, list[int | None]] = {
    "": [None],
    "2": [2],
    "3": [3],
    "4": [4],
    "8": [8],
    "16": [16],
    "n": [2, 3, 4, 8, 16],
}


def _address_and_alignment(call: Call, position: int, type_: ir.Type) -> tuple[ir.Value, int]:
    """Locate the value of `type_` in memory. The offset is at `position`, before the pointer."""
    name = _NAME.fullmatch(without_suffixes(call.name).removeprefix("__spirv_ocl_"))
    assert name
    lanes = type_.count if isinstance(type_, ir.VectorType) else None
    if lanes not in _ALLOWED_LANES[name["lanes"]] or not call.writer.types.is_storable(
        type_.scalar
    ):
        raise call.wrong_types()

    emit = call.writer
    offset, pointer = call.arguments[position : position + 2]
    stride, align = lanes or 1, emit.types.layout.size_of(type_.scalar)
    if name["aligned"]:
        stride = 4 if lanes == 3 else stride
        align *= stride
    return emit.gep(type_.scalar, pointer, [emit.op("mul", offset, stride)]), align


@RULES.rule("vload{2,3,4,8,16}", "gentype(size_t, pointer)")
@RULES.rule("__spirv_ocl_vloadn", "gentype(size_t, pointer, int)")
def _load(call: Call) -> ir.Value:
    return _load_as(call, call.result_type)


@RULES.rule("vload{,a}_half{,2,3,4,8,16} __spirv_ocl_vload_half", "genfloat(size_t, pointer)")
@RULES.rule("__spirv_ocl_vload{,a}_halfn", "genfloat(size_t, pointer, int)")
def _load_halves(call: Call) -> ir.Value:
    if call.result_type.scalar != ir.FLOAT:
        raise call.wrong_types()
    return float_from_half_bits(call.writer, _load_as(call, call.result_type.with_scalar(ir.I16)))


def _load_as(call: Call, type_: ir.Type) -> ir.Value:
    address, align = _address_and_alignment(call, 0, type_)
    if len(call.arguments) == 3 and call.required_constant(2) != len(ir.member_types(type_)):
        raise call.wrong_types()
    return call.writer.load(type_, address, align=align)


@RULES.rule("vstore{2,3,4,8,16} __spirv_ocl_vstoren", "void(gentype, size_t, writable_pointer)")
def _store(call: Call) -> None:
    _store_value(call, call.arguments[0])


@RULES.rule(
    """vstore{,a}_half{,2,3,4,8,16}{,_rte,_rtz,_rtp,_rtn}
    __spirv_ocl_{vstore_half,vstore_halfn,vstorea_halfn}""",
    "void(genfloat, size_t, writable_pointer)",
)
@RULES.rule(
    "__spirv_ocl_{vstore_half,vstore_halfn,vstorea_halfn}_r",
    "void(genfloat, size_t, writable_pointer, int)",
)
def _store_halves(call: Call) -> None:
    value = call.arguments[0]
    if value.type.scalar not in (ir.FLOAT, ir.DOUBLE):
        raise call.wrong_types()
    _store_value(call, half_bits_from_float(call.writer, value, _rounding_mode(call)))


def _store_value(call: Call, value: ir.Value) -> None:
    address, align = _address_and_alignment(call, 1, value.type)
    call.writer.store(value, address, align=align)


def _rounding_mode(call: Call) -> str:
    if len(call.arguments) == 3:
        suffix = call.name.rpartition("_")[2]
        return suffix if suffix in _ROUNDING_MODES else "rte"
    mode = call.required_constant(3)
    if mode >= len(_ROUNDING_MODES):
        raise RefusalError(f"there is no rounding mode {mode}")
    return _ROUNDING_MODES[mode]
