"""Parse a chunk of a function body into forms. `forms.py` defines these terms."""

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
    """A parser for one chunk, which puts placeholders where the text names values.

    `key_holes` starts with all holes of the chunk, and loses each hole that becomes a parameter of
    a form. The forms depend on the text of the holes that remain, so that text joins the cache key.
    """

    def __init__(self, body: Body, parts: list[str], offset: int | None) -> None:
        self._text = "".join(parts)
        super().__init__(body, self._text, offset)
        self._hole_texts = parts[1::2]
        self._hole_ends = list(accumulate(map(len, parts)))[1::2]
        self._token_ends = list(accumulate(map(len, self._parts)))[2::3]
        self._first_hole = 0  # This is the index of the current statement's first hole.
        self._previous_end = 0  # The previous statement, with its comment, ends at this offset.
        self.key_holes = set(range(len(self._hole_texts)))

    def read(self) -> Chunk:
        forms = []
        while self.peek():
            form = self._start_form()
            if self.peek()[-1] == ":" and len(self.peek()) > 1:
                self._label(form)
                self._finish_form(form)
            else:
                self._statement(form)
            forms.append(form)
        return Chunk(tuple(forms), self._text[self._previous_end :])

    def named_value(self, token: str, type_: Type) -> Value:
        if self.resolves_names_now:
            self.is_shareable = False  # A rename may give this name to another global.
            return super().named_value(token, type_)
        return Hole(type_, token, self._parameterize_last_token())

    def numbered_node(self, token: str) -> Value:
        if self.resolves_names_now:
            return super().numbered_node(token)
        return Hole(METADATA, token, self._parameterize_last_token())

    def block_of(self, function: Function, token: str) -> Value:
        return BlockName(function, token, self._last_hole() - self._first_hole)

    def _last_hole(self) -> int:
        """Return the index of the last hole in the text that has been consumed."""
        return bisect(self._hole_ends, self._token_ends[self.position - 1]) - 1

    def _parameterize_last_token(self) -> int:
        """Make the token just consumed a parameter, and return its hole's index in the form."""
        hole = self._last_hole()
        self.key_holes.remove(hole)
        return hole - self._first_hole

    def _start_form(self) -> Form:
        """Create the form of the next statement, with the white space and comments before it."""
        start = self._previous_end
        end = self._token_ends[self.position] - len(self.peek())
        comment_holes = range(self._first_hole, bisect(self._hole_ends, end))
        if not comment_holes:
            return Form(self._text[start:end], None)
        gaps = []
        for hole in comment_holes:
            gaps.append(self._text[start : self._hole_ends[hole] - len(self._hole_texts[hole])])
            start = self._hole_ends[hole]
        self.key_holes.difference_update(comment_holes)
        return Form("%s".join([*gaps, self._text[start:end]]), picker(range(len(comment_holes))))

    def _finish_form(self, form: Form) -> None:
        """Record the statement's trailing comment and its number of holes in `form`."""
        self._previous_end = self._token_ends[self.position - 1]
        if comment := _TRAILING_COMMENT.match(self._text, self._previous_end):
            above = form.comments.above if form.comments else picker(())
            form.comments = Comments(above, comment[0].partition(";")[0])
            self._previous_end = comment.end()
        end = bisect(self._hole_ends, self._previous_end)
        if comment:
            self.key_holes.remove(end - 1)
        form.hole_count = end - self._first_hole
        self._first_hole = end

    def _label(self, form: Form) -> None:
        token = self.take()
        hole = self._last_hole()
        if hole >= self._first_hole and self._hole_texts[hole] == f"\n{token}":
            form.name_hole = self._parameterize_last_token()
        else:
            form.label = f"\n{token}"

    def _statement(self, form: Form) -> None:
        start = self.position
        assignment = ""
        if self.peek()[0] == "%" and len(self.peek()) > 1:
            self.position += 1
            form.name_hole = self._parameterize_last_token()
            self.expect("=")
            assignment = f"{self.gaps[start + 1]}={self.gaps[start + 2]}"
        shape, operands = self.operation(has_result=bool(assignment))
        if shape.type is VOID and assignment:
            self.fail("an instruction that returns void cannot have a name", start)
        if shape.opcode not in opcodes.ALL and not shape.is_record:
            self.is_shareable = False
        attachments, prefixes = self._attachments()
        shape.spelling = Spelling(assignment, shape.spelling.head, prefixes)
        form.shape = shape
        self._finish_form(form)
        form.set_operands(operands, attachments)

    def _attachments(self) -> tuple[list[tuple[str, Value]], tuple[str, ...] | None]:
        """Read the attachments, and return them with the text before each node.

        That text is None if it is what LLVM would print, such as `, !dbg `.
        """
        attachments = []
        prefixes = []
        while self.peek() == "," and self.peek(1)[:1] == "!" and len(self.peek(1)) > 1:
            prefixes.append(self.text_between(self.position, self.position + 2))
            self.position += 1
            attachments.append(self.attachment())
        is_usual = prefixes == [f", {spell_metadata_name(kind)} " for kind, _ in attachments]
        return attachments, None if is_usual else tuple(prefixes)
