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
    """Parse `[CALLER:]CALLEE=WRAPPER`."""
    left_side, _, wrapper = text.rpartition("=")
    caller, colon, callee = left_side.rpartition(":")
    if module.get(left_side):  # A colon here is part of the callee's name.
        caller = colon = ""
        callee = left_side
    if not (callee and wrapper) or (colon and not caller):
        raise KernelpassError(f"{text}: expected CALLEE=WRAPPER or CALLER:CALLEE=WRAPPER")
    caller, callee, wrapper = (_resolve_alias(module, name) for name in (caller, callee, wrapper))
    return Rule(caller or None, callee, wrapper)


def _resolve_alias(module: ir.Module, name: str) -> str:
    """Return the name of the function that an alias stands for, and any other name as it is."""
    value = module.get(name) if name else None
    if value is None or ir.replaceable_alias(value):
        return name
    function = ir.function_behind(value)
    return function.name if function and function.name else name


def _has_caller(module: ir.Module, rule: Rule, wrappers: set[str], report: Report) -> bool:
    """Return whether a rule's caller, if it names one, has or will get a body. Warn if not."""
    if rule.caller is None:
        return True
    caller = module.get_function(rule.caller)
    if caller and not caller.is_declaration:
        return True
    if not caller and rule.caller in wrappers:
        return True
    hint = "" if caller else _suggest_function(module, rule.caller)
    report.warn(f"{rule} is ignored: the module defines no function '{rule.caller}'{hint}")
    return False


def _check_names(module: ir.Module, rules: Sequence[Rule], wrappers: set[str]) -> None:
    """Raise an error if a callee does not exist, or if a wrapper cannot have its name."""
    for rule in rules:
        if not module.get_function(rule.callee) and rule.callee not in wrappers:
            hint = _suggest_function(module, rule.callee)
            raise KernelpassError(f"{rule}: there is no function '{rule.callee}'{hint}")
        existing = module.get(rule.wrapper)
        if existing and not isinstance(existing, ir.Function):
            raise existing.error(f"{rule}: {existing.reference} is not a function")
        if not existing and rule.wrapper.startswith("llvm."):
            raise KernelpassError(f"{rule}: names that start with 'llvm.' are for intrinsics")


def _suggest_function(module: ir.Module, name: str) -> str:
    return suggestion(name, (function.name for function in module.functions))
