"""Change the type of a function, without updating its calls.

No other file changes a function's type. `transforms/signatures.py` adds the checks and updates the
calls.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from kernelpass.ir.attributes import NO_ATTRIBUTES
from kernelpass.ir.code.argument import Argument, Parameter
from kernelpass.ir.code.call import Call
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import drop_from_debug_info
from kernelpass.ir.code.shape import Spelling
from kernelpass.ir.syntax.lexer import UNNUMBERED, canonical
from kernelpass.ir.types import Type, check_type


def set_arguments(function: Function, arguments: Sequence[Argument | Type]) -> None:
    """Replace the argument list. An item is an existing argument, or the type of a new one.

    The arguments that are left out must have no uses except in debug info.
    """
    for item in arguments:
        if not isinstance(item, Argument):
            check_type(item, function.module)
    body = function._body
    header = function._header
    # Before LLVM 18, a numbered argument cannot follow one whose number the text leaves out. So if
    # any number is left out, new arguments get an empty `gap`, which leaves theirs out too.
    gap = " " if all(argument._parameter.gap for argument in function.arguments) else ""
    with function._changing_type():
        header.touch()
        body.touch()
        for argument in function.arguments:
            if argument not in arguments:
                drop_from_debug_info(argument)
                body.release(argument)
        function._arguments = tuple(
            item
            if isinstance(item, Argument)
            else Argument(function, 0, Parameter(item, gap=gap), UNNUMBERED)
            for item in arguments
        )
        for index, argument in enumerate(function._arguments):
            # A space precedes every argument but the first. New arguments start with index 0.
            if index == 0:
                argument._parameter = argument._parameter._replace(lead="")
            elif argument._index == 0:
                argument._parameter = argument._parameter._replace(lead=" ")
            argument._index = index
        header.parameters = header.parameters._replace(end="")
        function._function_type = None
        body.numbers_are_stale = True


def set_result(function: Function, type_: Type) -> None:
    """Change the result type and drop its attributes. The caller must update each `ret`."""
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
    """Rename `function` to `new_name`, and return a new declaration that is placed before it.

    The declaration takes the old name, header and comments. `argument_types` maps the index of an
    argument to its new type, and `result` is the new result type. All uses stay with `function`.
    """
    module = function.module
    name = function.name
    replacement = Function(module, function._reference)
    replacement._header = function._header.copy_for(replacement)
    function.name = new_name
    if not name:
        replacement._reference = module._symbols.claim(name)
    replacement._copy_contents_of(function)
    module._symbols.by_reference[canonical(replacement._reference)] = replacement
    module._entities.insert(replacement, before=function)
    replacement._is_placed = True
    replacement._lead = function._lead
    replacement._trail = function._trail
    function._lead = module.dialect.newline * 2
    function._trail = ""
    for index, type_ in argument_types.items():
        argument = replacement._arguments[index]
        argument._declare(type_, argument.attributes)
    if result is not None and result != function.return_type:
        replacement._header.change_head(type=result)
    return replacement


def call_with_new_result(old: Call, callee: Function) -> Instruction:
    """Insert before `old` a copy of that call, which calls `callee` and has its result type.

    The copy drops the flags, attributes and metadata that may describe the old result.
    """
    new = old.instruction.clone()
    new._reference = UNNUMBERED
    new._attached = tuple((kind, node) for kind, node in new._attached if kind in ("dbg", "prof"))
    new._reshape(type=callee.return_type, flags=(), spelling=Spelling())
    old.instruction.block.insert(new, old.instruction)
    call = Call(new)
    signature = call._signature._replace(
        function_type=callee.function_type,
        return_attributes=NO_ATTRIBUTES,
        argument_attributes=tuple(
            attributes.without("returned") for attributes in call.argument_attributes
        ),
    )
    call._rewrite(signature, (callee, *call.arguments))
    return new
