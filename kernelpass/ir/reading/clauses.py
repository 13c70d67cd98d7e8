"""Read the clauses that the headers of functions and variables share."""

from __future__ import annotations

from kernelpass.ir.code.header import KEYWORDS, LATE_CLAUSES
from kernelpass.ir.reading.tokens import Tokens
from kernelpass.ir.syntax.lexer import spell_name

CLAUSE_OF_KEYWORD = {word: clause for clause, words in KEYWORDS.items() for word in words}


def read_late_clause(reader: Tokens, name: str, clauses: dict[str, str]) -> None:
    """Read a trailing clause of the global `name`, such as `align 4`, into `clauses`."""
    word = reader.take()
    if word == "comdat":
        comdat = spell_name("$", name)  # A bare `comdat` has the name of the global.
        if reader.accept("("):
            comdat = reader.peek()
            if len(comdat) < 2 or comdat[0] != "$":
                reader.fail_expecting("the name of a comdat")
            reader.position += 1
            reader.expect(")")
        clauses[word] = f"comdat({comdat})"
    elif word == "align":
        clauses[word] = f"align {reader.number()}"
    elif word in LATE_CLAUSES or reader.peek()[:1] == '"':
        clauses[word] = f"{word} {reader.string()}"
    else:
        clauses[word] = word
