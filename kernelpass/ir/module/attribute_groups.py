"""Attribute groups (`attributes #0 = { ... }`). They are shared, so none is ever changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.ir.attributes import NO_ATTRIBUTES, Attribute, Attributes
from kernelpass.ir.code.entity import Verbatim
from kernelpass.ir.syntax import scan

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class AttributeGroups:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.definitions: dict[str, list[Verbatim]] = {}
        self._contents: dict[str, Attributes] = {}
        self._resolved: dict[Attributes, Attributes] = {}
        self._made: dict[Attributes, Attributes] = {}
        self._next_number: int | None = None

    def resolve(self, written: Attributes) -> Attributes:
        """`written`, with each `#0` replaced by what is in that group."""
        resolved = self._resolved.get(written)
        if resolved is None:
            resolved = self._resolved[written] = self._expand(written)
        return resolved

    def _expand(self, written: Attributes) -> Attributes:
        parts = [
            self._content(each.name) if each.name[:1] == "#" and not each.is_string else [each]
            for each in written
        ]
        return Attributes(attribute for part in parts for attribute in part)

    def refer_to(self, attributes: Attributes) -> Attributes:
        """What to write for `attributes`: the number of a new group that holds them."""
        if not attributes:
            return NO_ATTRIBUTES
        if attributes not in self._made:
            if self._next_number is None:
                self._next_number = self._first_free_number()
            label = f"#{self._next_number}"
            self._next_number += 1
            listed = " ".join(attribute.spell_in_group() for attribute in attributes)
            text = f"attributes {label} = {{ {listed} }}"
            self.definitions[label] = [Verbatim(self._module, "attributes", text, label)]
            self._module._entities.place(self.definitions[label][0])
            self._contents[label] = attributes
            self._made[attributes] = Attributes([Attribute(label)])
        return self._made[attributes]

    def forget(self, label: str) -> None:
        if self.definitions.pop(label, None):
            self._made = {
                key: written for key, written in self._made.items() if label not in written
            }

    def _first_free_number(self) -> int:
        """Text may use a group that it does not define, which LLVM takes for an empty one."""
        number = max((int(label[1:]) for label in self.definitions), default=-1) + 1
        used = scan.numbers_from(number, "#", self._module.source.text)
        return max((int(each[0][1:]) + 1 for each in used if len(each[0]) < 12), default=number)

    def _content(self, label: str) -> Attributes:
        if label not in self._contents:
            read = self._module._reader.read_attribute_group
            self._contents[label] = Attributes(
                attribute for each in self.definitions.get(label, ()) for attribute in read(each)
            )
        return self._contents[label]
