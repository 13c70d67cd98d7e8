"""Runs of consecutive metadata definitions.

Debug info has so many nodes that a run keeps them as one text, and creates an `MDNode` only on
demand.
"""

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
    """An entity that holds the definitions of one or more metadata nodes.

    A run is one of three things: a single node with any spelling, several nodes that take one line
    each and name no global, or the nodes that edits have added, which have no source text.
    """

    __slots__ = (*ENTITY_SLOTS, *LAZY_SLOTS, "_dropped", "_starts", "labels", "nodes")

    def __init__(
        self, module: Module, labels: list[str], text: str = "", offset: int | None = None
    ) -> None:
        self._init_entity(module, "metadata")
        self.labels = labels
        self.text = text
        self.offset = offset
        if not text:
            self.state = CHANGED
        elif len(labels) == 1:
            self.state = UNREAD
        else:
            self.state = READ  # These nodes name no global, so no use list is missing an entry.
        self.nodes: dict[str, MDNode] = {}
        self._starts: dict[str, int] = {}  # This maps a label to its offset in the text.
        self._dropped: Set[str] = frozenset()

    @property
    def entity(self) -> Entity:
        return self

    @property
    def module(self) -> Module:
        return self._module

    def node(self, label: str) -> MDNode:
        """Return the node called `label`, creating its object on first use."""
        if label not in self.nodes:
            self.nodes[label] = MDNode(self._module, label, self, UNREAD, self._text_of(label))
        return self.nodes[label]

    def add(self, label: str) -> MDNode:
        """Append an empty node called `label`, and return it."""
        self.labels.append(label)
        self.nodes[label] = MDNode(self._module, label, self, CHANGED)
        self.touch()
        return self.nodes[label]

    def texts(self) -> list[tuple[str, str]]:
        """Return the label and the current text of each node."""
        if not self.text:
            return [(label, str(node)) for label, node in self.nodes.items()]
        lines = self.text.split("\n") if len(self.labels) > 1 else [self.text]
        # If a label is defined twice, both definitions stay, so that the verifier reports it.
        pairs = zip(self.labels, lines, strict=True)
        nodes = self.nodes
        dropped = self._dropped
        return [
            (label, str(nodes.get(label, line))) for label, line in pairs if label not in dropped
        ]

    def drop(self, labels: Set[str]) -> None:
        """Erase those of `labels` that are in this run, and the run itself if it becomes empty."""
        newly_dropped = (labels & set(self.labels)) - self._dropped
        self._dropped |= newly_dropped
        for label in newly_dropped & self.nodes.keys():
            self.nodes.pop(label)._set_operands(())
        if self._dropped >= set(self.labels):
            self._module._entities.erase(self)
        elif newly_dropped:
            self.touch()

    def offset_of(self, node: MDNode) -> int | None:
        return None if self.offset is None else self.offset + self._starts.get(node._label, 0)

    def read(self) -> None:
        if self.state is UNREAD:
            self.node(self.labels[0])._read()
            self.state = READ

    def _text_of(self, label: str) -> str:
        """Return the source text of the node called `label`."""
        if len(self.labels) == 1:
            return self.text
        if not self._starts:
            sizes = [len(line) + 1 for line in self.text.split("\n")]
            self._starts = dict(zip(self.labels, accumulate(sizes, initial=0), strict=False))
        end = self.text.find("\n", self._starts[label])
        return self.text[self._starts[label] : end if end >= 0 else None]
