"""Update the metadata of a kernel when its arguments change.

The `kernel_arg_*` lists and `spirv.ParameterDecorations` have one entry for each argument.
kernelpass adds a record (`AddressArgument`) for each buffer that is now passed as an `i64` address.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import (
    ADDRESSES_KIND,
    GLOBALS_KIND,
    INTEGER_NAMES,
    AddressArgument,
    address_arguments,
    argument_info,
    argument_list,
    globals_argument,
)

_DECORATIONS = "spirv.ParameterDecorations"
# These are the entries of an `i64` in the `kernel_arg_*` lists. The last four lists are Intel's.
_ADDRESS_ENTRIES = {
    "addr_space": ir.constant(ir.I32, 0),
    "type": ir.MDString("ulong"),
    "base_type": ir.MDString("ulong"),
    "type_qual": ir.MDString(""),
    "buffer_location": ir.constant(ir.I32, -1),
    "runtime_aligned": ir.constant(ir.I1, False),
    "exclusive_ptr": ir.constant(ir.I1, False),
    "host_accessible": ir.constant(ir.I1, False),
}


def address_record_of(buffer: ir.Argument) -> AddressArgument:
    """Record what a buffer argument is, before it becomes an address."""
    assert isinstance(buffer.type, ir.PointerType)
    strings = (argument_info(buffer, kind) or "" for kind in ("type", "base_type", "type_qual"))
    return AddressArgument(buffer.index, buffer.type.address_space, *strings)


class ArgumentDescriber:
    """Writes the argument metadata of kernels. Many kernels share nodes, so nodes are cached."""

    def __init__(self, module: ir.Module) -> None:
        self._metadata = module.metadata
        self._record_node = cache(self._make_record_node)
        self._updated_list = cache(self._make_updated_list)

    def attach_records(self, kernel: ir.Function, records: dict[int, AddressArgument]) -> None:
        """Attach the records of all the address arguments of a kernel, in argument order."""
        nodes = map(self._record_node, sorted(records.values()))
        kernel.metadata[ADDRESSES_KIND] = self._metadata.tuple(nodes)

    def drop_decorations(self, kernel: ir.Function, positions: frozenset[int]) -> None:
        """Clear the decorations at `positions`, since an integer cannot have `NoAlias` and such."""
        if decorations := kernel.metadata.get(_DECORATIONS):
            empty = self._metadata.tuple()
            kernel.metadata[_DECORATIONS] = self._metadata.tuple(
                empty if position in positions else entry
                for position, entry in enumerate(decorations.operands)
            )

    def describe_as_addresses(self, kernel: ir.Function, positions: frozenset[int]) -> None:
        """Make the `kernel_arg_*` lists say that the arguments at `positions` are `ulong`."""
        attachments = kernel.metadata
        for key in attachments:
            kind = key.removeprefix("kernel_arg_")
            if kind in _ADDRESS_ENTRIES and (node := argument_list(kernel, kind)):
                attachments[f"kernel_arg_{kind}"] = self._updated_list(node, kind, positions)
        if self._metadata.named("opencl.kernels"):
            for user in kernel.users:
                if isinstance(user, ir.MDNode) and user.operands[0] is kernel:
                    user.set_operands(
                        [self._updated_spir_list(operand, positions) for operand in user.operands]
                    )

    def _updated_spir_list(self, node: ir.Value, positions: frozenset[int]) -> ir.Value:
        """Update a list under SPIR 1.2's `!opencl.kernels`, which starts with its own name."""
        if (
            isinstance(node, ir.MDNode)
            and node.operands
            and isinstance(node.operands[0], ir.MDString)
        ):
            kind = node.operands[0].text.removeprefix("kernel_arg_")
            if kind in _ADDRESS_ENTRIES:
                shifted = frozenset(position + 1 for position in positions)
                return self._updated_list(node, kind, shifted)
        return node

    def _make_record_node(self, record: AddressArgument) -> ir.MDNode:
        numbers = [ir.constant(ir.I32, record.position), ir.constant(ir.I32, record.address_space)]
        return self._metadata.tuple([*numbers, record.type, record.base_type, record.qualifiers])

    def _make_updated_list(
        self, node: ir.MDNode, kind: str, positions: frozenset[int]
    ) -> ir.MDNode:
        """Return a list like `node` that has the entry of an address at `positions`."""
        address_entry = _ADDRESS_ENTRIES[kind]
        old = node.operands
        new = [address_entry if index in positions else entry for index, entry in enumerate(old)]
        return node if tuple(new) == old else self._metadata.tuple(new)


