"""Add internal helper functions to a module on first use, and emit code that their bodies share."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

from kernelpass import ir


class ErrorCode(IntEnum):
    """The values of `halide_error_code_t` that the conversions return.

    Halide's old conversions returned -29 and -30, but those codes now mean other things.
    """

    BAD_TYPE = -3
    OUT_OF_MEMORY = -11
    BUFFER_ARGUMENT_IS_NULL = -12
    BAD_DIMENSIONS = -43


class Helper:
    """An internal IR function that takes pointers and returns an `i32`, usually an error code.

    `write_body` is called with a builder and the function's arguments. If it leaves the last block
    without a terminator, the function returns 0 there.
    """

    def __init__(
        self, name: str, parameters: Sequence[str], write_body: Callable[..., None]
    ) -> None:
        self._name = name
        self._parameters = parameters
        self._write_body = write_body

    def call(self, builder: ir.Builder, *arguments: ir.Value) -> ir.Value:
        return builder.call(self._get_or_add(builder.module), arguments, "status")

    def _get_or_add(self, module: ir.Module) -> ir.Function:
        """Return the module's copy of the helper. Add one if there is none that can be reused."""
        type_ = ir.FunctionType(ir.I32, [module.pointer_type()] * len(self._parameters))
        for suffix in itertools.count():
            name = f"kernelpass.{self._name}" + (f".{suffix}" if suffix else "")
            existing = module.get(name)
            if existing is None:
                break
            if isinstance(existing, ir.Function) and _is_reusable(existing, type_):
                return existing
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


def _is_reusable(function: ir.Function, type_: ir.FunctionType) -> bool:
    """Return whether a helper that was added earlier shows no sign of having been optimized.

    LLVM specializes an internal function for its existing calls, so it may be wrong for a new one.
    """
    return (
        function.function_type == type_
        and not (function.is_declaration or function.calling_convention)
        and all(argument.is_used and not argument.attributes for argument in function.arguments)
    )


@contextmanager
def when(builder: ir.Builder, condition: ir.Value, name: str) -> Iterator[None]:
    """Emit an `if`: the code that the `with` statement builds runs only if `condition` is true.

    `builder` must be at the end of a block. It is left at the end of the block after the `if`.
    """
    branch_builder = ir.Builder.at_end(builder.block)
    then_block = builder.function.add_block(name)
    builder.move_to_end(then_block)
    yield
    merge_block = builder.function.add_block(f"after.{name}")
    branch_builder.branch_if(condition, then_block, merge_block)
    if builder.block.terminator is None:
        builder.branch(merge_block)
    builder.move_to_end(merge_block)


def fail_if(
    builder: ir.Builder,
    condition: ir.Value,
    context: ir.Value,
    name: ir.Value,
    problem: str,
    code: ErrorCode,
) -> None:
    """Emit a check that passes the buffer's name and `problem` to `halide_error`, and returns."""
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
    """Call an external C function, which is declared if necessary."""
    type_ = ir.FunctionType(result, [argument.type for argument in arguments])
    callee = builder.module.declare(name, type_)
    return builder.call(callee, arguments, name, function_type=type_)


def _write_report(
    builder: ir.Builder, context: ir.Value, name: ir.Value, problem: ir.Value
) -> None:
    """Emit code that joins `name` and `problem` on the stack, and passes that to `halide_error`.

    Halide's specific error functions describe a `halide_buffer_t`, so they would mislead. The
    strings are joined with `memcpy`, since some C libraries do not export `snprintf`.
    """
    size_type = _size_type(builder.module)
    name_size = _call_c(builder, "strlen", size_type, name)
    problem_size = builder.binary("add", _call_c(builder, "strlen", size_type, problem), 1, "size")
    size = builder.binary("add", name_size, problem_size, "size")
    message = builder.alloca(ir.I8, "message", count=size)
    ir.intrinsics.memcpy(builder, message, name, name_size)
    name_end = builder.gep(ir.I8, message, [name_size], "end")
    ir.intrinsics.memcpy(builder, name_end, problem, problem_size)
    _call_c(builder, "halide_error", ir.VOID, context, message)


_REPORT = Helper("report_buffer_error", ("context", "name", "problem"), _write_report)
