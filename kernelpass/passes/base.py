"""What a pass is: valid IR in, valid IR out, and no promise in between."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar, dataclass_transform, get_type_hints

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.report import Report

T = TypeVar("T")


def parameter(*, default: T, help: str = "", metavar: str = "", positional: bool = False) -> T:
    """Describe a pass's field. A `positional` one takes every item that names no other field."""
    details = {"help": help, "metavar": metavar, "positional": positional}
    return dataclasses.field(default=default, metadata=details)


@dataclass_transform(field_specifiers=(parameter,))
class Pass:
    """Subclass this, set `name`, and write `run`. The docstring's first line is the summary.

    Annotated fields are the parameters: `bool`, `int`, `float`, `str`, or a tuple of one of them.
    """

    name: ClassVar[str] = ""
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or " "  # or dataclass would make one up
        dataclasses.dataclass(eq=False)(cls)

    def run(self, module: ir.Module, report: Report) -> None:
        raise NotImplementedError


def as_pass(function: Callable[..., object]) -> type[Pass]:
    """The pass that calls `function(module)`, or `function(module, report)`.

    `my_pass` is named `my-pass`, and its keyword-only arguments are the parameters.
    """
    declared = inspect.signature(function).parameters.values()
    keywords = [each for each in declared if each.kind is each.KEYWORD_ONLY]
    names = [each.name for each in declared if each.default is each.empty and each not in keywords]
    wants_report = len(names) == 2 or "report" in (each.name for each in declared)
    name = getattr(function, "__name__", "function").strip("<>_").replace("_", "-")
    if len(names) not in (1, 2):
        raise KernelpassError(f"as a pass, '{name}' must take a module, or a module and a report")

    if taken := next((each.name for each in keywords if each.name in ("name", "run")), None):
        raise KernelpassError(f"a parameter of pass '{name}' cannot be called '{taken}'")

    def run(self: Pass, module: ir.Module, report: Report) -> None:
        values = {each.name: getattr(self, each.name) for each in keywords}
        function(*(module, report)[: 1 + wants_report], **values)

    hints = (
        get_type_hints(function)
        if any(each.annotation is not each.empty for each in keywords)
        else {}
    )
    keywords.sort(key=lambda each: each.default is not each.empty)  # as a dataclass wants them
    defaults = {each.name: each.default for each in keywords if each.default is not each.empty}
    types = {
        each.name: hints.get(each.name, type(defaults.get(each.name, ""))) for each in keywords
    }
    members = {
        "__doc__": function.__doc__,
        "__module__": function.__module__,
        "__annotations__": types,
    }
    return type(name, (Pass,), {**members, "name": name, "run": run, **defaults})
