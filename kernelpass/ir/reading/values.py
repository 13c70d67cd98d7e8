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
from kernelpass.ir.reading.tokens import CLOSERS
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
    """Return whether a keyword starts a constant, and so is not an attribute."""
    return word in _VALUE_WORDS or word.startswith(_NUMBER_PREFIXES)


class ValueReader(TypeReader):
    """A parser for values and metadata, which collects the operands that it reads.

    `take_layout` returns those operands with their layout, which is the text around them.
    `StatementReader` overrides `named_value`, `numbered_node` and `block_of` to give placeholders.
    """

    def __init__(self, host: Lazy, text: str, offset: int | None) -> None:
        super().__init__(host.module, text, offset)
        self.host = host  # This is the header, body or run of nodes that contains the text.
        # The result may be cached if the same text would mean the same elsewhere and after edits.
        self.is_shareable = True
        # A placeholder cannot stand inside an inline metadata node, nor for the global of a
        # `blockaddress`, `dso_local_equivalent` or `no_cfi`. This is set while reading those.
        self.resolves_names_now = False
        self._source_type = VOID  # This is the source element type of the last constant GEP.
        self.operands: list[Value] = []
        self._operand_bounds: list[int] = []  # An operand adds its start and end token positions.

    def operand(self, type_: Type) -> Value:
        """Read a value of the given type, and record it as an operand."""
        start = self.position
        value = self.value(type_)
        self.operands.append(value)
        self._operand_bounds += (start, self.position)
        return value

    def typed_operand(self) -> Value:
        return self.operand(self.type())

    def take_layout(self, start: int) -> tuple[list[str], list[Value]]:
        """Return the layout since the gap of token `start` and the operands, and reset both."""
        bounds = [start, *self._operand_bounds]
        layout = [
            self.text_between(bounds[index], bounds[index + 1])
            for index in range(0, len(bounds) - 1, 2)
        ]
        layout.append(self.text_between(bounds[-1], self.position, last_gap=False))
        operands = self.operands
        self.operands = []
        self._operand_bounds = []
        return layout, operands

    def named_value(self, token: str, type_: Type) -> Value:
        """Resolve the `%name` or `@name` that was just consumed."""
        if token[0] == "%":
            self.fail(f"'{token}' cannot be used outside a function", self.position - 1)
        value = self.module._symbols.by_reference.get(canonical(token))
        if value is None:
            self.fail(f"use of undefined value '{token}'", self.position - 1)
        return value

    def numbered_node(self, token: str) -> Value:
        """Resolve the `!7` that was just consumed."""
        node = self.module.metadata._find(token)
        if node is None:
            self.fail(f"use of undefined metadata '{token}'", self.position - 1)
        return node

    def block_of(self, function: Function, token: str) -> Value:
        """Resolve the label of a `blockaddress`, which was just consumed."""
        block = self.module._reader.find_block(function, token)
        if block is None:
            self.fail(f"'{token}' is not a block of a function", self.position - 1)
        return block

    def _read_resolving_names(self, read: Callable[[], T]) -> T:
        """Call `read` with `resolves_names_now` set."""
        previous = self.resolves_names_now
        self.resolves_names_now = True
        result = self.nested(read)
        self.resolves_names_now = previous
        return result

    def value(self, type_: Type) -> Value:
        """Read a value of the given type, without recording it as an operand."""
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
        """Read a string, inline assembly, an aggregate or a constant expression."""
        start = self.position
        token = self.peek()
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
        """Call `read` with a new operand list, and return the type, layout and operands read."""
        outer_operands = self.operands
        outer_bounds = self._operand_bounds
        self.operands = []
        self._operand_bounds = []
        start = self.position
        type_ = read()
        layout, operands = self.take_layout(start)
        layout[0] = layout[0][len(self.gaps[start]) :]  # The first gap belongs to the outer layout.
        self.operands = outer_operands
        self._operand_bounds = outer_bounds
        return type_, layout, operands

    def _aggregate(self, type_: Type) -> Type:
        # A vector's elements cannot be structs, so `<{` can only open a packed struct.
        opener = self.take()
        packed = opener == "<" and self.accept("{")
        for _ in self.items("}" if packed else CLOSERS[opener]):
            self.typed_operand()
        if packed:
            self.expect(">")
        return type_

    def _expression(self, type_: Type) -> Type:
        """Read a constant expression that is expected to have `type_`, and return its real type."""
        opcode = self.take()
        if opcode in _WRAPPER_WORDS:
            return self._read_resolving_names(lambda: self.operand(type_)).type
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
            type_ = self.gep_type(source)
            self._source_type = source
        else:
            for _ in self.items(")"):
                if self.peek().isdigit():
                    self.number()
                else:
                    self.typed_operand()
        return type_

    def gep_type(self, source: Type) -> Type:
        """Return the result type of the GEP whose operands were just read."""
        if not self.operands:
            self.fail_expecting("a pointer operand")
        try:
            return gep_result_type(source, self.operands[0], self.operands[1:])
        except EditError as error:
            self.fail(error.message, self.position - 1)

    def _block_address(self, type_: Type) -> None:
        function = self._read_resolving_names(lambda: self.operand(type_))
        self.expect(",")
        start = self.position
        token = self.take()
        if not isinstance(function, Function) or token[0] != "%" or len(token) < 2:
            self.fail(f"'{token}' is not a block of a function", start)
        self.operands.append(self.block_of(function, token))
        self._operand_bounds += (start, self.position)
        self.expect(")")

    def _metadata_operand(self) -> Value:
        if self.peek() == "!DIArgList" or not self.peek().startswith("!"):
            return MetadataValue(*self._composite(self._wrapped_values))
        return self.metadata()

    def _wrapped_values(self) -> Type:
        """Read a value that is used as metadata, or a `!DIArgList` of such values."""
        if self.accept("!DIArgList"):
            self.expect("(")
            for _ in self.items(")"):
                self.typed_operand()
        else:
            self.nested(self.typed_operand)
        return METADATA

    def metadata(self) -> Value:
        """Read `!7`, `!"text"` or an inline node."""
        start = self.position
        token = self.peek()
        if token[:1] == "!" and token[1:].isdigit():
            self.position += 1
            return self.numbered_node(token)
        if token == "!" and self.peek(1)[:1] == '"':
            self.position += 1
            return MDString(unquote(self.string()))
        node = MDNode(self.module, "", None, READ)
        self._read_resolving_names(lambda: self.node_content(node))
        node._text = self.text_from(start)
        if "@" in node._text:  # Renaming the global must update the text that holds the node.
            node._host = self.host
            self.is_shareable = False
        return node

    def node_content(self, node: MDNode) -> None:
        """Read `!{...}` or `!Kind(...)`, with an optional `distinct`, into `node`."""
        node._distinct = self.accept("distinct")
        if not self.peek().startswith("!"):
            self.fail_expecting("metadata")
        kind = node._kind = self.take()[1:]
        self.expect("(" if kind else "{")
        keys = []
        operands = []
        for _ in self.items(")" if kind else "}"):
            keys.append(self.take()[:-1] if self.peek().endswith(":") else "")
            field = self._field()
            operands.append(field)
            if isinstance(field, MDNode) and field._host and not field._label:
                field._outer = node
        node._keys = tuple(keys) if any(keys) else ()
        node._state = READ
        node._set_operands(operands)

    def _field(self) -> Value:
        """Read one operand of a node. Anything but metadata or a typed value is kept as text."""
        token = self.peek()
        if token.startswith("!") or token == "distinct":
            return self.metadata()
        if starts_type(token) and not (token == "{" and self._is_operand_list()):
            return self.value(self.type())
        start = self.position
        while self.peek() not in (",", ")", "}"):
            if self.peek() == "{":
                self.bracketed()
            else:
                self.take()
        return MDWord(" ".join(self.tokens[start : self.position]))

    def _is_operand_list(self) -> bool:
        """Return whether the next brace opens the `operands:` of a `!GenericDINode`."""
        return self.tokens[self.position - 1] == "operands:"

    def attachment(self) -> tuple[str, Value]:
        """Read an attachment such as `!dbg !7`, and return its kind and its node."""
        kind = metadata_name(self.take())
        start = self.position
        node = self.metadata()
        if isinstance(node, MDString):
            self.fail(f"{spell_metadata_name(kind)} needs a metadata node", start)
        return kind, node

    def attachments(self, limit: int | None = None) -> Attached:
        """Read up to `limit` attachments of a global, which are not separated by commas."""
        attachments: list[tuple[str, MDNode]] = []
        while len(attachments) != limit and len(self.peek()) > 1 and self.peek()[0] == "!":
            kind, node = self.attachment()
            assert isinstance(node, MDNode)
            attachments.append((kind, node))
        return tuple(attachments)
