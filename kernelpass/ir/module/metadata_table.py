"""Look up a module's metadata nodes by number or name, and create new nodes."""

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
    """The numbered and named metadata nodes of a module, available as `module.metadata`."""

    __slots__ = ("_module", "_new_run", "_next_number", "_runs", "_uniqued")

    def __init__(self, module: Module) -> None:
        self._module = module
        self._runs: dict[str, NodeRun] = {}  # This maps a label, such as `!7`, to its entity.
        self._new_run: NodeRun | None = None  # This entity holds the nodes that edits create.
        self._uniqued: dict[object, MDNode] = {}
        self._next_number: int | None = None

    def __repr__(self) -> str:
        return f"<MetadataTable {len(self._runs)} nodes, named: {' '.join(self.names)}>"

    @property
    def names(self) -> list[str]:
        """Return the names of the module's named metadata, without `!`."""
        return [metadata_name(label) for label in self._runs if not is_numbered(label)]

    def tuple(self, operands: Iterable[MetadataLike] = (), *, distinct: bool = False) -> MDNode:
        """Return the node `!{operands}`. Equal requests share a node unless it is `distinct`.

        A Python string becomes an `MDString`, and None becomes `null`.
        """
        values = [as_metadata(operand, in_tuple=True) for operand in operands]
        return self._intern("", (), values, distinct)

    def node(self, kind: str, /, *, distinct: bool = False, **fields: MetadataLike) -> MDNode:
        """Return a specialized node, `!kind(fields)`, omitting the fields that are None.

        Equal requests share a node unless it is `distinct`.
        """
        return self._intern(check_keyword(kind, "kind of metadata"), *as_fields(fields), distinct)

    def named(self, name: str) -> MDNode | None:
        """Return the named metadata `!name = !{...}`, or None if the module has none."""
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
        """Return the numbered nodes of a kind such as `DISubprogram`, without parsing others."""
        definition_start = pattern(
            rf"\n[ \t]*+(!\d++) *+= *+(?:distinct +)?!{check_keyword(kind, 'kind of metadata')}\b"
        )
        labels = definition_start.findall(str(self._module))
        return [node for node in map(self._find, labels) if node is not None]

    def append_named(self, name: str, node: MDNode) -> None:
        """Append `node` to the named metadata `!name`, which is created if necessary."""
        if not isinstance(node, MDNode):
            raise EditError(f"only a metadata node can be listed, not {node!r}")
        node._check_usable_in(self._module)
        named_node = self.named(name) or self._add(
            "", (), (), distinct=False, label=spell_metadata_name(name)
        )
        named_node.set_operands([*named_node.operands, node])

    def erase_named(self, name: str) -> None:
        """Erase the named metadata `!name` if it exists. Its operands stay in the module."""
        if (label := spell_metadata_name(name)) in self._runs:
            self._drop({label})

    def _all_runs(self) -> list[NodeRun]:
        return [entity for entity in self._module._entities if isinstance(entity, NodeRun)]

    def _drop(self, labels: Set[str]) -> None:
        """Remove the nodes with these labels, without checking whether they are used."""
        if labels:
            # Compute the number now, or the source's uses of these nodes would look undefined.
            self._next_free_number()
        for run in self._all_runs():
            run.drop(labels)
        self._runs = {label: run for label, run in self._runs.items() if label not in labels}
        self._uniqued = {
            key: node for key, node in self._uniqued.items() if node._label not in labels
        }

    def _find(self, token: str) -> MDNode | None:
        label = canonical(token)
        run = self._runs.get(label)
        return run.node(label) if run else None

    def _intern(
        self, kind: str, keys: Sequence[str], operands: Sequence[Value], distinct: bool
    ) -> MDNode:
        """Return an equal node that this table created earlier, or else add a new one."""
        if distinct:
            return self._add(kind, keys, operands, distinct=True)
        content = (kind, *keys, *operands)
        node = self._uniqued.get(content)
        # The cached node may have been edited since it was created.
        if node is None or (kind, *node._keys, *node._operands) != content:
            node = self._uniqued[content] = self._add(kind, keys, operands, distinct=False)
        return node

    def _add(
        self,
        kind: str,
        keys: Sequence[str],
        operands: Sequence[Value],
        distinct: bool,
        label: str = "",
    ) -> MDNode:
        """Create a node without looking for an equal one. By default it gets an unused label."""
        MDNode._check_operands(operands, self._module)
        label = label or self._fresh_label()
        if self._new_run is None or not self._new_run._is_placed:
            self._new_run = NodeRun(self._module, [])
            self._module._entities.place(self._new_run)
        self._runs[label] = self._new_run
        node = self._new_run.add(label)
        node._kind = kind
        node._keys = tuple(keys)
        node._distinct = distinct
        node._set_operands(operands)
        return node

    def _fresh_label(self) -> str:
        number = self._next_free_number()
        self._next_number = number + 1
        return f"!{number}"

    def _next_free_number(self) -> int:
        if self._next_number is None:
            numbers = [int(label[1:]) for label in self._runs if label[1:].isdigit()]
            number = max(numbers, default=-1) + 1
            source = self._module.source
            # A new node must not give a meaning to a number that the text leaves undefined.
            if dangling := next(scan.numbers_from(number, "!", source.text), None):
                message = f"use of undefined metadata '{dangling[0][:40]}'"
                raise source.error(ParseError, message, dangling.start())
            self._next_number = number
        return self._next_number
