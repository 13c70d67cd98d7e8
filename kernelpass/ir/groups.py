"""Attribute groups (`attributes #0 = { ... }`). They are shared, so none is ever changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.ir.attributes import NO_ATTRIBUTES, Attribute, Attributes
from kernelpass.ir.entity import Entity

if TYPE_CHECKING:
    from kernelpass.ir.module import Module


class AttributeGroups:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.definitions: dict[str, list[Entity]] = {}
        self._contents: dict[str, Attributes] = {}
        self._resolved: dict[Attributes, Attributes] = {}
        self._made: dict[Attributes, Attributes] = {}
        self._next_number: int | None = None

    def resolve(self, written: Attributes) -> Attributes:
        """`written`, with each `#0` replaced by what is in that group."""
        if written not in self._resolved:
            self._resolved[written] = self._expand(written)
        return self._resolved[written]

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
                self._next_number = max((int(key[1:]) for key in self.definitions), default=-1) + 1
            label = f"#{self._next_number}"
            self._next_number += 1
            listed = " ".join(attribute.spell_in_group() for attribute in attributes)
            text = f"attributes {label} = {{ {listed} }}"
            self._module._entities.place(Entity(self._module, "attributes", text))
            self._contents[label] = attributes
            self._made[attributes] = Attributes([Attribute(label)])
        return self._made[attributes]

    def _content(self, label: str) -> Attributes:
        if label not in self._contents:
            read = self._module._reader.read_attribute_group
            self._contents[label] = Attributes(
                attribute for each in self.definitions.get(label, ()) for attribute in read(each)
            )
        return self._contents[label]
