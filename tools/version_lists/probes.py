"""Ask one version about a call of an intrinsic with sample types."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from kernelpass.ir import (
    DOUBLE,
    I64,
    FunctionType,
    PointerType,
    StructType,
    Type,
    VectorType,
    intrinsic_name,
)
from kernelpass.transforms.versions.signatures import Signature, instantiate
from tools.version_lists.library import Verdict
from tools.version_lists.terms import DIVISIBLE_LANES, split_pointer
from tools.version_lists.worker import CRASH, Worker

CLASSES = ("i", "f", "p", "vi", "vf", "vp", "si", "sf", "sp", "other")
_SCALARS = {"i": I64, "f": DOUBLE, "p": PointerType()}
_WRONG_SIGNATURE = re.compile(
    r"[Ii]ntrinsic (has incorrect|return|argument \d|was not defined|name not)|intrinsic signature"
    r"|applied to incompatible type|Wrong types for attribute"
)

Classes = tuple[str, ...]  # A probe has one class for each overload.


@dataclass
class Intrinsic:
    """What one version said of one intrinsic."""

    name: str
    signature: Signature
    example: Classes = ()  # These classes match the signature.
    verified: set[Classes] = field(default_factory=set)


def matches_signature(verdict: Verdict) -> bool:
    """Say whether a call matches the signature, even if the verifier has other objections."""
    if verdict.calls_unknown_intrinsic or _WRONG_SIGNATURE.search(verdict.error):
        return False
    return verdict.is_parsed or verdict == CRASH


def probe(worker: Worker, intrinsic: Intrinsic, classes: Classes) -> Verdict:
    text = module_with_call(intrinsic, sample_types(intrinsic, classes))
    return worker.judge(text) if text else Verdict("there is no such type", is_parsed=False)


def sample_types(intrinsic: Intrinsic, classes: Classes) -> list[Type]:
    lanes = DIVISIBLE_LANES if "fraction" in str(intrinsic.signature) else 8
    overloads: list[Type] = []
    for class_ in classes:
        if class_ == "other":
            overloads.append(StructType([I64]))
        elif len(class_) == 1:
            overloads.append(_SCALARS[class_])
        else:
            overloads.append(VectorType(_SCALARS[class_[1]], lanes, scalable=class_[0] == "s"))
    return overloads


def module_with_call(intrinsic: Intrinsic, overloads: Sequence[Type]) -> str:
    """Write a module with one call. It is empty if the overloads leave a type undefined."""
    signature = intrinsic.signature
    types = []
    for term in (*signature.results, *signature.parameters):
        pointer, pointee = split_pointer(term)
        type_ = instantiate(pointee or term, overloads)
        if type_ is None:
            return ""
        types.append(Type(f"{type_}{pointer.removeprefix('ptr')}*") if pointee else type_)
    results, parameters = types[: len(signature.results)], types[len(signature.results) :]
    result = StructType(results) if len(results) > 1 else results[0]
    callee = f"@{intrinsic_name(intrinsic.name, *overloads)}"
    arguments = ", ".join(_arguments(intrinsic.name, parameters))
    return (
        f"declare {result} {callee}({', '.join(map(str, parameters))})\n"
        f"define void @f() {{ call {FunctionType(result, parameters)} {callee}({arguments})\n"
        "ret void }"
    )


def _arguments(name: str, parameters: Sequence[Type]) -> list[str]:
    count = parameters.count(Type("metadata"))
    metadata = ["!{}"] * count
    if ".constrained." in name:
        first = '!"oeq"' if ".fcmp" in name else '!"round.dynamic"'
        metadata = [first, '!"fpexcept.strict"'][-count:]
    arguments = []
    for type_ in map(str, parameters):
        if type_ == "metadata":
            arguments.append(f"metadata {metadata.pop(0)}")
        elif re.fullmatch(r"i\d+", type_):
            arguments.append(f"{type_} 1")
        elif type_ != "...":
            arguments.append(f"{type_} {'none' if type_ == 'token' else 'undef'}")
    return arguments
