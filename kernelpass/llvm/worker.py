"""The process that holds LLVM: it answers requests from standard input until that is closed.

It runs as a script and imports nothing of kernelpass, so that it starts quickly.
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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_GAVE_UP = 75  # as in pool.py
_SECONDS_BETWEEN_LOOKS = 0.02
_MEMORY_PER_CHARACTER = 5  # the text is copied on its way from LLVM to Python

_freed_after_reply: list[llvm.ModuleRef] = []  # freeing a large module takes a while


class RefusalError(Exception):
    """The stage that refused (such as `parse`, `verify` or `link 2`), and LLVM's words."""


@contextmanager
def _stage(name: str) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise RefusalError(name, str(error)) from None
    except UnicodeDecodeError as error:  # LLVM's message quotes a name that is not UTF-8
        raise RefusalError(name, error.object.decode(errors="replace")) from None


def _load(
    text: bytes, check: bool = True, context: llvm.ContextRef | None = None
) -> llvm.ModuleRef:
    # llvmlite only encodes the string that it is given, and this one is encoded already.
    source = SimpleNamespace(encode=lambda _: text)
    # In a shared context, a second module's struct names would gain suffixes.
    with _stage("parse"):
        module = llvm.parse_assembly(source, context or llvm.create_context())
    if check:
        with _stage("verify"):
            module.verify()
    return module


def _give_up(reason: str) -> None:
    os.write(2, f"\n{reason}\n".encode())
    os._exit(_GAVE_UP)


def _peak_memory() -> int:
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _text_of(module: llvm.ModuleRef, limit: int) -> str:
    """Text repeats what the module shares, so it can be exponentially larger.

    LLVM's printer cannot be interrupted, so a thread watches how much memory it takes.
    """
    too_long = f"its text would be larger than the limit of {limit >> 20} MiB"
    most, printed = _peak_memory() + _MEMORY_PER_CHARACTER * limit, threading.Event()

    def watch() -> None:
        while not printed.wait(_SECONDS_BETWEEN_LOOKS):
            if _peak_memory() > most:
                _give_up(too_long)

    threading.Thread(target=watch).start()
    try:
        text = str(module)
    finally:
        printed.set()
    if len(text) > limit:
        raise RefusalError("print", too_long)
    for invented in (
        "; ModuleID = '<string>'\n",
        "; ModuleID = ''\n",
        'source_filename = "<string>"\n',
    ):
        text = text.removeprefix(invented)
    return text


def _target_machine(triple: str) -> llvm.TargetMachine:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(triple).create_target_machine()


def verify(text: bytes) -> None:
    _freed_after_reply.append(_load(text))


def read_bitcode(data: bytes, limit: int) -> str:
    with _stage("bitcode"):
        return _text_of(llvm.parse_bitcode(data, llvm.create_context()), limit)


def write_bitcode(text: bytes) -> bytes:
    return bytes(_load(text, check=False).as_bitcode())


def optimize(text: bytes, steps: list[str | int], limit: int) -> str:
    """Each step is a method of the pass manager, or the level of a default pipeline."""
    module = _load(text)
    try:
        machine = _target_machine(module.triple)
    except RuntimeError:
        # llvmlite insists on a target. This one brings no passes of its own and no vector costs.
        machine = _target_machine("spirv64-unknown-unknown")
    for step in steps:
        builder = llvm.create_pass_builder(machine, _tuning(step if isinstance(step, int) else 2))
        if isinstance(step, int):
            manager = builder.getModulePassManager()
        else:
            manager = llvm.create_new_module_pass_manager()
            getattr(manager, step)()
        manager.run(module, builder)
        # llvmlite's own clean-up finds the empty method of another base class first.
        llvm.NewPassManager._dispose(manager)
        manager.detach()
    return _text_of(module, limit)


def link(texts: bytes, limit: int) -> str:
    """A NUL stands between two modules. The others are linked into the first."""
    context = llvm.create_context()
    first, *others = texts.split(b"\0")
    module = _load(first, False, context)
    for number, text in enumerate(others, 1):
        other = _load(text, False, context)
        with _stage(f"link {number}"):
            module.link_in(other)
    return _text_of(module, limit)


def _tuning(level: int) -> llvm.PipelineTuningOptions:
    """As `opt` tunes its default pipelines."""
    tuning = llvm.create_pipeline_tuning_options(level)
    tuning.loop_vectorization = tuning.slp_vectorization = level > 1
    return tuning


def _read_frame() -> bytes:
    return sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(8)))


def _listen(requests: SimpleQueue[tuple[bytes, bytes]]) -> None:
    """Runs beside LLVM, so that the process ends with its parent however busy it is."""
    try:
        while request := _read_frame():
            module = io.BytesIO()
            module.writelines(iter(_read_frame, b""))
            requests.put((request, module.getvalue()))
    except MemoryError:
        _give_up("out of memory")
    os._exit(0)


def serve(mark: bytes) -> None:
    operations: dict[str, Callable[..., str | bytes | None]] = {
        each.__name__: each for each in (verify, read_bitcode, write_bitcode, optimize, link)
    }
    requests: SimpleQueue[tuple[bytes, bytes]] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    # Otherwise broken debug info is silently dropped, and a broken module that has any aborts.
    llvm.set_option("", "-disable-auto-upgrade-debug-info")
    while True:
        request, module = requests.get()
        name, *arguments = marshal.loads(request)
        try:
            reply = marshal.dumps(("", operations[name](module, *arguments)))
        except RefusalError as refusal:
            reply = marshal.dumps(refusal.args)
        sys.stdout.buffer.writelines([mark, len(reply).to_bytes(8), reply])
        sys.stdout.buffer.flush()
        _freed_after_reply.clear()


if __name__ == "__main__":
    try:
        serve(f"{sys.argv[1]}\n".encode())
    except Exception as error:
        _give_up(f"the LLVM process failed: {error!r}")
