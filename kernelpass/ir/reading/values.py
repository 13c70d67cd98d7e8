"""Read constants, references and metadata."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.code.attachments import Attached
from kernelpass.ir.code.entity import READ, Lazy
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.metadata import MDNode, MDString, MDWord, MetadataValue
from kernelpass.ir.code.views import gep_result_type
from kernelpass.ir.constants.composites import Aggregate, ConstantExpression
from kernelpass.ir.constants.literals import InlineAsm, Literal
from kernelpass.ir.reading.types import TypeReader, is_word, starts_type
from kernelpass.ir.syntax.lexer import canonical, metadata_name, spell_metadata_name, unquote
from kernelpass.ir.types import METADATA, VOID, Type
from kernelpass.ir.values import Value

T = TypeVar("T")

_LITERAL_WORDS = frozenset({"true", "false", "null", "none", "undef", "poison", "zeroinitializer"})
_WRAPPER_WORDS = ("dso_local_equivalent", "no_cfi")
_VALUE_WORDS = _LITERAL_WORDS | opcodes.PURE | {*_WRAPPER_WORDS, "c", "asm", "splat"}
_VALUE_WORDS |= {"blockaddress", "ptrauth"}
_FLOAT_NAMES = (sign + word for sign in "+-" for word in ("inf", "qnan", "nan(", "snan("))
_NUMBER_PREFIXES = ("u0x", "s0x", "f0x", *_FLOAT_NAMES)


def starts_value(word: str) -> bool:
    return word in _VALUE_WORDS or word.startswith(_NUMBER_PREFIXES)


class ValueReader(TypeReader):
    """Collects operands, and the holes that they leave in the text, for the node being read."""

    def __init__(self, host: Lazy, text: str, offset: int | None) -> None:
        super().__init__(host.module, text, offset)
        self.host = host  # whose text is being read
        self.is_shareable = True  # whether the same text would mean the same elsewhere, and later
        self.is_outside_operands = False  # in a node, or where the very global matters
        self._source_type = VOID  # of the GEP that was read last
        self.operands: list[Value] = []
        self._holes: list[int] = []  # the start and end of each operand

    def operand(self, type_: Type) -> Value:
        start = self.position
        value = self.value(type_)
        self.operands.append(value)
        self._holes += (start, self.position)
        return value

    def typed_operand(self) -> Value:
        return self.operand(self.type())

    def take_layout(self, start: int) -> tuple[list[str], list[Value]]:
        """The text since the gap of token `start`, cut around the operands, and the operands."""
        edges = [start, *self._holes]
        layout = [self.text_between(edges[at], edges[at + 1]) for at in range(0, len(edges) - 1, 2)]
        layout.append(self.text_between(edges[-1], self.position, last_gap=False))
        operands, self.operands, self._holes = self.operands, [], []
        return layout, operands

    def named_value(self, token: str, type_: Type) -> Value:
        if token[0] == "%":
            self.fail(f"'{token}' cannot be used outside a function", self.position - 1)
        found = self.module._symbols.by_reference.get(canonical(token))
        return found or self.fail(f"use of undefined value '{token}'", self.position - 1)

    def numbered_node(self, token: str) -> Value:
        found = self.module.metadata._find(token)
        return found or self.fail(f"use of undefined metadata '{token}'", self.position - 1)

    def block_of(self, function: Function, token: str) -> Value:
        found = self.module._reader.find_block(function, token)
        return found or self.fail(f"'{token}' is no block of a function", self.position - 1)

    def _outside_operands(self, read: Callable[[], T]) -> T:
        was_outside, self.is_outside_operands = self.is_outside_operands, True
        result = self.nested(read)
        self.is_outside_operands = was_outside
        return result

    def value(self, type_: Type) -> Value:
        if type_ is METADATA:
            return self._metadata_operand()
        token = self.tokens[self.position]
        sigil = token[:1]
        if sigil in ("%", "@") and len(token) > 1:
            self.position += 1
            return self.named_value(token, type_)
        is_number = token[:2].lstrip("-+")[:1].isdigit() or token.startswith(_NUMBER_PREFIXES)
        if (is_number and token[-1] != ":") or token in _LITERAL_WORDS:
            self.position += 1
            return Literal(type_, token)
        return self.nested(lambda: self._compound_constant(type_))

    def _compound_constant(self, type_: Type) -> Value:
        start, token = self.position, self.peek()
        if self.accept("c"):
            return Literal(type_, f"c{self.string()}")
        if self.accept("asm"):
            while is_word(self.peek()):
                self.position += 1
            self.string()
            self.expect(",")
            self.string()
            return InlineAsm(type_, self.text_from(start))
        if token in ("[", "{", "<"):
            return Aggregate(*self._composite(lambda: self._aggregate(type_)))
        if token not in _VALUE_WORDS:
            self.fail_expecting("a value")
        type_, layout, operands = self._composite(lambda: self._expression(type_))
        source_type = self._source_type if token == "getelementptr" else VOID
        return ConstantExpression(token, type_, layout, operands, source_type)

    def _composite(self, read: Callable[[], Type]) -> tuple[Type, list[str], list[Value]]:
        outer, start = (self.operands, self._holes), self.position
        self.operands, self._holes = [], []
        type_ = read()
        layout, operands = self.take_layout(start)
        layout[0] = layout[0][len(self.gaps[start]) :]
        self.operands, self._holes = outer
        return type_, layout, operands

    def _aggregate(self, type_: Type) -> Type:
        # A vector's elements cannot be structs, so `<{` can only open a packed struct.
        opener = self.take()
        packed = opener == "<" and self.accept("{")
        for _ in self.items("}" if packed or opener == "{" else "]" if opener == "[" else ">"):
            self.typed_operand()
        if packed:
            self.expect(">")
        return type_

    def _expression(self, type_: Type) -> Type:
        opcode = self.take()
        if opcode in _WRAPPER_WORDS:
            return self._outside_operands(lambda: self.operand(type_)).type
        self.expression_flags()
        self.expect("(")
        if opcode == "blockaddress":
            self._block_address(type_)
        elif opcode in opcodes.CASTS:
            self.typed_operand()
            self.expect("to")
            type_ = self.type()
            self.expect(")")
        elif opcode == "getelementptr":
            source = self.type()
            while self.accept(","):
                self.accept("inrange")
                self.typed_operand()
            self.expect(")")
            type_, self._source_type = self.gep_type(source), source
        else:
            for _ in self.items(")"):
                self.number() if self.peek().isdigit() else self.typed_operand()
        return type_

    def gep_type(self, source: Type) -> Type:
        if not self.operands:
            self.fail_expecting("a pointer operand")
        try:
            return gep_result_type(source, self.operands[0], self.operands[1:])
        except EditError as error:
            self.fail(error.message, self.position - 1)

    def _block_address(self, type_: Type) -> None:
        function = self._outside_operands(lambda: self.operand(type_))
        self.expect(",")
        start, token = self.position, self.take()
        if not isinstance(function, Function) or token[0] != "%" or len(token) < 2:
            self.fail(f"'{token}' is no block of a function", start)
        self.operands.append(self.block_of(function, token))
        self._holes += (start, self.position)
        self.expect(")")

    def _metadata_operand(self) -> Value:
        if self.peek() == "!DIArgList" or not self.peek().startswith("!"):
            return MetadataValue(*self._composite(self._wrapped_values))
        return self.metadata()

    def _wrapped_values(self) -> Type:
        if self.accept("!DIArgList"):
            self.expect("(")
            for _ in self.items(")"):
                self.typed_operand()
        else:
            self.nested(self.typed_operand)
        return METADATA

    def metadata(self) -> Value:
        """`!7`, `!"text"`, or a node written in place."""
        start, token = self.position, self.peek()
        if token[:1] == "!" and token[1:].isdigit():
            self.position += 1
            return self.numbered_node(token)
        if token == "!" and self.peek(1)[:1] == '"':
            self.position += 1
            return MDString(unquote(self.string()))
        node = MDNode(self.module, "", None, READ)
        self._outside_operands(lambda: self.node_content(node))
        node._text = self.text_from(start)
        if "@" in node._text:  # so it changes with a global's name
            node._host, self.is_shareable = self.host, False
        return node

    def node_content(self, node: MDNode) -> None:
        node._distinct = self.accept("distinct")
        if not self.peek().startswith("!"):
            self.fail_expecting("metadata")
        kind = node._kind = self.take()[1:]
        self.expect("(" if kind else "{")
        keys, operands = [], []
        for _ in self.items(")" if kind else "}"):
            keys.append(self.take()[:-1] if self.peek().endswith(":") else "")
            operands.append(field := self._field())
            if isinstance(field, MDNode) and field._host and not field._label:
                field._outer = node
        node._keys, node._state = tuple(keys) if any(keys) else (), READ
        node._set_operands(operands)

    def _field(self) -> Value:
        token = self.peek()
        if token.startswith("!") or token == "distinct":
            return self.metadata()
        if starts_type(token) and not (token == "{" and self._is_operand_list()):
            return self.value(self.type())
        start = self.position
        while self.peek() not in (",", ")", "}"):
            self.bracketed() if self.peek() == "{" else self.take()
        return MDWord(" ".join(self.tokens[start : self.position]))

    def _is_operand_list(self) -> bool:
        return self.tokens[self.position - 1] == "operands:"

    def attachment(self) -> tuple[str, Value]:
        kind = metadata_name(self.take())
        start = self.position
        node = self.metadata()
        if isinstance(node, MDString):
            self.fail(f"{spell_metadata_name(kind)} needs a metadata node", start)
        return kind, node

    def attachments(self, most: int | None = None) -> Attached:
        """Those of a global, which no comma parts."""
        found: list[tuple[str, MDNode]] = []
        while len(found) != most and len(self.peek()) > 1 and self.peek()[0] == "!":
            kind, node = self.attachment()
            assert isinstance(node, MDNode)
            found.append((kind, node))
        return tuple(found)
