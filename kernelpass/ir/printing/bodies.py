"""Print a body that has changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.syntax import comments
from kernelpass.ir.syntax.lexer import is_numbered
from kernelpass.ir.types import METADATA
from kernelpass.ir.values import Composite, Local, Value

if TYPE_CHECKING:
    from kernelpass.ir.code.body import Body


class _References(dict[Value, str]):
    """How each operand is spelled. It starts with the body's own values."""

    has_strays = False

    def __missing__(self, value: Value) -> str:
        # A stray value would print a number that now belongs to another, and might even verify.
        is_wrapper = isinstance(value, Composite) and value.type is METADATA
        inner = value.operands if isinstance(value, Composite) and is_wrapper else (value,)
        if any(isinstance(each, Local) and each not in self for each in inner):
            self.has_strays = True
            return value.reference
        reference = self[value] = value.reference
        return reference


def body_text(body: Body, checks: bool) -> str:
    """What stands between the braces. With `checks`, an edit that was left half done raises."""
    newline = body.module.dialect.newline
    references = _References({local: local._reference for local in body.locals()})
    spell = references.__getitem__
    pieces: list[str] = []
    text = trail = ""
    for block in body.blocks:
        if block._has_label or _needs_label(block):
            lead = block._lead if block._has_label else newline
            pieces.append(comments.lead_after(lead, text, trail, newline))
            text, trail = f"{block._reference[1:]}:", block._trail
            if trail:
                actual = [each._reference for each in block.predecessors]
                trail = comments.with_predecessors(trail, actual)
            pieces += (text, trail)
        statement = block._statements.first
        while statement is not None:
            lead = statement._lead
            if trail or not lead:
                lead = comments.lead_after(lead, text, trail, newline)
            text = statement._spell(statement._reference, map(spell, statement._operands))
            trail = statement._trail
            pieces += (lead, text, trail)
            if references.has_strays and checks:
                raise _mistake(
                    statement,
                    "uses a value that was erased, never inserted, or is another function's",
                )
            is_terminator, statement = statement._shape.is_terminator, statement._next
            if is_terminator and statement and checks:
                raise _mistake(statement, f"stands after the terminator '{text}'")
    pieces.append(comments.lead_after(body.ending or newline, "", trail, newline))
    return "".join(pieces)


def _needs_label(block: Block) -> bool:
    """One that the source left out, since it follows from the count of values."""
    previous = block._previous
    return not is_numbered(block._reference) or bool(previous and not previous.terminator)


def _mistake(statement: Instruction, problem: str) -> EditError:
    return EditError(f"in {statement.function.reference}, '{statement}' {problem}")
