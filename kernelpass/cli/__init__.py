"""The `kernelpass` command: exit codes, signals, and the order of start-up."""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress

from kernelpass import llvm
from kernelpass.errors import KernelpassError

_EXIT_ON_CLOSED_PIPE = 141  # as if SIGPIPE had ended it


def main(argv: list[str]) -> int:
    """Run the command, and return its exit status."""
    if not any(each.lstrip("-") in ("disable-verify", "h", "help", "version") for each in argv):
        llvm.warm_up()  # loading LLVM takes longer than all of the imports below
    from kernelpass.cli.flags import parse_flags

    flags = parse_flags(argv)
    from kernelpass.cli.batch import run_jobs
    from kernelpass.cli.plan import STANDARD_STREAM, plan_jobs
    from kernelpass.cli.writing import write_all
    from kernelpass.pipeline.registry import Registry

    if flags.print_passes:
        write_all([(STANDARD_STREAM, [f"{Registry(flags.load_pass_plugin).listing()}\n".encode()])])
        return 0
    if not flags.inputs and os.isatty(0):
        print("kernelpass: reading IR from the terminal; see --help", file=sys.stderr)
    return 0 if run_jobs(plan_jobs(flags), flags) else 1


def _stop(number: int, _: object) -> None:
    raise SystemExit(128 + number)


def console_main() -> None:
    # The IR is all cycles that live to the end, so frequent collections would only cost time.
    gc.set_threshold(200_000, 20, 100)
    signal.signal(signal.SIGTERM, _stop)
    try:
        status = main(sys.argv[1:])
    except KernelpassError as error:
        error.path = error.path or "kernelpass"
        print(error, file=sys.stderr)
        status = 1
    except BrokenPipeError:
        status = _EXIT_ON_CLOSED_PIPE
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError, AttributeError):
        sys.stdout.flush()
    gc.freeze()  # spares walking the module once more on the way out
    sys.exit(status)
