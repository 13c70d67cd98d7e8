"""A cursor over the tokens of one stretch of text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NoReturn, TypeVar

from kernelpass.errors import ParseError
from kernelpass.ir.syntax.lexer import TOKEN, TRIVIA, pattern
from kernelpass.ir.syntax.scan import MAX_NESTING, TOO_DEEP

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

T = TypeVar("T")

_SPLITTER = pattern(rf"({TRIVIA})({TOKEN}|\Z)")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Tokens:
    """`tokens[position]` is the next token, and is empty at the end. `gaps` holds what precedes."""

    def __init__(self, module: Module, text: str, offset: int | None, limit: int = 0) -> None:
        self.module = module
        self._offset = offset
        # Three entries for each token: an empty one, its gap, and itself.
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
        if self.tokens[self.position] == token:
            self.position += 1
            return True
        return False

    def expect(self, token: str) -> None:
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
        token = self.tokens[self.position]
        if len(token) < 2 or token[0] != '"' or token[-1] != '"':
            self.fail_expecting("a string")
        self.position += 1
        return token

    def items(self, closer: str) -> Iterator[None]:
        """Step through a comma-separated list, and past its `closer`."""
        if self.accept(closer):
            return
        yield
        while self.accept(","):
            yield
        self.expect(closer)

    def bracketed(self) -> list[str]:
        """Step over a bracket, all in it and its closer, and return the tokens inside."""
        start = self.position
        closers = [_CLOSERS[self.take()]]
        while closers:
            token = self.take()
            if token == closers[-1]:
                closers.pop()
            elif token in _CLOSERS:
                closers.append(_CLOSERS[token])
        return self.tokens[start + 1 : self.position - 1]

    def nested(self, read: Callable[[], T]) -> T:
        self._depth += 1
        if self._depth > MAX_NESTING:
            self.fail(TOO_DEEP)
        result = read()
        self._depth -= 1
        return result

    def text_from(self, start: int) -> str:
        """The text from token `start` to the last one taken."""
        return "".join(self._parts[3 * start + 2 : 3 * self.position])

    def text_between(self, start: int, end: int, last_gap: bool = True) -> str:
        """Tokens `start` to `end` (exclusive), each with its gap, and perhaps the gap of `end`."""
        return "".join(self._parts[3 * start : 3 * end + 2 * last_gap])

    def fail(self, message: str, position: int | None = None) -> NoReturn:
        offset = self._offset
        if offset is not None:
            offset += len(self.text_between(0, self.position if position is None else position))
        raise self.module.source.error(ParseError, message, offset)

    def fail_expecting(self, what: str) -> NoReturn:
        token = self.tokens[self.position]
        shown = token if len(token) <= 40 else f"{token[:40]}..."
        self.fail(f"expected {what}, found {shown!r}" if token else f"expected {what}")
