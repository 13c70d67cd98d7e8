"""The attributes of functions, arguments and calls. They are immutable: edits make a new set."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir.opcodes import words
from kernelpass.ir.syntax.lexer import check_keyword, pattern, quote
from kernelpass.ir.types import Type, check_type

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

# These are LLVM's attribute keywords. A string attribute with the same name is unrelated to them.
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
# The index of an access is a bit mask, with 1 for reading and 2 for writing.
_MEMORY_ACCESS = ("none", "read", "write", "readwrite")
_ARGUMENT_MEMORY_ONLY = ("argmemonly", "inaccessiblemem_or_argmemonly")
_VALID_ON_ANY_TYPE = ("noundef", "inreg")


class Attribute(NamedTuple):
    """One attribute, such as `nounwind`, `align 4`, `byval(%pair)` or `"key"="value"`.

    `name` is the keyword or key. `value` is the argument as text or as a type, or None if there is
    none. `is_string` marks a string attribute, which is printed in quotes.
    """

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
        """The name under which `Attributes` stores this attribute.

        A string attribute that is named like a keyword gets quotes, so that the two cannot clash.
        """
        needs_quotes = self.is_string and (self.name in _KEYWORDS or self.name.startswith('"'))
        return f'"{self.name}"' if needs_quotes else self.name

    def spell_in_group(self) -> str:
        """Spell the attribute for an attribute group, where `align 4` is written `align=4`."""
        if self.name in ("align", "alignstack") and not self.is_string:
            return f"{self.name}={self.value}"
        return str(self)


class Attributes:
    """An immutable, ordered set of attributes. Test for one with `"noalias" in attributes`.

    Methods that take a name compare it with `Attribute.key`.
    """

    __slots__ = ("_by_name", "_hash")

    def __init__(self, attributes: Iterable[Attribute | str] = ()) -> None:
        self._by_name: dict[str, Attribute] = {}
        for attribute in attributes:
            if isinstance(attribute, str):
                if not _KEYWORD.fullmatch(attribute):
                    raise EditError(
                        f"{attribute!r} is not an attribute keyword: use Attribute(...)"
                    )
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
        """Return the attribute called `name`, or None if it is absent."""
        return self._by_name.get(name)

    def type_of(self, name: str) -> Type | None:
        """Return the type argument of an attribute such as `byval(%pair)`, or None."""
        attribute = self.get(name)
        return attribute.value if attribute and isinstance(attribute.value, Type) else None

    @property
    def align(self) -> int | None:
        """The value of the `align` attribute, or None if it is absent."""
        attribute = self.get("align")
        return int(str(attribute.value)) if attribute else None

    def adding(self, *attributes: Attribute | str) -> Attributes:
        """Return a set that also has `attributes`, which replace any of the same name."""
        return Attributes([*self, *attributes])

    def without(self, *names: str) -> Attributes:
        """Return a set without the attributes called `names`."""
        if self._by_name.keys().isdisjoint(names):
            return self
        return Attributes(attribute for key, attribute in self._by_name.items() if key not in names)

    def only(self, *names: str) -> Attributes:
        """Return a set with only the attributes called `names`."""
        if self._by_name.keys().isdisjoint(names):
            return NO_ATTRIBUTES
        return Attributes(attribute for key, attribute in self._by_name.items() if key in names)

    def without_pointer_attributes(self) -> Attributes:
        """Return the attributes that stay valid when a pointer argument becomes an integer."""
        return Attributes(attribute for attribute in self if _is_valid_on_integer(attribute))

    def memory_effects(self) -> dict[str, str]:
        """Map each kind of memory to its access: `none`, `read`, `write` or `readwrite`.

        The keys are `argmem`, `inaccessiblemem`, any further location that the text names, and
        `other` for the rest. Older attributes such as `argmemonly readonly` are understood too.
        """
        if memory := self.get("memory"):
            entries = [entry.rpartition(":") for entry in str(memory.value).split(",")]
            effects = {kind.strip() or "other": access.strip() for kind, _, access in entries}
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
        """Return attributes that allow on other memory whatever access is allowed on `argmem`.

        A function needs this once its pointer arguments have become integer addresses.
        """
        if "memory" not in self:
            restricted = any(name in self for name in _ARGUMENT_MEMORY_ONLY)
            return self.without(*_ARGUMENT_MEMORY_ONLY) if restricted else self
        effects = self.memory_effects()
        if not set(effects.values()) <= set(_MEMORY_ACCESS):
            return self.without("memory")
        other = effects.pop("other")
        mask = _MEMORY_ACCESS.index(other) | _MEMORY_ACCESS.index(effects["argmem"])
        widened = _MEMORY_ACCESS[mask]
        if widened == other:
            return self
        exceptions = [f"{kind}: {access}" for kind, access in effects.items() if access != widened]
        return self.adding(Attribute("memory", ", ".join([widened, *exceptions])))


def _is_valid_on_integer(attribute: Attribute) -> bool:
    if attribute.is_string:
        # SYCL's pointer properties, such as "sycl-alignment", would become SPIR-V decorations.
        return not attribute.name.startswith("sycl-")
    return attribute.name in _VALID_ON_ANY_TYPE


NO_ATTRIBUTES = Attributes()


AttributesLike = Iterable[Attribute | str]


def as_attributes(attributes: AttributesLike, module: Module | None) -> Attributes:
    """Convert what a caller passed to `Attributes`, and check that it is valid in `module`.

    A single `Attribute` and a string of space-separated keywords are accepted too.
    """
    if not isinstance(attributes, Attributes):
        if not isinstance(attributes, Iterable):
            raise EditError(f"expected attributes, not {attributes!r}")
        if isinstance(attributes, Attribute):
            attributes = [attributes]
        elif isinstance(attributes, str):
            attributes = attributes.split()
        attributes = Attributes(attributes)
    for attribute in attributes:
        if not attribute.is_string:
            check_keyword(attribute.name, "attribute keyword")
        if isinstance(attribute.value, Type):
            check_type(attribute.value, module)
    return attributes
