"""The intrinsics of back ends, such as `llvm.x86.*`, which are too many for the table.

An older LLVM takes one that it does not know for an external function. So one goes down only if
the module had it in that version, or if it is known not to have changed.
"""

from __future__ import annotations

import re

from kernelpass.ir import (
    I32,
    VOID,
    Builder,
    Function,
    FunctionType,
    Module,
    PointerType,
    Type,
    calls_of,
    integer_value,
    intrinsics,
    opcodes,
)

Declared = tuple[tuple[str, FunctionType], ...]  # by their names without types

_BACK_ENDS = opcodes.words(
    """aarch64 amdgcn arm avr bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86
    xcore"""
)
_UNCHANGED = re.compile(
    r"""llvm\.(
      x86\.(?!sse\.cvt\w*pi|ssse3\.[\w.]+(?<!128)$)
        (sse[23]?|ssse3|sse4[12]|avx2?|bmi|aesni)\.[\w.]+
    | x86\.(pclmulqdq|rdtscp?|addcarry\.\d+|subborrow\.\d+|vcvtps2ph\.\d+)
    | nvvm\.read\.ptx\.sreg\.(n?(tid|ctaid)\.[xyz]|warpsize|laneid|clock(64)?)
    | nvvm\.(barrier0|bar\.warp\.sync|membar\.(cta|gl|sys)|(shfl|vote)\.[\w.]*sync[\w.]*)
    | amdgcn\.(work(item|group)\.id\.[xyz]|(dispatch|implicitarg|kernarg\.segment|queue)\.ptr)
    | amdgcn\.(s\.barrier|wave\.barrier|mbcnt\.(lo|hi)|ballot|is\.(shared|private)|ds\.b?permute)
    | amdgcn\.(rcp|rsq|fract|sin|cos|readfirstlane|readlane|writelane)
    )""",
    re.VERBOSE,
)
_LANE_ACCESSES = ("llvm.amdgcn.readfirstlane", "llvm.amdgcn.readlane", "llvm.amdgcn.writelane")
_FIRST_WITH_TYPED_LANE_ACCESSES, _FIRST_WITH_NUMBERED_BARRIERS = 19, 21


def of(module: Module) -> list[Function]:
    named = (each for each in module.functions if each.name.startswith("llvm."))
    return [each for each in named if each.name.split(".")[1] in _BACK_ENDS]


def declared_in(module: Module) -> Declared:
    return tuple((intrinsics.base_name(each), each.function_type) for each in of(module))


def as_declared(function: Function, declared: Declared) -> FunctionType | None:
    """Its type among those, if one differs at most in what its pointers point to."""
    key = intrinsics.base_name(function), _without_pointees(function.function_type)
    return next(
        (type_ for name, type_ in declared if (name, _without_pointees(type_)) == key), None
    )


def _without_pointees(type_: FunctionType) -> list[Type]:
    return [
        each.with_scalar(PointerType(None, each.scalar.address_space))
        if isinstance(each.scalar, PointerType)
        else each
        for each in (type_.result, *type_.parameters)
    ]


def is_unchanged(function: Function) -> bool:
    return bool(_UNCHANGED.fullmatch(intrinsics.base_name(function)))


def lower(module: Module, version: int, declared: Declared) -> None:
    barrier = module.get_function("llvm.nvvm.barrier.cta.sync.aligned.all")
    if barrier and version < _FIRST_WITH_NUMBERED_BARRIERS:
        for call in calls_of(barrier):
            if integer_value(call.arguments[0]) == 0:
                first = module.declare("llvm.nvvm.barrier0", FunctionType(VOID, []))
                Builder.before(call.instruction).call(first)
                call.instruction.erase()
    for function in of(module):
        name = intrinsics.base_name(function)
        is_known = is_unchanged(function) or as_declared(function, declared) is not None
        if name in _LANE_ACCESSES and version < _FIRST_WITH_TYPED_LANE_ACCESSES:
            is_known = function.return_type == I32
            function.name = name if is_known else function.name
        if not is_known and function.is_used:
            raise function.error(f"{function.reference} may be another or none in LLVM {version}")
        if not is_known:
            function.erase()
