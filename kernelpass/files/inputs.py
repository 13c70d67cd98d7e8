"""Turn a file, text or bytes into a module. If the input is not LLVM IR, say what it is."""

from __future__ import annotations

import os
from typing import BinaryIO

from kernelpass import ir, llvm
from kernelpass.errors import KernelpassError, ParseError
from kernelpass.files import bitcode
from kernelpass.files.dependencies import record_read

MAX_INPUT_BYTES = 1 << 30
# The text of bitcode is typically ten times its size, but shared constants can make it
# exponentially larger. So it is limited to a base amount plus a multiple of the bitcode's size.
_BITCODE_TEXT_BASE_LIMIT = 16 << 20
_BITCODE_TEXT_MAX_RATIO = 256

_SPIRV = "a SPIR-V binary; 'llvm-spirv -r' turns that into IR"
_UTF_16 = "UTF-16 text; save it as UTF-8"
_COMPRESSED = "a compressed file; unpack it first"
_FILE_TYPES_BY_MAGIC = {
    b"\x03\x02\x23\x07": _SPIRV,
    b"\x07\x23\x02\x03": _SPIRV,
    b"\xff\xfe": _UTF_16,
    b"\xfe\xff": _UTF_16,
    b"\x7fELF": "an object file or a program",
    b"\x1f\x8b": _COMPRESSED,
    b"PK\x03\x04": _COMPRESSED,
}
_SOURCE_SUFFIXES = (".cl", ".clcpp", ".c", ".cc", ".cpp", ".h", ".hip", ".cu")
# A parse error at one of these suggests that the input is OpenCL C, C or C++.
_SOURCE_PREFIXES = (
    "#",
    "//",
    "__",
    "kernel ",
    "typedef ",
    "struct ",
    "void ",
    "int ",
    "uint",
    "float",
    "double",
    "unsigned ",
    "static ",
    "inline ",
    "extern ",
    "const",
    "template",
    "namespace ",
)


def parse(text: str | bytes, path: str = "<string>") -> ir.Module:
    """Return the module in `text`, which may be bitcode if it is bytes. Errors mention `path`."""
    if not isinstance(text, str):
        if bitcode.is_bitcode(text[:4]):
            return _from_bitcode(text, path)
        text = _decode(text, path)
    # In UTF-16 without a byte order mark, every second byte of ASCII text is NUL.
    if "\0" * 4 in (text[0:8:2], text[1:8:2]) and text[:8].strip("\0"):
        raise KernelpassError(f"this is not LLVM IR but {_UTF_16}", path)
    try:
        return ir.Module(text.removeprefix("\ufeff"), path)
    except ParseError as error:
        text_at_error = error.source_line[error.column - 1 :]
        if path.endswith(_SOURCE_SUFFIXES) or text_at_error.startswith(_SOURCE_PREFIXES):
            error.message = (
                "this is OpenCL or C source, not LLVM IR;"
                " compile it with 'clang -target spir64 -S -emit-llvm'"
            )
        elif text_at_error.startswith("OpCapability"):
            error.message = "this is SPIR-V assembly, not LLVM IR"
        raise


def read(path: str | os.PathLike[str], stream: BinaryIO | None = None) -> ir.Module:
    """Read a module from a text or bitcode file.

    If `stream` is given, it is read and closed instead, and `path` only serves for error messages.
    """
    path = os.fspath(path)
    if stream is None:
        record_read(path)
    try:
        with stream or open(path, "rb") as file:
            return parse(_read_all(file, path), path)
    except OSError as error:
        raise KernelpassError(f"cannot read it: {error.strerror}", path) from None


def _read_all(file: BinaryIO, path: str) -> bytes:
    size = os.fstat(file.fileno()).st_size
    _check_size(size, path)
    parts = [file.read(size)]
    while part := file.read(1 << 20):  # A pipe reports no size, and may never end.
        parts.append(part)
        size += len(part)
        _check_size(size, path)
    return b"".join(parts)


def _check_size(size: int, path: str) -> None:
    if size > MAX_INPUT_BYTES:
        raise KernelpassError("the input is larger than the limit of 1 GiB", path)


def _from_bitcode(data: bytes, path: str) -> ir.Module:
    """Have LLVM print the bitcode as text, and record its producer as the original target."""
    limit = min(MAX_INPUT_BYTES, _BITCODE_TEXT_BASE_LIMIT + _BITCODE_TEXT_MAX_RATIO * len(data))
    try:
        module = ir.Module(llvm.read_bitcode(data, limit), path, is_generated=True)
    except llvm.LLVMError as error:
        reason = error.message.strip().splitlines()[-1]
        raise KernelpassError(f"cannot read this bitcode: {reason}", path) from None
    producer = bitcode.producer_version(data) or ir.OWN_VERSION
    module.original_target = ir.Target(min(max(producer, ir.OLDEST_VERSION), ir.NEWEST_VERSION))
    return module


def _decode(data: bytes, path: str) -> str:
    """Decode UTF-8 without losing invalid bytes. Refuse other well-known types of file."""
    start = data[:4]
    for magic, file_type in _FILE_TYPES_BY_MAGIC.items():
        if start.startswith(magic):
            raise KernelpassError(f"this is not LLVM IR but {file_type}", path)
    return str(data, "utf-8", "surrogateescape")
