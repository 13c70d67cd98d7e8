"""The tree of statements that stands between a control-flow graph and its structured form.

No statement is a `goto`. To reach a later block, a work-item sets that block's flag, and skips the
statements in between, each of which is under a `Guard`. A flag that no guard tests is never stored.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from kernelpass import ir


@dataclass
class Sequence:
    """Statements that run in order."""

    statements: list[Statement] = field(default_factory=list)
    # These are the blocks for which a work-item may be heading when it reaches the end.
    pending: set[ir.Block] = field(default_factory=set)


class Code(NamedTuple):
    """The instructions of a block, without its terminator."""

    block: ir.Block


class SetFlag(NamedTuple):
    target: ir.Block


class Break:
    """An exit from the innermost loop."""


class Return:
    """An exit from the function."""


class If(NamedTuple):
    condition: ir.Value
    if_true: Sequence
    if_false: Sequence


class Case(NamedTuple):
    values: list[ir.Value]
    body: Sequence


class Switch(NamedTuple):
    selector: ir.Value
    cases: list[Case]  # The first is the default.


class Guard(NamedTuple):
    """A sequence that runs if the flag of one of the targets is set."""

    targets: list[ir.Block]
    body: Sequence


class Repeat(NamedTuple):
    """A sequence that runs again and again, until it breaks or returns."""

    body: Sequence
    hints: ir.MDNode | None


Statement = Code | SetFlag | Break | Return | If | Switch | Guard | Repeat
