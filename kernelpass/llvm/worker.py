"""The process that holds LLVM: it answers requests from standard input until that is closed.

It runs as a script and imports nothing of kernelpass, so that it starts quickly.
"""

from __future__ import annotations

import io
import marshal
import os
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import llvmlite.binding as llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_freed_after_reply: list[llvm.ModuleRef] = []  # freeing a large module takes a while


class RefusalError(Exception):
    """The stage that refused (`parse`, `verify` or `bitcode`), and LLVM's words."""


@contextmanager
def _stage(name: str) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise RefusalError(name, str(error)) from None
    except UnicodeDecodeError as error:  # LLVM's message quotes a name that is not UTF-8
        raise RefusalError(name, error.object.decode(errors="replace")) from None


def _load(text: bytes, check: bool = True) -> llvm.ModuleRef:
    # llvmlite only encodes the string that it is given, and this one is encoded already.
    source = SimpleNamespace(encode=lambda _: text)
    # In a shared context, a second module's struct names would gain suffixes.
    with _stage("parse"):
        module = llvm.parse_assembly(source, llvm.create_context())
    if check:
        with _stage("verify"):
            module.verify()
    return module


def _text_of(module: llvm.ModuleRef) -> str:
    text = str(module)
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


def read_bitcode(data: bytes) -> str:
    with _stage("bitcode"):
        return _text_of(llvm.parse_bitcode(data, llvm.create_context()))


def write_bitcode(text: bytes) -> bytes:
    return bytes(_load(text, check=False).as_bitcode())


def write_spirv(text: bytes, triple: str) -> bytes:
    module = _load(text)
    module.triple = triple
    return bytes(_target_machine(triple).emit_object(module))


def optimize(text: bytes, steps: list[str | int]) -> str:
    """Each step is a method of the pass manager, or the level of a default pipeline."""
    module = _load(text)
    try:
        machine = _target_machine(module.triple)
    except RuntimeError:
        # llvmlite insists on a target. This one brings no passes of its own and no vector costs.
        machine = _target_machine("spirv64-unknown-unknown")
    for step in steps:
        level = step if isinstance(step, int) else 2
        builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(level))
        if isinstance(step, int):
            manager = builder.getModulePassManager()
        else:
            manager = llvm.create_new_module_pass_manager()
            getattr(manager, step)()
        manager.run(module, builder)
    return _text_of(module)


def _read_frame() -> bytes:
    return sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(8)))


def serve() -> None:
    operations: dict[str, Callable[..., str | bytes | None]] = {
        each.__name__: each for each in (verify, read_bitcode, write_bitcode, write_spirv, optimize)
    }
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # Otherwise broken debug info is silently dropped, and a broken module that has any aborts.
    llvm.set_option("", "-disable-auto-upgrade-debug-info")
    while request := _read_frame():
        name, *arguments = marshal.loads(request)
        module = io.BytesIO()
        module.writelines(iter(_read_frame, b""))
        try:
            reply = marshal.dumps(("", operations[name](module.getvalue(), *arguments)))
        except RefusalError as refusal:
            reply = marshal.dumps(refusal.args)
        replies.write(len(reply).to_bytes(8) + reply)
        replies.flush()
        _freed_after_reply.clear()


if __name__ == "__main__":
    serve()
