"""A module's metadata nodes by number and name, and the making of new ones."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from typing import TYPE_CHECKING

from kernelpass.errors import EditError, ParseError
from kernelpass.ir.code.metadata import MDNode, MetadataLike, as_fields, as_metadata
from kernelpass.ir.code.node_run import NodeRun
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import (
    canonical,
    check_keyword,
    is_numbered,
    metadata_name,
    pattern,
    spell_metadata_name,
)
from kernelpass.ir.values import Value

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class MetadataTable:
    """A module's numbered and named nodes: `module.metadata`."""

    __slots__ = ("_made", "_module", "_new", "_next_number", "_runs")

    def __init__(self, module: Module) -> None:
        self._module = module
        self._runs: dict[str, NodeRun] = {}
        self._new: NodeRun | None = None
        self._made: dict[object, MDNode] = {}
        self._next_number: int | None = None

    def __repr__(self) -> str:
        return f"<MetadataTable {len(self._runs)} nodes, named: {' '.join(self.names)}>"

    @property
    def names(self) -> list[str]:
        """Those of the named lists."""
        return [metadata_name(label) for label in self._runs if not is_numbered(label)]

    def tuple(self, operands: Iterable[MetadataLike] = (), *, distinct: bool = False) -> MDNode:
        """`!{operands}`. Equal tuples that are not distinct share one node."""
        values = [as_metadata(operand, in_tuple=True) for operand in operands]
        return self._intern("", (), values, distinct)

    def node(self, kind: str, /, *, distinct: bool = False, **fields: MetadataLike) -> MDNode:
        """`!kind(fields)`, leaving out the fields that are None."""
        return self._intern(check_keyword(kind, "kind of metadata"), *as_fields(fields), distinct)

    def named(self, name: str) -> MDNode | None:
        """The list `!name = !{...}`."""
        return self._find(spell_metadata_name(name))

    def named_parts(self) -> dict[str, list[MDNode]]:
        """Map each name to all its definitions, which LLVM joins. `named` gives only the first."""
        parts: dict[str, list[MDNode]] = {}
        for run in self._all_runs():
            for label in run.labels:
                if not is_numbered(label) and label not in run._dropped:
                    parts.setdefault(metadata_name(label), []).append(run.node(label))
        return parts

    def of_kind(self, kind: str) -> list[MDNode]:
        """The numbered nodes such as `!DISubprogram(...)`. No others are parsed."""
        heads = pattern(
            rf"\n[ \t]*+(!\d++) *+= *+(?:distinct +)?!{check_keyword(kind, 'kind of metadata')}\b"
        )
        return list(filter(None, map(self._find, heads.findall(str(self._module)))))

    def append_named(self, name: str, node: MDNode) -> None:
        if not isinstance(node, MDNode):
            raise EditError(f"only a metadata node can be listed, not {node!r}")
        node._check_usable_in(self._module)
        listed = self.named(name) or self._add("", (), (), False, spell_metadata_name(name))
        listed.set_operands([*listed.operands, node])

    def erase_named(self, name: str) -> None:
        """Take out the list `!name`, if there is one."""
        if (label := spell_metadata_name(name)) in self._runs:
            self._drop({label})

    def _all_runs(self) -> list[NodeRun]:
        return [each for each in self._module._entities if isinstance(each, NodeRun)]

    def _drop(self, labels: Set[str]) -> None:
        if labels:
            self._number_to_come()  # while the numbers of the source are still defined
        for run in self._all_runs():
            run.drop(labels)
        self._runs = {label: run for label, run in self._runs.items() if label not in labels}
        self._made = {key: node for key, node in self._made.items() if node._label not in labels}

    def _find(self, token: str) -> MDNode | None:
        label = canonical(token)
        run = self._runs.get(label)
        return run.node(label) if run else None

    def _intern(
        self, kind: str, keys: Sequence[str], operands: Sequence[Value], distinct: bool
    ) -> MDNode:
        if distinct:
            return self._add(kind, keys, operands, True)
        content = (kind, *keys, *operands)
        node = self._made.get(content)
        if node is None or (kind, *node._keys, *node._operands) != content:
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
        MDNode._check_operands(operands, self._module)
        label = label or self._fresh_label()
        if self._new is None or not self._new._is_placed:
            self._new = NodeRun(self._module, [])
            self._module._entities.place(self._new)
        self._runs[label] = self._new
        node = self._new.add(label)
        node._kind, node._keys, node._distinct = kind, (*keys,), distinct
        node._set_operands(operands)
        return node

    def _fresh_label(self) -> str:
        self._next_number = self._number_to_come() + 1
        return f"!{self._next_number - 1}"

    def _number_to_come(self) -> int:
        if self._next_number is None:
            numbers = [int(label[1:]) for label in self._runs if label[1:].isdigit()]
            number, source = max(numbers, default=-1) + 1, self._module.source
            # A new node must not give a meaning to a number that the text leaves undefined.
            if dangling := next(scan.numbers_from(number, "!", source.text), None):
                message = f"use of undefined metadata '{dangling[0][:40]}'"
                raise source.error(ParseError, message, dangling.start())
            self._next_number = number
        return self._next_number
