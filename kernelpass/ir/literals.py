"""Constants made from Python numbers."""

from __future__ import annotations

from kernelpass.errors import EditError
from kernelpass.ir.constants import Constant, Literal
from kernelpass.ir.types import IntType, Type


def constant(type_: Type, value: float) -> Constant:
    """`value` as a constant of `type_`, which must be able to hold it."""
    if not isinstance(type_, IntType) or not isinstance(value, int):
        raise EditError(f"{value} is not a constant of type {type_}")
    if not -(1 << type_.bits - 1) <= value < 1 << type_.bits:
        raise EditError(f"{value} would become {value % (1 << type_.bits)} as {type_}")
    if type_.bits == 1:
        return Literal(type_, "true" if value else "false")
    return Literal(type_, str(value - (1 << type_.bits) * (value >= 1 << type_.bits - 1)))
