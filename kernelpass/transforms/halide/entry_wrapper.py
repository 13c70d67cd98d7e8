"""An entry point that takes `buffer_t`, for a function that takes `halide_buffer_t`."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.metadata import ArgumentKind, Pipeline, PipelineArgument
from kernelpass.analysis.halide.types import (
    LEGACY_DIMENSIONS,
    HalideType,
    TypeCode,
    legacy_buffer_layout,
)
from kernelpass.transforms.halide.allocations import release_device, retire_copy
from kernelpass.transforms.halide.buffer_builder import build_buffer
from kernelpass.transforms.halide.conversions import (
    conversion_name,
    downgrade,
    downgrade_device_fields,
    return_on_failure,
    upgrade,
)
from kernelpass.transforms.halide.helpers import when
from kernelpass.transforms.halide.sharing import SharedCopies
from kernelpass.transforms.halide.structs import Buffer, is_nonzero, struct_type
from kernelpass.transforms.halide.wrapping import first_failure, inherited_attributes

_MARK = ir.Attribute("kernelpass-legacy-wrapper", is_string=True)


class _Upgraded(NamedTuple):
    name: ir.Value
    old: ir.Value
    new: ir.Value
    is_query: ir.Value
    is_output: bool


def add_legacy_wrapper(pipeline: Pipeline) -> ir.Function:
    """The pipeline's entry point for `buffer_t`, which is added unless an earlier run did that."""
    check_pipeline(pipeline)
    function, symbol = pipeline.function, pipeline.legacy_symbol
    known = function.module.get(symbol)
    if (
        isinstance(known, ir.Function)
        and _MARK.name in known.attributes
        and not known.is_declaration
    ):
        return known
    if known and not (isinstance(known, ir.Function) and known.is_declaration):
        raise known.error(
            f"the wrapper of '{pipeline.qualified_name}' needs the name '{symbol}', which is taken"
        )
    wrapper = _declare(pipeline, function.module.fresh_name(symbol))
    _write_body(ir.Builder.at_end(wrapper.add_block("entry")), pipeline)
    if known:  # a caller was linked in
        known.replace_uses_with(ir.pointer_cast(wrapper, known.type))
        known.erase()
        wrapper.name = symbol
    return wrapper


def check_pipeline(pipeline: Pipeline) -> None:
    """Raise unless the description fits the function, and each buffer fits a `buffer_t`."""
    function, name = pipeline.function, pipeline.qualified_name
    if function.return_type != ir.I32 or function.function_type.variadic:
        raise function.error(f"'{name}' must return an i32 and have a fixed number of parameters")
    if len(pipeline.arguments) != len(function.arguments):
        raise function.error(
            f"'{name}' has {len(function.arguments)} parameters,"
            f" and {len(pipeline.arguments)} are described"
        )
    for described, parameter in zip(pipeline.arguments, function.arguments, strict=True):
        place = f"argument '{described.name}' of '{name}'"
        if described.is_buffer:
            fits = isinstance(parameter.type, ir.PointerType)
        else:
            fits = described.type.is_passed_as(parameter.type)
        if not fits:
            kind = "buffer" if described.is_buffer else described.type
            raise function.error(f"{place} is described as {kind}, and has type {parameter.type}")
        if not 0 <= described.dimensions <= LEGACY_DIMENSIONS:
            raise function.error(
                f"{place} has {described.dimensions} dimensions,"
                f" and a buffer_t holds 0 to {LEGACY_DIMENSIONS}"
            )


def _declare(pipeline: Pipeline, name: str) -> ir.Function:
    function, module = pipeline.function, pipeline.function.module
    pairs = list(zip(pipeline.arguments, function.arguments, strict=True))
    old_type = module.pointer_type(struct_type(module, legacy_buffer_layout(module)))
    wrapper = module.add_function(
        name,
        ir.FunctionType(
            ir.I32, [old_type if each.is_buffer else given.type for each, given in pairs]
        ),
        calling_convention="" if function.is_local else function.calling_convention,
        attributes=inherited_attributes(function).adding(_MARK),
        argument_names=[each.name for each in pipeline.arguments],
    )
    for parameter, given in zip(wrapper.arguments, function.arguments, strict=True):
        parameter.attributes = ir.abi_attributes(given.attributes)
    if extension := HalideType(TypeCode.INT, 32).extension_on(module.triple):
        wrapper.return_attributes = ir.Attributes([extension])
    if not function.is_declaration:
        wrapper.visibility, wrapper.dll_storage = function.visibility, function.dll_storage
    return wrapper


