"""Read the calls of group functions, whose `__spirv_*` forms serve both kinds of group."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import GroupOperation, Scope
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins.call import Call

SCANS = "{reduce,scan_inclusive,scan_exclusive}"
ARITHMETIC = "{add,mul,min,max}"
BITWISE = "{and,or,xor,logical_and,logical_or,logical_xor}"


class Scan(NamedTuple):
    """A reduction or a scan. The operator is SPIR-V's, such as `IAdd` or `LogicalOr`."""

    operator: str
    operation: GroupOperation
    value: ir.Value


def is_spirv(call: Call) -> bool:
    return call.name.startswith("__spirv_")


def instruction_name(call: Call) -> str:
    """Return the instruction that a name such as `__spirv_GroupIAdd` stands for."""
    return call.name.removeprefix("__spirv_").partition("_")[0]


def execution_scope(call: Call) -> Scope:
    """Return the group that takes part in a call of a `__spirv_Group*` function."""
    scope = call.required_constant(0)
    if "NonUniform" in call.name and scope != Scope.SUBGROUP:
        raise RefusalError(f"the scope of {call.name} must be a sub-group")
    if scope not in (Scope.WORKGROUP, Scope.SUBGROUP):
        raise RefusalError(f"the scope of {call.name} must be a work-group or a sub-group")
    return Scope(scope)


def to_boolean(emit: Emitter, value: ir.Value) -> ir.Value:
    return value if value.type == ir.I1 else emit.icmp("ne", value, 0)


def from_boolean(emit: Emitter, value: ir.Value, type_: ir.Type) -> ir.Value:
    return value if value.type == type_ else emit.cast("zext", value, type_)


def group_operation(call: Call, is_clustered: bool = False) -> GroupOperation:
    """Return the operation that the name states, or the second argument of a `__spirv_*` call."""
    if is_spirv(call):
        number = call.required_constant(1)
        is_known = number <= GroupOperation.CLUSTERED_REDUCE
        if not is_known or is_clustered != (number == GroupOperation.CLUSTERED_REDUCE):
            raise RefusalError(f"{call.name} cannot do the group operation {number}")
        return GroupOperation(number)
    if "inclusive" in call.name:
        return GroupOperation.INCLUSIVE_SCAN
    if "exclusive" in call.name:
        return GroupOperation.EXCLUSIVE_SCAN
    return GroupOperation.CLUSTERED_REDUCE if "clustered" in call.name else GroupOperation.REDUCE


def scan_of(call: Call) -> Scan:
    """Describe a call of a reduction or a scan. The value of a logical one is made an `i1`."""
    if is_spirv(call):
        operator = instruction_name(call).removeprefix("Group").removeprefix("NonUniform")
        operation = group_operation(call, is_clustered=len(call.arguments) == 4)
        return Scan(operator.removesuffix("KHR"), operation, call.arguments[2])
    operator, value = call.name.rpartition("_")[2].title(), call.arguments[0]
    if "logical" in call.name:
        if call.result_type != ir.I32:
            raise call.wrong_types()
        family, value = "Logical", to_boolean(call.writer, value)
    elif operator in ("And", "Or", "Xor"):
        family = "Bitwise"
    elif isinstance(call.result_type.scalar, ir.FloatType):
        family = "F"
    elif operator in ("Min", "Max"):
        family = "S" if call.is_signed(0) else "U"
    else:
        family = "I"
    return Scan(family + operator, group_operation(call), value)
