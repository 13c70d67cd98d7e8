"""Have LLVM verify a module. A large one is shared out, and partly verified while passes run.

Each worker gets the whole module, with `unreachable` for the bodies that are not in its share.
What was already verified is told by comparing text, never by asking what the passes edited.
"""

from __future__ import annotations

import math
import os
from itertools import accumulate

from kernelpass import ir, llvm
from kernelpass.analysis.opencl.metadata import is_kernel

_BYTES_PER_SHARE = 2_000_000  # less is not worth another process
_MOST_SHARES = 8
_EARLY_FRACTION = (
    0.65  # about what one core verifies while the other does the main job and the rest
)


def shares_for(size: int) -> int:
    """Among how many processes a module of `size` bytes is verified."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, size // _BYTES_PER_SHARE, _MOST_SHARES))


def refusal_of(text: str, dialect: ir.Dialect) -> llvm.LLVMError | None:
    text = ir.respell.commonly_needed(text, dialect)
    refusal = llvm.verify(text)
    # Few modules need the further respellings, and looking for them is slow.
    if refusal and (respelled := ir.respell.for_verification(text, dialect)) != text:
        return llvm.verify(respelled)
    return refusal


class Verifier:
    def __init__(self, module: ir.Module) -> None:
        self._module = module
        self._count = shares_for(len(module.source.text))
        self._valid: list[ir.Section] | None = None  # the text that passed last
        self._early: llvm.Requests | None = None
        self._early_text: list[ir.Section] = []
        self._early_bodies: set[str] = set()

    def start(self) -> None:
        """Put the idle cores to work on the bodies that the passes are least likely to touch."""
        llvm.warm_up(self._count)
        if self._count > 1:
            self._early_text = self._module.sections()
            sizes = ir.sections.body_sizes(self._early_text)
            kernels = {each.reference for each in self._module.functions if is_kernel(each)}
            labels = sorted(sizes, key=kernels.__contains__)
            limit = _EARLY_FRACTION * len(self._module.source.text)
            totals = zip(labels, accumulate(map(sizes.__getitem__, labels)), strict=True)
            early = {label: sizes[label] for label, total in totals if total <= limit}
            if early:
                self._early = self._send(self._early_text, early, self._count - 1)
                self._early_bodies = set(early)

    def stop(self) -> None:
        if self._early:
            self._early.cancel()
        self._early, self._early_text, self._early_bodies = None, [], set()

    def is_valid(self) -> bool:
        text = self._module.sections()
        if text != self._valid:
            is_shared = self._count > 1 and ir.sections.has_independent_bodies(text)
            # Only the whole can be refused, since a share gets no costly respelling.
            if not (is_shared and self._shares_pass(text)):
                self.stop()
                if refusal_of(str(self._module), self._module.dialect):
                    return False
            self._valid = text
        return True

    def _shares_pass(self, text: list[ir.Section]) -> bool:
        covered = self._early_bodies and self._early_bodies & ir.sections.unaffected_bodies(
            self._early_text, text
        )
        if not covered:
            self.stop()
        sizes = ir.sections.body_sizes(text)
        rest = {label: size for label, size in sizes.items() if label not in covered}
        count = math.ceil(self._count * sum(rest.values()) / max(1, sum(sizes.values())))
        late = self._send(text, rest, max(1, count))
        try:
            # Ending a worker is the quickest way to free a large module.
            return not any(any(each.results(reuse=False)) for each in (self._early, late) if each)
        finally:
            late.cancel()
            self.stop()

    def _send(self, text: list[ir.Section], bodies: dict[str, int], count: int) -> llvm.Requests:
        shares: list[set[str]] = [set() for _ in range(count)]
        sizes = [0] * count
        for label, size in bodies.items():
            lightest = sizes.index(min(sizes))
            shares[lightest].add(label)
            sizes[lightest] += size
        dialect = self._module.dialect
        return llvm.start_verifying(
            (
                ir.respell.commonly_needed(part, dialect)
                for part in ir.sections.text_parts(text, share)
            )
            for share in shares
        )
