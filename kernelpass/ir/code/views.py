"""Views, which name the operands of one kind of instruction.

A view takes the place of LLVM's subclasses, and `of` takes the place of `dyn_cast`:

    if load := Load.of(value):
        pointer = load.pointer
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Self

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.instruction import Instruction, Operand, as_value
from kernelpass.ir.constants.composites import integer_value
from kernelpass.ir.constants.literals import Literal
from kernelpass.ir.syntax.lexer import tokens_of, unquote
from kernelpass.ir.types import PointerType, Type, VectorType, indexed_type
from kernelpass.ir.values import Piece, Value, check_same_type, check_value


class View:
    """A wrapper around an `instruction` whose opcode is one of the class's `opcodes`."""

    __slots__ = ("instruction",)
    opcodes: ClassVar[frozenset[str]]

    def __init__(self, instruction: Instruction) -> None:
        if instruction.opcode not in self.opcodes:
            raise EditError(f"'{instruction}' does not fit the view {type(self).__name__}")
        self.instruction = instruction

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.instruction}>"

    @classmethod
    def of(cls, value: object) -> Self | None:
        """Return a view of `value`, or None if it is not an instruction of this kind."""
        if isinstance(value, Instruction) and value._shape.opcode in cls.opcodes:
            return cls(value)
        return None


class Alloca(View):
    """A view of an `alloca`."""

    __slots__ = ()
    opcodes = frozenset({"alloca"})

    @property
    def allocated_type(self) -> Type:
        """The type of one allocated element."""
        return self.instruction._shape.element_type

    @property
    def count(self) -> Value | None:
        """The number of elements, or None if the instruction omits it and so allocates one."""
        return next(iter(self.instruction._operands), None)

    @property
    def is_static(self) -> bool:
        """Whether the `alloca` has a constant size, is in the entry block and is not `inalloca`."""
        has_constant_size = self.count is None or isinstance(self.count, Literal)
        in_entry = self.instruction.block._previous is None
        return has_constant_size and in_entry and "inalloca" not in self.instruction.flags


def after_static_allocas(entry: Block) -> Instruction | None:
    """Return the first statement of `entry` that is not a static `alloca`.

    New code goes there, because SPIR-V tools expect the static allocas to come first.
    """
    position = entry.first
    while position and (alloca := Alloca.of(position)) and alloca.is_static:
        position = position.next
    return position


class _Access(View):
    """The base class of `Load` and `Store`."""

    __slots__ = ()

    @property
    def pointer(self) -> Value:
        """The address that is accessed."""
        return self.instruction._operands[-1]


class Load(_Access):
    """A view of a `load`."""

    __slots__ = ()
    opcodes = frozenset({"load"})


class Store(_Access):
    """A view of a `store`."""

    __slots__ = ()
    opcodes = frozenset({"store"})

    @property
    def value(self) -> Value:
        """The value that is stored."""
        return self.instruction._operands[0]


class Atomic(View):
    """A view of an `atomicrmw`, `cmpxchg`, `fence`, `load` or `store`.

    It also accepts a non-atomic `load` or `store`, whose `orderings` are empty.
    """

    __slots__ = ()
    opcodes = frozenset({"atomicrmw", "cmpxchg", "fence", "load", "store"})

    @property
    def operation(self) -> str:
        """The operation of an `atomicrmw`, such as `add`, or "" for other opcodes."""
        return self.instruction.flags[-1] if self.instruction.opcode == "atomicrmw" else ""

    @property
    def orderings(self) -> list[str]:
        """The memory orderings. A `cmpxchg` has two: for success, and then for failure."""
        return [word for word in self._trailing_tokens if word in opcodes.ORDERINGS]

    @property
    def scope(self) -> str:
        """The name in `syncscope("name")`, or "" for the default system scope."""
        words = self._trailing_tokens
        return unquote(words[words.index("syncscope") + 2]) if "syncscope" in words else ""

    @property
    def _trailing_tokens(self) -> list[str]:
        """The tokens after the last operand."""
        return tokens_of(self.instruction._shape.layout[-1])


