"""Suggest another pass when a pipeline names an unknown one.

The suggestions are cautious, since a pass with a similar name may do something quite different.
"""

from __future__ import annotations

from collections.abc import Iterable

# llvmlite lacks these LLVM passes. Each one maps to an available pass with the same purpose.
_SUBSTITUTES = {
    "gvn": "newgvn",
    "early-cse": "cse",
    "inline": "inline-calls",
    "module-inline": "inline-calls",
    "instsimplify": "instcombine",
    "bdce": "adce",
    "loop-unroll-full": "loop-unroll",
}
# These names from LLVM resemble an available pass that has another purpose, so they get no hint.
_NOT_MISSPELLINGS = (
    "loop-extract-single",
    "loop-unswitch",
    "loop-sink",
    "loop-fusion",
    "loop-idiom",
    "strip-nonlinetable-debuginfo",
    "strip-dead-cg-profile",
    "inliner-wrapper",
    "lower-ifunc",
    "nary-reassociate",
    "dfa-jump-threading",
    "loop-simplifycfg",
    "loop-reroll",
    "globalsplit",
    "extract-blocks",
    "lint",
    "gvn-sink",
    "loop-predication",
    "verify-each",
)
_MIN_SIMILARITY = 0.8  # This is high enough to match only typing mistakes.


def hint_for(name: str, pass_names: Iterable[str]) -> str:
    """Return the text to append to the error about the unknown pass `name`."""
    import difflib

    if name in _SUBSTITUTES:
        return f"; llvmlite does not have it, but '{_SUBSTITUTES[name]}' does that job"
    candidates = [] if name in _NOT_MISSPELLINGS else list(pass_names)
    matches = difflib.get_close_matches(name, candidates, 1, _MIN_SIMILARITY)
    if not matches and "-" in name:
        # The name may be the first words of a pass's name, as `physical-pointer` is.
        matches = [candidate for candidate in candidates if candidate.startswith(f"{name}-")]
    if len(matches) == 1:
        return f"; did you mean '{matches[0]}'?"
    return "; -print-passes lists them all"
