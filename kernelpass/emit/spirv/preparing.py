"""Make the copy of a module that the writer sees."""

from __future__ import annotations

from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import (
    I32,
    VOID,
    ArrayType,
    Builder,
    ConstantExpression,
    Function,
    FunctionType,
    GetElementPtr,
    GlobalAlias,
    GlobalVariable,
    Instruction,
    Load,
    Module,
    Value,
    VectorType,
    calls_of,
    constant,
    definitions_in,
    poison,
    unfold_operands,
    zero,
)
from kernelpass.transforms.kernel_wrappers import wrap_kernels
from kernelpass.transforms.legalizing.driver import legalize

BUILT_IN_PREFIX = "__spirv_BuiltIn"
_LOCAL_MEMORY = 3
_TRAPS = ("llvm.trap", "llvm.ubsantrap")
# Every module that uses such a function has the same copy, and no function has an address.
_COPIED_WHERE_USED = ("linkonce_odr", "available_externally")


def prepared_copy(module: Module) -> Module:
    copy = Module(str(module), module.source.path, is_generated=True)
    defined = [each for each in copy.functions if not each.is_declaration]
    for function in defined:
        if function.linkage in _COPIED_WHERE_USED and not is_kernel(function):
            function.linkage = "internal"
    for alias in copy.aliases:
        if alias.function and not (
            alias.is_local or alias.is_replaceable or is_kernel(alias.function)
        ):
            _forward(alias, alias.function)
    for name in _TRAPS:
        for call in calls_of(trap) if (trap := copy.get_function(name)) else ():
            _return_at(call.instruction)
    # Nothing may call an entry point.
    wrap_kernels({each: () for each in defined if is_kernel(each) and calls_of(each)}, inline=False)
    for variable in copy.global_variables:
        if variable.name.startswith(BUILT_IN_PREFIX) and variable.is_declaration:
            _load_by_calls(variable)
    legalize(copy)
    for variable in copy.global_variables:
        if variable.address_space == _LOCAL_MEMORY:
            _unfold_uses(variable)  # each work-group has its own, so its address is no constant
    return copy


def _forward(alias: GlobalAlias, target: Function) -> None:
    """SPIR-V exports a function under one name only."""
    name, module = alias.name, alias.module
    alias.replace_uses_with(alias.aliasee)
    alias.erase()
    made = module.add_function(
        name, target.function_type, calling_convention=target.calling_convention
    )
    for own, original in zip(made.arguments, target.arguments, strict=True):
        own.attributes = original.attributes
    builder = Builder.at_end(made.add_block())
    result = builder.call(target, made.arguments)
    builder.ret(None if result.type is VOID else result)


def _return_at(trap: Instruction) -> None:
    """OpenCL cannot abort. Were a trap unreachable, a driver would remove the check before it."""
    block, result = trap.block, trap.function.return_type
    block.split(trap)
    trap.erase()
    assert block.terminator
    block.terminator.erase()
    Builder.at_end(block).ret(None if result is VOID else zero(result))


def _unfold_uses(variable: GlobalVariable) -> None:
    def leads_to_it(expression: ConstantExpression) -> bool:
        return variable in definitions_in(expression.operands)

    for user in variable.users:
        if isinstance(user, Instruction):
            unfold_operands(user, leads_to_it)


def _load_by_calls(variable: GlobalVariable) -> None:
    """A built-in variable has no address in SPIR-V, so ask the function of that name instead."""
    _unfold_uses(variable)
    pending: list[tuple[Value, Value]] = [(variable, constant(I32, 0))]  # each with its offset
    done = []
    for pointer, offset in pending:
        assert isinstance(pointer, GlobalVariable | Instruction)
        for user in pointer.users:
            if not isinstance(user, Instruction):
                continue
            if Load.of(user):
                user.replace_uses_with(_loaded(user, variable, offset))
            elif gep := GetElementPtr.of(user):
                pending.append((user, _moved(gep, offset)))
            elif user.opcode in ("bitcast", "addrspacecast"):
                pending.append((user, offset))
            else:
                raise RefusalError(f"{variable.reference} can only be loaded", user)
            done.append(user)
    for instruction in reversed(done):
        instruction.erase()


def _moved(gep: GetElementPtr, offset: Value) -> Value:
    builder, layout = Builder.before(gep.instruction), gep.instruction.function.module.data_layout
    type_: object = ArrayType(gep.source_type, 0)
    for index in gep.indices:
        if not isinstance(type_, ArrayType | VectorType):
            raise RefusalError("a built-in variable is no struct", gep.instruction)
        type_ = type_.element
        narrow = (
            index
            if index.type == I32
            else builder.cast("trunc" if layout.bits_of(index.type) > 32 else "sext", index, I32)
        )
        offset = builder.binary("add", offset, builder.binary("mul", narrow, layout.size_of(type_)))
    return offset


def _loaded(load: Instruction, variable: GlobalVariable, offset: Value) -> Value:
    builder, whole = Builder.before(load), variable.value_type
    lane = whole.element if isinstance(whole, ArrayType | VectorType) else whole
    if load.type.scalar != lane:
        raise RefusalError(f"{variable.reference} holds {lane}", load)
    # The spelling tells it from the variable, and leaves the name to the rule as it is.
    name, parameters = f"_Z{len(variable.name)}{variable.name}", [I32] * (lane != whole)
    getter = variable.module.declare(
        name + ("i" if parameters else "v"), FunctionType(lane, parameters)
    )
    if not parameters:
        return builder.call(getter)
    first = builder.binary("udiv", offset, variable.module.data_layout.size_of(lane))
    if not isinstance(load.type, VectorType):
        return builder.call(getter, [first])
    vector: Value = poison(load.type)
    for index in range(load.type.count):
        vector = builder.insert_element(
            vector, builder.call(getter, [builder.binary("add", first, index)]), index
        )
    return vector
