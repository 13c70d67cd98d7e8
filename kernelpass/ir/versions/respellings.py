"""The respellings that take more than replacing a word.

Those that the verifier sees keep each line in place, so that its errors point into the input.
"""

from __future__ import annotations

from collections.abc import Container

from kernelpass.ir.attributes import Attribute, Attributes
from kernelpass.ir.constants.float_literals import portable_float
from kernelpass.ir.syntax.lexer import COMMENT, STRING, WORD_END, WORD_START, pattern
from kernelpass.ir.types import KEYWORD_TYPES, FloatType
from kernelpass.ir.versions.change import Occurrence

_FLOAT_TYPES = {
    name: type_ for name, type_ in KEYWORD_TYPES.items() if isinstance(type_, FloatType)
}
_FLOAT_TYPE = pattern(rf"{STRING}|{COMMENT}|{WORD_START}({'|'.join(_FLOAT_TYPES)}){WORD_END}")
_VECTOR_TYPE = pattern(rf"{STRING}|{COMMENT}|< *((?:vscale +x +)?\d++) +x ")
_STRING = pattern(STRING)
_NOT_LINE_END = pattern(r"[^\r\n]")
_ACCESSES = ("none", "read", "write", "readwrite")  # The index is a mask of read and write.
_OLD_ACCESSES = ("readnone", "readonly", "writeonly", "")
_OLD_PLACES = {
    ("argmem",): "argmemonly",
    ("inaccessiblemem",): "inaccessiblememonly",
    ("argmem", "inaccessiblemem"): "inaccessiblemem_or_argmemonly",
}
# This maps a kind of memory to the version that split it off, and the kind that included it.
_SPLIT_MEMORY = {
    "errnomem": (21, "other"),
    "target_mem": (24, "inaccessiblemem"),
    "target_mem0": (24, "inaccessiblemem"),
    "target_mem1": (24, "inaccessiblemem"),
}
_DENORMAL_MODES = {"preservesign": "preserve-sign", "positivezero": "positive-zero"}
_DENORMAL_STRING = pattern(r' *"denormal-fp-math(-f32)?"="([-a-z,]*)"')


def blank(text: str) -> str:
    """Replace everything but line endings with spaces."""
    return _NOT_LINE_END.sub(" ", text)


def float_literal(occurrence: Occurrence) -> str:
    """Spell a float literal in a form that every version reads."""
    name = occurrence.types.last_before(occurrence.match, _FLOAT_TYPE)
    return portable_float(_FLOAT_TYPES[name], occurrence.match[0]) if name else occurrence.match[0]


def splat(occurrence: Occurrence) -> str | None:
    """Spell out the lanes of a `splat`, or for a scalable vector use a `shufflevector`."""
    count = occurrence.types.last_before(occurrence.match, _VECTOR_TYPE)
    lane = occurrence.items[0].strip()
    if count is None:
        return None
    if count.isdigit():
        return f"<{', '.join([lane] * int(count))}>"
    vector = f"<{count} x {lane.split()[0]}>"
    first = f"insertelement ({vector} poison, {lane}, i32 0)"
    return f"shufflevector ({vector} {first}, {vector} poison, <{count} x i32> zeroinitializer)"


def memory(occurrence: Occurrence) -> str:
    """Spell a `memory(...)` attribute with the kinds of memory that the version knows."""
    stated = Attributes([Attribute("memory", ",".join(occurrence.items))]).memory_effects()
    if not all(access in _ACCESSES for access in stated.values()):
        return ""
    masks = {place: _ACCESSES.index(access) for place, access in stated.items()}
    for place, (first, older_place) in _SPLIT_MEMORY.items():
        if occurrence.version < first:
            masks[older_place] |= masks.pop(place, 0)
    if occurrence.version < 16:
        return _old_memory_attributes(masks)
    default = masks.pop("other")
    entries = [f"{place}: {_ACCESSES[mask]}" for place, mask in masks.items() if mask != default]
    if default or not entries:
        entries.insert(0, _ACCESSES[default])
    return f"memory({', '.join(entries)})"


def _old_memory_attributes(masks: dict[str, int]) -> str:
    """Approximate the effects with attributes such as `argmemonly readonly`."""
    access = masks["other"] | masks["argmem"] | masks["inaccessiblemem"]
    places = tuple(sorted(place for place, mask in masks.items() if mask))
    return f"{_OLD_PLACES.get(places, '')} {_OLD_ACCESSES[access]}".strip()


