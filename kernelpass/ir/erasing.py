"""Erase globals. Debug info and metadata that nothing leads to lose them; other users forbid it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.function import Function
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.metadata import MDNode, drop_from_debug_info
from kernelpass.ir.node_run import NodeRun
from kernelpass.ir.text import printing, scan
from kernelpass.ir.text.lexer import canonical, is_numbered, pattern
from kernelpass.ir.values import User

if TYPE_CHECKING:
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
    live_labels = cache(lambda: _live_labels(module, doomed))

    def name_of(user: User) -> str:
        """Empty if it is no obstacle."""
        if isinstance(user, MDNode):
            label = _outer_label(user)
            return label if label in live_labels() else ""
        home = user._home()
        if home is None:
            return "an instruction that is in no block"
        owner = home.entity
        return owner.reference if isinstance(owner, GlobalValue) and owner not in doomed else ""

    for value in doomed:
        homes = module._mentions.homes_of_users(value)
        if any(home is None or home.entity not in doomed for home in homes) and (
            user := next(filter(None, map(name_of, value.users)), None)
        ):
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
