"""Say with `!alias.scope` and `!noalias` what `noalias` arguments said."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from kernelpass import ir
from kernelpass.analysis.restricted_accesses import Access, restricted_accesses

ACCESS_GROUPS = "llvm.access.group"


def add_alias_scopes(function: ir.Function, restricted: Sequence[ir.Argument]) -> list[ir.MDNode]:
    """Annotate the body, for the `restricted` arguments to lose their attribute.

    Returns the scopes, which must be declared where the body starts.
    """
    scopes = ArgumentScopes(function)
    for instruction, access in restricted_accesses(function, restricted).items():
        scopes.annotate(instruction, access)
    return list(scopes.scopes.values())


class ArgumentScopes:
    """A fresh domain with a scope for each argument. Nodes are made when first needed."""

    def __init__(self, function: ir.Function) -> None:
        self._function = function
        self._domain: ir.MDNode | None = None
        self.scopes: dict[ir.Argument, ir.MDNode] = {}

    def annotate(self, instruction: ir.Instruction, access: Access) -> None:
        extend_list(instruction, "alias.scope", [self._scope(each) for each in access.through])
        extend_list(instruction, "noalias", [self._scope(each) for each in access.apart_from])

    def _scope(self, argument: ir.Argument) -> ir.MDNode:
        if argument not in self.scopes:
            module, name = self._function.module, self._function.name
            self._domain = self._domain or unique_node(module, [name])
            label = f"{name}: argument {argument.index}"
            self.scopes[argument] = unique_node(module, [self._domain, label])
        return self.scopes[argument]


def unique_node(module: ir.Module, rest: Iterable[ir.Value | str]) -> ir.MDNode:
    """A scope, domain or loop: a distinct node that starts with itself."""
    node = module.metadata.tuple(distinct=True)
    node.set_operands([node, *rest])
    return node


def listed_in(instruction: ir.Instruction, kind: str) -> Sequence[ir.Value]:
    """The scopes or access groups attached as `kind`. A lone access group needs no list."""
    node = instruction.metadata.get(kind)
    if node is None:
        return ()
    return node.operands or ([node] if kind == ACCESS_GROUPS else ())


def extend_list(instruction: ir.Instruction, kind: str, members: Sequence[ir.Value]) -> None:
    if members:
        joined = [*listed_in(instruction, kind), *members]
        instruction.metadata[kind] = instruction.function.module.metadata.tuple(joined)
