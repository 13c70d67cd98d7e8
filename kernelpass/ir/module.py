"""The module: a list of top-level entities that prints back as it was read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NoReturn

from kernelpass.errors import EditError
from kernelpass.ir.attributes import NO_ATTRIBUTES, Attributes
from kernelpass.ir.chain import print_links
from kernelpass.ir.constants import byte_string
from kernelpass.ir.datalayout import DataLayout
from kernelpass.ir.entity import Entity
from kernelpass.ir.entity_list import EntityList
from kernelpass.ir.function import Function
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.groups import AttributeGroups
from kernelpass.ir.metadata_table import MetadataTable
from kernelpass.ir.reading import Reader
from kernelpass.ir.symbols import Symbols
from kernelpass.ir.text import printing, scan
from kernelpass.ir.text.dialect import Dialect
from kernelpass.ir.text.lexer import encode, quote, spell_name, unquote
from kernelpass.ir.text.source import Source
from kernelpass.ir.types import I8, FunctionType, NamedStructType, PointerType, StructType, Type
from kernelpass.ir.values import Value
from kernelpass.ir.variables import GlobalAlias, GlobalVariable

# Any edit may make a use-list order invalid; an implicit function is an undeclared intrinsic.
_UNPRINTED_KINDS = ("uselistorder", "implicit")
_PIECES_IN_A_PART = 100


class _ReplacedModule:
    """Where objects of a module's earlier text point, so that no edit is lost silently."""

    def __getattr__(self, name: str) -> NoReturn:
        raise EditError("the module was replaced since this object was taken; look it up anew")


