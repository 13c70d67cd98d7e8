"""Erase globals from a module.

Debug info and unreachable metadata just lose their references to an erased global. Any other user
makes the erasure an error.
"""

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
    """Erase globals that may use each other. Raise before any change if one is still used."""
    to_erase = dict.fromkeys(values)
    for value in to_erase:
        if not isinstance(value, GlobalValue):
            raise EditError(f"expected a global, not {value!r}")
        value._check_usable_in(module)
    _check_unused(module, to_erase)
    for value in to_erase:
        value._set_operands(())
        if isinstance(value, Function):
            value._body.drop_all_blocks()
        if value._is_placed:
            module._entities.erase(value)
    for value in to_erase:
        drop_from_debug_info(value)
    for value in to_erase:
        module._symbols.forget(value)
    module._symbols.resolutions.clear()


def _check_unused(module: Module, to_erase: Collection[GlobalValue]) -> None:
    """Raise an `EditError` if anything that stays in the module uses one of the globals."""

    @cache
    def reachable_labels() -> set[str]:
        return live_labels(module, set(module.globals).difference(to_erase))

    def describe_if_staying(user: User) -> str:
        """Describe `user` for the error message, or return "" if it does not prevent erasing."""
        if isinstance(user, MDNode):
            label = _enclosing_label(user)
            return label if label in reachable_labels() else ""
        part = user._containing_text()
        if part is None:
            return "an instruction that is in no block"
        owner = part.entity
        return owner.reference if isinstance(owner, GlobalValue) and owner not in to_erase else ""

    for value in to_erase:
        # This first test avoids parsing the bodies that are about to be erased.
        parts = module._mentions.texts_with_users(value, leave_unread=to_erase)
        if all(part is not None and part.entity in to_erase for part in parts):
            continue
        for user in value.users:
            if description := describe_if_staying(user):
                raise EditError(
                    f"cannot erase {value.reference}: it is still used by {description}"
                )


def _enclosing_label(node: MDNode) -> str:
    """Return the label of `node`, or of the outermost node that contains it inline."""
    return _enclosing_label(node._outer) if node._outer else node._label
