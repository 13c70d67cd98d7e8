"""List each version's intrinsics, with the types that its verifier lets a call have."""

from __future__ import annotations

import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from kernelpass.ir import scan
from tools.version_lists.library import Library, path_of, strings_in
from tools.version_lists.pointees import write_pointees
from tools.version_lists.probes import (
    CLASSES,
    Classes,
    Intrinsic,
    matches_signature,
    module_with_call,
    probe,
    sample_types,
)
from tools.version_lists.terms import signature_of
from tools.version_lists.worker import Worker
from tools.version_lists.writing import VERSIONS, Listing

_BACK_ENDS = """aarch64 amdgcn arm avr bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve
wasm x86 xcore""".split()  # noqa: SIM905
# Nearly every overload takes one of the classes in each row. The others take only scalars.
_FIRST_GUESSES = (("vi", "vf", "p", "vp"), ("si", "sf", "p", "sp"))
_LAST_GUESSES = ("i", "f", "vi", "vf", "p")
_MOST_COMBINATIONS = 1000


def write_intrinsics() -> None:
    workers = {version: Worker(version) for version in VERSIONS}
    by_version = {version: _survey(worker) for version, worker in workers.items()}
    listings: dict[str, Listing] = defaultdict(Listing)
    for version, intrinsics in by_version.items():
        later = [by_version[other] for other in VERSIONS if other > version]
        for name, intrinsic in intrinsics.items():
            _drop_later_classes(intrinsic, [others[name] for others in later if name in others])
    for version, intrinsics in by_version.items():
        for name, intrinsic in intrinsics.items():
            back_end = name.split(".")[1] if name.split(".")[1] in _BACK_ENDS else "generic"
            short_name = name.removeprefix("llvm.").removeprefix(f"{back_end}.")
            for reader in (version, *_upgraders(intrinsic, version, by_version, workers)):
                listings[back_end].add(reader, [short_name], str(intrinsic.signature))
    for back_end, listing in listings.items():
        prefix = "llvm." if back_end == "generic" else f"llvm.{back_end}."
        description = f"The intrinsics {prefix}*, by signature. See signatures.py for the notation."
        listing.write(f"intrinsics/{back_end}", description)
    write_pointees(by_version, workers)


def _survey(worker: Worker) -> dict[str, Intrinsic]:
    candidates = strings_in(path_of(worker.version), r"llvm\.[\w.]+")
    intrinsics = {}
    for name, is_overloaded in worker.ask(Library.intrinsics, candidates).items():
        intrinsic = Intrinsic(name, signature_of(worker, name, is_overloaded))
        examples = _examples(worker, intrinsic) if is_overloaded else [()]
        if not examples:
            print(f"LLVM {worker.version} takes no call of {name} that we tried", file=sys.stderr)
            continue
        intrinsic.example = examples[0]
        intrinsic.signature = intrinsic.signature._replace(
            immediates=_immediates(worker, intrinsic), classes=_classes(worker, intrinsic, examples)
        )
        # The verifier has further rules for the types of some generic intrinsics.
        combinations = math.prod(map(len, intrinsic.signature.classes))
        is_generic = name.split(".")[1] not in _BACK_ENDS
        if is_overloaded and is_generic and combinations <= _MOST_COMBINATIONS:
            for classes in product(*intrinsic.signature.classes):
                if not probe(worker, intrinsic, classes).error:
                    intrinsic.verified.add(classes)
        intrinsics[name] = intrinsic
    return intrinsics


def _examples(worker: Worker, intrinsic: Intrinsic) -> list[Classes]:
    """Find a call that matches the signature with fixed vectors, and one with scalable vectors."""

    def first_match(guesses: Classes) -> list[Classes]:
        for classes in product(guesses, repeat=len(intrinsic.signature.classes)):
            if matches_signature(probe(worker, intrinsic, classes)):
                return [classes]
        return []

    examples = [example for guesses in _FIRST_GUESSES for example in first_match(guesses)]
    return examples or first_match(_LAST_GUESSES)


def _classes(worker: Worker, intrinsic: Intrinsic, examples: list[Classes]) -> tuple[Classes, ...]:
    """Find the classes that each overload accepts, by varying one overload at a time."""
    by_overload = []
    for index in range(len(intrinsic.example)):
        accepted = []
        for class_ in CLASSES:
            varied = (_varied(example, index, class_) for example in examples)
            if any(matches_signature(probe(worker, intrinsic, classes)) for classes in varied):
                accepted.append(class_)
        by_overload.append(tuple(accepted))
    return tuple(by_overload)


def _varied(classes: Classes, index: int, class_: str) -> Classes:
    return (*classes[:index], class_, *classes[index + 1 :])


def _immediates(worker: Worker, intrinsic: Intrinsic) -> tuple[int, ...]:
    overloads = sample_types(intrinsic, intrinsic.example)
    declaration = module_with_call(intrinsic, overloads).partition("\n")[0]
    printed = worker.ask(Library.reprint, declaration)
    opening = re.search(r"@llvm\.[\w.]+\(", printed)
    parameters = scan.split_list(printed, opening.end())[0] if opening else []
    return tuple(index for index, text in enumerate(parameters) if "immarg" in text.split())


def _drop_later_classes(intrinsic: Intrinsic, later: Sequence[Intrinsic]) -> None:
    """Drop the classes that only a later version's verifier takes.

    A probe may fail for its constants and not for its types. So a failure counts only if the same
    version takes another probe, and a later version takes this one.
    """
    signature = intrinsic.signature
    taken_later: set[Classes] = set()
    for other in later:
        if other.signature[:2] == signature[:2]:
            taken_later |= other.verified
    if not intrinsic.verified:
        return
    kept = []
    for index, classes in enumerate(signature.classes):
        dropped = {taken[index] for taken in taken_later}
        dropped -= {taken[index] for taken in intrinsic.verified}
        kept.append(tuple(class_ for class_ in classes if class_ not in dropped))
    intrinsic.signature = signature._replace(classes=tuple(kept))


def _upgraders(
    intrinsic: Intrinsic,
    version: int,
    by_version: dict[int, dict[str, Intrinsic]],
    workers: dict[int, Worker],
) -> Iterator[int]:
    """Find the later versions that have no such signature, but upgrade a call as they read it."""
    for later in range(version + 1, VERSIONS.stop):
        newer = by_version[later].get(intrinsic.name)
        if newer and newer.signature[:2] == intrinsic.signature[:2]:
            return
        # An upgrade may apply only to the types that the back end had, so try several.
        probes = [intrinsic.example]
        for index, classes in enumerate(intrinsic.signature.classes):
            probes += (_varied(intrinsic.example, index, class_) for class_ in classes)
        if any(matches_signature(probe(workers[later], intrinsic, classes)) for classes in probes):
            yield later
