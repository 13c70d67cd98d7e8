"""The `kernelpass` command: exit codes, signals, and the order of start-up."""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress

from kernelpass import __version__
from kernelpass.cli.console import ending_signals, say
from kernelpass.errors import KernelpassError

_EXIT_ON_CLOSED_PIPE = 141  # as if SIGPIPE had ended it


def main(argv: list[str]) -> int:
    """Run the command, and return its exit status."""
    from kernelpass import llvm

    if not any(each.lstrip("-") in ("disable-verify", "h", "help", "version") for each in argv):
        llvm.warm_up()  # loading LLVM takes longer than all of the imports below
    from kernelpass.cli.flags import build_parser, parse_flags

    flags = parse_flags(argv)
    from kernelpass.cli.batch import run_jobs
    from kernelpass.cli.plan import plan_jobs
    from kernelpass.files.writing import show
    from kernelpass.pipeline.registry import Registry

    if flags.help:
        show(build_parser().format_help())
    elif flags.version:
        show(f"kernelpass {__version__}\n")
    elif flags.print_passes:
        show(f"{Registry(flags.load_pass_plugin).listing()}\n")
    else:
        if not flags.inputs and os.isatty(0):
            say("kernelpass: reading IR from the terminal; see --help\n")
        return 0 if run_jobs(plan_jobs(flags), flags) else 1
    return 0


def _stop(number: int, _: object) -> None:
    raise KeyboardInterrupt(number)


def _fill_closed_streams() -> None:
    """Or the next file to be opened would take their number. Using input or output still fails."""
    for name, mode, access in (
        ("stdin", "r", os.O_WRONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))


def console_main() -> None:
    # The IR is all cycles that live to the end, so frequent collections would only cost time.
    gc.set_threshold(2_000_000)
    for number in ending_signals():
        signal.signal(number, _stop)
    _fill_closed_streams()
    try:
        status = main(sys.argv[1:])
    except KernelpassError as error:
        error.path = error.path or "kernelpass"
        say(f"{error}\n")
        status = 1
    except MemoryError:
        say("kernelpass: error: out of memory\n")
        status = 1
    except BrokenPipeError:
        status = _EXIT_ON_CLOSED_PIPE
    except OSError as error:
        is_adrift = isinstance(error, FileNotFoundError) and error.filename is None  # from getcwd
        reason = "the working directory no longer exists" if is_adrift else error
        say(f"kernelpass: error: {reason}\n")
        status = 1
    except KeyboardInterrupt as interrupt:
        status = 128 + next(iter(interrupt.args), signal.SIGINT)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):
        sys.stdout.flush()
    gc.freeze()  # spares walking the module once more on the way out
    sys.exit(status)
