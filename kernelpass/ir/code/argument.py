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
    """The declaration of an argument without its name, which functions can therefore share."""

    type: Type
    attributes: Attributes = NO_ATTRIBUTES
    lead: str = " "  # This is the white space and comments before the type.
    text: str | None = None  # This is the source spelling of the type and attributes.
    gap: str = " "  # This precedes the name. It is empty if the source leaves the number implicit.
    trail: str = ""  # This is the white space and comments before the comma or parenthesis.

    def declared_as(self, type_: Type, attributes: Attributes) -> Parameter:
        """Return a copy with another type and attributes, and the same spacing and comments."""
        return Parameter(type_, attributes, self.lead, None, self.gap, self.trail)


class Argument(Local):
    """A formal argument of a function."""

    __slots__ = ("_function", "_index", "_parameter")

    def __init__(
        self, function: Function, index: int, parameter: Parameter, reference: str
    ) -> None:
        self._function = function
        self._index = index
        self._parameter = parameter
        self._reference = reference
        self._uses = {}

    @property
    def type(self) -> Type:
        """The type of the argument."""
        return self._parameter.type

    @property
    def index(self) -> int:
        """The position in the function's argument list, counted from 0."""
        return self._index

    @property
    def function(self) -> Function:
        """The function that has this argument."""
        return self._function

    @property
    def attributes(self) -> Attributes:
        """The parameter attributes, such as `noalias` or `byval(%pair)`."""
        return self._parameter.attributes

    @attributes.setter
    def attributes(self, attributes: AttributesLike) -> None:
        self._declare(self.type, as_attributes(attributes, self._function.module))

    def _declare(self, type_: Type, attributes: Attributes) -> None:
        """Set the type and attributes, without updating any user or call."""
        self._function._header.touch()
        if type_ != self.type:
            self._function._function_type = None
        self._parameter = self._parameter.declared_as(type_, attributes)

    def _owner(self) -> Body:
        return self._function._body

    def _all_users(self) -> Iterable[User]:
        self._function._body.read()
        return self._uses
