"""Call the functions of the device library, whose source is in `kernelpass/library`.

A function is copied into the module when it is first called, with all that it calls in turn. So a
module that calls none reads no file. The copies may call OpenCL's built-in functions, and
`lower_builtins` goes on until it has lowered those too.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.library.copying import BodyCopier, type_in
from kernelpass.transforms.shaders.operations import call_operation, operation_of

_COMPILED = Path(__file__).parents[3] / "library/compiled"


def call_library(emit: Emitter, name: str, *arguments: ir.Value | int | float) -> ir.Instruction:
    """Call the library's function of this name. A Python number takes its parameter's type."""
    function = library_functions()[name]
    values = [
        argument if isinstance(argument, ir.Value) else ir.constant(parameter.type, argument)
        for argument, parameter in zip(arguments, function.arguments, strict=True)
    ]
    return _call(emit, function, values)


@cache
def library_functions() -> dict[str, ir.Function]:
    """Map the names of the functions that are not `static` to their definitions."""
    functions = {}
    for path in sorted(_COMPILED.glob("*.ll")):
        for function in ir.Module(path.read_text(), str(path)).functions:
            if not (function.is_declaration or function.is_local):
                functions[function.name] = function
    return functions


def _call(emit: Emitter, callee: ir.Function, arguments: list[ir.Value]) -> ir.Instruction:
    """Emit a call of a function that a file of the library defines or declares."""
    if callee.is_declaration:
        callee = library_functions().get(callee.name, callee)
    if callee.is_declaration:
        return _call_declaration(emit, callee, arguments)

    def copy_body(body: Emitter, *parameters: ir.Value) -> None:
        BodyCopier(body, _call).copy(callee, parameters)

    for argument, parameter in zip(arguments, callee.arguments, strict=True):
        assert _fits(argument.type, parameter.type), (callee.name, argument, parameter)
    # Static functions of different files may have the same name.
    name = f"{Path(callee.module.source.path).stem}.{callee.name}"
    return emit.call_helper(name, type_in(emit, callee.return_type), arguments, copy_body)


def _fits(argument: ir.Type, parameter: ir.Type) -> bool:
    """A typed pointer may have any pointee. It is not cast, so that its slot can be promoted."""
    if isinstance(argument, ir.PointerType) and isinstance(parameter, ir.PointerType):
        return argument.address_space == parameter.address_space
    return argument == parameter


def _call_declaration(
    emit: Emitter, callee: ir.Function, arguments: list[ir.Value]
) -> ir.Instruction:
    """Call a shader operation, an intrinsic or a built-in function."""
    result_type = type_in(emit, callee.return_type)
    if operation := operation_of(callee):
        return call_operation(emit, operation, result_type, *arguments)
    type_ = ir.FunctionType(result_type, [argument.type for argument in arguments])
    if intrinsic := ir.intrinsics.base_name(callee):
        if intrinsic in ("llvm.memcpy", "llvm.memset"):
            overloads = [value.type for value in arguments if value.type not in (ir.I1, ir.I8)]
            return ir.intrinsics.call_intrinsic(emit, intrinsic, overloads, type_, arguments)
        return emit.call(emit.module.declare(callee.name, type_), arguments)
    # The module may define a function of this name itself, so the declaration is a new one.
    module, declarations = emit.module, emit.context.helpers
    if (callee.name, type_) not in declarations:
        declarations[callee.name, type_] = module.add_function(
            module.fresh_name(callee.name), type_, calling_convention="spir_func"
        )
    return emit.call(declarations[callee.name, type_], arguments)
