"""Attributes of functions, arguments and calls: immutable, so an edit makes a new set."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir.text.lexer import pattern, quote
from kernelpass.ir.types import Type

_KEYWORD = pattern(r"[a-z_][a-z_0-9]*")
_MEMORY_ACCESS = ("none", "read", "write", "readwrite")  # the index has a bit for each of the two
_ARGUMENT_MEMORY_ONLY = ("argmemonly", "inaccessiblemem_or_argmemonly")
_VALID_ON_ANY_TYPE = ("noundef", "inreg")


class Attribute(NamedTuple):
    """`nounwind`, `align 4`, `byval(%pair)`, or with `is_string`, `"key"="value"`."""

    name: str
    value: str | Type | None = None
    is_string: bool = False

    def __str__(self) -> str:
        if self.is_string:
            key = quote(self.name)
            return key if self.value is None else f"{key}={quote(str(self.value))}"
        if self.value is None:
            return self.name
        return f"align {self.value}" if self.name == "align" else f"{self.name}({self.value})"

    def spell_in_group(self) -> str:
        if self.name in ("align", "alignstack") and not self.is_string:
            return f"{self.name}={self.value}"
        return str(self)


class Attributes:
    """An ordered set of attributes. `"noalias" in attributes` asks by name."""

    def __init__(self, attributes: Iterable[Attribute | str] = ()) -> None:
        self._by_name: dict[str, Attribute] = {}
        for attribute in attributes:
            if isinstance(attribute, str):
                if not _KEYWORD.fullmatch(attribute):
                    raise EditError(f"{attribute!r} is no attribute keyword: use Attribute(...)")
                attribute = Attribute(attribute)
            self._by_name[attribute.name] = attribute

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Attributes) and self._by_name == other._by_name

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self))

    def __str__(self) -> str:
        return " ".join(map(str, self._by_name.values()))

    def __repr__(self) -> str:
        return f"<Attributes {self}>"

    def get(self, name: str) -> Attribute | None:
        return self._by_name.get(name)

    def type_of(self, name: str) -> Type | None:
        """The type in an attribute such as `byval(%pair)`."""
        attribute = self.get(name)
        return attribute.value if attribute and isinstance(attribute.value, Type) else None

    @property
    def align(self) -> int | None:
        attribute = self.get("align")
        return int(str(attribute.value)) if attribute else None

    def adding(self, *attributes: Attribute | str) -> Attributes:
        return Attributes([*self, *attributes])

    def without(self, *names: str) -> Attributes:
        return Attributes(attribute for attribute in self if attribute.name not in names)

    def only(self, *names: str) -> Attributes:
        return Attributes(attribute for attribute in self if attribute.name in names)

    def without_pointer_attributes(self) -> Attributes:
        """What stays valid when a pointer argument becomes an integer."""
        return self._for_integer

    @cached_property
    def _for_integer(self) -> Attributes:
        return Attributes(
            each for each in self if each.is_string or each.name in _VALID_ON_ANY_TYPE
        )

    def memory_effects(self) -> dict[str, str]:
        """The access (`none`, `read`, `write`, `readwrite`) to each kind of memory.

        The keys are `argmem`, `inaccessiblemem`, any other that is spelled out, and `other` for
        the rest, whether the text says `memory(...)` or `argmemonly readonly`.
        """
        if (memory := self.get("memory")) and not memory.is_string:
            entries = [entry.rpartition(":") for entry in str(memory.value).split(",")]
            effects = {place.strip() or "other": access.strip() for place, _, access in entries}
            other = effects.get("other", "none")
            return {"other": other, "argmem": other, "inaccessiblemem": other, **effects}
        limits = {"readnone": "none", "readonly": "read", "writeonly": "write"}
        access = next((limit for name, limit in limits.items() if name in self), "readwrite")
        effects = dict.fromkeys(("other", "argmem", "inaccessiblemem"), access)
        if "argmemonly" in self:
            effects.update(other="none", inaccessiblemem="none")
        elif "inaccessiblememonly" in self:
            effects.update(other="none", argmem="none")
        elif "inaccessiblemem_or_argmemonly" in self:
            effects.update(other="none")
        return effects

    def with_argument_memory_widened(self) -> Attributes:
        """These attributes for a function that now reaches by address what it had by argument."""
        return self._widened

    @cached_property
    def _widened(self) -> Attributes:
        if "memory" not in self:
            restricted = any(name in self for name in _ARGUMENT_MEMORY_ONLY)
            return self.without(*_ARGUMENT_MEMORY_ONLY) if restricted else self
        effects = self.memory_effects()
        if not set(effects.values()) <= set(_MEMORY_ACCESS):
            return self.without("memory")
        other = effects.pop("other")
        wide = _MEMORY_ACCESS[_MEMORY_ACCESS.index(other) | _MEMORY_ACCESS.index(effects["argmem"])]
        if wide == other:
            return self
        exceptions = [f"{place}: {access}" for place, access in effects.items() if access != wide]
        return self.adding(Attribute("memory", ", ".join([wide, *exceptions])))


NO_ATTRIBUTES = Attributes()
