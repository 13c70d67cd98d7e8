"""Where an instruction comes from: in the source program, and in the IR that the user gave."""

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
    """A place in the source program. It prints as `file:line:column`."""

    file: str
    line: int
    column: int
    directory: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    @property
    def path(self) -> str:
        return os.path.join(self.directory, self.file)

    @staticmethod
    def of(node: MDNode) -> Location | None:
        """That of a `!DILocation`; None for line 0, which the compiler made up."""
        line, column = (_text(node, each) for each in ("line", "column"))
        scope = node.node("scope")
        file = scope and scope.node("file")
        if not (file and line.isdecimal() and int(line)):
            return None
        return Location(
            _text(file, "filename"), int(line), int(column or 0), _text(file, "directory")
        )


def _text(node: MDNode, field: str) -> str:
    word = node.fields.get(field)
    return word.string if isinstance(word, MDWord) else ""


def offset_in_source(function: Function, instruction: Instruction) -> int | None:
    """That of the line which `instruction` was read from or copied from, or else of `function`.

    Instructions do not remember it, so this looks for one that differs at most in local names.
    """
    start, text = function._header.offset, function.module.source.text
    if start is None:
        return None
    end = text.find("\ndefine", start + 1)
    spelling = _spelling(instruction)
    found = list(pattern(spelling).finditer(text, start, len(text) if end < 0 else end))
    alike = [
        each
        for each in instruction.function.instructions
        if each.operation == instruction.operation and _spelling(each) == spelling
    ]
    return found[alike.index(instruction)].start() if len(found) == len(alike) and alike else start


def _spelling(instruction: Instruction) -> str:
    operands = (
        f"%{NAME}" if isinstance(each, Local) else re.escape(each.reference)
        for each in instruction.operands
    )
    return (re.escape(instruction._shape.template) % tuple(operands)) + r"(?![-\w$.])"
