"""A module's metadata nodes by number and name, and the making of new ones."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from kernelpass.ir.metadata import MDNode, MetadataLike, as_metadata, spell_node
from kernelpass.ir.text.lexer import spell_metadata_name
from kernelpass.ir.values import Value

if TYPE_CHECKING:
    from kernelpass.ir.module import Module


class MetadataTable:
    """A module's numbered and named nodes: `module.metadata`."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._nodes: dict[str, MDNode] = {}
        self._made: dict[str, MDNode] = {}
        self._next_number: int | None = None

    def tuple(self, operands: Iterable[MetadataLike] = (), *, distinct: bool = False) -> MDNode:
        """`!{operands}`. Equal tuples that are not distinct share one node."""
        values = [as_metadata(operand, in_tuple=True) for operand in operands]
        return self._intern("", (), values, distinct)

    def node(self, kind: str, /, *, distinct: bool = False, **fields: MetadataLike) -> MDNode:
        """`!kind(fields)`, leaving out the fields that are None."""
        kept = {key: as_metadata(value) for key, value in fields.items() if value is not None}
        return self._intern(kind, list(kept), list(kept.values()), distinct)

    def named(self, name: str) -> MDNode | None:
        """The list `!name = !{...}`."""
        return self._nodes.get(spell_metadata_name(name))

    def append_named(self, name: str, node: MDNode) -> None:
        listed = self.named(name) or self._add("", (), (), False, spell_metadata_name(name))
        listed.set_operands([*listed.operands, node])

    def _intern(
        self, kind: str, keys: Sequence[str], operands: Sequence[Value], distinct: bool
    ) -> MDNode:
        if distinct:
            return self._add(kind, keys, operands, True)
        content = spell_node(kind, keys, operands, False)
        node = self._made.get(content)
        if node is None or list(node._operands) != operands:
            node = self._made[content] = self._add(kind, keys, operands, False)
        return node

    def _add(
        self,
        kind: str,
        keys: Sequence[str],
        operands: Sequence[Value],
        distinct: bool,
        label: str = "",
    ) -> MDNode:
        node = MDNode(self._module, label or self._fresh_label(), "")
        node._node_kind, node._keys, node._distinct, node._is_changed = kind, keys, distinct, True
        node._set_operands(operands)
        self._nodes[node._label] = node
        self._module._entities.place(node)
        return node

    def _fresh_label(self) -> str:
        if self._next_number is None:
            numbers = (int(label[1:]) for label in self._nodes if label[1:].isdigit())
            self._next_number = max(numbers, default=-1) + 1
        self._next_number += 1
        return f"!{self._next_number - 1}"
