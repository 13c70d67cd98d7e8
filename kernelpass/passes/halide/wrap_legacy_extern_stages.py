"""`wrap-legacy-extern-stages`: pass the old `buffer_t` to the named extern stages.

    call i32 @stage(ptr %in, i8 %gain, ptr %out)

becomes a call of one internal function, which converts the buffers around its own call of `stage`:

    call i32 @stage.legacy_wrapper(ptr %in, i8 %gain, ptr %out, ptr %__user_context)

The wrapper needs the kind of each argument, which `analysis/halide/stages.py` defines and infers.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kernelpass import ir
from kernelpass.analysis.halide.context import UserContexts
from kernelpass.analysis.halide.mangling import demangle, is_mangled, qualified_name
from kernelpass.analysis.halide.metadata import find_pipelines
from kernelpass.analysis.halide.stages import BUFFER, HANDLE, Descriptions, Stage, possible_kinds
from kernelpass.analysis.halide.types import SCALAR_TYPES
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.halide.stage_wrapper import wrap_stage


class WrapLegacyExternStages(Pass):
    """Call the named extern stages of Halide pipelines with the old buffer_t."""

    name = "wrap-legacy-extern-stages"
    stages: tuple[str, ...] = parameter(
        default=(),
        metavar="STAGE[=KIND:...]",
        positional=True,
        help="a kind is buffer, handle or a type such as int8",
    )

    def run(self, module: ir.Module, report: Report) -> None:
        if not self.stages:
            raise KernelpassError(
                f"name the stages that take buffer_t, as in {self.name}<STAGE>: the IR does not say"
            )
        pipelines = find_pipelines(module)
        descriptions: Descriptions = {
            argument: description
            for pipeline in pipelines
            for argument, description in zip(
                pipeline.function.arguments, pipeline.arguments, strict=True
            )
        }
        plan = self._plan(module, descriptions)
        contexts = UserContexts(pipelines)
        for stage, kinds in plan:
            wrap_stage(stage, kinds, contexts)
            report.count("stages wrapped")
            report.count("calls redirected", len(stage.calls))

    def _plan(
        self, module: ir.Module, descriptions: Descriptions
    ) -> list[tuple[Stage, Sequence[str]]]:
        """Check all requests, and return the stages to wrap with the kinds of their arguments."""
        by_name: dict[str, list[ir.Function]] = defaultdict(list)
        for function in module.functions:
            for name in dict.fromkeys((function.name, qualified_name(function.name))):
                by_name[name].append(function)
        plan: dict[ir.Function, tuple[Stage, Sequence[str]]] = {}
        for request in self.stages:
            name, has_kinds, kinds_text = (part.strip() for part in request.partition("="))
            explicit_kinds = _parse_kinds(request, kinds_text) if has_kinds else None
            for stage in _find_stages(name, by_name, explicit_kinds):
                _check_stage(stage, descriptions)
                if explicit_kinds is not None:
                    _check_kinds(stage, explicit_kinds)
                if stage.calls:
                    kinds = explicit_kinds or _infer_kinds(stage, descriptions)
                    _, planned_kinds = plan.setdefault(stage.function, (stage, kinds))
                    if planned_kinds != kinds:
                        raise KernelpassError(f"the stage '{name}' is given two lists of kinds")
        return list(plan.values())


def _parse_kinds(request: str, text: str) -> Sequence[str]:
    kinds = [kind.strip() for kind in text.split(":")]
    choices = [BUFFER, *SCALAR_TYPES]
    for kind in kinds:
        if kind not in choices:
            raise KernelpassError(
                f"{request}: '{kind}' is not a kind; choose from {', '.join(choices)}"
            )
    return kinds


def _find_stages(
    name: str, by_name: Mapping[str, list[ir.Function]], kinds: Sequence[str] | None
) -> list[Stage]:
    """Return the stages of this name. In C++, those are the overloads that match `kinds`.

    If no overload matches, return them all, so that the caller can report the mismatch.
    """
    if not name or name not in by_name:
        declared = (
            qualified_name(function.name)
            for functions in by_name.values()
            for function in functions
            if function.is_declaration
        )
        raise KernelpassError(f"there is no extern stage '{name}'{suggestion(name, declared)}")
    # Code that was linked in may also call an overload that takes buffer_t, which is not a stage.
    stages = [
        stage
        for stage in map(Stage.of, by_name[name])
        if stage.is_wrapped or (stage.calls and _may_take_halide_buffer(stage))
    ]
    if not stages:
        raise by_name[name][0].error(
            f"'{name}' is not an extern stage: nothing calls it with a halide_buffer_t"
        )
    matching = [stage for stage in stages if kinds is None or not _mismatch(stage, kinds)]
    return matching or stages


def _may_take_halide_buffer(stage: Stage) -> bool:
    signature = demangle(stage.function.name)
    return signature is None or BUFFER in signature.kinds


def _check_stage(stage: Stage, descriptions: Descriptions) -> None:
    """Raise an error if a function cannot be wrapped as an extern stage."""
    function = stage.function
    type_ = stage.type
    if any(argument in descriptions for argument in function.arguments):
        raise function.error(f"'{stage.name}' is a Halide pipeline, which takes halide_buffer_t")
    if type_.result != ir.I32 or type_.variadic:
        raise function.error(
            f"'{stage.name}' is not an extern stage, which returns an i32 and has fixed parameters"
        )
    if is_mangled(function.name) and demangle(function.name) is None:
        raise function.error(f"cannot derive a buffer_t overload from '{function.name}'")
    for call in stage.calls:
        if call.function_type != type_:
            raise call.instruction.function.error(
                f"'{stage.name}' is called both as '{type_}' and as '{call.function_type}'"
            )


def _check_kinds(stage: Stage, kinds: Sequence[str]) -> None:
    if problem := _mismatch(stage, kinds):
        raise stage.function.error(f"{stage.name}={':'.join(kinds)}: {problem}")


def _mismatch(stage: Stage, kinds: Sequence[str]) -> str:
    """Return why the stage's arguments cannot have these kinds, or an empty string if they can."""
    parameters = stage.type.parameters
    if len(kinds) != len(parameters):
        return f"'{stage.name}' takes {len(parameters)} arguments, and {len(kinds)} are listed"
    for index, (kind, type_) in enumerate(zip(kinds, parameters, strict=True)):
        if not SCALAR_TYPES[HANDLE if kind == BUFFER else kind].is_passed_as(type_):
            return f"argument {index} has type {type_}, which is not {kind}"
    signature = demangle(stage.function.name) if stage.calls else None
    mangled = signature.kinds if signature else ()
    for index, (kind, declared) in enumerate(zip(kinds, mangled, strict=False)):
        if declared not in ("", kind):
            return f"the C++ symbol says that argument {index} is {declared}, and not {kind}"
    return "" if BUFFER in kinds else "a stage has at least one buffer, its output"


