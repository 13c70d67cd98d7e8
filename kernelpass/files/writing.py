"""Write output files atomically, so that a failure leaves no partial file behind."""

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
# These are the paths of the temporary files that any thread is still writing.
_temporary_files: set[str] = set()


def write_all(outputs: Sequence[tuple[str, Iterable[bytes]]]) -> None:
    """Write the outputs, which are pairs of a path and the parts of its content.

    A regular file is first written to a temporary file in the same directory. These are renamed
    only when all outputs are complete. Streams cannot be undone, so they are written just before.
    """
    streams = {path for path, _ in outputs if is_stream(path)}
    temporaries: dict[str, str] = {}
    try:
        for path, data in outputs:
            if path not in streams:
                with _reporting_errors(path):
                    folder = os.path.dirname(os.path.realpath(path))
                    temporary = os.path.join(folder, f".kernelpass-{os.urandom(8).hex()}")
                    temporaries[path] = temporary
                    _temporary_files.add(temporary)
                    _write_temporary(path, temporary, data)
        for path, data in outputs:
            if path in streams:
                with _reporting_errors(path):
                    _write_stream(path, data)
        for path, temporary in temporaries.items():
            with _reporting_errors(path):
                os.replace(temporary, os.path.realpath(path))
    finally:
        remove_temporary_files(temporaries.values())


def write_stdout(text: str) -> None:
    write_all([(STANDARD_STREAM, [text.encode()])])


def remove_temporary_files(paths: Iterable[str] = _temporary_files) -> None:
    """Remove these temporary files if they still exist. By default, remove those of all threads."""
    for path in list(paths):
        with suppress(OSError):
            os.unlink(path)
        _temporary_files.discard(path)


def is_stream(path: str) -> bool:
    """Return whether `path` is a descriptor, pipe or device, which must be written in place."""
    if path == STANDARD_STREAM or path.startswith(_DESCRIPTOR_PATHS):
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _write_temporary(path: str, temporary: str, data: Iterable[bytes]) -> None:
    """Check that `path` may be replaced, and write `temporary` with the same owner and mode."""
    target = os.path.realpath(path)  # A symbolic link stays, and its target is replaced.
    if os.path.isdir(target) or path.endswith(os.sep):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    old_stat = os.stat(target) if os.path.lexists(target) else None
    if old_stat and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    with open(temporary, "xb") as file:
        if old_stat:
            _copy_owner(temporary, old_stat)
            os.chmod(temporary, stat.S_IMODE(old_stat.st_mode))
        file.writelines(data)


def _copy_owner(path: str, old_stat: os.stat_result) -> None:
    """Set the group and the owner separately, since the user may be allowed to set only one."""
    with suppress(OSError):
        os.chown(path, -1, old_stat.st_gid)
    with suppress(OSError):
        os.chown(path, old_stat.st_uid, -1)


def _write_stream(path: str, data: Iterable[bytes]) -> None:
    if path == STANDARD_STREAM:
        sys.stdout.flush()
        with open(1, "wb", closefd=False) as stream:
            stream.writelines(data)
    else:
        # Append, since `/dev/stdout` may lead to a file that the shell has already written to.
        with open(path, "ab") as stream:
            stream.writelines(data)


@contextmanager
def _reporting_errors(path: str) -> Iterator[None]:
    """Turn an `OSError` other than a broken pipe into an error about `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        label = "<stdout>" if path == STANDARD_STREAM else path
        raise KernelpassError(f"cannot write it: {error.strerror}", label) from None
