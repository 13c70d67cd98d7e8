"""Have LLVM verify a module. A large one is shared out, and partly verified while passes run.

Each worker gets the whole module, with `unreachable` for the bodies that are not in its share.
"""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from itertools import accumulate

from kernelpass import llvm
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.ir import Function, Module, respell

_BYTES_PER_SHARE = 2_000_000  # less is not worth another process
_MOST_SHARES = 8
_EARLY_FRACTION = 0.7  # about what one core verifies while the other does the main job and the rest


def shares_for(size: int) -> int:
    """Among how many processes a module of `size` bytes is verified."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, size // _BYTES_PER_SHARE, _MOST_SHARES))


def refusal_of(text: str) -> llvm.LLVMError | None:
    text = respell.commonly_needed(text)
    refusal = llvm.verify(text)
    # Few modules need the further respellings, and looking for them is slow.
    if refusal and (respelled := respell.for_verification(text)) != text:
        return llvm.verify(respelled)
    return refusal


class Verifier:
    def __init__(self, module: Module) -> None:
        self._module, self._source = module, module.source
        self._count = shares_for(len(module.source.text))
        self._early: llvm.Requests | None = None
        self._early_bodies: set[Function] = set()

    def start(self) -> None:
        """Put the idle cores to work on the bodies that the passes are least likely to touch.

        The answer counts only for a body that stays as it is, with all that it refers to.
        """
        llvm.warm_up(self._count)
        if self._count > 1 and str(self._module) is self._source.text:
            functions = sorted(self._module.functions, key=is_kernel)
            sizes = list(accumulate(each.text_size for each in functions))
            limit = _EARLY_FRACTION * len(self._source.text)
            early = [each for each, size in zip(functions, sizes, strict=True) if size <= limit]
            self._early_bodies, self._early = set(early), self._send(early, self._count - 1)

    def stop(self) -> None:
        if self._early:
            self._early.cancel()
        self._early, self._early_bodies = None, set()

    def is_valid(self) -> bool:
        # A share can also fail for lack of a body, such as one that a `blockaddress` names.
        return (self._count > 1 and self._shares_pass()) or not refusal_of(str(self._module))

    def _shares_pass(self) -> bool:
        module = self._module
        if self._early and module.source is self._source:
            covered = self._early_bodies & module.unaffected_functions()
        else:
            covered = set()
        if not covered:
            self.stop()
        rest = [each for each in module.functions if each not in covered]
        total = sum(each.text_size for each in module.functions)
        count = math.ceil(self._count * sum(each.text_size for each in rest) / max(1, total))
        late = self._send(rest, max(1, count))
        try:
            # Ending a worker is the quickest way to free a large module.
            return not any(any(each.results(reuse=False)) for each in (self._early, late) if each)
        finally:
            late.cancel()
            self.stop()

    def _send(self, functions: Iterable[Function], count: int) -> llvm.Requests:
        shares: list[set[Function]] = [set() for _ in range(count)]
        sizes = [0] * count
        for function in functions:
            lightest = sizes.index(min(sizes))
            shares[lightest].add(function)
            sizes[lightest] += function.text_size
        texts = (self._module.text_parts(share.__contains__) for share in shares)
        return llvm.start_verifying(map(respell.commonly_needed, parts) for parts in texts)