def _infer_kinds(stage: Stage, descriptions: Descriptions) -> Sequence[str]:
    """Return the kind of each argument, or raise an error if the IR does not determine them all."""
    possible = possible_kinds(stage, descriptions)
    function = stage.function
    for index, kinds in enumerate(possible):
        if not kinds:
            raise function.error(
                f"argument {index} of '{stage.name}' has type {stage.type.parameters[index]},"
                " which Halide does not pass to a stage"
            )
    if not any(BUFFER in kinds for kinds in possible):
        raise function.error(
            f"no argument of '{stage.name}' is seen to be a buffer; if it is an extern stage, write"
            f" {_example_request(stage, possible)}, with 'buffer' in the right places"
        )
    ambiguities = [
        f"argument {index} may be {' or '.join(kinds)}"
        for index, kinds in enumerate(possible)
        if len(kinds) > 1
    ]
    if ambiguities:
        raise function.error(
            f"the IR does not settle the arguments of '{stage.name}' ({'; '.join(ambiguities)}):"
            f" write {_example_request(stage, possible)}, with the kinds that the stage declares"
        )
    return [kinds[0] for kinds in possible]


def _example_request(stage: Stage, possible: Sequence[Sequence[str]]) -> str:
    """Return pipeline text for an error message, with the first possible kind of each argument."""
    first_kinds = ":".join(kinds[0] for kinds in possible)
    return f"{WrapLegacyExternStages.name}<{stage.name}={first_kinds}>"
