"""The base class of functions, global variables and aliases."""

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
    """A property of a global whose value is one of the `KEYWORDS` for its name, or ""."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, key: str) -> None:
        self._key = key

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: GlobalValue, owner: type) -> str: ...
    def __get__(self, instance: GlobalValue | None, owner: type) -> Self | str:
        return self if instance is None else instance._clause(self._key)

    def __set__(self, instance: GlobalValue, word: str) -> None:
        instance._set_keyword(self._key, word)


class GlobalValue(Definition, Annotated, Entity, Guarded):
    """A function, global variable or alias.

    Its properties are stored in its `Header` as clauses of text, such as `align 4`.
    """

    __slots__ = (*ENTITY_SLOTS, "_attached", "_header", "_operands")
    _HEAD_CLAUSES: ClassVar[tuple[str, ...]]
    _header: Header

    preemption = _Keyword('The keyword `dso_local` or `dso_preemptable`, or "" if absent.')
    visibility = _Keyword('The keyword `default`, `hidden` or `protected`, or "" if absent.')
    dll_storage = _Keyword('The keyword `dllimport` or `dllexport`, or "" if absent.')
    unnamed_addr = _Keyword('The keyword `unnamed_addr` or `local_unnamed_addr`, or "" if absent.')

    def __init__(self, module: Module, kind: str, reference: str) -> None:
        """Create a global that has no header yet and is not yet in the module."""
        self._init_entity(module, kind)
        self._reference = reference
        self._uses = {}
        self._operands = ()
        self._attached = ()

    def __str__(self) -> str:
        return self._module._text_of(self)

    @property
    def module(self) -> Module:
        """The module that this global belongs to."""
        return self._module

    @property
    def name(self) -> str:
        """The name without the `@`, or "" if numbered. Assigning a name in use is an error."""
        return name_of(self._reference)

    @name.setter
    def name(self, name: str) -> None:
        if name != self.name:
            self._module._symbols.rename(self, name)

    @property
    def value_type(self) -> Type:
        """The type of the object that the global holds, as opposed to its pointer `type`."""
        return self._header.read_head().type

    @property
    def type(self) -> PointerType:
        """The type of the global as an operand, which is a pointer."""
        dialect = self._module.dialect
        if dialect.typed_pointers:
            return dialect.pointer_type(self.value_type, self.address_space)
        return dialect.pointer_type(address_space=self.address_space)

    @property
    def address_space(self) -> int:
        """The address space that the global is in."""
        clause = self._clause("addrspace")
        return int(clause[len("addrspace(") : -1]) if clause else 0

    @property
    def linkage(self) -> str:
        """The linkage, such as `external` or `internal`.

        Assigning a local linkage also clears `preemption`, `visibility` and `dll_storage`.
        """
        return self._clause("linkage") or "external"

    @linkage.setter
    def linkage(self, linkage: str) -> None:
        self._set_keyword("linkage", "" if linkage == "external" else linkage)
        if linkage in LOCAL_LINKAGES:
            for key in ("preemption", "visibility", "dll_storage"):
                self._set_clause(key, "")

    @property
    def is_local(self) -> bool:
        """Whether the linkage is `private` or `internal`, so no other module can refer to it."""
        return self.linkage in LOCAL_LINKAGES

    @property
    def is_replaceable(self) -> bool:
        """Whether the linker may substitute a definition that behaves differently."""
        return self.linkage in REPLACEABLE_LINKAGES

    @property
    def is_declaration(self) -> bool:
        """Whether the global is only declared in this module."""
        return False

    @property
    def align(self) -> int | None:
        """The explicit alignment in bytes, or None."""
        clause = self._clause("align")
        return int(clause.removeprefix("align ")) if clause else None

    @align.setter
    def align(self, align: int | None) -> None:
        check_alignment(align)
        self._set_clause("align", f"align {align:d}" if align else "")

    @property
    def section(self) -> str:
        """The name of the explicit section, or "" if there is none."""
        return unquote(self._clause("section").removeprefix("section "))

    @section.setter
    def section(self, section: str) -> None:
        self._set_clause("section", f"section {quote(section)}" if section else "")

    @property
    def comdat(self) -> str:
        """The name of the comdat, or "". Assigning a new name declares it as `comdat any`."""
        clause = self._clause("comdat")
        return name_of(clause[len("comdat(") : -1]) if clause else ""

    @comdat.setter
    def comdat(self, name: str) -> None:
        if name:
            self._module._symbols.declare_comdat(name)
        self._set_clause("comdat", f"comdat({spell_name('$', name)})" if name else "")

    @property
    def metadata(self) -> Attachments:
        """The metadata attachments as a mutable mapping by kind, as in `metadata["dbg"]`."""
        self._header.read()
        return Attachments(self)

    @property
    def operands(self) -> tuple[Value, ...]:
        """The initializer or aliasee, or a function's prefix, prologue and personality."""
        self._header.read()
        return self._operands

    @property
    def is_used(self) -> bool:
        """Whether anything other than debug info uses this global. This rarely needs parsing."""
        return next(self._module._mentions.texts_with_users(self), None) is not None

    @property
    def references(self) -> list[GlobalValue]:
        """The globals that this one's text refers to, even as debug info. Nothing is parsed."""
        return self._module._symbols.named_by(self)

    def erase(self) -> None:
        """Erase this global from its module. Raise if anything else still uses it."""
        self._module.erase([self])

    def error(self, message: str) -> KernelpassError:
        """Create an error that points at this global in the input."""
        return self._module.source.error(KernelpassError, message, self._header.offset)

    @contextmanager
    def _being_added(self, after: Entity | None = None) -> Iterator[None]:
        """Add this global to its module, and erase it again if the `with` block raises."""
        self._module._symbols.by_reference[self._reference] = self
        self._module._entities.place(self, after)
        try:
            yield
        except EditError:
            self.erase()
            raise

    @contextmanager
    def _changing_type(self) -> Iterator[None]:
        """Keep users valid if the `with` block changes this global's typed pointer type.

        Afterwards, each user refers to the global through a cast to the old type.
        """
        self._header.read()
        old_type = self.type
        users = list(self._all_users()) if self._module.dialect.typed_pointers else []
        yield
        if self.type != old_type:
            cast = pointer_cast(self, old_type)
            for user in users:
                if user is not self:
                    user._map_operands({self: cast})

    def _all_users(self) -> Iterable[User]:
        return self._module._mentions.all_users(self)

    def _containing_text(self) -> Lazy:
        return self._header

    def _parts(self) -> Sequence[Lazy]:
        """Return the parts of this global's text that are parsed separately."""
        return (self._header,)

    def _check_usable_in(self, module: Module) -> None:
        if self.module._symbols is not module._symbols:
            raise EditError(f"{self._reference} belongs to another module")
        self._check_not_erased()

    def _check_not_erased(self) -> None:
        if not self._is_placed and not self._module._symbols.holds(self):
            raise EditError(f"{self._reference} was erased")

    def _prepare_for_edit(self) -> None:
        """Prepare for a change to the header."""
        if not self._is_placed:
            self._check_not_erased()
            # This is an intrinsic that the source used without declaring it. Declare it now.
            self._module._entities.place(self)

    def _clause(self, key: str) -> str:
        """Return the text of the clause `key`, or "". Parse only the head if that suffices."""
        header = self._header
        if key in self._HEAD_CLAUSES:
            return (header.head or header.read_head()).clauses.get(key, "")
        header.read()
        return header.tail.clauses.get(key, "")

    def _set_keyword(self, key: str, word: str) -> None:
        """Set the clause `key` to `word`, which must be empty or one of its `KEYWORDS`."""
        if word and word not in KEYWORDS[key]:
            raise EditError(f"{word!r} is not a {key}: choose from {', '.join(KEYWORDS[key])}")
        self._set_clause(key, word or "")

    def _set_clause(self, key: str, clause: str) -> None:
        """Set the text of the clause `key`. An empty text removes the clause."""
        if self._clause(key) == clause:
            return
        header = self._header
        if key in self._HEAD_CLAUSES:
            header.change_head(clauses={**header.read_head().clauses, key: clause})
        else:
            header.change_tail(clauses={**header.tail.clauses, key: clause})

    def _attach(self, attached: Attached) -> None:
        header = self._header
        if header.was_declared:
            header.change_head()
        else:
            header.change_tail()
        self._attached = attached
