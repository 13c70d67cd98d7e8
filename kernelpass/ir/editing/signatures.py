"""Change the type of a function. No other file does, and these functions leave its calls alone.

`transforms/signatures.py` adds the checks and updates the calls.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from kernelpass.ir.attributes import NO_ATTRIBUTES
from kernelpass.ir.code.argument import Argument, Parameter
from kernelpass.ir.code.call import Call
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import drop_from_debug_info
from kernelpass.ir.syntax.lexer import UNNUMBERED, canonical
from kernelpass.ir.types import Type, check_type


def set_arguments(function: Function, arguments: Sequence[Argument | Type]) -> None:
    """Each is one that it has, or the type of a new one. Those that go must be unused."""
    for each in arguments:
        if not isinstance(each, Argument):
            check_type(each, function.module)
    body, header = function._body, function._header
    # Before LLVM 18, a numbered argument cannot follow one whose number the text leaves out.
    gap = " " if all(argument._parameter.gap for argument in function.arguments) else ""
    with function._changing_type():
        header.touch()
        body.touch()
        for gone in (each for each in function.arguments if each not in arguments):
            drop_from_debug_info(gone)
            body.release(gone)
        function._arguments = tuple(
            each
            if isinstance(each, Argument)
            else Argument(function, 0, Parameter(each, gap=gap), UNNUMBERED)
            for each in arguments
        )
        for index, each in enumerate(function._arguments):
            if not index or not each._index:
                each._parameter = each._parameter._replace(lead=" " * bool(index))
            each._index = index
        header.parameters = header.parameters._replace(end="")
        function._function_type = None
        body.numbers_are_stale = True


def set_result(function: Function, type_: Type) -> None:
    check_type(type_, function.module)
    with function._changing_type():
        function._header.change_head(attributes=NO_ATTRIBUTES, type=type_)
        function._function_type = None


def set_argument_type(argument: Argument, type_: Type) -> None:
    """Give an argument another type, and no attributes. The caller must update its users."""
    argument._declare(type_, NO_ATTRIBUTES)


def create_replacement(
    function: Function,
    new_name: str,
    argument_types: Mapping[int, Type],
    result: Type | None = None,
) -> Function:
    """Rename `function`, and put a declaration with its old name, header and comments before it.

    The arguments in `argument_types` have those types there, and so has a `result`.
    Uses stay with `function`.
    """
    module, name = function.module, function.name
    replacement = Function(module, function._reference)
    replacement._header = function._header.copy_for(replacement)
    function.name = new_name
    if not name:
        replacement._reference = module._symbols.claim(name)
    replacement._take_after(function)
    module._symbols.by_reference[canonical(replacement._reference)] = replacement
    module._entities.insert(replacement, before=function)
    replacement._is_placed = True
    replacement._lead, function._lead = function._lead, module.dialect.newline * 2
    replacement._trail, function._trail = function._trail, ""
    for index, type_ in argument_types.items():
        argument = replacement._arguments[index]
        argument._declare(type_, argument.attributes)
    if result is not None and result != function.return_type:
        replacement._header.change_head(type=result)
    return replacement


def call_with_new_result(old: Call, callee: Function) -> Instruction:
    """A call like `old` that stands before it, once `callee` has another result."""
    new = old.instruction.clone()
    new._reference = UNNUMBERED
    new._attached = tuple(pair for pair in new._attached if pair[0] in ("dbg", "prof"))
    new._reshape(type=callee.return_type, flags=(), spelling=type(new._shape.spelling)())
    old.instruction.block.insert(new, old.instruction)
    call = Call(new)
    signature = call._signature._replace(
        function_type=callee.function_type,
        return_attributes=NO_ATTRIBUTES,
        argument_attributes=tuple(each.without("returned") for each in call.argument_attributes),
    )
    call._rewrite(signature, (callee, *call.arguments))
    return new
