"""Find the variables that `physical-globals` must not move: the strings of `printf`, and samplers.

A driver needs their values when it compiles the module.
"""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.analysis.calls import calls_in
from kernelpass.analysis.itanium import parameter_names
from kernelpass.analysis.opencl.handle_types import spelled_handle
from kernelpass.analysis.reachability import reachable
from kernelpass.analysis.value_flow import Slot, ValueFlow

_OTHER_PRINTFS = ("_Z6printf", "__spirv_ocl_printf", "_Z18__spirv_ocl_printf")


def is_printf(function: ir.Function | None) -> bool:
    if function is None or not function.is_declaration:
        return False
    return function.name == "printf" or function.name.startswith(_OTHER_PRINTFS)


def printed_strings(module: ir.Module) -> set[ir.GlobalVariable]:
    """Return the constants that `printf` may get as its format, or as a string for `%s`."""
    formats: list[ir.Value] = []
    pointers: list[ir.Value] = []
    for printf in filter(is_printf, module.functions):
        for call in ir.calls_of(printf):
            formats += call.arguments[:1]
            for argument in call.arguments[1:]:
                if isinstance(argument.type, ir.PointerType):
                    pointers.append(argument)
    variables = _source_variables(formats)
    variables += filter(_is_string, _source_variables(pointers))
    return {variable for variable in variables if variable.is_constant}


def samplers(module: ir.Module) -> set[ir.GlobalVariable]:
    """Return the variables that have a sampler's type, and the constants that are passed as one.

    Clang makes no variable for a sampler, but other front ends do.
    """
    variables = module.global_variables
    candidates = {
        variable for variable in variables if variable.is_constant and _may_be_sampler(variable)
    }
    functions = {
        user.function
        for variable in candidates
        for user in variable.users
        if isinstance(user, ir.Instruction)
    }
    operands: list[ir.Value] = []
    for function in functions:
        for call in calls_in(function):
            operands += _sampler_operands(call)
    passed_as_samplers = candidates.intersection(_source_variables(operands, through_loads=True))
    return passed_as_samplers.union(filter(_has_sampler_type, variables))


def _is_string(variable: ir.GlobalVariable) -> bool:
    return isinstance(variable.value_type, ir.ArrayType) and variable.value_type.element == ir.I8


def _may_be_sampler(variable: ir.GlobalVariable) -> bool:
    return variable.value_type == ir.I32 or isinstance(variable.value_type, ir.PointerType)


def _has_sampler_type(variable: ir.GlobalVariable) -> bool:
    type_ = variable.value_type
    return bool(spelled_handle(type_)) or (
        isinstance(type_, ir.StructType) and type_.name.startswith("spirv.")
    )


def _sampler_operands(call: ir.Call) -> list[ir.Value]:
    """Return the arguments that a call takes as samplers, or as the initializer of a sampler."""
    name = call.target.name if call.target else ""
    if name == "__translate_sampler_initializer":
        return list(call.arguments)
    if "ocl_sampler" not in name:
        return []
    type_names = parameter_names(name) or []
    # The mangling omits a leading `sret` pointer or `this`, so count from the end.
    pairs = zip(call.arguments[::-1], type_names[::-1], strict=False)
    return [argument for argument, type_name in pairs if type_name == "ocl_sampler"]


def _source_variables(
    values: list[ir.Value], through_loads: bool = False
) -> list[ir.GlobalVariable]:
    """Return the variables whose addresses the values may be derived from.

    With `through_loads`, also return the variables that the values may be loaded from.
    """
    flow = ValueFlow()

    def sources(node: ir.Value | Slot) -> Iterable[ir.Value | Slot]:
        if isinstance(node, ir.GlobalVariable):
            return ()
        if isinstance(node, ir.ConstantExpression):
            return node.operands
        if gep := ir.GetElementPtr.of(node):
            return [gep.pointer]
        load = ir.Load.of(node)
        if through_loads and load and isinstance(load.pointer, ir.GlobalVariable):
            return [load.pointer]
        return flow.sources(node)

    roots: Iterable[ir.Value | Slot] = values
    return [node for node in reachable(roots, sources) if isinstance(node, ir.GlobalVariable)]
