"""Run LLVM's verifier on a module, in several processes if the module is large.

A *share* is the set of function bodies that one worker process verifies. The worker gets the whole
module, with every other body replaced by `unreachable`.

Some shares are verified *early*, while the passes still run. An early result counts only for the
bodies that the passes did not affect. That is decided by comparing the printed text, and never by
asking the passes what they edited.
"""

from __future__ import annotations

import math
import os

from kernelpass import ir, llvm
from kernelpass.analysis.opencl.metadata import is_kernel

_MIN_SHARE_BYTES = 2_000_000  # A smaller share is not worth another process.
_MAX_SHARES = 8
# One core verifies about this fraction of a module in the time that another core takes to run
# `physical-pointer-args` and to verify the remainder.
_EARLY_FRACTION = 0.65


def share_count_for(size: int) -> int:
    """Return the number of processes that should verify a module of `size` bytes."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, size // _MIN_SHARE_BYTES, _MAX_SHARES))


def verify_text(text: str, dialect: ir.Dialect) -> llvm.LLVMError | None:
    """Respell `text` for the LLVM in llvmlite and verify it. Return the error, or None if valid."""
    text = ir.respell.commonly_needed(text, dialect)
    error = llvm.verify(text)
    # Few modules need the other respellings, and searching for them is slow.
    if error and (respelled := ir.respell.for_verification(text, dialect)) != text:
        return llvm.verify(respelled)
    return error


class Verifier:
    """The verifier of one module, which can start its work while passes edit the module."""

    def __init__(self, module: ir.Module) -> None:
        self._module = module
        self._share_count = share_count_for(len(module.source.text))
        self._last_valid_sections: list[ir.Section] | None = None
        # These describe the early verification: its workers, its text and the bodies that it has.
        self._early_requests: llvm.Requests | None = None
        self._early_sections: list[ir.Section] = []
        self._early_bodies: set[str] = set()

    def start(self) -> None:
        """Start the workers, and verify early the bodies that passes are least likely to edit."""
        llvm.warm_up(self._share_count)
        if self._share_count <= 1:
            return
        self._early_sections = self._module.sections()
        body_sizes = self._choose_early_bodies()
        if body_sizes:
            self._early_requests = self._start_shares(
                self._early_sections, body_sizes, self._share_count - 1
            )
            self._early_bodies = set(body_sizes)

    def _choose_early_bodies(self) -> dict[str, int]:
        """Map the bodies to verify early to their sizes. Kernels are chosen last."""
        sizes = ir.sections.body_sizes(self._early_sections)
        kernels = {function.reference for function in self._module.functions if is_kernel(function)}
        limit = _EARLY_FRACTION * len(self._module.source.text)
        chosen = {}
        total = 0
        for label in sorted(sizes, key=lambda label: label in kernels):
            total += sizes[label]
            if total > limit:
                break
            chosen[label] = sizes[label]
        return chosen

    def stop(self) -> None:
        """Cancel the early verification, if it is running, and discard its results."""
        if self._early_requests:
            self._early_requests.cancel()
        self._early_requests = None
        self._early_sections = []
        self._early_bodies = set()

    def is_valid(self) -> bool:
        """Return whether the module is valid now. Raise `LLVMError` if LLVM crashes."""
        sections = self._module.sections()
        if sections == self._last_valid_sections:
            return True
        can_split = self._share_count > 1 and ir.sections.has_independent_bodies(sections)
        # A share gets only the common respellings, so it may fail although the module is valid.
        # The whole module then decides.
        if not (can_split and self._shares_are_valid(sections)):
            self.stop()
            if verify_text(str(self._module), self._module.dialect):
                return False
        self._last_valid_sections = sections
        return True

    def _shares_are_valid(self, sections: list[ir.Section]) -> bool:
        """Verify the bodies that no early share covers, and return whether all shares passed."""
        covered: set[str] = set()
        if self._early_bodies:
            unaffected = ir.sections.unaffected_bodies(self._early_sections, sections)
            covered = self._early_bodies & unaffected
        if not covered:
            self.stop()
        sizes = ir.sections.body_sizes(sections)
        remaining = {label: size for label, size in sizes.items() if label not in covered}
        count = math.ceil(self._share_count * sum(remaining.values()) / max(1, sum(sizes.values())))
        late_requests = self._start_shares(sections, remaining, max(1, count))
        try:
            # The workers are not reused, since ending one is the fastest way to free its module.
            if self._early_requests and any(self._early_requests.results(reuse=False)):
                return False
            return not any(late_requests.results(reuse=False))
        finally:
            late_requests.cancel()
            self.stop()

    def _start_shares(
        self, sections: list[ir.Section], body_sizes: dict[str, int], count: int
    ) -> llvm.Requests:
        """Divide the bodies into `count` shares of similar size, and send each to a worker."""
        shares: list[set[str]] = [set() for _ in range(count)]
        share_sizes = [0] * count
        for label, size in body_sizes.items():
            smallest = share_sizes.index(min(share_sizes))
            shares[smallest].add(label)
            share_sizes[smallest] += size
        dialect = self._module.dialect
        return llvm.start_verifying(
            (
                ir.respell.commonly_needed(part, dialect)
                for part in ir.sections.text_parts(sections, share)
            )
            for share in shares
        )
