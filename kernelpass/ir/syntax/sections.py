"""A printed module in sections, so that it can be verified in shares and compared with another.

All here goes by the text alone, and knows nothing of what a pass did.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import canonical

_PART_SIZE = 1 << 18
_GLOBALS = ("function", "variable", "alias")
# New sections of these kinds can only give a meaning to what was an error.
_HARMLESS_ADDITIONS = (*_GLOBALS, "type", "comdat", "metadata")


class Section(NamedTuple):
    """A top-level entity with the trivia around it. One with no `kind` holds any other text."""

    kind: str
    label: str  # such as `@f` or `#0`
    lead: str
    text: str = ""  # up to the brace of a body
    trail: str = ""
    body: str | None = None

    def pieces(self, keeps_body: bool = True) -> tuple[str, ...]:
        if self.body is None:
            return self.lead, self.text, self.trail
        return (
            self.lead,
            self.text,
            "{",
            self.body if keeps_body else " unreachable ",
            "}",
            self.trail,
        )


def text_parts(sections: Sequence[Section], bodies: Container[str] | None = None) -> Iterator[str]:
    """The text, a part at a time, which spares copies of a large module.

    No part ends inside a token or comment. A body whose label is not in `bodies` is `unreachable`.
    """
    pieces: list[str] = []
    size = 0
    for section in sections:
        keeps_body = bodies is None or section.label in bodies
        pieces += section.pieces(keeps_body)
        size += len(section.text) + (len(section.body or "") if keeps_body else 0)
        if size > _PART_SIZE:
            yield "".join(pieces)
            pieces, size = [], 0
    yield "".join(pieces)


def body_sizes(sections: Sequence[Section]) -> dict[str, int]:
    return {each.label: len(each.body) for each in sections if each.body is not None}


def has_independent_bodies(sections: Sequence[Section]) -> bool:
    """Whether the module is valid exactly if it is so with each of its bodies alone."""
    bodies = [each.body for each in sections if each.body]

    def any_body_has(word: str) -> bool:
        return any(word in body for body in bodies)

    # LLVM checks each of these against the bodies of other functions.
    return not (
        any("blockaddress" in each.text or "!DIAssignID(" in each.text for each in sections)
        or any_body_has("blockaddress")
        or any_body_has("@llvm.localrecover")
        or (any_body_has("@llvm.dbg.") and any_body_has("#dbg_"))
    )


def unaffected_bodies(before: Sequence[Section], after: Sequence[Section]) -> set[str]:
    """The labels of the bodies that are the same in both, with all that they could refer to."""
    old, new = ({(each.kind, each.label, each.text) for each in text} for text in (before, after))
    changed, new_groups = set(), set()
    for kind, label, text in old ^ new:
        is_added = (kind, label, text) in new
        if kind in _GLOBALS:
            changed.add(canonical(label))
        elif kind == "attributes" and is_added:
            new_groups.add(int(label[1:]))  # LLVM takes an undefined group for an empty one
        elif not is_added or kind not in _HARMLESS_ADDITIONS:
            return set()

    reference_of = cache(lambda name: canonical(f"@{name}"))

    def names_what_changed(text: str) -> bool:
        if new_groups and any(scan.numbers_from(min(new_groups), "#", text)):
            return True
        return not changed.isdisjoint(map(reference_of, scan.possible_globals(text)))

    kept = [
        each for each in after if each.kind in _GLOBALS and canonical(each.label) not in changed
    ]
    # A header that only stayed the same as text, such as an alias of what changed, counts too.
    changed.update([canonical(each.label) for each in kept if names_what_changed(each.text)])
    bodies = {each.label: each.body for each in before if each.body is not None}
    return {
        each.label
        for each in kept
        if each.body is not None
        and each.body == bodies.get(each.label)
        and canonical(each.label) not in changed
        and not names_what_changed(each.body)
    }
