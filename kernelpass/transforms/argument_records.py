"""Keep the metadata of a kernel true when its arguments change."""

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
# What each list `kernel_arg_*` says of an `i64`. The last four are those of Intel's compilers.
_INFO_OF_AN_ADDRESS = {
    "addr_space": ir.constant(ir.I32, 0),
    "type": ir.MDString("ulong"),
    "base_type": ir.MDString("ulong"),
    "type_qual": ir.MDString(""),
    "buffer_location": ir.constant(ir.I32, -1),
    "runtime_aligned": ir.constant(ir.I1, False),
    "exclusive_ptr": ir.constant(ir.I1, False),
    "host_accessible": ir.constant(ir.I1, False),
}


def record_of(buffer: ir.Argument) -> AddressArgument:
    assert isinstance(buffer.type, ir.PointerType)
    strings = (argument_info(buffer, kind) or "" for kind in ("type", "base_type", "type_qual"))
    return AddressArgument(buffer.index, buffer.type.address_space, *strings)


class ArgumentDescriber:
    """Writes the metadata of rewritten kernels. Many have the same, so each node is made once."""

    def __init__(self, module: ir.Module) -> None:
        self._metadata = module.metadata
        self._record_node = cache(self._make_record_node)
        self._updated_list = cache(self._make_updated_list)

    def attach_records(self, kernel: ir.Function, records: dict[int, AddressArgument]) -> None:
        nodes = map(self._record_node, sorted(records.values()))
        kernel.metadata[ADDRESSES_KIND] = self._metadata.tuple(nodes)

    def drop_decorations(self, kernel: ir.Function, positions: frozenset[int]) -> None:
        """SPIR-V allows those of a pointer, such as `Alignment` and `NoAlias`, on no integer."""
        if listed := kernel.metadata.get(_DECORATIONS):
            none = self._metadata.tuple()
            kept = (none if at in positions else each for at, each in enumerate(listed.operands))
            kernel.metadata[_DECORATIONS] = self._metadata.tuple(kept)

    def describe_as_addresses(self, kernel: ir.Function, positions: frozenset[int]) -> None:
        attached = kernel.metadata
        for key in attached:
            kind = key.removeprefix("kernel_arg_")
            if kind in _INFO_OF_AN_ADDRESS and (listed := argument_list(kernel, kind)):
                attached[f"kernel_arg_{kind}"] = self._updated_list(listed, kind, positions)
        if self._metadata.named("opencl.kernels"):
            for entry in kernel.users:
                if isinstance(entry, ir.MDNode) and entry.operands[0] is kernel:
                    entry.set_operands(
                        [self._updated_spir_list(each, positions) for each in entry.operands]
                    )

    def _updated_spir_list(self, listed: ir.Value, positions: frozenset[int]) -> ir.Value:
        """SPIR 1.2 has the same lists under `!opencl.kernels`, each with its name in front."""
        if (
            isinstance(listed, ir.MDNode)
            and listed.operands
            and isinstance(listed.operands[0], ir.MDString)
        ):
            kind = listed.operands[0].text.removeprefix("kernel_arg_")
            if kind in _INFO_OF_AN_ADDRESS:
                return self._updated_list(listed, kind, frozenset(each + 1 for each in positions))
        return listed

    def _make_record_node(self, record: AddressArgument) -> ir.MDNode:
        numbers = [ir.constant(ir.I32, record.position), ir.constant(ir.I32, record.address_space)]
        return self._metadata.tuple([*numbers, record.type, record.base_type, record.qualifiers])

    def _make_updated_list(
        self, listed: ir.MDNode, kind: str, positions: frozenset[int]
    ) -> ir.MDNode:
        old, info = listed.operands, _INFO_OF_AN_ADDRESS[kind]
        new = tuple([info if at in positions else each for at, each in enumerate(old)])
        return listed if new == old else self._metadata.tuple(new)


@contextmanager
def descriptions_following(kernel: ir.Function, origins: Sequence[int | None]) -> Iterator[None]:
    """Around a change of its arguments. `origins` has each new one's place among the old."""
    count, records, position = (
        len(kernel.arguments),
        address_arguments(kernel),
        globals_argument(kernel),
    )
    yield
    table, attached = kernel.module.metadata, kernel.metadata

    def rearranged(kind: str, old: Sequence[ir.Value]) -> list[ir.Value]:
        pairs = zip(origins, kernel.arguments, strict=True)
        return [_new_entry(kind, each, old) if at is None else old[at] for at, each in pairs]

    for key, listed in list(attached.items()):
        if (key.startswith("kernel_arg_") or key == _DECORATIONS) and len(listed.operands) == count:
            attached[key] = table.tuple(rearranged(key, listed.operands))
    for entry in kernel.users if table.named("opencl.kernels") else ():
        for at, each in enumerate(entry.operands if isinstance(entry, ir.MDNode) else ()):
            match each.operands if isinstance(each, ir.MDNode) else ():
                case (ir.MDString() as name, *old) if name.text.startswith("kernel_arg_"):
                    if len(old) == count:
                        entry.set_operand(at, table.tuple([name, *rearranged(name.text, old)]))
    places = {old: new for new, old in enumerate(origins)}
    if records:
        kept = (each._replace(position=places[at]) for at, each in records.items() if at in places)
        ArgumentDescriber(kernel.module).attach_records(
            kernel, {each.position: each for each in kept}
        )
    if position is not None and position in places:
        attached[GLOBALS_KIND] = table.tuple([ir.constant(ir.I32, places[position])])
    else:
        attached.pop(GLOBALS_KIND, None)


def _new_entry(key: str, argument: ir.Argument, others: Sequence[ir.Value]) -> ir.Value:
    kind, type_ = key.removeprefix("kernel_arg_"), argument.type
    if key == _DECORATIONS:
        return argument.function.module.metadata.tuple()
    if kind == "addr_space":
        return ir.constant(ir.I32, type_.address_space if isinstance(type_, ir.PointerType) else 0)
    words = {"access_qual": "none", "name": argument.name or f"arg{argument.index}"}
    words |= dict.fromkeys(("type", "base_type"), _source_name(type_))
    if kind in words or kind in _INFO_OF_AN_ADDRESS:
        return ir.MDString(words[kind]) if kind in words else _INFO_OF_AN_ADDRESS[kind]
    return (
        ir.zero(others[0].type)
        if others and isinstance(others[0].type, ir.IntType)
        else ir.MDString("")
    )


def _source_name(type_: ir.Type) -> str:
    if isinstance(type_, ir.VectorType):
        return f"{_source_name(type_.element)}{type_.count}"
    if isinstance(type_, ir.IntType):
        return INTEGER_NAMES.get(type_.bits, str(type_))
    return "void*" if isinstance(type_, ir.PointerType) else str(type_)
