"""The module: a list of top-level entities that prints back as it was read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NoReturn

from kernelpass.errors import EditError
from kernelpass.ir.attributes import NO_ATTRIBUTES, AttributesLike
from kernelpass.ir.code.entity import Verbatim
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.variables import GlobalAlias, GlobalVariable
from kernelpass.ir.constants.literals import byte_string
from kernelpass.ir.datalayout import DataLayout
from kernelpass.ir.module import creation, special_lists
from kernelpass.ir.module.attribute_groups import AttributeGroups
from kernelpass.ir.module.entity_list import EntityList
from kernelpass.ir.module.erasing import erase_globals
from kernelpass.ir.module.mentions import Mentions
from kernelpass.ir.module.metadata_table import MetadataTable
from kernelpass.ir.module.special_lists import (
    COMPILER_USED,
    CONSTRUCTORS,
    DESTRUCTORS,
    LAST_PRIORITY,
    USED,
    Structor,
)
from kernelpass.ir.module.symbols import Symbols
from kernelpass.ir.printing import entities as printing
from kernelpass.ir.reading.reader import Reader
from kernelpass.ir.reading.toplevel import TopLevelReader
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import (
    check_text,
    encode,
    name_of,
    quote,
    spell_name,
    tokens_of,
    unquote,
)
from kernelpass.ir.syntax.sections import Section, text_parts
from kernelpass.ir.syntax.slots import Guarded
from kernelpass.ir.syntax.source import Source
from kernelpass.ir.types import (
    I8,
    FunctionType,
    PointerType,
    StructType,
    Type,
)
from kernelpass.ir.values import Value
from kernelpass.ir.versions.dialect import Dialect, Target

_COMDAT_KINDS = ("any", "exactmatch", "largest", "nodeduplicate", "samesize")


class _ReplacedModule:
    """Where objects of a module's earlier text point, so that no edit is lost silently."""

    def __getattr__(self, name: str) -> NoReturn:
        raise EditError("the module was replaced since this object was taken; look it up anew")


