"""The base class of passes, and the adapter that makes a pass of a function.

A pass receives valid IR and must leave valid IR. The module may be invalid while the pass runs.
"""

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
    """Declare a field of a pass as a parameter, with the text that `-print-passes` shows for it.

    In `name<a;b>`, a `positional` parameter takes every item that names no other parameter.
    """
    details = {"help": help, "metavar": metavar, "positional": positional}
    return dataclasses.field(default=default, metadata=details)


@dataclass_transform(field_specifiers=(parameter,))
class Pass:
    """The base class of passes. A subclass sets `name` and overrides `run`.

    The first line of its docstring is its summary in `-print-passes`. Its annotated fields are its
    parameters, and have the type `bool`, `int`, `float` or `str`, or a tuple of one of these.
    """

    name: ClassVar[str] = ""
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        # `dataclass` would replace a missing docstring with the signature of the class.
        cls.__doc__ = cls.__doc__ or " "
        dataclasses.dataclass(eq=False)(cls)

    def run(self, module: ir.Module, report: Report) -> None:
        """Change the module in place. `report` takes statistics and warnings."""
        raise NotImplementedError


def as_pass(function: Callable[..., object]) -> type[Pass]:
    """Return a pass class that calls `function(module)` or `function(module, report)`.

    A function `my_pass` gives the pass `my-pass`. Its keyword-only arguments become the parameters.
    """
    name = getattr(function, "__name__", "function").strip("<>_").replace("_", "-")
    arguments = inspect.signature(function).parameters
    keywords = []
    required_count = 0
    for argument in arguments.values():
        if argument.kind is argument.KEYWORD_ONLY:
            keywords.append(argument)
        elif argument.default is argument.empty:
            required_count += 1
    if required_count not in (1, 2):
        raise KernelpassError(f"as a pass, '{name}' must take a module, or a module and a report")
    takes_report = required_count == 2 or "report" in arguments
    for keyword in keywords:
        if keyword.name in ("name", "run"):
            raise KernelpassError(f"a parameter of pass '{name}' cannot be called '{keyword.name}'")
    # A dataclass needs the fields without defaults first.
    keywords.sort(key=lambda keyword: keyword.default is not keyword.empty)

    def run(self: Pass, module: ir.Module, report: Report) -> None:
        values = {keyword.name: getattr(self, keyword.name) for keyword in keywords}
        if takes_report:
            function(module, report, **values)
        else:
            function(module, **values)

    members = {
        "__doc__": function.__doc__,
        "__module__": function.__module__,
        "__annotations__": _parameter_types(function, keywords),
        "name": name,
        "run": run,
    }
    for keyword in keywords:
        if keyword.default is not keyword.empty:
            members[keyword.name] = keyword.default
    return type(name, (Pass,), members)


def _parameter_types(
    function: Callable[..., object], keywords: list[inspect.Parameter]
) -> dict[str, Any]:
    """Map each keyword argument to its annotation, or else its default's type, or else `str`."""
    hints = {}
    # Evaluating the annotations may fail, so it is done only if a parameter has one.
    if any(keyword.annotation is not keyword.empty for keyword in keywords):
        hints = get_type_hints(function)
    types = {}
    for keyword in keywords:
        inferred_type = str if keyword.default is keyword.empty else type(keyword.default)
        types[keyword.name] = hints.get(keyword.name, inferred_type)
    return types
