"""Load the lists of names, such as keywords and intrinsics, that each LLVM version can parse.

`tools/version_lists` generates the lists, one to a file. A file is a series of groups. A group's
first line has the versions, such as `14-16,19`, and then any detail that its names share, such as
a signature. The names follow on indented lines.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Group(NamedTuple):
    """The names that the same versions read, and that share a detail such as a signature."""

    versions: frozenset[int]
    detail: str
    names: list[str]


@cache
def groups(list_name: str) -> list[Group]:
    """Parse the file `<list_name>.txt` into its groups."""
    parsed: list[Group] = []
    for line in (FOLDER / f"{list_name}.txt").read_text().splitlines():
        if line.startswith(" "):
            parsed[-1].names.extend(line.split())
        elif not line.startswith("#"):
            versions, _, detail = line.partition(" ")
            parsed.append(Group(_parse_versions(versions), detail, []))
    return parsed


@cache
def readers(list_name: str) -> dict[str, frozenset[int]]:
    """Map each name of a list to the versions that read it."""
    return {name: group.versions for group in groups(list_name) for name in group.names}


class TargetVersion(NamedTuple):
    """The LLVM version that will parse the converted IR."""

    version: int
    is_downgrade: bool  # This is true if `version` is older than the version that wrote the IR.

    def lacks(self, versions: Collection[int] | None) -> bool:
        """Return whether this version cannot parse a name, given the `versions` that can.

        `versions` is None or empty for a name that no list has, which may come from a vendor's LLVM
        or a very old one. Such a name counts as lacking only when converting to an older version.
        """
        if not versions:
            return self.is_downgrade
        return self.version not in versions


@cache
def back_ends() -> frozenset[str]:
    """Return the back ends that have a list of intrinsics, such as `x86`."""
    return frozenset(path.stem for path in (FOLDER / "intrinsics").glob("*.txt")) - {"generic"}


def _parse_versions(text: str) -> frozenset[int]:
    versions: set[int] = set()
    for span in text.split(","):
        first, _, last = span.partition("-")
        versions.update(range(int(first), int(last or first) + 1))
    return frozenset(versions)