class GetElementPtr(View):
    """A view of a `getelementptr` instruction."""

    __slots__ = ()
    opcodes = frozenset({"getelementptr"})

    @property
    def source_type(self) -> Type:
        """The source element type, which the first index steps over."""
        return self.instruction._shape.element_type

    @property
    def pointer(self) -> Value:
        """The base pointer."""
        return self.instruction._operands[0]

    @property
    def indices(self) -> tuple[Value, ...]:
        """The index operands."""
        return self.instruction.operands[1:]


class Cast(View):
    """A view of a cast instruction, such as `zext` or `bitcast`."""

    __slots__ = ()
    opcodes = opcodes.CASTS

    @property
    def source(self) -> Value:
        """The value that is cast."""
        return self.instruction._operands[0]


class Terminator(View):
    """A view of an instruction that ends a block."""

    __slots__ = ()
    opcodes = opcodes.TERMINATORS

    @property
    def successors(self) -> list[Block]:
        """The target of each edge in the order of the text, so a block may be repeated."""
        return [operand for operand in self.instruction._operands if isinstance(operand, Block)]

    @property
    def value(self) -> Value | None:
        """The value that is returned, resumed or branched on, or None if there is none."""
        first = next(iter(self.instruction._operands), None)
        is_call = self.instruction.opcode in opcodes.CALLS
        return None if is_call or isinstance(first, Block) else first


class Phi(View):
    """A view of a `phi`."""

    __slots__ = ()
    opcodes = frozenset({"phi"})

    @property
    def incoming(self) -> list[tuple[Value, Block]]:
        """The entries, as pairs of a value and the predecessor that it comes from."""
        operands = self.instruction._operands
        pairs = zip(operands[::2], operands[1::2], strict=True)
        return [(value, block) for value, block in pairs if isinstance(block, Block)]

    @incoming.setter
    def incoming(self, incoming: Iterable[tuple[Operand, Block]]) -> None:
        pieces: list[Piece] = [" ", self.instruction.type]
        for position, (value, block) in enumerate(incoming):
            value = as_value(value, self.instruction.type)
            check_same_type(self.instruction, value)
            if not isinstance(block, Block):
                raise EditError(f"a phi's value comes from a block, not from {block!r}")
            pieces += (", [ " if position else " [ ", value, ", ", block, " ]")
        self.instruction._lay_out(pieces)

    def add_incoming(self, value: Operand, block: Block) -> None:
        """Append an entry that takes `value` when control comes from `block`."""
        self.incoming = [*self.incoming, (value, block)]


class LandingPad(View):
    """A view of a `landingpad`."""

    __slots__ = ()
    opcodes = frozenset({"landingpad"})

    @property
    def is_cleanup(self) -> bool:
        """Whether the landing pad has the `cleanup` flag."""
        return "cleanup" in self.instruction._shape.words

    @property
    def clauses(self) -> list[tuple[str, Value]]:
        """The clauses, as pairs of `catch` or `filter` and a constant."""
        # A clause is a filter exactly if its operand is an array.
        return [
            ("filter" if value.type.spelling.endswith("]") else "catch", value)
            for value in self.instruction._operands
        ]

    def set_clauses(self, clauses: Iterable[tuple[str, Value]], cleanup: bool) -> None:
        """Replace all clauses and the `cleanup` flag."""
        pieces: list[Piece] = [" ", self.instruction.type, " cleanup" if cleanup else ""]
        for kind, value in clauses:
            if kind not in ("catch", "filter"):
                raise EditError(f"{kind!r} is not a clause: choose from catch, filter")
            pieces += (f" {kind} ", check_value(value).type, " ", value)
        self.instruction._lay_out(pieces)


def gep_result_type(source: Type, pointer: Value, indices: list[Value]) -> Type:
    """Return the result type of a GEP, which is a vector if any operand is a vector."""
    result = pointer.type.scalar
    if not isinstance(result, PointerType):
        raise EditError(f"getelementptr needs a pointer, not {pointer.type}")
    if result.pointee is not None:
        result = result.pointing_to(indexed_type(source, map(integer_value, indices[1:])))
    for operand in (pointer, *indices):
        if isinstance(operand.type, VectorType):
            return operand.type.with_scalar(result)
    return result
