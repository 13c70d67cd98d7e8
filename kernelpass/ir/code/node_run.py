"""Metadata nodes that stand together. Debug info has so many that each is made only on demand."""

from __future__ import annotations

from collections.abc import Set
from itertools import accumulate
from typing import TYPE_CHECKING

from kernelpass.ir.code.entity import (
    CHANGED,
    ENTITY_SLOTS,
    LAZY_SLOTS,
    READ,
    UNREAD,
    Entity,
    Lazy,
)
from kernelpass.ir.code.metadata import MDNode

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class NodeRun(Entity, Lazy):
    """One node of any spelling, or several, a line each, that name no global; or the new nodes."""

    __slots__ = (*ENTITY_SLOTS, *LAZY_SLOTS, "_dropped", "_starts", "labels", "nodes")

    def __init__(
        self, module: Module, labels: list[str], text: str = "", offset: int | None = None
    ) -> None:
        self._init_entity(module, "metadata")
        self.labels, self.text, self.offset = labels, text, offset
        self.state = CHANGED if not text else UNREAD if len(labels) == 1 else READ
        self.nodes: dict[str, MDNode] = {}
        self._starts: dict[str, int] = {}
        self._dropped: Set[str] = frozenset()

    @property
    def entity(self) -> Entity:
        return self

    @property
    def module(self) -> Module:
        return self._module

    def node(self, label: str) -> MDNode:
        if label not in self.nodes:
            self.nodes[label] = MDNode(self._module, label, self, UNREAD, self._text_of(label))
        return self.nodes[label]

    def add(self, label: str) -> MDNode:
        self.labels.append(label)
        self.nodes[label] = MDNode(self._module, label, self, CHANGED)
        self.touch()
        return self.nodes[label]

    def texts(self) -> list[tuple[str, str]]:
        """The label and text of each node, as it is now."""
        if not self.text:
            return [(label, str(node)) for label, node in self.nodes.items()]
        lines = self.text.split("\n") if len(self.labels) > 1 else [self.text]
        # If a label is defined twice, both stay, for the verifier to see.
        pairs = zip(self.labels, lines, strict=True)
        nodes, dropped = self.nodes, self._dropped
        return [(each, str(nodes.get(each, line))) for each, line in pairs if each not in dropped]

    def drop(self, labels: Set[str]) -> None:
        """Take out those of its nodes, and with the last of them itself."""
        doomed = (labels & set(self.labels)) - self._dropped
        self._dropped |= doomed
        for label in doomed & self.nodes.keys():
            self.nodes.pop(label)._set_operands(())
        if self._dropped >= set(self.labels):
            self._module._entities.erase(self)
        elif doomed:
            self.touch()

    def offset_of(self, node: MDNode) -> int | None:
        return None if self.offset is None else self.offset + self._starts.get(node._label, 0)

    def read(self) -> None:
        if self.state is UNREAD:
            self.node(self.labels[0])._read()
            self.state = READ

    def _text_of(self, label: str) -> str:
        if len(self.labels) == 1:
            return self.text
        if not self._starts:
            sizes = [len(line) + 1 for line in self.text.split("\n")]
            self._starts = dict(zip(self.labels, accumulate(sizes, initial=0), strict=False))
        end = self.text.find("\n", self._starts[label])
        return self.text[self._starts[label] : end if end >= 0 else None]
