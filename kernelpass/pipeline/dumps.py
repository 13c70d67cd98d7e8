"""Print the module around passes, for `-print-before`, `-print-after` and `-print-changed`."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple

from kernelpass import ir

_COLOURS = {"+": "\x1b[32m", "-": "\x1b[31m", "@": "\x1b[36m"}
ALL = "*"


class Dumps(NamedTuple):
    """Prints the IR dumps that the user asked for. `before` and `after` hold pass names, or `ALL`.

    If `changed` is set, a diff is printed after every pass.
    """

    write: Callable[[str], object]
    before: Collection[str] = ()
    after: Collection[str] = ()
    changed: bool = False
    colour: bool = False

    @property
    def are_enabled(self) -> bool:
        return bool(self.before or self.after or self.changed)

    def before_pass(self, name: str, module: ir.Module) -> str:
        """Print the dump before a pass. Return the `old_text` that `after_pass` needs."""
        if _is_listed(name, self.before):
            self._dump(f"Before {name}", str(module))
        return str(module) if self.changed else ""

    def after_pass(self, name: str, module: ir.Module, old_text: str) -> None:
        if _is_listed(name, self.after):
            self._dump(f"After {name}", str(module))
        if not self.changed:
            return
        new_text = str(module)
        if new_text == old_text:
            self._dump(f"After {name} omitted because no change", "")
        else:
            self._dump(f"After {name}", self._diff(old_text, new_text))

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
    """Return whether `names` selects a pass. The name `default` also selects `default<O2>`."""
    return ALL in names or name in names or name.partition("<")[0] in names
