"""Split a piece of text into tokens, and step through them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NoReturn, TypeVar

from kernelpass.errors import ParseError
from kernelpass.ir.syntax.lexer import SPACE_OR_COMMENT, TOKEN, pattern
from kernelpass.ir.syntax.scan import MAX_NESTING, TOO_DEEP

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

T = TypeVar("T")

_SPLITTER = pattern(rf"({SPACE_OR_COMMENT})({TOKEN}|\Z)")
CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Tokens:
    """A cursor over tokens.

    `tokens[position]` is the next token, which is empty at the end of the text. `gaps[position]` is
    the gap before that token, which consists of white space and comments.
    """

    def __init__(self, module: Module, text: str, offset: int | None, limit: int = 0) -> None:
        """Tokenize `text`, which is at `offset` in the source.

        A nonzero `limit` is the most tokens to read.
        """
        self.module = module
        self._offset = offset
        # The split gives three entries for a token: an empty string, the gap and the token.
        # The padding lets `peek` look past the end.
        self._parts = _SPLITTER.split(text, limit)[:-1] + [""] * 9
        self.gaps = self._parts[1::3]
        self.tokens = self._parts[2::3]
        self.position = 0
        self._depth = 0

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.position + ahead]

    def take(self) -> str:
        token = self.tokens[self.position]
        if not token:
            self.fail("unexpected end of text")
        self.position += 1
        return token

    def accept(self, token: str) -> bool:
        """Consume the next token if it is `token`, and return whether it was."""
        if self.tokens[self.position] == token:
            self.position += 1
            return True
        return False

    def expect(self, token: str) -> None:
        """Consume `token`, or raise an error. An empty `token` stands for the end of the text."""
        if self.tokens[self.position] != token:
            self.fail_expecting(f"'{token}'" if token else "nothing more")
        self.position += 1

    def number(self) -> int:
        token = self.tokens[self.position]
        if not (token.isascii() and token.isdigit() and len(token) <= 20):
            self.fail_expecting("a number")
        self.position += 1
        return int(token)

    def string(self) -> str:
        """Consume a string, and return it with its quotes."""
        token = self.tokens[self.position]
        if len(token) < 2 or token[0] != '"' or token[-1] != '"':
            self.fail_expecting("a string")
        self.position += 1
        return token

    def items(self, closer: str) -> Iterator[None]:
        """Yield once for each item of a comma-separated list, then consume `closer`.

        The caller reads the item in the body of its loop.
        """
        if self.accept(closer):
            return
        yield
        while self.accept(","):
            yield
        self.expect(closer)

    def bracketed(self) -> list[str]:
        """Consume a balanced pair of brackets, and return the tokens between them."""
        start = self.position
        closers = [CLOSERS[self.take()]]
        while closers:
            token = self.take()
            if token == closers[-1]:
                closers.pop()
            elif token in CLOSERS:
                closers.append(CLOSERS[token])
        return self.tokens[start + 1 : self.position - 1]

    def nested(self, read: Callable[[], T]) -> T:
        """Call `read` one nesting level deeper, and raise an error beyond `MAX_NESTING` levels."""
        self._depth += 1
        if self._depth > MAX_NESTING:
            self.fail(TOO_DEEP)
        result = read()
        self._depth -= 1
        return result

    def text_from(self, start: int) -> str:
        """Return the text from token `start` through the last token consumed."""
        return "".join(self._parts[3 * start + 2 : 3 * self.position])

    def text_between(self, start: int, end: int, last_gap: bool = True) -> str:
        """Return the text from the gap of token `start` up to, but not including, token `end`.

        The gap before token `end` is included only with `last_gap`.
        """
        stop = 3 * end + 2 if last_gap else 3 * end
        return "".join(self._parts[3 * start : stop])

    def fail(self, message: str, position: int | None = None) -> NoReturn:
        """Raise a `ParseError` at token `position`, which defaults to the next token."""
        offset = self._offset
        if offset is not None:
            offset += len(self.text_between(0, self.position if position is None else position))
        raise self.module.source.error(ParseError, message, offset)

    def fail_expecting(self, what: str) -> NoReturn:
        token = self.tokens[self.position]
        shown = token if len(token) <= 40 else f"{token[:40]}..."
        self.fail(f"expected {what}, found {shown!r}" if token else f"expected {what}")
