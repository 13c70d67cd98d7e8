"""Turn the exceptions that escape from a pass or a plugin into errors for the user."""

from __future__ import annotations

import os

from kernelpass.errors import EditError, KernelpassError

_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep


def plugin_failure(heading: str, error: BaseException) -> KernelpassError:
    """Return an error that shows the traceback of `error`, from the plugin's first frame on."""
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((_PACKAGE_FOLDER, "<frozen")):
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames)
    return KernelpassError(f"{heading}\n{''.join(lines).rstrip()}")


def pass_failure(pass_class: type, name: str, error: BaseException) -> KernelpassError:
    """Return the error to report for an exception that the pass `name` raised."""
    is_plugin = not pass_class.__module__.startswith("kernelpass.")
    # An invalid edit is a bug in the plugin, whose author needs the traceback.
    is_plugin_bug = is_plugin and isinstance(error, EditError)
    if isinstance(error, KernelpassError) and not is_plugin_bug:
        if name not in error.message:
            error.message = f"{name}: {error.message}"
        return error
    if is_plugin:
        return plugin_failure(f"pass '{name}' failed", error)
    return KernelpassError(f"pass '{name}' failed: {describe_failure(error)}")


def describe_failure(error: BaseException) -> str:
    """Describe an unexpected exception from kernelpass's own code, without a traceback."""
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, RecursionError):
        return "types or metadata refer to each other too deeply"
    return (
        f"{type(error).__name__}: {error} (if the input is valid IR, this is a fault in kernelpass)"
    )
