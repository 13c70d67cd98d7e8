"""Read the headers of functions. They repeat a few spellings, so each part is parsed once."""

from __future__ import annotations

from kernelpass.ir.code.argument import Argument, Parameter
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.header import KEYWORDS, LATE_CLAUSES, Header, Parameters, Part
from kernelpass.ir.reading.clauses import CLAUSE_OF_KEYWORD, read_late_clause
from kernelpass.ir.reading.types import starts_type
from kernelpass.ir.reading.values import ValueReader
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import TRIVIA, is_numbered, pattern
from kernelpass.ir.values import Value

_OPERAND_NAMES = ("prefix", "prologue", "personality")
_AFTER_ATTRIBUTES = frozenset((*LATE_CLAUSES, *_OPERAND_NAMES))
_TRIVIA = pattern(TRIVIA)


def _is_shareable(text: str) -> bool:
    """Whether part of a header means the same in every function, now and after any edit."""
    return "@" not in text and "comdat" not in text


def _open(header: Header, start: int, end: int | None = None) -> ValueReader:
    offset = None if header.offset is None else header.offset + start
    return ValueReader(header, header.text[start:end], offset)


class SignatureReader:
    def __init__(self) -> None:
        self._heads: dict[str, Part] = {}
        self._parameters: dict[str, tuple[Parameter, str]] = {}
        self._tails: dict[str, tuple[Part, list[Value]]] = {}

    def read_head(self, header: Header) -> None:
        start, end = len("declare" if header.was_declared else "define"), header.name_span[0]
        text = header.text[start:end]
        header.head = self._heads.get(text) or _head(_open(header, start, end), text)
        if _is_shareable(text):
            self._heads[text] = header.head

    def read(self, header: Header, function: Function) -> None:
        head, text, after_name = header.read_head(), header.text, header.name_span[1]
        opening = scan.end_of(_TRIVIA, text, after_name)
        if not text.startswith("(", opening):
            _open(header, opening).expect("(")
        items, closing = scan.split_list(text, opening + 1)
        if not text.startswith(")", closing):
            _open(header, closing).expect(")")
        arguments = self._arguments(function, items, opening + 1)
        end = "".join(items[len(arguments) :])
        header.parameters = Parameters(text[after_name:opening], end, scan.find(end, "...") >= 0)
        text = text[closing + 1 :]
        tail = self._tails.get(text) or _tail(_open(header, closing + 1), function, text)
        if _is_shareable(text):
            self._tails[text] = tail
        header.tail, operands = tail
        function._arguments = tuple(arguments)
        function._attached = head.attached + header.tail.attached
        if operands:
            function._set_operands(operands)

    def _arguments(self, function: Function, items: list[str], start: int) -> list[Argument]:
        arguments = []
        numbered = "%-1"
        for index, item in enumerate(items):
            known = self._parameters.get(item)
            if known is None:
                reader = _open(function._header, start, start + len(item))
                if reader.peek() in ("", "...") and not reader.peek(1):
                    if index + 1 < len(items) or (index and not reader.peek()):
                        reader.fail_expecting("a type")
                    break
                known = self._parameters[item] = _parameter(reader)
            parameter, reference = known
            reference = reference or f"%{int(numbered[1:]) + 1}"
            if is_numbered(reference):
                numbered = reference
            arguments.append(Argument(function, index, parameter, reference))
            start += len(item) + 1
        return arguments


def _head(reader: ValueReader, text: str) -> Part:
    attached = reader.attachments()
    clauses = {}
    while (word := reader.peek()) in CLAUSE_OF_KEYWORD:
        clauses[CLAUSE_OF_KEYWORD[word]] = reader.take()
    clauses["calling_convention"] = reader.calling_convention() or ""
    head = Part(clauses, reader.attributes(starts_type), reader.type(), (), attached, text)
    if reader.peek():
        reader.fail_expecting("the function's name")
    return head


def _parameter(reader: ValueReader) -> tuple[Parameter, str]:
    """It, and its name or number if the text has one."""
    type_, attributes = reader.type(), reader.attributes(lambda _: False)
    text, gap, token = reader.text_from(0), "", ""
    if reader.peek()[:1] == "%" and len(reader.peek()) > 1:
        gap, token = reader.gaps[reader.position] or " ", reader.take()
        if is_numbered(token) and len(token) > 11:
            reader.fail(f"'{token[:40]}' is no valid name", reader.position - 1)
    if reader.peek():
        reader.fail_expecting("',' or ')'")
    lead, trail = reader.gaps[0], reader.gaps[reader.position]
    return Parameter(type_, attributes, lead, text, gap, trail), token


def _tail(reader: ValueReader, function: Function, text: str) -> tuple[Part, list[Value]]:
    clauses = {}
    if reader.peek() in KEYWORDS["unnamed_addr"]:
        clauses["unnamed_addr"] = reader.take()
    if (space := reader.address_space()) is not None:
        clauses["addrspace"] = f"addrspace({space})"
    attributes = reader.attributes(_AFTER_ATTRIBUTES.__contains__)
    while reader.peek() in LATE_CLAUSES:
        read_late_clause(reader, function.name, clauses)
        if more := reader.attributes(_AFTER_ATTRIBUTES.__contains__):
            attributes = attributes.adding(*more)
    names, operands = [], []
    while reader.peek() in _OPERAND_NAMES:
        names.append(reader.take())
        operands.append(reader.value(reader.type()))
    attached = reader.attachments()
    if reader.peek():
        reader.fail_expecting("a top-level entity" if function._header.was_declared else "'{'")
    tail = Part(clauses, attributes, operand_names=tuple(names), attached=attached, text=text)
    return tail, operands
