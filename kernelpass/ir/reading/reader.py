"""Parse one header, body, node, type or attribute group on demand."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

from kernelpass.ir.attributes import Attributes
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.entity import READ, Lazy, Verbatim
from kernelpass.ir.code.function import Function
from kernelpass.ir.reading.body import BodyReader
from kernelpass.ir.reading.forms import FormCache
from kernelpass.ir.reading.signatures import SignatureReader
from kernelpass.ir.reading.types import TypeReader
from kernelpass.ir.reading.values import ValueReader
from kernelpass.ir.reading.variables import read_variable, read_variable_head
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import COMMENT, NAME, STRING, canonical, name_of, pattern
from kernelpass.ir.types import NamedStructType, StructType, Type

if TYPE_CHECKING:
    from kernelpass.ir.code.body import Body
    from kernelpass.ir.code.header import Header
    from kernelpass.ir.code.metadata import MDNode
    from kernelpass.ir.module.module import Module

# A GEP up to the first global after it. `%name` may be a type, so only the parser can tell more.
_GEP_OF_GLOBAL = pattern(
    rf'getelementptr(?<![-\w$.%@!]getelementptr)\b(?>[^@=";/g]++|g(?!etelementptr\b)'
    rf"|{STRING}|{COMMENT})*+(@{NAME})"
)


class Reader:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._types: dict[str, Type] = {}
        self._signatures = SignatureReader()
        self._forms = FormCache()
        # For `blockaddress`, which leads from a header or a node to a body, and back.
        self._open: set[Header | MDNode] = set()
        self._bodies: dict[Body, BodyReader] = {}

    def named_type(self, spelling: str) -> Type | None:
        definition = self._module._symbols.types.get(spelling)
        if definition is not None and spelling not in self._types:
            reader = self._tokens_of(definition)
            reader.position += 2
            reader.expect("type")
            is_struct = reader.peek() in ("{", "opaque") or reader.peek(1) == "{"

            @cache
            def read_body() -> StructType | None:
                reader.position = 3
                body = None if reader.peek() == "opaque" else reader.type()
                return body if isinstance(body, StructType) else None

            name = name_of(spelling)
            self._types[spelling] = NamedStructType(self._module, spelling, name, read_body)
            if not is_struct:
                self._types[spelling] = reader.type()
        return self._types.get(spelling)

    def read_attribute_group(self, group: Verbatim) -> Attributes:
        reader = self._tokens_of(group)
        reader.position += 3
        reader.expect("{")
        attributes = reader.attributes(lambda _: False)
        reader.expect("}")
        return attributes

    def read_metadata(self, node: MDNode, host: Lazy, offset: int | None) -> None:
        if node in self._open:
            return
        self._open.add(node)
        try:
            reader = ValueReader(host, node._text, offset)
            reader.position += 2
            reader.node_content(node)
            reader.expect("")
        finally:
            self._open.remove(node)

    def read_head(self, header: Header) -> None:
        if isinstance(header.owner, Function):
            self._signatures.read_head(header)
        elif not read_variable_head(header):
            self.read_header(header)

    def read_header(self, header: Header) -> None:
        if isinstance(header.owner, Function):
            self._signatures.read(header, header.owner)
        elif header in self._open:
            return
        else:
            self._open.add(header)
            try:
                read_variable(header)
            finally:
                self._open.remove(header)
        header.state = READ

    def read_body(self, body: Body) -> None:
        reader = BodyReader(body, self._forms)
        if not self._module.dialect.has_block_addresses:
            return reader.read()
        self._bodies[body] = reader
        reader.read()
        # They name blocks by number, so they must be read before any number changes.
        return self._module._mentions.read_users_of(body.function)

    def find_block(self, function: Function, token: str) -> Block | None:
        """The block that the source calls `token`."""
        function._body.read()
        reader = self._bodies.get(function._body)
        found = reader and reader.find_local(token)
        return found if isinstance(found, Block) else None

    def read_indexings(self, text: str) -> dict[str, set[Type]]:
        """For each global, the source types of the GEPs in `text` that have it for their base."""
        found: dict[str, set[Type]] = defaultdict(set)
        for match in scan.matches(_GEP_OF_GLOBAL, text) if "getelementptr" in text else ():
            reader = TypeReader(self._module, match[0], None)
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

    def _tokens_of(self, entity: Verbatim) -> TypeReader:
        return TypeReader(self._module, entity.text, entity.offset)
