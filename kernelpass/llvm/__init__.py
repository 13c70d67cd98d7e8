"""Verify, optimize and link modules, and convert bitcode, with llvmlite in a worker process.

Modules are passed as text or bytes. If a function has a `limit`, it raises `LLVMError` for a result
of more characters than that.
"""

from __future__ import annotations

from kernelpass.llvm.pool import LLVMError, Requests, request, shut_down, warm_up
from kernelpass.llvm.stock import STOCK_PASSES

TYPE_CHECKING = False  # Importing this from `typing` would slow down start-up.
if TYPE_CHECKING:
    from collections.abc import Iterable

__all__ = [
    "STOCK_PASSES",
    "LLVMError",
    "Requests",
    "link",
    "optimize",
    "read_bitcode",
    "shut_down",
    "start_verifying",
    "verify",
    "warm_up",
    "write_bitcode",
]


def verify(text: str) -> LLVMError | None:
    """Return the error from LLVM's parser or verifier, or None if the module is valid."""
    error: LLVMError | None = Requests(["verify"], [[text.encode()]]).results()[0]
    return error


def start_verifying(modules: Iterable[Iterable[str]]) -> Requests:
    """Send each module, given as parts of text, to a worker. The results are as for `verify`."""
    return Requests(["verify"], (map(str.encode, parts) for parts in modules))


def optimize(text: str, passes: Iterable[str], limit: int) -> str:
    """Run passes that are named in `STOCK_PASSES`, and return the resulting text."""
    steps = [STOCK_PASSES[name] for name in passes]
    return str(request(["optimize", steps, limit], text.encode()))


def link(texts: Iterable[str], limit: int) -> str:
    """Link all modules into the first. If linking text `N` fails, the error's stage is `link N`."""
    return str(request(["link", limit], "\0".join(texts).encode()))


def read_bitcode(data: bytes, limit: int) -> str:
    return str(request(["read_bitcode", limit], data))


def write_bitcode(text: str) -> bytes:
    return bytes(request(["write_bitcode"], text.encode()))
