"""Check a user's SPIR-V for the mix-ups on which a driver would crash."""

from __future__ import annotations

import struct
from collections.abc import Iterable

from kernelpass.errors import KernelpassError

_MAGIC = b"\x03\x02\x23\x07"
_HEADER_WORDS = 5
_OP_ENTRY_POINT = 15
_OP_FUNCTION_END = 56
_GL_COMPUTE = 5


def check_entry_points(code: bytes, names: Iterable[str]) -> None:
    """Raise an error unless the code is whole, and has a compute shader for each name."""
    models = _execution_models(code)
    for name in names:
        if name not in models:
            raise KernelpassError(f"the SPIR-V has no kernel '{name}', so the JSON is not its own")
        if models[name] != _GL_COMPUTE:
            raise KernelpassError(
                "the SPIR-V is not for Vulkan; write it with --target-env=vulkan1.3"
            )


def _execution_models(code: bytes) -> dict[str, int]:
    """Map the name of each entry point to its execution model."""
    if not code.startswith(_MAGIC):
        raise KernelpassError("it is not SPIR-V")
    words = struct.unpack_from(f"<{len(code) // 4}I", code)
    models = {}
    index, opcode = _HEADER_WORDS, None
    while index < len(words):
        length, opcode = divmod(words[index], 1 << 16)
        if not 0 < length <= len(words) - index:
            break
        if opcode == _OP_ENTRY_POINT and length > 3:
            name = code[4 * (index + 3) : 4 * (index + length)].partition(b"\0")[0]
            models[name.decode(errors="surrogateescape")] = words[index + 1]
        index += length
    if 4 * index != len(code) or opcode != _OP_FUNCTION_END:
        raise KernelpassError("the SPIR-V is truncated or damaged")
    return models
