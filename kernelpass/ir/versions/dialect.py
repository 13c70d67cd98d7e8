"""The spellings that differ between LLVM versions, inferred from a module's text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import TRIVIA, keyword, name_of, pattern
from kernelpass.ir.syntax.source import Source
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
from kernelpass.ir.versions.change import NEWEST_VERSION, OLDEST_VERSION, OWN_VERSION, Change
from kernelpass.ir.versions.respell import hinted, vocabulary_of
from kernelpass.ir.versions.table import CHANGES, LAST_WRITTEN

_CLANG_VERSION = pattern(r'!\{!"[^"\n]*?clang version (\d{1,3})\.(0\.0)?')
CONVERSION_MARK = "kernelpass: converted to LLVM "
_CONVERTED = pattern(rf'!"{CONVERSION_MARK}(\d\d)()"')
_LAST_WITH_TYPED_POINTERS = 16
_OVERLOADS = pattern(r"\.(?:(?:nx)?v\d|[ifpa]\d|bf16|ppcf128|sl?_).*")


class Target(NamedTuple):
    """What to convert to."""

    version: int
    typed_pointers: bool | None = None  # None is as that version's clang has them
    intrinsics: tuple[tuple[str, FunctionType], ...] = ()  # of back ends, that it is known to have


class Dialect:
    """Where the text does not tell, the answer is the spelling that the most versions read."""

    def __init__(self, source: Source) -> None:
        self._text, self._is_generated = source.text, source.is_generated
        self.stated_version: int | None = None  # that the module was converted to
        self._found: dict[str, bool] = {}

    @classmethod
    def of_version(cls, version: int, triple: str) -> Dialect:
        """As the clang of that version writes for `triple`."""
        if not isinstance(version, int) or not OLDEST_VERSION <= version <= NEWEST_VERSION:
            raise EditError(
                f"expected a version from {OLDEST_VERSION} to {NEWEST_VERSION}, not {version!r}"
            )
        dialect = cls(Source("", "", True))
        dialect.stated_version = version
        dialect.typed_pointers = version == 14 or (version == 15 and triple.startswith("spir"))
        dialect.lifetime_markers_take_size = version < 22
        dialect.stack_intrinsics_are_overloaded = version >= 18
        return dialect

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

    @property
    def claimed_version(self) -> int:
        """Quick to tell, and right for what a compiler wrote."""
        return self.stated_version or self.clang_version or OWN_VERSION

    @property
    def target(self) -> Target:
        """The version that it names, or if the text contradicts that, the oldest that reads it."""
        named = min(self.clang_version or 0, NEWEST_VERSION)
        is_converted = self._ident is not None and self._ident.re is _CONVERTED
        fits = self._oldest_reader <= named and (is_converted or named <= self._newest_writer)
        version = self.stated_version or (named if fits else self._oldest_reader)
        if self.has_typed_pointers and version <= _LAST_WITH_TYPED_POINTERS:
            return Target(version, True)
        return Target(version, None if self.typed_pointers else False)

    @property
    def is_older_than_ours(self) -> bool:
        """Whether anything shows that the text is from before LLVM 22."""
        if self.stated_version:
            return self.stated_version < OWN_VERSION
        return self._oldest_reader < OWN_VERSION > min(self.claimed_version, self._newest_writer)

    @property
    def may_be_newer_than_ours(self) -> bool:
        if self.stated_version:
            return self.stated_version > OWN_VERSION
        if self.claimed_version > OWN_VERSION or self._oldest_reader > OWN_VERSION:
            return True
        return not self._ident and self._newest_writer > OWN_VERSION

    def reads(self, change: Change) -> bool:
        """Whether the text's own version reads a spelling that our LLVM does not."""
        if self.stated_version:
            return change.is_read_by(self.stated_version)
        if change.first > OWN_VERSION:
            return self.may_be_newer_than_ours
        if self._is_generated:  # LLVM prints what old bitcode holds, even if it cannot read it
            return any(change.matches(self._text))
        # A build from before a release may still write what the release refuses.
        named = int(self._ident[1]) - bool(self._ident[2]) if self._ident else 0
        if max(named, self._oldest_reader) > change.last:
            return False
        newest = _LAST_WITH_TYPED_POINTERS if self.has_typed_pointers else NEWEST_VERSION
        return min(newest, named or newest) <= change.last or any(change.matches(self._text))

    def hinted(self, text: str, changes: Iterable[Change]) -> list[Change]:
        """The `changes` that `text` may have. It is mostly this dialect's own."""
        return hinted(self._vocabulary if text is self._text else vocabulary_of(text), changes)

    @cached_property
    def _vocabulary(self) -> str:
        return vocabulary_of(self._text)

    @cached_property
    def _dating(self) -> list[Change]:
        return hinted(self._vocabulary, (each for each in CHANGES if each.dates))

    @cached_property
    def _oldest_reader(self) -> int:
        newest_first = sorted(self._dating, key=lambda each: -each.first)
        found = (each.first for each in newest_first if any(each.matches(self._text)))
        return next(found, OLDEST_VERSION)

    @cached_property
    def _newest_writer(self) -> int:
        if self.has_typed_pointers:
            return _LAST_WITH_TYPED_POINTERS
        dropped = (each for each in self._dating if each.last < NEWEST_VERSION)
        versions = [each.last for each in dropped if any(each.matches(self._text))]
        versions += (last for last, spelling in LAST_WRITTEN if self._has(spelling))
        return min(versions, default=NEWEST_VERSION)

    @cached_property
    def has_typed_pointers(self) -> bool:
        return self.typed_pointers and scan.find(self._text, "*") >= 0

    @cached_property
    def _ident(self) -> re.Match[str] | None:
        return _CONVERTED.search(self._text) or _CLANG_VERSION.search(self._text)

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


@lru_cache(maxsize=4096)
def intrinsic_base(reference: str) -> str:
    """`llvm.fshl` for `@llvm.fshl.i32`; empty for what is no intrinsic."""
    name = name_of(reference) if reference[0] == "@" else ""
    return _OVERLOADS.sub("", name) if name.startswith("llvm.") else ""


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
