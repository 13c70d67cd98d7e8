"""Attributes of functions, arguments and calls: immutable, so an edit makes a new set."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir.opcodes import words
from kernelpass.ir.syntax.lexer import check_keyword, pattern, quote
from kernelpass.ir.types import Type, check_type

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

# LLVM's keywords. A quoted attribute of the same name is another thing, and means nothing to LLVM.
_KEYWORDS = words(
    """align alignstack allocalign allockind allocptr allocsize alwaysinline argmemonly builtin
    byref byval captures cold convergent coro_elide_safe coro_only_destroy_when_complete
    dead_on_return dead_on_unwind denormal_fpenv dereferenceable dereferenceable_or_null
    disable_sanitizer_instrumentation elementtype flatten fn_ret_thunk_extern hot hybrid_patchable
    immarg inaccessiblemem_or_argmemonly inaccessiblememonly inalloca initializes inlinehint inreg
    jumptable memory minsize mustprogress naked nest noalias nobuiltin nocallback nocapture
    nocf_check nocreateundeforpoison nodivergencesource noduplicate noext nofpclass nofree
    noimplicitfloat noinline noipa nomerge nonlazybind nonnull nooutline noprofile norecurse
    noredzone noreturn nosanitize_bounds nosanitize_coverage nossp nosync noundef nounwind
    null_pointer_is_valid optdebug optforfuzzing optnone optsize preallocated presplitcoroutine
    range readnone readonly returned returns_twice safestack sanitize_address sanitize_alloc_token
    sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability
    sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack
    signext skipprofile speculatable speculative_load_hardening sret ssp sspreq sspstrong strictfp
    swiftasync swifterror swiftself uwtable vscale_range willreturn writable writeonly zeroext"""
)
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

    @property
    def key(self) -> str:
        """What to ask `Attributes` for: the name, in quotes if it only looks like a keyword."""
        is_disguised = self.is_string and (self.name in _KEYWORDS or self.name.startswith('"'))
        return f'"{self.name}"' if is_disguised else self.name

    def spell_in_group(self) -> str:
        if self.name in ("align", "alignstack") and not self.is_string:
            return f"{self.name}={self.value}"
        return str(self)


class Attributes:
    """An ordered set of attributes. `"noalias" in attributes` asks by `Attribute.key`."""

    __slots__ = ("_by_name", "_hash")

    def __init__(self, attributes: Iterable[Attribute | str] = ()) -> None:
        self._by_name: dict[str, Attribute] = {}
        for attribute in attributes:
            if isinstance(attribute, str):
                if not _KEYWORD.fullmatch(attribute):
                    raise EditError(f"{attribute!r} is no attribute keyword: use Attribute(...)")
                attribute = Attribute(attribute)
            elif not isinstance(attribute, Attribute):
                raise EditError(f"expected an attribute, not {attribute!r}")
            self._by_name[attribute.key] = attribute
        self._hash = hash(frozenset(self._by_name.values()))

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Attributes) and self._by_name == other._by_name)

    def __hash__(self) -> int:
        return self._hash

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
        if self._by_name.keys().isdisjoint(names):
            return self
        return Attributes(each for key, each in self._by_name.items() if key not in names)

    def only(self, *names: str) -> Attributes:
        if self._by_name.keys().isdisjoint(names):
            return NO_ATTRIBUTES
        return Attributes(each for key, each in self._by_name.items() if key in names)

    def without_pointer_attributes(self) -> Attributes:
        """What stays valid when a pointer argument becomes an integer."""
        return Attributes(
            each
            for each in self
            # SYCL's properties of a pointer, such as "sycl-alignment", become decorations.
            if (
                not each.name.startswith("sycl-")
                if each.is_string
                else each.name in _VALID_ON_ANY_TYPE
            )
        )

    def memory_effects(self) -> dict[str, str]:
        """The access (`none`, `read`, `write`, `readwrite`) to each kind of memory.

        The keys are `argmem`, `inaccessiblemem`, any other that is spelled out, and `other` for
        the rest, whether the text says `memory(...)` or `argmemonly readonly`.
        """
        if memory := self.get("memory"):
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


AttributesLike = Iterable[Attribute | str]


def as_attributes(given: AttributesLike, module: Module | None) -> Attributes:
    """What was assigned to a property, checked for `module`."""
    if not isinstance(given, Attributes):
        if not isinstance(given, Iterable):
            raise EditError(f"expected attributes, not {given!r}")
        single = [given] if isinstance(given, Attribute) else given
        given = Attributes(given.split() if isinstance(given, str) else single)
    for each in given:
        if not each.is_string:
            check_keyword(each.name, "attribute keyword")
        if isinstance(each.value, Type):
            check_type(each.value, module)
    return given
