"""Values, and the bookkeeping of who uses them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.text.lexer import spell_name
from kernelpass.ir.types import Type

if TYPE_CHECKING:
    from kernelpass.ir.function import Function


class Value:
    """Anything that can be an operand."""

    _type: Type

    @property
    def type(self) -> Type:
        return self._type

    @property
    def reference(self) -> str:
        """How an operand spells this value, without its type: `%x`, `@f`, `42`."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.type} {self.reference}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.reference}>"


class Composite(Value):
    """An immutable value made of others. `layout` is the text around its operands."""

    def __init__(self, type_: Type, layout: Sequence[str], operands: Iterable[Value]) -> None:
        self._type = type_
        self._layout = tuple(layout)
        self.operands = tuple(operands)

    @property
    def reference(self) -> str:
        return fill(self._layout, self.operands)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Composite) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self._type, self._layout, self.operands

    def _with_operands(self, operands: Sequence[Value]) -> Value:
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__, operands=tuple(operands))
        return changed


class Definition(Value):
    """A value with an identity, which knows its users: a global, argument, block or instruction."""

    _name = ""
    _reference = ""

    def __init__(self) -> None:
        self._uses: dict[User, int] = {}

    @property
    def reference(self) -> str:
        return self._reference

    @property
    def users(self) -> list[User]:
        """The instructions, globals and metadata nodes that use this value; not debug info."""
        return [user for user in self._all_users() if not user.is_debug]

    @property
    def is_used(self) -> bool:
        return any(not user.is_debug for user in self._all_users())

    def replace_uses_with(self, value: Value, where: Callable[[User], bool] | None = None) -> None:
        """Make every user, or those that `where` accepts, use `value` instead."""
        replace_uses({self: value}, where)

    def _all_users(self) -> Iterable[User]:
        return self._uses


class Local(Definition):
    """A value that lives in one function."""

    _reference = "%?"

    @property
    def function(self) -> Function:
        owner = self._owner()
        if owner is None:
            raise EditError(f"{self._reference} is in no function")
        return owner

    @property
    def name(self) -> str:
        """Empty for a numbered value. A name that is taken gets a suffix."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        owner = self._owner()
        if owner is None:
            self._set_name(name)
            return
        owner._read()
        owner._release_name(self)
        self._set_name(name)
        owner._claim_name(self)
        self._touch_users()

    @property
    def reference(self) -> str:
        if not self._name and (owner := self._owner()) and owner._numbers_are_stale:
            owner._renumber()
        return self._reference

    def _owner(self) -> Function | None:
        raise NotImplementedError

    def _set_name(self, name: str) -> None:
        self._name = name
        self._reference = spell_name("%", name) if name else "%?"

    def _touch_users(self) -> None:
        for user in self._uses:
            user._touch()


class User:
    """Whatever has operands: an instruction, a global or a metadata node."""

    _operands: Sequence[Value] = ()

    @property
    def is_debug(self) -> bool:
        return False

    @property
    def operands(self) -> tuple[Value, ...]:
        """The operands, in the order of the text."""
        return tuple(self._operands)

    def set_operand(self, index: int, value: Value) -> None:
        operands = list(self.operands)
        check_same_type(operands[index], value)
        operands[index] = value
        self._set_operands(operands)
        self._touch()

    def map_operands(self, mapping: Mapping[Value, Value]) -> None:
        """Replace each operand that is a key of `mapping`, inside constants too."""
        self._set_operands([substitute(operand, mapping) for operand in self.operands])
        self._touch()

    def _touch(self) -> None:
        """Stop printing the source text."""
        raise NotImplementedError

    def _set_operands(self, operands: Sequence[Value]) -> None:
        if self._operands:
            for definition in definitions_in(self._operands):
                definition._uses[self] -= 1
                if not definition._uses[self]:
                    del definition._uses[self]
        self._operands = operands
        for definition in definitions_in(operands):
            definition._uses[self] = definition._uses.get(self, 0) + 1


def definitions_in(values: Iterable[Value]) -> Iterator[Definition]:
    """The globals and locals among `values`, and inside the constants among them."""
    for value in values:
        if isinstance(value, Definition):
            yield value
        elif isinstance(value, Composite):
            yield from definitions_in(value.operands)


def substitute(value: Value, mapping: Mapping[Value, Value]) -> Value:
    if not isinstance(value, Composite):
        return mapping.get(value, value)
    operands = [substitute(operand, mapping) for operand in value.operands]
    if all(new is old for new, old in zip(operands, value.operands, strict=True)):
        return value
    return value._with_operands(operands)


def replace_uses(
    replacements: Mapping[Definition, Value], where: Callable[[User], bool] | None = None
) -> None:
    """Replace many values at once, which visits a user that they share only once."""
    for old, new in replacements.items():
        check_same_type(old, new)
    mapping: dict[Value, Value] = {**replacements}  # type: ignore[dict-item]
    for user in {user: None for old in replacements for user in old._all_users()}:
        if where is None or where(user):
            user.map_operands(mapping)


def check_same_type(old: Value, new: Value) -> None:
    if old.type != new.type:
        raise EditError(
            f"{new.reference} has type {new.type} and cannot stand for"
            f" {old.reference} of type {old.type}"
        )


def fill(layout: Sequence[str], operands: Sequence[Value]) -> str:
    pieces = [layout[0]]
    for operand, text in zip(operands, layout[1:], strict=True):
        pieces += (operand.reference, text)
    return "".join(pieces)


Piece = str | Type | Value


def lay_out(pieces: Iterable[Piece]) -> tuple[list[str], list[Value]]:
    """Split a run of text, types and values into a layout and its operands."""
    layout = [""]
    operands = []
    for piece in pieces:
        if isinstance(piece, Value):
            operands.append(piece)
            layout.append("")
        else:
            layout[-1] += str(piece)
    return layout, operands


def typed(*values: Value) -> list[Piece]:
    """The pieces of `i32 %a, i32 %b`."""
    pieces: list[Piece] = []
    for value in values:
        pieces += (", " if pieces else "", value.type, " ", value)
    return pieces
