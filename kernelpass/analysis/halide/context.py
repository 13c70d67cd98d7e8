"""Find the argument in which each function of a Halide module receives the user context."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.halide.metadata import USER_CONTEXT, Pipeline
from kernelpass.analysis.reachability import reachable

# These are the parameters of halide_task_t and halide_loop_task_t. None stands for any pointer.
_TASK_PARAMETERS = ([None, ir.I32, None], [None, ir.I32, ir.I32, None, None])


class UserContexts:
    """The user context arguments of a module's functions.

    Value names may have been stripped, so the name `__user_context` is the last resort. A pipeline
    is described by its metadata, and a parallel task always takes the context first.
    """

    def __init__(self, pipelines: Sequence[Pipeline]) -> None:
        self._by_function = {pipeline.function: _context_of(pipeline) for pipeline in pipelines}
        for function in reachable(self._by_function, _tasks_named_in):
            if function not in self._by_function:
                self._by_function[function] = function.arguments[0]

    def of(self, function: ir.Function) -> ir.Argument | None:
        """Return the argument that holds the user context, or None if the function has none."""
        if function in self._by_function:
            return self._by_function[function]
        for argument in function.arguments:
            if isinstance(argument.type, ir.PointerType) and argument.name == USER_CONTEXT:
                return argument
        return None


def _context_of(pipeline: Pipeline) -> ir.Argument | None:
    for description, argument in zip(pipeline.arguments, pipeline.function.arguments, strict=True):
        if description.is_user_context:
            return argument
    return None


def _tasks_named_in(function: ir.Function) -> list[ir.Function]:
    references = function.references
    return [value for value in references if isinstance(value, ir.Function) and _is_task(value)]


def _is_task(function: ir.Function) -> bool:
    """Return whether a function has the type of a task, and the module never calls it.

    The module only passes the address of a task to Halide's runtime, which makes the calls.
    """
    parameters = [
        None if isinstance(type_, ir.PointerType) else type_
        for type_ in function.function_type.parameters
    ]
    is_candidate = parameters in _TASK_PARAMETERS and not function.is_declaration
    return is_candidate and not ir.calls_of(function)
