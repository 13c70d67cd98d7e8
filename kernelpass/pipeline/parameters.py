"""Fill in and list a pass's parameters, from the fields that it declares."""

from __future__ import annotations

import dataclasses
import typing
from collections.abc import Iterable
from typing import Any, NamedTuple

from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass
from kernelpass.pipeline.failures import pass_failure

_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_WORDS = {bool: "true or false", int: "an integer", float: "a number", str: "text"}


class Parameter(NamedTuple):
    field: dataclasses.Field[Any]
    type: type
    is_list: bool

    @property
    def key(self) -> str:
        return self.field.name.replace("_", "-")

    @property
    def is_positional(self) -> bool:
        return bool(self.field.metadata.get("positional"))

    @property
    def usage(self) -> str:
        metavar: str = self.field.metadata.get("metavar") or self.type.__name__.upper()
        if self.is_positional:
            return metavar
        return self.key if self.type is bool else f"{self.key}={metavar}"

    def convert(self, text: str) -> object:
        if self.type is bool:
            return _TRUTH[text]
        return (
            int(text, 0 if text.lstrip("+-")[:2].lower() == "0x" else 10)
            if self.type is int
            else self.type(text)
        )


def parameters_of(pass_class: type[Pass]) -> list[Parameter]:
    try:
        hints = typing.get_type_hints(pass_class)
    except NameError as error:
        raise KernelpassError(
            f"a parameter of pass '{pass_class.name}' has an unknown type: {error}"
        ) from None
    found = []
    for field in dataclasses.fields(pass_class):
        hint = hints[field.name]
        # `tuple[int, ...]` and `int | None` both hold an int.
        type_ = next(iter(typing.get_args(hint)), hint)
        if type_ not in _WORDS or typing.get_origin(hint) in (list, set, dict):
            raise KernelpassError(
                f"parameter '{field.name}' of pass '{pass_class.name}' must be"
                " a bool, int, float or str, or a tuple of one of them"
            )
        found.append(Parameter(field, type_, typing.get_origin(hint) is tuple))
    return found


def instantiate(pass_class: type[Pass], items: Iterable[str]) -> Pass:
    """The pass with the parameters `items`, each of them `flag`, `key=value` or positional."""
    declared = parameters_of(pass_class)
    values: dict[str, Any] = {}
    lists: dict[str, list[Any]] = {}
    for item in items:
        parameter, text = _match(pass_class.name, declared, item)
        place = f"parameter '{parameter.key}' of pass '{pass_class.name}'"
        try:
            value = parameter.convert(text)
        except (KeyError, ValueError):
            raise KernelpassError(
                f"{place} must be {_WORDS[parameter.type]}, not '{text}'"
            ) from None
        name = parameter.field.name
        if parameter.is_list:
            lists.setdefault(name, []).append(value)
        elif values.setdefault(name, value) != value:
            raise KernelpassError(f"{place} is given twice")
    values |= {name: tuple(listed) for name, listed in lists.items()}
    for parameter in declared:
        if parameter.field.default is dataclasses.MISSING and parameter.field.name not in values:
            raise KernelpassError(f"pass '{pass_class.name}' needs the parameter {parameter.usage}")
    try:
        return pass_class(**values)
    except Exception as error:
        raise pass_failure(pass_class, pass_class.name, error) from error


def _match(pass_name: str, declared: list[Parameter], item: str) -> tuple[Parameter, str]:
    key, has_value, text = item.partition("=")
    named = {each.key: each for each in declared if not each.is_positional}
    if parameter := named.get(key):
        if not has_value and parameter.type is not bool:
            raise KernelpassError(
                f"parameter '{key}' of pass '{pass_name}' needs a value: {parameter.usage}"
            )
        return parameter, text if has_value else "true"
    if positional := next((each for each in declared if each.is_positional), None):
        return positional, item
    listed = ", ".join(each.usage for each in declared) or "none"
    hint = suggestion(key, named) or f"; it takes {listed}"
    raise KernelpassError(f"pass '{pass_name}' has no parameter '{key}'{hint}")


def describe(pass_class: type[Pass]) -> str:
    """The pass's entry in `-print-passes`."""
    summary = (pass_class.__doc__ or "").strip().partition("\n")[0]
    lines = [f"  {pass_class.name:<30} {summary}"]
    for each in parameters_of(pass_class):
        text = each.field.metadata.get("help", "") + " (repeatable)" * each.is_list
        lines.append(f"      {each.usage:<26} {text.strip()}")
    return "\n".join(line.rstrip() for line in lines)
