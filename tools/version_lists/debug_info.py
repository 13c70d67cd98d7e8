"""List the kinds of debug node that each version reads, with their fields and enumerators."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import product

from kernelpass.ir import NEWEST_VERSION, OLDEST_VERSION
from tools.version_lists.library import Library, path_of, strings_in
from tools.version_lists.worker import Worker
from tools.version_lists.writing import VERSIONS, Listing

_ENUMERATORS = r"DW_[A-Z]+_\w+|DI(?:SP)?Flag[A-Z]\w+|CSK_\w+"
# The lexer has these among its own code, where no string shows them.
_OTHER_WORDS = """null true false NoDebug FullDebug LineTablesOnly DebugDirectivesOnly Default GNU
None Apple Binary Decimal Rational""".split()  # noqa: SIM905
_FORMS = {"!{}": "node", "{}": "node", "1": "number", '"text"': "string"}
_MISSING_FIELD = re.compile(r"missing required field '(\w+)'")


def write_debug_info() -> None:
    workers = [Worker(version) for version in VERSIONS]
    ends = [worker for worker in workers if worker.version in (OLDEST_VERSION, NEWEST_VERSION)]
    fields: dict[str, set[str]] = {}
    for worker in ends:
        for kind, names in _discover_fields(worker).items():
            fields.setdefault(kind, set()).update(names)
    words = set(_OTHER_WORDS)
    for version in VERSIONS:
        words |= strings_in(path_of(version), _ENUMERATORS)
    nodes, enumerators = Listing(), Listing()
    for worker in workers:
        for kind in worker.ask(Library.without_error, _module("WORD"), fields, "metadata type"):
            _list_node(worker, kind, fields[kind], sorted(words), nodes, enumerators)
        operations = (word for word in words if word.startswith("DW_OP_"))
        enumerators.add(worker.version, (word for word in operations if _is_valid(worker, word)))
    nodes.write(
        "debug_nodes",
        "For each kind of debug node, the fields and what they take: a node, a number, a string,"
        " a word, or for `tag` that enumerator. `()` stands for the kind itself.",
    )
    enumerators.write("debug_enumerators", "The words that debug nodes and expressions may hold.")


def _module(kind: str, fields: str = "") -> str:
    return f"!named = !{{!0}}\n!0 = distinct !{kind}({fields})"


def _discover_fields(worker: Worker) -> dict[str, list[str]]:
    """Try every string of the library that could be the name of a kind or of a field."""
    library = path_of(worker.version)
    class_names = strings_in(library, r"(?:Generic)?DI[A-Z][A-Za-z]{2,30}")
    prefixes = {name[:end] for name in class_names for end in range(4, len(name) + 1)}
    strings = strings_in(library, r"[A-Za-z_]{2,30}(?=\0)")
    # The linker stores a string inside a longer one that has the same end.
    suffixes = {text[start:] for text in strings for start in range(len(text) - 1)}
    candidates = [text for text in suffixes if text[0].islower() and text.count("_") < 3]
    fields = {}
    for kind in worker.ask(Library.without_error, _module("WORD"), prefixes, "metadata type"):
        template = _module(kind, "WORD: ")
        has_fields = "invalid field" in worker.judge(template).error
        tried = candidates if has_fields else []
        fields[kind] = worker.ask(Library.without_error, template, tried, "invalid field")
    return fields


def _list_node(
    worker: Worker,
    kind: str,
    fields: Iterable[str],
    words: list[str],
    nodes: Listing,
    enumerators: Listing,
) -> None:
    nodes.add(worker.version, ["()"], kind)
    values: dict[str, list[str]] = {}
    tried = [*_FORMS, *words]
    for field in fields:
        # A second copy of the field stops the parser right after it has read the value.
        template = _module(kind, f"{field}: WORD, {field}: ")
        refused = set(worker.ask(Library.without_error, template, tried, "more than once"))
        values[field] = [value for value in tried if value not in refused]
    for field, accepted in values.items():
        forms = [_FORMS[value] for value in accepted if value in _FORMS]
        accepted_words = [value for value in accepted if value not in _FORMS]
        enumerators.add(worker.version, accepted_words)
        if field == "tag" and kind != "GenericDINode":
            forms += (tag for tag in accepted_words if _takes_tag(worker, kind, tag, values))
        elif accepted_words:
            forms.append("word")
        nodes.add(worker.version, (f"{field}:{form}" for form in forms), kind)


def _takes_tag(worker: Worker, kind: str, tag: str, values: dict[str, list[str]]) -> bool:
    fields = f"tag: {tag}"
    if tag == "DW_TAG_variable" and values.get("flags"):
        fields += ", flags: DIFlagStaticMember"
    while missing := _MISSING_FIELD.match(error := worker.judge(_module(kind, fields)).error):
        accepted = values[missing[1]]
        fields += f", {missing[1]}: {'null' if 'null' in accepted else accepted[0]}"
    return "invalid tag" not in error


def _is_valid(worker: Worker, operation: str) -> bool:
    """Say whether the verifier accepts an operation. It refuses many that the parser knows."""
    for before, arguments in product(("", "DW_OP_constu, 1, "), ("", ", 1", ", 1, 1")):
        text = f"!named = !{{!DIExpression({before}{operation}{arguments})}}"
        if not worker.judge(text).error:
            return True
    return False
