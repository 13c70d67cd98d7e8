"""What only LLVM can do, done by llvmlite in a worker process. Text or bytes go in and come out."""

from __future__ import annotations

from kernelpass.llvm.pool import LLVMError, Requests, request, shut_down, warm_up
from kernelpass.llvm.stock import STOCK_PASSES

TYPE_CHECKING = False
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
    """What is wrong with the module."""
    refusal: LLVMError | None = Requests(["verify"], [[text.encode()]]).results()[0]
    return refusal


def start_verifying(modules: Iterable[Iterable[str]]) -> Requests:
    """Send each module, given as parts of text, to a worker. The results are as for `verify`."""
    return Requests(["verify"], (map(str.encode, parts) for parts in modules))


def optimize(text: str, passes: Iterable[str], limit: int) -> str:
    """Run passes named in `STOCK_PASSES`. A text longer than `limit` is refused."""
    steps = [STOCK_PASSES[name] for name in passes]
    return str(request(["optimize", steps, limit], text.encode()))


def link(texts: Iterable[str], limit: int) -> str:
    """A refusal's stage is `link N`, where `N` is the index of the text."""
    return str(request(["link", limit], "\0".join(texts).encode()))


def read_bitcode(data: bytes, limit: int) -> str:
    return str(request(["read_bitcode", limit], data))


def write_bitcode(text: str) -> bytes:
    return bytes(request(["write_bitcode"], text.encode()))
