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
    """A parser for instructions.

    `_READERS` maps each opcode to a method, which reads the operands and returns the result type.
    Such a method stores any other fields of the instruction's `Shape` in `_shape_fields`.
    """

    def operation(self, has_result: bool) -> tuple[Shape, list[Value]]:
        """Read an instruction up to its attachments, and return its shape and operands."""
        start = self.position
        self._shape_fields: dict[str, Any] = {}
        if self.tokens[start] in opcodes.TAIL_MARKERS:
            self._shape_fields["tail_marker"] = self.take()
        opcode = self.tokens[self.position]
        if not is_word(opcode) and not opcode.startswith("#dbg_"):
            self.fail_expecting("an instruction")
        self.position += 1
        read = _READERS.get(opcode)
        if read and opcode not in _WITHOUT_FLAGS:
            self._shape_fields["flags"] = self._flags(is_call=opcode == "call")
        spelling = Spelling(head=self.text_from(start))
        start = self.position
        if read:
            type_ = read(self, opcode)
        elif opcode[0] == "#":
            type_ = self._debug_record()
        else:
            type_ = self._unknown_instruction(has_result)
        layout, operands = self.take_layout(start)
        shape = Shape(
            opcode, type_, tuple(layout), self.module, spelling=spelling, **self._shape_fields
        )
        return shape, operands

    def _flags(self, is_call: bool) -> tuple[str, ...]:
        """Read the keywords after an opcode, such as `nsw`, `volatile` or a predicate.

        A call has only fast-math flags here, since its other keywords are part of its signature.
        """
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

    def _accept_operand_comma(self) -> bool:
        """Consume a comma if a typed operand follows it, and return whether one does."""
        if self.tokens[self.position] == "," and starts_type(self.tokens[self.position + 1]):
            self.position += 1
            return True
        return False

    def _typed_operands(self, minimum: int = 1) -> list[Type]:
        """Read at least `minimum` comma-separated operands, and return their types."""
        types = [self.type()]
        self.operand(types[0])
        while self._accept_operand_comma():
            types.append(self.type())
            self.operand(types[-1])
        if len(types) < minimum:
            self.fail_expecting("another operand")
        return types

    def _modifiers(self) -> int:
        """Read `syncscope`, orderings, `align` and `addrspace`, and return the address space."""
        space = 0
        if self.accept("syncscope"):
            self._skip_parentheses()
        while self.peek() in opcodes.ORDERINGS:
            self.position += 1
        while self.peek() == "," and self.peek(1) in ("align", "addrspace"):
            self.position += 1
            if self.accept("align"):
                self._shape_fields["align"] = self.number()
            else:
                space = self.address_space() or 0
        return space

    def _skip_parentheses(self) -> None:
        if self.peek() != "(":
            self.fail_expecting("'('")
        self.bracketed()

    def _operand_list(self) -> None:
        """Read typed operands in square brackets."""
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

    def _with_type_of_first_operand(self, _: str) -> Type:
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
        self._shape_fields["indices"] = tuple(indices)
        try:
            member = indexed_type(aggregate, indices)
        except EditError as error:
            self.fail(error.message, self.position - 1)
        return member if opcode == "extractvalue" else aggregate

    def _alloca(self, _: str) -> Type:
        element = self._shape_fields["element_type"] = self.type()
        if self._accept_operand_comma():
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
        element = self._shape_fields["element_type"] = self.type()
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
        self._operand_list()
        return VOID

    def _landing_pad(self, _: str) -> Type:
        type_ = self.type()
        self.accept("cleanup")
        while self.accept("catch") or self.accept("filter"):
            self.typed_operand()
        return type_

    def _funclet(self, opcode: str) -> Type:
        """Read a `catchswitch`, `catchpad`, `cleanuppad`, `catchret` or `cleanupret`."""
        is_return = opcode.endswith("ret")
        self.expect("from" if is_return else "within")
        self.operand(TOKEN)
        if not is_return:
            self._operand_list()
        if opcode == "catchret":
            self.expect("to")
            self.typed_operand()
        elif opcode in opcodes.TERMINATORS:
            self.expect("unwind")
            if self.accept("to"):
                self.expect("caller")
            else:
                self.typed_operand()
        return VOID if is_return else TOKEN

    def _call(self, opcode: str) -> Type:
        """Read a `call`, `invoke` or `callbr`."""
        convention = self.calling_convention() or ""
        return_attributes = self.attributes(lambda word: starts_type(word) or word == "addrspace")
        space = self.address_space()
        stated_type = self.type()  # This is the result type or the whole function type.
        self.operand(self.module.pointer_type(stated_type, space or 0))
        self.expect("(")
        types = []
        argument_attributes = []
        for _ in self.items(")"):
            if not self.accept("..."):
                types.append(self.type())
                is_metadata = types[-1] is METADATA
                argument_attributes.append(
                    NO_ATTRIBUTES if is_metadata else self.attributes(starts_value)
                )
                self.operand(types[-1])
        function_type = (
            stated_type
            if isinstance(stated_type, FunctionType)
            else FunctionType(stated_type, types)
        )
        self._shape_fields["signature"] = CallSignature(
            function_type,
            tuple(argument_attributes),
            convention,
            return_attributes,
            self.attributes(self._ends_call),
            self._bundles() if self.accept("[") else (),
            space,
        )
        if opcode != "call":
            self.expect("to")
            self.typed_operand()
            if opcode == "callbr":
                self._operand_list()
            else:
                self.expect("unwind")
                self.typed_operand()
        return function_type.result

    def _ends_call(self, word: str) -> bool:
        """Return whether `word`, the next token, ends the function attributes of a call."""
        # A word that starts a line and is followed by an operand is an opcode, not an attribute.
        is_unknown_opcode = "\n" in self.gaps[self.position] and (
            starts_type(self.peek(1)) and self.peek(1) != "[" and self.peek(2) != "="
        )
        return word in _STATEMENT_WORDS or word == "to" or is_unknown_opcode

    def _bundles(self) -> tuple[tuple[str, int], ...]:
        """Read operand bundles, and return the tag and the number of operands of each bundle."""
        bundles = []
        for _ in self.items("]"):
            tag = unquote(self.string())
            self.expect("(")
            operands = [self.typed_operand() for _ in self.items(")")]
            bundles.append((tag, len(operands)))
        return tuple(bundles)

    def _debug_record(self) -> Type:
        self.expect("(")
        for _ in self.items(")"):
            self.operand(METADATA)
        return VOID

    def _unknown_instruction(self, has_result: bool) -> Type:
        """Read an instruction of a newer LLVM, treating the values on its line as operands."""
        depth = 0
        while token := self.peek():
            starts_line = "\n" in self.gaps[self.position]
            starts_attachment = token == "," and self.peek(1)[:1] == "!"
            if (starts_line or starts_attachment) and depth <= 0:
                break
            is_name = token[0] in "%@" and len(token) > 1
            if is_name and canonical(token) not in self.module._symbols.types:
                self.operand(LABEL if self.tokens[self.position - 1] == "label" else UNKNOWN)
                continue
            if token in ("(", "[", "{"):
                depth += 1
            elif token in (")", "]", "}"):
                depth -= 1
            self.position += 1
        return UNKNOWN if has_result else VOID


