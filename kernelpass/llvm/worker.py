"""Run LLVM for the parent process, answering requests until standard input is closed.

This file runs as a script and imports nothing of kernelpass, so that it starts quickly. pool.py
describes the protocol.
"""

from __future__ import annotations

import io
import marshal
import os
import sys
import threading
from contextlib import contextmanager
from queue import SimpleQueue
from types import SimpleNamespace

import llvmlite.binding as llvm

TYPE_CHECKING = False  # Importing this from `typing` would slow down start-up.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_FATAL_ERROR_STATUS = 75  # This must match pool.py.
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.02
_MEMORY_PER_CHARACTER = 5  # The text is copied several times on its way from LLVM to Python.

# Freeing a large module takes a while, so the parent gets its reply first.
_freed_after_reply: list[llvm.ModuleRef] = []


class StageError(Exception):
    """LLVM rejected a module. The arguments are the stage, such as `parse`, and the message."""


@contextmanager
def _stage(name: str) -> Iterator[None]:
    """Turn llvmlite's exceptions into a `StageError` for the stage `name`."""
    try:
        yield
    except RuntimeError as error:
        raise StageError(name, str(error)) from None
    except UnicodeDecodeError as error:  # LLVM's message quotes a name that is not UTF-8.
        raise StageError(name, error.object.decode(errors="replace")) from None


def _parse(
    text: bytes, *, verify: bool = True, context: llvm.ContextRef | None = None
) -> llvm.ModuleRef:
    # llvmlite only calls `encode` on its argument, so this object saves decoding and re-encoding.
    source = SimpleNamespace(encode=lambda _: text)
    # In a shared context, a second module's struct names would gain suffixes.
    with _stage("parse"):
        module = llvm.parse_assembly(source, context or llvm.create_context())
    if verify:
        with _stage("verify"):
            module.verify()
    return module


def _exit_with_error(reason: str) -> None:
    """End the process at once, from any thread. The parent reports `reason`."""
    os.write(2, f"\n{reason}\n".encode())
    os._exit(_FATAL_ERROR_STATUS)


def _peak_memory() -> int:
    """Return the largest resident size that this process has had, in bytes."""
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _print_module(module: llvm.ModuleRef, limit: int) -> str:
    """Return the text of a module, or fail if it has more than `limit` characters.

    The text repeats constants that are shared in memory, so it can be exponentially larger than the
    module. LLVM's printer cannot be interrupted, so a thread watches how much memory it takes.
    """
    error_message = f"its text would be larger than the limit of {limit >> 20} MiB"
    memory_limit = _peak_memory() + _MEMORY_PER_CHARACTER * limit
    finished = threading.Event()

    def watch_memory() -> None:
        while not finished.wait(_SECONDS_BETWEEN_MEMORY_CHECKS):
            if _peak_memory() > memory_limit:
                _exit_with_error(error_message)

    threading.Thread(target=watch_memory).start()
    try:
        text = str(module)
    finally:
        finished.set()
    if len(text) > limit:
        raise StageError("print", error_message)
    # LLVM adds these lines, which were not in the input.
    for line in (
        "; ModuleID = '<string>'\n",
        "; ModuleID = ''\n",
        'source_filename = "<string>"\n',
    ):
        text = text.removeprefix(line)
    return text


def _target_machine(triple: str) -> llvm.TargetMachine:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(triple).create_target_machine()


def verify(text: bytes) -> None:
    _freed_after_reply.append(_parse(text))


def read_bitcode(data: bytes, limit: int) -> str:
    with _stage("bitcode"):
        return _print_module(llvm.parse_bitcode(data, llvm.create_context()), limit)


def write_bitcode(text: bytes) -> bytes:
    return bytes(_parse(text, verify=False).as_bitcode())


def optimize(text: bytes, steps: list[str | int], limit: int) -> str:
    """Run `steps`, which are methods of the pass manager or levels of default pipelines."""
    module = _parse(text)
    try:
        machine = _target_machine(module.triple)
    except RuntimeError:
        # llvmlite insists on a target. This one brings no passes of its own and no vector costs.
        machine = _target_machine("spirv64-unknown-unknown")
    for step in steps:
        level = step if isinstance(step, int) else 2
        builder = llvm.create_pass_builder(machine, _tuning_options(level))
        if isinstance(step, int):
            manager = builder.getModulePassManager()
        else:
            manager = llvm.create_new_module_pass_manager()
            getattr(manager, step)()
        manager.run(module, builder)
        # llvmlite would leak the manager, since another base class has an empty `_dispose`.
        llvm.NewPassManager._dispose(manager)
        manager.detach()
    return _print_module(module, limit)


def link(texts: bytes, limit: int) -> str:
    """Link all modules into the first one. NUL bytes separate the modules in `texts`."""
    context = llvm.create_context()
    first_text, *other_texts = texts.split(b"\0")
    module = _parse(first_text, verify=False, context=context)
    for index, text in enumerate(other_texts, 1):
        other = _parse(text, verify=False, context=context)
        with _stage(f"link {index}"):
            module.link_in(other)
    return _print_module(module, limit)


def _tuning_options(level: int) -> llvm.PipelineTuningOptions:
    """Return the options that `opt` uses for the default pipeline of this level."""
    options = llvm.create_pipeline_tuning_options(level)
    options.loop_vectorization = options.slp_vectorization = level > 1
    return options


def _read_frame() -> bytes:
    return sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(8)))


def _read_requests(requests: SimpleQueue[tuple[bytes, bytes]]) -> None:
    """Queue the requests from standard input, and end the process when that is closed.

    This runs in its own thread, so that the process ends with its parent even while LLVM is busy.
    """
    try:
        while operation := _read_frame():
            module = io.BytesIO()
            module.writelines(iter(_read_frame, b""))
            requests.put((operation, module.getvalue()))
    except MemoryError:
        _exit_with_error("out of memory")
    os._exit(0)


def serve(marker: bytes) -> None:
    """Answer requests forever. Every reply starts with `marker`."""
    operations: dict[str, Callable[..., str | bytes | None]] = {
        "verify": verify,
        "read_bitcode": read_bitcode,
        "write_bitcode": write_bitcode,
        "optimize": optimize,
        "link": link,
    }
    requests: SimpleQueue[tuple[bytes, bytes]] = SimpleQueue()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()
    # Without this option, LLVM drops invalid debug info silently, and aborts on an invalid module
    # that has debug info.
    llvm.set_option("", "-disable-auto-upgrade-debug-info")
    while True:
        operation, module = requests.get()
        name, *arguments = marshal.loads(operation)
        try:
            reply = marshal.dumps(("", operations[name](module, *arguments)))
        except StageError as error:
            reply = marshal.dumps(error.args)
        sys.stdout.buffer.writelines([marker, len(reply).to_bytes(8), reply])
        sys.stdout.buffer.flush()
        _freed_after_reply.clear()


if __name__ == "__main__":
    try:
        serve(f"{sys.argv[1]}\n".encode())
    except Exception as error:
        _exit_with_error(f"the LLVM process failed: {error!r}")
