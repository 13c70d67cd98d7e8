"""A printed module as a list of sections, for verifying its bodies separately or only once.

These functions look at the text alone, and do not rely on what a pass reports having changed.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import canonical

_PART_SIZE = 1 << 18
_GLOBALS = ("function", "variable", "alias")
# Adding a section of one of these kinds cannot change the meaning of a body that was valid.
_HARMLESS_ADDITIONS = (*_GLOBALS, "type", "comdat", "metadata")


class Section(NamedTuple):
    """The text of one top-level entity, with the white space and comments around it.

    `kind` is a word such as `function` or `attributes`. It is empty for text that is not an entity,
    such as the end of the file. `label` is a reference such as `@f` or `#0`. For a function
    definition, `text` ends before the opening brace and `body` is the text between the braces.
    """

    kind: str
    label: str
    lead: str
    text: str = ""
    trail: str = ""
    body: str | None = None

    def pieces(self, keeps_body: bool = True) -> tuple[str, ...]:
        """Return the strings to print. Without `keeps_body`, a body becomes `unreachable`."""
        if self.body is None:
            return self.lead, self.text, self.trail
        body = self.body if keeps_body else " unreachable "
        return self.lead, self.text, "{", body, "}", self.trail


def text_parts(sections: Sequence[Section], bodies: Container[str] | None = None) -> Iterator[str]:
    """Yield the text of the module in parts, which avoids copying a large module whole.

    No part ends inside a token or comment. If `bodies` is given, the body of each function whose
    label it lacks is replaced by `unreachable`.
    """
    pieces: list[str] = []
    size = 0
    for section in sections:
        keeps_body = bodies is None or section.label in bodies
        pieces += section.pieces(keeps_body)
        size += len(section.text) + (len(section.body or "") if keeps_body else 0)
        if size > _PART_SIZE:
            yield "".join(pieces)
            pieces = []
            size = 0
    yield "".join(pieces)


def body_sizes(sections: Sequence[Section]) -> dict[str, int]:
    """Map the label of each function definition to the length of its body's text."""
    return {section.label: len(section.body) for section in sections if section.body is not None}


def has_independent_bodies(sections: Sequence[Section]) -> bool:
    """Return whether verifying each body separately is equivalent to verifying the module."""
    bodies = [section.body for section in sections if section.body]

    def any_body_has(word: str) -> bool:
        return any(word in body for body in bodies)

    # LLVM's verifier checks these constructs against the bodies of other functions.
    return not (
        any(
            "blockaddress" in section.text or "!DIAssignID(" in section.text for section in sections
        )
        or any_body_has("blockaddress")
        or any_body_has("@llvm.localrecover")
        or (any_body_has("@llvm.dbg.") and any_body_has("#dbg_"))
    )


def unaffected_bodies(before: Sequence[Section], after: Sequence[Section]) -> set[str]:
    """Return the labels of the bodies that are unchanged, along with all they could refer to."""
    old = {(section.kind, section.label, section.text) for section in before}
    new = {(section.kind, section.label, section.text) for section in after}
    changed_globals = set()
    new_groups = set()
    for kind, label, text in old ^ new:
        is_added = (kind, label, text) in new
        if kind in _GLOBALS:
            changed_globals.add(canonical(label))
        elif kind == "attributes" and is_added:
            # A body may have used this group already, since LLVM reads an undefined one as empty.
            new_groups.add(int(label[1:]))
        elif not is_added or kind not in _HARMLESS_ADDITIONS:
            return set()

    reference_of = cache(lambda name: canonical(f"@{name}"))

    def refers_to_change(text: str) -> bool:
        if new_groups and any(scan.numbers_from(min(new_groups), "#", text)):
            return True
        return not changed_globals.isdisjoint(map(reference_of, scan.possible_globals(text)))

    same_headers = [
        section
        for section in after
        if section.kind in _GLOBALS and canonical(section.label) not in changed_globals
    ]
    # A global also counts as changed if its header refers to a change, as an alias may.
    changed_globals.update(
        [canonical(section.label) for section in same_headers if refers_to_change(section.text)]
    )
    old_bodies = {section.label: section.body for section in before if section.body is not None}
    return {
        section.label
        for section in same_headers
        if section.body is not None
        and section.body == old_bodies.get(section.label)
        and canonical(section.label) not in changed_globals
        and not refers_to_change(section.body)
    }