class Module(Guarded):
    """An LLVM module. `str(module)` is its text; what was not edited is the source's."""

    __slots__ = (
        *(
            "__weakref__",
            "_data_layout",
            "_dialect",
            "_entities",
            "_groups",
            "_mentions",
            "_metadata",
        ),
        *("_reader", "_revision", "_sections", "_source", "_symbols", "_text", "original_target"),
    )

    def __init__(
        self, text: str = "", path: str = "<string>", *, is_generated: bool = False
    ) -> None:
        # Where it came from, while its text is as our LLVM printed it.
        self.original_target: Target | None = None
        self._revision = 0
        self._entities = EntityList(self)
        self.load(text, path, is_generated=is_generated)

    @classmethod
    def empty(cls, version: int, triple: str = "") -> Module:
        """What is added to it is spelled as the clang of that LLVM version would."""
        module = cls()
        module._dialect = Dialect.of_version(version, triple)
        if triple:
            module.triple = triple
        return module

    def __repr__(self) -> str:
        functions = self.functions
        defined = sum(not each.is_declaration for each in functions)
        target = self.original_target or self.dialect.target
        return (
            f"<Module {self.source.path!r}, LLVM {target.version}:"
            f" {defined} defined and {len(functions) - defined} declared functions,"
            f" {len(self.global_variables)} variables>"
        )

    def load(self, text: str, path: str | None = None, *, is_generated: bool = False) -> None:
        """Replace the whole module. Objects taken from it before are no longer part of it.

        Errors cite no line of a text that `is_generated`.
        """
        for entity in self._entities:
            entity._module = _ReplacedModule()  # type: ignore[assignment]
        self._source: Source = Source(
            self.source.path if path is None else path, text, is_generated
        )
        self._dialect = Dialect(self._source)
        self._data_layout: DataLayout | None = None
        self._metadata = MetadataTable(self)
        self._entities = EntityList(self)
        self._symbols = Symbols(self)
        self._mentions = Mentions(self)
        self._groups = AttributeGroups(self)
        self._reader = Reader(self)
        self._advance_revision()
        top_level = TopLevelReader(self)
        top_level.read()
        # What was printed last, each with its revision.
        self._text = (self._revision, text)
        self._sections = (
            self._revision if top_level.has_dropped_text else 0,
            [Section("", "", text)],
        )

    def state_version(self, version: int) -> None:
        """Have it count as that LLVM's, whatever its text suggests."""
        self._dialect = Dialect(Source(self._source.path, str(self), True))
        self._dialect.stated_version = version

    @property
    def source(self) -> Source:
        return self._source

    @property
    def current_source(self) -> Source:
        """Its text as it is now, whose lines errors cite only if they are still the user's."""
        text, source = str(self), self._source
        return Source(source.path, text, source.is_generated or text is not source.text)

    @property
    def dialect(self) -> Dialect:
        return self._dialect

    @property
    def metadata(self) -> MetadataTable:
        return self._metadata

    @property
    def revision(self) -> int:
        """Grows with every edit."""
        return self._revision

    def __str__(self) -> str:
        if self._text[0] != self._revision:
            text = "".join(piece for section in self.sections() for piece in section.pieces())
            self._text = (self._revision, text)
        return self._text[1]

    def text_parts(self) -> Iterator[str]:
        """The text, a part at a time, which spares copies of a large module."""
        is_at_hand = self._text[0] == self._revision
        return iter([self._text[1]]) if is_at_hand else text_parts(self.sections())

    def sections(self) -> list[Section]:
        """The text, cut into its top-level entities."""
        if self._sections[0] != self._revision:
            if self._symbols.numbers_are_stale:
                self._symbols.renumber()
            for entity in self._entities:
                if isinstance(entity, Function):
                    entity._body.settle_numbers()
            self._sections = (self._revision, printing.sections_of(self))
        return self._sections[1]

    @property
    def functions(self) -> list[Function]:
        """Definitions and declarations, in order."""
        placed = [each for each in self._entities if isinstance(each, Function)]
        return placed + self._symbols.undeclared_intrinsics()

    @property
    def global_variables(self) -> list[GlobalVariable]:
        return [each for each in self._entities if isinstance(each, GlobalVariable)]

    @property
    def aliases(self) -> list[GlobalAlias]:
        return [each for each in self._entities if isinstance(each, GlobalAlias)]

    @property
    def globals(self) -> list[GlobalValue]:
        """Variables, aliases and functions, in order."""
        placed = [each for each in self._entities if isinstance(each, GlobalValue)]
        return [*placed, *self._symbols.undeclared_intrinsics()]

    @property
    def constructors(self) -> tuple[Structor, ...]:
        return special_lists.structors(self, CONSTRUCTORS)

    @property
    def destructors(self) -> tuple[Structor, ...]:
        return special_lists.structors(self, DESTRUCTORS)

    @property
    def used(self) -> tuple[GlobalValue, ...]:
        """What `llvm.used` lists, which not even the linker may drop."""
        return special_lists.used_globals(self, USED)

    @property
    def compiler_used(self) -> tuple[GlobalValue, ...]:
        return special_lists.used_globals(self, COMPILER_USED)

    @property
    def comdats(self) -> Mapping[str, str]:
        """The selection kind, such as `any`, for each name."""
        listed = self._symbols.comdats.items()
        return MappingProxyType(
            {name_of(label): tokens_of(each.text)[-1] for label, each in listed}
        )

    def get(self, name: str) -> GlobalValue | None:
        """The function, variable or alias called `name` (without `@`)."""
        return self._symbols.find(spell_name("@", name))

    def get_function(self, name: str) -> Function | None:
        found = self.get(name)
        return found if isinstance(found, Function) else None

    def get_type(self, name: str) -> Type | None:
        """The type called `name` (without `%`)."""
        return self._reader.named_type(spell_name("%", name))

    def fresh_name(self, stem: str) -> str:
        """`stem`, with a suffix if a global has that name."""
        return self._symbols.fresh_name(stem)

    def pointer_type(self, pointee: Type = I8, address_space: int = 0) -> PointerType:
        """`ptr` or `pointee*`, as this module spells pointers."""
        return self.dialect.pointer_type(pointee, address_space)

    @property
    def triple(self) -> str:
        return self._target("triple") or ""

    @triple.setter
    def triple(self, triple: str) -> None:
        self._set_target("triple", triple)

    @property
    def has_assembly(self) -> bool:
        """Whether it has any `module asm`."""
        return any(each._kind == "module" for each in self._entities)

    @property
    def source_filename(self) -> str:
        return self._target("source_filename") or ""

    @source_filename.setter
    def source_filename(self, name: str) -> None:
        self._set_target("source_filename", name)

    @property
    def data_layout(self) -> DataLayout:
        if self._data_layout is None:
            self._data_layout = DataLayout(self._target("datalayout"), self.triple)
        return self._data_layout

    @data_layout.setter
    def data_layout(self, layout: DataLayout | str) -> None:
        text = layout.text or "" if isinstance(layout, DataLayout) else layout
        DataLayout(check_text(text, "a data layout"))
        self._set_target("datalayout", text)

    def spell_out_data_layout(self) -> None:
        """Write down the layout that a SPIR triple implies, for tools that would not infer it."""
        if self._target("datalayout") is None and self.data_layout.text:
            self._set_target("datalayout", self.data_layout.text)

    def add_function(
        self,
        name: str,
        type_: FunctionType,
        *,
        linkage: str = "external",
        calling_convention: str = "",
        attributes: AttributesLike = NO_ATTRIBUTES,
        argument_names: Sequence[str] = (),
        after: GlobalValue | None = None,
    ) -> Function:
        """A declaration, which becomes a definition when it gets a block."""
        return creation.add_function(
            self, name, type_, linkage, calling_convention, attributes, argument_names, after
        )

    def declare(self, name: str, type_: FunctionType) -> Function:
        """The function `name`, declared if the module lacks it. It may have another type."""
        return self.get_function(name) or self.add_function(name, type_)

    def add_global_variable(
        self,
        name: str,
        content: Value | Type,
        *,
        linkage: str = "external",
        constant: bool = False,
        address_space: int | None = None,
        align: int | None = None,
    ) -> GlobalVariable:
        """A variable with the initializer `content`, or a declared one if that is a type."""
        return creation.add_variable(self, name, content, linkage, constant, address_space, align)

    def add_alias(
        self, name: str, aliasee: GlobalValue, *, linkage: str = "external"
    ) -> GlobalAlias:
        return creation.add_alias(self, name, aliasee, linkage)

    def add_constructor(self, function: Function, priority: int = LAST_PRIORITY) -> None:
        """Have it run before `main`; the lower the priority, the earlier."""
        special_lists.add_structor(self, CONSTRUCTORS, function, priority)

    def add_destructor(self, function: Function, priority: int = LAST_PRIORITY) -> None:
        """Have it run at the program's exit; the lower the priority, the later."""
        special_lists.add_structor(self, DESTRUCTORS, function, priority)

    def add_used(self, value: GlobalValue, *, compiler_only: bool = False) -> None:
        special_lists.add_used(self, COMPILER_USED if compiler_only else USED, value)

    def unlist(self, values: Iterable[GlobalValue]) -> None:
        """Take their entries out of the constructors, destructors, `llvm.used` and annotations."""
        special_lists.unlist(self, values)

    def set_comdat(self, name: str, kind: str = "any") -> None:
        """Add the comdat, or change how the linker selects it."""
        if kind not in _COMDAT_KINDS:
            raise EditError(
                f"{kind!r} is no kind of comdat: choose from {', '.join(_COMDAT_KINDS)}"
            )
        comdat = self._symbols.declare_comdat(name)
        comdat.text = f"{comdat.label} = comdat {kind}"
        self._advance_revision()

    def add_string(self, text: str, name: str = "str", address_space: int = 0) -> GlobalVariable:
        """A private, NUL-terminated string under a fresh name."""
        variable = self.add_global_variable(
            self.fresh_name(name),
            byte_string(encode(text) + b"\0"),
            linkage="private",
            constant=True,
            address_space=address_space,
        )
        variable.unnamed_addr = "unnamed_addr"
        return variable

    def add_struct_type(self, name: str, body: StructType) -> StructType:
        """A named struct like `body`. An equal one is reused; otherwise the name may vary."""
        return creation.add_struct_type(self, name, body)

    def erase(self, values: Iterable[GlobalValue]) -> None:
        """Erase globals together, so they may use each other. Raises if anything else uses one."""
        erase_globals(self, values)

    def _advance_revision(self) -> None:
        """Note an edit, so that what was printed or computed before it is not reused."""
        self._revision += 1

    def _text_of(self, value: GlobalValue) -> str:
        return printing.text_of(value)

    def _target(self, kind: str) -> str | None:
        entity = self._entities.last_of_kind.get(kind)
        if not isinstance(entity, Verbatim):
            return None
        return unquote(entity.text[scan.find(entity.text, '"') :])

    def _set_target(self, kind: str, value: str) -> None:
        text = f"{'target ' * (kind != 'source_filename')}{kind} = {quote(value)}"
        if isinstance(entity := self._entities.last_of_kind.get(kind), Verbatim):
            entity.text = text
        else:
            self._entities.place(Verbatim(self, kind, text))
        self._advance_revision()
        self._data_layout = None
