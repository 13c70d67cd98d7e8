"""What can be told of bitcode without LLVM."""

from __future__ import annotations

import string

_MAGIC = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
_SIX_BIT_LETTERS = f"{string.ascii_letters}{string.digits}._"
_IDENTIFICATION_BYTES = 96


def is_bitcode(data: bytes) -> bool:
    return data.startswith(_MAGIC)


def producer_version(data: bytes) -> int | None:
    """The version in the string that opens the file, such as `LLVM15.0.6` in six-bit letters."""
    bits = int.from_bytes(data[:_IDENTIFICATION_BYTES], "little")
    for alignment in range(6):
        shifts = range(alignment, 8 * _IDENTIFICATION_BYTES, 6)
        text = "".join(_SIX_BIT_LETTERS[bits >> shift & 63] for shift in shifts)
        if (major := text.partition("LLVM")[2].partition(".")[0]).isdigit():
            return int(major)
    return None
