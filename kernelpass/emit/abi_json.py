"""`--emit=abi-json` describes the kernels' arguments for a host. docs/abi.md defines the format."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from kernelpass import ir
from kernelpass.analysis.memory_layout import Layout
from kernelpass.analysis.opencl import images
from kernelpass.analysis.opencl.abi import ArgumentAbi, KernelAbi, kernel_abis, space_name
from kernelpass.analysis.opencl.globals_block import GlobalsBlock, globals_block
from kernelpass.analysis.opencl.initializers import INITIALIZER_KIND, priorities
from kernelpass.analysis.opencl.loaded_pointers import LoadedPointers
from kernelpass.analysis.opencl.metadata import language_version
from kernelpass.analysis.opencl.source_arguments import source_types_of
from kernelpass.analysis.source_types import SourceType, SourceTypes
from kernelpass.emit import Settings, spirv
from kernelpass.emit.source_layouts import SourceStructTable
from kernelpass.errors import KernelpassError

if TYPE_CHECKING:
    from kernelpass.emit.spirv.vulkan.interface import KernelInterface
    from kernelpass.emit.spirv.vulkan.modules import ShaderModule
    from kernelpass.transforms.shaders.printf.buffer import PrintfTables

# Users store these files. Keys may be added, but any other change needs a new version.
VERSION = 1

Json = dict[str, object]


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    if settings.is_for_vulkan:
        shaders = spirv.translate_for_vulkan(module, settings)
        document = describe(module, shaders) | _vulkan_requirements(shaders)
    else:
        document = describe(module) | _opencl_requirements(module, settings)
    if not document["kernels"]:
        settings.note("the module defines no spir_kernel function, so abi-json lists none")
    return [(json.dumps(document, indent=2) + "\n").encode()]


def describe(
    module: ir.Module, shaders: ShaderModule | None = None, for_vulkan: bool = False
) -> Json:
    """Return the JSON without what the module's SPIR-V requires, so without writing SPIR-V."""
    structs = _StructTable()
    pointers = LoadedPointers()
    opencl_version = language_version(module)
    block = globals_block(module)
    kernels = []
    for kernel in kernel_abis(module, for_vulkan or shaders is not None):
        if shaders is None:
            kernels.append(_describe_kernel(kernel, structs, pointers) | {"vulkan": None})
        elif interface := shaders.interfaces.get(kernel.name):
            described = _describe_kernel(kernel, structs, pointers)
            kernels.append(described | {"vulkan": _describe_interface(interface)})
    layout = module.data_layout
    return {
        "format": "kernelpass-abi",
        "version": VERSION,
        "target": {
            "triple": module.triple or None,
            "pointer_size": layout.pointer_bits() // 8 if layout.is_known else None,
            "byte_order": "big" if layout.is_big_endian else "little",
        },
        "opencl_version": "{}.{}".format(*opencl_version) if opencl_version else None,
        "kernels": kernels,
        "initializers": [kernel.name for kernel in priorities(module, INITIALIZER_KIND)],
        "globals": _describe_globals(block) if block else None,
        "structs": structs.entries,
        "source_structs": structs.from_source.entries(),
    }


def _opencl_requirements(module: ir.Module, settings: Settings) -> Json:
    """Describe what the module's SPIR-V needs from a driver.

    All values are None if the module cannot be translated to SPIR-V.
    """
    keys = ("imports", "capabilities", "extensions", "uses_cross_device")
    try:
        translation = spirv.translate(module, settings)
    except KernelpassError:
        return dict.fromkeys((*keys, "vulkan"))
    return {key: getattr(translation, key) for key in keys} | {"vulkan": None}


def _vulkan_requirements(shaders: ShaderModule) -> Json:
    return {
        "imports": [],
        "capabilities": shaders.capabilities,
        "extensions": shaders.extensions,
        "uses_cross_device": False,
        "vulkan": {
            "version": "1.3",
            **shaders.requirements._asdict(),
            "fence_offset": shaders.fence_offset,
            "printf": _describe_printf(shaders.printf) if shaders.printf else None,
            "image_header": {
                "size": images.HEADER_SIZE,
                "alignment": images.HEADER_ALIGNMENT,
                "fields": [field._asdict() for field in images.HEADER_FIELDS],
            },
        },
    }


def _describe_printf(tables: PrintfTables) -> Json:
    return {
        "buffer": tables.buffer_offsets,
        "formats": [[piece._asdict() for piece in format_] for format_ in tables.formats],
        "strings": tables.strings.hex(),
    }


def _describe_interface(interface: KernelInterface) -> Json:
    return interface._asdict() | {
        "launch_values": [value._asdict() for value in interface.launch_values],
        "local_arguments": [argument._asdict() for argument in interface.local_arguments],
    }


def _describe_globals(block: GlobalsBlock) -> Json:
    variables = [
        {
            "name": variable.name or None,
            "offset": variable.offset,
            "size": variable.size,
            "alignment": variable.alignment,
            "space": space_name(variable.address_space),
            "constant": bool(variable.is_constant),
        }
        for variable in block.variables
    ]
    return {
        "size": block.size,
        "alignment": block.alignment,
        "data": block.data.hex(),
        "variables": variables,
        "relocations": [relocation._asdict() for relocation in block.relocations],
    }


class _StructTable:
    """The document's list of structs, which layouts refer to by index.

    A struct is listed once, after the structs that it contains. `from_source` is the list of the
    structs that debug info describes, which `source_types` reads.
    """

    def __init__(self) -> None:
        self.entries: list[Json] = []
        self.source_types = SourceTypes()
        self.from_source = SourceStructTable()
        self._indices: dict[Layout, int] = {}

    def describe(self, layout: Layout) -> Json:
        """Describe a layout, and add the structs in it to the table."""
        description: Json = {"kind": layout.kind, "size": layout.size}
        if layout.element:
            description["count"] = layout.count
            description["element"] = self.describe(layout.element)
        elif isinstance(layout.type, ir.StructType):
            description["struct"] = self._index_of(layout, layout.type.name)
        elif layout.kind in ("integer", "float"):
            description["type"] = str(layout.type)
        return description

    def _index_of(self, layout: Layout, name: str) -> int:
        if layout not in self._indices:
            fields = [
                {"offset": offset, "layout": self.describe(field)}
                for offset, field in layout.fields
            ]
            entry: Json = {
                "name": name or None,
                "size": layout.size,
                "alignment": layout.alignment,
                "fields": fields,
            }
            self._indices[layout] = len(self.entries)
            self.entries.append(entry)
        return self._indices[layout]


def _describe_kernel(kernel: KernelAbi, structs: _StructTable, pointers: LoadedPointers) -> Json:
    source_types = source_types_of(kernel, structs.source_types)
    return {
        "name": kernel.name,
        "initializer": kernel.is_initializer,
        "finalizer": kernel.is_finalizer,
        "globals_argument": kernel.globals_argument,
        "extern_shared_argument": kernel.extern_shared_argument,
        "follows_pointers": pointers.may_use_indirect_pointer(kernel.function),
        "work_group": kernel.work_group._asdict(),
        "block": {"size": kernel.block_size, "alignment": kernel.block_alignment},
        "arguments": [
            _describe_argument(argument, source_types.get(argument.position), structs)
            for argument in kernel.arguments
        ],
    }


def _describe_argument(
    argument: ArgumentAbi, source_type: SourceType | None, structs: _StructTable
) -> Json:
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
        "source_layout": structs.from_source.describe(source_type),
    }
