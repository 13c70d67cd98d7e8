"""List the keywords, the tags of operand bundles and the string attributes of each version."""

from __future__ import annotations

import re
import string

from kernelpass.ir import OLDEST_VERSION, OWN_VERSION
from tools.version_lists.library import Library, path_of, strings_in
from tools.version_lists.worker import Worker
from tools.version_lists.writing import VERSIONS, Listing

# The lexer takes these for a type, a number or a numbered calling convention.
_NO_KEYWORD = re.compile(r"[ib]\d|[usf]0x|cc(?!c?$)")
_MOST_CALLING_CONVENTIONS = 256
_ASSUMPTION = """declare void @llvm.assume(i1)
define void @f() {
  call void @llvm.assume(i1 true) ["WORD"()]
  ret void
}"""
# A dot counts only after these prefixes, since most strings with a dot name files or symbols.
_STRING = r"(?<![-a-z0-9_])(?:hlsl\.|nvvm\.)?[-a-z0-9_]{4,}+(?=\0)"
_ATTRIBUTE_LIKE = re.compile(r"[a-z][a-z0-9]*(?:[-_.][a-z0-9]+)+")


def write_keywords() -> None:
    words = set(string.ascii_lowercase)
    for version in VERSIONS:
        words |= strings_in(path_of(version), r"[a-z_][a-z0-9_]{1,45}")
    candidates = [word for word in words if not _NO_KEYWORD.match(word)]
    workers = [Worker(version) for version in VERSIONS]
    numbers_in_oldest = _named_conventions(workers[0])
    listing = Listing()
    for worker in workers:
        listing.add(worker.version, worker.ask(Library.keywords_among, candidates))
        # Every version parses every number, so only a name shows that it knows the convention.
        new_numbers = _named_conventions(worker) - numbers_in_oldest
        listing.add(worker.version, (f"cc{number}" for number in new_numbers))
    listing.write(
        "keywords",
        "The words that each lexer knows: attributes, calling conventions, opcodes, flags, types.",
    )


def _named_conventions(worker: Worker) -> set[int]:
    numbers = range(_MOST_CALLING_CONVENTIONS)
    text = "".join(f"declare cc {number} void @f{number}()\n" for number in numbers)
    unnamed = re.findall(r"declare cc ?(\d+) ", worker.ask(Library.reprint, text))
    return set(numbers) - set(map(int, unnamed))


def write_bundles() -> None:
    listing = Listing()
    own_worker = Worker(OWN_VERSION)
    for version in VERSIONS:
        tags = Worker(version).ask(Library.bundle_tags)
        assumptions = own_worker.ask(Library.without_error, _ASSUMPTION, tags, "tags must be valid")
        listing.add(version, set(tags) - set(assumptions))
    listing.write("bundles", "The tags of operand bundles that have a meaning to each version.")


def write_string_attributes() -> None:
    """List the string attributes and module flags that each version looks for.

    LLVM has no table of them, so the candidates are the strings that both clang and LLVM hold.
    """
    in_llvm = {version: strings_in(path_of(version), _STRING) for version in VERSIONS}
    candidates = set()
    for version in VERSIONS:
        shared = strings_in(path_of(version, "libclang-cpp"), _STRING) & in_llvm[version]
        candidates.update(filter(_ATTRIBUTE_LIKE.fullmatch, shared))
    listing = Listing()
    newer = candidates - _ends_among(in_llvm[OLDEST_VERSION], candidates)
    for version in VERSIONS:
        listing.add(version, _ends_among(in_llvm[version], newer))
    listing.write(
        "string_attributes",
        "The strings that clang may write as attributes and that the oldest LLVM does not look for,"
        " by the versions that do. Many of them are no attributes, which does no harm.",
    )


def _ends_among(strings: set[str], names: set[str]) -> set[str]:
    """Select the `names` that end one of `strings`, since the linker merges such tails."""
    return {text[start:] for text in strings for start in range(len(text)) if text[start:] in names}
