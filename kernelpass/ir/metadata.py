"""Metadata nodes, and what they hold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.constants import strip_casts
from kernelpass.ir.entity import Entity
from kernelpass.ir.text.lexer import quote, unquote
from kernelpass.ir.types import METADATA
from kernelpass.ir.values import Composite, User, Value, substitute

if TYPE_CHECKING:
    from kernelpass.ir.module import Module


class MDLeaf(Value):
    _type = METADATA

    def __init__(self, text: str) -> None:
        self.text = text

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, MDLeaf) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


class MDString(MDLeaf):
    """`!"text"`."""

    @property
    def reference(self) -> str:
        return f"!{quote(self.text)}"


class MDWord(MDLeaf):
    """A plain field of a node, as it is spelled: `7`, `null`, `DIFlagPrototyped`, `"name"`."""

    @classmethod
    def quoted(cls, text: str) -> MDWord:
        return cls(quote(text))

    @property
    def string(self) -> str:
        return unquote(self.text) if self.text.startswith('"') else self.text

    @property
    def reference(self) -> str:
        return self.text


class MetadataValue(Composite):
    """Values that stand where metadata is expected: `i32 %x`, or `!DIArgList(i32 %x, i32 %y)`."""

    @classmethod
    def of(cls, value: Value) -> MetadataValue:
        return cls(METADATA, (f"{value.type} ", ""), (value,))


NULL = MDWord("null")

# A plain string is an MDString in a tuple, and a quoted field in a node such as `!DISubprogram`.
MetadataLike = Value | str | int | None


class MDNode(Value, User, Entity):
    """A tuple `!{...}`, or with a `kind`, a node such as `!DILocation(line: 1, scope: !2)`.

    Nodes are shared. Change one in place only if you made it; otherwise use `copy`.
    """

    _type = METADATA
    _node_kind = ""
    _distinct = False
    _keys: Sequence[str] = ()
    _is_read = True
    _host: User | None = None  # what a node that is written in place stands in

    def __init__(self, module: Module, label: str, text: str) -> None:
        Entity.__init__(self, module, "metadata", text)
        self._label = label

    @property
    def reference(self) -> str:
        return self._label or self._render()[0]

    def __str__(self) -> str:
        return self._render()[0]

    @property
    def kind(self) -> str:
        self._read()
        return self._node_kind

    @property
    def distinct(self) -> bool:
        self._read()
        return self._distinct

    @property
    def operands(self) -> tuple[Value, ...]:
        if not self._is_read:
            self._read()
        return tuple(self._operands)

    @property
    def fields(self) -> dict[str, Value]:
        operands = self.operands
        return {key: value for key, value in zip(self._keys, operands, strict=False) if key}

    def node(self, field: str) -> MDNode | None:
        """The node in `field`, if there is one."""
        value = self.fields.get(field)
        return value if isinstance(value, MDNode) else None

    def set_operands(self, operands: Iterable[MetadataLike]) -> None:
        """Give a tuple other elements."""
        if self.kind:
            raise EditError(f"!{self.kind} has fields, not a list of operands")
        self._set_operands([as_metadata(operand, in_tuple=True) for operand in operands])
        self._touch()

    def set_operand(self, index: int, value: Value) -> None:
        operands = list(self.operands)
        operands[index] = value
        self._set_operands(operands)
        self._touch()

    def set_fields(self, **fields: MetadataLike) -> None:
        """Change or add fields. None removes one."""
        merged = {**self.fields, **fields}
        kept = {key: as_metadata(value) for key, value in merged.items() if value is not None}
        self._keys = list(kept)
        self._set_operands(list(kept.values()))
        self._touch()

    def copy(self, *, distinct: bool | None = None, **fields: MetadataLike) -> MDNode:
        """A new node like this one, with `fields` changed."""
        operands = self.operands
        is_distinct = self._distinct if distinct is None else distinct
        node = self.module.metadata._add(self._node_kind, self._keys, operands, is_distinct)
        if fields:
            node.set_fields(**fields)
        return node

    def map_operands(self, mapping: Mapping[Value, Value]) -> None:
        # An element may have any type, so it needs no cast to stand for the old one.
        mapped = [substitute(operand, mapping) for operand in self.operands]
        self._set_operands([strip_casts(operand, ("bitcast",)) for operand in mapped])
        self._touch()

    def _touch(self) -> None:
        self._is_changed = True
        self.module.revision += 1
        if self._host:
            self._host._touch()

    def _unread_texts(self) -> tuple[str, ...]:
        return () if self._is_read else (self._text,)

    def _read(self) -> None:
        if not self._is_read:
            self.module._reader.read_metadata(self)

    def _render(self) -> list[str]:
        if not self._is_changed:
            return [self._text]
        content = spell_node(self._node_kind, self._keys, self._operands, self._distinct)
        return [f"{self._label} = {content}" if self._label else content]


def as_metadata(value: MetadataLike, in_tuple: bool = False) -> Value:
    if isinstance(value, Value):
        return value
    if value is None:
        return NULL
    if isinstance(value, str):
        return MDString(value) if in_tuple else MDWord.quoted(value)
    if in_tuple:
        raise EditError(f"{value} needs a type to stand in a tuple: use constant(I32, {value})")
    return MDWord(str(value).lower())


def spell_node(kind: str, keys: Sequence[str], operands: Sequence[Value], distinct: bool) -> str:
    items = [each.reference if each.type is METADATA else Value.__str__(each) for each in operands]
    if keys:
        items = [f"{key}: {item}" if key else item for key, item in zip(keys, items, strict=True)]
    content = f"!{kind}({', '.join(items)})" if kind else f"!{{{', '.join(items)}}}"
    return f"distinct {content}" if distinct else content
