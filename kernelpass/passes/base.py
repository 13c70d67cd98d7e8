"""What a pass is: valid IR in, valid IR out, and no promise in between."""

from __future__ import annotations

import dataclasses
from typing import Any, ClassVar, TypeVar, dataclass_transform

from kernelpass.ir import Module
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

    def run(self, module: Module, report: Report) -> None:
        raise NotImplementedError
