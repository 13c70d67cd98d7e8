"""Call an extern stage that takes `buffer_t` where the module passes `halide_buffer_t`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.context import UserContexts
from kernelpass.analysis.halide.mangling import is_mangled, with_legacy_buffers
from kernelpass.analysis.halide.stages import BUFFER, LEGACY_CALL, Stage
from kernelpass.analysis.halide.types import HalideType
from kernelpass.transforms.halide.conversions import conversion_name
from kernelpass.transforms.halide.loans import empty_loan, lend, take_back
from kernelpass.transforms.halide.sharing import SharedCopies
from kernelpass.transforms.halide.structs import is_nonzero
from kernelpass.transforms.halide.wrapping import first_failure, inherited_attributes


class _Lent(NamedTuple):
    name: ir.Value
    new: ir.Value
    loan: ir.Value


def wrap_stage(stage: Stage, kinds: Sequence[str], contexts: UserContexts) -> ir.Function:
    """Send the stage's calls through one new wrapper, which also takes the caller's context."""
    function, module = stage.function, stage.function.module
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
    *parameters, context = builder.function.arguments
    buffers = {
        given.index: _Lent(
            conversion_name(builder, f"Buffer argument {given.index} of extern stage {stage.name}"),
            given,
            empty_loan(builder, f"old.{given.index}"),
        )
        for given, kind in zip(parameters, kinds, strict=True)
        if kind == BUFFER
    }
    done = builder.function.add_block("done")
    results = []
    arguments: list[ir.Value] = list(parameters)
    copies = SharedCopies()
    for index, (name, new, loan) in buffers.items():
        status = lend(builder, name, new, loan, context)
        results.append((status, builder.block))
        lent = builder.function.add_block("lent", before=done)
        builder.branch_if(is_nonzero(builder, status, "has_failed"), done, lent)
        builder.move_to_end(lent)
        arguments[index] = copies.choose(builder, new, loan).copy
    results.append((_call_stage(builder, callee, stage.type, arguments, kinds), builder.block))
    builder.branch(done)

    # Every path comes here, so that no box leaks and no device state is lost.
    builder.move_to_end(done)
    result: ir.Value = builder.phi(ir.I32, results, "result")
    for name, new, loan in buffers.values():
        result = first_failure(builder, result, take_back(builder, name, loan, new, context))
    builder.ret(result)


def _call_stage(
    builder: ir.Builder,
    callee: ir.Function,
    type_: ir.FunctionType,
    arguments: Sequence[ir.Value],
    kinds: Sequence[str],
) -> ir.Value:
    call = ir.Call(builder.call(callee, arguments, "result", function_type=type_))
    triple = builder.module.triple
    extensions = [
        "" if each == BUFFER else HalideType.named(each).extension_on(triple) for each in kinds
    ]
    # Halide leaves these out, and a stage that clang compiled relies on them.
    call.argument_attributes = [
        given.without("signext", "zeroext").adding(extension) if extension else given
        for given, extension in zip(call.argument_attributes, extensions, strict=True)
    ]
    call.attributes = ir.Attributes([ir.Attribute(LEGACY_CALL, is_string=True)])
    return call.instruction


def _redirect(call: ir.Call, wrapper: ir.Function, given: ir.Value | None) -> None:
    pointer = wrapper.module.pointer_type()
    context: ir.Value = ir.zero(pointer)
    if given is not None:
        context = ir.Builder.before(call.instruction).pointer_cast(given, pointer, "context")
    arguments = [*call.arguments, context]
    # What was promised about the stage, such as `readonly`, need not hold for the wrapper.
    call.retarget(wrapper, arguments, [ir.NO_ATTRIBUTES] * len(arguments))
    call.attributes = call.return_attributes = ir.NO_ATTRIBUTES
    call.calling_convention = call.tail_marker = ""