_READERS: dict[str, Callable[[InstructionReader, str], Type]] = {
    **dict.fromkeys(opcodes.BINARY | opcodes.COMPARISONS, InstructionReader._binary),
    **dict.fromkeys(opcodes.CASTS, InstructionReader._cast),
    **dict.fromkeys(opcodes.CALLS, InstructionReader._call),
    "fneg": InstructionReader._with_type_of_first_operand,
    "freeze": InstructionReader._with_type_of_first_operand,
    "insertelement": InstructionReader._with_type_of_first_operand,
    "br": InstructionReader._without_result,
    "resume": InstructionReader._without_result,
    "store": InstructionReader._without_result,
    "extractvalue": InstructionReader._aggregate_access,
    "insertvalue": InstructionReader._aggregate_access,
    "cmpxchg": InstructionReader._atomic,
    "atomicrmw": InstructionReader._atomic,
    "catchswitch": InstructionReader._funclet,
    "catchpad": InstructionReader._funclet,
    "cleanuppad": InstructionReader._funclet,
    "catchret": InstructionReader._funclet,
    "cleanupret": InstructionReader._funclet,
    "select": InstructionReader._select,
    "extractelement": InstructionReader._extract_element,
    "shufflevector": InstructionReader._shuffle,
    "alloca": InstructionReader._alloca,
    "load": InstructionReader._load,
    "fence": InstructionReader._fence,
    "getelementptr": InstructionReader._gep,
    "va_arg": InstructionReader._va_arg,
    "phi": InstructionReader._phi,
    "ret": InstructionReader._return,
    "unreachable": InstructionReader._unreachable,
    "switch": InstructionReader._switch,
    "indirectbr": InstructionReader._indirect_branch,
    "landingpad": InstructionReader._landing_pad,
}
