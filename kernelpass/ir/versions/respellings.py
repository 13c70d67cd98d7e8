"""The respellings that take more than a word. None moves a line, but for that of comments."""

from __future__ import annotations

from collections.abc import Container

from kernelpass.ir.attributes import Attribute, Attributes
from kernelpass.ir.constants.float_literals import portable_float
from kernelpass.ir.syntax.lexer import COMMENT, STRING, WORD_END, WORD_START, pattern
from kernelpass.ir.types import KEYWORD_TYPES, FloatType
from kernelpass.ir.versions.change import Found

_FLOAT_TYPES = {name: each for name, each in KEYWORD_TYPES.items() if isinstance(each, FloatType)}
_FLOAT_TYPE = pattern(rf"{STRING}|{COMMENT}|{WORD_START}({'|'.join(_FLOAT_TYPES)}){WORD_END}")
_VECTOR_TYPE = pattern(rf"{STRING}|{COMMENT}|< *((?:vscale +x +)?\d++) +x ")
_STRING = pattern(STRING)
_NOT_LINE_END = pattern(r"[^\r\n]")
_ACCESSES = ("none", "read", "write", "readwrite")  # the index has a bit for each of the two
_OLD_ACCESSES = ("readnone", "readonly", "writeonly", "")
_OLD_PLACES = {
    ("argmem",): "argmemonly",
    ("inaccessiblemem",): "inaccessiblememonly",
    ("argmem", "inaccessiblemem"): "inaccessiblemem_or_argmemonly",
}
# Each kind of memory that a version split off, and the kind that held it before.
_SPLIT_MEMORY = {
    "errnomem": (21, "other"),
    **dict.fromkeys(("target_mem", "target_mem0", "target_mem1"), (24, "inaccessiblemem")),
}
_DENORMAL_MODES = {"preservesign": "preserve-sign", "positivezero": "positive-zero"}
_DENORMAL_STRING = pattern(r' *"denormal-fp-math(-f32)?"="([-a-z,]*)"')


def blank(text: str) -> str:
    return _NOT_LINE_END.sub(" ", text)


def float_literal(found: Found) -> str:
    name = found.types.last_before(found.match, _FLOAT_TYPE)
    return portable_float(_FLOAT_TYPES[name], found.match[0]) if name else found.match[0]


def splat(found: Found) -> str | None:
    count, lane = found.types.last_before(found.match, _VECTOR_TYPE), found.items[0].strip()
    if count is None:
        return None
    if count.isdigit():
        return f"<{', '.join([lane] * int(count))}>"
    vector = f"<{count} x {lane.split()[0]}>"
    first = f"insertelement ({vector} poison, {lane}, i32 0)"
    return f"shufflevector ({vector} {first}, {vector} poison, <{count} x i32> zeroinitializer)"


def memory(found: Found) -> str:
    stated = Attributes([Attribute("memory", ",".join(found.items))]).memory_effects()
    effects = {place: _ACCESSES.index(each) for place, each in stated.items() if each in _ACCESSES}
    if len(effects) < len(stated):
        return ""
    for place, (first, before) in _SPLIT_MEMORY.items():
        if found.version < first:
            effects[before] |= effects.pop(place, 0)
    if found.version >= 16:
        other = effects.pop("other")
        listed = [f"{place}: {_ACCESSES[each]}" for place, each in effects.items() if each != other]
        return f"memory({', '.join([_ACCESSES[other]] * bool(other or not listed) + listed)})"
    access = effects["other"] | effects["argmem"] | effects["inaccessiblemem"]
    places = tuple(sorted(place for place, each in effects.items() if each))
    return " ".join(filter(None, (_OLD_PLACES.get(places), _OLD_ACCESSES[access])))


def denormal_strings(found: Found) -> str:
    """Each has the mode of results, and then that of inputs."""
    strings = []
    for item in found.items:
        type_, _, listed = item.rpartition(":")
        modes = [_DENORMAL_MODES.get(each, each) for each in map(str.strip, listed.split("|"))]
        strings.append(f'"denormal-fp-math{"-f32" * bool(type_)}"="{modes[0]},{modes[-1]}"')
    return " ".join(strings)


def denormal_attribute(found: Found) -> str:
    """The match runs from the first of the two strings to the last."""
    items = []
    for suffix, listed in sorted(_DENORMAL_STRING.findall(found.match[0])):
        modes = [each.replace("-", "") or "ieee" for each in listed.split(",")]
        items.append(f"{'float: ' * bool(suffix)}{'|'.join(dict.fromkeys(modes))}")
    return f"denormal_fpenv({', '.join(items)}){_DENORMAL_STRING.sub('', found.match[0])}"


def debug_call(found: Found) -> str:
    *operands, location = (each.strip() for each in found.items)
    kind = found.match[1].removesuffix("_value") if "_" in found.match[1] else found.match[1]
    if kind == "assign" and found.version < 16:
        kind, operands = "value", operands[:3]
    listed = ", ".join(f"metadata {each}" for each in operands)
    return f"call void @llvm.dbg.{kind}({listed}), !dbg {location}"


def with_evex512(found: Found) -> str:
    """LLVM 18 to 21 use registers of 512 bits only if a feature of their own says so."""
    features = found.match[0]
    return features.removesuffix('"') + ',+evex512"' if 18 <= found.version <= 21 else features


def named_variable(found: Found) -> str:
    is_named = any(each.lstrip().startswith("name:") for each in found.items)
    return found.match[0] + 'name: ".str", ' * (not is_named) + ",".join(found.items) + ")"


def without_fields(names: Container[str], found: Found) -> str:
    """Drop the fields of a debug node that have these names, and keep their line breaks."""
    kept = []
    line_breaks = ""
    for field in found.items:
        if field.partition(":")[0].strip() in names:
            line_breaks += "\n" * field.count("\n")
        else:
            kept.append(field)
    return f"{found.match[0]}{','.join(kept).removeprefix(' ')}{line_breaks})"


def assembly_lines(found: Found) -> str:
    """Give each string of a `module asm` block a directive of its own.

    The block's processor and features go, since an older back end uses its command line's.
    """
    return "\n".join(f"module asm {string}" for string in _STRING.findall(found.match[1]))


def assembly_lines_in_place(found: Found) -> str:
    """Do what `assembly_lines` does, but keep each string on its line."""
    header = found.match[0].removesuffix(found.match[1])
    return blank(header) + _STRING.sub(r" module asm \g<0>", found.match[1])


def sized_lifetime(found: Found) -> str:
    text, start = found.match.string, found.match.start()
    is_declared = text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith("declare")
    return found.match[0] + ("i64 immarg, " if is_declared else "i64 -1, ")


def line_comments(found: Found) -> str:
    return "".join(f";{line}\n" for line in found.match[1].splitlines())


def poison(found: Found) -> str:
    whole = f"{found.match[0]}{','.join(found.items)})"
    return "poison" + blank(whole).removeprefix(" " * 6)
