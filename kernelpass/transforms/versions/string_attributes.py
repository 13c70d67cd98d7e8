"""Refuse the string attributes and processors that the target version would silently ignore.

Every version parses any string attribute. But one that does not look for "ptrauth-calls" signs no
pointers, and one that does not know the "target-cpu" may pass vectors in other registers.
"""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.transforms.versions import lists, nvvm_annotations
from kernelpass.transforms.versions.searching import error_at

_LINE_WITH_ATTRIBUTES = re.compile(r"^[ \t]*(?:attributes|declare|define)\b.*", re.MULTILINE)
_ATTRIBUTE = re.compile(r'(?<=[ {])(?<!section )"([-\w.]+)"(?:="([^"]*)")?')
# The code computes the same if these are ignored.
_HINTS = ir.opcodes.words(
    """amdgpu-expand-waitcnt-profiling amdgpu-max-num-workgroups approx-func-fp-math bpf_fastcall
    fmv-features guarded-control-stack inline-max-stacksize modular-format"""
)


def check(module: ir.Module, input_version: int, version: int) -> None:
    """Refuse the first attribute or processor that would lose its meaning in `version`."""
    if version == input_version:
        return
    lines = "\n".join(_LINE_WITH_ATTRIBUTES.findall(str(module)))
    for name, value in dict.fromkeys(_ATTRIBUTE.findall(lines)):
        if name == "target-cpu" and version < input_version and _is_later_processor(value, version):
            message = f"LLVM {version} has no processor '{value}'; compile for an older one"
            raise error_at(module.source, re.escape(f'"{name}"="{value}"'), message)
        if name in _HINTS or name in nvvm_annotations.ATTRIBUTES:
            continue
        if is_ignored(name, input_version, version):
            message = f'LLVM {version} would ignore the attribute "{name}"'
            raise error_at(module.source, re.escape(f'"{name}"'), message)


def is_ignored(name: str, input_version: int, version: int) -> bool:
    """Return whether a string attribute or a module flag would lose its meaning in `version`."""
    readers = lists.readers("string_attributes").get(name)
    if not readers:
        return False
    if version < input_version:
        return version < min(readers)
    return input_version <= max(readers) < version


def _is_later_processor(name: str, version: int) -> bool:
    return version < min(lists.readers("processors").get(name, ()), default=version)
