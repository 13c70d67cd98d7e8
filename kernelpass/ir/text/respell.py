"""Respell older IR so that LLVM 22 reads it. No line moves, so errors keep their place."""

from __future__ import annotations

import re

from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import TRIVIA, WORD_END, encode, pattern

_DROPPED_OPCODES = (
    "and|or|lshr|ashr|shl|mul|udiv|sdiv|urem|srem|zext|sext|fptrunc|fpext|fptoui|fptosi|uitofp"
    "|sitofp|icmp|fcmp|select|fadd|fsub|fmul|fdiv|frem|fneg|extractvalue|insertvalue"
)
_WORD_START = r"(?<![-\w$.%@!#])"
_DROPPED_EXPRESSION = pattern(
    rf"{_WORD_START}({_DROPPED_OPCODES})\b(?>{TRIVIA}"
    rf"(?:nuw|nsw|exact|eq|ne|[suo](?:gt|ge|lt|le)|[uo](?:eq|ne)|ord|uno|true|false)\b)*+{TRIVIA}\("
)
_KERNEL_CALL = pattern(
    rf"{_WORD_START}((?:call|invoke)\b(?>{TRIVIA}(?:fast|nnan|ninf|nsz|arcp|contract|afn|reassoc)\b)*+"
    rf"{TRIVIA})((?:spir|amdgpu|ptx)_kernel|cc{TRIVIA}76){WORD_END}"
)
_OLD_INRANGE = pattern(rf"inrange(?<![-\w$.%@!#]inrange){WORD_END}(?!{TRIVIA}\()")
_KERNEL_DEBUG_CONVENTION = pattern(rf"DW_CC_LLVM_OpenCLKernel{WORD_END}")
_MMX = pattern(rf"x86_mmx(?<![-\w$.%@!#]x86_mmx){WORD_END}")
_NOT_LINE_END = pattern(r"[^\r\n]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def commonly_needed(text: str) -> str:
    """The respellings that whole classes of modules need. They are cheap, and keep the meaning."""
    if not text.isascii():
        text = _STRAY_BYTE.sub(lambda byte: f"\\{encode(byte[0])[0]:02X}", text)
    if "DW_CC_LLVM_OpenCLKernel" in text:
        text = scan.substitute(_KERNEL_DEBUG_CONVENTION, lambda _: "DW_CC_LLVM_DeviceKernel", text)
    return text


def keeping_meaning(text: str) -> str:
    """All respellings that change nothing that the module computes."""
    text = scan.substitute(_OLD_INRANGE, lambda word: _blank(word[0]), commonly_needed(text))
    return scan.substitute(_MMX, lambda _: "<1 x i64>", text)


def for_verification(text: str) -> str:
    """All respellings, after which the module can be verified, but must not be run."""
    text = scan.substitute(
        _KERNEL_CALL, lambda call: call[1] + _blank(call[2]), keeping_meaning(text)
    )
    pieces = []
    copied = 0
    for expression in scan.matches(_DROPPED_EXPRESSION, text):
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


def _blank(text: str) -> str:
    return _NOT_LINE_END.sub(" ", text)
