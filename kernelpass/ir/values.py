"""Values, and the bookkeeping of who uses them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from kernelpass.errors import EditError
from kernelpass.ir.syntax.lexer import UNNUMBERED, is_numbered, name_of, spell_name
from kernelpass.ir.syntax.slots import NO_SLOTS
from kernelpass.ir.types import Type, check_type

if TYPE_CHECKING:
    from kernelpass.ir.code.body import Body
    from kernelpass.ir.code.entity import Lazy
    from kernelpass.ir.code.function import Function
    from kernelpass.ir.module.module import Module


class Value:
    """Anything that can be an operand."""

    __slots__ = NO_SLOTS

    @property
    def type(self) -> Type:
        raise NotImplementedError

    @property
    def reference(self) -> str:
        """How an operand spells this value, without its type: `%x`, `@f`, `42`."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.type} {self.reference}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.reference}>"

    def _check_usable_in(self, module: Module) -> None:
        """Raise if its spelling would mean something else in `module`."""
        check_type(self.type, module)


class Constant(Value):
    """A value that is known before the program runs."""

    __slots__ = NO_SLOTS


class Composite(Value):
    """An immutable value made of others. `layout` is the text around its operands."""

    __slots__ = ("_layout", "_operands", "_type")

    def __init__(self, type_: Type, layout: Sequence[str], operands: Iterable[Value]) -> None:
        self._type = type_
        self._layout = tuple(layout)
        self._operands = tuple(operands)

    @property
    def type(self) -> Type:
        return self._type

    @property
    def operands(self) -> tuple[Value, ...]:
        return self._operands

    @property
    def reference(self) -> str:
        return fill(self._layout, self._operands)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Composite) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self._type, self._layout, self._operands

    def _copy_with(self, operands: Iterable[Value]) -> Composite:
        """The same text around other operands."""
        return type(self)(self._type, self._layout, operands)

    def _with_operands(self, operands: Sequence[Value]) -> Value:
        """What this value becomes when its operands are replaced."""
        return self._copy_with(operands)

    def _check_usable_in(self, module: Module) -> None:
        check_type(self._type, module)
        for operand in self._operands:
            operand._check_usable_in(module)


class Definition(Value):
    """A value with an identity, which knows its users: a global, argument, block or instruction."""

    __slots__ = ("__weakref__", "_reference", "_uses")
    _reference: str
    _uses: dict[User, bool]  # for each user, whether it has this value inside a `Composite`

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

    def has_more_users_than(self, count: int) -> bool:
        """Quicker than counting all of them."""
        users = (user for user in self._all_users() if not user.is_debug)
        return any(islice(users, count, None))

    def replace_uses_with(self, value: Value, where: Callable[[User], bool] | None = None) -> None:
        """Make every user, or those that `where` accepts, use `value` instead."""
        replace_uses({self: value}, where)

    def _all_users(self) -> Iterable[User]:
        return self._uses


class Local(Definition):
    """A value that lives in one function."""

    __slots__ = NO_SLOTS

    @property
    def function(self) -> Function:
        body = self._owner()
        if body is None:
            raise EditError(f"{self._reference} is in no function")
        return body.function

    @property
    def name(self) -> str:
        """Empty for a numbered value. A name that is taken gets a suffix."""
        return name_of(self._reference)

    @name.setter
    def name(self, name: str) -> None:
        self._rename(name)

    def _rename(self, name: str) -> None:
        reference = spell_local(name)
        if body := self._owner():
            body.rename(self, reference)
        else:
            self._reference = reference

    @property
    def reference(self) -> str:
        body = self._owner()
        if body and body.numbers_are_stale and is_numbered(self._reference):
            body.renumber()
        return self._reference

    def _owner(self) -> Body | None:
        raise NotImplementedError

    def _check_usable_in(self, module: Module) -> None:
        """A copy may use the original's values for a while, so printing looks at these."""


def spell_local(name: str) -> str:
    return UNNUMBERED if name == "" else spell_name("%", name)


