"""The arguments of a function."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kernelpass.ir.attributes import NO_ATTRIBUTES, Attributes
from kernelpass.ir.types import Type
from kernelpass.ir.values import Local, User

if TYPE_CHECKING:
    from kernelpass.ir.function import Function


class Argument(Local):
    _attributes = NO_ATTRIBUTES
    _lead = " "
    _declaration: str | None = None  # the source text of type and attributes
    _name_gap = " "  # empty where the text gives it no number
    _trail = ""

    def __init__(self, function: Function, index: int, type_: Type) -> None:
        self._uses = {}
        self._function = function
        self._type = type_
        self.index = index

    @property
    def attributes(self) -> Attributes:
        return self._attributes

    @attributes.setter
    def attributes(self, attributes: Attributes) -> None:
        self._attributes, self._declaration = attributes, None
        self._function._touch_header()

    def _copy_for(self, function: Function, index: int) -> Argument:
        copy = Argument(function, index, self._type)
        copy._attributes, copy._name, copy._reference = (
            self._attributes,
            self._name,
            self._reference,
        )
        copy._lead, copy._declaration = self._lead, self._declaration
        copy._name_gap, copy._trail = self._name_gap, self._trail
        return copy

    @property
    def function(self) -> Function:
        return self._function

    def _owner(self) -> Function:
        return self._function

    def _all_users(self) -> Iterable[User]:
        self._function._read()
        return self._uses
