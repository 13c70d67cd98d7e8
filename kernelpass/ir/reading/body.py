"""Read a function's body into blocks and instructions."""

from __future__ import annotations

from kernelpass.ir.block import Block
from kernelpass.ir.chain import Link
from kernelpass.ir.function import Function
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.reading.instructions import InstructionReader
from kernelpass.ir.text.lexer import canonical, name_of, pattern
from kernelpass.ir.types import LABEL, UNKNOWN, VOID, Type
from kernelpass.ir.values import Local, Value, substitute

TRAILING_COMMENT = r"[ \t]*+;[^\r\n]*+"
_TRAILING_COMMENT = pattern(TRAILING_COMMENT)


class BodyReader(InstructionReader):
    """A value is made when it is first named, so a use may come before its definition."""

    def __init__(self, function: Function, text: str) -> None:
        super().__init__(function.module, text, function._body_offset)
        self._function = function
        self._known: dict[str, Local] = {canonical(a._reference): a for a in function._arguments}
        self._undefined: dict[Local, int] = {}  # with the position of the first use
        self._numbered: list[Local] = [each for each in function._arguments if not each._name]
        self._next_number = int(self._numbered[-1]._reference[1:]) + 1 if self._numbered else 0
        self._last: Link | None = None

    def read(self) -> None:
        function = self._function
        block = None
        while token := self.tokens[self.position]:
            if token == "uselistorder":
                break
            if token[-1] == ":" or block is None:
                block = self._block()
            if self._instruction(block).is_terminator:
                block = None
        if function._blocks.first is None:
            self.fail("a function's body needs at least one block")
        if block is not None and block.terminator is None:
            self.fail_expecting("an instruction that ends the block")
        for local, position in self._undefined.items():
            self.fail(f"use of undefined value '{local._reference}'", position)
        ending = self._take_gap()
        function._body_end = ending if not self.peek() else ending.rstrip(" \t")
        function._numbered = self._numbered
        function._locals = {local._name: local for local in self._known.values() if local._name}

    def local(self, token: str, type_: Type) -> Value:
        found = self._known.get(token) or self._known.get(canonical(token))
        if found is None:
            found = self._known[canonical(token)] = Block() if type_ is LABEL else Instruction()
            found._type, found._reference = type_, token
            self._undefined[found] = self.position - 1
        elif found._type is UNKNOWN:
            found._type = type_
        return found

    def _take_gap(self) -> str:
        """The trivia before the next token, less the comment that ends the line before."""
        gap = self.gaps[self.position]
        if ";" in gap and self._last and (comment := _TRAILING_COMMENT.match(gap)):
            self._last._trail = comment[0]
            return gap[comment.end() :]
        return gap

    def _define(self, token: str, fresh: Local, position: int) -> None:
        """Give `fresh` the name `token`, or the next number if that is empty."""
        token = token or f"%{self._next_number}"
        if self._known.setdefault(canonical(token), fresh) is not fresh:
            self.fail(f"'{token}' is defined twice, or used as another kind of value", position)
        self._undefined.pop(fresh, None)
        fresh._name, fresh._reference = name_of(token), token
        if not fresh._name:
            if not token[1:].isdigit() or len(token) > 11:
                self.fail(f"'{token[:40]}' is no valid name", position)
            self._numbered.append(fresh)
            self._next_number = int(token[1:]) + 1

    def _awaited(self, token: str) -> Local | None:
        found = self._known.get(canonical(token or f"%{self._next_number}"))
        return found if found in self._undefined else None

    def _block(self) -> Block:
        start = self.position
        label = self.tokens[start]
        token = f"%{label[:-1]}" if label[-1] == ":" and len(label) > 1 else ""
        if token[1:2].isdigit() and not token[1:].isdigit():
            token = f'%"{token[1:]}"'
        awaited = self._awaited(token)
        block = awaited if isinstance(awaited, Block) else Block()
        self._define(token, block, start)
        block._function, block._has_label = self._function, bool(token)
        block._is_source_entry = self._function._blocks.first is None
        self._function._blocks.insert(block)
        if token:
            block._lead, self._last = self._take_gap(), block
            self.position += 1
        return block

    def _instruction(self, block: Block) -> Instruction:
        start = self.position
        token = self.tokens[start]
        if token[:1] != "%" or len(token) < 2:
            token = ""
        awaited = self._awaited(token) if token and self._undefined else None
        instruction = awaited if isinstance(awaited, Instruction) else Instruction()
        instruction._lead = self._take_gap()
        if token:
            self.position += 1
            self.expect("=")
            instruction._assignment = f"{self.gaps[start + 1]}={self.gaps[start + 2]}"
            self._define(token, instruction, start)
            instruction._type = UNKNOWN
        self.host = instruction
        instruction._type = self.operation(instruction, has_result=bool(token))
        self._attachments(instruction)
        if instruction._type is VOID:
            if token:
                self.fail("an instruction that returns void cannot have a name", start)
        elif not token:
            self._number_implicitly(instruction, start)
        instruction._block, self._last = block, instruction
        block._statements.insert(instruction)
        return instruction

    def _number_implicitly(self, instruction: Instruction, position: int) -> None:
        instruction._assignment = ""
        awaited = self._awaited("")
        if isinstance(awaited, Instruction):
            del self._known[canonical(awaited._reference)], self._undefined[awaited]
            for user in list(awaited._uses):
                user._set_operands(
                    [substitute(each, {awaited: instruction}) for each in user._operands]
                )
        self._define("", instruction, position)

    def _attachments(self, instruction: Instruction) -> None:
        instruction._attached_text = ""
        if self.tokens[self.position] == ",":
            start = self.position
            instruction._attached = self.attachments(comma=True)
            # A node that is written in place may change, so its text cannot be kept here.
            in_place = any(not node._label for _, node in instruction._attached)
            text = self.text_between(start, self.position, last_gap=False)
            instruction._attached_text = None if in_place else text
