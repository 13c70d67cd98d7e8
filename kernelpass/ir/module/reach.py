"""Find the globals and metadata that are reachable from given roots.

The search scans printed text, so it parses nothing. A metadata node is identified by its label,
such as `!7`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kernelpass.ir.code.entity import Verbatim
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.metadata import MDNode
from kernelpass.ir.printing import entities as printing
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import (
    SPACE_OR_COMMENT,
    STRING,
    canonical,
    is_numbered,
    keyword,
    pattern,
    tokens_of,
    unquote,
)

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

# These fields of a `!DICompileUnit` list nodes whether or not any code needs them.
UNIT_LISTS = ("globals", "enums", "retainedTypes", "imports")

_NUMBERED_NODE = pattern(r"!\d++")
_DEBUG_NODE = pattern(
    rf"!\d++{SPACE_OR_COMMENT}={SPACE_OR_COMMENT}(?:distinct{SPACE_OR_COMMENT})?!([A-Za-z]\w*)"
)
_UNIT_LIST = pattern(rf"(?:{'|'.join(UNIT_LISTS)}):{SPACE_OR_COMMENT}!\d++")
_INLINE_ASSEMBLY = pattern(
    rf"{keyword('asm')}(?>{SPACE_OR_COMMENT}[a-z]++)*+{SPACE_OR_COMMENT}({STRING})"
)
_ASSEMBLY_SYMBOL = pattern(r"[A-Za-z_][\w.]*+")


class Reach:
    """The set of globals and metadata nodes that are reachable from the roots added so far.

    References from debug info to globals are not followed, and neither are `UNIT_LISTS`.
    """

    def __init__(self, module: Module) -> None:
        self._module = module
        self._texts = _node_texts(module)
        self._labels: set[str] = set()
        self.globals: dict[GlobalValue, None] = {}

    def __contains__(self, value: object) -> bool:
        return value._label in self._labels if isinstance(value, MDNode) else value in self.globals

    def add(self, roots: Iterable[GlobalValue | MDNode]) -> list[GlobalValue]:
        """Add roots, and return the globals that have become reachable."""
        added = []
        pending: list[GlobalValue | str] = []
        for root in roots:
            if isinstance(root, MDNode):
                pending += _labels_in(root.reference)
            else:
                pending.append(root)
        while pending:
            item = pending.pop()
            if item in self.globals or item in self._labels:
                continue
            if isinstance(item, GlobalValue):
                self.globals[item] = None
                added.append(item)
                pending += self._referenced_by_global(item)
            else:
                self._labels.add(item)
                pending += self._referenced_by_node(item)
        return added

    def _referenced_by_global(self, value: GlobalValue) -> list[GlobalValue | str]:
        text = printing.text_of(value)
        referenced: list[GlobalValue | str] = [*_labels_in(text), *self._globals_in(text)]
        for match in scan.matches(_INLINE_ASSEMBLY, text):
            referenced += _named_in_assembly(self._module, match[1])
        return referenced

    def _referenced_by_node(self, label: str) -> list[GlobalValue | str]:
        text = self._texts.get(label, "")
        debug_node = _DEBUG_NODE.match(text)
        if not debug_node:
            return [*_labels_in(text), *self._globals_in(text)]
        if debug_node[1] == "DICompileUnit":
            text = scan.substitute(_UNIT_LIST, lambda _: "", text)
        return list(_labels_in(text))

    def _globals_in(self, text: str) -> list[GlobalValue]:
        references = dict.fromkeys(scan.globals_in(text))
        return [value for value in map(self._module._symbols.find, references) if value is not None]


def named_in_module_assembly(module: Module) -> list[GlobalValue]:
    """Return the globals whose names occur as words in `module asm`."""
    referenced = []
    for entity in module._entities:
        if isinstance(entity, Verbatim) and entity._kind == "module":
            for token in tokens_of(entity.text):
                if token.startswith('"'):
                    referenced += _named_in_assembly(module, token)
    return referenced


def _named_in_assembly(module: Module, string: str) -> list[GlobalValue]:
    names = _ASSEMBLY_SYMBOL.findall(unquote(string))
    names += [name[1:] for name in names if name.startswith("_")]  # Mach-O adds an underscore.
    return [value for value in map(module.get, names) if value is not None]


def has_keyword(value: GlobalValue, words: Iterable[str]) -> bool:
    """Return whether one of `words` is a keyword in the header, body or initializer of `value`."""
    expression = pattern("|".join(map(keyword, words)))
    return any(scan.matches(expression, printing.text_of(value)))


def live_labels(module: Module, roots: Iterable[GlobalValue]) -> set[str]:
    """Return the labels of the nodes that are reachable from named metadata or from `roots`."""
    texts = _node_texts(module)
    live = {label for label in texts if not is_numbered(label)}
    pending = [*map(printing.text_of, roots), *map(texts.__getitem__, live)]
    while pending:
        for label in _labels_in(pending.pop()) - live:
            live.add(label)
            pending.append(texts.get(label, ""))
    return live


def _node_texts(module: Module) -> dict[str, str]:
    """Map the label of each metadata node to its current text."""
    texts: dict[str, str] = {}
    for run in module.metadata._all_runs():
        for label, text in run.texts():
            # Named metadata may have several definitions.
            texts[label] = f"{texts[label]}\n{text}" if label in texts else text
    return texts


def _labels_in(text: str) -> set[str]:
    return {canonical(match[0]) for match in scan.matches(_NUMBERED_NODE, text)}