class Module:
    """An LLVM module. `str(module)` is its text; what was not edited is the source's."""

    source: Source
    bitcode_version: int | None = None  # the LLVM that wrote its bitcode; 0 if that is not known

    def __init__(self, text: str = "", path: str = "<string>") -> None:
        self.revision = 0  # grows with every edit
        self.load(text, path)

    def load(self, text: str, path: str | None = None) -> None:
        """Replace the whole module. Objects taken from it before are no longer part of it."""
        for entity in self.__dict__.get("_entities", ()):
            entity.module = _ReplacedModule()
        self.source = Source(self.source.path if path is None else path, text)
        self.dialect = Dialect(text)
        self.metadata = MetadataTable(self)
        self.__dict__.pop("data_layout", None)
        self._entities = EntityList(self)
        self._symbols = Symbols(self)
        self._groups = AttributeGroups(self)
        self._type_definitions: dict[str, Entity] = {}
        self._reader = Reader(self)
        self._entities.ending = self._reader.read_top_level()
        self.revision += 1
        self._printed = (self.revision, text)

    def __str__(self) -> str:
        if self._printed[0] != self.revision:
            text = "".join(self._pieces(None))
            self._printed = (self.revision, text)
        return self._printed[1]

    def text_parts(self, keep_body: Callable[[Function], bool] | None = None) -> Iterator[str]:
        """The text, a part at a time, which spares copies of a large module.

        No part ends inside a token or comment. A body that `keep_body` turns down is `unreachable`.
        """
        if keep_body is None and self._printed[0] == self.revision:
            yield self._printed[1]
            return
        pieces = self._pieces(keep_body)
        while part := list(islice(pieces, _PIECES_IN_A_PART)):
            yield "".join(part)

    def _pieces(self, keep_body: Callable[[Function], bool] | None) -> Iterator[str]:
        for entity in self._entities:
            if isinstance(entity, Function) and entity._body_span is None:
                entity._check_operands()
            if isinstance(entity, Function) and entity._numbers_are_stale:
                entity._renumber()
        if self._symbols.numbers_are_stale:
            self._symbols.renumber()

        def render(entity: Entity) -> list[str]:
            if keep_body and isinstance(entity, Function) and not keep_body(entity):
                return printing.function_pieces(entity, " unreachable ")
            return entity._render()

        kept = (entity for entity in self._entities if entity._kind not in _UNPRINTED_KINDS)
        return print_links(kept, render, self._entities.ending, self.dialect.newline)

    @property
    def functions(self) -> list[Function]:
        """Definitions and declarations, in order."""
        self._symbols.find_undeclared_intrinsics()
        return [each for each in self._entities if isinstance(each, Function)]

    @property
    def global_variables(self) -> list[GlobalVariable]:
        return [each for each in self._entities if isinstance(each, GlobalVariable)]

    @property
    def aliases(self) -> list[GlobalAlias]:
        return [each for each in self._entities if isinstance(each, GlobalAlias)]

    def unaffected_functions(self) -> set[Function]:
        """The functions that are as in the source, and refer to nothing that has changed."""
        affected: set[Entity] = set()
        for entity in self._entities:
            if entity._is_changed and isinstance(entity, GlobalValue):
                affected.update((entity, *self._symbols.homes_of_users(entity)))
            elif entity._is_changed and (entity._kind != "metadata" or entity._offset is not None):
                return set()  # the target, or a node that any body may lead to
        return set(self.functions) - affected

    def get(self, name: str) -> GlobalValue | None:
        """The function, variable or alias called `name` (without `@`)."""
        return self._symbols.get(name)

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

    @cached_property
    def data_layout(self) -> DataLayout:
        return DataLayout(self._target("datalayout"), self.triple)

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
        attributes: Attributes = NO_ATTRIBUTES,
        argument_names: Sequence[str] = (),
        after: GlobalValue | None = None,
    ) -> Function:
        """A declaration, which becomes a definition when it gets a block."""
        function = Function(self, self._symbols.claim(name), "")
        function._set_type(type_)
        function._numbers_are_stale = True
        for argument, argument_name in zip(function._arguments, argument_names, strict=False):
            argument.name = argument_name
        function._touch_header()
        function.linkage, function.calling_convention = linkage, calling_convention
        function.attributes = attributes
        self._add_global(function, after)
        return function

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
        variable = GlobalVariable(self, "variable", self._symbols.claim(name), "")
        variable._value_type = content if isinstance(content, Type) else content.type
        variable._set_operands([content] if isinstance(content, Value) else ())
        if address_space is None:
            address_space = self.data_layout.globals_address_space
        if address_space:
            variable._clauses["addrspace"] = f"addrspace({address_space})"
        variable.linkage, variable.is_constant, variable.align = linkage, constant, align
        self._add_global(variable)
        return variable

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
        candidate, suffix = name, 0
        while (known := self.get_type(candidate)) is not None:
            if isinstance(known, StructType) and StructType(known.fields, known.packed) == body:
                return known
            suffix += 1
            candidate = f"{name}.{suffix}"
        spelling = spell_name("%", candidate)
        definition = Entity(self, "type", f"{spelling} = type {body}")
        self._type_definitions[spelling] = definition
        self._entities.place(definition)
        return NamedStructType(spelling, candidate, lambda: body)

    def erase(self, values: Iterable[GlobalValue]) -> None:
        """Erase globals together, so they may use each other. Raises if anything else uses one."""
        doomed = dict.fromkeys(values)
        for value in doomed:
            if value._erased:
                raise EditError(f"{value.reference} is already erased")
            if self._symbols.is_used(value, besides=doomed):
                raise EditError(f"cannot erase {value.reference}: it is still used")
        for value in doomed:
            value._drop_uses()
            self._symbols.forget(value)
            self._entities.erase(value)

    def _add_global(self, value: GlobalValue, after: Entity | None = None) -> None:
        self._symbols.by_reference[value._reference] = value
        self._entities.place(value, after)

    def _target(self, kind: str) -> str | None:
        entity = self._entities.last_of_kind.get(kind)
        return unquote(entity._text[scan.find(entity._text, '"') :]) if entity else None

    def _set_target(self, kind: str, value: str) -> None:
        text = f"target {kind} = {quote(value)}"
        if (entity := self._entities.last_of_kind.get(kind)) is None:
            self._entities.place(entity := Entity(self, kind, text))
        entity._text, entity._is_changed = text, True
        self.revision += 1
        self.__dict__.pop("data_layout", None)
