"""Resolve and create attribute groups, such as `attributes #0 = { nounwind }`.

Functions and calls share groups, so an edit creates a new group and never changes an existing one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.ir.attributes import NO_ATTRIBUTES, Attribute, Attributes
from kernelpass.ir.code.entity import Verbatim
from kernelpass.ir.syntax import scan

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class AttributeGroups:
    """The attribute groups of one module, by label (`#0`)."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self.definitions: dict[str, list[Verbatim]] = {}
        self._contents: dict[str, Attributes] = {}
        self._resolved: dict[Attributes, Attributes] = {}
        self._new_groups: dict[Attributes, Attributes] = {}
        self._next_number: int | None = None

    def resolve(self, attributes: Attributes) -> Attributes:
        """Return `attributes` with each group reference replaced by the group's contents."""
        resolved = self._resolved.get(attributes)
        if resolved is None:
            resolved = self._resolved[attributes] = self._expand(attributes)
        return resolved

    def _expand(self, attributes: Attributes) -> Attributes:
        expanded: list[Attribute] = []
        for attribute in attributes:
            if attribute.name[:1] == "#" and not attribute.is_string:
                expanded += self._content(attribute.name)
            else:
                expanded.append(attribute)
        return Attributes(expanded)

    def refer_to(self, attributes: Attributes) -> Attributes:
        """Return a reference to a group with `attributes`, adding the group on first request."""
        if not attributes:
            return NO_ATTRIBUTES
        if attributes not in self._new_groups:
            if self._next_number is None:
                self._next_number = self._first_free_number()
            label = f"#{self._next_number}"
            self._next_number += 1
            contents = " ".join(attribute.spell_in_group() for attribute in attributes)
            text = f"attributes {label} = {{ {contents} }}"
            self.definitions[label] = [Verbatim(self._module, "attributes", text, label)]
            self._module._entities.place(self.definitions[label][0])
            self._contents[label] = attributes
            self._new_groups[attributes] = Attributes([Attribute(label)])
        return self._new_groups[attributes]

    def forget(self, label: str) -> None:
        """Remove a group from the tables. The caller erases its entities."""
        if self.definitions.pop(label, None):
            self._new_groups = {
                contents: reference
                for contents, reference in self._new_groups.items()
                if label not in reference
            }

    def _first_free_number(self) -> int:
        """Return a number above every group that the source defines or refers to.

        The source may refer to a group that it does not define, which LLVM treats as empty.
        """
        number = max((int(label[1:]) for label in self.definitions), default=-1) + 1
        matches = scan.numbers_from(number, "#", self._module.source.text)
        undefined = [int(match[0][1:]) for match in matches if len(match[0]) < 12]
        return max(undefined) + 1 if undefined else number

    def _content(self, label: str) -> Attributes:
        if label not in self._contents:
            read = self._module._reader.read_attribute_group
            self._contents[label] = Attributes(
                attribute
                for definition in self.definitions.get(label, ())
                for attribute in read(definition)
            )
        return self._contents[label]
