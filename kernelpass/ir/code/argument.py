"""The arguments of a function."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from kernelpass.ir.attributes import NO_ATTRIBUTES, Attributes, AttributesLike, as_attributes
from kernelpass.ir.types import Type
from kernelpass.ir.values import Local, User

if TYPE_CHECKING:
    from kernelpass.ir.code.body import Body
    from kernelpass.ir.code.function import Function


class Parameter(NamedTuple):
    """An argument but for its name: what a `Shape` is to an instruction."""

    type: Type
    attributes: Attributes = NO_ATTRIBUTES
    lead: str = " "
    text: str | None = None  # how the source spelled the type and attributes
    gap: str = " "  # before the name; empty where the text gives it no number
    trail: str = ""

    def declared_as(self, type_: Type, attributes: Attributes) -> Parameter:
        return Parameter(type_, attributes, self.lead, None, self.gap, self.trail)


class Argument(Local):
    __slots__ = ("_function", "_index", "_parameter")

    def __init__(
        self, function: Function, index: int, parameter: Parameter, reference: str
    ) -> None:
        self._function, self._index, self._parameter = function, index, parameter
        self._reference = reference
        self._uses = {}

    @property
    def type(self) -> Type:
        return self._parameter.type

    @property
    def index(self) -> int:
        return self._index

    @property
    def function(self) -> Function:
        return self._function

    @property
    def attributes(self) -> Attributes:
        return self._parameter.attributes

    @attributes.setter
    def attributes(self, attributes: AttributesLike) -> None:
        self._declare(self.type, as_attributes(attributes, self._function.module))

    def _declare(self, type_: Type, attributes: Attributes) -> None:
        self._function._header.touch()
        if type_ != self.type:
            self._function._function_type = None
        self._parameter = self._parameter.declared_as(type_, attributes)

    def _owner(self) -> Body:
        return self._function._body

    def _all_users(self) -> Iterable[User]:
        self._function._body.read()
        return self._uses
