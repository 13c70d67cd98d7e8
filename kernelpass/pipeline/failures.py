"""Word the exceptions that escape from a pass or a plugin."""

from __future__ import annotations

import os

from kernelpass.errors import EditError, KernelpassError

_OUR_FILES = os.path.dirname(os.path.dirname(__file__)) + os.sep


def plugin_failure(what: str, error: BaseException) -> KernelpassError:
    """An error with the traceback, from the first frame that is the plugin's."""
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((_OUR_FILES, "<frozen")):
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames)
    return KernelpassError(f"{what}\n{''.join(lines).rstrip()}")


def pass_failure(pass_class: type, name: str, error: BaseException) -> KernelpassError:
    is_plugin = not pass_class.__module__.startswith("kernelpass.")
    if isinstance(error, KernelpassError) and not (is_plugin and isinstance(error, EditError)):
        if name not in error.message:
            error.message = f"{name}: {error.message}"
        return error
    if is_plugin:
        return plugin_failure(f"pass '{name}' failed", error)
    return KernelpassError(f"pass '{name}' failed: {describe_failure(error)}")


def describe_failure(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, RecursionError):
        return "types or metadata refer to each other too deeply"
    return (
        f"{type(error).__name__}: {error} (if the input is valid IR, this is a fault in kernelpass)"
    )
