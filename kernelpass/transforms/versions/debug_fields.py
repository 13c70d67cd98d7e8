"""Adapt the fields of debug nodes to what the target version reads.

A field or a flag that the version lacks is dropped, and a language becomes a close relative. A kind
of node, a tag or an encoding that it lacks is refused, since other nodes depend on what it says.
"""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache

from kernelpass import ir
from kernelpass.transforms.versions import lists
from kernelpass.transforms.versions.searching import code_of, error_at, whole_word

# The fields of a numbered node end before the next `=`. Expressions and lists have no fields.
_NODE = re.compile(r"!((?!DIExpression|DIArgList)(?:Generic)?DI\w+)\s*\((?=([^=]*))")
_NUMBER = re.compile(r"(?<=[ !])\d+")
_FIELDS_WITH_HARMLESS_DEFAULTS = ("cc", "enumKind", "nameTableKind", "runtimeLang")
# A language becomes the entry for the first pattern that matches its name.
_OLDER_LANGUAGES = {
    "C_plus_plus|CPP|HIP|HLSL|Metal|SYCL": "DW_LANG_C_plus_plus_14",
    r"_C\d\d$": "DW_LANG_C11",
    "Ada": "DW_LANG_Ada95",
    "Fortran": "DW_LANG_Fortran08",
    "": "DW_LANG_C",
}


class _UnreadError(Exception):
    """The version lacks what the message names, which the text spells as `word`."""

    def __init__(self, message: str, word: str) -> None:
        super().__init__(message)
        self.word = word


def reads_debug_nodes(code: str, reader: lists.TargetVersion) -> bool:
    """Return whether `reader` can parse all debug nodes in `code` without conversion."""
    try:
        return not _kinds_to_change(code, reader)
    except _UnreadError:
        return False


def with_readable_debug_nodes(
    text: str, code: str, reader: lists.TargetVersion, source: ir.Source
) -> str:
    """Adapt the debug nodes in `text`. `code` is that text without strings and comments."""
    try:
        kinds = _kinds_to_change(code, reader)
    except _UnreadError as error:
        message = f"LLVM {reader.version} has no {error}; strip-debug removes debug info"
        raise error_at(source, whole_word(error.word), message) from None
    if not kinds:
        return text
    return _rewrite_nodes(text, re.compile(rf"!({'|'.join(kinds)})\s*\("), reader)


def _kinds_to_change(code: str, reader: lists.TargetVersion) -> set[str]:
    """Find the kinds of node that have a field to respell or drop.

    Nodes that differ only in their numbers and strings are examined once.
    """
    kinds: set[str] = set()
    if not _NODE.search(code):
        return kinds
    for kind, rest in sorted(set(_NODE.findall(_NUMBER.sub("0", code)))):
        if reader.lacks(_readers(kind).get("()")):
            raise _UnreadError(f"!{kind}", f"!{kind}")
        for field in ir.scan.split_list(rest, 0)[0]:
            if _readable_field(kind, field, reader) != field:
                kinds.add(kind)
    return kinds


def _rewrite_nodes(text: str, heads: re.Pattern[str], reader: lists.TargetVersion) -> str:
    pieces = []
    copied = 0
    for head in ir.scan.matches(heads, text):
        if head.start() < copied:
            continue  # This node stands in a field of the one before.
        fields, end = ir.scan.split_list(text, head.end())
        kept = []
        for field in fields:
            if readable := _readable_field(head[1], field, reader):
                kept.append(_rewrite_nodes(readable, heads, reader) if "(" in field else readable)
        pieces += [text[copied : head.end()], ",".join(kept).removeprefix(" ")]
        copied = end
    return "".join([*pieces, text[copied:]])


def _readable_field(kind: str, field: str, reader: lists.TargetVersion) -> str:
    """Respell `name: value` for the reader. The result is empty if the field is to be dropped."""
    name, _, value = (part.strip() for part in code_of(field).partition(":"))
    if not value:
        return field
    readers = _readers(kind)
    if name in readers and reader.lacks(readers[name]):
        return ""
    form = _form_of(value)
    if form == "word" and name == "tag" and "tag:word" not in readers:
        form = value
    if reader.lacks(readers.get(f"{name}:{form}")):
        what = value if form == value else f"{form} for '{name}'"
        raise _UnreadError(f"{what} in !{kind}", value if form == value else name)
    words = [word.strip() for word in value.split("|")] if form == "word" else []
    enumerators = lists.readers("debug_enumerators")
    unread = [word for word in words if word[:1].isalpha() and reader.lacks(enumerators.get(word))]
    if not unread:
        return field
    if name in ("flags", "spFlags"):
        flags = [word for word in words if word not in unread]
        return f" {name}: {' | '.join(flags)}" if flags else ""
    if name == "language":
        older = (new for old, new in _OLDER_LANGUAGES.items() if re.search(old, value))
        return f" {name}: {next(older)}"
    if name in _FIELDS_WITH_HARMLESS_DEFAULTS:
        return ""
    raise _UnreadError(unread[0], unread[0])


def _form_of(value: str) -> str:
    """Classify the value of a field as the list `debug_nodes` does."""
    if value.startswith('"'):
        return "string"
    if re.fullmatch(r"-?\d+|[us]0x\w+", value):
        return "number"
    return "word" if re.fullmatch(r"\w+(\s*\|\s*\w+)*", value) else "node"


@cache
def _readers(kind: str) -> dict[str, set[int]]:
    """Map each `field:form` of a kind, and each `field`, to the versions that read it."""
    readers: dict[str, set[int]] = defaultdict(set)
    for group in lists.groups("debug_nodes"):
        if group.detail == kind:
            for name in group.names:
                readers[name] |= group.versions
                readers[name.partition(":")[0]] |= group.versions
    return dict(readers)
