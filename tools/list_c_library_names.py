"""Print kernelpass/analysis/c_library_names.py, from the symbols that shared libraries export.

Usage: python tools/list_c_library_names.py LIBRARY...

Give it glibc's libc.so.6 and libm.so.6, and musl's libc.so.
"""

import subprocess
import sys
import textwrap

# C23 added these functions, which older libraries lack.
C23_ADDITIONS = {"free_aligned_sized", "free_sized", "memalignment", "memset_explicit"}

TEMPLATE = '''"""The names that glibc and musl export, except those that begin with an underscore.

tools/list_c_library_names.py generates this file.
"""

from kernelpass import ir

C_LIBRARY_NAMES = ir.opcodes.words(
    """
{names}
    """
)'''


def exported_names(library: str) -> set[str]:
    command = ["nm", "--dynamic", "--defined-only", library]
    names = set()
    for line in subprocess.check_output(command, text=True).splitlines():
        _address, kind, symbol = line.split()
        name = symbol.partition("@@")[0]
        is_version_label = kind == "A"
        is_obsolete = "@" in name  # A single `@` marks a version that new code cannot link to.
        if not (is_version_label or is_obsolete or name.startswith("_")):
            names.add(name)
    return names


def main(libraries: list[str]) -> None:
    names = C23_ADDITIONS.union(*map(exported_names, libraries))
    lines = textwrap.fill(" ".join(sorted(names)), width=96)
    print(TEMPLATE.format(names=textwrap.indent(lines, "    ")))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
