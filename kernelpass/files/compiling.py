"""Find clang, and have it compile OpenCL C to a module."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import warnings
from contextlib import suppress
from functools import cache

from kernelpass import ir
from kernelpass.errors import KernelpassError, printable

_CLANG_VARIABLE = "KERNELPASS_CLANG"
_CLANG_NAME = re.compile(r"clang(?:-(\d+))?(?:\.exe)?")
# Clang would take "-DA=1 -DB=2" for one macro, and say nothing.
_SEVERAL_FLAGS = re.compile(r"-[^\"']*\s-(?:[DU][A-Za-z_ ]|I[\s./]|O[0-3sz]\b|cl-)")
# The user's flags follow these, and so override them.
_DEFAULT_FLAGS = ("-target", "spir64", "-x", "cl", "-cl-std=CL1.2", "-O2", "-cl-kernel-arg-info")
_OUTPUT_FLAGS = ("-fno-crash-diagnostics", "-S", "-emit-llvm", "-o", "-", "-")


def compile_opencl(source: str, *flags: str) -> ir.Module:
    """Compile the text of an OpenCL C program for `spir64`, by default as version 1.2 at `-O2`.

    Each of `flags` is one argument of clang. This runs the clang that `KERNELPASS_CLANG` names, or
    else the newest supported one on `PATH`. Clang's errors are raised as a `KernelpassError`, and
    its warnings are issued as a `UserWarning`.
    """
    if not isinstance(source, str):
        raise KernelpassError(f"expected the text of an OpenCL C program, not {source!r:.60}")
    for flag in flags:
        if not isinstance(flag, str) or "\0" in flag or _SEVERAL_FLAGS.match(flag):
            raise KernelpassError(f"expected each flag as a string of its own, not {flag!r:.60}")
    clang = _find_clang()
    name = os.path.basename(clang)
    try:
        done = subprocess.run(
            [clang, *_DEFAULT_FLAGS, *flags, *_OUTPUT_FLAGS],
            input=source.encode("utf-8", "surrogateescape"),
            capture_output=True,
        )
    except OSError as error:
        raise KernelpassError(f"cannot run {clang}: {error.strerror}") from None
    diagnostics = "\n".join(done.stderr.decode(errors="replace").splitlines())
    if done.returncode:
        reason = diagnostics or f"it exited with the status {done.returncode}"
        raise KernelpassError(f"{name} cannot compile the source:\n{reason}")
    if diagnostics:
        warnings.warn(printable(f"{name} reports:\n{diagnostics}", keep="\n"), stacklevel=2)
    text = done.stdout.decode("utf-8", "surrogateescape")
    if not text.startswith("; ModuleID"):
        raise KernelpassError(f"{name} wrote no LLVM IR; leave out flags that choose an output")
    return ir.Module(text, f"<IR from {name}>")


def _find_clang() -> str:
    """Return the path of the clang to run."""
    if named := os.environ.get(_CLANG_VARIABLE):
        if path := shutil.which(named):
            return path
        raise KernelpassError(f"{_CLANG_VARIABLE} is '{named}', and there is no such program")
    versions = _clangs_on_path()
    supported = [
        path
        for path, version in versions.items()
        if ir.OLDEST_VERSION <= version <= ir.NEWEST_VERSION
    ]
    if not supported:
        found = f"only {', '.join(versions)}" if versions else "none"
        raise KernelpassError(
            f"compiling OpenCL C needs a clang from {ir.OLDEST_VERSION} to {ir.NEWEST_VERSION},"
            f" and PATH has {found}; install one (the package clang on Debian and on conda-forge),"
            f" or set {_CLANG_VARIABLE} to its path"
        )
    return max(supported, key=versions.__getitem__)


def _clangs_on_path() -> dict[str, int]:
    """Map each `clang` and `clang-N` to its major version, in the order of `PATH`."""
    versions: dict[str, int] = {}
    for directory in os.get_exec_path():
        try:
            names = sorted(os.listdir(directory))
        except OSError:
            continue
        for match in filter(None, map(_CLANG_NAME.fullmatch, names)):
            path = os.path.join(directory, match[0])
            if os.path.isfile(path) and os.access(path, os.X_OK):
                versions[path] = int(match[1]) if match[1] else _ask_version(path)
    return versions


@cache
def _ask_version(clang: str) -> int:
    """Return the major version that a clang reports, or 0 if it reports none."""
    with suppress(OSError, ValueError):
        command = [clang, "-dumpversion"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        return int(done.stdout.partition(b".")[0])
    return 0