class User:
    """Whatever has operands: an instruction, a global or a metadata node."""

    __slots__ = NO_SLOTS
    _operands: tuple[Value, ...]

    @property
    def is_debug(self) -> bool:
        return False

    @property
    def operands(self) -> tuple[Value, ...]:
        """The operands, in the order of the text."""
        return self._operands

    def set_operand(self, index: int, value: Value) -> None:
        check_same_type(self._operand_at(index), value)
        operands = list(self.operands)
        operands[index] = value
        self._edit_operands(operands)

    def map_operands(self, mapping: Mapping[Value, Value]) -> None:
        """Replace each operand that is a key of `mapping`, inside constants too."""
        self._edit_operands([substitute(operand, mapping) for operand in self.operands])

    def _operand_at(self, index: int) -> Value:
        operands = self.operands
        if not -len(operands) <= index < len(operands):
            raise EditError(f"'{self}' has no operand {index}")
        return operands[index]

    def _home(self) -> Lazy | None:
        """The header, body or run of nodes whose text holds this user."""
        raise NotImplementedError

    def _touch(self) -> None:
        """Stop printing the source text."""
        if home := self._home():
            home.touch()

    def _edit_operands(self, operands: Sequence[Value]) -> None:
        if home := self._home():
            self._check_operands(operands, home.module)
        self._touch()
        self._set_operands(operands)

    @staticmethod
    def _check_operands(operands: Iterable[Value], module: Module) -> None:
        for operand in operands:
            if isinstance(check_value(operand), Local):
                raise EditError(f"{operand.reference} cannot be used outside its function")
            operand._check_usable_in(module)

    def _set_operands(self, operands: Sequence[Value]) -> None:
        """Keep the lists of users in step. This alone neither checks nor touches anything."""
        for value in self._operands:
            if isinstance(value, Definition):
                value._uses.pop(self, None)
            elif isinstance(value, Composite):
                for inner in definitions_in(value._operands):
                    inner._uses.pop(self, None)
        self._operands = tuple(operands)
        for value in operands:
            if isinstance(value, Definition):
                value._uses.setdefault(self, False)
            elif isinstance(value, Composite):
                for inner in definitions_in(value._operands):
                    inner._uses[self] = True


def definitions_in(values: Iterable[Value]) -> Iterator[Definition]:
    """The globals and locals among `values`, and inside the constants among them."""
    for value in values:
        if isinstance(value, Definition):
            yield value
        elif isinstance(value, Composite):
            yield from definitions_in(value._operands)


ValueT = TypeVar("ValueT", bound=Value)
DefinitionT = TypeVar("DefinitionT", bound=Definition)


def substitute(value: Value, mapping: Mapping[Value, Value]) -> Value:
    if not isinstance(value, Composite):
        return mapping.get(value, value)
    operands = [substitute(operand, mapping) for operand in value._operands]
    if all(new is old for new, old in zip(operands, value._operands, strict=True)):
        return value
    return value._with_operands(operands)


def replace_uses(
    replacements: Mapping[DefinitionT, Value], where: Callable[[User], bool] | None = None
) -> None:
    """Replace many values at once, which visits a user that they share only once."""
    mapping: dict[Value, Value] = {}
    for old, new in replacements.items():
        check_same_type(old, new)
        mapping[old] = new
    for user in {user: None for old in replacements for user in old._all_users()}:
        if where is None or where(user):
            user.map_operands(mapping)


def check_value(value: ValueT) -> ValueT:
    if not isinstance(value, Value):
        hint = ": use constant(type, number)" if isinstance(value, int | float) else ""
        raise EditError(f"expected a value, not {value!r}{hint}")
    return value


def check_same_type(old: Value, new: Value) -> None:
    if not (isinstance(new, Value) and new.type is old.type) and old.type != check_value(new).type:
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


def lay_out(pieces: Iterable[Piece]) -> tuple[tuple[str, ...], list[Value]]:
    """Split a run of text, types and values into a layout and its operands."""
    layout = [""]
    operands = []
    for piece in pieces:
        if isinstance(piece, Value):
            operands.append(piece)
            layout.append("")
        else:
            layout[-1] += str(piece)
    return tuple(layout), operands


def typed(*values: Value) -> list[Piece]:
    """The pieces of `i32 %a, i32 %b`."""
    pieces: list[Piece] = []
    for value in values:
        pieces += (", " if pieces else "", check_value(value).type, " ", value)
    return pieces
