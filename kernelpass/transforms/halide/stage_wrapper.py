"""Call an extern stage that takes `buffer_t` where the module passes `halide_buffer_t`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.context import UserContexts
from kernelpass.analysis.halide.mangling import is_mangled, with_legacy_buffers
from kernelpass.analysis.halide.stages import BUFFER, LEGACY_CALL, Stage
from kernelpass.analysis.halide.types import HalideType
from kernelpass.transforms.halide.conversions import add_buffer_name
from kernelpass.transforms.halide.sharing import SharedCopies
from kernelpass.transforms.halide.stage_buffers import (
    allocate_stage_buffer,
    downgrade_with_snapshot,
    write_back_changes,
)
from kernelpass.transforms.halide.structs import is_nonzero
from kernelpass.transforms.halide.wrapping import first_failure, inherited_attributes


class _BufferArgument(NamedTuple):
    """A `halide_buffer_t` that the wrapper takes, and the stage buffer that it passes instead."""

    name: ir.Value
    new: ir.Value
    stage_buffer: ir.Value


def wrap_stage(stage: Stage, kinds: Sequence[str], contexts: UserContexts) -> ir.Function:
    """Send the stage's calls through one new wrapper, which also takes the caller's context.

    `kinds` has an entry for every parameter, which is `BUFFER` or the name of a Halide type.
    """
    function = stage.function
    module = function.module
    callee = _legacy_callee(stage)
    wrapper = module.add_function(
        module.fresh_name(f"{stage.name}.legacy_wrapper"),
        ir.FunctionType(ir.I32, [*stage.type.parameters, module.pointer_type()]),
        linkage="internal",
        attributes=inherited_attributes(function),
        argument_names=[*(f"{kind}.{index}" for index, kind in enumerate(kinds)), "context"],
    )
    _write_body(ir.Builder.at_end(wrapper.add_block("entry")), stage, kinds, callee)
    for call in stage.calls:
        _redirect(call, wrapper, contexts.of(call.instruction.function))
    if function.is_declaration and not function.is_used:
        function.erase()
    return wrapper


def _legacy_callee(stage: Stage) -> ir.Function:
    """Return the function that takes `buffer_t`: a C stage itself, or a C++ stage's overload."""
    function = stage.function
    if not is_mangled(function.name):
        return function
    symbol = with_legacy_buffers(function.name)
    if symbol is None:
        raise function.error(f"cannot derive a buffer_t overload from '{function.name}'")
    return function.module.get_function(symbol) or function.module.add_function(
        symbol,
        stage.type,
        calling_convention=function.calling_convention,
        attributes=inherited_attributes(function),
        after=function,
    )


def _write_body(
    builder: ir.Builder, stage: Stage, kinds: Sequence[str], callee: ir.Function
) -> None:
    """Downgrade the buffers, call the stage, write back its changes, and return any error."""
    *parameters, context = builder.function.arguments
    buffers: dict[int, _BufferArgument] = {}
    for index, (parameter, kind) in enumerate(zip(parameters, kinds, strict=True)):
        if kind == BUFFER:
            name = add_buffer_name(builder, f"Buffer argument {index} of extern stage {stage.name}")
            stage_buffer = allocate_stage_buffer(builder, f"old.{index}")
            buffers[index] = _BufferArgument(name, parameter, stage_buffer)

    done_block = builder.function.add_block("done")
    statuses = []
    arguments: list[ir.Value] = list(parameters)
    copies = SharedCopies()
    for index, (name, new, stage_buffer) in buffers.items():
        status = downgrade_with_snapshot(builder, name, new, stage_buffer, context)
        statuses.append((status, builder.block))
        next_block = builder.function.add_block("lent", before=done_block)
        builder.branch_if(is_nonzero(builder, status, "has_failed"), done_block, next_block)
        builder.move_to_end(next_block)
        arguments[index] = copies.choose(builder, new, stage_buffer).copy
    statuses.append((_call_stage(builder, callee, stage.type, arguments, kinds), builder.block))
    builder.branch(done_block)

    # Every path comes here, so that no device box leaks and no device state is lost.
    builder.move_to_end(done_block)
    result: ir.Value = builder.phi(ir.I32, statuses, "result")
    for name, new, stage_buffer in buffers.values():
        status = write_back_changes(builder, name, stage_buffer, new, context)
        result = first_failure(builder, result, status)
    builder.ret(result)


def _call_stage(
    builder: ir.Builder,
    callee: ir.Function,
    type_: ir.FunctionType,
    arguments: Sequence[ir.Value],
    kinds: Sequence[str],
) -> ir.Value:
    """Emit the call of an extern stage, and mark it as one that passes `buffer_t`."""
    call = ir.Call(builder.call(callee, arguments, "result", function_type=type_))
    triple = builder.module.triple
    extensions = [
        "" if kind == BUFFER else HalideType.named(kind).extension_on(triple) for kind in kinds
    ]
    # Halide omits `signext` and `zeroext`, but a stage that clang compiled relies on them.
    call.argument_attributes = [
        attributes.without("signext", "zeroext").adding(extension) if extension else attributes
        for attributes, extension in zip(call.argument_attributes, extensions, strict=True)
    ]
    call.attributes = ir.Attributes([ir.Attribute(LEGACY_CALL, is_string=True)])
    return call.instruction


def _redirect(call: ir.Call, wrapper: ir.Function, context: ir.Value | None) -> None:
    """Redirect a call from the stage to the wrapper, appending `context` or null as an argument."""
    pointer_type = wrapper.module.pointer_type()
    if context is None:
        context = ir.zero(pointer_type)
    else:
        context = ir.Builder.before(call.instruction).pointer_cast(context, pointer_type, "context")
    arguments = [*call.arguments, context]
    # The call's attributes, such as `readonly`, need not hold for the wrapper.
    call.retarget(wrapper, arguments, [ir.NO_ATTRIBUTES] * len(arguments))
    call.attributes = call.return_attributes = ir.NO_ATTRIBUTES
    call.calling_convention = call.tail_marker = ""
