"""Show the module before and after passes."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple

from kernelpass import ir

_COLOURS = {"+": "\x1b[32m", "-": "\x1b[31m", "@": "\x1b[36m"}
ALL = "*"


class Dumps(NamedTuple):
    """`before` and `after` hold names of passes, or `ALL`."""

    write: Callable[[str], object]
    before: Collection[str] = ()
    after: Collection[str] = ()
    changed: bool = False
    colour: bool = False

    @property
    def are_wanted(self) -> bool:
        return bool(self.before or self.after or self.changed)

    def before_pass(self, name: str, module: ir.Module) -> str:
        """Returns what `after_pass` needs to tell the change."""
        if _is_listed(name, self.before):
            self._dump(f"Before {name}", str(module))
        return str(module) if self.changed else ""

    def after_pass(self, name: str, module: ir.Module, old: str) -> None:
        if _is_listed(name, self.after):
            self._dump(f"After {name}", str(module))
        if self.changed and str(module) == old:
            self._dump(f"After {name} omitted because no change", "")
        elif self.changed:
            self._dump(f"After {name}", self._diff(old, str(module)))

    def _dump(self, title: str, text: str) -> None:
        ending = "\n" if text and not text.endswith("\n") else ""
        self.write(f"; *** IR Dump {title} ***\n{text}{ending}")

    def _diff(self, old: str, new: str) -> str:
        import difflib

        lines = difflib.unified_diff(
            old.split("\n"), new.split("\n"), "before", "after", lineterm=""
        )
        return "\n".join(
            f"{_COLOURS[line[0]]}{line}\x1b[0m" if self.colour and line[0] in _COLOURS else line
            for line in lines
        )


def _is_listed(name: str, names: Collection[str]) -> bool:
    return ALL in names or name in names or name.partition("<")[0] in names
