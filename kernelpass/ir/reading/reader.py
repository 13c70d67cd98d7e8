"""Parse one node on demand."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from kernelpass.errors import ParseError
from kernelpass.ir.argument import Argument
from kernelpass.ir.attributes import Attributes
from kernelpass.ir.block import Block
from kernelpass.ir.chain import Chain
from kernelpass.ir.entity import Entity
from kernelpass.ir.function import Function
from kernelpass.ir.metadata import MDNode
from kernelpass.ir.reading.body import BodyReader
from kernelpass.ir.reading.headers import Head, HeaderReader, Tail
from kernelpass.ir.reading.toplevel import TopLevelReader
from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import COMMENT, NAME, STRING, TRIVIA, canonical, name_of, pattern
from kernelpass.ir.types import LABEL, NamedStructType, StructType, Type
from kernelpass.ir.variables import GlobalData

if TYPE_CHECKING:
    from kernelpass.ir.module import Module

_HEADER_TOKENS = 200  # enough for nearly any variable's type, and spares reading a large table
_TRIVIA = pattern(TRIVIA)
# A GEP up to the first global after it. `%name` may be a type, so only the parser can tell more.
_GEP_OF_GLOBAL = pattern(
    rf'getelementptr(?<![-\w$.%@!]getelementptr)\b(?>[^@=";/g]++|g(?!etelementptr\b)'
    rf"|{STRING}|{COMMENT})*+(@{NAME})"
)


def _is_shareable(text: str) -> bool:
    """Whether part of a header means the same in every function, now and after any edit."""
    return "@" not in text and "comdat" not in text


class Reader:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._types: dict[str, Type] = {}
        # Kernels repeat the same few spellings, and what is read from them never changes.
        self._heads: dict[str, Head] = {}
        self._parameters: dict[str, Argument | None] = {}
        self._tails: dict[str, Tail] = {}
        self._open_bodies: dict[Function, BodyReader] = {}

    def read_top_level(self) -> str:
        return TopLevelReader(self._module).read()

    def named_type(self, spelling: str) -> Type | None:
        definition = self._module._type_definitions.get(spelling)
        if definition is not None and spelling not in self._types:
            reader = self._open(definition)
            reader.position += 2
            reader.expect("type")
            is_struct = reader.peek() in ("{", "opaque") or reader.peek(1) == "{"

            def read_body() -> StructType | None:
                reader.position = 3
                body = None if reader.peek() == "opaque" else reader.type()
                return body if isinstance(body, StructType) else None

            self._types[spelling] = NamedStructType(spelling, name_of(spelling), read_body)
            if not is_struct:
                self._types[spelling] = reader.type()
        return self._types.get(spelling)

    def read_attribute_group(self, group: Entity) -> Attributes:
        reader = self._open(group)
        reader.position += 3
        reader.expect("{")
        attributes = reader.attributes(lambda _: False)
        reader.expect("}")
        return attributes

    def read_metadata(self, node: MDNode) -> None:
        reader = self._open(node)
        reader.position += 2
        reader.node_content(node)
        node._is_read = True

    def read_variable(self, variable: GlobalData, whole: bool) -> None:
        if not whole and self._read_variable_header(variable):
            return
        reader = self._open(variable)
        reader.host = variable
        reader.variable_header(variable)
        # Set early, since a `blockaddress` in the initializer leads back here.
        variable._header_is_read = variable._is_read = True
        try:
            reader.variable_rest(variable)
        except ParseError:
            variable._is_read = False
            raise

    def _read_variable_header(self, variable: GlobalData) -> bool:
        reader = HeaderReader(self._module, variable._text, None, _HEADER_TOKENS)
        try:
            reader.variable_header(variable)
        except ParseError:
            return False
        variable._header_is_read = reader.position < _HEADER_TOKENS
        return variable._header_is_read

    def read_head(self, function: Function) -> None:
        start = len("declare" if function._was_declared else "define")
        text = function._text[start : function._name_start]
        head = self._heads.get(text)
        if head is None:
            reader = self._open(function, text, start)
            reader.host = function
            head = reader.head()
            if _is_shareable(text):
                self._heads[text] = head
        function._head = function._old_head = text
        function._attached, function._clauses = head.attached, dict(head.clauses)
        function._return_attributes, function._return_type = (
            head.return_attributes,
            head.return_type,
        )
        function._head_is_read = True

    def read_signature(self, function: Function) -> None:
        function._read_header()
        text = function._text
        after_name = function._name_start + len(function._reference)
        opening = scan.end_of(_TRIVIA, text, after_name)
        if not text.startswith("(", opening):
            self._open(function, text[opening:], opening).expect("(")
        function._name_gap = text[after_name:opening]
        items, closing = scan.split_list(text, opening + 1)
        if not text.startswith(")", closing):
            self._open(function, text[closing:], closing).expect(")")
        self._read_parameters(function, items, opening + 1)
        self._read_tail(function, text[closing + 1 :], closing + 1)
        function._header_is_read = True

    def _read_parameters(self, function: Function, items: list[str], start: int) -> None:
        arguments: list[Argument] = []
        numbered: list[Argument] = []
        for index, item in enumerate(items):
            model = self._parameters.get(item)
            if model is None:
                reader = self._open(function, item, start + sum(map(len, items[:index])) + index)
                model = self._parameters[item] = reader.parameter(function)
            if model is None:
                function._list_end, function._variadic = item, scan.find(item, "...") >= 0
                if index + 1 < len(items) or (arguments and not function._variadic):
                    reader.fail_expecting("a type")
                break
            argument = model._copy_for(function, index)
            if argument._name:
                function._locals[argument._name] = argument
            else:
                if not argument._reference:
                    argument._reference = (
                        f"%{int(numbered[-1]._reference[1:]) + 1 if numbered else 0}"
                    )
                numbered.append(argument)
            arguments.append(argument)
        function._arguments, function._numbered = tuple(arguments), numbered

    def _read_tail(self, function: Function, text: str, start: int) -> None:
        tail = self._tails.get(text)
        if tail is None:
            reader = self._open(function, text, start)
            reader.host = function
            tail = reader.tail(function)
            if _is_shareable(text):
                self._tails[text] = tail
        function._tail = function._old_tail = text
        function._clauses.update(tail.clauses)
        function._written_attributes, function._operand_slots = tail.attributes, tail.slots
        function._attached += tail.attached
        if tail.operands:
            function._set_operands(tail.operands)

    def read_body(self, function: Function) -> None:
        reader = self._open_bodies[function] = BodyReader(function, function._body or "")
        function._body_is_read = True
        try:
            reader.read()
        except ParseError:
            function._drop_body_uses()
            function._body_is_read, function._blocks = False, Chain()
            raise
        finally:
            del self._open_bodies[function]
        if self._module.dialect.has_block_addresses:
            # They name blocks by number, so they must be read before any number changes.
            self._module._symbols.read_users_of(function)

    def find_block(self, function: Function, token: str) -> Block | None:
        if reader := self._open_bodies.get(function):
            found = reader.local(token, LABEL)
            return found if isinstance(found, Block) else None
        wanted = canonical(token)
        return next(
            (each for each in function.blocks if canonical(each._reference) == wanted), None
        )

    def read_indexings(self, text: str) -> dict[str, set[Type]]:
        """For each global, the source types of the GEPs in `text` that have it for their base."""
        found: dict[str, set[Type]] = defaultdict(set)
        for match in scan.matches(_GEP_OF_GLOBAL, text) if "getelementptr" in text else ():
            reader = HeaderReader(self._module, match[0], None)
            reader.position += 1
            reader.expression_flags()
            reader.accept("(")
            source = reader.type()
            reader.expect(",")
            reader.type()
            while reader.accept("bitcast") or reader.accept("addrspacecast"):
                reader.expect("(")
                reader.type()
            if reader.peek() == match[1]:
                found[canonical(match[1])].add(source)
        return found

    def _open(self, entity: Entity, text: str | None = None, start: int = 0) -> HeaderReader:
        offset = None if entity._offset is None else entity._offset + start
        return HeaderReader(self._module, entity._text if text is None else text, offset)
