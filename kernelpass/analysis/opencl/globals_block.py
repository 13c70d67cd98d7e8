"""Read and write `!kernelpass.globals`, which describes the block that `physical-globals` fills.

Users keep modules that have this metadata, so its format must not change.
docs/physical-globals.md defines the format.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.constant_bytes import Relocation
from kernelpass.analysis.opencl.metadata import GLOBALS_KIND, globals_argument

_PLACEMENT_TYPES = (str, int, int, int, int, int, int)
_RELOCATION_TYPES = (int, int)


class Placement(NamedTuple):
    """Where a variable lies in the block, and what it was before it moved there."""

    name: str
    offset: int
    size: int
    alignment: int
    address_space: int
    is_constant: bool
    is_local: bool  # The variable had internal or private linkage.


class GlobalsBlock(NamedTuple):
    """The memory that the host allocates for a module's variables."""

    size: int = 0
    alignment: int = 1
    data: bytes = b""  # The block starts with these bytes, and the rest is zero.
    variables: Sequence[Placement] = ()
    relocations: Sequence[Relocation] = ()

    def as_node(self, module: ir.Module) -> ir.MDNode:
        """Encode the block as the operand of `!kernelpass.globals`."""

        def node(fields: Sequence[str | int | ir.Value]) -> ir.MDNode:
            return module.metadata.tuple(
                ir.constant(ir.I64, field) if isinstance(field, int) else field for field in fields
            )

        variables = node([node(variable) for variable in self.variables])
        relocations = node([node(relocation) for relocation in self.relocations])
        return node([self.size, self.alignment, self.data.hex(), variables, relocations])


def globals_block(module: ir.Module) -> GlobalsBlock | None:
    """Read and validate the module's block. Return None if `physical-globals` has made none."""
    node = module.metadata.named(GLOBALS_KIND)
    if node is None:
        for kernel in module.functions:
            if globals_argument(kernel) is not None:
                raise kernel.error(
                    f"{kernel.reference} takes a block of globals, but there is no !{GLOBALS_KIND}"
                )
        return None
    if len(node.operands) > 1:
        raise node.error(
            "the module has several blocks of globals; link first, and run physical-globals then"
        )
    block = _decode(node)
    if block is None or not _is_consistent(block):
        raise node.error(f"!{GLOBALS_KIND} is malformed")
    return block


def check_not_in_block(block: GlobalsBlock, values: Iterable[ir.GlobalValue]) -> None:
    """Raise an error if one of the globals has the name of an external variable in the block.

    Such a global would become a second copy of that variable.
    """
    names = {variable.name for variable in block.variables if not variable.is_local}
    for value in values:
        if value.name in names and not value.is_local:
            raise value.error(
                f"{value.reference} is in the block of globals already;"
                " link first, then run physical-globals"
            )


def _decode(node: ir.MDNode) -> GlobalsBlock | None:
    """Decode `!kernelpass.globals`. Return None if a field is missing or has the wrong type."""
    match _to_python(node, depth=4):
        case [[int(size), int(alignment), str(data), list(variables), list(relocations)]]:
            if (
                _is_hex(data)
                and all(_has_types(fields, _PLACEMENT_TYPES) for fields in variables)
                and all(_has_types(fields, _RELOCATION_TYPES) for fields in relocations)
            ):
                return GlobalsBlock(
                    size,
                    alignment,
                    bytes.fromhex(data),
                    [Placement(*fields) for fields in variables],
                    [Relocation(*fields) for fields in relocations],
                )
    return None


def _is_consistent(block: GlobalsBlock) -> bool:
    """Return whether the alignment is a power of two, and everything lies inside the block."""
    parts: list[Placement | Relocation] = [*block.variables, *block.relocations]
    return (
        block.alignment.bit_count() == 1
        and len(block.data) <= block.size
        and all(part.offset + part.size <= block.size for part in parts)
    )


def _to_python(value: ir.Value, depth: int) -> object:
    """Convert metadata to nested lists of strings and non-negative integers, with None for others.

    `depth` limits the nesting, since metadata may be cyclic.
    """
    if isinstance(value, ir.MDNode) and depth:
        return [_to_python(operand, depth - 1) for operand in value.operands]
    if isinstance(value, ir.MDString):
        return value.text
    number = ir.integer_value(value)
    return number if number is not None and number >= 0 else None


def _has_types(fields: object, types: tuple[type, ...]) -> bool:
    return isinstance(fields, list) and tuple(map(type, fields)) == types


def _is_hex(text: str) -> bool:
    return len(text) % 2 == 0 and bool(re.fullmatch("[0-9a-f]*", text))
