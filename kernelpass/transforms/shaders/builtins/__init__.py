"""Replace the calls of OpenCL's built-in functions with instructions and shader operations."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.itanium import Symbol
from kernelpass.analysis.opencl.builtin_names import builtin_symbol
from kernelpass.analysis.opencl.handle_types import signature_with_handles
from kernelpass.transforms.builtins.tables import without_suffixes
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins import (
    address_spaces,
    async_copies,
    atomics,
    barriers,
    bit_fields,
    clocks,
    conversions,
    dot_products,
    images,
    integers,
    library_calls,
    mathematics,
    relations,
    sub_groups,
    vector_accesses,
    vectors,
    work_groups,
    work_items,
)
from kernelpass.transforms.shaders.builtins.call import Call, Rule, Table

RULES = Table(
    address_spaces.RULES,
    async_copies.RULES,
    atomics.RULES,
    barriers.RULES,
    bit_fields.RULES,
    clocks.RULES,
    conversions.RULES,
    dot_products.RULES,
    images.RULES,
    integers.RULES,
    library_calls.RULES,
    mathematics.RULES,
    relations.RULES,
    sub_groups.RULES,
    vector_accesses.RULES,
    vectors.RULES,
    work_groups.RULES,
    work_items.RULES,
)


def lower_builtins(module: ir.Module) -> None:
    """Lower each call of a built-in function that has a rule, and leave the other calls."""
    context = Context(module)
    while True:
        helper_count = len(context.helpers)
        for function in module.functions:
            if rule := find_rule(function):
                for site in ir.calls_of(function):
                    _lower_call(context, site, function, rule)
        # A function that a rule has copied from the device library may call further built-ins.
        if len(context.helpers) == helper_count:
            return


def find_rule(function: ir.Function) -> Rule | None:
    symbol = _symbol_of(function)
    if symbol is None:
        return None
    size_t = ir.IntType(function.module.data_layout.pointer_bits())
    name, types = symbol.path[0], signature_with_handles(function)
    for key in (name, without_suffixes(name)):
        if rule := RULES.find(key, types, function.function_type.variadic, size_t):
            return rule
    return None


def _symbol_of(function: ir.Function) -> Symbol | None:
    """An intrinsic can have a rule too, under its name without the type suffixes."""
    if intrinsic := ir.intrinsics.base_name(function):
        return Symbol((intrinsic,), ())
    return builtin_symbol(function)


def _lower_call(context: Context, site: ir.Call, function: ir.Function, rule: Rule) -> None:
    instruction, symbol = site.instruction, _symbol_of(function)
    assert symbol
    if site.function_type != function.function_type:
        message = f"{function.reference} is called with another type than its own"
        raise RefusalError(message, instruction)
    result_type, *parameter_types = signature_with_handles(function)
    emit = Emitter(ir.Builder.before(instruction), context)
    name, arguments = symbol.path[0], site.arguments
    call = Call(emit, name, result_type, arguments, parameter_types, symbol.parameters, instruction)
    try:
        result = rule(call)
    except RefusalError as refusal:
        refusal.place = refusal.place or instruction
        raise
    if instruction.is_used:
        assert result is not None
        instruction.replace_uses_with(result)
    instruction.erase()
