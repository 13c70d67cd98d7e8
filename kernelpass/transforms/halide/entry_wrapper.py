"""Add an entry point that takes `buffer_t` to a pipeline that takes `halide_buffer_t`."""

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
from kernelpass.transforms.halide.allocations import discard_copy, release_device
from kernelpass.transforms.halide.buffer_builder import build_buffer
from kernelpass.transforms.halide.conversions import (
    add_buffer_name,
    downgrade,
    downgrade_device_fields,
    return_on_failure,
    upgrade,
)
from kernelpass.transforms.halide.helpers import when
from kernelpass.transforms.halide.sharing import SharedCopies
from kernelpass.transforms.halide.structs import Buffer, is_nonzero, struct_type
from kernelpass.transforms.halide.wrapping import first_failure, inherited_attributes

# A later run recognizes a wrapper by this attribute.
_WRAPPER_ATTRIBUTE = ir.Attribute("kernelpass-legacy-wrapper", is_string=True)


class _UpgradedBuffer(NamedTuple):
    """A buffer argument of the wrapper, and the `halide_buffer_t` that the pipeline gets for it."""

    name: ir.Value
    old: ir.Value
    new: ir.Value
    is_bounds_query: ir.Value
    is_output: bool


def add_legacy_wrapper(pipeline: Pipeline) -> ir.Function:
    """Return the pipeline's entry point for `buffer_t`, adding it unless an earlier run did."""
    check_pipeline(pipeline)
    module = pipeline.function.module
    symbol = pipeline.legacy_symbol
    existing = module.get(symbol)
    if existing and not (isinstance(existing, ir.Function) and existing.is_declaration):
        if isinstance(existing, ir.Function) and _WRAPPER_ATTRIBUTE.name in existing.attributes:
            return existing
        raise existing.error(
            f"the wrapper of '{pipeline.qualified_name}' needs the name '{symbol}', which is taken"
        )
    wrapper = _declare_wrapper(pipeline, module.fresh_name(symbol))
    _write_body(ir.Builder.at_end(wrapper.add_block("entry")), pipeline)
    if existing:  # Code that was linked in declares the wrapper.
        existing.replace_uses_with(ir.pointer_cast(wrapper, existing.type))
        existing.erase()
        wrapper.name = symbol
    return wrapper


def check_pipeline(pipeline: Pipeline) -> None:
    """Raise an error unless the metadata matches the function and all buffers fit a `buffer_t`."""
    function = pipeline.function
    name = pipeline.qualified_name
    if function.return_type != ir.I32 or function.function_type.variadic:
        raise function.error(f"'{name}' must return an i32 and have a fixed number of parameters")
    if len(pipeline.arguments) != len(function.arguments):
        raise function.error(
            f"'{name}' has {len(function.arguments)} parameters,"
            f" and {len(pipeline.arguments)} are described"
        )
    for argument, parameter in zip(pipeline.arguments, function.arguments, strict=True):
        subject = f"argument '{argument.name}' of '{name}'"
        if argument.is_buffer:
            type_matches = isinstance(parameter.type, ir.PointerType)
        else:
            type_matches = argument.type.is_passed_as(parameter.type)
        if not type_matches:
            kind = "buffer" if argument.is_buffer else argument.type
            raise function.error(f"{subject} is described as {kind}, and has type {parameter.type}")
        if not 0 <= argument.dimensions <= LEGACY_DIMENSIONS:
            raise function.error(
                f"{subject} has {argument.dimensions} dimensions,"
                f" and a buffer_t holds 0 to {LEGACY_DIMENSIONS}"
            )


def _declare_wrapper(pipeline: Pipeline, name: str) -> ir.Function:
    """Declare a function like the pipeline's, in which each buffer is a `buffer_t` pointer."""
    function = pipeline.function
    module = function.module
    old_type = module.pointer_type(struct_type(module, legacy_buffer_layout(module)))
    parameter_types = [
        old_type if argument.is_buffer else parameter.type
        for argument, parameter in zip(pipeline.arguments, function.arguments, strict=True)
    ]
    wrapper = module.add_function(
        name,
        ir.FunctionType(ir.I32, parameter_types),
        calling_convention="" if function.is_local else function.calling_convention,
        attributes=inherited_attributes(function).adding(_WRAPPER_ATTRIBUTE),
        argument_names=[argument.name for argument in pipeline.arguments],
    )
    for parameter, original in zip(wrapper.arguments, function.arguments, strict=True):
        parameter.attributes = ir.abi_attributes(original.attributes)
    if extension := HalideType(TypeCode.INT, 32).extension_on(module.triple):
        wrapper.return_attributes = ir.Attributes([extension])
    if not function.is_declaration:
        wrapper.visibility = function.visibility
        wrapper.dll_storage = function.dll_storage
    return wrapper


