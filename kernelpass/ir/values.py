"""The base classes of values and their users, and the use lists that connect them.

Two terms are used throughout the package:

- A "reference" is how an operand spells a value, without its type: `%x`, `@f` or `42`.
- A "layout" is the text around a list of operands, with one more string than there are operands.
  The layout of `[i32 1, i32 2]` is `("[i32 ", ", i32 ", "]")`.
"""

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
        """The type of the value."""
        raise NotImplementedError

    @property
    def reference(self) -> str:
        """The value as an operand spells it, without its type: `%x`, `@f` or `42`."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.type} {self.reference}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.reference}>"

    def _check_usable_in(self, module: Module) -> None:
        """Raise if this value cannot be an operand in `module`, where its names may differ."""
        check_type(self.type, module)


class Constant(Value):
    """A literal, aggregate or constant expression. Unlike in LLVM, a global is not one."""

    __slots__ = NO_SLOTS


class Composite(Value):
    """An immutable value with operands: an aggregate, constant expression or `MetadataValue`.

    Unlike in LLVM, it is not a `User`. The instruction, global or metadata node that contains it
    counts as the user of its operands.
    """

    __slots__ = ("_layout", "_operands", "_type")

    def __init__(self, type_: Type, layout: Sequence[str], operands: Iterable[Value]) -> None:
        self._type = type_
        self._layout = tuple(layout)
        self._operands = tuple(operands)

    @property
    def type(self) -> Type:
        """The type of the whole value."""
        return self._type

    @property
    def operands(self) -> tuple[Value, ...]:
        """The values that this one is made of, in the order of the text."""
        return self._operands

    @property
    def reference(self) -> str:
        """The value written out in full, without its type."""
        return fill(self._layout, self._operands)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Composite) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self._type, self._layout, self._operands

    def _copy_with(self, operands: Iterable[Value]) -> Composite:
        """Return a copy with the same layout and other operands."""
        return type(self)(self._type, self._layout, operands)

    def _with_operands(self, operands: Sequence[Value]) -> Value:
        """Return what this value becomes with other operands. Subclasses may fold the result."""
        return self._copy_with(operands)

    def _check_usable_in(self, module: Module) -> None:
        check_type(self._type, module)
        for operand in self._operands:
            operand._check_usable_in(module)


class Definition(Value):
    """A value with an identity and a use list: a global, argument, block or instruction."""

    __slots__ = ("__weakref__", "_reference", "_uses")
    _reference: str
    # The use list maps each user to whether it has this value nested inside a `Composite`.
    _uses: dict[User, bool]

    @property
    def reference(self) -> str:
        """The name or number with its sigil, such as `@f`."""
        return self._reference

    @property
    def users(self) -> list[User]:
        """The instructions, globals and metadata nodes that use this value, except debug info."""
        return [user for user in self._all_users() if not user.is_debug]

    @property
    def is_used(self) -> bool:
        """Whether anything other than debug info uses this value."""
        return any(not user.is_debug for user in self._all_users())

    def has_more_users_than(self, count: int) -> bool:
        """Return whether `len(self.users) > count`, without counting all the users."""
        users = (user for user in self._all_users() if not user.is_debug)
        return any(islice(users, count, None))

    def replace_uses_with(self, value: Value, where: Callable[[User], bool] | None = None) -> None:
        """Replace this value with `value` in all users, or only in those that `where` accepts.

        The two must have the same type. Uses in debug info are replaced too.
        """
        replace_uses({self: value}, where)

    def _all_users(self) -> Iterable[User]:
        """Return the users including debug info. Subclasses first parse text that may hold one."""
        return self._uses


class Local(Definition):
    """A value that belongs to one function: an argument, block or instruction."""

    __slots__ = NO_SLOTS

    @property
    def function(self) -> Function:
        """The function that contains this value. Reading it raises an error if there is none."""
        body = self._owner()
        if body is None:
            raise EditError(f"{self._reference} is in no function")
        return body.function

    @property
    def name(self) -> str:
        """The name without the `%`, or "" if numbered. Assigning a name in use adds a suffix."""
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
        """The name or number with its sigil, such as `%x` or `%7`."""
        body = self._owner()
        if body and body.numbers_are_stale and is_numbered(self._reference):
            body.renumber()
        return self._reference

    def _owner(self) -> Body | None:
        """Return the body that contains this value, if any."""
        raise NotImplementedError

    def _check_usable_in(self, module: Module) -> None:
        """Accept any module. The printer reports a local that is used outside its function.

        Checking here would be too early: a clone uses the original's values until it is remapped.
        """


def spell_local(name: str) -> str:
    """Return the reference for a local called `name`, or `UNNUMBERED` if `name` is empty."""
    return UNNUMBERED if name == "" else spell_name("%", name)


class User:
    """Anything that uses values: an instruction, a global or a metadata node."""

    __slots__ = NO_SLOTS
    _operands: tuple[Value, ...]

    @property
    def is_debug(self) -> bool:
        """Whether this user is debug info, whose uses do not keep a value alive."""
        return False

    @property
    def operands(self) -> tuple[Value, ...]:
        """The operands, in the order of the text."""
        return self._operands

    def set_operand(self, index: int, value: Value) -> None:
        """Replace the operand at `index` with `value`, which must have the same type."""
        check_same_type(self._operand_at(index), value)
        operands = list(self.operands)
        operands[index] = value
        self._edit_operands(operands)

    def map_operands(self, mapping: Mapping[Value, Value]) -> None:
        """Replace each operand that is a key of `mapping`, also inside constants.

        Raise `EditError` if a replacement has another type, unless this user is a metadata node.
        """
        self._map_operands(mapping, checks_types=True)

    def _map_operands(self, mapping: Mapping[Value, Value], checks_types: bool = False) -> None:
        mapped = [substitute(operand, mapping, checks_types) for operand in self.operands]
        self._edit_operands(mapped)

    def _operand_at(self, index: int) -> Value:
        operands = self.operands
        if not -len(operands) <= index < len(operands):
            raise EditError(f"'{self}' has no operand {index}")
        return operands[index]

    def _containing_text(self) -> Lazy | None:
        """Return the header, body or run of metadata nodes whose text holds this user."""
        raise NotImplementedError

    def _touch(self) -> None:
        """Mark the text that holds this user as changed, so that it is printed from objects."""
        if text := self._containing_text():
            text.touch()

    def _edit_operands(self, operands: Sequence[Value]) -> None:
        """Check the new operands, mark the text as changed, and then set the operands."""
        if text := self._containing_text():
            self._check_operands(operands, text.module)
        self._touch()
        self._set_operands(operands)

    @staticmethod
    def _check_operands(operands: Iterable[Value], module: Module) -> None:
        """Raise unless this kind of user may have these operands in `module`."""
        for operand in operands:
            if isinstance(check_value(operand), Local):
                raise EditError(f"{operand.reference} cannot be used outside its function")
            operand._check_usable_in(module)

    def _set_operands(self, operands: Sequence[Value]) -> None:
        """Set the operands and update use lists, without checking or marking text as changed."""
        for value in self._operands:
            if isinstance(value, Definition):
                value._uses.pop(self, None)
            elif isinstance(value, Composite):
                for nested in definitions_in(value._operands):
                    nested._uses.pop(self, None)
        self._operands = tuple(operands)
        for value in operands:
            if isinstance(value, Definition):
                value._uses.setdefault(self, False)
            elif isinstance(value, Composite):
                for nested in definitions_in(value._operands):
                    nested._uses[self] = True


def definitions_in(values: Iterable[Value]) -> Iterator[Definition]:
    """Yield the globals and locals among `values`, including those nested in constants."""
    for value in values:
        if isinstance(value, Definition):
            yield value
        elif isinstance(value, Composite):
            yield from definitions_in(value._operands)


ValueT = TypeVar("ValueT", bound=Value)
DefinitionT = TypeVar("DefinitionT", bound=Definition)


def substitute(value: Value, mapping: Mapping[Value, Value], checks_types: bool = False) -> Value:
    """Look `value` up in `mapping`, or rebuild it from mapped operands if it is a `Composite`."""
    if not isinstance(value, Composite):
        mapped = mapping.get(value, value)
        if checks_types and mapped is not value:
            check_same_type(value, mapped)
        return mapped
    operands = [substitute(operand, mapping, checks_types) for operand in value._operands]
    if all(new is old for new, old in zip(operands, value._operands, strict=True)):
        return value
    return value._with_operands(operands)


def replace_uses(
    replacements: Mapping[DefinitionT, Value], where: Callable[[User], bool] | None = None
) -> None:
    """Replace each key of `replacements` with its value in all users that `where` accepts.

    The replacements are simultaneous, and a user of several keys is rewritten only once.
    """
    mapping: dict[Value, Value] = {}
    for old, new in replacements.items():
        check_same_type(old, new)
        mapping[old] = new
    users = {user: None for old in replacements for user in old._all_users()}
    for user in users:
        if where is None or where(user):
            user._map_operands(mapping)


def check_value(value: ValueT) -> ValueT:
    """Return `value`, or raise if it is not a `Value`."""
    if not isinstance(value, Value):
        hint = ": use constant(type, number)" if isinstance(value, int | float) else ""
        raise EditError(f"expected a value, not {value!r}{hint}")
    return value


def check_same_type(old: Value, new: Value, hint: str = "") -> None:
    """Raise unless `new` is a value with the type of `old`. `hint` ends the error's message."""
    if isinstance(new, Value) and new.type is old.type:  # This is the fast path.
        return
    if old.type != check_value(new).type:
        raise EditError(
            f"{new.reference} has type {new.type} and cannot stand for"
            f" {old.reference} of type {old.type}{hint}"
        )


def fill(layout: Sequence[str], operands: Sequence[Value]) -> str:
    """Join a layout and the references of its operands into text."""
    pieces = [layout[0]]
    for operand, text in zip(operands, layout[1:], strict=True):
        pieces += (operand.reference, text)
    return "".join(pieces)


# A piece is part of the text of an instruction or constant that is being built.
Piece = str | Type | Value


def lay_out(pieces: Iterable[Piece]) -> tuple[tuple[str, ...], list[Value]]:
    """Split a sequence of strings, types and values into a layout and its operands."""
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
    """Return the pieces of a list of typed operands, such as `i32 %a, i32 %b`."""
    pieces: list[Piece] = []
    for value in values:
        pieces += (", " if pieces else "", check_value(value).type, " ", value)
    return pieces
