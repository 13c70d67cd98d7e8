"""Run a small self-test on a device. The package ships the kernels' IR, so this needs no clang."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.files.inputs import read
from kernelpass.host.device import Device
from kernelpass.host.listing import DeviceSummary
from kernelpass.host.program import Program
from kernelpass.host.self_test.checks import CHECKS, Check
from kernelpass.pipeline.runner import run

KERNELS = Path(__file__).with_name("kernels.ll")


def run_self_test(device: Device, summary: DeviceSummary) -> bool:
    """Print the outcome of each check, and return whether none has failed."""
    counts = {"passed": 0, "failed": 0, "skipped": 0}
    for check in CHECKS:
        # If the driver crashes or hangs, the last line names the check.
        print(f"{check.name.replace('_', ' '):20}", end="", flush=True)
        outcome, reason = _run_check(check, device, summary)
        print(f"{outcome}: {reason}" if reason else outcome)
        counts[outcome] += 1
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return not counts["failed"]


def extract_kernel(name: str) -> ir.Module:
    """Return a module with one kernel, so that a device needs no feature for the others."""
    module = read(KERNELS)
    run(module, f"extract<{name}>")
    return module


def _run_check(check: Check, device: Device, summary: DeviceSummary) -> tuple[str, str]:
    """Return the outcome, and its reason."""
    for use in check.uses:
        if summary.missing_by_use.get(use):
            return "skipped", f"the device has no {use}"
    try:
        kernel = Program(device, extract_kernel(check.name))[check.name]
        # The expected results include infinities and NaN.
        with np.errstate(all="ignore"):
            check.function(device, kernel, np.random.default_rng(0))
    except KernelpassError as error:
        return "failed", error.message
    return "passed", ""
