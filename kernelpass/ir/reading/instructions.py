"""Read the operands of each kind of instruction, and work out its type."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.attributes import NO_ATTRIBUTES
from kernelpass.ir.code.shape import CallSignature, Shape, Spelling
from kernelpass.ir.reading.types import is_word, starts_type
from kernelpass.ir.reading.values import ValueReader, starts_value
from kernelpass.ir.syntax.lexer import canonical, unquote
from kernelpass.ir.types import (
    I1,
    LABEL,
    METADATA,
    TOKEN,
    UNKNOWN,
    VOID,
    FunctionType,
    StructType,
    Type,
    indexed_type,
)
from kernelpass.ir.values import Value

_STATEMENT_WORDS = opcodes.ALL | opcodes.TAIL_MARKERS
_WITHOUT_FLAGS = opcodes.TERMINATORS | opcodes.EXCEPTION_PADS | {"fence"}


class InstructionReader(ValueReader):
    def operation(self, has_result: bool) -> tuple[Shape, list[Value]]:
        """Read from the opcode to just before the attachments."""
        start = self.position
        self._details: dict[str, Any] = {}
        if self.tokens[start] in opcodes.TAIL_MARKERS:
            self._details["tail_marker"] = self.take()
        opcode = self.tokens[self.position]
        if not is_word(opcode) and not opcode.startswith("#dbg_"):
            self.fail_expecting("an instruction")
        self.position += 1
        read = _READERS.get(opcode)
        if read and opcode not in _WITHOUT_FLAGS:
            self._details["flags"] = self._flags(is_call=opcode == "call")
        spelling = Spelling(head=self.text_from(start))
        start = self.position
        if read:
            type_ = read(self, opcode)
        elif opcode[0] == "#":
            type_ = self._debug_record()
        else:
            type_ = self._unknown(has_result)
        layout, operands = self.take_layout(start)
        shape = Shape(opcode, type_, tuple(layout), self.module, spelling=spelling, **self._details)
        return shape, operands

    def _flags(self, is_call: bool) -> tuple[str, ...]:
        start = self.position
        while True:
            token = self.tokens[self.position]
            if is_call:
                if token not in opcodes.FAST_MATH_FLAGS:
                    break
            elif starts_type(token) or not is_word(token):
                break
            self.position += 1
        return tuple(self.tokens[start : self.position])

    def _has_next_operand(self) -> bool:
        if self.tokens[self.position] == "," and starts_type(self.tokens[self.position + 1]):
            self.position += 1
            return True
        return False

    def _typed_operands(self, least: int = 1) -> list[Type]:
        types = [self.type()]
        self.operand(types[0])
        while self._has_next_operand():
            types.append(self.type())
            self.operand(types[-1])
        if len(types) < least:
            self.fail_expecting("another operand")
        return types

    def _modifiers(self) -> int:
        """Read orderings, `align` and `addrspace`, and return the address space."""
        space = 0
        if self.accept("syncscope"):
            self._expect_brackets()
        while self.peek() in opcodes.ORDERINGS:
            self.position += 1
        while self.peek() == "," and self.peek(1) in ("align", "addrspace"):
            self.position += 1
            if self.accept("align"):
                self._details["align"] = self.number()
            else:
                space = self.address_space() or 0
        return space

    def _expect_brackets(self) -> None:
        if self.peek() != "(":
            self.fail_expecting("'('")
        self.bracketed()

    def _label_list(self) -> None:
        self.expect("[")
        for _ in self.items("]"):
            self.typed_operand()

    def _binary(self, opcode: str) -> Type:
        type_ = self.type()
        self.operand(type_)
        self.expect(",")
        self.operand(type_)
        return type_.with_scalar(I1) if opcode in opcodes.COMPARISONS else type_

    def _cast(self, _: str) -> Type:
        self.typed_operand()
        self.expect("to")
        return self.type()

    def _like_first_operand(self, _: str) -> Type:
        return self._typed_operands()[0]

    def _without_result(self, opcode: str) -> Type:
        self._typed_operands(2 if opcode == "store" else 1)
        self._modifiers()
        return VOID

    def _select(self, _: str) -> Type:
        return self._typed_operands(3)[1]

    def _extract_element(self, _: str) -> Type:
        return self._typed_operands(2)[0].scalar

    def _shuffle(self, _: str) -> Type:
        types = self._typed_operands(3)
        return types[2].with_scalar(types[0].scalar)

    def _aggregate_access(self, opcode: str) -> Type:
        aggregate = self._typed_operands()[0]
        indices = []
        while self.peek() == "," and self.peek(1).isdigit():
            self.position += 1
            indices.append(self.number())
        self._details["indices"] = tuple(indices)
        try:
            member = indexed_type(aggregate, indices)
        except EditError as error:
            self.fail(error.message, self.position - 1)
        return member if opcode == "extractvalue" else aggregate

    def _alloca(self, _: str) -> Type:
        element = self._details["element_type"] = self.type()
        if self._has_next_operand():
            self.typed_operand()
        return self.module.pointer_type(element, self._modifiers())

    def _load(self, _: str) -> Type:
        type_ = self.type()
        self.expect(",")
        self.typed_operand()
        self._modifiers()
        return type_

    def _fence(self, _: str) -> Type:
        self._modifiers()
        return VOID

    def _atomic(self, opcode: str) -> Type:
        type_ = self._typed_operands(2)[1]
        self._modifiers()
        return StructType([type_, I1]) if opcode == "cmpxchg" else type_

    def _gep(self, _: str) -> Type:
        element = self._details["element_type"] = self.type()
        self.expect(",")
        self._typed_operands()
        return self.gep_type(element)

    def _va_arg(self, _: str) -> Type:
        self.typed_operand()
        self.expect(",")
        return self.type()

    def _phi(self, _: str) -> Type:
        type_ = self.type()
        while self.accept("["):
            self.operand(type_)
            self.expect(",")
            self.operand(LABEL)
            self.expect("]")
            if self.peek(1) != "[" or not self.accept(","):
                break
        return type_

    def _return(self, _: str) -> Type:
        type_ = self.type()
        if type_ is not VOID:
            self.operand(type_)
        return VOID

    def _unreachable(self, _: str) -> Type:
        return VOID

    def _switch(self, _: str) -> Type:
        self._typed_operands(2)
        self.expect("[")
        while not self.accept("]"):
            self._typed_operands(2)
        return VOID

    def _indirect_branch(self, _: str) -> Type:
        self.typed_operand()
        self.expect(",")
        self._label_list()
        return VOID

    def _landing_pad(self, _: str) -> Type:
        type_ = self.type()
        self.accept("cleanup")
        while self.accept("catch") or self.accept("filter"):
            self.typed_operand()
        return type_

    def _funclet(self, opcode: str) -> Type:
        """`catchswitch`, `catchpad`, `cleanuppad`, `catchret` and `cleanupret`."""
        is_return = opcode.endswith("ret")
        self.expect("from" if is_return else "within")
        self.operand(TOKEN)
        if not is_return:
            self._label_list()
        if opcode == "catchret":
            self.expect("to")
            self.typed_operand()
        elif opcode in opcodes.TERMINATORS:
            self.expect("unwind")
            self.expect("caller") if self.accept("to") else self.typed_operand()
        return VOID if is_return else TOKEN

    def _call(self, opcode: str) -> Type:
        convention = self.calling_convention() or ""
        returned = self.attributes(lambda word: starts_type(word) or word == "addrspace")
        space = self.address_space()
        written = self.type()
        self.operand(self.module.pointer_type(written, space or 0))
        self.expect("(")
        types, argument_attributes = [], []
        for _ in self.items(")"):
            if not self.accept("..."):
                types.append(self.type())
                is_metadata = types[-1] is METADATA
                argument_attributes.append(
                    NO_ATTRIBUTES if is_metadata else self.attributes(starts_value)
                )
                self.operand(types[-1])
        function_type = (
            written if isinstance(written, FunctionType) else FunctionType(written, types)
        )
        self._details["signature"] = CallSignature(
            function_type,
            tuple(argument_attributes),
            convention,
            returned,
            self.attributes(self._ends_call),
            self._bundles() if self.accept("[") else (),
            space,
        )
        if opcode != "call":
            self.expect("to")
            self.typed_operand()
            if opcode == "callbr":
                self._label_list()
            else:
                self.expect("unwind")
                self.typed_operand()
        return function_type.result

    def _ends_call(self, word: str) -> bool:
        # A word that starts a line is an attribute only if no operand follows it on that line.
        is_unknown_opcode = "\n" in self.gaps[self.position] and (
            starts_type(self.peek(1)) and self.peek(1) != "[" and self.peek(2) != "="
        )
        return word in _STATEMENT_WORDS or word == "to" or is_unknown_opcode

    def _bundles(self) -> tuple[tuple[str, int], ...]:
        bundles = []
        for _ in self.items("]"):
            tag = unquote(self.string())
            self.expect("(")
            bundles.append((tag, len([self.typed_operand() for _ in self.items(")")])))
        return tuple(bundles)

    def _debug_record(self) -> Type:
        self.expect("(")
        for _ in self.items(")"):
            self.operand(METADATA)
        return VOID

    def _unknown(self, has_result: bool) -> Type:
        """An opcode of a later LLVM: take the rest of the line, and the values named in it."""
        depth = 0
        while token := self.peek():
            ends = "\n" in self.gaps[self.position] or (token == "," and self.peek(1)[:1] == "!")
            if ends and depth <= 0:
                break
            is_name = token[0] in "%@" and len(token) > 1
            if is_name and canonical(token) not in self.module._symbols.types:
                self.operand(LABEL if self.tokens[self.position - 1] == "label" else UNKNOWN)
            else:
                depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
                self.position += 1
        return UNKNOWN if has_result else VOID


_R = InstructionReader
_READERS: dict[str, Callable[[InstructionReader, str], Type]] = {
    **dict.fromkeys(opcodes.BINARY | opcodes.COMPARISONS, _R._binary),
    **dict.fromkeys(opcodes.CASTS, _R._cast),
    **dict.fromkeys(opcodes.CALLS, _R._call),
    **dict.fromkeys(("fneg", "freeze", "insertelement"), _R._like_first_operand),
    **dict.fromkeys(("br", "resume", "store"), _R._without_result),
    **dict.fromkeys(("extractvalue", "insertvalue"), _R._aggregate_access),
    **dict.fromkeys(("cmpxchg", "atomicrmw"), _R._atomic),
    **dict.fromkeys(("catchswitch", "catchpad", "cleanuppad"), _R._funclet),
    **dict.fromkeys(("catchret", "cleanupret"), _R._funclet),
    "select": _R._select,
    "extractelement": _R._extract_element,
    "shufflevector": _R._shuffle,
    "alloca": _R._alloca,
    "load": _R._load,
    "fence": _R._fence,
    "getelementptr": _R._gep,
    "va_arg": _R._va_arg,
    "phi": _R._phi,
    "ret": _R._return,
    "unreachable": _R._unreachable,
    "switch": _R._switch,
    "indirectbr": _R._indirect_branch,
    "landingpad": _R._landing_pad,
}
