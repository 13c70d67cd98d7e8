"""`wrap-calls`: send the calls of a function through a wrapper, like Halide's `Func::in`.

With `wrap-calls<f=G;g:f=C>`, `g` calls `C`, all other callers of `f` call `G`, and both call `f`.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.wrapping.calls import Wrapping
from kernelpass.transforms.wrapping.rules import Rule, WrapperRules


class WrapCalls(Pass):
    """Send the calls of a function through a wrapper, everywhere or in one caller."""

    name = "wrap-calls"
    requests: tuple[str, ...] = parameter(
        default=(),
        metavar="[CALLER:]CALLEE=WRAPPER",
        help="a wrapper that the module lacks is made",
        positional=True,
    )

    def run(self, module: ir.Module, report: Report) -> None:
        if not self.requests:
            raise KernelpassError("expected CALLEE=WRAPPER or CALLER:CALLEE=WRAPPER")
        parsed = [_parse(module, text) for text in self.requests]
        wrappers = {rule.wrapper for rule in parsed}
        rules = [rule for rule in parsed if _has_caller(module, rule, wrappers, report)]
        _check_names(module, rules, wrappers)
        wrapping = Wrapping(module, WrapperRules(rules))
        wrapping.validate()
        report.count("calls wrapped", wrapping.apply())
        report.count("wrappers made", len(wrapping.missing))


def _parse(module: ir.Module, text: str) -> Rule:
    call, _, wrapper = text.rpartition("=")
    caller, is_custom, callee = ("", "", call) if module.get(call) else call.rpartition(":")
    if not (callee and wrapper) or (is_custom and not caller):
        raise KernelpassError(f"{text}: expected CALLEE=WRAPPER or CALLER:CALLEE=WRAPPER")
    caller, callee, wrapper = (_real_name(module, each) for each in (caller, callee, wrapper))
    return Rule(caller or None, callee, wrapper)


def _real_name(module: ir.Module, name: str) -> str:
    """An alias stands for its function."""
    found = module.get(name) if name else None
    function = ir.function_behind(found) if found and not ir.replaceable_alias(found) else None
    return function.name if function and function.name else name


def _has_caller(module: ir.Module, rule: Rule, wrappers: set[str], report: Report) -> bool:
    if rule.caller is None:
        return True
    caller = module.get_function(rule.caller)
    if not caller.is_declaration if caller else rule.caller in wrappers:
        return True
    hint = "" if caller else suggestion(rule.caller, (each.name for each in module.functions))
    report.warn(f"{rule} is ignored: the module defines no function '{rule.caller}'{hint}")
    return False


def _check_names(module: ir.Module, rules: Sequence[Rule], wrappers: set[str]) -> None:
    for rule in rules:
        if not module.get_function(rule.callee) and rule.callee not in wrappers:
            hint = suggestion(rule.callee, (each.name for each in module.functions))
            raise KernelpassError(f"{rule}: there is no function '{rule.callee}'{hint}")
        taken = module.get(rule.wrapper)
        if taken and not isinstance(taken, ir.Function):
            raise taken.error(f"{rule}: {taken.reference} is no function")
        if not taken and rule.wrapper.startswith("llvm."):
            raise KernelpassError(f"{rule}: names that start with 'llvm.' are for intrinsics")
