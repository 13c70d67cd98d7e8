"""A process that holds one version's libLLVM, and is started again when LLVM crashes."""

from __future__ import annotations

import multiprocessing
import os
import resource
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from tools.version_lists.library import Library, Verdict, path_of

ResultT = TypeVar("ResultT")

LAST_WITH_TYPED_POINTERS = 16
CRASH = Verdict("LLVM crashed", is_parsed=False)


def _serve(connection: Connection, path: Path, options: Sequence[str]) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    library = Library(path, options)
    while True:
        method, arguments = connection.recv()
        connection.send(method(library, *arguments))


class Worker:
    def __init__(self, version: int, typed_pointers: bool = False) -> None:
        self.version = version
        self._options = []
        if version <= LAST_WITH_TYPED_POINTERS:
            self._options.append(f"-opaque-pointers={int(not typed_pointers)}")
        self._start()

    def ask(self, method: Callable[..., ResultT], *arguments: Any) -> ResultT:
        """Call a method of `Library`. A crash raises `EOFError`."""
        self._connection.send((method, arguments))
        try:
            result: ResultT = self._connection.recv()
        except EOFError:
            self._process.join()
            self._start()
            raise
        return result

    def judge(self, text: str) -> Verdict:
        try:
            return self.ask(Library.judge, text)
        except EOFError:
            return CRASH

    def _start(self) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__])
        self._connection, theirs = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(theirs, path_of(self.version), self._options), daemon=True
        )
        self._process.start()
        theirs.close()
