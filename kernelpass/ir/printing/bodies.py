"""Print a changed function body from its blocks and instructions.

A "statement" is an instruction or a debug record. `chain.Link` defines "lead" and "trail".
"""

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
    """A cache of each operand's spelling, such as `%x`. It starts out with the body's own locals.

    Any other local is "foreign", and looking one up sets `has_foreign_local`.
    """

    has_foreign_local = False

    def __missing__(self, value: Value) -> str:
        # A foreign local's name or number may belong to another value here, so the output would be
        # wrong and might still verify. Such a local may also be wrapped as metadata.
        if isinstance(value, Composite) and value.type is METADATA:
            operands = value.operands
        else:
            operands = (value,)
        if any(isinstance(operand, Local) and operand not in self for operand in operands):
            self.has_foreign_local = True
            return value.reference
        reference = self[value] = value.reference
        return reference


def body_text(body: Body, checks: bool) -> str:
    """Print the text between the braces. With `checks`, raise if an edit was left unfinished."""
    newline = body.module.dialect.newline
    references = _References({local: local._reference for local in body.locals()})
    spell = references.__getitem__
    pieces: list[str] = []
    text = trail = ""  # The label or statement that was printed last has this text and trail.
    for block in body.blocks:
        if block._has_label or _needs_label(block):
            lead = block._lead if block._has_label else newline
            pieces.append(comments.separating_lead(lead, text, trail, newline))
            text = f"{block._reference[1:]}:"
            trail = block._trail
            if trail:
                predecessors = [source._reference for source in block.predecessors]
                trail = comments.with_predecessors(trail, predecessors)
            pieces += (text, trail)
        # This loop is the hot path of printing, so it follows the links itself, and it skips the
        # call of `separating_lead` where that would change nothing.
        statement = block._statements.first
        while statement is not None:
            lead = statement._lead
            if trail or not lead:
                lead = comments.separating_lead(lead, text, trail, newline)
            text = statement._spell(statement._reference, map(spell, statement._operands))
            trail = statement._trail
            pieces += (lead, text, trail)
            if references.has_foreign_local and checks:
                raise _edit_error(
                    statement,
                    "uses a value that was erased, never inserted, or is another function's",
                )
            is_terminator = statement._shape.is_terminator
            statement = statement._next
            if is_terminator and statement and checks:
                raise _edit_error(statement, f"stands after the terminator '{text}'")
    pieces.append(comments.separating_lead(body.ending or newline, "", trail, newline))
    return "".join(pieces)


def _needs_label(block: Block) -> bool:
    """Return whether a label that the source left implicit must now be printed.

    A label may be implicit only if its block is numbered, and comes first or follows a terminator.
    """
    previous = block._previous
    return not is_numbered(block._reference) or bool(previous and not previous.terminator)


def _edit_error(statement: Instruction, problem: str) -> EditError:
    return EditError(f"in {statement.function.reference}, '{statement}' {problem}")
