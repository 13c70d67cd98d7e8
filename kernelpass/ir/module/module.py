"""Define `Module`, a list of top-level entities that prints unedited text as it was read."""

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
    """The module of entities that `Module.load` discarded. Any use raises, so no edit is lost."""

    def __getattr__(self, name: str) -> NoReturn:
        raise EditError("the module was replaced since this object was taken; look it up anew")


class Module(Guarded):
    """An LLVM module. `str(module)` gives its text, in which unedited parts match the source."""

    __slots__ = (
        "__weakref__",
        "_data_layout",
        "_dialect",
        "_entities",
        "_groups",
        "_mentions",
        "_metadata",
        "_reader",
        "_revision",
        "_sections",
        "_source",
        "_symbols",
        "_text",
        "original_target",
    )

    def __init__(
        self, text: str = "", path: str = "<string>", *, is_generated: bool = False
    ) -> None:
        """Create a module from IR text, as `load` does. Error messages cite `path`."""
        # While the text is the output of llvmlite's LLVM, this is the version to convert back to.
        self.original_target: Target | None = None
        self._revision = 0
        self._entities = EntityList(self)
        self.load(text, path, is_generated=is_generated)

    @classmethod
    def empty(cls, version: int, triple: str = "") -> Module:
        """Create an empty module whose new code is spelled as that version of clang spells it."""
        module = cls()
        module._dialect = Dialect.of_version(version, triple)
        if triple:
            module.triple = triple
        return module

    def __repr__(self) -> str:
        functions = self.functions
        defined = sum(not function.is_declaration for function in functions)
        target = self.original_target or self.dialect.target
        return (
            f"<Module {self.source.path!r}, LLVM {target.version}:"
            f" {defined} defined and {len(functions) - defined} declared functions,"
            f" {len(self.global_variables)} variables>"
        )

    def load(self, text: str, path: str | None = None, *, is_generated: bool = False) -> None:
        """Replace the contents of the module with `text`, which invalidates its old objects.

        Set `is_generated` if the user never saw the text, so that errors cite no line numbers.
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
        # `_text` and `_sections` cache the printed text, with the revision at which it is valid.
        self._text = (self._revision, text)
        # If the entities lack some of the source, the source is one section until the first edit.
        # Otherwise revision 0, which is never current, makes `sections` print the entities.
        self._sections = (
            self._revision if top_level.has_dropped_text else 0,
            [Section("", "", text)],
        )

    def state_version(self, version: int) -> None:
        """Treat the module as IR of this LLVM version, whatever its text suggests."""
        self._dialect = Dialect(Source(self._source.path, str(self), is_generated=True))
        self._dialect.stated_version = version

    @property
    def source(self) -> Source:
        """Return the text that the module was loaded from, with its path."""
        return self._source

    @property
    def current_source(self) -> Source:
        """Return the current text, which counts as generated once the module has been edited."""
        text = str(self)
        source = self._source
        return Source(source.path, text, source.is_generated or text is not source.text)

    @property
    def dialect(self) -> Dialect:
        """Return the version-dependent syntax of this module, such as its kind of pointers."""
        return self._dialect

    @property
    def metadata(self) -> MetadataTable:
        """Return the table that looks up and creates metadata nodes."""
        return self._metadata

    @property
    def revision(self) -> int:
        """Return a counter that grows with every edit."""
        return self._revision

    def __str__(self) -> str:
        if self._text[0] != self._revision:
            text = "".join(piece for section in self.sections() for piece in section.pieces())
            self._text = (self._revision, text)
        return self._text[1]

    def text_parts(self) -> Iterator[str]:
        """Iterate over the text in pieces, which avoids joining a large module into one string."""
        if self._text[0] == self._revision:
            return iter([self._text[1]])
        return text_parts(self.sections())

    def sections(self) -> list[Section]:
        """Return the printed text, split into sections by top-level entity."""
        if self._sections[0] != self._revision:
            if self._symbols.numbers_are_stale:
                self._symbols.renumber()
            for entity in self._entities:
                if isinstance(entity, Function):
                    entity._body.renumber_if_stale()
            self._sections = (self._revision, printing.sections_of(self))
        return self._sections[1]

    @property
    def functions(self) -> list[Function]:
        """Return the function definitions and declarations, in module order."""
        placed = [entity for entity in self._entities if isinstance(entity, Function)]
        return placed + self._symbols.undeclared_intrinsics()

    @property
    def global_variables(self) -> list[GlobalVariable]:
        """Return the global variables, in module order."""
        return [entity for entity in self._entities if isinstance(entity, GlobalVariable)]

    @property
    def aliases(self) -> list[GlobalAlias]:
        """Return the aliases and ifuncs, in module order."""
        return [entity for entity in self._entities if isinstance(entity, GlobalAlias)]

    @property
    def globals(self) -> list[GlobalValue]:
        """Return the variables, aliases and functions, in module order."""
        placed = [entity for entity in self._entities if isinstance(entity, GlobalValue)]
        return [*placed, *self._symbols.undeclared_intrinsics()]

    @property
    def constructors(self) -> tuple[Structor, ...]:
        """Return the entries of `llvm.global_ctors`."""
        return special_lists.structors(self, CONSTRUCTORS)

    @property
    def destructors(self) -> tuple[Structor, ...]:
        """Return the entries of `llvm.global_dtors`."""
        return special_lists.structors(self, DESTRUCTORS)

    @property
    def used(self) -> tuple[GlobalValue, ...]:
        """Return the globals in `llvm.used`, which neither compiler nor linker may remove."""
        return special_lists.used_globals(self, USED)

    @property
    def compiler_used(self) -> tuple[GlobalValue, ...]:
        """Return the globals in `llvm.compiler.used`, which only the linker may remove."""
        return special_lists.used_globals(self, COMPILER_USED)

    @property
    def comdats(self) -> Mapping[str, str]:
        """Return a read-only map from each comdat's name to its selection kind, such as `any`."""
        comdats = self._symbols.comdats.items()
        return MappingProxyType(
            {name_of(label): tokens_of(comdat.text)[-1] for label, comdat in comdats}
        )

    def get(self, name: str) -> GlobalValue | None:
        """Return the function, variable or alias called `name` (without `@`), or None."""
        return self._symbols.find(spell_name("@", name))

    def get_function(self, name: str) -> Function | None:
        """Return the function called `name` (without `@`), or None if there is no such function."""
        value = self.get(name)
        return value if isinstance(value, Function) else None

    def get_type(self, name: str) -> Type | None:
        """Return the named type called `name` (without `%`), or None."""
        return self._reader.named_type(spell_name("%", name))

    def fresh_name(self, stem: str) -> str:
        """Return `stem`, with a numeric suffix if a global already has that name."""
        return self._symbols.fresh_name(stem)

    def pointer_type(self, pointee: Type = I8, address_space: int = 0) -> PointerType:
        """Return `pointee*` if this module has typed pointers, and `ptr` otherwise."""
        return self.dialect.pointer_type(pointee, address_space)

    @property
    def triple(self) -> str:
        """Return the target triple, which is empty if the module has none."""
        return self._target_string("triple") or ""

    @triple.setter
    def triple(self, triple: str) -> None:
        self._set_target_string("triple", triple)

    @property
    def has_assembly(self) -> bool:
        """Return whether the module has any `module asm`."""
        return any(entity._kind == "module" for entity in self._entities)

    @property
    def source_filename(self) -> str:
        """Return the `source_filename`, which is empty if the module has none."""
        return self._target_string("source_filename") or ""

    @source_filename.setter
    def source_filename(self, name: str) -> None:
        self._set_target_string("source_filename", name)

    @property
    def data_layout(self) -> DataLayout:
        """Return the data layout. A `DataLayout` or its string can be assigned."""
        if self._data_layout is None:
            self._data_layout = DataLayout(self._target_string("datalayout"), self.triple)
        return self._data_layout

    @data_layout.setter
    def data_layout(self, layout: DataLayout | str) -> None:
        text = (layout.text or "") if isinstance(layout, DataLayout) else layout
        DataLayout(check_text(text, "a data layout"))  # This raises if the text is malformed.
        self._set_target_string("datalayout", text)

    def spell_out_data_layout(self) -> None:
        """Add the data layout that a SPIR triple implies, for tools that would not infer it."""
        if self._target_string("datalayout") is None and self.data_layout.text:
            self._set_target_string("datalayout", self.data_layout.text)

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
        """Add a function declaration, which becomes a definition when it gets a block.

        The function goes after the global `after`, or by default after the last function.
        An `EditError` is raised if the name is taken.
        """
        return creation.add_function(
            self, name, type_, linkage, calling_convention, attributes, argument_names, after
        )

    def declare(self, name: str, type_: FunctionType) -> Function:
        """Return the function `name`, declaring it with `type_` if the module lacks it.

        An existing function is returned even if it has another type.
        """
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
        """Add a variable with the initializer `content`, or declare one if `content` is a type.

        The address space defaults to the data layout's address space for globals.
        """
        return creation.add_variable(self, name, content, linkage, constant, address_space, align)

    def add_alias(
        self, name: str, aliasee: GlobalValue, *, linkage: str = "external"
    ) -> GlobalAlias:
        """Add an alias of `aliasee`, which must be a definition."""
        return creation.add_alias(self, name, aliasee, linkage)

    def add_constructor(self, function: Function, priority: int = LAST_PRIORITY) -> None:
        """Make `function` run before `main`. A lower priority runs earlier."""
        special_lists.add_structor(self, CONSTRUCTORS, function, priority)

    def add_destructor(self, function: Function, priority: int = LAST_PRIORITY) -> None:
        """Make `function` run at program exit. A lower priority runs later."""
        special_lists.add_structor(self, DESTRUCTORS, function, priority)

    def add_used(self, value: GlobalValue, *, compiler_only: bool = False) -> None:
        """Add `value` to `llvm.used`, or with `compiler_only` to `llvm.compiler.used`."""
        special_lists.add_used(self, COMPILER_USED if compiler_only else USED, value)

    def unlist(self, values: Iterable[GlobalValue]) -> None:
        """Remove these globals from the lists of constructors, destructors and used globals.

        Their entries in `llvm.global.annotations` are removed too.
        """
        special_lists.unlist(self, values)

    def set_comdat(self, name: str, kind: str = "any") -> None:
        """Add the comdat `name`, or change its selection kind if it exists."""
        if kind not in _COMDAT_KINDS:
            raise EditError(
                f"{kind!r} is not a kind of comdat: choose from {', '.join(_COMDAT_KINDS)}"
            )
        comdat = self._symbols.declare_comdat(name)
        comdat.text = f"{comdat.label} = comdat {kind}"
        self._advance_revision()

    def add_string(self, text: str, name: str = "str", address_space: int = 0) -> GlobalVariable:
        """Add a private, NUL-terminated string constant. A `name` that is taken gets a suffix."""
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
        """Return a named struct type with the fields of `body`, adding it if necessary.

        An existing type is reused if its name and fields match. If only its name matches, the new
        type's name gets a suffix.
        """
        return creation.add_struct_type(self, name, body)

    def erase(self, values: Iterable[GlobalValue]) -> None:
        """Erase globals that may use each other. Raise `EditError` if anything else uses one."""
        erase_globals(self, values)

    def _advance_revision(self) -> None:
        """Record an edit, which invalidates the cached text and anything computed before it."""
        self._revision += 1

    def _text_of(self, value: GlobalValue) -> str:
        return printing.text_of(value)

    def _target_string(self, kind: str) -> str | None:
        """Return the string of the `triple`, `datalayout` or `source_filename` line, if any."""
        entity = self._entities.last_of_kind.get(kind)
        if not isinstance(entity, Verbatim):
            return None
        return unquote(entity.text[scan.find(entity.text, '"') :])

    def _set_target_string(self, kind: str, value: str) -> None:
        keyword = kind if kind == "source_filename" else f"target {kind}"
        text = f"{keyword} = {quote(value)}"
        if isinstance(entity := self._entities.last_of_kind.get(kind), Verbatim):
            entity.text = text
        else:
            self._entities.place(Verbatim(self, kind, text))
        self._advance_revision()
        self._data_layout = None
