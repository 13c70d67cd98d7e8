"""Parse and describe the parameters of a pass, which are the dataclass fields that it declares."""

from __future__ import annotations

import dataclasses
import typing
from collections.abc import Iterable
from typing import Any, NamedTuple

from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass
from kernelpass.pipeline.failures import pass_failure

_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_TYPE_DESCRIPTIONS = {bool: "true or false", int: "an integer", float: "a number", str: "text"}


class Parameter(NamedTuple):
    """One parameter of a pass. If it is repeatable, its field holds a tuple of `type`."""

    field: dataclasses.Field[Any]
    type: type
    is_repeatable: bool

    @property
    def key(self) -> str:
        """The parameter's name in pipeline text."""
        return self.field.name.replace("_", "-")

    @property
    def is_positional(self) -> bool:
        return bool(self.field.metadata.get("positional"))

    @property
    def usage(self) -> str:
        """The parameter as help and errors show it, such as `max-growth=N`."""
        metavar: str = self.field.metadata.get("metavar") or self.type.__name__.upper()
        if self.is_positional:
            return metavar
        return self.key if self.type is bool else f"{self.key}={metavar}"

    def parse_value(self, text: str) -> object:
        """Convert `text` to the parameter's type, or raise `KeyError` or `ValueError`."""
        if self.type is bool:
            return _BOOLEANS[text]
        if self.type is int:
            is_hexadecimal = text.lstrip("+-")[:2].lower() == "0x"
            return int(text, 16 if is_hexadecimal else 10)
        return self.type(text)


def parameters_of(pass_class: type[Pass]) -> list[Parameter]:
    """Return a parameter for each field of a pass class. Raise if a type is not supported."""
    try:
        hints = typing.get_type_hints(pass_class)
    except NameError as error:
        raise KernelpassError(
            f"a parameter of pass '{pass_class.name}' has an unknown type: {error}"
        ) from None
    parameters = []
    for field in dataclasses.fields(pass_class):
        hint = hints[field.name]
        # For both `tuple[int, ...]` and `int | None`, the type of a value is the first argument.
        type_arguments = typing.get_args(hint)
        type_ = type_arguments[0] if type_arguments else hint
        container = typing.get_origin(hint)
        if type_ not in _TYPE_DESCRIPTIONS or container in (list, set, dict):
            raise KernelpassError(
                f"parameter '{field.name}' of pass '{pass_class.name}' must be"
                " a bool, int, float or str, or a tuple of one of them"
            )
        parameters.append(Parameter(field, type_, is_repeatable=container is tuple))
    return parameters


def instantiate(pass_class: type[Pass], items: Iterable[str]) -> Pass:
    """Create a pass from the items in its `<...>`: flags, `key=value` pairs and plain values."""
    parameters = parameters_of(pass_class)
    values: dict[str, Any] = {}
    repeated_values: dict[str, list[Any]] = {}
    for item in items:
        parameter, text = _match_item(pass_class.name, parameters, item)
        subject = f"parameter '{parameter.key}' of pass '{pass_class.name}'"
        try:
            value = parameter.parse_value(text)
        except (KeyError, ValueError):
            raise KernelpassError(
                f"{subject} must be {_TYPE_DESCRIPTIONS[parameter.type]}, not '{text}'"
            ) from None
        name = parameter.field.name
        if parameter.is_repeatable:
            repeated_values.setdefault(name, []).append(value)
        elif values.setdefault(name, value) != value:
            raise KernelpassError(f"{subject} is given twice")
    for name, value_list in repeated_values.items():
        values[name] = tuple(value_list)
    for parameter in parameters:
        if parameter.field.default is dataclasses.MISSING and parameter.field.name not in values:
            raise KernelpassError(f"pass '{pass_class.name}' needs the parameter {parameter.usage}")
    try:
        return pass_class(**values)
    except Exception as error:
        raise pass_failure(pass_class, pass_class.name, error) from error


def _match_item(pass_name: str, parameters: list[Parameter], item: str) -> tuple[Parameter, str]:
    """Return the parameter that `item` sets, and the text of its value."""
    key, has_value, text = item.partition("=")
    by_key = {parameter.key: parameter for parameter in parameters if not parameter.is_positional}
    if parameter := by_key.get(key):
        if not has_value and parameter.type is not bool:
            raise KernelpassError(
                f"parameter '{key}' of pass '{pass_name}' needs a value: {parameter.usage}"
            )
        return parameter, text if has_value else "true"
    for parameter in parameters:
        if parameter.is_positional:
            return parameter, item
    usages = ", ".join(parameter.usage for parameter in parameters) or "none"
    hint = suggestion(key, by_key) or f"; it takes {usages}"
    raise KernelpassError(f"pass '{pass_name}' has no parameter '{key}'{hint}")


def describe(pass_class: type[Pass]) -> str:
    """Return the pass's entry in `-print-passes`."""
    summary = (pass_class.__doc__ or "").strip().partition("\n")[0]
    lines = [f"  {pass_class.name:<30} {summary}"]
    for parameter in parameters_of(pass_class):
        help_text = parameter.field.metadata.get("help", "")
        if parameter.is_repeatable:
            help_text += " (repeatable)"
        lines.append(f"      {parameter.usage:<26} {help_text.strip()}")
    return "\n".join(line.rstrip() for line in lines)
