"""`--emit=depfile` writes a Make rule in which the other outputs depend on the files read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from kernelpass import ir
from kernelpass.emit import Settings
from kernelpass.errors import KernelpassError
from kernelpass.files.writing import is_stream

# Make halves a run of backslashes only if one of these characters follows it.
_SPECIAL_CHARACTER = re.compile(r"(\\*)([ \t#:])")
# No escape for these works in both Make and Ninja, and only Ninja reads them as they are.
_MISREAD_BY_MAKE = re.compile(r"[%;=|*?\[]")


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    targets = [path for path in settings.files_written if not is_stream(path)]
    if not targets:
        raise KernelpassError(
            "a depfile needs another output that is a file, as in -o k.spv --emit=depfile=k.d"
        )
    # An input that is rewritten in place must not depend on itself.
    real_targets = set(map(os.path.realpath, targets))
    prerequisites = [
        _escape(path)
        for path in dict.fromkeys(settings.files_read)
        if not is_stream(path) and os.path.realpath(path) not in real_targets
    ]
    for path in (*targets, *prerequisites):
        if found := _MISREAD_BY_MAKE.search(path):
            raise KernelpassError(f"Make would misread the '{found[0]}' of {path} in a depfile")
    rule = " \\\n  ".join([" ".join(map(_escape, targets)) + ":", *prerequisites])
    # With an empty rule for each prerequisite, Make does not fail after one has been deleted.
    empty_rules = "".join(f"\n{path}:\n" for path in prerequisites)
    return [os.fsencode(f"{rule}\n{empty_rules}")]


def _escape(path: str) -> str:
    if "\n" in path or "\r" in path or path.endswith("\\"):
        raise KernelpassError(f"a depfile cannot name the file {path!r}")
    return _SPECIAL_CHARACTER.sub(r"\1\1\\\2", path).replace("$", "$$")
