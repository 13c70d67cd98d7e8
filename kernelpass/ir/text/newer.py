"""Respell LLVM 23 so that LLVM 22 reads it. No line moves, so errors keep their line."""

from __future__ import annotations

import re
from collections.abc import Callable

from kernelpass.ir.numbers.float_literals import portable_float
from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import (
    HEXADECIMAL_FLOAT,
    NAMED_FLOAT,
    TRIVIA,
    WORD_END,
    keyword,
    pattern,
)
from kernelpass.ir.types import KEYWORD_TYPES, FloatType

_FLOAT_TYPES = {name: each for name, each in KEYWORD_TYPES.items() if isinstance(each, FloatType)}
_WORD_START = r"(?<![-+\w$.%@!#])"
_FLOAT_TYPE = pattern(rf"{_WORD_START}(?:{'|'.join(_FLOAT_TYPES)}){WORD_END}")
_FLOAT = pattern(
    rf"(?=[-+f\d]){_WORD_START}(?:f0x\w++|{NAMED_FLOAT}|{HEXADECIMAL_FLOAT}"
    rf"|[-+]?\d++\.\d*+(?:[eE][-+]?\d++)?){WORD_END}"
)
_MODE = "(ieee|preservesign|positivezero|dynamic)"
_MODES = rf"{_MODE}(?: *\| *{_MODE})?"
_DENORMALS = keyword("denormal_fpenv", rf"\((?:{_MODES})?(?:,? *float: *{_MODES})?\)")
_OLD_MODES = {"preservesign": "preserve-sign", "positivezero": "positive-zero"}
_FAST_MATH = r"(?: +(?:fast|nnan|ninf|nsz|arcp|contract|afn|reassoc)\b)+"


def _denormal_strings(found: re.Match[str]) -> str:
    """Each has the mode of results, and then that of inputs."""
    modes = [_OLD_MODES.get(each, each) for each in found.groups("")]
    stated = (("", *modes[:2]), ("-f32", *modes[2:]))
    return " ".join(
        f'"denormal-fp-math{suffix}"="{results},{inputs or results}"'
        for suffix, results, inputs in stated
        if results
    )


# A word to look for first, what to replace, and with what. Promises and hints may go.
_Row = tuple[str, str, Callable[[re.Match[str]], str]]
_KEEPING_MEANING: tuple[_Row, ...] = (
    ("denormal_fpenv", _DENORMALS, _denormal_strings),
    ("dead_on_return(", keyword("dead_on_return", r"\(\d+\)"), lambda _: ""),
    ("target_mem:", keyword("target_mem", r":( *\w+)"), lambda m: m.expand(r"target_mem0:\1, target_mem1:\1")),
    ("flatten", keyword("flatten"), lambda _: '"flatten"'),
    ("nooutline", keyword("nooutline"), lambda _: '"nooutline"'),
    ("prefalign", keyword("prefalign", r"\(\d+\)"), lambda _: ""),
    ("sitofp", keyword("sitofp", _FAST_MATH), lambda _: "sitofp"),
    ("uitofp", keyword("uitofp", rf"(?: +nneg)?{_FAST_MATH}"), lambda _: "uitofp"),
    ("DIFlagNameIsSimplified", keyword("DIFlagNameIsSimplified"), lambda _: "DIFlagZero"),
    ('"uniform-work-group-size"', rf'"uniform-work-group-size"(?!{TRIVIA}=)', lambda m: f'{m[0]}="true"'),
)  # fmt: skip
# Without these, LLVM 22 could verify the module, but would lose something in changing it.
_FOR_VERIFICATION: tuple[_Row, ...] = (
    ("noipa", keyword("noipa"), lambda _: '"noipa"'),
    ("retainedNodes", keyword("retainedNodes", r": *!\d+"), lambda _: "retainedNodes: null"),
)


def keeping_meaning(text: str) -> str:
    return _apply(_KEEPING_MEANING, _portable_floats(text))


def for_verification(text: str) -> str:
    return _apply(_FOR_VERIFICATION, keeping_meaning(text))


def _apply(rows: tuple[_Row, ...], text: str) -> str:
    for word, spelling, replacement in rows:
        if word in text:
            text = scan.substitute(pattern(spelling), replacement, text)
    return text


def _portable_floats(text: str) -> str:
    """A literal has the float type that was named last."""
    searched = 0
    type_: FloatType | None = None

    def respelled(literal: re.Match[str]) -> str:
        nonlocal searched, type_
        end = literal.start()
        while end > searched:
            start = max(searched, text.rfind("\n", searched, end))
            if named := list(scan.matches(_FLOAT_TYPE, text[start:end])):
                type_ = _FLOAT_TYPES[named[-1][0]]
                break
            end = start
        searched = literal.end()
        return portable_float(type_, literal[0]) if type_ else literal[0]

    return scan.substitute(_FLOAT, respelled, text)
