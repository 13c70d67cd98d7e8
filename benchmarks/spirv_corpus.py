"""Count the modules that, after a pipeline, still assemble and give valid SPIR-V.

Usage: python benchmarks/spirv_corpus.py [--passes PIPELINE] CORPUS [FOLDER ...]

CORPUS holds folders of .ll files. The script checks all of those folders, unless you name some.
It needs the llvm-as of each module's version, and a current spirv-val. The exit status is 1 if any
module fails.
"""

import argparse
import subprocess
import sys
from collections import Counter
from pathlib import Path

import kernelpass
from kernelpass import emit

OUTCOMES = ("valid", "refused", "not assembled", "invalid")


def outcome(path: Path, pipeline: str) -> tuple[str, str]:
    """Return one of `OUTCOMES` for the module at `path`, and the error message if it failed."""
    module = kernelpass.read(path)
    assembler = [f"llvm-as-{module.dialect.claimed_version}", "-", "-o", "-"]
    try:
        kernelpass.run(module, pipeline)
        text = emit.render(module, "ll")
        binary = emit.render(module, "spirv")
    except kernelpass.KernelpassError as error:
        return "refused", error.message
    checks = {"not assembled": (assembler, text), "invalid": (["spirv-val", "-"], binary)}
    for failure, (command, tool_input) in checks.items():
        process = subprocess.run(command, input=tool_input, capture_output=True)
        if process.returncode or process.stderr:
            return failure, process.stderr.decode().strip()
    return "valid", ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--passes", default="physical-pointer-args")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folders", nargs="*")
    flags = parser.parse_args()
    folders = [flags.corpus / name for name in flags.folders] or sorted(flags.corpus.iterdir())
    folders = [folder for folder in folders if any(folder.glob("*.ll"))]
    if not folders:
        parser.error(f"no folder of .ll files in {flags.corpus}")
    print(f"| folder | {' | '.join(OUTCOMES)} |\n{'|---' * (1 + len(OUTCOMES))}|")
    failures = 0
    for folder in folders:
        counts: Counter[str] = Counter()
        for path in sorted(folder.glob("*.ll")):
            result, reason = outcome(path, flags.passes)
            counts[result] += 1
            if result != "valid":
                print(f"{path}: {result}: {reason}", file=sys.stderr)
        cells = " | ".join(str(counts[result]) for result in OUTCOMES)
        print(f"| {folder.name} | {cells} |", flush=True)
        failures += counts.total() - counts["valid"]
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
