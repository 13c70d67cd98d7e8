"""List what the pointers of intrinsics point to, in the versions that have typed pointers."""

from __future__ import annotations

from kernelpass.ir import I8, PointerType
from kernelpass.transforms.versions.signatures import instantiate
from tools.version_lists.probes import (
    CLASSES,
    Classes,
    Intrinsic,
    module_with_call,
    probe,
    sample_types,
)
from tools.version_lists.terms import signature_of, split_pointer
from tools.version_lists.worker import LAST_WITH_TYPED_POINTERS, Worker
from tools.version_lists.writing import VERSIONS, Listing

# Vectors come first, since only they tell a type from its element.
_PREFERRED_CLASSES = ("vi", "vf", "p", *CLASSES)


def write_pointees(by_version: dict[int, dict[str, Intrinsic]], workers: dict[int, Worker]) -> None:
    listing = Listing()
    for version in range(VERSIONS.start, LAST_WITH_TYPED_POINTERS + 1):
        typed = Worker(version, typed_pointers=True)
        for name, intrinsic in by_version[version].items():
            pointees = _pointees(typed, workers[version], intrinsic)
            if set(pointees) - {"i8"}:
                listing.add(version, [name], ", ".join(pointees))
    listing.write(
        "pointees",
        "What each typed pointer among an intrinsic's results and parameters points to, or `?` if"
        " that is not known. The pointers of an intrinsic that is not listed are `i8*`.",
    )


def _pointees(typed: Worker, opaque: Worker, intrinsic: Intrinsic) -> list[str]:
    count = len(intrinsic.signature.classes)
    signature = signature_of(typed, intrinsic.name, is_overloaded=count > 0)
    classes = min(intrinsic.verified, default=intrinsic.example, key=_rank)
    pointers = [f"T{index}" for index, class_ in enumerate(classes) if class_.endswith("p")]
    overloaded_pointee = "i8"
    if pointers:
        typed_intrinsic = Intrinsic(intrinsic.name, signature)
        overloaded_pointee = _overloaded_pointee(typed, typed_intrinsic, opaque, intrinsic, classes)
    pointees = [
        overloaded_pointee if term in pointers else split_pointer(term)[1]
        for term in (*signature.results, *signature.parameters)
    ]
    return [pointee for pointee in pointees if pointee]


def _overloaded_pointee(
    typed: Worker,
    typed_intrinsic: Intrinsic,
    opaque: Worker,
    intrinsic: Intrinsic,
    classes: Classes,
) -> str:
    """Find an overloaded pointer's pointee: `i8`, another overloaded type, or its element."""
    overloads = sample_types(intrinsic, classes)
    others = [f"T{index}" for index, class_ in enumerate(classes) if not class_.endswith("p")]
    expected = probe(opaque, intrinsic, classes)
    for term in ("i8", *others, *(f"element({other})" for other in others)):
        pointer = PointerType(I8 if term == "i8" else instantiate(term, overloads))
        typed_overloads = [
            overload.with_scalar(pointer) if class_.endswith("p") else overload
            for overload, class_ in zip(overloads, classes, strict=True)
        ]
        if typed.judge(module_with_call(typed_intrinsic, typed_overloads)) == expected:
            return term
    return "?"


def _rank(classes: Classes) -> list[int]:
    return list(map(_PREFERRED_CLASSES.index, classes))
