"""What globals and metadata lead to. It goes by their text, and so parses nothing."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.metadata import MDNode
from kernelpass.ir.text import printing, scan
from kernelpass.ir.text.lexer import TRIVIA, canonical, is_numbered, pattern

if TYPE_CHECKING:
    from kernelpass.ir.module import Module

# A compile unit lists these whether or not any code needs them.
UNIT_LISTS = ("globals", "enums", "retainedTypes", "imports")

_NUMBERED_NODE = pattern(r"!\d++")
_DEBUG_NODE = pattern(rf"!\d++{TRIVIA}={TRIVIA}(?:distinct{TRIVIA})?!([A-Za-z]\w*)")
_UNIT_LIST = pattern(rf"(?:{'|'.join(UNIT_LISTS)}):{TRIVIA}!\d++")


class Reach:
    """Grows with each `add`. Debug info leads to no global, nor a compile unit to its lists."""

    def __init__(self, module: Module, beside: Reach | None = None) -> None:
        """One that is made `beside` another of the same module spares indexing its metadata."""
        self._module = module
        self._texts: dict[str, str] = beside._texts if beside else _node_texts(module)
        self._labels: set[str] = set()
        self.globals: dict[GlobalValue, None] = {}

    def __contains__(self, value: object) -> bool:
        return value._label in self._labels if isinstance(value, MDNode) else value in self.globals

    def add(self, starts: Iterable[GlobalValue]) -> list[GlobalValue]:
        """Returns the globals that it did not reach before."""
        known = len(self.globals)
        pending: list[GlobalValue | str] = list(starts)
        while pending:
            text, names_globals = self._visit(pending.pop())
            pending += _labels_in(text)
            if names_globals and "@" in text:
                pending += filter(None, map(self._module._symbols.find, set(scan.globals_in(text))))
        return list(self.globals)[known:]

    def _visit(self, place: GlobalValue | str) -> tuple[str, bool]:
        """Its text if it is new, and whether the globals in that count."""
        if place in self.globals or place in self._labels:
            return "", False
        if isinstance(place, GlobalValue):
            self.globals[place] = None
            return printing.text_of(place), True
        self._labels.add(place)
        text = self._texts.get(place, "")
        debug = _DEBUG_NODE.match(text)
        if debug and debug[1] == "DICompileUnit":
            text = scan.substitute(_UNIT_LIST, lambda _: "", text)
        return text, not debug


def live_labels(module: Module, kept: Iterable[GlobalValue]) -> set[str]:
    """The nodes that named metadata, or one of `kept`, leads to."""
    texts = _node_texts(module)
    live = {label for label in texts if not is_numbered(label)}
    pending = [*map(printing.text_of, kept), *map(texts.__getitem__, live)]
    while pending:
        for label in _labels_in(pending.pop()) - live:
            live.add(label)
            pending.append(texts.get(label, ""))
    return live


def _node_texts(module: Module) -> dict[str, str]:
    texts: dict[str, str] = {}
    for run in module.metadata._all_runs():
        for label, text in run.texts():
            # Named metadata may come in several parts.
            texts[label] = f"{texts[label]}\n{text}" if label in texts else text
    return texts


def _labels_in(text: str) -> set[str]:
    return {canonical(match[0]) for match in scan.matches(_NUMBERED_NODE, text)}
