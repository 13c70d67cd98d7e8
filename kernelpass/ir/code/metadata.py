"""Metadata nodes, and the strings, plain fields and wrapped values that they hold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from kernelpass.errors import EditError, KernelpassError
from kernelpass.ir.code.entity import CHANGED, UNREAD, Lazy, State
from kernelpass.ir.constants.composites import strip_casts
from kernelpass.ir.constants.literals import undef
from kernelpass.ir.syntax.lexer import check_keyword, quote, unquote
from kernelpass.ir.types import METADATA, Type
from kernelpass.ir.values import (
    Composite,
    Definition,
    User,
    Value,
    definitions_in,
    lay_out,
    substitute,
    typed,
)

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class MDLeaf(Value):
    """Metadata without operands. Two leaves are equal if they have the same class and text."""

    __slots__ = ("_text",)

    def __init__(self, text: str) -> None:
        self._text = text

    @property
    def type(self) -> Type:
        """The type `metadata`."""
        return METADATA

    @property
    def text(self) -> str:
        """The unquoted content of an `MDString`, or the exact spelling of an `MDWord`."""
        return self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MDLeaf) and type(other) is type(self) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)


class MDString(MDLeaf):
    """A metadata string, `!"text"`."""

    __slots__ = ()

    @property
    def reference(self) -> str:
        """The string as an operand spells it, with `!` and quotes."""
        return f"!{quote(self.text)}"


class MDWord(MDLeaf):
    """A plain field of a node, kept as it is spelled: `7`, `null`, `DIFlagPrototyped`, `"name"`."""

    __slots__ = ()

    @classmethod
    def quoted(cls, text: str) -> MDWord:
        """Create a field that holds `text` as a quoted string."""
        return cls(quote(text))

    @property
    def string(self) -> str:
        """The text of the field, unquoted if it is a string."""
        return unquote(self.text) if self.text.startswith('"') else self.text

    @property
    def reference(self) -> str:
        """The field as it is spelled, which is the same as `text`."""
        return self._text


class MetadataValue(Composite):
    """Values wrapped as metadata: `i32 %x`, or `!DIArgList(i32 %x, i32 %y)`.

    It corresponds to LLVM's `ValueAsMetadata` and `DIArgList`. The values are its `operands`.
    """

    __slots__ = ()

    @classmethod
    def of(cls, value: Value) -> MetadataValue:
        """Wrap a single value as metadata."""
        return cls(METADATA, (f"{value.type} ", ""), (value,))

    def with_values(self, values: Sequence[Value]) -> MetadataValue:
        """Return the same kind of wrapper around `values`, which may have other types."""
        if not self._layout[0].startswith("!"):
            return MetadataValue.of(*values)
        return MetadataValue(METADATA, *lay_out(["!DIArgList(", *typed(*values), ")"]))


NULL = MDWord("null")

# A Python string becomes an `MDString` in a tuple, and a quoted `MDWord` in a specialized node.
MetadataLike = Value | str | int | None


class MDNode(Value, User):
    """A metadata tuple `!{...}`, or a specialized node such as `!DILocation(line: 1, scope: !2)`.

    Nodes are shared. Change one in place only if you created it; otherwise use `copy`.
    """

    __slots__ = (
        "_distinct",
        "_host",
        "_keys",
        "_kind",
        "_label",
        "_module",
        "_operands",
        "_outer",
        "_state",
        "_text",
    )

    def __init__(
        self, module: Module, label: str, host: Lazy | None, state: State, text: str = ""
    ) -> None:
        self._module = module
        self._state = state
        self._text = text
        self._label = label  # An inline node has an empty label.
        # The host is the text that holds the node. An inline node that names no global has no
        # host and cannot be edited, because many instructions may share it.
        self._host = host
        self._outer: MDNode | None = None  # This is the node that an inline node is written in.
        self._kind = ""
        self._distinct = False
        self._keys: tuple[str, ...] = ()
        self._operands = ()

    @property
    def type(self) -> Type:
        """The type `metadata`."""
        return METADATA

    @property
    def module(self) -> Module:
        """The module that this node belongs to."""
        return self._module

    @property
    def reference(self) -> str:
        """The label, such as `!7`, or the whole text of a node that is written inline."""
        return self._label or str(self)

    def __str__(self) -> str:
        if self._state is not CHANGED:
            return self._text
        content = spell_node(self._kind, self._keys, self._operands, self._distinct)
        return f"{self._label} = {content}" if self._label else content

    def __repr__(self) -> str:
        return f"<MDNode {self}>"

    @property
    def kind(self) -> str:
        """The name of a specialized node, such as `DILocation`, or "" for a tuple."""
        self._read()
        return self._kind

    @property
    def is_debug(self) -> bool:
        """Whether this is a specialized node, all of which count as debug info."""
        return bool(self.kind)

    @property
    def distinct(self) -> bool:
        """Whether the node is `distinct`, so that LLVM does not merge it with an equal node."""
        self._read()
        return self._distinct

    @property
    def operands(self) -> tuple[Value, ...]:
        """The elements of a tuple, or the values of a specialized node's fields."""
        if self._state is UNREAD:
            self._read()
        return self._operands

    @property
    def fields(self) -> dict[str, Value]:
        """The named fields of a specialized node, as a new dictionary."""
        operands = self.operands
        return {key: value for key, value in zip(self._keys, operands, strict=False) if key}

    def node(self, field: str) -> MDNode | None:
        """Return the node in `field`, or None if the field is absent or holds something else."""
        operands = self.operands
        value = operands[self._keys.index(field)] if field in self._keys else None
        return value if isinstance(value, MDNode) else None

    def set_operands(self, operands: Iterable[MetadataLike]) -> None:
        """Replace the elements of a tuple in place."""
        if self.kind:
            raise EditError(f"!{self.kind} has fields, not a list of operands")
        self._edit_operands([as_metadata(operand, in_tuple=True) for operand in operands])

    def set_operand(self, index: int, value: MetadataLike) -> None:
        """Replace the element or field at `index` in place. The new value may have any type."""
        self._operand_at(index)
        operands = list(self.operands)
        operands[index] = as_metadata(value, in_tuple=not self.kind)
        self._edit_operands(operands)

    def set_fields(self, **fields: MetadataLike) -> None:
        """Change or add fields of a specialized node in place. A value of None removes a field."""
        keys, operands = self._with_fields(fields)
        self._edit_operands(operands)
        self._keys = keys

    def copy(self, *, distinct: bool | None = None, **fields: MetadataLike) -> MDNode:
        """Add a copy of this node to the module, with `fields` changed as by `set_fields`.

        The copy is distinct if this node is, unless `distinct` says otherwise.
        """
        self._read()
        keys, operands = self._with_fields(fields) if fields else (self._keys, self._operands)
        is_distinct = self._distinct if distinct is None else distinct
        return self._module.metadata._add(self._kind, keys, operands, is_distinct)

    def _map_operands(self, mapping: Mapping[Value, Value], checks_types: bool = False) -> None:
        # A metadata operand may have any type, so a replacement needs no cast to the old type.
        mapped = [substitute(operand, mapping) for operand in self.operands]
        if self._host or tuple(mapped) != self._operands:
            self._edit_operands([strip_casts(operand, ("bitcast",)) for operand in mapped])

    def error(self, message: str) -> KernelpassError:
        """Create an error that points at this node in the input."""
        offset = self._host.offset_of(self) if self._host else None
        return self._module.source.error(KernelpassError, message, offset)

    def _with_fields(
        self, fields: Mapping[str, MetadataLike]
    ) -> tuple[tuple[str, ...], Sequence[Value]]:
        """Return the keys and operands that this node would have after setting `fields`."""
        if not self.kind or len(self._keys) != len(self._operands) or "" in self._keys:
            raise EditError(f"{self.reference} has a list of operands, not fields")
        merged = dict(zip(self._keys, self._operands, strict=True))
        keys, operands = as_fields(fields)
        merged.update(zip(keys, operands, strict=True))
        for key in fields:
            if fields[key] is None:
                merged.pop(key, None)
        return tuple(merged), list(merged.values())

    def _read(self) -> None:
        if self._state is UNREAD and (host := self._host):
            host.module._reader.read_metadata(self, host, host.offset_of(self))

    def _containing_text(self) -> Lazy | None:
        return self._host

    def _touch(self) -> None:
        if self._host is None:
            raise EditError(f"{self} is written in place and may be shared: change a copy")
        self._read()
        if self._outer:
            self._outer._touch()
        else:
            self._host.touch_node()
        self._state = CHANGED

    def _check_usable_in(self, module: Module) -> None:
        owner = self._host.module if self._host else self._module
        if owner._symbols is not module._symbols:
            raise EditError(f"the metadata {self.reference} belongs to another module")


