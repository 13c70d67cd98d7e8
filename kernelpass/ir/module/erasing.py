"""Erase globals. Debug info and metadata that nothing leads to lose them; other users forbid it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.metadata import MDNode, drop_from_debug_info
from kernelpass.ir.module.reach import live_labels
from kernelpass.ir.values import User

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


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
    live = cache(lambda: live_labels(module, set(module.globals).difference(doomed)))

    def name_of(user: User) -> str:
        """Empty if it is no obstacle."""
        if isinstance(user, MDNode):
            label = _outer_label(user)
            return label if label in live() else ""
        home = user._home()
        if home is None:
            return "an instruction that is in no block"
        owner = home.entity
        return owner.reference if isinstance(owner, GlobalValue) and owner not in doomed else ""

    for value in doomed:
        homes = module._mentions.homes_of_users(value, unparsed=doomed)
        if any(home is None or home.entity not in doomed for home in homes) and (
            user := next(filter(None, map(name_of, value.users)), None)
        ):
            raise EditError(f"cannot erase {value.reference}: it is still used by {user}")


def _outer_label(node: MDNode) -> str:
    return _outer_label(node._outer) if node._outer else node._label
