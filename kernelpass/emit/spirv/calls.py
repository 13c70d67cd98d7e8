"""A call is of an intrinsic, a built-in function, or any other function."""

from __future__ import annotations

from kernelpass.emit.spirv import builtins, intrinsics
from kernelpass.emit.spirv.functions import FunctionWriter
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import VOID, Call, InlineAsm, Instruction, replaceable_alias


def call(w: FunctionWriter, instruction: Instruction) -> int | None:
    site = Call(instruction)
    callee = site.target
    if callee is None or replaceable_alias(site.callee):
        what = "inline assembly" if isinstance(site.callee, InlineAsm) else "calls through pointers"
        raise RefusalError(f"SPIR-V has no {what}")
    if any(tag != "convergencectrl" for tag, _ in site.bundles):
        raise RefusalError("there is no rule for operand bundles")
    if callee.is_declaration and (
        rule := builtins.rule_for(w, callee) or intrinsics.rule_for(callee)
    ):
        return rule(w, site)
    result, parameters = w.shared.signature(callee)
    is_alike = w.types.of(result) == w.types.of(w.type_of(instruction)) and len(parameters) == len(
        site.arguments
    )
    if not is_alike or callee.function_type.variadic:
        raise RefusalError(
            f"{callee.reference} is variadic, or called with another type than its own"
        )
    arguments = [
        w.pointer(argument, pointee) if pointee else w.fit(argument, type_)
        for argument, (type_, pointee) in zip(site.arguments, parameters, strict=True)
    ]
    w.callees[callee] = None
    made = w.op("FunctionCall", result, w.shared.id_of(callee), *arguments)
    return None if result is VOID else made
