"""Write outputs whole or not at all."""

from __future__ import annotations

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from kernelpass.errors import KernelpassError
from kernelpass.formats import STANDARD_STREAM

_DESCRIPTOR_PATHS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")
_drafts: set[str] = set()  # the files under way, in any thread


def write_all(outputs: Sequence[tuple[str, Iterable[bytes]]]) -> None:
    """Each file is written beside its place, and they are all moved there once all are complete."""
    streams = {path for path, _ in outputs if _is_stream(path)}
    drafts: dict[str, str] = {}
    try:
        for path, data in outputs:
            if path not in streams:
                with _reporting(path):
                    folder = os.path.dirname(os.path.realpath(path))
                    drafts[path] = os.path.join(folder, f".kernelpass-{os.urandom(8).hex()}")
                    _drafts.add(drafts[path])
                    _stage(path, drafts[path], data)
        for path, data in outputs:
            if path in streams:
                with _reporting(path):
                    _write_stream(path, data)
        for path, draft in drafts.items():
            with _reporting(path):
                os.replace(draft, os.path.realpath(path))
    finally:
        remove_drafts(drafts.values())


def show(text: str) -> None:
    write_all([(STANDARD_STREAM, [text.encode()])])


def remove_drafts(drafts: Iterable[str] = _drafts) -> None:
    for draft in list(drafts):
        with suppress(OSError):
            os.unlink(draft)
        _drafts.discard(draft)


def _is_stream(path: str) -> bool:
    if path == STANDARD_STREAM or path.startswith(_DESCRIPTOR_PATHS):
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _stage(path: str, draft: str, data: Iterable[bytes]) -> None:
    target = os.path.realpath(path)  # so that a symbolic link stays one
    if os.path.isdir(target) or path.endswith(os.sep):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    old = os.stat(target) if os.path.lexists(target) else None
    if old and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    with open(draft, "xb") as file:
        if old:
            _keep_owner(draft, old)
            os.chmod(draft, stat.S_IMODE(old.st_mode))
        file.writelines(data)


def _keep_owner(draft: str, old: os.stat_result) -> None:
    """As far as we may: only root gives a file away, and others need to be in its group."""
    for owner in ((-1, old.st_gid), (old.st_uid, -1)):
        with suppress(OSError):
            os.chown(draft, *owner)


def _write_stream(path: str, data: Iterable[bytes]) -> None:
    if path == STANDARD_STREAM:
        sys.stdout.flush()
    # Appending, since `/dev/stdout` may lead to a file that the shell has already written to.
    with open(1, "wb", closefd=False) if path == STANDARD_STREAM else open(path, "ab") as stream:
        stream.writelines(data)


@contextmanager
def _reporting(path: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        shown = "<stdout>" if path == STANDARD_STREAM else path
        raise KernelpassError(f"cannot write it: {error.strerror}", shown) from None
