"""Compile GLSL with glslang, for Vulkan SPIR-V that does not come from our own writer."""

import json
import os
import tempfile
from pathlib import Path

from tests.support import missing, run_tool

_HEADER = """#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
"""
# For each type of argument, this has the JSON's kind, and the size.
_ARGUMENT_TYPES = {"int": ("scalar", 4), "float": ("scalar", 4), "local": ("local", 0)}
_LAYOUTS = {
    "int": {"kind": "integer", "size": 4, "type": "i32"},
    "float": {"kind": "float", "size": 4, "type": "float"},
}


def compile_shader(source):
    """Return the SPIR-V of a compute shader. One without a `#version` gets a common header."""
    prefix = os.environ.get("KERNELPASS_VULKAN") or missing("KERNELPASS_VULKAN is not set")
    if "#version" not in source:
        source = _HEADER + source
    flags = ["--quiet", "--target-env", "vulkan1.3", "--stdin", "-S", "comp"]
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "shader.spv")
        run_tool(f"{prefix}/bin/glslang", *flags, "-o", path, input=source)
        return path.read_bytes()


def build(source, *argument_types):
    """Return the SPIR-V of a compute shader, and JSON for it as the kernel `main`."""
    return compile_shader(source), json.dumps(describe(*argument_types)).encode()


def describe(*argument_types):
    """Return the ABI of a kernel `main` that fixes its local size and has no launch values.

    A type is "int", "float", "local", or a pointer such as "uint*".
    """
    arguments, block_size = [], 0
    for position, type_ in enumerate(argument_types):
        kind, size = _ARGUMENT_TYPES.get(type_, ("address", 8))
        block_size += -block_size % (size or 1)
        argument = {
            "position": position,
            "name": None,
            "kind": kind,
            "size": size,
            "alignment": size,
            "offset": block_size if size else None,
            "type": type_,
            "base_type": type_,
            "qualifiers": [],
            "space": "global",
            "signed": None,
            "layout": _LAYOUTS.get(type_),
        }
        arguments.append(argument)
        block_size += size
    kernel = {
        "name": "main",
        "arguments": arguments,
        "work_group": {"required_size": None, "required_sub_group_size": None, "uniform": False},
        "vulkan": {
            "block_size": block_size,
            "block_is_pushed": True,
            "launch_values": [],
            "local_size_ids": None,
            "local_arguments": [],
            "local_memory_size": 0,
            "uses_work_groups": True,
        },
    }
    return {
        "format": "kernelpass-abi",
        "version": 1,
        "target": {"triple": "spir64", "pointer_size": 8, "byte_order": "little"},
        "kernels": [kernel],
        "initializers": [],
        "structs": [],
        "vulkan": {
            "version": "1.3",
            "features": [],
            "extensions": [],
            "properties": [],
            "subgroup_operations": [],
            "fence_offset": 0,
        },
    }
