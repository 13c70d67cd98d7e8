"""The block into which `physical-globals` moves variables, and its record in the module.

Modules are stored, so the record's form stays. docs/physical-globals.md defines it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.constant_bytes import Relocation
from kernelpass.analysis.opencl.metadata import GLOBALS_KIND, globals_argument


class Placement(NamedTuple):
    name: str
    offset: int
    size: int
    alignment: int
    address_space: int
    is_constant: bool
    is_local: bool


class GlobalsBlock(NamedTuple):
    size: int = 0
    alignment: int = 1
    data: bytes = b""  # its first bytes; the rest are zero
    variables: Sequence[Placement] = ()
    relocations: Sequence[Relocation] = ()

    def as_node(self, module: ir.Module) -> ir.MDNode:
        def node(fields: Sequence[str | int | ir.Value]) -> ir.MDNode:
            return module.metadata.tuple(
                ir.constant(ir.I64, each) if isinstance(each, int) else each for each in fields
            )

        lists = (node(list(map(node, each))) for each in (self.variables, self.relocations))
        return node([self.size, self.alignment, self.data.hex(), *lists])


def globals_block(module: ir.Module) -> GlobalsBlock | None:
    listed = module.metadata.named(GLOBALS_KIND)
    if listed is None:
        if kernel := next(
            (each for each in module.functions if globals_argument(each) is not None), None
        ):
            raise kernel.error(
                f"{kernel.reference} takes a block of globals, but there is no !{GLOBALS_KIND}"
            )
        return None
    if len(listed.operands) > 1:
        raise listed.error(
            "the module has several blocks of globals; link first, and run physical-globals then"
        )
    match _plain(listed, depth=4):
        case [[int(size), int(alignment), str(data), list(variables), list(relocations)]] if (
            _is_hex(data)
        ):
            block = GlobalsBlock(
                size,
                alignment,
                bytes.fromhex(data),
                [Placement(*each) for each in variables if _has_types(each, str, *[int] * 6)],
                [Relocation(*each) for each in relocations if _has_types(each, int, int)],
            )
            parts: list[Placement | Relocation] = [*block.variables, *block.relocations]
            is_whole = len(parts) == len(variables) + len(relocations) and len(block.data) <= size
            if (
                is_whole
                and alignment.bit_count() == 1
                and all(each.offset + each.size <= size for each in parts)
            ):
                return block
    raise listed.error(f"!{GLOBALS_KIND} is malformed")


def check_unplaced(block: GlobalsBlock, values: Iterable[ir.GlobalValue]) -> None:
    """One that shares its name with a variable of the block would become a second copy of it."""
    placed = {each.name for each in block.variables if not each.is_local}
    for each in values:
        if each.name in placed and not each.is_local:
            raise each.error(
                f"{each.reference} is in the block of globals already;"
                " link first, then run physical-globals"
            )


def _plain(value: ir.Value, depth: int) -> object:
    if isinstance(value, ir.MDNode) and depth:
        return [_plain(each, depth - 1) for each in value.operands]
    if isinstance(value, ir.MDString):
        return value.text
    number = ir.integer_value(value)
    return number if number is not None and number >= 0 else None


def _has_types(fields: object, *types: type) -> bool:
    return isinstance(fields, list) and tuple(map(type, fields)) == types


def _is_hex(text: str) -> bool:
    return len(text) % 2 == 0 and bool(re.fullmatch("[0-9a-f]*", text))
