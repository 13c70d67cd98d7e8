"""Move a function's header or body to another function, without parsing the body if possible."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from kernelpass.errors import EditError
from kernelpass.ir.argument import Argument
from kernelpass.ir.chain import Chain
from kernelpass.ir.function import Function
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.reading.body import TRAILING_COMMENT
from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import NAME, STRING, TRIVIA, canonical, pattern
from kernelpass.ir.types import VOID, Type
from kernelpass.ir.values import (
    Definition,
    Value,
    definitions_in,
    replace_uses,
)
from kernelpass.ir.views import Alloca

_SHARED_HEADER = (
    *("_head", "_tail", "_old_head", "_old_tail", "_name_gap", "_list_end", "_brace_gap"),
    *("_was_declared", "_return_type", "_return_attributes", "_variadic", "_written_attributes"),
    *("_attached", "_operand_slots"),
)
# The entry block's label, and the allocas after it as compilers spell them.
_ENTRY_ALLOCAS = pattern(
    rf"(?:{TRIVIA}(?:[-\w$.]++|{STRING}):)?"
    rf'(?>{TRIVIA}%{NAME} = alloca [^,;"/=]++, align \d++(?:, addrspace\(\d++\))?+(?!{TRIVIA},))*+'
    rf"(?:{TRAILING_COMMENT})?+"
)
_ANOTHER_ALLOCA = pattern(rf"{TRIVIA}(?:%{NAME}{TRIVIA}={TRIVIA})?alloca\b")
_INDENTATION = pattern(r"\r?\n[ \t]*")


def supersede(function: Function, new_name: str, argument_types: Mapping[int, Type]) -> Function:
    """Rename `function`, and put a declaration with its old name, header and comments before it.

    The arguments in `argument_types` have those types there. Uses stay with `function`.
    """
    module, name, arguments = function.module, function.name, function.arguments
    successor = Function(module, "@0", "")
    for field in _SHARED_HEADER:
        setattr(successor, field, getattr(function, field))
    successor._clauses, successor._offset = dict(function._clauses), function._offset
    successor._set_operands(function._operands)
    successor._arguments = tuple(_copy(each, successor, argument_types) for each in arguments)
    successor._locals = {each._name: each for each in successor._arguments if each._name}
    successor._numbered = [each for each in successor._arguments if not each._name]
    successor._header_is_stale = successor._is_changed = True

    spelling = function._reference
    function.name = new_name
    successor._name, reference = name, module._symbols.claim(name)
    successor._reference = spelling if name else reference
    module._symbols.by_reference[reference] = successor
    module._entities.insert(successor, before=function)
    successor._lead, function._lead = function._lead, module.dialect.newline * 2
    successor._trail, function._trail = function._trail, ""
    return successor


def _copy(argument: Argument, function: Function, types: Mapping[int, Type]) -> Argument:
    copy = argument._copy_for(function, argument.index)
    if argument.index in types:
        copy._type, copy._declaration = types[argument.index], None
    return copy


def move_body(donor: Function, target: Function, arguments: Sequence[Value]) -> None:
    """Continue `target`, one block with no terminator, with the body of `donor`.

    The donor's arguments take the values `arguments`, its leading allocas stay first, and it is
    left a declaration. Instructions taken from `target` before may no longer be part of it.
    """
    if target.entry.terminator or target.entry.next or donor.is_declaration:
        raise EditError(f"cannot continue {target.reference} with the body of {donor.reference}")
    if not _move_text(donor, target, arguments):
        _move_blocks(donor, target, arguments)


def _move_blocks(donor: Function, target: Function, arguments: Sequence[Value]) -> None:
    opening, blocks = target.entry, donor.blocks
    replacements: dict[Definition, Value] = dict(zip(donor.arguments, arguments, strict=True))
    replace_uses(replacements)
    prologue = opening.statements
    # The donor's values keep their names, and any clash is settled on the new ones.
    for instruction in prologue:
        opening._remove(instruction)
    target._remove_block(opening)
    for block in blocks:
        target._insert_block(block, None)
    target._body_end = donor._body_end
    position = blocks[0].first
    while position and (alloca := Alloca.of(position)) and alloca.is_static:
        position = position.next
    for instruction in prologue:
        blocks[0].insert(instruction, before=position)
    if donor.module.dialect.has_block_addresses:
        for user in {
            user: None for block in blocks if block.address_is_taken for user in block._uses
        }:
            user.map_operands({donor: target})


def _move_text(donor: Function, target: Function, arguments: Sequence[Value]) -> bool:
    """Splice the text of a body that was never parsed. False where that might go wrong."""
    module, body = donor.module, donor._body
    if body is None or donor.has_address_taken_blocks or donor._body_is_read:
        return False
    prologue = target.entry.statements
    if target._numbers_are_stale:
        target._renumber()
    pairs = list(zip(donor._arguments, target._arguments, arguments, strict=False))
    renames = {
        canonical(old._reference): new.reference for old, own, new in pairs if new is not own
    }
    split = scan.end_of(_ENTRY_ALLOCAS, body, 0)
    if (
        len(donor._arguments) != len(target._arguments)
        or any(old._reference != own._reference for old, own, _ in pairs)
        or any(reference in module._type_definitions for reference in renames)
        or not all(_fits_into(body, instruction) for instruction in prologue)
        or _ANOTHER_ALLOCA.match(body, split)
        or ("{" in body and "uselistorder" in body)  # the first test is much the quicker
    ):
        return False

    indentation = _INDENTATION.match(body, split)
    lead = indentation[0] if indentation else f"{module.dialect.newline}  "
    spliced = "".join(f"{lead}{instruction}" for instruction in prologue)
    rest = _rename_locals(body[split:], renames)
    text = "".join((body[:split], spliced, "" if indentation else lead, rest))
    target._drop_body_uses()
    target._blocks, target._numbers_are_stale = Chain(), False
    target._locals = {each._name: each for each in target._arguments if each._name}
    target._body_span, target._body_is_read = (text, 0, len(text)), False
    donor._heir = target
    donor._body_span, donor._body_is_read = None, True
    donor._touch_header()
    return True


def _fits_into(body: str, instruction: Instruction) -> bool:
    """Whether `instruction` can join `body` with no value renamed or renumbered."""
    if any(isinstance(each, GlobalValue) for each in definitions_in(instruction._operands)):
        return False
    if instruction._type is VOID:
        return True
    name = instruction._name
    may_be_escaped = "\\" in body or instruction._reference[1] == '"'
    return bool(name) and name not in body and not may_be_escaped


def _rename_locals(body: str, renames: Mapping[str, str]) -> str:
    if not renames:
        return body
    # A name may also be quoted, and a number may have zeros before it. Compiling a pattern for
    # each kernel is a cost, so this one is kept plain and `rename` tells where a name ends.
    names = "|".join(
        re.escape(reference[1:]) + (r"(?!\d)" if reference[1].isdigit() else r"(?!\w)")
        for reference in sorted(renames, reverse=True)
    )
    expression = pattern(rf'%(?:{names}|"[^"]*+"|0\d++)')

    def rename(match: re.Match[str]) -> str:
        following = body[match.end() : match.end() + 1]
        if match[0][-1] != '"' and following in (".", "-", "$"):
            return match[0]
        # A keyword may follow a number or a quote directly, but not a name.
        return renames.get(canonical(match[0]), match[0]) + " " * following.isalpha()

    return scan.substitute(expression, rename, body)
