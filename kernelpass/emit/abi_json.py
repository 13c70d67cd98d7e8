"""`--emit=abi-json`: each kernel's arguments, for a host. docs/abi.md defines the format."""

from __future__ import annotations

import json
from collections.abc import Iterable

from kernelpass import ir
from kernelpass.analysis.memory_layout import Layout
from kernelpass.analysis.opencl.abi import ArgumentAbi, KernelAbi, kernel_abis, space_name
from kernelpass.analysis.opencl.globals_block import GlobalsBlock, globals_block
from kernelpass.analysis.opencl.initializers import INITIALIZER_KIND, priorities
from kernelpass.analysis.opencl.loaded_pointers import LoadedPointers
from kernelpass.analysis.opencl.metadata import language_version
from kernelpass.emit import Settings, spirv
from kernelpass.errors import KernelpassError

# Files are stored. Keys may be added, but any other change needs a new version.
VERSION = 1

Json = dict[str, object]


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    structs = _StructTable()
    pointers, version, block = LoadedPointers(), language_version(module), globals_block(module)
    kernels = [_kernel(each, structs, pointers) for each in kernel_abis(module)]
    if not kernels:
        settings.note("the module defines no spir_kernel function, so abi-json lists none")
    layout = module.data_layout
    document = {
        "format": "kernelpass-abi",
        "version": VERSION,
        "target": {
            "triple": module.triple or None,
            "pointer_size": layout.pointer_bits() // 8 if layout.is_known else None,
            "byte_order": "big" if layout.is_big_endian else "little",
        },
        "opencl_version": version and "{}.{}".format(*version),
        "kernels": kernels,
        "initializers": [each.name for each in priorities(module, INITIALIZER_KIND)],
        "globals": block and _globals(block),
        "structs": structs.entries,
        **_needs(module, settings),
    }
    return [(json.dumps(document, indent=2) + "\n").encode()]


def _needs(module: ir.Module, settings: Settings) -> Json:
    """What the module's SPIR-V asks of a driver; None for each if it has no SPIR-V."""
    keys = ("imports", "capabilities", "extensions", "uses_cross_device")
    try:
        translation = spirv.translate(module, settings)
    except KernelpassError:
        return dict.fromkeys(keys)
    return {key: getattr(translation, key) for key in keys}


def _globals(block: GlobalsBlock) -> Json:
    variables = [
        {
            "name": each.name or None,
            "offset": each.offset,
            "size": each.size,
            "alignment": each.alignment,
            "space": space_name(each.address_space),
            "constant": bool(each.is_constant),
        }
        for each in block.variables
    ]
    return {
        "size": block.size,
        "alignment": block.alignment,
        "data": block.data.hex(),
        "variables": variables,
        "relocations": [each._asdict() for each in block.relocations],
    }


class _StructTable:
    """Each struct is written once, after those that it holds, and is referred to by index."""

    def __init__(self) -> None:
        self.entries: list[Json] = []
        self._indices: dict[Layout, int] = {}

    def describe(self, layout: Layout) -> Json:
        described: Json = {"kind": layout.kind, "size": layout.size}
        if layout.element:
            return described | {"count": layout.count, "element": self.describe(layout.element)}
        if isinstance(layout.type, ir.StructType):
            return described | {"struct": self._index_of(layout, layout.type.name)}
        if layout.kind in ("integer", "float"):
            return described | {"type": str(layout.type)}
        return described

    def _index_of(self, layout: Layout, name: str) -> int:
        if layout not in self._indices:
            fields = [{"offset": at, "layout": self.describe(each)} for at, each in layout.fields]
            self._indices[layout] = len(self.entries)
            measures = {"size": layout.size, "alignment": layout.alignment}
            self.entries.append({"name": name or None, **measures, "fields": fields})
        return self._indices[layout]


def _kernel(kernel: KernelAbi, structs: _StructTable, pointers: LoadedPointers) -> Json:
    return {
        "name": kernel.name,
        "initializer": kernel.is_initializer,
        "finalizer": kernel.is_finalizer,
        "globals_argument": kernel.globals_argument,
        "follows_pointers": pointers.may_follow(kernel.function),
        "work_group": kernel.work_group._asdict(),
        "block": {"size": kernel.block_size, "alignment": kernel.block_alignment},
        "arguments": [_argument(each, structs) for each in kernel.arguments],
    }


def _argument(argument: ArgumentAbi, structs: _StructTable) -> Json:
    return {
        "position": argument.position,
        "name": argument.name or None,
        "kind": argument.kind,
        "size": argument.layout.size,
        "alignment": argument.alignment,
        "offset": argument.offset,
        "type": argument.type or None,
        "base_type": argument.base_type or None,
        "qualifiers": argument.qualifiers,
        "space": argument.space_name or None,
        "address_space": argument.address_space,
        "access": argument.access or None,
        "signed": argument.is_signed,
        "layout": None if argument.offset is None else structs.describe(argument.layout),
    }
