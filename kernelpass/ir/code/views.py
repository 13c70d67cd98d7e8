"""Views that name the parts of an instruction: `if load := Load.of(value): load.pointer`."""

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
    __slots__ = ("instruction",)
    opcodes: ClassVar[frozenset[str]]

    def __init__(self, instruction: Instruction) -> None:
        if instruction.opcode not in self.opcodes:
            raise EditError(f"'{instruction}' is no {type(self).__name__}")
        self.instruction = instruction

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.instruction}>"

    @classmethod
    def of(cls, value: object) -> Self | None:
        """The view of `value`, or None if it is not an instruction of this kind."""
        if isinstance(value, Instruction) and value._shape.opcode in cls.opcodes:
            return cls(value)
        return None


class Alloca(View):
    __slots__ = ()
    opcodes = frozenset({"alloca"})

    @property
    def allocated_type(self) -> Type:
        return self.instruction._shape.element_type

    @property
    def count(self) -> Value | None:
        return next(iter(self.instruction._operands), None)

    @property
    def is_static(self) -> bool:
        """Whether it has a fixed size and stands in the entry block."""
        fixed = self.count is None or isinstance(self.count, Literal)
        in_entry = self.instruction.block._previous is None
        return fixed and in_entry and "inalloca" not in self.instruction.flags


def after_static_allocas(entry: Block) -> Instruction | None:
    """The first statement that is none. SPIR-V tools want those to stay first."""
    position = entry.first
    while position and (alloca := Alloca.of(position)) and alloca.is_static:
        position = position.next
    return position


class _Access(View):
    __slots__ = ()

    @property
    def pointer(self) -> Value:
        return self.instruction._operands[-1]


class Load(_Access):
    __slots__ = ()
    opcodes = frozenset({"load"})


class Store(_Access):
    __slots__ = ()
    opcodes = frozenset({"store"})

    @property
    def value(self) -> Value:
        return self.instruction._operands[0]


class Atomic(View):
    """`atomicrmw`, `cmpxchg`, `fence`, `load` and `store`. A plain access has no ordering."""

    __slots__ = ()
    opcodes = frozenset({"atomicrmw", "cmpxchg", "fence", "load", "store"})

    @property
    def operation(self) -> str:
        """That of an `atomicrmw`, such as `add`."""
        return self.instruction.flags[-1] if self.instruction.opcode == "atomicrmw" else ""

    @property
    def orderings(self) -> list[str]:
        """Two for a `cmpxchg`: on success and on failure."""
        return [word for word in self._last_words if word in opcodes.ORDERINGS]

    @property
    def scope(self) -> str:
        """The name in `syncscope`; empty for the whole system."""
        words = self._last_words
        return unquote(words[words.index("syncscope") + 2]) if "syncscope" in words else ""

    @property
    def _last_words(self) -> list[str]:
        return tokens_of(self.instruction._shape.layout[-1])


class GetElementPtr(View):
    __slots__ = ()
    opcodes = frozenset({"getelementptr"})

    @property
    def source_type(self) -> Type:
        return self.instruction._shape.element_type

    @property
    def pointer(self) -> Value:
        return self.instruction._operands[0]

    @property
    def indices(self) -> tuple[Value, ...]:
        return self.instruction.operands[1:]


class Cast(View):
    __slots__ = ()
    opcodes = opcodes.CASTS

    @property
    def source(self) -> Value:
        return self.instruction._operands[0]


class Terminator(View):
    __slots__ = ()
    opcodes = opcodes.TERMINATORS

    @property
    def successors(self) -> list[Block]:
        return [operand for operand in self.instruction._operands if isinstance(operand, Block)]

    @property
    def value(self) -> Value | None:
        """What is returned, resumed, or branched on."""
        first = next(iter(self.instruction._operands), None)
        is_call = self.instruction.opcode in opcodes.CALLS
        return None if is_call or isinstance(first, Block) else first


class Phi(View):
    __slots__ = ()
    opcodes = frozenset({"phi"})

    @property
    def incoming(self) -> list[tuple[Value, Block]]:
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
        self.incoming = [*self.incoming, (value, block)]


class LandingPad(View):
    __slots__ = ()
    opcodes = frozenset({"landingpad"})

    @property
    def is_cleanup(self) -> bool:
        return "cleanup" in self.instruction._shape.words

    @property
    def clauses(self) -> list[tuple[str, Value]]:
        """Pairs of `catch` or `filter` and a constant. Only a filter is an array."""
        return [
            ("filter" if value.type.spelling.endswith("]") else "catch", value)
            for value in self.instruction._operands
        ]

    def set_clauses(self, clauses: Iterable[tuple[str, Value]], cleanup: bool) -> None:
        pieces: list[Piece] = [" ", self.instruction.type, " cleanup" if cleanup else ""]
        for kind, value in clauses:
            if kind not in ("catch", "filter"):
                raise EditError(f"{kind!r} is no clause: choose from catch, filter")
            pieces += (f" {kind} ", check_value(value).type, " ", value)
        self.instruction._lay_out(pieces)


def gep_result_type(source: Type, pointer: Value, indices: list[Value]) -> Type:
    result = pointer.type.scalar
    if not isinstance(result, PointerType):
        raise EditError(f"getelementptr needs a pointer, not {pointer.type}")
    if result.pointee is not None:
        result = result.pointing_to(indexed_type(source, map(integer_value, indices[1:])))
    for operand in (pointer, *indices):
        if isinstance(operand.type, VectorType):
            return operand.type.with_scalar(result)
    return result
