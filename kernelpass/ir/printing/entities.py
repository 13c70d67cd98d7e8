"""Print entities: source text for the parts that kept it, new text for the others."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kernelpass.ir.code.argument import Argument
from kernelpass.ir.code.attachments import spell_attachments
from kernelpass.ir.code.entity import CHANGED, Entity, Verbatim
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.header import FUNCTION_HEAD, LATE_CLAUSES, VARIABLE_HEAD, Part
from kernelpass.ir.code.node_run import NodeRun
from kernelpass.ir.constants.composites import ConstantExpression
from kernelpass.ir.printing.bodies import body_text
from kernelpass.ir.syntax import comments
from kernelpass.ir.syntax.lexer import is_numbered, spell_name
from kernelpass.ir.syntax.sections import Section
from kernelpass.ir.values import Value

if TYPE_CHECKING:
    from kernelpass.ir.code.function import Function
    from kernelpass.ir.module.module import Module


def sections_of(module: Module) -> list[Section]:
    newline = module.dialect.newline
    sections = []
    text = trail = ""
    for entity in module._entities:
        lead = entity._lead
        if trail or not lead:
            lead = comments.lead_after(lead, text, trail, newline)
        sections.append(_section(entity, lead, checks=True))
        text, trail = "}" if sections[-1].body is not None else sections[-1].text, entity._trail
    ending = module._entities.ending
    return [*sections, Section("", "", ending and comments.lead_after(ending, "", trail, newline))]


def text_of(value: GlobalValue) -> str:
    """Its text without the comments around it, even in the middle of an edit."""
    for part in value._parts():
        part.settle_numbers()
    return "".join(_section(value, "", checks=False)._replace(trail="").pieces())


def _section(entity: Entity, lead: str, checks: bool) -> Section:
    kind, trail = entity._kind, entity._trail
    if isinstance(entity, Verbatim):
        return Section(kind, entity.label, lead, entity.text, trail)
    if isinstance(entity, NodeRun):
        newline = "\n" if entity.text else entity.module.dialect.newline
        text = entity.text
        if entity.state is CHANGED:
            text = newline.join([line for _, line in entity.texts()])
        return Section(kind, "", lead, text, trail)
    assert isinstance(entity, GlobalValue)
    header = entity._header
    if kind != "function":
        text = _variable(entity) if header.state is CHANGED else header.text
        return Section(kind, entity._reference, lead, text, trail)
    function: Function = entity  # type: ignore[assignment]
    text, body = (
        _function_header(function) if header.state is CHANGED else header.text,
        function._body,
    )
    if body.is_empty:
        return Section(kind, entity._reference, lead, text, trail)
    inside = body_text(body, checks) if body.state is CHANGED else body.text
    return Section(kind, entity._reference, lead, text + header.brace_gap, trail, inside)


def _clauses(value: GlobalValue, part: Part, names: Iterable[str]) -> list[str]:
    clauses = list(filter(None, map(part.clauses.get, names)))
    if "comdat" in part.clauses and value.name:
        own = f"comdat({spell_name('$', value.name)})"
        return ["comdat" if clause == own else clause for clause in clauses]
    return clauses


def _variable(variable: GlobalValue) -> str:
    header = variable._header
    head, tail = header.read_head(), header.tail
    words = _clauses(variable, head, VARIABLE_HEAD)
    if variable._kind == "alias":
        (aliasee,) = variable._operands
        is_expression = isinstance(aliasee, ConstantExpression)
        words += (f"{head.type},", aliasee.reference if is_expression else Value.__str__(aliasee))
    else:
        words += (str(head.type), *(operand.reference for operand in variable._operands))
        if not variable._operands and not head.clauses.get("linkage"):
            words.insert(0, "external")
    text = ", ".join(
        [" ".join([variable._reference, "=", *words]), *_clauses(variable, tail, tail.clauses)]
    )
    text += spell_attachments(variable._attached, ", ")
    if tail.attributes:
        text += f" {tail.attributes}"
    return comments.after_those_of(header.text, text, variable.module.dialect.newline)


def _function_header(function: Function) -> str:
    header, is_declaration = function._header, function.is_declaration
    head, tail, (gap, end, is_variadic) = header.read_head(), header.tail, header.parameters
    parameters = list(map(_parameter, function._arguments))
    if end or is_variadic:
        parameters.append(end or (" ..." if parameters else "..."))
    # Attachments stand before the name in a declaration, and after it in a definition.
    they_move = bool(function._attached) and header.was_declared != is_declaration
    return "".join(
        (
            "declare" if is_declaration else "define",
            _head(function, head) if head.is_changed or they_move else head.text,
            f"{function._reference}{gap}({','.join(parameters)})",
            _tail(function, tail) if tail.is_changed or they_move else tail.text,
        )
    )


def _head(function: Function, head: Part) -> str:
    words = filter(None, [*_clauses(function, head, FUNCTION_HEAD), str(head.attributes)])
    attached = spell_attachments(function._attached, " ") if function.is_declaration else ""
    text = f"{attached} {' '.join([*words, str(head.type)])} "
    return comments.after_those_of(head.text, text, function.module.dialect.newline)


def _parameter(argument: Argument) -> str:
    type_, attributes, lead, text, gap, trail = argument._parameter
    if text is None:
        text = f"{type_} {attributes}" if attributes else type_.spelling
    if not gap and is_numbered(argument._reference):
        return f"{lead}{text}{trail}"
    return f"{lead}{text}{gap or ' '}{argument._reference}{trail}"


def _tail(function: Function, tail: Part) -> str:
    words = _clauses(function, tail, ("unnamed_addr", "addrspace"))
    if tail.attributes:
        words.append(str(tail.attributes))
    words += _clauses(function, tail, LATE_CLAUSES)
    words += (f"{name} {Value.__str__(each)}" for name, each in function._named_operands().items())
    attached = "" if function.is_declaration else spell_attachments(function._attached, " ")
    text = "".join([f" {word}" for word in words]) + attached
    return comments.after_those_of(tail.text, text, function.module.dialect.newline)