def denormal_strings(occurrence: Occurrence) -> str:
    """Turn `denormal_fpenv` into string attributes, which list the modes of results and inputs."""
    strings = []
    for item in occurrence.items:
        type_, _, keywords = item.rpartition(":")
        modes = [_DENORMAL_MODES.get(mode, mode) for mode in map(str.strip, keywords.split("|"))]
        name = "denormal-fp-math-f32" if type_ else "denormal-fp-math"
        strings.append(f'"{name}"="{modes[0]},{modes[-1]}"')
    return " ".join(strings)


def denormal_attribute(occurrence: Occurrence) -> str:
    """Turn the one or two denormal strings at the ends of the match into `denormal_fpenv`."""
    items = []
    for suffix, value in sorted(_DENORMAL_STRING.findall(occurrence.match[0])):
        modes = [mode.replace("-", "") or "ieee" for mode in value.split(",")]
        prefix = "float: " if suffix else ""
        items.append(prefix + "|".join(dict.fromkeys(modes)))
    return f"denormal_fpenv({', '.join(items)}){_DENORMAL_STRING.sub('', occurrence.match[0])}"


def debug_call(occurrence: Occurrence) -> str:
    """Turn a debug record into a call of the matching `llvm.dbg` intrinsic."""
    *operands, location = (item.strip() for item in occurrence.items)
    kind = occurrence.match[1].removesuffix("_value")  # `declare_value` becomes `declare`.
    if kind == "assign" and occurrence.version < 16:
        kind = "value"
        operands = operands[:3]
    arguments = ", ".join(f"metadata {operand}" for operand in operands)
    return f"call void @llvm.dbg.{kind}({arguments}), !dbg {location}"


def with_evex512(occurrence: Occurrence) -> str:
    """Add the feature `evex512`, without which LLVM 18 to 21 use no registers of 512 bits."""
    features = occurrence.match[0]
    return features.removesuffix('"') + ',+evex512"' if 18 <= occurrence.version <= 21 else features


def named_variable(occurrence: Occurrence) -> str:
    """Give a `!DIGlobalVariable` the name that LLVM 14 requires, if it has none."""
    is_named = any(field.lstrip().startswith("name:") for field in occurrence.items)
    name = "" if is_named else 'name: ".str", '
    return f"{occurrence.match[0]}{name}{','.join(occurrence.items)})"


def without_fields(names: Container[str], occurrence: Occurrence) -> str:
    """Drop the fields of a debug node that have these names, and keep their line breaks."""
    kept = []
    line_breaks = ""
    for field in occurrence.items:
        if field.partition(":")[0].strip() in names:
            line_breaks += "\n" * field.count("\n")
        else:
            kept.append(field)
    return f"{occurrence.match[0]}{','.join(kept).removeprefix(' ')}{line_breaks})"


def assembly_lines(occurrence: Occurrence) -> str:
    """Give each string of a `module asm` block a directive of its own.

    Drop the block's processor and features. An older back end takes them from its command line.
    """
    return "\n".join(f"module asm {string}" for string in _STRING.findall(occurrence.match[1]))


def assembly_lines_in_place(occurrence: Occurrence) -> str:
    """Do what `assembly_lines` does, but keep each string on its line."""
    header = occurrence.match[0].removesuffix(occurrence.match[1])
    return blank(header) + _STRING.sub(r" module asm \g<0>", occurrence.match[1])


def sized_lifetime(occurrence: Occurrence) -> str:
    """Add the size argument that a lifetime marker has before LLVM 22."""
    text = occurrence.match.string
    start = occurrence.match.start()
    is_declared = text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith("declare")
    return occurrence.match[0] + ("i64 immarg, " if is_declared else "i64 -1, ")


def line_comments(occurrence: Occurrence) -> str:
    """Turn a block comment into line comments."""
    return "".join(f";{line}\n" for line in occurrence.match[1].splitlines())


def poison(occurrence: Occurrence) -> str:
    """Replace a constant expression with `poison`, padded so that no column moves."""
    whole = f"{occurrence.match[0]}{','.join(occurrence.items)})"
    return "poison" + blank(whole).removeprefix(" " * 6)
