"""Embed the module's SPIR-V in the header, for `--embed-spirv`."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from kernelpass.analysis.opencl.abi import KernelAbi
from kernelpass.emit.c_header import spelling
from kernelpass.emit.c_header.spelling import Scope

_SPIRV_TYPE = "const struct kernelpass_spirv"
_COMMON_DEFINITIONS = "struct kernelpass_spirv { const uint32_t *words; size_t size; /* bytes */ };"
_WORDS_PER_LINE = 8


def spirv_sections(binary: bytes, kernels: Sequence[KernelAbi], scope: Scope) -> list[str]:
    """Define the words once, and for each kernel a function `NAME_spirv` that returns them."""
    name = f"kernelpass_spirv_{spelling.digest(binary.hex())}"
    words = [f"{word:#010x}" for (word,) in struct.iter_unpack("<I", binary)]
    rows = [
        ", ".join(words[start : start + _WORDS_PER_LINE])
        for start in range(0, len(words), _WORDS_PER_LINE)
    ]
    lines = [
        f"static inline {_SPIRV_TYPE} *{name}(void) {{",
        *spelling.array_lines("uint32_t words", rows, "0"),
        f"    static {_SPIRV_TYPE} spirv = {{words, sizeof words}};",
        "    return &spirv;",
        "}",
    ]
    sections = [spelling.guarded([_COMMON_DEFINITIONS]), spelling.guarded(lines)]
    for kernel in kernels:
        getter = scope.unique_name(f"{spelling.prefix_for(kernel.name)}_spirv")
        line = f"static inline {_SPIRV_TYPE} *{getter}(void) {{ return {name}(); }}"
        sections.append(spelling.guarded([line]))
    return sections
