"""Usage: python -m tools.version_lists [--only LIST]

This needs `clang-14` to `clang-23` on the path, each linked with a shared libLLVM, on Linux.
"""

import argparse

from tools.version_lists import debug_info, intrinsics, keywords, targets

_WRITERS = {
    "bundles": keywords.write_bundles,
    "debug-info": debug_info.write_debug_info,
    "intrinsics": intrinsics.write_intrinsics,
    "keywords": keywords.write_keywords,
    "layouts": targets.write_layouts,
    "processors": targets.write_processors,
    "string-attributes": keywords.write_string_attributes,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Ask each LLVM version what it reads.")
    parser.add_argument("--only", choices=_WRITERS, action="append", help="write only this list")
    for name in parser.parse_args().only or _WRITERS:
        print(name, flush=True)
        _WRITERS[name]()
