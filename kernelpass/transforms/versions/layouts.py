"""Refuse a module whose types the target version would lay out differently.

A compiler ignores the data layout that a module states, and imposes its own for the triple. These
layouts change between versions: LLVM 18 aligned `i128` to 16 bytes on x86, and LLVM 20 on PowerPC.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf

from kernelpass import ir
from kernelpass.analysis.reachability import postorder
from kernelpass.errors import KernelpassError
from kernelpass.transforms.versions import lists, memory_types
from kernelpass.transforms.versions.searching import error_at

History = dict[int, str]  # This maps a version to the layout that it imposes for one triple.

_OTHER_SPELLINGS = {
    r"i[4-9]86": "i386",
    r"amd64|x86_64h": "x86_64",
    r"arm64(e|ec)?": "aarch64",
    r"arm64_32": "aarch64_32",
    r"(arm|thumb)(eb)?v[\w.]*?(eb)?": r"\1\2\3",
    r"ppc(?:32)?(64)?(le)?": r"powerpc\1\2",
    r"mips(?:isa)?(?:32)?(64)?r6(el)?": r"mips\1\2",
    r"amdgpu[\d.]+": "amdgpu",
    r"sparc64": "sparcv9",
    r"systemz": "s390x",
    r"bpf": "bpfel",
}
_FIRST_WITH_ONE_S390X_LAYOUT = 16
_FEATURES = re.compile(r'"target-features"="([^"]*)"')
_NO_SYSTEM = "-unknown-unknown"
_TYPE_RULE = re.compile(r"[afpv][\d:]|ve")
_POINTER_RULE = re.compile(r"p([1-9]\d*):")
_INTEGER = re.compile(r"i(?<![-\w%@]i)([1-9]\d{0,6})\b(?!:)")
_ADDRESS_SPACE = re.compile(r"addrspace\s*\(\s*(\d+)")


def convert_layout(module: ir.Module, source_version: int, version: int) -> None:
    """Check the module's types. For an older target version, also set its data layout."""
    stated = module.data_layout.text
    if not stated and not module.dialect.clang_version and version >= source_version:
        return  # Nothing shows that the module was written for another layout.
    histories = [history for history in _histories_for(module) if version in history]
    if not histories and _triples_of_architecture(module.triple) and version < source_version:
        raise _error_at_triple(module, f"LLVM {version} has no target '{module.triple}'")
    if _uses_vector_abi_of_s390x(module):
        histories = list(map(_with_vector_abi, histories))
    for history in histories:
        _check(module, history, source_version, version)
    if stated and _triples_of_architecture(module.triple):
        lowered = {_lowered(stated, history, version) for history in histories}
        if len(lowered) == 1 and stated not in lowered:
            module.data_layout = lowered.pop()


def _uses_vector_abi_of_s390x(module: ir.Module) -> bool:
    """Return whether the module is for s390x with the vector facility.

    Before LLVM 16, only such processors had the layout that all of them have now.
    """
    if ir.architecture(module.triple) not in ("s390x", "systemz"):
        return False
    if "v128:64" not in str(module.data_layout):
        return False
    if (module.dialect.clang_version or inf) < _FIRST_WITH_ONE_S390X_LAYOUT:
        return True
    feature_lists = [features.split(",") for features in _FEATURES.findall(str(module))]
    return bool(feature_lists) and all(
        "+vector" in features and "+soft-float" not in features for features in feature_lists
    )


def _with_vector_abi(history: History) -> History:
    return {version: history[max(version, _FIRST_WITH_ONE_S390X_LAYOUT)] for version in history}


def _check(module: ir.Module, history: History, source_version: int, version: int) -> None:
    """Refuse the module if `version` would change its address spaces or move one of its types."""
    # A text that names no version may be from any later version that reads it.
    texts = dict.fromkeys(history[other] for other in sorted(history) if other >= source_version)
    possible = list(map(ir.DataLayout, texts))
    imposed = ir.DataLayout(history[version])
    stated = module.data_layout

    def changes(question: Callable[[ir.DataLayout], object]) -> bool:
        """Return whether the source and target layouts answer `question` differently."""
        answers = list(map(question, possible))
        if stated.is_known and question(stated) in answers:
            return question(stated) != question(imposed)
        return bool(answers) and answers[0] != question(imposed)

    if changes(_address_spaces):
        message = f"LLVM {version} has other address spaces for '{module.triple}'"
        raise _error_at_triple(module, message)
    sources = [stated] if stated.text in texts else possible
    if not any(_may_move_types(module, layout, imposed) for layout in sources):
        return
    # A type's cause is the innermost type in it whose size, offsets or alignment change.
    sized: dict[ir.Type, bool] = {}
    moved: set[ir.Type] = set()
    causes: dict[ir.Type, ir.Type] = {}
    for use, place in memory_types.first_uses(module).items():
        # Members come first, so that no query recurses, however deep the structs nest.
        for type_ in postorder(use.type, _members, sized):
            members = _members(type_)
            sized[type_] = _may_have_size(type_) and all(map(sized.get, members))
            if not sized[type_]:
                continue
            if changes(partial(_extent, type_)) or not moved.isdisjoint(members):
                moved.add(type_)
            if inner := [causes[member] for member in members if member in causes]:
                causes[type_] = inner[0]
            elif type_ in moved or changes(partial(_alignment, type_)):
                causes[type_] = type_
        is_misaligned = use.implies_alignment and use.type in causes
        if use.type in moved or (is_misaligned and changes(partial(_alignment, use.type))):
            raise place.error(
                f"LLVM {version} aligns {causes[use.type]} otherwise on this target, and would lay"
                f" out {use.type} differently"
            )


