"""Adapt a module's text to older versions of LLVM.

They need intrinsics to be declared and values to be numbered consecutively, and they have no
target extension types.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kernelpass.ir.module.module import Module
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import is_numbered, keyword, pattern
from kernelpass.ir.types import VOID, TargetType, Type

_DEFINED_NUMBER = pattern(r"(?m)^[ \t]*+(?:%(\d++) *=|(\d++):)")
_TARGET_LINE = pattern(r"target +(?:triple|datalayout)\b.*\n")
_TARGET_TYPE = pattern(keyword("target", r" *\(([^()]*)\)"))


def has_target_types(text: str) -> bool:
    """Return whether `text` has a target extension type, such as `target("spirv.Image")`."""
    return any(scan.matches(_TARGET_TYPE, text))


def declare_intrinsics(module: Module) -> None:
    """Add a declaration for each intrinsic that is called without one."""
    for function in module._symbols.undeclared_intrinsics():
        function._header.touch()


def number_consecutively(module: Module) -> None:
    """Renumber the functions whose unnamed values are not numbered from 0 without gaps."""
    for function in module.functions:
        if function.is_declaration:
            continue
        text = function._body.text
        numbers = [
            argument.reference[1:]
            for argument in function.arguments
            if is_numbered(argument.reference)
        ]
        first_line = text.lstrip().partition("\n")[0].partition(";")[0].rstrip()
        if not first_line.endswith(":"):
            numbers.append(str(len(numbers)))  # An entry block without a label takes a number.
        numbers += map("".join, _DEFINED_NUMBER.findall(text))
        if numbers != list(map(str, range(len(numbers)))):
            function._body.touch()
            function._body.renumber()


def number_globals_consecutively(module: Module) -> None:
    module._symbols.renumber()


def with_target_types_as(text: str, spelling_of: Callable[[TargetType], str]) -> str:
    """Replace each target extension type in `text` with what `spelling_of` returns for it.

    In the type that `spelling_of` receives, every type parameter is `void`.
    """

    def parse(arguments: str) -> TargetType:
        name, *items = (item.strip() for item in arguments.split(","))
        parameters: list[Type | int] = [int(item) if item.isdigit() else VOID for item in items]
        return TargetType(name.strip('"'), parameters)

    return scan.substitute(_TARGET_TYPE, lambda match: spelling_of(parse(match[1])), text)


def with_opaque_types(text: str, names: Sequence[str]) -> str:
    """Define opaque struct types with these names, after the `target` lines that must be first."""
    targets = list(scan.matches(_TARGET_LINE, text))
    offset = targets[-1].end() if targets else 0
    definitions = "".join(f"%{name} = type opaque\n" for name in names)
    return f"{text[:offset]}\n{definitions}{text[offset:]}" if names else text
