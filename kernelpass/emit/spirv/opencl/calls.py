"""The rule for a call, whose callee is an intrinsic, a built-in function or any other function."""

from __future__ import annotations

from functools import cache, partial

from kernelpass import ir
from kernelpass.emit.spirv.opencl import intrinsics
from kernelpass.emit.spirv.opencl.builtins import find_builtin
from kernelpass.emit.spirv.opencl.builtins.call import Table
from kernelpass.emit.spirv.opencl.context import ModuleContext
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.emit.spirv.opencl.parameters import parameter_pointee
from kernelpass.transforms import refusal_reasons
from kernelpass.transforms.refusal import RefusalError


class CallRule:
    """The rule for the calls of one module, which looks each declaration up once."""

    def __init__(self, context: ModuleContext, table: Table) -> None:
        self._find_builtin = cache(partial(find_builtin, table, context))

    def __call__(self, writer: OpenCLWriter, instruction: ir.Instruction) -> int | None:
        site = ir.Call(instruction)
        callee = site.target
        if isinstance(site.callee, ir.InlineAsm):
            raise RefusalError(refusal_reasons.INLINE_ASSEMBLY)
        if callee is None or ir.replaceable_alias(site.callee):
            raise RefusalError(refusal_reasons.INDIRECT_CALL)
        if any(tag != "convergencectrl" for tag, _ in site.bundles):
            raise RefusalError("there is no rule for operand bundles")
        if callee.is_declaration:
            if builtin := self._find_builtin(callee):
                return builtin.write_call(writer, site)
            if intrinsic_rule := intrinsics.find_rule(callee):
                return intrinsic_rule(writer, site)
            # Only an entry point can forbid contraction, and the imported code may not allow it.
            writer.forbids_contraction = True
        return _function_call(writer, site, callee)


def _function_call(writer: OpenCLWriter, site: ir.Call, callee: ir.Function) -> int | None:
    """Write an `OpFunctionCall`, and return the id of its result, or None if it returns void."""
    result_type = writer.context.return_type(callee)
    if (
        callee.function_type.variadic
        or len(callee.arguments) != len(site.arguments)
        or writer.types.id(result_type) != writer.types.id(writer.type_of(site.instruction))
    ):
        raise RefusalError(
            f"{callee.reference} is variadic, or called with another type than its own"
        )
    arguments = []
    for argument, parameter in zip(site.arguments, callee.arguments, strict=True):
        type_ = writer.type_of(parameter)
        is_same_type = writer.types.id(type_) == writer.types.id(writer.type_of(argument))
        if isinstance(type_, ir.PointerType) and is_same_type:
            arguments.append(writer.pointer_to(argument, parameter_pointee(parameter)))
        else:
            arguments.append(writer.id_as(argument, type_))
    writer.callees[callee] = None
    function_id = writer.context.function_id(callee)
    result = writer.emit("FunctionCall", result_type, function_id, *arguments)
    return None if result_type == ir.VOID else result
