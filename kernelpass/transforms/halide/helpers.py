"""Internal functions that are added to a module on first use, and what their bodies share."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

from kernelpass import ir


class ErrorCode(IntEnum):
    """From `halide_error_code_t`. The old conversions' -29 and -30 now mean other things."""

    BAD_TYPE = -3
    OUT_OF_MEMORY = -11
    BUFFER_ARGUMENT_IS_NULL = -12
    BAD_DIMENSIONS = -43


class Helper:
    """A function that takes pointers and returns an `i32`, as a rule an error code.

    `write_body` gets a builder and the parameters. Where it ends, the function returns 0.
    """

    def __init__(
        self, name: str, parameters: Sequence[str], write_body: Callable[..., None]
    ) -> None:
        self._name, self._parameters, self._write_body = name, parameters, write_body

    def call(self, builder: ir.Builder, *arguments: ir.Value) -> ir.Value:
        return builder.call(self._function_in(builder.module), arguments, "status")

    def _function_in(self, module: ir.Module) -> ir.Function:
        type_ = ir.FunctionType(ir.I32, [module.pointer_type()] * len(self._parameters))
        for suffix in itertools.count():
            name = f"kernelpass.{self._name}" + (f".{suffix}" if suffix else "")
            known = module.get(name)
            if known is None:
                break
            if isinstance(known, ir.Function) and _is_as_written(known, type_):
                return known
        function = module.add_function(
            name,
            type_,
            linkage="internal",
            attributes=ir.Attributes(["nounwind"]),
            argument_names=self._parameters,
        )
        builder = ir.Builder.at_end(function.add_block("entry"))
        self._write_body(builder, *function.arguments)
        if builder.block.terminator is None:
            builder.ret(0)
        return function


def _is_as_written(function: ir.Function, type_: ir.FunctionType) -> bool:
    """An optimizer fits an internal function to the calls that it sees, and so to no others."""
    return (
        function.function_type == type_
        and not (function.is_declaration or function.calling_convention)
        and all(each.is_used and not each.attributes for each in function.arguments)
    )


@contextmanager
def when(builder: ir.Builder, condition: ir.Value, name: str) -> Iterator[None]:
    """What is built inside runs only if `condition` holds. `builder` must be at a block's end."""
    origin = ir.Builder.at_end(builder.block)
    taken = builder.function.add_block(name)
    builder.move_to_end(taken)
    yield
    rest = builder.function.add_block(f"after.{name}")
    origin.branch_if(condition, taken, rest)
    if builder.block.terminator is None:
        builder.branch(rest)
    builder.move_to_end(rest)


def fail_if(
    builder: ir.Builder,
    condition: ir.Value,
    context: ir.Value,
    name: ir.Value,
    problem: str,
    code: ErrorCode,
) -> None:
    """If `condition` holds, tell `halide_error` the buffer's name and `problem`, and return."""
    with when(builder, condition, code.name.lower()):
        text = builder.module.add_string(f" {problem}", "kernelpass.problem")
        _REPORT.call(builder, context, name, text)
        builder.ret(int(code))


def malloc(builder: ir.Builder, type_: ir.Type) -> ir.Value:
    module = builder.module
    size = ir.constant(_size_type(module), module.data_layout.size_of(type_))
    return _call_c(builder, "malloc", module.pointer_type(), size)


def free(builder: ir.Builder, pointer: ir.Value) -> None:
    _call_c(builder, "free", ir.VOID, pointer)


def _size_type(module: ir.Module) -> ir.IntType:
    return ir.IntType(module.data_layout.pointer_bits())


def _call_c(builder: ir.Builder, name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
    type_ = ir.FunctionType(result, [each.type for each in arguments])
    callee = builder.module.declare(name, type_)
    return builder.call(callee, arguments, name, function_type=type_)


def _write_report(
    builder: ir.Builder, context: ir.Value, name: ir.Value, problem: ir.Value
) -> None:
    # Halide's own hooks word the faults of a halide_buffer_t, and some libcs export no snprintf.
    size_type = _size_type(builder.module)
    name_size = _call_c(builder, "strlen", size_type, name)
    problem_size = builder.binary("add", _call_c(builder, "strlen", size_type, problem), 1, "size")
    size = builder.binary("add", name_size, problem_size, "size")
    message = builder.alloca(ir.I8, "message", count=size)
    ir.intrinsics.memcpy(builder, message, name, name_size)
    ir.intrinsics.memcpy(
        builder, builder.gep(ir.I8, message, [name_size], "end"), problem, problem_size
    )
    _call_c(builder, "halide_error", ir.VOID, context, message)


_REPORT = Helper("report_buffer_error", ("context", "name", "problem"), _write_report)
