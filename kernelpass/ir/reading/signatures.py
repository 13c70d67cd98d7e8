"""Read the headers of functions.

A header has a head (all before the name), parameters, and a tail (all after the parameters).
Functions repeat a few spellings of these parts, so each part is cached by its text.
"""

from __future__ import annotations

from kernelpass.ir.code.argument import Argument, Parameter
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.header import KEYWORDS, LATE_CLAUSES, Header, Parameters, Part
from kernelpass.ir.reading.clauses import CLAUSE_OF_KEYWORD, read_late_clause
from kernelpass.ir.reading.types import starts_type
from kernelpass.ir.reading.values import ValueReader
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import SPACE_OR_COMMENT, is_numbered, pattern
from kernelpass.ir.values import Value

_OPERAND_NAMES = ("prefix", "prologue", "personality")
_AFTER_ATTRIBUTES = frozenset((*LATE_CLAUSES, *_OPERAND_NAMES))
_SPACE_AND_COMMENTS = pattern(SPACE_OR_COMMENT)


def _is_shareable(text: str) -> bool:
    """Return whether part of a header means the same in every function and after any edit."""
    return "@" not in text and "comdat" not in text


def _reader_for(header: Header, start: int, end: int | None = None) -> ValueReader:
    """Return a reader for a slice of the header's text."""
    offset = None if header.offset is None else header.offset + start
    return ValueReader(header, header.text[start:end], offset)


class SignatureReader:
    """The parser of function headers, with its caches."""

    def __init__(self) -> None:
        self._heads: dict[str, Part] = {}
        self._parameters: dict[str, tuple[Parameter, str]] = {}
        self._tails: dict[str, tuple[Part, list[Value]]] = {}

    def read_head(self, header: Header) -> None:
        start = len("declare" if header.was_declared else "define")
        end = header.name_span[0]
        text = header.text[start:end]
        header.head = self._heads.get(text) or _read_head(_reader_for(header, start, end), text)
        if _is_shareable(text):
            self._heads[text] = header.head

    def read(self, header: Header, function: Function) -> None:
        """Parse the whole header, and set the function's arguments, attachments and operands."""
        head = header.read_head()
        text = header.text
        after_name = header.name_span[1]

        # Tokens are made here only to raise the error for a missing parenthesis.
        opening = scan.end_of(_SPACE_AND_COMMENTS, text, after_name)
        if not text.startswith("(", opening):
            _reader_for(header, opening).expect("(")
        items, closing = scan.split_list(text, opening + 1)
        if not text.startswith(")", closing):
            _reader_for(header, closing).expect(")")
        arguments = self._arguments(function, items, opening + 1)
        after_arguments = "".join(items[len(arguments) :])
        is_variadic = scan.find(after_arguments, "...") >= 0
        header.parameters = Parameters(text[after_name:opening], after_arguments, is_variadic)

        tail_text = text[closing + 1 :]
        tail = self._tails.get(tail_text)
        if tail is None:
            tail = _read_tail(_reader_for(header, closing + 1), function, tail_text)
        if _is_shareable(tail_text):
            self._tails[tail_text] = tail
        header.tail, operands = tail

        function._arguments = tuple(arguments)
        function._attached = head.attached + header.tail.attached
        if operands:
            function._set_operands(operands)

    def _arguments(self, function: Function, items: list[str], start: int) -> list[Argument]:
        """Create the arguments from the items of a parameter list that begins at offset `start`."""
        arguments = []
        last_numbered = "%-1"
        for index, item in enumerate(items):
            cached = self._parameters.get(item)
            if cached is None:
                reader = _reader_for(function._header, start, start + len(item))
                if reader.peek() in ("", "...") and not reader.peek(1):
                    # Only the last item may be `...`, and only the sole item may be empty.
                    if index + 1 < len(items) or (index and not reader.peek()):
                        reader.fail_expecting("a type")
                    break
                cached = self._parameters[item] = _read_parameter(reader)
            parameter, reference = cached
            reference = reference or f"%{int(last_numbered[1:]) + 1}"
            if is_numbered(reference):
                last_numbered = reference
            arguments.append(Argument(function, index, parameter, reference))
            start += len(item) + 1
        return arguments


def _read_head(reader: ValueReader, text: str) -> Part:
    attached = reader.attachments()
    clauses = {}
    while (word := reader.peek()) in CLAUSE_OF_KEYWORD:
        clauses[CLAUSE_OF_KEYWORD[word]] = reader.take()
    clauses["calling_convention"] = reader.calling_convention() or ""
    head = Part(clauses, reader.attributes(starts_type), reader.type(), (), attached, text)
    if reader.peek():
        reader.fail_expecting("the function's name")
    return head


def _read_parameter(reader: ValueReader) -> tuple[Parameter, str]:
    """Read a parameter, and return it with its reference, which is empty if the text has none."""
    type_ = reader.type()
    attributes = reader.attributes(ends_list=lambda _: False)
    text = reader.text_from(0)
    gap = reference = ""
    if reader.peek()[:1] == "%" and len(reader.peek()) > 1:
        gap = reader.gaps[reader.position] or " "
        reference = reader.take()
        if is_numbered(reference) and len(reference) > 11:
            reader.fail(f"'{reference[:40]}' is not a valid name", reader.position - 1)
    if reader.peek():
        reader.fail_expecting("',' or ')'")
    lead = reader.gaps[0]
    trail = reader.gaps[reader.position]
    return Parameter(type_, attributes, lead, text, gap, trail), reference


def _read_tail(reader: ValueReader, function: Function, text: str) -> tuple[Part, list[Value]]:
    """Read a tail, and return it with its `prefix`, `prologue` and `personality` operands."""
    clauses = {}
    if reader.peek() in KEYWORDS["unnamed_addr"]:
        clauses["unnamed_addr"] = reader.take()
    if (space := reader.address_space()) is not None:
        clauses["addrspace"] = f"addrspace({space})"
    attributes = reader.attributes(_AFTER_ATTRIBUTES.__contains__)
    while reader.peek() in LATE_CLAUSES:
        read_late_clause(reader, function.name, clauses)
        if more_attributes := reader.attributes(_AFTER_ATTRIBUTES.__contains__):
            attributes = attributes.adding(*more_attributes)
    names = []
    operands = []
    while reader.peek() in _OPERAND_NAMES:
        names.append(reader.take())
        operands.append(reader.value(reader.type()))
    attached = reader.attachments()
    if reader.peek():
        reader.fail_expecting("a top-level entity" if function._header.was_declared else "'{'")
    tail = Part(clauses, attributes, operand_names=tuple(names), attached=attached, text=text)
    return tail, operands
