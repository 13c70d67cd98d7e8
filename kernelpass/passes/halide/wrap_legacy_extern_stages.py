"""`wrap-legacy-extern-stages`: the named extern stages get the old `buffer_t`.

    call i32 @stage(ptr %in, i8 %gain, ptr %out)

becomes a call of one internal function, which converts the buffers around its own call of `stage`:

    call i32 @stage.legacy_wrapper(ptr %in, i8 %gain, ptr %out, ptr %__user_context)
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kernelpass import ir
from kernelpass.analysis.halide.context import UserContexts
from kernelpass.analysis.halide.mangling import demangle, is_mangled, qualified_name
from kernelpass.analysis.halide.metadata import PipelineArgument, find_pipelines
from kernelpass.analysis.halide.stages import BUFFER, HANDLE, Stage, possible_kinds
from kernelpass.analysis.halide.types import SCALAR_TYPES
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.halide.stage_wrapper import wrap_stage

Described = Mapping[ir.Value, PipelineArgument]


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
        described: Described = {
            given: argument
            for pipeline in pipelines
            for given, argument in zip(pipeline.function.arguments, pipeline.arguments, strict=True)
        }
        by_name: dict[str, list[ir.Function]] = defaultdict(list)
        for function in module.functions:
            for name in dict.fromkeys((function.name, qualified_name(function.name))):
                by_name[name].append(function)
        plan: dict[ir.Function, tuple[Stage, Sequence[str]]] = {}
        for request in self.stages:
            name, has_kinds, listed = (part.strip() for part in request.partition("="))
            given = _parse_kinds(request, listed) if has_kinds else None
            for stage in _find_stages(name, by_name, given):
                _check_stage(stage, described)
                if given is not None:
                    _check_kinds(stage, given)
                if stage.calls:
                    kinds = given or _infer_kinds(stage, described)
                    if plan.setdefault(stage.function, (stage, kinds))[1] != kinds:
                        raise KernelpassError(f"the stage '{name}' is given two lists of kinds")
        contexts = UserContexts(pipelines)
        for stage, kinds in plan.values():
            wrap_stage(stage, kinds, contexts)
            report.count("stages wrapped")
            report.count("calls redirected", len(stage.calls))


def _parse_kinds(request: str, listed: str) -> Sequence[str]:
    kinds = [each.strip() for each in listed.split(":")]
    known = [BUFFER, *SCALAR_TYPES]
    for kind in kinds:
        if kind not in known:
            raise KernelpassError(f"{request}: '{kind}' is no kind; choose from {', '.join(known)}")
    return kinds


def _find_stages(
    name: str, by_name: Mapping[str, list[ir.Function]], kinds: Sequence[str] | None
) -> list[Stage]:
    """The called functions of that name: in C++, each overload that `kinds` allows."""
    if not name or name not in by_name:
        declared = (
            qualified_name(each.name)
            for functions in by_name.values()
            for each in functions
            if each.is_declaration
        )
        raise KernelpassError(f"there is no extern stage '{name}'{suggestion(name, declared)}")
    stages = [Stage.of(each) for each in by_name[name]]
    # An overload on buffer_t may be called too, by code that was linked in.
    stages = [each for each in stages if each.is_wrapped or (each.calls and _may_be_stage(each))]
    if not stages:
        raise by_name[name][0].error(
            f"'{name}' is no extern stage: nothing calls it with a halide_buffer_t"
        )
    fitting = [each for each in stages if kinds is None or not _misfit(each, kinds)]
    return fitting or stages


def _may_be_stage(stage: Stage) -> bool:
    signature = demangle(stage.function.name)
    return signature is None or BUFFER in signature.kinds


def _check_stage(stage: Stage, described: Described) -> None:
    function, type_ = stage.function, stage.type
    if any(each in described for each in function.arguments):
        raise function.error(f"'{stage.name}' is a Halide pipeline, which takes halide_buffer_t")
    if type_.result != ir.I32 or type_.variadic:
        raise function.error(
            f"'{stage.name}' is no extern stage, which returns an i32 and has fixed parameters"
        )
    if is_mangled(function.name) and demangle(function.name) is None:
        raise function.error(f"cannot derive a buffer_t overload from '{function.name}'")
    for call in stage.calls:
        if call.function_type != type_:
            raise call.instruction.function.error(
                f"'{stage.name}' is called both as '{type_}' and as '{call.function_type}'"
            )


def _check_kinds(stage: Stage, kinds: Sequence[str]) -> None:
    if problem := _misfit(stage, kinds):
        raise stage.function.error(f"{stage.name}={':'.join(kinds)}: {problem}")


def _misfit(stage: Stage, kinds: Sequence[str]) -> str:
    """Why `kinds` cannot be the stage's, or nothing."""
    parameters = stage.type.parameters
    if len(kinds) != len(parameters):
        return f"'{stage.name}' takes {len(parameters)} arguments, and {len(kinds)} are listed"
    for index, (kind, type_) in enumerate(zip(kinds, parameters, strict=True)):
        if not SCALAR_TYPES[HANDLE if kind == BUFFER else kind].is_passed_as(type_):
            return f"argument {index} has type {type_}, which is no {kind}"
    signature = demangle(stage.function.name) if stage.calls else None
    mangled = signature.kinds if signature else ()
    for index, (kind, declared) in enumerate(zip(kinds, mangled, strict=False)):
        if declared not in ("", kind):
            return f"the C++ symbol says that argument {index} is {declared}, and not {kind}"
    return "" if BUFFER in kinds else "a stage has at least one buffer, its output"


def _infer_kinds(stage: Stage, described: Described) -> Sequence[str]:
    possible = possible_kinds(stage, described)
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
            f" {_request(stage, possible)}, with 'buffer' in the right places"
        )
    doubts = [
        f"argument {index} may be {' or '.join(kinds)}"
        for index, kinds in enumerate(possible)
        if len(kinds) > 1
    ]
    if doubts:
        raise function.error(
            f"the IR does not settle the arguments of '{stage.name}' ({'; '.join(doubts)}):"
            f" write {_request(stage, possible)}, with the kinds that the stage declares"
        )
    return [kinds[0] for kinds in possible]


def _request(stage: Stage, possible: Sequence[Sequence[str]]) -> str:
    listed = ":".join(kinds[0] for kinds in possible)
    return f"{WrapLegacyExternStages.name}<{stage.name}={listed}>"
