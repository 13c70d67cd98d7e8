"""What converting to an older version must find in the text of a module, or add to it."""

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
    return any(scan.matches(_TARGET_TYPE, text))


def declare_intrinsics(module: Module) -> None:
    for function in module._symbols.undeclared_intrinsics():
        function._header.touch()


def number_consecutively(module: Module) -> None:
    """A changed body gets new numbers when it is printed."""
    for function in module.functions:
        if not function.is_declaration:
            text = function._body.text
            numbers = [
                each.reference[1:] for each in function.arguments if is_numbered(each.reference)
            ]
            if not text.lstrip().partition("\n")[0].partition(";")[0].rstrip().endswith(":"):
                numbers.append(str(len(numbers)))  # of the entry block
            numbers += map("".join, _DEFINED_NUMBER.findall(text))
            if numbers != list(map(str, range(len(numbers)))):
                function._body.touch()
                function._body.renumber()


def number_globals_consecutively(module: Module) -> None:
    module._symbols.renumber()


def with_target_types_as(text: str, spelling_of: Callable[[TargetType], str]) -> str:
    def parsed(listed: str) -> TargetType:
        name, *rest = (each.strip() for each in listed.split(","))
        parameters: list[Type | int] = [int(each) if each.isdigit() else VOID for each in rest]
        return TargetType(name.strip('"'), parameters)

    return scan.substitute(_TARGET_TYPE, lambda found: spelling_of(parsed(found[1])), text)


def with_opaque_types(text: str, names: Sequence[str]) -> str:
    """Their definitions stand after the target, which LLVM wants first."""
    targets = list(scan.matches(_TARGET_LINE, text))
    at = targets[-1].end() if targets else 0
    definitions = "".join(f"%{name} = type opaque\n" for name in names)
    return f"{text[:at]}\n{definitions}{text[at:]}" if names else text
