"""Move a function's body to another function, without parsing it if possible."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from kernelpass.errors import EditError
from kernelpass.ir.code.body import Body
from kernelpass.ir.code.entity import CHANGED, UNREAD
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.views import after_static_allocas
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import (
    NAME,
    STRING,
    TRAILING_COMMENT,
    TRIVIA,
    canonical,
    pattern,
)
from kernelpass.ir.types import VOID
from kernelpass.ir.values import (
    Definition,
    Value,
    check_same_type,
    definitions_in,
    replace_uses,
)

# The entry block's label, and the allocas after it as compilers spell them.
_ENTRY_ALLOCAS = pattern(
    rf"(?:{TRIVIA}(?:[-\w$.]++|{STRING}):)?"
    rf'(?>{TRIVIA}%{NAME} = alloca [^,;"/=]++, align \d++(?:, addrspace\(\d++\))?+(?!{TRIVIA},))*+'
    rf"(?:{TRAILING_COMMENT})?+"
)
_ANOTHER_ALLOCA = pattern(rf"{TRIVIA}(?:%{NAME}{TRIVIA}={TRIVIA})?alloca\b")
_MOST_SPLICED = 32  # each instruction costs a search of the body
_INDENTATION = pattern(r"\r?\n[ \t]*")


def move_blocks(donor: Function, target: Function) -> None:
    """Append them all. They still use the donor's arguments, which the caller must replace."""
    for block in donor.blocks:
        target._body.insert_block(block, None)
    target._body.ending = donor._body.ending


def move_body(donor: Function, target: Function, arguments: Sequence[Value]) -> None:
    """Continue `target`, one block with no terminator, with the body of `donor`.

    The donor's arguments take the values `arguments`, its leading allocas stay first, and it is
    left a declaration. Instructions taken from either before may no longer be part of `target`.
    """
    donor._check_usable_in(target.module)
    is_open = not (target.entry.terminator or target.entry.next)
    if not is_open or donor.is_declaration or len(arguments) != len(donor.arguments):
        raise EditError(f"cannot continue {target.reference} with the body of {donor.reference}")
    for parameter, argument in zip(donor.arguments, arguments, strict=True):
        check_same_type(parameter, argument)
    if not _move_text(donor, target, arguments):
        _move_objects(donor, target, arguments)


def _move_objects(donor: Function, target: Function, arguments: Sequence[Value]) -> None:
    opening, blocks = target.entry, donor.blocks
    replacements: dict[Definition, Value] = dict(zip(donor.arguments, arguments, strict=True))
    replace_uses(replacements)
    prologue = opening.statements
    # The donor's values keep their names, and any clash is settled on the new ones.
    for instruction in prologue:
        opening._remove(instruction)
    target._body.remove_block(opening)
    move_blocks(donor, target)
    position = after_static_allocas(blocks[0])
    for instruction in prologue:
        blocks[0].insert(instruction, before=position)
    if donor.module.dialect.has_block_addresses:
        for user in {
            user: None for block in blocks if block.address_is_taken for user in block._uses
        }:
            user.map_operands({donor: target})


def _move_text(donor: Function, target: Function, arguments: Sequence[Value]) -> bool:
    """Splice the text of a body that has not changed. False where that might go wrong."""
    module, body, prologue = donor.module, donor._body, target.entry.statements
    if body.state is CHANGED or len(prologue) > _MOST_SPLICED or donor.has_address_taken_blocks:
        return False
    text = body.text
    pairs = list(zip(donor.arguments, target.arguments, arguments, strict=False))
    passed = {canonical(old._reference): new for old, own, new in pairs if new is not own}
    split = scan.end_of(_ENTRY_ALLOCAS, text, 0)
    if (
        len(donor.arguments) != len(target.arguments)
        or any(old._reference != own.reference for old, own, _ in pairs)
        or any(each in module._symbols.types or passed[each] not in prologue for each in passed)
        or not all(_fits_into(text, instruction) for instruction in prologue)
        or _ANOTHER_ALLOCA.match(text, split)
        or (module.dialect.has_block_addresses and "blockaddress" in text)  # has others' labels
    ):
        return False

    indentation = _INDENTATION.match(text, split)
    lead = indentation[0] if indentation else f"{module.dialect.newline}  "
    spliced = "".join([f"{lead}{instruction}" for instruction in prologue])
    rest = _rename_locals(text[split:], {old: new.reference for old, new in passed.items()})
    target._body.forget_objects()
    body.forget_objects()
    body.text, body.offset = (
        "".join((text[:split], spliced, "" if indentation else lead, rest)),
        None,
    )
    if body.state is not UNREAD:
        body.state = UNREAD
        module._mentions.add(body)
    target._body, body.function, donor._body = body, target, Body(donor)
    donor._header.touch()
    return True


def _fits_into(body: str, instruction: Instruction) -> bool:
    """Whether `instruction` can join `body` with no value renamed or renumbered."""
    if any(isinstance(each, GlobalValue) for each in definitions_in(instruction._operands)):
        return False
    if instruction.type is VOID:
        return True
    name = instruction.name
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
