"""Which functions of a Halide module get the user context."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.halide.metadata import USER_CONTEXT, Pipeline

# The parameters of halide_task_t and halide_loop_task_t, where None is any pointer.
_TASK_PARAMETERS = ([None, ir.I32, None], [None, ir.I32, ir.I32, None, None])


class UserContexts:
    """Value names may have been stripped, so the metadata and the types of tasks come first."""

    def __init__(self, pipelines: Sequence[Pipeline]) -> None:
        self._by_function: dict[ir.Function, ir.Argument | None] = {}
        for each in pipelines:
            pairs = zip(each.arguments, each.function.arguments, strict=True)
            contexts = (given for described, given in pairs if described.is_user_context)
            self._by_function[each.function] = next(contexts, None)
        pending = list(self._by_function)
        while pending:
            for task in pending.pop().references:
                if (
                    isinstance(task, ir.Function)
                    and task not in self._by_function
                    and _is_task(task)
                ):
                    self._by_function[task] = task.arguments[0]
                    pending.append(task)

    def of(self, function: ir.Function) -> ir.Argument | None:
        if function in self._by_function:
            return self._by_function[function]
        pointers = (each for each in function.arguments if isinstance(each.type, ir.PointerType))
        return next((each for each in pointers if each.name == USER_CONTEXT), None)


def _is_task(function: ir.Function) -> bool:
    """Halide's runtime calls a task. The module only passes its address."""
    types = function.function_type.parameters
    shape = [None if isinstance(each, ir.PointerType) else each for each in types]
    is_candidate = shape in _TASK_PARAMETERS and not function.is_declaration
    return is_candidate and not any(ir.calls_of(function))
