"""List the devices, or test one of them, for `python -m kernelpass.host`."""

from __future__ import annotations

import argparse
import os
import signal
import sys
import warnings

from kernelpass import __version__
from kernelpass.errors import KernelpassError
from kernelpass.host.listing import APIS, describe_device, describe_devices, load_api
from kernelpass.host.self_test import run_self_test


def main(argv: list[str]) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(
        prog="python -m kernelpass.host",
        description="List the Vulkan and OpenCL devices, and what each lacks.",
    )
    parser.add_argument(
        "--check",
        nargs="?",
        const="vulkan",
        metavar="DEVICE",
        help="run a self-test instead, by default on the best Vulkan device; DEVICE is vulkan or"
        " opencl, and may end in an index or a part of a name, as in vulkan:1 or opencl:intel",
    )
    flags = parser.parse_args(argv)
    if flags.check is None:
        for api in APIS:
            print(describe_devices(api), flush=True)
        return 0
    api, _, selector = flags.check.partition(":")
    if api not in APIS:
        parser.error(f"expected a device such as vulkan:0 or opencl:0, not '{flags.check}'")
    return 0 if _check(api, int(selector) if selector.isdecimal() else selector or None) else 1


def _check(api: str, selector: int | str | None) -> bool:
    # The summary has any warning about the driver.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        device, summary = load_api(api).open_device(selector)
    print(f"kernelpass {__version__}")
    print(describe_device(api, summary))
    # Intel's OpenCL runtime logs every build, and pyopencl warns of that.
    warnings.filterwarnings("ignore", "Non-empty compiler output")
    return run_self_test(device, summary)


if __name__ == "__main__":
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KernelpassError as error:
        print(error, file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    except BrokenPipeError:
        # Python flushes the standard output once more when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
