"""Turn a file or bytes into a module, and name what is no LLVM IR."""

from __future__ import annotations

import os
from typing import BinaryIO

from kernelpass import ir, llvm
from kernelpass.errors import KernelpassError, ParseError
from kernelpass.files import bitcode

MAX_INPUT_BYTES = 1 << 30
# Compilers' bitcode prints to some ten times its size. Shared constants can make that exponential.
_BITCODE_ALLOWANCE, _BITCODE_GROWTH = 16 << 20, 256

_UTF_16 = "UTF-16 text; save it as UTF-8"
_OTHER_FILES = {
    (
        b"\x03\x02\x23\x07",
        b"\x07\x23\x02\x03",
    ): "a SPIR-V binary; 'llvm-spirv -r' turns that into IR",
    (b"\xff\xfe", b"\xfe\xff"): _UTF_16,
    (b"\x7fELF",): "an object file or a program",
    (b"\x1f\x8b", b"PK\x03\x04"): "a compressed file; unpack it first",
}
_SOURCE_SUFFIXES = (".cl", ".clcpp", ".c", ".cc", ".cpp", ".h", ".hip", ".cu")
_SOURCE_OPENINGS = (
    *(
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
    ),
    *("unsigned ", "static ", "inline ", "extern ", "const", "template", "namespace "),
)


def parse(text: str | bytes, path: str = "<string>") -> ir.Module:
    """The module in `text`. Bytes may be bitcode too. `path` is for error messages."""
    if not isinstance(text, str):
        if bitcode.is_bitcode(text[:4]):
            return _from_bitcode(text, path)
        text = _decode(text, path)
    if "\0" * 4 in (text[0:8:2], text[1:8:2]) and text[:8].strip("\0"):
        raise KernelpassError(f"this is not LLVM IR but {_UTF_16}", path)
    try:
        return ir.Module(text.removeprefix("\ufeff"), path)
    except ParseError as error:
        found = error.source_line[error.column - 1 :]
        if path.endswith(_SOURCE_SUFFIXES) or found.startswith(_SOURCE_OPENINGS):
            error.message = (
                "this is OpenCL or C source, not LLVM IR;"
                " compile it with 'clang -target spir64 -S -emit-llvm'"
            )
        elif found.startswith("OpCapability"):
            error.message = "this is SPIR-V assembly, not LLVM IR"
        raise


def read(path: str | os.PathLike[str], stream: BinaryIO | None = None) -> ir.Module:
    """The module in a text or bitcode file. With a `stream`, `path` only names it."""
    path = os.fspath(path)
    try:
        with stream or open(path, "rb") as file:
            return parse(_read_all(file, path), path)
    except OSError as error:
        raise KernelpassError(f"cannot read it: {error.strerror}", path) from None


def _read_all(file: BinaryIO, path: str) -> bytes:
    size = os.fstat(file.fileno()).st_size
    _check_size(size, path)
    parts = [file.read(size)]
    while part := file.read(1 << 20):  # a pipe has no size, and may have no end
        parts.append(part)
        size += len(part)
        _check_size(size, path)
    return b"".join(parts)


def _check_size(size: int, path: str) -> None:
    if size > MAX_INPUT_BYTES:
        raise KernelpassError("the input is larger than the limit of 1 GiB", path)


def _from_bitcode(data: bytes, path: str) -> ir.Module:
    limit = min(MAX_INPUT_BYTES, _BITCODE_ALLOWANCE + _BITCODE_GROWTH * len(data))
    try:
        module = ir.Module(llvm.read_bitcode(data, limit), path, is_generated=True)
    except llvm.LLVMError as error:
        reason = error.message.strip().splitlines()[-1]
        raise KernelpassError(f"cannot read this bitcode: {reason}", path) from None
    producer = bitcode.producer_version(data) or ir.OWN_VERSION
    module.original_target = ir.Target(min(max(producer, ir.OLDEST_VERSION), ir.NEWEST_VERSION))
    return module


def _decode(data: bytes, path: str) -> str:
    for magic, what in _OTHER_FILES.items():
        if data[:4].startswith(magic):
            raise KernelpassError(f"this is not LLVM IR but {what}", path)
    return str(data, "utf-8", "surrogateescape")
