"""Turn a file or bytes into a module, and name what is no LLVM IR."""

from __future__ import annotations

import os
from typing import BinaryIO

from kernelpass import llvm
from kernelpass.errors import KernelpassError, ParseError
from kernelpass.ir import Module
from kernelpass.pipeline import bitcode

MAX_INPUT_BYTES = 1 << 30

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


def parse(text: str | bytes, path: str = "<string>") -> Module:
    """The module in `text`. Bytes may be bitcode too. `path` is for error messages."""
    if isinstance(text, bytes):
        if bitcode.is_bitcode(text):
            return _from_bitcode(text, path)
        text = _decode(text, path)
    if "\0" * 4 in (text[0:8:2], text[1:8:2]) and text[:8].strip("\0"):
        raise KernelpassError(f"this is not LLVM IR but {_UTF_16}", path)
    try:
        return Module(text.removeprefix("\ufeff"), path)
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


def read(path: str | os.PathLike[str]) -> Module:
    """The module in a text or bitcode file."""
    return parse(read_bytes(path), os.fspath(path))


def read_bytes(path: str | os.PathLike[str], stream: BinaryIO | None = None) -> bytes:
    """The content of `path`, or of `stream` if that is given."""
    try:
        with stream or open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            parts: list[bytes] = []
            total = size if size > MAX_INPUT_BYTES else 0
            while total <= MAX_INPUT_BYTES and (part := file.read(max(size, 1 << 20))):
                parts.append(part)
                total += len(part)
    except OSError as error:
        raise KernelpassError(f"cannot read it: {error.strerror}", os.fspath(path)) from None
    if total > MAX_INPUT_BYTES:
        raise KernelpassError("the input is larger than the limit of 1 GiB", os.fspath(path))
    return b"".join(parts)


def _from_bitcode(data: bytes, path: str) -> Module:
    try:
        module = Module(llvm.read_bitcode(data), path)
    except llvm.LLVMError as error:
        reason = error.message.strip().splitlines()[-1]
        raise KernelpassError(f"cannot read this bitcode: {reason}", path) from None
    module.bitcode_version = bitcode.producer_version(data) or 0
    return module


def _decode(data: bytes, path: str) -> str:
    for magic, what in _OTHER_FILES.items():
        if data.startswith(magic):
            raise KernelpassError(f"this is not LLVM IR but {what}", path)
    return data.decode("utf-8", "surrogateescape")
