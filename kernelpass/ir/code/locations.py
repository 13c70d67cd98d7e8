"""Find where an instruction came from, both in the source program and in the input IR."""

from __future__ import annotations

import os.path
import re
from typing import TYPE_CHECKING, NamedTuple

from kernelpass.ir.code.metadata import MDNode, MDWord
from kernelpass.ir.syntax.lexer import NAME, pattern
from kernelpass.ir.values import Local

if TYPE_CHECKING:
    from kernelpass.ir.code.function import Function
    from kernelpass.ir.code.instruction import Instruction


class Location(NamedTuple):
    """A debug location in the source program. It prints as `file:line:column`.

    `file` and `directory` come from the `DIFile`. `column` is 0 if it is unknown.
    """

    file: str
    line: int
    column: int
    directory: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    @property
    def path(self) -> str:
        """The file name joined to its directory."""
        return os.path.join(self.directory, self.file)

    @staticmethod
    def of(node: MDNode) -> Location | None:
        """Decode a `DILocation`. Return None if it has no file, or line 0 for generated code."""
        line = _field_text(node, "line")
        column = _field_text(node, "column")
        scope = node.node("scope")
        file = scope.node("file") if scope else None
        if not (file and line.isdecimal() and int(line)):
            return None
        return Location(
            _field_text(file, "filename"),
            int(line),
            int(column or 0),
            _field_text(file, "directory"),
        )


def _field_text(node: MDNode, field: str) -> str:
    """Return a plain field of `node` without quotes, or "" if it is absent."""
    word = node.fields.get(field)
    return word.string if isinstance(word, MDWord) else ""


def offset_in_source(function: Function, instruction: Instruction) -> int | None:
    """Return the offset in the input of the text that `instruction` was parsed or cloned from.

    Instructions do not store their offsets, so this searches the text of `function` for one that
    differs at most in local names. If the search fails, return the offset of `function` itself.
    """
    start = function._header.offset
    if start is None:
        return None
    text = function.module.source.text
    end = text.find("\ndefine", start + 1)
    expression = _search_expression(instruction)
    matches = list(pattern(expression).finditer(text, start, len(text) if end < 0 else end))
    lookalikes = [
        other
        for other in instruction.function.instructions
        if other.operation == instruction.operation and _search_expression(other) == expression
    ]
    # The matches correspond to the instructions in order, unless an edit changed their number.
    if lookalikes and len(matches) == len(lookalikes):
        return matches[lookalikes.index(instruction)].start()
    return start


def _search_expression(instruction: Instruction) -> str:
    """Return a regular expression for the text of `instruction` with any local names."""
    operands = (
        f"%{NAME}" if isinstance(operand, Local) else re.escape(operand.reference)
        for operand in instruction.operands
    )
    return (re.escape(instruction._shape.template) % tuple(operands)) + r"(?![-\w$.])"
