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
# This many tokens cover nearly any variable's type, and the limit avoids tokenizing a large table.
_HEAD_TOKENS = 200


def read_variable_head(header: Header) -> bool:
    """Try to parse the head from the first tokens alone, and return whether that worked."""
    reader = TypeReader(header.module, header.text, None, _HEAD_TOKENS)
    try:
        head = _read_head(reader)
    except ParseError:
        return False
    if reader.position < _HEAD_TOKENS:
        header.head = head
    return header.head is not None


def read_variable(header: Header) -> None:
    """Parse a whole variable or alias, and set its operands and attachments."""
    variable = header.owner
    reader = ValueReader(header, header.text, header.offset)
    head = header.head = _read_head(reader)
    operands = []
    if isinstance(variable, GlobalAlias):
        reader.expect(",")
        # An aliasee that is a constant expression has no type before it.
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
            attached += reader.attachments(limit=1)
        else:
            reader.fail_expecting("a property of the variable")
    header.tail = Part(clauses, reader.attributes(ends_list=lambda _: False))
    reader.expect("")
    variable._attached = attached
    variable._set_operands(operands)


def _read_head(reader: TypeReader) -> Part:
    """Read a variable or alias from its name through its value type."""
    reader.position += 2  # Skip the name and `=`.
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
