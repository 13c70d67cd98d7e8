"""Turn loads of `__spirv_BuiltIn*` variables into calls of the functions with the same names.

A built-in variable is in SPIR-V's Input storage class, to which no other pointer can be cast.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis import itanium
from kernelpass.analysis.addresses import steps_of
from kernelpass.transforms.refusal import RefusalError

_PREFIX = "__spirv_BuiltIn"


def replace_builtin_variables(module: ir.Module) -> None:
    for variable in module.global_variables:
        if variable.name.startswith(_PREFIX) and variable.is_declaration:
            _replace_loads(variable)


def _replace_loads(variable: ir.GlobalVariable) -> None:
    """Replace the loads from a variable, and erase the casts and GEPs that lead to them."""
    for user in variable.users:
        if isinstance(user, ir.Instruction):
            ir.unfold_uses(user, {variable: variable})
    # The queue holds each pointer into the variable, with its offset in bytes.
    queue: list[tuple[ir.Definition, ir.Value]] = [(variable, ir.constant(ir.I32, 0))]
    replaced = []
    for pointer, offset in queue:  # The list grows during the loop.
        for user in pointer.users:
            if not isinstance(user, ir.Instruction):
                continue
            if ir.Load.of(user):
                user.replace_uses_with(_call_getter(user, variable, offset))
            elif gep := ir.GetElementPtr.of(user):
                queue.append((user, _offset_after(gep, offset)))
            elif user.opcode in ("bitcast", "addrspacecast"):
                queue.append((user, offset))
            else:
                raise RefusalError(f"{variable.reference} can only be loaded", user)
            replaced.append(user)
    for instruction in reversed(replaced):
        instruction.erase()


def _offset_after(gep: ir.GetElementPtr, offset: ir.Value) -> ir.Value:
    """Emit the sum of `offset` and the byte offset of a GEP, as an `i32`."""
    builder = ir.Builder.before(gep.instruction)
    layout = builder.module.data_layout
    for index, size in steps_of(gep, layout):
        distance: ir.Value = ir.constant(ir.I32, size % (1 << 32))
        if index is not None:
            if index.type != ir.I32:
                opcode = "trunc" if layout.bits_of(index.type) > 32 else "sext"
                index = builder.cast(opcode, index, ir.I32)
            distance = builder.binary("mul", index, distance)
        offset = builder.binary("add", offset, distance)
    return offset


def _call_getter(load: ir.Instruction, variable: ir.GlobalVariable, offset: ir.Value) -> ir.Value:
    """Emit the calls that give what `load` reads at a byte offset in the variable."""
    builder = ir.Builder.before(load)
    module = variable.module
    lane_type = variable.value_type
    has_lanes = isinstance(lane_type, ir.ArrayType | ir.VectorType)
    if isinstance(lane_type, ir.ArrayType | ir.VectorType):
        lane_type = lane_type.element
    if load.type.scalar != lane_type:
        raise RefusalError(f"{variable.reference} holds {lane_type}", load)
    # The getter's name is mangled, so it does not clash with the variable's.
    name = itanium.mangle(itanium.Symbol((variable.name,), ("i",) if has_lanes else ()))
    getter = module.declare(name, ir.FunctionType(lane_type, [ir.I32] if has_lanes else []))
    if not has_lanes:
        return builder.call(getter)
    first_lane = builder.binary("udiv", offset, module.data_layout.size_of(lane_type))
    if not isinstance(load.type, ir.VectorType):
        return builder.call(getter, [first_lane])
    vector: ir.Value = ir.poison(load.type)
    for index in range(load.type.count):
        lane = builder.call(getter, [builder.binary("add", first_lane, index)])
        vector = builder.insert_element(vector, lane, index)
    return vector
