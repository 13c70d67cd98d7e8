"""Print a function: source text for the parts that kept it, new text for the others."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.ir.attachments import spell_attachments
from kernelpass.ir.block import Block
from kernelpass.ir.chain import print_links
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.text.lexer import NAME, pattern

if TYPE_CHECKING:
    from kernelpass.ir.argument import Argument
    from kernelpass.ir.function import Function

_HEAD_CLAUSES = ("linkage", "preemption", "visibility", "dll_storage", "calling_convention")
HEAD_SLOTS = (*_HEAD_CLAUSES, "return_attributes")
LATE_CLAUSES = ("section", "partition", "comdat", "align", "gc")

_PREDECESSORS = pattern(rf"([ \t]*; preds = )((?:%{NAME}(?:, )?)+)")
_LOCAL = pattern(f"%{NAME}")


def function_pieces(function: Function, body: str | None = None) -> list[str]:
    """The function's text in pieces, with `body` between the braces if that is given."""
    if function._numbers_are_stale:
        function._renumber()
    if function._header_is_stale:
        function._text, function._header_is_stale = _header(function), False
    header = function._text
    if function.is_declaration:
        return [header]
    if body is None:
        body = (function._body or "") if function._body_span else _body(function)
    return [header, function._brace_gap, "{", body, "}"]


def _header(function: Function) -> str:
    parameters = [_parameter(argument) for argument in function._arguments]
    if function._variadic and not function._list_end:
        parameters.append(" ..." if parameters else "...")
    elif function._list_end:
        parameters.append(function._list_end)
    head, tail = function._head, function._tail
    if function._attached and function._was_declared != function.is_declaration:
        # Attachments stand before the name in a declaration, and after it in a definition.
        head = tail = None
    return "".join(
        (
            "declare" if function.is_declaration else "define",
            _head(function) if head is None else head,
            f"{function._reference}{function._name_gap}({','.join(parameters)})",
            _tail(function) if tail is None else tail,
        )
    )


def _head(function: Function) -> str:
    words = function._spell_clauses(_HEAD_CLAUSES)
    if function._return_attributes:
        words.append(str(function._return_attributes))
    attached = spell_attachments(function._attached, " ") if function.is_declaration else ""
    text = f"{attached} {' '.join([*words, str(function._return_type)])} "
    return function._respell(function._old_head, text)


def _parameter(argument: Argument) -> str:
    declaration = argument._declaration
    if declaration is None:
        declaration = f"{argument._type} {argument._attributes}".rstrip()
    gap = argument._name_gap or (" " if argument._name else "")
    name = gap + argument._reference if gap else ""
    return f"{argument._lead}{declaration}{name}{argument._trail}"


def _tail(function: Function) -> str:
    words = function._spell_clauses(("unnamed_addr", "addrspace"))
    if function._written_attributes:
        words.append(str(function._written_attributes))
    words += function._spell_clauses(LATE_CLAUSES)
    words += (f"{slot} {each.type} {each.reference}" for slot, each in function._slotted_operands())
    attached = "" if function.is_declaration else spell_attachments(function._attached, " ")
    return function._respell(function._old_tail, "".join(f" {word}" for word in words) + attached)


def _body(function: Function) -> str:
    nodes: list[Block | Instruction] = []
    for block in function._blocks:
        if block._has_label or block._name or _needs_label(block):
            _refresh_predecessor_comment(block)
            nodes.append(block)
        nodes += block._statements
    newline = function.module.dialect.newline
    return "".join(print_links(nodes, _statement, function._body_end or newline, newline))


def _needs_label(block: Block) -> bool:
    """A block with no label in the source gets one when it has left the start of the function."""
    return block._previous is not None and block._is_source_entry


def _statement(node: Block | Instruction) -> tuple[str]:
    if isinstance(node, Instruction):
        return (str(node),)
    if not node._lead and not node._has_label:
        return (f"{node.function.module.dialect.newline}{node._reference[1:]}:",)
    return (f"{node._reference[1:]}:",)


def _refresh_predecessor_comment(block: Block) -> None:
    """`; preds = %3` would mislead once blocks are split or renumbered."""
    if comment := _PREDECESSORS.fullmatch(block._trail):
        actual = [predecessor._reference for predecessor in block.predecessors]
        if set(_LOCAL.findall(comment[2])) != set(actual):
            block._trail = comment[1] + ", ".join(actual) if actual else ""
