"""Lower the remaining intrinsics, and the arithmetic that Vulkan lacks or leaves undefined."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.shaders.operations import MAX_LANES, glsl

_GLSL = {
    "llvm.fmuladd": "Fma",
    "llvm.fabs": "FAbs",
    "llvm.floor": "Floor",
    "llvm.ceil": "Ceil",
    "llvm.trunc": "Trunc",
    "llvm.rint": "RoundEven",
    "llvm.minnum": "NMin",
    "llvm.maxnum": "NMax",
    "llvm.smax": "SMax",
    "llvm.smin": "SMin",
    "llvm.umax": "UMax",
    "llvm.umin": "UMin",
}


def lower_arithmetic(module: ir.Module) -> None:
    context = Context(module, MAX_LANES)
    for function in module.functions:
        for old in function.instructions:
            if old.kind not in _GLSL and old.kind not in ("srem", "llvm.abs"):
                continue
            emit = Emitter(ir.Builder.before(old), context)
            if old.kind == "srem":
                left, right = old.operands
                new = emit.op("sub", left, emit.op("mul", emit.op("sdiv", left, right), right))
            elif old.kind == "llvm.abs":
                new = glsl(emit, "SAbs", old.type, old.inputs[0])
            else:
                new = glsl(emit, _GLSL[old.kind], old.type, *ir.Call(old).arguments)
            old.replace_with(new)
