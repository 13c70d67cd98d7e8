"""Parse one header, body, metadata node, type or attribute group on demand."""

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

# This matches from a `getelementptr` to the first global after it. The global need not be the base
# pointer. Only the parser can tell, because a `%name` in between may be a type or a value.
_GEP_OF_GLOBAL = pattern(
    rf'getelementptr(?<![-\w$.%@!]getelementptr)\b(?>[^@=";/g]++|g(?!etelementptr\b)'
    rf"|{STRING}|{COMMENT})*+(@{NAME})"
)


class Reader:
    """The entry point of a module's parser, which holds the caches that all entities share."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._types: dict[str, Type] = {}
        self._signatures = SignatureReader()
        self._forms = FormCache()
        # A `blockaddress` in an initializer or node makes the parser read a body, which may ask for
        # that initializer or node again. This set stops the recursion.
        self._in_progress: set[Header | MDNode] = set()
        # A module with a `blockaddress` keeps each body's reader, to look up the source's labels.
        self._body_readers: dict[Body, BodyReader] = {}

    def named_type(self, spelling: str) -> Type | None:
        """Return the type that a canonical `%name` refers to, or None if it is undefined.

        The body of a struct is parsed on first use, which lets a struct refer to itself.
        """
        definition = self._module._symbols.types.get(spelling)
        if definition is not None and spelling not in self._types:
            reader = self._reader_for(definition)
            reader.position += 2  # Skip the name and `=`.
            reader.expect("type")
            # A packed struct starts with the two tokens `<` and `{`.
            is_struct = reader.peek() in ("{", "opaque") or reader.peek(1) == "{"

            @cache
            def read_body() -> StructType | None:
                reader.position = 3  # The body follows `%name = type`.
                body = None if reader.peek() == "opaque" else reader.type()
                return body if isinstance(body, StructType) else None

            name = name_of(spelling)
            self._types[spelling] = NamedStructType(self._module, spelling, name, read_body)
            if not is_struct:  # The name is an alias for another type.
                self._types[spelling] = reader.type()
        return self._types.get(spelling)

    def read_attribute_group(self, group: Verbatim) -> Attributes:
        reader = self._reader_for(group)
        reader.position += 3  # Skip `attributes #0 =`.
        reader.expect("{")
        attributes = reader.attributes(ends_list=lambda _: False)
        reader.expect("}")
        return attributes

    def read_metadata(self, node: MDNode, host: Lazy, offset: int | None) -> None:
        """Parse a numbered or named metadata node. `host` is the lazy text that contains it."""
        if node in self._in_progress:
            return
        self._in_progress.add(node)
        try:
            reader = ValueReader(host, node._text, offset)
            reader.position += 2  # Skip `!0 =` or `!name =`.
            reader.node_content(node)
            reader.expect("")
        finally:
            self._in_progress.remove(node)

    def read_head(self, header: Header) -> None:
        """Parse a header as far as the result type or value type, and further only if needed."""
        if isinstance(header.owner, Function):
            self._signatures.read_head(header)
        elif not read_variable_head(header):
            self.read_header(header)

    def read_header(self, header: Header) -> None:
        if isinstance(header.owner, Function):
            self._signatures.read(header, header.owner)
        elif header in self._in_progress:
            return
        else:
            self._in_progress.add(header)
            try:
                read_variable(header)
            finally:
                self._in_progress.remove(header)
        header.state = READ

    def read_body(self, body: Body) -> None:
        reader = BodyReader(body, self._forms)
        if not self._module.dialect.has_block_addresses:
            reader.read()
            return
        self._body_readers[body] = reader
        reader.read()
        # A `blockaddress` elsewhere may name a block by number, so parse it before any renumbering.
        self._module._mentions.read_users_of(body.function)

    def find_block(self, function: Function, token: str) -> Block | None:
        """Return the block of `function` that the source text calls `token`."""
        function._body.read()
        reader = self._body_readers.get(function._body)
        if reader is None:
            return None
        local = reader.find_local(token)
        return local if isinstance(local, Block) else None

    def read_gep_source_types(self, text: str) -> dict[str, set[Type]]:
        """Map each global to the source element types of the GEPs on it in `text`."""
        source_types: dict[str, set[Type]] = defaultdict(set)
        if "getelementptr" not in text:
            return source_types
        for match in scan.matches(_GEP_OF_GLOBAL, text):
            reader = TypeReader(self._module, match[0], None)
            reader.position += 1  # Skip `getelementptr`.
            reader.expression_flags()
            reader.accept("(")
            source_type = reader.type()
            reader.expect(",")
            reader.type()
            while reader.accept("bitcast") or reader.accept("addrspacecast"):
                reader.expect("(")
                reader.type()
            if reader.peek() == match[1]:
                source_types[canonical(match[1])].add(source_type)
        return source_types

    def _reader_for(self, entity: Verbatim) -> TypeReader:
        return TypeReader(self._module, entity.text, entity.offset)
