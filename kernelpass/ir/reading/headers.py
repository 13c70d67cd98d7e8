"""Read the headers of functions, and global variables and aliases."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass.ir import opcodes
from kernelpass.ir.argument import Argument
from kernelpass.ir.attachments import Attached
from kernelpass.ir.attributes import Attributes
from kernelpass.ir.function import Function
from kernelpass.ir.globals import KEYWORDS
from kernelpass.ir.reading.types import is_word, starts_type
from kernelpass.ir.reading.values import ValueReader
from kernelpass.ir.text.lexer import name_of, spell_name
from kernelpass.ir.text.printing import LATE_CLAUSES
from kernelpass.ir.types import Type
from kernelpass.ir.values import Value
from kernelpass.ir.variables import GlobalAlias, GlobalData

VARIABLE_KINDS = ("global", "constant", "alias", "ifunc")
_SLOTS = {word: slot for slot, words in KEYWORDS.items() for word in words}
_OPERAND_SLOTS = ("prefix", "prologue", "personality")
_AFTER_ATTRIBUTES = frozenset((*LATE_CLAUSES, *_OPERAND_SLOTS))


class Head(NamedTuple):
    """What stands between `define` and a function's name."""

    attached: Attached
    clauses: dict[str, str]
    return_attributes: Attributes
    return_type: Type


class Tail(NamedTuple):
    """What follows a function's parameters."""

    clauses: dict[str, str]
    attributes: Attributes
    slots: tuple[str, ...]
    operands: tuple[Value, ...]
    attached: Attached


class HeaderReader(ValueReader):
    def head(self) -> Head:
        attached = self.attachments(comma=False)
        clauses = {}
        while self.peek() in _SLOTS:
            clauses[_SLOTS[self.peek()]] = self.peek()
            self.position += 1
        clauses["calling_convention"] = self.calling_convention() or ""
        head = Head(attached, clauses, self.attributes(starts_type), self.type())
        if self.peek():
            self.fail_expecting("the function's name")
        return head

    def parameter(self, function: Function) -> Argument | None:
        """An argument with no place in the list yet; None for `...` or an empty list."""
        if self.peek() in ("", "...") and not self.peek(1):
            return None
        argument = Argument(function, 0, self.type())
        argument._attributes = self.attributes(lambda _: False)
        argument._lead, argument._declaration = self.gaps[0], self.text_from(0)
        argument._name_gap = argument._reference = ""
        if self.peek()[:1] == "%" and len(self.peek()) > 1:
            argument._name_gap, token = self.gaps[self.position] or " ", self.take()
            argument._name, argument._reference = name_of(token), token
            if not argument._name and not (token[1:].isdigit() and len(token) <= 11):
                self.fail(f"'{token[:40]}' is no valid name", self.position - 1)
        if self.peek():
            self.fail_expecting("',' or ')'")
        argument._trail = self.gaps[self.position]
        return argument

    def tail(self, function: Function) -> Tail:
        clauses = {}
        if self.peek() in KEYWORDS["unnamed_addr"]:
            clauses["unnamed_addr"] = self.take()
        if (space := self.address_space()) is not None:
            clauses["addrspace"] = f"addrspace({space})"
        attributes = self.attributes(_AFTER_ATTRIBUTES.__contains__)
        while self.peek() in LATE_CLAUSES:
            self._late_clause(function._name, clauses)
            if more := self.attributes(_AFTER_ATTRIBUTES.__contains__):
                attributes = attributes.adding(*more)
        slots, operands = [], []
        while self.peek() in _OPERAND_SLOTS:
            slots.append(self.take())
            operands.append(self.value(self.type()))
        attached = self.attachments(comma=False)
        if self.peek():
            self.fail_expecting("a top-level entity" if function._was_declared else "'{'")
        return Tail(clauses, attributes, tuple(slots), tuple(operands), attached)

    def _late_clause(self, name: str, clauses: dict[str, str]) -> None:
        word = self.take()
        if word == "comdat":
            group = spell_name("$", name)
            if self.accept("("):
                if len(group := self.peek()) < 2 or group[0] != "$":
                    self.fail_expecting("the name of a comdat")
                self.position += 1
                self.expect(")")
            clauses[word] = f"comdat({group})"
        elif word == "align":
            clauses[word] = f"align {self.number()}"
        elif word in LATE_CLAUSES or self.peek()[:1] == '"':
            clauses[word] = f"{word} {self.string()}"
        else:
            clauses[word] = word

    def variable_header(self, variable: GlobalData) -> None:
        self.position += 2  # the name and `=`
        clauses = {}
        while (word := self.peek()) not in VARIABLE_KINDS:
            if word == "addrspace":
                clauses[word] = f"addrspace({self.address_space()})"
            elif word in _SLOTS or word in ("thread_local", "externally_initialized"):
                self.position += 1
                model = f"({''.join(self.bracketed())})" if self.peek() == "(" else ""
                clauses[_SLOTS.get(word, word)] = word + model
            else:
                self.fail_expecting("'global' or 'constant'")
        clauses["kind"] = self.take()
        variable._value_type = self.type()
        variable._clauses = clauses

    def variable_rest(self, variable: GlobalData) -> None:
        operands = []
        if isinstance(variable, GlobalAlias):
            self.expect(",")
            is_expression = self.peek() in opcodes.PURE
            type_ = self.module.pointer_type(variable._value_type) if is_expression else self.type()
            operands.append(self.value(type_))
        elif variable._clauses.get("linkage") not in ("external", "extern_weak"):
            operands.append(self.value(variable._value_type))
        attached = []
        while self.accept(","):
            if is_word(self.peek()):
                self._late_clause(variable._name, variable._clauses)
            elif self.peek()[:1] == "!":
                attached.append(self.attachment())
            else:
                self.fail_expecting("a property of the variable")
        variable._written_attributes = self.attributes(lambda _: False)
        self.expect("")
        variable._attached = tuple(attached)
        variable._set_operands(operands)
