"""What functions, variables and aliases have in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar, Self, overload

from kernelpass.errors import EditError, KernelpassError
from kernelpass.ir.code.attachments import Annotated, Attached, Attachments
from kernelpass.ir.code.entity import ENTITY_SLOTS, Entity, Lazy
from kernelpass.ir.code.header import KEYWORDS, LOCAL_LINKAGES, REPLACEABLE_LINKAGES, Header
from kernelpass.ir.code.shape import check_alignment
from kernelpass.ir.constants.composites import pointer_cast
from kernelpass.ir.syntax.lexer import name_of, quote, spell_name, unquote
from kernelpass.ir.syntax.slots import Guarded
from kernelpass.ir.types import PointerType, Type
from kernelpass.ir.values import Definition, User, Value

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class _Keyword:
    """A property that is one word of a fixed set, or empty."""

    def __set_name__(self, owner: type, slot: str) -> None:
        self._slot = slot

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: GlobalValue, owner: type) -> str: ...
    def __get__(self, instance: GlobalValue | None, owner: type) -> Self | str:
        return self if instance is None else instance._clause(self._slot)

    def __set__(self, instance: GlobalValue, word: str) -> None:
        instance._set_keyword(self._slot, word)


class GlobalValue(Definition, Annotated, Entity, Guarded):
    """A function, variable or alias. Its properties are kept as clauses, such as `align 4`."""

    __slots__ = (*ENTITY_SLOTS, "_attached", "_header", "_operands")
    _HEAD_CLAUSES: ClassVar[tuple[str, ...]]
    _header: Header

    preemption = _Keyword()
    visibility = _Keyword()
    dll_storage = _Keyword()
    unnamed_addr = _Keyword()

    def __init__(self, module: Module, kind: str, reference: str) -> None:
        """It has no header yet, and is not in the module."""
        self._init_entity(module, kind)
        self._reference = reference
        self._uses = {}
        self._operands = self._attached = ()

    def __str__(self) -> str:
        return self._module._text_of(self)

    @property
    def module(self) -> Module:
        return self._module

    @property
    def name(self) -> str:
        """Empty for a numbered global. Taking a name that is in use is an error."""
        return name_of(self._reference)

    @name.setter
    def name(self, name: str) -> None:
        if name != self.name:
            self._module._symbols.rename(self, name)

    @property
    def value_type(self) -> Type:
        """The type of what the global holds; its own `type` is a pointer to that."""
        return self._header.read_head().type

    @property
    def type(self) -> PointerType:
        dialect = self._module.dialect
        if dialect.typed_pointers:
            return dialect.pointer_type(self.value_type, self.address_space)
        return dialect.pointer_type(address_space=self.address_space)

    @property
    def address_space(self) -> int:
        clause = self._clause("addrspace")
        return int(clause[len("addrspace(") : -1]) if clause else 0

    @property
    def linkage(self) -> str:
        return self._clause("linkage") or "external"

    @linkage.setter
    def linkage(self, linkage: str) -> None:
        self._set_keyword("linkage", "" if linkage == "external" else linkage)
        if linkage in LOCAL_LINKAGES:
            for slot in ("preemption", "visibility", "dll_storage"):
                self._set_clause(slot, "")

    @property
    def is_local(self) -> bool:
        """Whether no other module can name it."""
        return self.linkage in LOCAL_LINKAGES

    @property
    def is_replaceable(self) -> bool:
        """Whether the linker may put a different definition in its place."""
        return self.linkage in REPLACEABLE_LINKAGES

    @property
    def is_declaration(self) -> bool:
        return False

    @property
    def align(self) -> int | None:
        clause = self._clause("align")
        return int(clause.removeprefix("align ")) if clause else None

    @align.setter
    def align(self, align: int | None) -> None:
        check_alignment(align)
        self._set_clause("align", f"align {align:d}" if align else "")

    @property
    def section(self) -> str:
        return unquote(self._clause("section").removeprefix("section "))

    @section.setter
    def section(self, section: str) -> None:
        self._set_clause("section", f"section {quote(section)}" if section else "")

    @property
    def comdat(self) -> str:
        """Assigning a name that the module lacks adds it, as `comdat any`."""
        clause = self._clause("comdat")
        return name_of(clause[len("comdat(") : -1]) if clause else ""

    @comdat.setter
    def comdat(self, name: str) -> None:
        if name:
            self._module._symbols.declare_comdat(name)
        self._set_clause("comdat", f"comdat({spell_name('$', name)})" if name else "")

    @property
    def metadata(self) -> Attachments:
        self._header.read()
        return Attachments(self)

    @property
    def operands(self) -> tuple[Value, ...]:
        self._header.read()
        return self._operands

    @property
    def is_used(self) -> bool:
        """Mostly answered without parsing the text that uses it."""
        return next(self._module._mentions.homes_of_users(self), None) is not None

    @property
    def references(self) -> list[GlobalValue]:
        """The globals that this one names, in debug info too. Parses nothing."""
        return self._module._symbols.named_by(self)

    def erase(self) -> None:
        """Take it out of the module. Raises if anything else still uses it."""
        self._module.erase([self])

    def error(self, message: str) -> KernelpassError:
        """An error that points at this global in the user's file."""
        return self._module.source.error(KernelpassError, message, self._header.offset)

    @contextmanager
    def _being_added(self, after: Entity | None = None) -> Iterator[None]:
        """Add this global to its module, and take it out again if its properties are refused."""
        self._module._symbols.by_reference[self._reference] = self
        self._module._entities.place(self, after)
        try:
            yield
        except EditError:
            self.erase()
            raise

    @contextmanager
    def _changing_type(self) -> Iterator[None]:
        """Afterwards each user casts it back to the pointer type that it knew."""
        self._header.read()
        old_type = self.type
        users = list(self._all_users()) if self._module.dialect.typed_pointers else []
        yield
        if self.type != old_type:
            cast = pointer_cast(self, old_type)
            for user in users:
                if user is not self:
                    user.map_operands({self: cast})

    def _all_users(self) -> Iterable[User]:
        return self._module._mentions.all_users(self)

    def _home(self) -> Lazy:
        return self._header

    def _parts(self) -> Sequence[Lazy]:
        return (self._header,)

    def _check_usable_in(self, module: Module) -> None:
        if self.module._symbols is not module._symbols:
            raise EditError(f"{self._reference} belongs to another module")
        self._check_not_erased()

    def _check_not_erased(self) -> None:
        if not self._is_placed and not self._module._symbols.holds(self):
            raise EditError(f"{self._reference} was erased")

    def _note_edit(self) -> None:
        """Its header is about to change."""
        if not self._is_placed:
            self._check_not_erased()
            self._module._entities.place(self)  # an intrinsic that was used with no declaration

    def _clause(self, slot: str) -> str:
        header = self._header
        if slot in self._HEAD_CLAUSES:
            return (header.head or header.read_head()).clauses.get(slot, "")
        header.read()
        return header.tail.clauses.get(slot, "")

    def _set_keyword(self, slot: str, word: str) -> None:
        if word and word not in KEYWORDS[slot]:
            raise EditError(f"{word!r} is no {slot}: choose from {', '.join(KEYWORDS[slot])}")
        self._set_clause(slot, word or "")

    def _set_clause(self, slot: str, clause: str) -> None:
        if self._clause(slot) == clause:
            return
        header = self._header
        if slot in self._HEAD_CLAUSES:
            header.change_head(clauses={**header.read_head().clauses, slot: clause})
        else:
            header.change_tail(clauses={**header.tail.clauses, slot: clause})

    def _attach(self, attached: Attached) -> None:
        header = self._header
        if header.was_declared:
            header.change_head()
        else:
            header.change_tail()
        self._attached = attached
