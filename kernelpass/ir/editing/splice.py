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
    SPACE_OR_COMMENT,
    STRING,
    TRAILING_COMMENT,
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

# This matches the entry block's label and the leading allocas, as compilers spell them.
_ENTRY_ALLOCAS = pattern(
    rf"(?:{SPACE_OR_COMMENT}(?:[-\w$.]++|{STRING}):)?"
    rf'(?>{SPACE_OR_COMMENT}%{NAME} = alloca [^,;"/=]++, align \d++'
    rf"(?:, addrspace\(\d++\))?+(?!{SPACE_OR_COMMENT},))*+"
    rf"(?:{TRAILING_COMMENT})?+"
)
_ANOTHER_ALLOCA = pattern(
    rf"{SPACE_OR_COMMENT}(?:%{NAME}{SPACE_OR_COMMENT}={SPACE_OR_COMMENT})?alloca\b"
)
_MAX_SPLICED_INSTRUCTIONS = 32  # Each spliced instruction costs one search of the body.
_INDENTATION = pattern(r"\r?\n[ \t]*")


def move_blocks(source: Function, target: Function) -> None:
    """Move all blocks of `source` to the end of `target`.

    The blocks still use the arguments of `source`, which the caller must replace.
    """
    for block in source.blocks:
        target._body.insert_block(block, None)
    target._body.ending = source._body.ending


def move_body(source: Function, target: Function, arguments: Sequence[Value]) -> None:
    """Append the body of `source` to `target`, which is one block without a terminator.

    The values in `arguments` replace the arguments of `source`, which becomes a declaration. Its
    leading allocas move ahead of the instructions that `target` had. Any `Instruction` obtained
    from either function before the call may no longer be part of `target`.
    """
    source._check_usable_in(target.module)
    is_one_open_block = not (target.entry.terminator or target.entry.next)
    if not is_one_open_block or source.is_declaration or len(arguments) != len(source.arguments):
        raise EditError(f"cannot continue {target.reference} with the body of {source.reference}")
    for parameter, argument in zip(source.arguments, arguments, strict=True):
        check_same_type(parameter, argument)
    if not _move_text(source, target, arguments):
        _move_objects(source, target, arguments)


def _move_objects(source: Function, target: Function, arguments: Sequence[Value]) -> None:
    """Move the body as parsed blocks, which always works."""
    old_entry = target.entry
    blocks = source.blocks
    replacements: dict[Definition, Value] = dict(zip(source.arguments, arguments, strict=True))
    replace_uses(replacements)
    prologue = old_entry.statements
    # Take the prologue out and insert it last, so that its values are renamed if names collide.
    for instruction in prologue:
        old_entry._remove(instruction)
    target._body.remove_block(old_entry)
    move_blocks(source, target)
    position = after_static_allocas(blocks[0])
    for instruction in prologue:
        blocks[0].insert(instruction, before=position)
    if source.module.dialect.has_block_addresses:
        # A `blockaddress` names the function as well as the block.
        users = {user: None for block in blocks if block.address_is_taken for user in block._uses}
        for user in users:
            user._map_operands({source: target})


def _move_text(source: Function, target: Function, arguments: Sequence[Value]) -> bool:
    """Move an unedited body as text. Return False, changing nothing, if that might be wrong."""
    module = source.module
    body = source._body
    prologue = target.entry.statements
    if body.state is CHANGED or len(prologue) > _MAX_SPLICED_INSTRUCTIONS:
        return False
    if source.has_address_taken_blocks or len(source.arguments) != len(target.arguments):
        return False

    # The text keeps its references to arguments, except for those that the prologue replaces.
    replacements: dict[str, Value] = {}
    for old, new, value in zip(source.arguments, target.arguments, arguments, strict=True):
        if old._reference != new.reference:
            return False
        if value is not new:
            replacements[canonical(old._reference)] = value
    for reference, value in replacements.items():
        # A textual rename could not tell an argument from a type of the same name.
        if reference in module._symbols.types or value not in prologue:
            return False

    text = body.text
    split = scan.end_of(_ENTRY_ALLOCAS, text, 0)
    if not all(_can_splice(text, instruction) for instruction in prologue):
        return False
    if _ANOTHER_ALLOCA.match(text, split):  # The pattern did not recognize all leading allocas.
        return False
    if module.dialect.has_block_addresses and "blockaddress" in text:
        return False  # The text has labels of other functions, which a rename could hit.

    indentation = _INDENTATION.match(text, split)
    lead = indentation[0] if indentation else f"{module.dialect.newline}  "
    spliced = "".join([f"{lead}{instruction}" for instruction in prologue])
    renames = {reference: value.reference for reference, value in replacements.items()}
    rest = _rename_locals(text[split:], renames)
    target._body.drop_all_blocks()
    body.drop_all_blocks()
    body.text = "".join((text[:split], spliced, "" if indentation else lead, rest))
    body.offset = None
    if body.state is not UNREAD:
        body.state = UNREAD
        module._mentions.add(body)
    target._body = body
    body.function = target
    source._body = Body(source)
    source._header.touch()
    return True


def _can_splice(body: str, instruction: Instruction) -> bool:
    """Return whether `instruction` can join the text `body` with no renaming or renumbering."""
    if any(isinstance(value, GlobalValue) for value in definitions_in(instruction._operands)):
        return False  # `Mentions` would not know that the text now names this global.
    if instruction.type is VOID:
        return True
    name = instruction.name
    may_be_escaped = "\\" in body or instruction._reference[1] == '"'
    return bool(name) and name not in body and not may_be_escaped


def _rename_locals(body: str, renames: Mapping[str, str]) -> str:
    """Replace references to locals in the text `body`. The keys of `renames` are canonical."""
    if not renames:
        return body
    # The text may quote a name or pad a number with zeros. A pattern is compiled for every kernel,
    # so it is kept simple, and `rename` checks that a match is a whole name.
    names = "|".join(
        re.escape(reference[1:]) + (r"(?!\d)" if reference[1].isdigit() else r"(?!\w)")
        for reference in sorted(renames, reverse=True)
    )
    expression = pattern(rf'%(?:{names}|"[^"]*+"|0\d++)')

    def rename(match: re.Match[str]) -> str:
        following = body[match.end() : match.end() + 1]
        if match[0][-1] != '"' and following in (".", "-", "$"):
            return match[0]
        reference = renames.get(canonical(match[0]), match[0])
        # A keyword may directly follow a number or a quote, but needs a space after a name.
        return f"{reference} " if following.isalpha() else reference

    return scan.substitute(expression, rename, body)