@contextmanager
def updating_argument_metadata(
    kernel: ir.Function, old_positions: Sequence[int | None]
) -> Iterator[None]:
    """Rearrange a kernel's metadata after the `with` block has changed its arguments.

    For each argument of the new signature, `old_positions` has its former position, or None.
    """
    old_count = len(kernel.arguments)
    records = address_arguments(kernel)
    globals_position = globals_argument(kernel)
    yield
    metadata = kernel.module.metadata
    _rearrange_attached_lists(kernel, old_positions, old_count)
    if metadata.named("opencl.kernels"):
        _rearrange_spir_lists(kernel, old_positions, old_count)

    new_positions = {old: new for new, old in enumerate(old_positions)}
    if records:
        moved_records = {
            new_positions[position]: record._replace(position=new_positions[position])
            for position, record in records.items()
            if position in new_positions
        }
        ArgumentDescriber(kernel.module).attach_records(kernel, moved_records)
    if globals_position is not None and globals_position in new_positions:
        new_position = ir.constant(ir.I32, new_positions[globals_position])
        kernel.metadata[GLOBALS_KIND] = metadata.tuple([new_position])
    else:
        kernel.metadata.pop(GLOBALS_KIND, None)


def _rearrange_attached_lists(
    kernel: ir.Function, old_positions: Sequence[int | None], old_count: int
) -> None:
    for key, node in list(kernel.metadata.items()):
        is_argument_list = key.startswith("kernel_arg_") or key == _DECORATIONS
        if is_argument_list and len(node.operands) == old_count:
            entries = _rearranged_entries(kernel, key, node.operands, old_positions)
            kernel.metadata[key] = kernel.module.metadata.tuple(entries)


def _rearrange_spir_lists(
    kernel: ir.Function, old_positions: Sequence[int | None], old_count: int
) -> None:
    """Rearrange the lists under SPIR 1.2's `!opencl.kernels`, which start with their own names."""
    for user in kernel.users:
        if not isinstance(user, ir.MDNode):
            continue
        for index, node in enumerate(user.operands):
            if not isinstance(node, ir.MDNode):
                continue
            match node.operands:
                case (ir.MDString() as name, *old_entries):
                    if name.text.startswith("kernel_arg_") and len(old_entries) == old_count:
                        entries = _rearranged_entries(kernel, name.text, old_entries, old_positions)
                        user.set_operand(index, kernel.module.metadata.tuple([name, *entries]))


def _rearranged_entries(
    kernel: ir.Function,
    key: str,
    old_entries: Sequence[ir.Value],
    old_positions: Sequence[int | None],
) -> list[ir.Value]:
    """Return the entries of the list `key` for the kernel's new arguments."""
    return [
        _new_entry(key, argument, old_entries) if position is None else old_entries[position]
        for position, argument in zip(old_positions, kernel.arguments, strict=True)
    ]


def _new_entry(key: str, argument: ir.Argument, old_entries: Sequence[ir.Value]) -> ir.Value:
    """Return the entry of an added argument in the list `key`."""
    if key == _DECORATIONS:
        return argument.function.module.metadata.tuple()
    kind = key.removeprefix("kernel_arg_")
    type_ = argument.type
    if kind == "addr_space":
        return ir.constant(ir.I32, type_.address_space if isinstance(type_, ir.PointerType) else 0)
    if kind == "access_qual":
        return ir.MDString("none")
    if kind == "name":
        return ir.MDString(argument.name or f"arg{argument.index}")
    if kind in ("type", "base_type"):
        return ir.MDString(_source_name(type_))
    if kind in _ADDRESS_ENTRIES:
        return _ADDRESS_ENTRIES[kind]
    # An unknown list gets zero or an empty string, to match its other entries.
    if old_entries and isinstance(old_entries[0].type, ir.IntType):
        return ir.zero(old_entries[0].type)
    return ir.MDString("")


def _source_name(type_: ir.Type) -> str:
    """Return the name of a type in OpenCL C. Every pointer is `void*`."""
    if isinstance(type_, ir.VectorType):
        return f"{_source_name(type_.element)}{type_.count}"
    if isinstance(type_, ir.IntType):
        return INTEGER_NAMES.get(type_.bits, str(type_))
    return "void*" if isinstance(type_, ir.PointerType) else str(type_)
