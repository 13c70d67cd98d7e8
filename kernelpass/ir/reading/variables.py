"""Read global variables and aliases."""

from __future__ import annotations

from kernelpass.errors import ParseError
from kernelpass.ir import opcodes
from kernelpass.ir.code.attachments import Attached
from kernelpass.ir.code.header import Header, Part
from kernelpass.ir.code.variables import DECLARING_LINKAGES, GlobalAlias
from kernelpass.ir.reading.clauses import CLAUSE_OF_KEYWORD, read_late_clause
from kernelpass.ir.reading.types import TypeReader, is_word
from kernelpass.ir.reading.values import ValueReader

_KINDS = ("global", "constant", "alias", "ifunc")
_HEAD_TOKENS = 200  # enough for nearly any variable's type, and spares reading a large table


def read_variable_head(header: Header) -> bool:
    """False if it takes reading the whole."""
    reader = TypeReader(header.module, header.text, None, _HEAD_TOKENS)
    try:
        head = _head(reader)
    except ParseError:
        return False
    if reader.position < _HEAD_TOKENS:
        header.head = head
    return header.head is not None


def read_variable(header: Header) -> None:
    variable, reader = header.owner, ValueReader(header, header.text, header.offset)
    head = header.head = _head(reader)
    operands = []
    if isinstance(variable, GlobalAlias):
        reader.expect(",")
        is_expression = reader.peek() in opcodes.PURE
        type_ = header.module.pointer_type(head.type) if is_expression else reader.type()
        operands.append(reader.value(type_))
    elif head.clauses.get("linkage") not in DECLARING_LINKAGES:
        operands.append(reader.value(head.type))
    clauses: dict[str, str] = {}
    attached: Attached = ()
    while reader.accept(","):
        if is_word(reader.peek()):
            read_late_clause(reader, variable.name, clauses)
        elif reader.peek()[:1] == "!":
            attached += reader.attachments(most=1)
        else:
            reader.fail_expecting("a property of the variable")
    header.tail = Part(clauses, reader.attributes(lambda _: False))
    reader.expect("")
    variable._attached = attached
    variable._set_operands(operands)


def _head(reader: TypeReader) -> Part:
    reader.position += 2  # the name and `=`
    clauses = {}
    while (word := reader.peek()) not in _KINDS:
        if word == "addrspace":
            clauses[word] = f"addrspace({reader.address_space()})"
        elif word in CLAUSE_OF_KEYWORD or word in ("thread_local", "externally_initialized"):
            reader.position += 1
            model = f"({''.join(reader.bracketed())})" if reader.peek() == "(" else ""
            clauses[CLAUSE_OF_KEYWORD.get(word, word)] = word + model
        else:
            reader.fail_expecting("'global' or 'constant'")
    clauses["kind"] = reader.take()
    return Part(clauses, type=reader.type())
