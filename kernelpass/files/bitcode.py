"""Recognize bitcode, and find the LLVM version that wrote it, without loading LLVM."""

from __future__ import annotations

import string

_MAGIC = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")  # These start raw bitcode and the wrapper format.
_CHAR6_ALPHABET = f"{string.ascii_letters}{string.digits}._"
_IDENTIFICATION_BYTES = 96


def is_bitcode(data: bytes) -> bool:
    return data.startswith(_MAGIC)


def producer_version(data: bytes) -> int | None:
    """Return the major version from the identification block, or None if there is none.

    That block opens the file, and holds a string such as `LLVM15.0.6` in the char6 encoding. The
    bitstream is not parsed. Instead the string is searched for at all six possible bit offsets.
    """
    bits = int.from_bytes(data[:_IDENTIFICATION_BYTES], "little")
    for first_bit in range(6):
        shifts = range(first_bit, 8 * _IDENTIFICATION_BYTES, 6)
        text = "".join(_CHAR6_ALPHABET[(bits >> shift) & 63] for shift in shifts)
        major = text.partition("LLVM")[2].partition(".")[0]
        if major.isdigit():
            return int(major)
    return None
