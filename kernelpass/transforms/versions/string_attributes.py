"""Refuse the string attributes and processors that an older version would silently ignore.

Every version parses any string attribute. But one that does not look for "ptrauth-calls" signs no
pointers, and one that does not know the "target-cpu" may pass vectors in other registers.
"""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.transforms.versions import lists
from kernelpass.transforms.versions.searching import error_at

_LINE_WITH_ATTRIBUTES = re.compile(r"^[ \t]*(?:attributes|declare|define)\b.*", re.MULTILINE)
_ATTRIBUTE = re.compile(r'(?<=[ {])(?<!section )"([-\w]+)"(?:="([^"]*)")?')
# The code computes the same if these are ignored.
_HINTS = ir.opcodes.words(
    """amdgpu-expand-waitcnt-profiling amdgpu-max-num-workgroups approx-func-fp-math bpf_fastcall
    fmv-features guarded-control-stack inline-max-stacksize modular-format"""
)


def check(module: ir.Module, version: int) -> None:
    lines = "\n".join(_LINE_WITH_ATTRIBUTES.findall(str(module)))
    for name, value in dict.fromkeys(_ATTRIBUTE.findall(lines)):
        if name == "target-cpu" and _came_after(version, "processors", value):
            message = f"LLVM {version} has no processor '{value}'; compile for an older one"
            raise error_at(module.source, re.escape(f'"{name}"="{value}"'), message)
        if name not in _HINTS and _came_after(version, "string_attributes", name):
            message = f'LLVM {version} would ignore the attribute "{name}"'
            raise error_at(module.source, re.escape(f'"{name}"'), message)


def _came_after(version: int, list_name: str, name: str) -> bool:
    return version < min(lists.readers(list_name).get(name, ()), default=version)
