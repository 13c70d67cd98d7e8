"""Count the modules that give valid SPIR-V before and after physical-pointer-args.

Usage: python benchmarks/spirv_corpus.py CORPUS [FOLDER ...]

CORPUS holds folders of .ll files; all are counted unless some are named. spirv-val must be a
current one. Exits with 1 if the rewrite loses a module.
"""

import argparse
import subprocess
import sys
from collections import Counter
from pathlib import Path

import kernelpass
from kernelpass import emit


def outcome(module: kernelpass.Module) -> tuple[str, str]:
    """`valid`, `refused` or `invalid`, and the reason."""
    try:
        binary = emit.render(module, "spirv")
    except kernelpass.KernelpassError as error:
        return "refused", error.message
    checked = subprocess.run(["spirv-val", "-"], input=binary, capture_output=True)
    return "invalid" if checked.returncode else "valid", checked.stderr.decode().strip()


def count(folder: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for path in sorted(folder.glob("*.ll")):
        module = kernelpass.read(path)
        before, _ = outcome(module)
        kernelpass.run(module, "physical-pointer-args")
        after, reason = outcome(module)
        counts.update(["modules", after], before=before == "valid")
        counts["lost"] += before == "valid" != after
        if after != "valid":
            print(f"{path}: {before}, then {after}: {reason}", file=sys.stderr)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folders", nargs="*")
    flags = parser.parse_args()
    folders = [flags.corpus / name for name in flags.folders] or sorted(flags.corpus.iterdir())
    folders = [folder for folder in folders if any(folder.glob("*.ll"))]
    if not folders:
        parser.error(f"no folder of .ll files in {flags.corpus}")
    print(
        "| Folder | Modules | Valid before | Valid after | Lost | Refused | Written but invalid |"
    )
    print("|---|---|---|---|---|---|---|")
    lost = 0
    for folder in folders:
        counts = count(folder)
        columns = ("modules", "before", "valid", "lost", "refused", "invalid")
        print(
            f"| {folder.name} | {' | '.join(str(counts[each]) for each in columns)} |", flush=True
        )
        lost += counts["lost"]
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main())
