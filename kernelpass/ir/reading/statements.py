"""Parse a chunk of a body into forms."""

from __future__ import annotations

from bisect import bisect
from itertools import accumulate
from typing import TYPE_CHECKING

from kernelpass.ir import opcodes
from kernelpass.ir.code.shape import Spelling
from kernelpass.ir.reading.forms import BlockName, Chunk, Comments, Form, Hole, picker
from kernelpass.ir.reading.instructions import InstructionReader
from kernelpass.ir.syntax.lexer import TRAILING_COMMENT, pattern, spell_metadata_name
from kernelpass.ir.types import METADATA, VOID, Type
from kernelpass.ir.values import Value

if TYPE_CHECKING:
    from kernelpass.ir.code.body import Body
    from kernelpass.ir.code.function import Function

_TRAILING_COMMENT = pattern(TRAILING_COMMENT)


class StatementReader(InstructionReader):
    """Claims each hole whose text makes no difference to the forms."""

    def __init__(self, body: Body, parts: list[str], offset: int | None) -> None:
        self._text = "".join(parts)
        super().__init__(body, self._text, offset)
        self._holes_text = parts[1::2]
        self._hole_ends = list(accumulate(map(len, parts)))[1::2]
        self._token_ends = list(accumulate(map(len, self._parts)))[2::3]
        self._first = 0  # the statement's first hole
        self._read_to = 0  # where the previous statement ends, with its comment
        self.unclaimed = set(range(len(self._holes_text)))

    def read(self) -> Chunk:
        forms = []
        while self.peek():
            form = self._lead()
            if self.peek()[-1] == ":" and len(self.peek()) > 1:
                self._label(form)
                self._finish(form)
            else:
                self._statement(form)
            forms.append(form)
        return Chunk(tuple(forms), self._text[self._read_to :])

    def named_value(self, token: str, type_: Type) -> Value:
        if self.is_outside_operands:
            self.is_shareable = False  # the name may pass to another global
            return super().named_value(token, type_)
        return Hole(type_, token, self._claim_token())

    def numbered_node(self, token: str) -> Value:
        if self.is_outside_operands:
            return super().numbered_node(token)
        return Hole(METADATA, token, self._claim_token())

    def block_of(self, function: Function, token: str) -> Value:
        return BlockName(function, token, self._last_hole() - self._first)

    def _last_hole(self) -> int:
        return bisect(self._hole_ends, self._token_ends[self.position - 1]) - 1

    def _claim_token(self) -> int:
        """Which of the statement's holes the token that was just taken is."""
        hole = self._last_hole()
        self.unclaimed.remove(hole)
        return hole - self._first

    def _lead(self) -> Form:
        start, end = self._read_to, self._token_ends[self.position] - len(self.peek())
        above = range(self._first, bisect(self._hole_ends, end))
        if not above:
            return Form(self._text[start:end], None)
        between = []
        for hole in above:
            between.append(self._text[start : self._hole_ends[hole] - len(self._holes_text[hole])])
            start = self._hole_ends[hole]
        self.unclaimed.difference_update(above)
        return Form("%s".join([*between, self._text[start:end]]), picker(range(len(above))))

    def _finish(self, form: Form) -> None:
        self._read_to = self._token_ends[self.position - 1]
        if comment := _TRAILING_COMMENT.match(self._text, self._read_to):
            above = form.comments.above if form.comments else picker(())
            form.comments = Comments(above, comment[0].partition(";")[0])
            self._read_to = comment.end()
        end = bisect(self._hole_ends, self._read_to)
        if comment:
            self.unclaimed.remove(end - 1)
        form.size, self._first = end - self._first, end

    def _label(self, form: Form) -> None:
        token, hole = self.take(), self._last_hole()
        if hole >= self._first and self._holes_text[hole] == f"\n{token}":
            form.name = self._claim_token()
        else:
            form.label = f"\n{token}"

    def _statement(self, form: Form) -> None:
        start, assignment = self.position, ""
        if self.peek()[0] == "%" and len(self.peek()) > 1:
            self.position += 1
            form.name = self._claim_token()
            self.expect("=")
            assignment = f"{self.gaps[start + 1]}={self.gaps[start + 2]}"
        shape, operands = self.operation(has_result=bool(assignment))
        if shape.type is VOID and assignment:
            self.fail("an instruction that returns void cannot have a name", start)
        self.is_shareable &= shape.opcode in opcodes.ALL or shape.is_record
        attached, before_nodes = self._attachments()
        shape.spelling = Spelling(assignment, shape.spelling.head, before_nodes)
        form.shape = shape
        self._finish(form)
        form.set_operands(operands, attached)

    def _attachments(self) -> tuple[list[tuple[str, Value]], tuple[str, ...] | None]:
        attached, before_nodes = [], []
        while self.peek() == "," and self.peek(1)[:1] == "!" and len(self.peek(1)) > 1:
            before_nodes.append(self.text_between(self.position, self.position + 2))
            self.position += 1
            attached.append(self.attachment())
        is_usual = before_nodes == [f", {spell_metadata_name(kind)} " for kind, _ in attached]
        return attached, None if is_usual else tuple(before_nodes)
