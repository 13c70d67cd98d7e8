"""Find the calls that have an attribute, parsing only the bodies that may contain one."""

from __future__ import annotations

from kernelpass.ir.attributes import Attribute, Attributes
from kernelpass.ir.code.call import Call
from kernelpass.ir.module.module import Module


def calls_with_attribute(module: Module, name: str) -> list[Call]:
    """Return the calls with the function attribute `name` on the call site, not on the callee."""
    groups = module._groups
    group_labels = [
        label
        for label in groups.definitions
        if name in groups.resolve(Attributes([Attribute(label)]))
    ]
    return [
        call
        for function in module.functions
        if function.may_contain(name, *group_labels)
        for call in map(Call.of, function.instructions)
        if call and name in call.attributes
    ]
