"""Record which files are read, for `--emit=depfile`. This loads early, so keep it light."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_paths: ContextVar[list[str] | None] = ContextVar("paths", default=None)


@contextmanager
def recording_reads() -> Iterator[list[str]]:
    """Yield a list that receives the path of each file that is read inside the `with` block."""
    paths: list[str] = []
    token = _paths.set(paths)
    try:
        yield paths
    finally:
        _paths.reset(token)


def record_read(path: str) -> None:
    if (paths := _paths.get()) is not None:
        paths.append(path)
