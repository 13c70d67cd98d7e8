"""Print top-level entities, reusing the source text of the parts that have not changed."""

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
    """Print the module as one section for each entity, and one for the end of the file."""
    newline = module.dialect.newline
    sections = []
    text = trail = ""  # The entity that was printed last has this text and trail.
    for entity in module._entities:
        lead = entity._lead
        if trail or not lead:
            lead = comments.separating_lead(lead, text, trail, newline)
        section = _section(entity, lead, checks=True)
        sections.append(section)
        text = section.text if section.body is None else "}"
        trail = entity._trail
    ending = module._entities.ending
    if ending:
        ending = comments.separating_lead(ending, "", trail, newline)
    sections.append(Section("", "", ending))
    return sections


def text_of(value: GlobalValue) -> str:
    """Print a global without the comments around it. This works in the middle of an edit too."""
    for part in value._parts():
        part.renumber_if_stale()
    return "".join(_section(value, "", checks=False)._replace(trail="").pieces())


def _section(entity: Entity, lead: str, checks: bool) -> Section:
    """Print one entity. `checks` is as for `body_text`."""
    kind = entity._kind
    trail = entity._trail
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
        text = _variable_text(entity) if header.state is CHANGED else header.text
        return Section(kind, entity._reference, lead, text, trail)
    function: Function = entity  # type: ignore[assignment]
    text = _function_header_text(function) if header.state is CHANGED else header.text
    body = function._body
    if body.is_empty:
        return Section(kind, entity._reference, lead, text, trail)
    inside = body_text(body, checks) if body.state is CHANGED else body.text
    return Section(kind, entity._reference, lead, text + header.brace_gap, trail, inside)


def _clauses(value: GlobalValue, part: Part, keys: Iterable[str]) -> list[str]:
    """Return the text of the clauses of `part` that have these keys, in the order of the keys."""
    clauses = list(filter(None, map(part.clauses.get, keys)))
    if "comdat" in part.clauses and value.name:
        # LLVM abbreviates a comdat that has the global's own name.
        same_name_comdat = f"comdat({spell_name('$', value.name)})"
        return ["comdat" if clause == same_name_comdat else clause for clause in clauses]
    return clauses


def _variable_text(variable: GlobalValue) -> str:
    """Print a global variable, alias or ifunc from its objects."""
    header = variable._header
    head = header.read_head()
    tail = header.tail
    words = _clauses(variable, head, VARIABLE_HEAD)
    if variable._kind == "alias":
        (aliasee,) = variable._operands
        # LLVM writes a constant expression here without its type.
        is_expression = isinstance(aliasee, ConstantExpression)
        words += (f"{head.type},", aliasee.reference if is_expression else Value.__str__(aliasee))
    else:
        words += (str(head.type), *(operand.reference for operand in variable._operands))
        if not variable._operands and not head.clauses.get("linkage"):
            words.insert(0, "external")
    definition = " ".join([variable._reference, "=", *words])
    text = ", ".join([definition, *_clauses(variable, tail, tail.clauses)])
    text += spell_attachments(variable._attached, ", ")
    if tail.attributes:
        text += f" {tail.attributes}"
    return comments.with_comments_from(header.text, text, variable.module.dialect.newline)


def _function_header_text(function: Function) -> str:
    """Print a function's header, reusing the text of its head and tail where possible."""
    header = function._header
    is_declaration = function.is_declaration
    head = header.read_head()
    tail = header.tail
    gap, end, is_variadic = header.parameters
    parameters = list(map(_parameter_text, function._arguments))
    if end:
        parameters.append(end)
    elif is_variadic:
        parameters.append(" ..." if parameters else "...")
    # Attachments stand before the name in a declaration, and after it in a definition.
    attachments_move = bool(function._attached) and header.was_declared != is_declaration
    return "".join(
        (
            "declare" if is_declaration else "define",
            _head_text(function, head) if head.is_changed or attachments_move else head.text,
            f"{function._reference}{gap}({','.join(parameters)})",
            _tail_text(function, tail) if tail.is_changed or attachments_move else tail.text,
        )
    )


def _head_text(function: Function, head: Part) -> str:
    """Print the text between `define` or `declare` and the function's name."""
    words = filter(None, [*_clauses(function, head, FUNCTION_HEAD), str(head.attributes)])
    attached = spell_attachments(function._attached, " ") if function.is_declaration else ""
    text = f"{attached} {' '.join([*words, str(head.type)])} "
    return comments.with_comments_from(head.text, text, function.module.dialect.newline)


def _parameter_text(argument: Argument) -> str:
    """Print one entry of the parameter list."""
    type_, attributes, lead, text, gap, trail = argument._parameter
    if text is None:
        text = f"{type_} {attributes}" if attributes else type_.spelling
    if not gap and is_numbered(argument._reference):
        return f"{lead}{text}{trail}"
    return f"{lead}{text}{gap or ' '}{argument._reference}{trail}"


def _tail_text(function: Function, tail: Part) -> str:
    """Print the text after the function's parameter list."""
    words = _clauses(function, tail, ("unnamed_addr", "addrspace"))
    if tail.attributes:
        words.append(str(tail.attributes))
    words += _clauses(function, tail, LATE_CLAUSES)
    for name, operand in function._named_operands().items():
        words.append(f"{name} {Value.__str__(operand)}")
    attached = "" if function.is_declaration else spell_attachments(function._attached, " ")
    text = "".join([f" {word}" for word in words]) + attached
    return comments.with_comments_from(tail.text, text, function.module.dialect.newline)
