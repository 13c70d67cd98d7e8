"""The variables that a driver must see as variables: the strings of `printf`, and samplers."""

from __future__ import annotations

from collections.abc import Iterator

from kernelpass import ir
from kernelpass.analysis.calls import calls_in
from kernelpass.analysis.itanium import parameter_names
from kernelpass.analysis.opencl.handle_types import spelled_handle
from kernelpass.analysis.value_flow import Slot, ValueFlow

_OTHER_PRINTFS = ("_Z6printf", "__spirv_ocl_printf", "_Z18__spirv_ocl_printf")


def is_printf(function: ir.Function | None) -> bool:
    if function is None or not function.is_declaration:
        return False
    return function.name == "printf" or function.name.startswith(_OTHER_PRINTFS)


def printed_strings(module: ir.Module) -> set[ir.GlobalVariable]:
    """Formats, and what `%s` may print: OpenCL wants both known when it compiles."""
    calls = [call for each in filter(is_printf, module.functions) for call in ir.calls_of(each)]
    formats = _origins([each for call in calls for each in call.arguments[:1]])
    others = _origins(
        [
            each
            for call in calls
            for each in call.arguments[1:]
            if isinstance(each.type, ir.PointerType)
        ]
    )
    return {each for each in (*formats, *filter(_is_text, others)) if each.is_constant}


def samplers(module: ir.Module) -> set[ir.GlobalVariable]:
    """Clang makes no variable for a sampler, but other front ends do."""
    variables = module.global_variables
    lone = {each for each in variables if each.is_constant and _may_be_sampler(each)}
    users = {
        user.function for each in lone for user in each.users if isinstance(user, ir.Instruction)
    }
    passed = [each for user in users for call in calls_in(user) for each in _sampler_operands(call)]
    return {*filter(_has_sampler_type, variables), *lone.intersection(_origins(passed, True))}


def _is_text(variable: ir.GlobalVariable) -> bool:
    return isinstance(variable.value_type, ir.ArrayType) and variable.value_type.element == ir.I8


def _may_be_sampler(variable: ir.GlobalVariable) -> bool:
    return variable.value_type == ir.I32 or isinstance(variable.value_type, ir.PointerType)


def _has_sampler_type(variable: ir.GlobalVariable) -> bool:
    type_ = variable.value_type
    return bool(spelled_handle(type_)) or (
        isinstance(type_, ir.StructType) and type_.name.startswith("spirv.")
    )


def _sampler_operands(call: ir.Call) -> list[ir.Value]:
    name = call.target.name if call.target else ""
    if name == "__translate_sampler_initializer":
        return list(call.arguments)
    names = parameter_names(name) if "ocl_sampler" in name else None
    pairs = zip(call.arguments[::-1], (names or [])[::-1], strict=False)
    return [argument for argument, type_name in pairs if type_name == "ocl_sampler"]


def _origins(values: list[ir.Value], through_loads: bool = False) -> Iterator[ir.GlobalVariable]:
    flow = ValueFlow()
    pending: list[ir.Value | Slot] = list(values)
    seen = set()
    while pending:
        if (node := pending.pop()) in seen:
            continue
        seen.add(node)
        if isinstance(node, ir.GlobalVariable):
            yield node
        elif isinstance(node, ir.ConstantExpression):
            pending += node.operands
        elif gep := ir.GetElementPtr.of(node):
            pending.append(gep.pointer)
        elif (
            through_loads
            and (load := ir.Load.of(node))
            and isinstance(load.pointer, ir.GlobalVariable)
        ):
            yield load.pointer
        else:
            pending += flow.sources(node)
