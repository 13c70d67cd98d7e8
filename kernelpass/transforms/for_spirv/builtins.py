"""Respell the calls of OpenCL's built-in functions that the SPIR-V back end gets wrong."""

from __future__ import annotations

import re

from kernelpass.ir import (
    HALF,
    I32,
    NO_ATTRIBUTES,
    Builder,
    Call,
    Function,
    IntType,
    Module,
    PointerType,
    Type,
    Value,
    VectorType,
    calls_of,
    constant,
    poison,
    zero,
)
from kernelpass.transforms.for_spirv.calls import call_instead

_REDUCTIONS = {"_Z3all": "and", "_Z3any": "or"}
_COPY, _STRIDED_COPY = "_Z21async_work_group_copy", "_Z29async_work_group_strided_copy"
_EVENT = "9ocl_event"
_LDEXP_BY_SCALAR = re.compile(r"_Z5ldexpDv\d+_(?:f|d|Dh)i")
_CONSTANT_SPACE = 2
_FIRST_CHANNEL_TYPE = 0x10D0  # CLK_SNORM_INT8


def repair_builtin_calls(module: Module) -> None:
    for function in [each for each in module.functions if each.is_declaration]:
        name = function.name
        if opcode := _REDUCTIONS.get(name[: len("_Z3all")]):
            _expand_any_or_all(function, opcode)
        elif name.startswith(_COPY) and name.endswith(_EVENT):
            _spell_out_stride(function)
        elif (name == "printf" or name.startswith("_Z6printf")) and function.return_type == I32:
            _disguise_printf(function)
        elif name.startswith("_Z12vloada_half3") and len(function.arguments) == 2:
            _step_by_four_halves(function)
        elif _LDEXP_BY_SCALAR.fullmatch(name) and len(function.arguments) == 2:
            _splat_exponent(function)
        elif name.startswith("_Z27get_image_channel_data_type"):
            _renumber_channel_type(function)


def _expand_any_or_all(function: Function, opcode: str) -> None:
    """OpenCL's `any` and `all` test sign bits. The back end passes integers where bools are due."""
    for call in calls_of(function) if function.return_type == I32 else ():
        if len(call.arguments) == 1 and isinstance(call.arguments[0].type.scalar, IntType):
            _expand_reduction(call, opcode)


def _expand_reduction(call: Call, opcode: str) -> None:
    builder = Builder.before(call.instruction)
    bits: Value = call.arguments[0]
    if isinstance(bits.type, VectorType):
        bits, *others = [builder.extract_element(bits, lane) for lane in range(bits.type.count)]
        for other in others:
            bits = builder.binary(opcode, bits, other)
    is_negative = builder.icmp("slt", bits, zero(bits.type))
    call.instruction.replace_with(builder.cast("zext", is_negative, I32))


def _spell_out_stride(function: Function) -> None:
    """The back end's own stride has 32 bits on any target, where a `size_t` is due."""
    mangled = function.name.removeprefix(_COPY).removesuffix(_EVENT)
    strided = f"{_STRIDED_COPY}{mangled}{mangled[-1]}{_EVENT}"  # one more size_t
    for call in calls_of(function):
        if len(call.arguments) == 4:
            *pointers, size, event = call.arguments
            call_instead(call, strided, [*pointers, size, constant(size.type, 1), event])


def _disguise_printf(function: Function) -> None:
    """Call a `cross` with an integer result, which the emitter turns back into `printf`.

    The back end looks for the format's type in the wrong function, and aborts if it finds another.
    It also aborts on a pointer among variadic arguments, so each list of types gets a declaration.
    """
    module = function.module
    names: dict[tuple[Type, ...], str] = {}
    for call in calls_of(function):
        types = tuple(each.type for each in call.arguments)
        format_type = types[0] if types else None
        if not isinstance(format_type, PointerType) or format_type.address_space != _CONSTANT_SPACE:
            raise call.instruction.function.error(
                "cannot write SPIR-V: the format of printf must be in constant memory"
            )
        if types not in names:
            names[types] = module.fresh_name(f"_Z5crossPU3AS{_CONSTANT_SPACE}cz")
        call_instead(call, names[types], call.arguments)


def _step_by_four_halves(function: Function) -> None:
    """The back end takes `vloada_half3` for `vload_half3`, whose offset counts three halves."""
    for call in calls_of(function):
        builder, (offset, pointer) = Builder.before(call.instruction), call.arguments
        start = builder.gep(HALF, pointer, [builder.binary("mul", offset, 4)])
        call.retarget(call.callee, [zero(offset.type), start], [NO_ATTRIBUTES] * 2)


def _splat_exponent(function: Function) -> None:
    """SPIR-V's `ldexp` takes an exponent for each lane."""
    if not isinstance(function.return_type, VectorType):
        return
    lanes = function.return_type.with_scalar(I32)
    name = f"{function.name.removesuffix('i')}Dv{function.return_type.count}_i"
    for call in calls_of(function):
        builder, (value, exponent) = Builder.before(call.instruction), call.arguments
        first = builder.insert_element(poison(lanes), exponent, 0)
        call_instead(call, name, [value, builder.shuffle_vector(first, first, zero(lanes))])


def _renumber_channel_type(function: Function) -> None:
    """The back end gives SPIR-V's number for the type, which counts from 0."""
    for call in calls_of(function):
        builder = Builder.before(call.instruction)
        number = builder.call(function, call.arguments)
        call.instruction.replace_with(builder.binary("add", number, _FIRST_CHANNEL_TYPE))
