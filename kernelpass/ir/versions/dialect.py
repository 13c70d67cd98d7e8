"""The spellings that differ between LLVM versions, inferred from a module's text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import SPACE_OR_COMMENT, keyword, name_of, pattern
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
    """The LLVM version and the kind of pointers that a module is converted to."""

    version: int
    # None asks for the kind of pointers that the version's clang writes.
    typed_pointers: bool | None = None
    # The version is known to have these intrinsics, whether or not a list names them.
    intrinsics: tuple[tuple[str, FunctionType], ...] = ()


class Dialect:
    """The spellings that a module's text uses, which new code in the module must follow.

    Where the text gives no evidence, the answer is the spelling that the most versions read.
    """

    def __init__(self, source: Source) -> None:
        self._text = source.text
        self._is_generated = source.is_generated
        self.stated_version: int | None = None  # A conversion sets this to its target version.
        self._has_pattern: dict[str, bool] = {}

    @classmethod
    def of_version(cls, version: int, triple: str) -> Dialect:
        """Return the dialect that the clang of `version` writes for `triple`."""
        if not isinstance(version, int) or not OLDEST_VERSION <= version <= NEWEST_VERSION:
            raise EditError(
                f"expected a version from {OLDEST_VERSION} to {NEWEST_VERSION}, not {version!r}"
            )
        dialect = cls(Source("", "", is_generated=True))
        dialect.stated_version = version
        dialect.typed_pointers = version == 14 or (version == 15 and triple.startswith("spir"))
        dialect.lifetime_markers_take_size = version < 22
        dialect.stack_intrinsics_are_overloaded = version >= 18
        return dialect

    @cached_property
    def newline(self) -> str:
        """The line ending of the text's first line."""
        end = self._text.find("\n")
        return "\r\n" if end > 0 and self._text[end - 1] == "\r" else "\n"

    @cached_property
    def typed_pointers(self) -> bool:
        """Whether new pointers must be typed, which is so if the text never says `ptr`."""
        return not self._has(keyword("ptr"))

    @cached_property
    def has_block_addresses(self) -> bool:
        """Whether the text has a `blockaddress` constant."""
        return "blockaddress" in self._text and self._has(keyword("blockaddress"))

    @cached_property
    def clang_version(self) -> int | None:
        """The version that `!llvm.ident` names. Tools may have upgraded the text since."""
        return int(self._ident[1]) if self._ident else None

    @cached_property
    def lifetime_markers_take_size(self) -> bool:
        """Whether lifetime markers take a size, as before LLVM 22, which still reads them so."""
        return not self._has(
            rf"@llvm\.lifetime\.(?:start|end)[.\w]*{SPACE_OR_COMMENT}\({SPACE_OR_COMMENT}ptr"
        )

    @cached_property
    def stack_intrinsics_are_overloaded(self) -> bool:
        """Whether `llvm.stacksave` has a pointer suffix. Versions that need it read it without."""
        return self._has(r"@llvm\.stack(?:save|restore)\.p")

    @property
    def claimed_version(self) -> int:
        """The version that the module names. This is cheap, and right for a compiler's output."""
        return self.stated_version or self.clang_version or OWN_VERSION

    @property
    def target(self) -> Target:
        """The version that the text names or, if its spellings disagree, its oldest reader."""
        named = min(self.clang_version or 0, NEWEST_VERSION)
        is_converted = self._ident is not None and self._ident.re is _CONVERTED
        is_consistent = self._oldest_reader <= named and (
            is_converted or named <= self._newest_writer
        )
        version = self.stated_version or (named if is_consistent else self._oldest_reader)
        if self.has_typed_pointers and version <= _LAST_WITH_TYPED_POINTERS:
            return Target(version, typed_pointers=True)
        return Target(version, None if self.typed_pointers else False)

    @property
    def is_older_than_ours(self) -> bool:
        """Whether anything shows that the text is from before LLVM 22."""
        if self.stated_version:
            return self.stated_version < OWN_VERSION
        if self._oldest_reader >= OWN_VERSION:
            return False
        return min(self.claimed_version, self._newest_writer) < OWN_VERSION

    @property
    def may_be_newer_than_ours(self) -> bool:
        """Whether the text may be from a version after LLVM 22."""
        if self.stated_version:
            return self.stated_version > OWN_VERSION
        if self.claimed_version > OWN_VERSION or self._oldest_reader > OWN_VERSION:
            return True
        return not self._ident and self._newest_writer > OWN_VERSION

    def reads(self, change: Change) -> bool:
        """Whether the text's own version reads a spelling that llvmlite does not."""
        if self.stated_version:
            return change.is_read_by(self.stated_version)
        if change.first > OWN_VERSION:
            return self.may_be_newer_than_ours
        if self._is_generated:
            # LLVM prints what old bitcode holds, even if its parser cannot read that text.
            return any(change.matches(self._text))
        # A build from before a release may still write what the release refuses.
        named = self.clang_version or 0
        if self._ident and self._ident[2]:
            named -= 1
        if max(named, self._oldest_reader) > change.last:
            return False
        newest = _LAST_WITH_TYPED_POINTERS if self.has_typed_pointers else NEWEST_VERSION
        return min(newest, named or newest) <= change.last or any(change.matches(self._text))

    def hinted(self, text: str, changes: Iterable[Change]) -> list[Change]:
        """Select the `changes` whose hint is in `text`, which is usually this dialect's text."""
        return hinted(self._vocabulary if text is self._text else vocabulary_of(text), changes)

    @cached_property
    def _vocabulary(self) -> str:
        return vocabulary_of(self._text)

    @cached_property
    def _version_clues(self) -> list[Change]:
        return hinted(self._vocabulary, (change for change in CHANGES if change.shows_version))

    @cached_property
    def _oldest_reader(self) -> int:
        """The first version that has all of the text's newer spellings."""
        newest_first = sorted(self._version_clues, key=lambda change: -change.first)
        firsts = (change.first for change in newest_first if any(change.matches(self._text)))
        return next(firsts, OLDEST_VERSION)

    @cached_property
    def _newest_writer(self) -> int:
        """The last version that would still write all of the text's older spellings."""
        if self.has_typed_pointers:
            return _LAST_WITH_TYPED_POINTERS
        dropped = (change for change in self._version_clues if change.last < NEWEST_VERSION)
        versions = [change.last for change in dropped if any(change.matches(self._text))]
        versions += (last for last, spelling in LAST_WRITTEN if self._has(spelling))
        return min(versions, default=NEWEST_VERSION)

    @cached_property
    def has_typed_pointers(self) -> bool:
        """Whether the text has a typed pointer, and no opaque one."""
        return self.typed_pointers and scan.find(self._text, "*") >= 0

    @cached_property
    def _ident(self) -> re.Match[str] | None:
        return _CONVERTED.search(self._text) or _CLANG_VERSION.search(self._text)

    def pointer_type(self, pointee: Type = I8, address_space: int = 0) -> PointerType:
        """Return a pointer type, which points to `pointee` only if pointers are typed."""
        if not self.typed_pointers:
            return opaque_pointer(address_space)
        return PointerType(I8 if pointee == VOID else pointee, address_space)

    def _has(self, expression: str) -> bool:
        if expression not in self._has_pattern:
            self._has_pattern[expression] = any(scan.matches(pattern(expression), self._text))
        return self._has_pattern[expression]


@lru_cache
def opaque_pointer(address_space: int) -> PointerType:
    return PointerType(None, address_space)


def intrinsic_name(base: str, *overloads: Type) -> str:
    """Append the overloaded types to an intrinsic's name, as in `llvm.memcpy.p0.p1.i64`."""
    return ".".join([base, *map(_mangle, overloads)])


@lru_cache(maxsize=4096)
def intrinsic_base(reference: str) -> str:
    """Return `llvm.fshl` for `@llvm.fshl.i32`, and "" for a value that is not an intrinsic."""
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
