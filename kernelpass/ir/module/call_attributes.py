"""Find the calls that carry an attribute, parsing only the bodies that may hold one."""

from __future__ import annotations

from kernelpass.ir.attributes import Attribute, Attributes
from kernelpass.ir.code.call import Call
from kernelpass.ir.module.module import Module


def calls_with_attribute(module: Module, name: str) -> list[Call]:
    """The calls that have the function attribute `name` themselves, whatever their callee has."""
    groups = module._groups
    labels = groups.definitions
    words = [label for label in labels if name in groups.resolve(Attributes([Attribute(label)]))]
    return [
        call
        for function in module.functions
        if function.may_contain(name, *words)
        for call in map(Call.of, function.instructions)
        if call and name in call.attributes
    ]