def _may_move_types(module: ir.Module, old: ir.DataLayout, new: ir.DataLayout) -> bool:
    """Return whether `module` may use a type that `old` and `new` lay out differently.

    This searches the text, and parses nothing.
    """
    text = str(module)
    for rule in set(str(old).split("-")) ^ set(str(new).split("-")):
        if rule[0] == "i":
            types = [ir.IntType(int(bits)) for bits in set(_INTEGER.findall(text))]
            if any(old.align_of(type_) != new.align_of(type_) for type_ in types):
                return True
        elif space := _POINTER_RULE.match(rule):
            if space[1] in set(_ADDRESS_SPACE.findall(text)):
                return True
        elif _TYPE_RULE.match(rule):
            return True
    return False


def _address_spaces(layout: ir.DataLayout) -> tuple[int, int]:
    return layout.program_address_space, layout.alloca_address_space


def _members(type_: ir.Type) -> Sequence[ir.Type]:
    if isinstance(type_, ir.ArrayType):
        return [type_.element]
    return type_.fields if isinstance(type_, ir.StructType) else ()


def _may_have_size(type_: ir.Type) -> bool:
    """Return whether the type has a fixed size, provided that its members do."""
    if isinstance(type_, ir.StructType):
        return not type_.opaque
    if isinstance(type_, ir.VectorType):
        return not type_.scalable
    return isinstance(type_, ir.IntType | ir.FloatType | ir.PointerType | ir.ArrayType)


def _alignment(type_: ir.Type, layout: ir.DataLayout) -> int:
    return layout.align_of(type_)


def _extent(type_: ir.Type, layout: ir.DataLayout) -> tuple[int, list[int]]:
    """Return the size of the type, and the offsets of its fields if it is a struct."""
    offsets = layout.offsets_of(type_) if isinstance(type_, ir.StructType) else []
    return layout.size_of(type_), offsets


def _lowered(stated: str, history: History, version: int) -> str:
    """Take the rules of later versions out of a layout, since `version` may not even parse them."""
    if version >= min((other for other in history if history[other] == stated), default=inf):
        return stated  # A later version upgrades an older layout as it reads it.
    if stated in history.values():
        return history[version]
    imposed = history[version].split("-")
    later = {rule for other in history if other > version for rule in history[other].split("-")}
    by_type = {rule.partition(":")[0]: rule for rule in imposed}
    rules = [
        by_type.get(rule.partition(":")[0]) if rule in later and rule not in imposed else rule
        for rule in stated.split("-")
    ]
    return "-".join(filter(None, rules))


def _histories_for(module: ir.Module) -> list[History]:
    """Find the listed triples that may be the module's. If there are several, all are checked."""
    stated = module.data_layout.text
    alike = [triple for triple, history in _histories().items() if stated in history.values()]
    if of_architecture := _triples_of_architecture(module.triple):
        alike = [triple for triple in of_architecture if triple in alike] or of_architecture
    of_system = [triple for triple in alike if _has_system_of(module.triple, triple)]
    generic = [triple for triple in alike if triple.endswith(_NO_SYSTEM)]
    return [_histories()[triple] for triple in of_system or generic or alike]


def _has_system_of(triple: str, candidate: str) -> bool:
    _, vendor, system, *environment = candidate.split("-")
    parts = triple.split("-")[1:]
    if system == "unknown":
        return vendor != "unknown" and vendor in parts
    has_system = any(part.startswith(system.rstrip("0123456789.")) for part in parts)
    return has_system and set(environment) <= set(parts)


def _triples_of_architecture(triple: str) -> list[str]:
    name = ir.architecture(triple)
    for spelling, usual in _OTHER_SPELLINGS.items():
        if other := re.fullmatch(spelling, name):
            name = other.expand(usual)
    return [candidate for candidate in _histories() if ir.architecture(candidate) == name]


@cache
def _histories() -> dict[str, History]:
    histories: dict[str, History] = defaultdict(dict)
    for group in lists.groups("layouts"):
        for triple in group.names:
            histories[triple].update(dict.fromkeys(group.versions, group.detail))
    return dict(histories)


def _error_at_triple(module: ir.Module, message: str) -> KernelpassError:
    return error_at(module.source, r"target\s+triple", message)
