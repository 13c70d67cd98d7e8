"""List the output formats and their suffixes. This loads early in start-up, so keep it light."""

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
    "depfile": ".d",
}
BINARY_FORMATS = ("bc", "spirv")
OPENCL = "opencl"
TARGET_ENVIRONMENTS = (OPENCL, "vulkan1.3")
# A shader has neither pointer arguments nor variables in global memory.
VULKAN_PASSES = "physical-pointer-args,physical-globals"
SPIRV_VERSIONS = ("1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6")


def format_for(path: str) -> str:
    """Return the format that the suffix of `path` stands for. The default is `ll`."""
    path_suffix = os.path.splitext(path)[1]
    for kind, suffix in FORMATS.items():
        if suffix == path_suffix and kind != "depfile":  # A depfile is never the only output.
            return kind
    return "ll"