def as_metadata(value: MetadataLike, in_tuple: bool = False) -> Value:
    """Convert a Python value to an element of a tuple, or to a field of a specialized node."""
    if isinstance(value, Value):
        return value
    if value is None:
        return NULL
    if isinstance(value, str):
        return MDString(value) if in_tuple else MDWord.quoted(value)
    if not hasattr(value, "__index__"):
        raise EditError(f"{value!r} cannot stand in metadata")
    if in_tuple:
        raise EditError(f"{value} needs a type to stand in a tuple: use constant(I32, {value})")
    return MDWord(str(value).lower())


def as_fields(fields: Mapping[str, MetadataLike]) -> tuple[tuple[str, ...], list[Value]]:
    """Return the keys and operands for `fields`, omitting those that are None."""
    keys = tuple(
        [check_keyword(key, "field") for key, value in fields.items() if value is not None]
    )
    return keys, [as_metadata(fields[key]) for key in keys]


def drop_from_debug_info(value: Definition) -> None:
    """Replace the remaining uses of `value`, which are all metadata, before it is erased.

    An operand of a node becomes `null`, and one of a debug record or intrinsic becomes `undef`.
    """

    def without_value(operand: Value, user: User) -> Value:
        if value not in definitions_in([operand]):
            return operand
        if isinstance(operand, MetadataValue):
            return operand._copy_with(
                [without_value(wrapped, user) for wrapped in operand.operands]
            )
        return NULL if isinstance(user, MDNode) else undef(operand.type)

    for user in list(value._all_users()):
        user._edit_operands([without_value(operand, user) for operand in user.operands])


def spell_node(kind: str, keys: Sequence[str], operands: Sequence[Value], distinct: bool) -> str:
    """Spell a node without its label. An empty `kind` gives a tuple."""
    # `Value.__str__` spells a type and a reference, where a global would print its definition.
    items = [
        operand.reference if operand.type is METADATA else Value.__str__(operand)
        for operand in operands
    ]
    if keys:
        items = [f"{key}: {item}" if key else item for key, item in zip(keys, items, strict=True)]
    content = f"!{kind}({', '.join(items)})" if kind else f"!{{{', '.join(items)}}}"
    return f"distinct {content}" if distinct else content
