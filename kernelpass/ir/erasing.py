"""Erase globals. Debug info and metadata that nothing leads to lose them; other users forbid it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.function import Function
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.metadata import drop_from_debug_info
from kernelpass.ir.node_run import NodeRun
from kernelpass.ir.text import printing, scan
from kernelpass.ir.text.lexer import canonical, is_numbered, pattern

if TYPE_CHECKING:
    from kernelpass.ir.metadata import MDNode
    from kernelpass.ir.module import Module

_NUMBERED_NODE = pattern(r"!\d++")


def erase_globals(module: Module, values: Iterable[GlobalValue]) -> None:
    doomed = dict.fromkeys(values)
    for value in doomed:
        if not isinstance(value, GlobalValue):
            raise EditError(f"expected a global, not {value!r}")
        value._check_usable_in(module)
    _check_unused(module, doomed)
    for value in doomed:
        value._set_operands(())
        if isinstance(value, Function):
            value._body.forget_objects()
        if value._is_placed:
            module._entities.erase(value)
    for value in doomed:
        drop_from_debug_info(value)
    for value in doomed:
        module._symbols.forget(value)
    module._symbols.resolutions.clear()


def _check_unused(module: Module, doomed: Collection[GlobalValue]) -> None:
    live: set[str] | None = None
    for value in doomed:
        for home in module._mentions.homes_of_users(value):
            if isinstance(home, NodeRun):
                live = _live_labels(module, doomed) if live is None else live
                users = [each for each in value._uses if each._home() is home and not each.is_debug]
                user = next(filter(live.__contains__, map(_outer_label, users)), "")  # type: ignore[arg-type]
            elif home is None:
                user = "an instruction that is in no block"
            else:
                owner = home.entity
                user = (
                    "" if owner in doomed or not isinstance(owner, GlobalValue) else owner.reference
                )
            if user:
                raise EditError(f"cannot erase {value.reference}: it is still used by {user}")


def _outer_label(node: MDNode) -> str:
    return _outer_label(node._outer) if node._outer else node._label


def _live_labels(module: Module, doomed: Collection[GlobalValue]) -> set[str]:
    """The nodes that named metadata, or a global that stays, leads to."""
    texts: dict[str, str] = {}
    pending = []
    for entity in module._entities:
        if isinstance(entity, NodeRun):
            texts.update(zip(entity.labels, entity.texts(), strict=True))
        elif isinstance(entity, GlobalValue) and entity not in doomed:
            pending.append(printing.text_of(entity))
    live = {label for label in texts if not is_numbered(label)}
    pending += map(texts.__getitem__, live)
    while pending:
        for match in scan.matches(_NUMBERED_NODE, pending.pop()):
            if (label := canonical(match[0])) not in live:
                live.add(label)
                pending.append(texts.get(label, ""))
    return live
