"""The types that the rules for OpenCL's built-in functions share."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass import ir
from kernelpass.transforms.builtins.tables import BuiltinCall, BuiltinTable
from kernelpass.transforms.legalizing.emitting import Emitter

# The `writer` of a call is an emitter that stands before the call.
Call = BuiltinCall[Emitter]
# A rule returns the value that replaces the call, if the call has a result.
Rule = Callable[[Call], ir.Value | None]
Table = BuiltinTable[Rule]
