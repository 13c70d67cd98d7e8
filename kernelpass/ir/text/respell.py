"""Respell IR of other versions so that LLVM 22 reads it. No line moves, so errors keep their place.

For verification, `dialect` is the input's. Only what its own version reads is excused.
"""

from __future__ import annotations

import re

from kernelpass.ir.text import newer, scan
from kernelpass.ir.text.dialect import Dialect
from kernelpass.ir.text.lexer import TRIVIA, WORD_END, encode, pattern

# The opcodes of constant expressions, by the last version that reads them.
_DROPPED_OPCODES = {
    14: "udiv|sdiv|urem|srem|fadd|fsub|fmul|fdiv|frem|extractvalue|insertvalue",
    15: "fneg",
    16: "select",
    17: "and|or|lshr|ashr|zext|sext|fptrunc|fpext|fptoui|fptosi|uitofp|sitofp",
    18: "icmp|fcmp|shl",
    20: "mul",
}
_WORD_START = r"(?<![-\w$.%@!#])"


def _expression(opcodes: str) -> str:
    flags = "nuw|nsw|exact|eq|ne|[suo](?:gt|ge|lt|le)|[uo](?:eq|ne)|ord|uno|true|false"
    return rf"{_WORD_START}({opcodes})\b(?>{TRIVIA}(?:{flags})\b)*+{TRIVIA}\("


_DROPPED_EXPRESSION = pattern(_expression("|".join(_DROPPED_OPCODES.values())))
_KERNEL_CALL = pattern(
    rf"{_WORD_START}((?:call|invoke)\b(?>{TRIVIA}(?:fast|nnan|ninf|nsz|arcp|contract|afn|reassoc)\b)*+"
    rf"{TRIVIA})((?:spir|amdgpu|ptx)_kernel|cc{TRIVIA}76){WORD_END}"
)
_OLD_INRANGE = pattern(rf"inrange(?<![-\w$.%@!#]inrange){WORD_END}(?!{TRIVIA}\()")
_KERNEL_DEBUG_CONVENTION = pattern(rf"DW_CC_LLVM_OpenCLKernel{WORD_END}")
_MMX = pattern(rf"x86_mmx(?<![-\w$.%@!#]x86_mmx){WORD_END}")
_NOT_LINE_END = pattern(r"[^\r\n]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def commonly_needed(text: str, dialect: Dialect | None = None) -> str:
    """The respellings that whole classes of modules need. They are cheap, and serve to verify."""
    text = _for_every_version(text, dialect)
    return newer.for_verification(text) if dialect and dialect.is_llvm_23 else text


def _for_every_version(text: str, dialect: Dialect | None) -> str:
    if not text.isascii():
        text = _STRAY_BYTE.sub(lambda byte: f"\\{encode(byte[0])[0]:02X}", text)
    if "DW_CC_LLVM_OpenCLKernel" in text and _allows(dialect, _KERNEL_DEBUG_CONVENTION, 20):
        text = scan.substitute(_KERNEL_DEBUG_CONVENTION, lambda _: "DW_CC_LLVM_DeviceKernel", text)
    return text


def keeping_meaning(text: str, dialect: Dialect | None = None) -> str:
    """All respellings that change nothing that the module computes."""
    text = _for_every_version(text, dialect)
    if dialect is None or dialect.may_be_llvm_23:
        text = newer.keeping_meaning(text)
    if "inrange" in text and _allows(dialect, _OLD_INRANGE, 18):
        text = scan.substitute(_OLD_INRANGE, lambda word: _blank(word[0]), text)
    if "x86_mmx" in text and _allows(dialect, _MMX, 19):
        text = scan.substitute(_MMX, lambda _: "<1 x i64>", text)
    return text


def for_verification(text: str, dialect: Dialect) -> str:
    """All respellings, after which the module can be verified, but must not be run."""
    text = keeping_meaning(text, dialect)
    if dialect.may_be_llvm_23:
        text = newer.for_verification(text)
    if _allows(dialect, _KERNEL_CALL, 20):
        text = scan.substitute(_KERNEL_CALL, lambda call: call[1] + _blank(call[2]), text)
    pieces = []
    copied = 0
    for expression in scan.matches(_DROPPED_EXPRESSION, text):
        if not _allows_expression(dialect, expression[1]):
            continue
        end = scan.closing(text, expression.end() - 1) + 1 if expression.start() >= copied else 0
        if end:
            blanked = _blank(text[expression.start() : end])
            pieces += [text[copied : expression.start()], "poison", blanked.removeprefix(" " * 6)]
            copied = end
    return "".join([*pieces, text[copied:]])


def find_dropped_expression(text: str) -> tuple[str, int] | None:
    """The opcode and offset of the first constant expression that LLVM 22 no longer has."""
    found = next(scan.matches(_DROPPED_EXPRESSION, text), None)
    return (found[1], found.start()) if found else None


def _allows(dialect: Dialect | None, spelling: re.Pattern[str], last_version: int) -> bool:
    return dialect is None or dialect.allows(spelling.pattern, last_version)


def _allows_expression(dialect: Dialect, opcode: str) -> bool:
    return any(
        opcode in opcodes.split("|") and dialect.allows(_expression(opcodes), last_version)
        for last_version, opcodes in _DROPPED_OPCODES.items()
    )


def _blank(text: str) -> str:
    return _NOT_LINE_END.sub(" ", text)
