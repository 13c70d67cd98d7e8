"""Read the code and the ABI JSON that a user gives to `Program`."""

from __future__ import annotations

import json
import os
from pathlib import Path

from kernelpass.emit import abi_json
from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.elements import mismatch

PathOrBytes = bytes | str | os.PathLike[str]

_FORMAT = ("kernelpass-abi", abi_json.VERSION)
_REQUIRED_KEYS = {"target", "kernels", "structs"}


def read_bytes(source: PathOrBytes) -> bytes:
    """Return `source` itself if it is bytes, or else the contents of the file that it names."""
    try:
        return bytes(source) if isinstance(source, bytes | bytearray) else Path(source).read_bytes()
    except OSError as error:
        raise KernelpassError(f"cannot read '{source!s:.200}': {error.strerror}") from None
    except (TypeError, ValueError):
        raise mismatch("a path or bytes", source) from None


def read_abi(source: Json | PathOrBytes) -> Json:
    """Return the ABI from a dictionary, from JSON as text or bytes, or from a file."""
    try:
        if isinstance(source, dict):
            abi = source
        elif isinstance(source, str) and source.lstrip().startswith("{"):
            abi = json.loads(source)
        else:
            abi = json.loads(read_bytes(source))
    except ValueError as error:
        raise KernelpassError(f"the ABI is not JSON: {error}") from None
    if (
        isinstance(abi, dict)
        and (abi.get("format"), abi.get("version")) == _FORMAT
        and abi.keys() >= _REQUIRED_KEYS
    ):
        return abi
    raise KernelpassError(f"expected what --emit=abi-json writes, in version {abi_json.VERSION}")


def initializers(abi: Json) -> list[str]:
    """Return the names of the kernels that run the constructors of globals."""
    if "initializers" in abi:
        return list(abi["initializers"])
    # Older JSON has no such list, so recognize the kernels by the names that clang gives them.
    return [kernel["name"] for kernel in abi["kernels"] if kernel["name"].startswith("_GLOBAL__")]