def _write_body(builder: ir.Builder, pipeline: Pipeline) -> None:
    parameters = list(zip(pipeline.arguments, builder.function.arguments, strict=True))
    null = ir.zero(builder.module.pointer_type())
    context = next((given for each, given in parameters if each.is_user_context), null)
    arguments: list[ir.Value] = []
    buffers: list[_Upgraded] = []
    alike: dict[tuple[HalideType, int], SharedCopies] = defaultdict(SharedCopies)
    for described, given in parameters:
        if described.is_buffer:
            copies = alike[described.type, described.dimensions]
            buffers.append(_upgrade(builder, described, given, copies, context))
        arguments.append(buffers[-1].new if described.is_buffer else given)
    result: ir.Value = builder.call(pipeline.function, arguments, "result")
    succeeded = builder.icmp("eq", result, 0, "succeeded")
    # Even after a failure: the pipeline may have moved any buffer to or from a device.
    repeats = _retire_repeats(builder, buffers, context)
    for index, buffer in enumerate(buffers):
        status = _write_back(builder, buffer, succeeded, repeats[index], context)
        result = first_failure(builder, result, status)
    builder.ret(result)


def _upgrade(
    builder: ir.Builder,
    argument: PipelineArgument,
    old: ir.Value,
    copies: SharedCopies,
    context: ir.Value,
) -> _Upgraded:
    is_output = argument.kind == ArgumentKind.OUTPUT_BUFFER
    role = "Output" if is_output else "Input"
    name = conversion_name(builder, f"{role} buffer {argument.name} ({argument.type})")
    new = build_buffer(
        builder,
        type=argument.type,
        lanes=min(1, argument.type.lanes),
        dimensions=argument.dimensions,
        name=f"{argument.name}.new",
    )
    new = copies.choose(builder, old, new).copy
    return_on_failure(builder, upgrade(builder, name, old, new, context))
    return _Upgraded(name, old, new, Buffer(builder, new).is_bounds_query(), is_output)


def _retire_repeats(
    builder: ir.Builder, buffers: list[_Upgraded], context: ir.Value
) -> dict[int, ir.Value]:
    """For each of `buffers`, whether another argument is written back to the same `buffer_t`.

    That is the last output, which knows where the newest pixels are, or else the last input.
    """
    copies = SharedCopies()
    repeats: dict[int, ir.Value] = {}
    for index in sorted(range(len(buffers)), key=lambda at: (buffers[at].is_output, at))[::-1]:
        buffer = buffers[index]
        kept, is_repeat = copies.choose(builder, buffer.old, buffer.new)
        if repeats:
            with when(builder, is_repeat, "repeat"):
                retire_copy(builder, context, buffer.old, buffer.new, kept)
        repeats[index] = is_repeat
    return repeats


def _write_back(
    builder: ir.Builder,
    buffer: _Upgraded,
    succeeded: ir.Value,
    is_repeat: ir.Value,
    context: ir.Value,
) -> ir.Value:
    names = ("write_back", "answered", "used", "written")
    start, answered, used, written = map(builder.function.add_block, names)
    statuses: list[tuple[ir.Value, ir.Block]] = [(ir.zero(ir.I32), builder.block)]
    builder.branch_if(is_repeat, written, start)
    builder.move_to_end(start)
    builder.branch_if(builder.binary("and", succeeded, buffer.is_query, "in_full"), answered, used)
    for block, convert in ((answered, downgrade), (used, downgrade_device_fields)):
        builder.move_to_end(block)
        statuses.append((convert(builder, buffer.name, buffer.new, buffer.old, context), block))
        builder.branch(written)
    builder.move_to_end(written)
    status = builder.phi(ir.I32, statuses, "status")
    # Only the box for a new allocation can fail here, and without it the caller cannot free that.
    with when(builder, is_nonzero(builder, status, "has_failed"), "no_box"):
        release_device(builder, context, buffer.new)
    return status
