"""The output formats and their suffixes. The command reads this before it imports much else."""

import os.path

STANDARD_STREAM = "-"
FORMATS = {
    "ll": ".ll",
    "bc": ".bc",
    "spirv": ".spv",
    "abi-json": ".json",
    "c-header": ".h",
    "callgraph-dot": ".dot",
    "cfg-dot": ".cfg.dot",
}
BINARY_FORMATS = ("bc", "spirv")
SPIRV_VERSIONS = ("1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6")


def format_for(path: str) -> str:
    suffix = os.path.splitext(path)[1]
    return next((kind for kind, known in FORMATS.items() if known == suffix), "ll")