def _write_body(builder: ir.Builder, pipeline: Pipeline) -> None:
    """Upgrade the buffers, call the pipeline, write the buffers back, and return any error."""
    pairs = list(zip(pipeline.arguments, builder.function.arguments, strict=True))
    null = ir.zero(builder.module.pointer_type())
    context = next((parameter for argument, parameter in pairs if argument.is_user_context), null)
    call_arguments: list[ir.Value] = []
    buffers: list[_UpgradedBuffer] = []
    # Only arguments with the same element type and number of dimensions can share a copy.
    copies_by_type: dict[tuple[HalideType, int], SharedCopies] = defaultdict(SharedCopies)
    for argument, parameter in pairs:
        if argument.is_buffer:
            copies = copies_by_type[argument.type, argument.dimensions]
            buffer = _upgrade_argument(builder, argument, parameter, copies, context)
            buffers.append(buffer)
            call_arguments.append(buffer.new)
        else:
            call_arguments.append(parameter)
    result: ir.Value = builder.call(pipeline.function, call_arguments, "result")
    succeeded = builder.icmp("eq", result, 0, "succeeded")
    # Buffers are written back even after a failure, since any may have moved to or from a device.
    repeats = _discard_repeats(builder, buffers, context)
    for index, buffer in enumerate(buffers):
        status = _write_back(builder, buffer, succeeded, repeats[index], context)
        result = first_failure(builder, result, status)
    builder.ret(result)


def _upgrade_argument(
    builder: ir.Builder,
    argument: PipelineArgument,
    old: ir.Value,
    copies: SharedCopies,
    context: ir.Value,
) -> _UpgradedBuffer:
    """Emit the code that converts the `buffer_t` argument `old` to a `halide_buffer_t`."""
    is_output = argument.kind == ArgumentKind.OUTPUT_BUFFER
    role = "Output" if is_output else "Input"
    name = add_buffer_name(builder, f"{role} buffer {argument.name} ({argument.type})")
    new = build_buffer(
        builder,
        type=argument.type,
        lanes=min(1, argument.type.lanes),
        dimensions=argument.dimensions,
        name=f"{argument.name}.new",
    )
    new = copies.choose(builder, old, new).copy
    return_on_failure(builder, upgrade(builder, name, old, new, context))
    return _UpgradedBuffer(name, old, new, Buffer(builder, new).is_bounds_query(), is_output)


def _discard_repeats(
    builder: ir.Builder, buffers: list[_UpgradedBuffer], context: ir.Value
) -> dict[int, ir.Value]:
    """Where several arguments are the same `buffer_t`, discard all of its copies but one.

    The copy that stays is that of the last output, which has the newest pixels, or else that of
    the last input. Map the index of each buffer to an `i1` that is true if its copy is discarded.
    """
    copies = SharedCopies()
    repeats: dict[int, ir.Value] = {}
    inputs_first = sorted(range(len(buffers)), key=lambda index: buffers[index].is_output)
    for index in reversed(inputs_first):
        buffer = buffers[index]
        kept, is_repeat = copies.choose(builder, buffer.old, buffer.new)
        if repeats:  # The first buffer cannot be a repeat.
            with when(builder, is_repeat, "repeat"):
                discard_copy(builder, context, buffer.old, buffer.new, kept)
        repeats[index] = is_repeat
    return repeats


def _write_back(
    builder: ir.Builder,
    buffer: _UpgradedBuffer,
    succeeded: ir.Value,
    is_repeat: ir.Value,
    context: ir.Value,
) -> ir.Value:
    """Copy a buffer back to its `buffer_t` unless it is a repeat, and return the status.

    A successful bounds query is copied in full. Otherwise only the device fields are copied.
    """
    start_block = builder.function.add_block("write_back")
    query_block = builder.function.add_block("answered")
    device_block = builder.function.add_block("used")
    end_block = builder.function.add_block("written")
    statuses: list[tuple[ir.Value, ir.Block]] = [(ir.zero(ir.I32), builder.block)]
    builder.branch_if(is_repeat, end_block, start_block)
    builder.move_to_end(start_block)
    in_full = builder.binary("and", succeeded, buffer.is_bounds_query, "in_full")
    builder.branch_if(in_full, query_block, device_block)
    for block, convert in ((query_block, downgrade), (device_block, downgrade_device_fields)):
        builder.move_to_end(block)
        statuses.append((convert(builder, buffer.name, buffer.new, buffer.old, context), block))
        builder.branch(end_block)
    builder.move_to_end(end_block)
    status = builder.phi(ir.I32, statuses, "status")
    # Only allocating a device box can fail here. Without one, the device memory would leak.
    with when(builder, is_nonzero(builder, status, "has_failed"), "no_box"):
        release_device(builder, context, buffer.new)
    return status
