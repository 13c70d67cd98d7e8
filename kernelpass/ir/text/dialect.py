"""The spellings that differ between LLVM versions, inferred from a module's text."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache

from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import NAMED_FLOAT, TRIVIA, keyword, pattern
from kernelpass.ir.text.source import Source
from kernelpass.ir.types import (
    I8,
    VOID,
    ArrayType,
    FloatType,
    FunctionType,
    PointerType,
    StructType,
    Type,
    VectorType,
)

NEWEST_VERSION = 22

_CLANG_VERSION = pattern(r'!\{!"[^"\n]*?clang version (\d{1,3})\.(0\.0)?')
_LAST_WITH_TYPED_POINTERS = 16


# What each version was the first to read, as far as compilers commonly write it.
_FIRST_READ_BY = {
    23: (keyword("f0x", ""), keyword("denormal_fpenv"), rf" {NAMED_FLOAT}"),
    22: (keyword("nocreateundeforpoison"), keyword("ptrtoaddr"), keyword("target_mem0", ":")),
    21: (keyword("dead_on_return"), keyword("errnomem", ":"), keyword("DW_CC_LLVM_DeviceKernel")),
    20: (keyword("captures", r"\("), keyword("samesign")),
    19: ("#dbg_", keyword("initializes", r"\("), keyword("range", r"\(")),
    18: (keyword("nneg"), keyword("disjoint"), keyword("splat", r" \("), keyword("writable")),
    17: (keyword("nofpclass", r"\("),),
    16: (keyword("memory", r"\("), keyword("target", r"\(")),
}


class Dialect:
    """Where the text does not tell, the answer is the spelling that the most versions read."""

    def __init__(self, source: Source) -> None:
        self._text, self._is_generated = source.text, source.is_generated
        self._found: dict[str, bool] = {}

    @cached_property
    def newline(self) -> str:
        end = self._text.find("\n")
        return "\r\n" if end > 0 and self._text[end - 1] == "\r" else "\n"

    @cached_property
    def typed_pointers(self) -> bool:
        return not self._has(keyword("ptr"))

    @cached_property
    def has_block_addresses(self) -> bool:
        return "blockaddress" in self._text and self._has(keyword("blockaddress"))

    @cached_property
    def clang_version(self) -> int | None:
        """The version that `!llvm.ident` names. Tools may have upgraded the text since."""
        return int(self._ident[1]) if self._ident else None

    @cached_property
    def lifetime_markers_take_size(self) -> bool:
        """True before LLVM 22, which still reads that form."""
        return not self._has(rf"@llvm\.lifetime\.(?:start|end)[.\w]*{TRIVIA}\({TRIVIA}ptr")

    @cached_property
    def stack_intrinsics_are_overloaded(self) -> bool:
        """Whether `llvm.stacksave` has a pointer suffix. Versions that need it read it without."""
        return self._has(r"@llvm\.stack(?:save|restore)\.p")

    @cached_property
    def is_older_than_newest(self) -> bool:
        """Whether anything shows that the text is from before LLVM 22."""
        if self._has_typed_pointers:
            return True
        if self._has(keyword("captures", rf"{TRIVIA}\(")) and not self.lifetime_markers_take_size:
            return False
        old_words = (keyword("nocapture"), keyword("argmemonly"), r"@llvm\.dbg\.")
        return (self.clang_version or NEWEST_VERSION) < NEWEST_VERSION or any(
            map(self._has, old_words)
        )

    @cached_property
    def is_llvm_23(self) -> bool:
        """Whether the compiler says so, which is quick to ask."""
        return (self.clang_version or 0) > NEWEST_VERSION

    @cached_property
    def may_be_llvm_23(self) -> bool:
        return self._is_newer_than(NEWEST_VERSION) or not (self._ident or self.is_older_than_newest)

    def allows(self, spelling: str, last_version: int) -> bool:
        """Whether the text's own version reads what the pattern `spelling` matches."""
        if self._is_generated:  # LLVM 22 prints what old bitcode holds, even if it cannot read it
            return self._has(spelling)
        if self._is_newer_than(last_version):
            return False
        newest = _LAST_WITH_TYPED_POINTERS if self._has_typed_pointers else NEWEST_VERSION
        return min(newest, self.clang_version or newest) <= last_version or self._has(spelling)

    @cached_property
    def _has_typed_pointers(self) -> bool:
        return self.typed_pointers and scan.find(self._text, "*") >= 0

    @cached_property
    def _ident(self) -> re.Match[str] | None:
        return _CLANG_VERSION.search(self._text)

    def _is_newer_than(self, version: int) -> bool:
        found = self._ident
        # A build from before a release may still write what the release refuses.
        if found and int(found[1]) - bool(found[2]) > version:
            return True
        later = (spellings for first, spellings in _FIRST_READ_BY.items() if first > version)
        return any(self._has(each) for spellings in later for each in spellings)

    def pointer_type(self, pointee: Type = I8, address_space: int = 0) -> PointerType:
        if not self.typed_pointers:
            return opaque_pointer(address_space)
        return PointerType(I8 if pointee == VOID else pointee, address_space)

    def _has(self, expression: str) -> bool:
        if expression not in self._found:
            self._found[expression] = any(scan.matches(pattern(expression), self._text))
        return self._found[expression]


@lru_cache
def opaque_pointer(address_space: int) -> PointerType:
    return PointerType(None, address_space)


def intrinsic_name(base: str, *overloads: Type) -> str:
    """`llvm.memcpy` and its types make `llvm.memcpy.p0.p1.i64`, or `.p0i8.p1i8.i64`."""
    return ".".join([base, *map(_mangle, overloads)])


def _mangle(type_: Type) -> str:
    if isinstance(type_, PointerType):
        return f"p{type_.address_space}{_mangle(type_.pointee) if type_.pointee else ''}"
    if isinstance(type_, VectorType):
        return f"{'nx' if type_.scalable else ''}v{type_.count}{_mangle(type_.element)}"
    if isinstance(type_, ArrayType):
        return f"a{type_.count}{_mangle(type_.element)}"
    if isinstance(type_, StructType):
        return f"s_{type_.name}s" if type_.name else f"sl_{''.join(map(_mangle, type_.fields))}s"
    if isinstance(type_, FunctionType):
        parts = "".join(map(_mangle, (type_.result, *type_.parameters)))
        return f"f_{parts}{'vararg' if type_.variadic else ''}f"
    if isinstance(type_, FloatType):
        return {"bfloat": "bf16", "ppc_fp128": "ppcf128"}.get(type_.spelling, f"f{type_.bits}")
    return "isVoid" if type_ == VOID else type_.spelling
