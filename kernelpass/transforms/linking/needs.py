"""`only-needed`: cut the other modules down to what the first one needs."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.ir import (
    Function,
    GlobalValue,
    GlobalVariable,
    Module,
    Reach,
)
from kernelpass.transforms.extraction import keep_only, run_by_loader
from kernelpass.transforms.linking.checks import definitions


def keep_needed(module: Module, others: Sequence[Module]) -> None:
    """Each name comes from the first file that defines it, whichever file needs it."""
    providers = definitions(module)
    for other in others:
        for name, value in definitions(other).items():
            if providers.setdefault(name, value) is not value:
                _give_way(value)
    reaches = {other: Reach(other) for other in others}
    roots: dict[Module, list[GlobalValue]] = {other: [] for other in others}
    wanted, started = module.globals, set()
    while wanted:
        found = [
            providers.pop(each.name)
            for each in wanted
            if not each.is_local and each.name in providers
        ]
        wanted = []
        for other, reach in reaches.items():
            starts = [each for each in found if each.module is other]
            if starts and other not in started:  # as a linker takes a member of an archive
                started.add(other)
                starts += run_by_loader(other)
            roots[other] += starts
            wanted += reach.add(starts)
    for other in others:
        keep_only(other, roots[other])


def _give_way(value: GlobalValue) -> None:
    is_alone = not (value.comdat or any(value in each.references for each in value.module.aliases))
    if isinstance(value, Function) and is_alone and not value.has_address_taken_blocks:
        value.erase_body()
    elif isinstance(value, GlobalVariable) and is_alone:
        value.initializer = None
        value.metadata.clear()
    elif value.linkage == "external":
        value.linkage = "linkonce"
