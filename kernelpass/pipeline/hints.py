"""What to say of a pass that there is not. A name that looks alike may do the opposite."""

from __future__ import annotations

from collections.abc import Iterable

_SAME_JOB = {
    "gvn": "newgvn",
    "early-cse": "cse",
    "inline": "inline-calls",
    "module-inline": "inline-calls",
    "instsimplify": "instcombine",
    "bdce": "adce",
    "loop-unroll-full": "loop-unroll",
}
# LLVM's other passes whose names are near one that is here.
_OTHER_JOBS = (
    *("loop-extract-single", "loop-unswitch", "loop-sink", "loop-fusion", "loop-idiom"),
    *("strip-nonlinetable-debuginfo", "strip-dead-cg-profile", "inliner-wrapper", "lower-ifunc"),
    *("nary-reassociate", "dfa-jump-threading", "loop-simplifycfg", "loop-reroll", "globalsplit"),
    *("extract-blocks", "lint", "gvn-sink", "loop-predication", "verify-each"),
)
_LEAST_LIKENESS = 0.8  # a slip of the hand


def hint_for(name: str, known: Iterable[str]) -> str:
    import difflib

    if name in _SAME_JOB:
        return f"; llvmlite does not have it, but '{_SAME_JOB[name]}' does that job"
    known = [] if name in _OTHER_JOBS else list(known)
    near = difflib.get_close_matches(name, known, 1, _LEAST_LIKENESS)
    # The first words of one of ours, as `physical-pointer` are, name nothing in LLVM.
    near = near or [each for each in known if each.startswith(f"{name}-") and "-" in name]
    return f"; did you mean '{near[0]}'?" if len(near) == 1 else "; -print-passes lists them all"
