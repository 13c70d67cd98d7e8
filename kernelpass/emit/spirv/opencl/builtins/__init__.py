"""Find the rule for one of OpenCL C's built-in functions, or for a `__spirv_*` function.

The latter come from SYCL, HIP and Julia, and their arguments are the operands of the instruction
in their name. A declaration is a built-in only if its name and its types match a rule. Any other
is an import, except that no driver defines a `__spirv_*` function.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.itanium import CppType
from kernelpass.analysis.opencl.builtin_names import builtin_symbol
from kernelpass.emit.spirv.opencl.builtins import (
    atomics,
    barriers,
    conversions,
    groups,
    images,
    integers,
    mathematics,
    memory,
    queues,
    relations,
    values,
    work_items,
)
from kernelpass.emit.spirv.opencl.builtins.call import Call, Rule, Table
from kernelpass.emit.spirv.opencl.context import ModuleContext
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.transforms.builtins.tables import without_suffixes
from kernelpass.transforms.refusal import RefusalError

RULES = Table(
    atomics.RULES,
    barriers.RULES,
    conversions.RULES,
    groups.RULES,
    images.RULES,
    integers.RULES,
    mathematics.RULES,
    memory.RULES,
    queues.RULES,
    relations.RULES,
    values.RULES,
    work_items.RULES,
)
_DEVICE_ENQUEUE = ("__enqueue_kernel", "__get_kernel_", "ndrange_")


class Builtin(NamedTuple):
    """A declaration that has matched a rule."""

    function: ir.Function
    rule: Rule
    name: str
    result_type: ir.Type
    parameter_types: Sequence[ir.Type]
    mangled_types: Sequence[CppType]

    def write_call(self, writer: OpenCLWriter, site: ir.Call) -> int | None:
        if site.function_type != self.function.function_type:
            raise RefusalError(
                f"{self.function.reference} is called with another type than its own"
            )
        types = (self.parameter_types, self.mangled_types)
        call = Call(writer, self.name, self.result_type, site.arguments, *types, site.instruction)
        result = self.rule(call)
        return None if self.result_type == ir.VOID else result


def find_builtin(table: Table, context: ModuleContext, function: ir.Function) -> Builtin | None:
    """Return the rule for a declaration, or None if it is an import or an intrinsic."""
    symbol = builtin_symbol(function)
    if symbol is None:
        return None
    name = symbol.path[0]
    result_type = context.return_type(function)
    parameter_types = [context.type_of(argument) for argument in function.arguments]
    types, is_variadic = (result_type, *parameter_types), function.function_type.variadic
    for key in (name, without_suffixes(name)):
        if rule := table.find(key, types, is_variadic, context.types.size_t):
            return Builtin(function, rule, name, result_type, parameter_types, symbol.parameters)
    if name.startswith(_DEVICE_ENQUEUE):
        raise RefusalError("there is no rule for enqueuing a kernel from the device")
    if name.startswith("__spirv_"):
        raise RefusalError(f"there is no rule for {name} with these types")
    return None
