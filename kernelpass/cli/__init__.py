"""Run the `kernelpass` command. This file handles start-up, signals and the exit status."""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress

from kernelpass import __version__
from kernelpass.cli.console import termination_signals, write_stderr
from kernelpass.errors import KernelpassError

_EXIT_ON_CLOSED_PIPE = 141  # A shell reports this status for a process that SIGPIPE killed.
_FLAGS_WITHOUT_VERIFIER = ("disable-verify", "h", "help", "version")


def main(argv: list[str]) -> int:
    """Run the command, and return its exit status."""
    from kernelpass import llvm

    # Loading LLVM takes longer than all of the imports below, so the worker starts first.
    if not any(argument.lstrip("-") in _FLAGS_WITHOUT_VERIFIER for argument in argv):
        llvm.warm_up()
    from kernelpass.cli.flags import build_parser, parse_flags

    flags = parse_flags(argv)
    from kernelpass.cli.batch import run_jobs
    from kernelpass.cli.plan import plan_jobs
    from kernelpass.files.writing import write_stdout
    from kernelpass.pipeline.registry import Registry

    if flags.help:
        write_stdout(build_parser().format_help())
    elif flags.version:
        write_stdout(f"kernelpass {__version__}\n")
    elif flags.print_passes:
        write_stdout(f"{Registry(flags.load_pass_plugin).listing()}\n")
    else:
        if not flags.inputs and os.isatty(0):
            write_stderr("kernelpass: reading IR from the terminal; see --help\n")
        return 0 if run_jobs(plan_jobs(flags), flags) else 1
    return 0


def _raise_interrupt(signal_number: int, _frame: object) -> None:
    """Handle a signal like Ctrl-C, so that `finally` blocks clean up."""
    raise KeyboardInterrupt(signal_number)


def _reserve_closed_streams() -> None:
    """Open the null device for each closed standard stream, so that no file gets its descriptor.

    Standard input and output are opened in the wrong direction, so that using them still fails.
    """
    for name, mode, access in (
        ("stdin", "r", os.O_WRONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))


def console_main() -> None:
    """Set up the process, run `main`, report any error, and exit."""
    # The IR's objects form cycles and live until exit, so frequent collections only cost time.
    gc.set_threshold(2_000_000)
    for signal_number in termination_signals():
        signal.signal(signal_number, _raise_interrupt)
    _reserve_closed_streams()
    try:
        status = main(sys.argv[1:])
    except KernelpassError as error:
        error.path = error.path or "kernelpass"
        write_stderr(f"{error}\n")
        status = 1
    except MemoryError:
        write_stderr("kernelpass: error: out of memory\n")
        status = 1
    except BrokenPipeError:
        status = _EXIT_ON_CLOSED_PIPE
    except OSError as error:
        is_from_getcwd = isinstance(error, FileNotFoundError) and error.filename is None
        reason = "the working directory no longer exists" if is_from_getcwd else error
        write_stderr(f"kernelpass: error: {reason}\n")
        status = 1
    except KeyboardInterrupt as interrupt:
        status = 128 + (interrupt.args[0] if interrupt.args else signal.SIGINT)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):
        sys.stdout.flush()
    gc.freeze()  # Otherwise the collector would walk the whole module at exit.
    sys.exit(status)
