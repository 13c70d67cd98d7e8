"""Express `noalias` arguments as `!alias.scope` and `!noalias` metadata, as inlining needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from kernelpass import ir
from kernelpass.analysis.restricted_accesses import Access, restricted_accesses

ACCESS_GROUPS = "llvm.access.group"


def add_alias_scopes(function: ir.Function, restricted: Sequence[ir.Argument]) -> list[ir.MDNode]:
    """Annotate the memory accesses, so that the `restricted` arguments no longer need `noalias`.

    Return the new scopes, which the caller must declare where the body starts.
    """
    scopes = ArgumentScopes(function)
    for instruction, access in restricted_accesses(function, restricted).items():
        scopes.annotate(instruction, access)
    return list(scopes.scopes.values())


class ArgumentScopes:
    """A new alias domain with a scope for each argument. Each node is created on first use."""

    def __init__(self, function: ir.Function) -> None:
        self._function = function
        self._domain: ir.MDNode | None = None
        self.scopes: dict[ir.Argument, ir.MDNode] = {}

    def annotate(self, instruction: ir.Instruction, access: Access) -> None:
        """Add the scopes that an access belongs to, and the scopes that it does not alias."""
        accessed = [self._scope(argument) for argument in access.through]
        extend_list(instruction, "alias.scope", accessed)
        not_accessed = [self._scope(argument) for argument in access.apart_from]
        extend_list(instruction, "noalias", not_accessed)

    def _scope(self, argument: ir.Argument) -> ir.MDNode:
        if argument not in self.scopes:
            module = self._function.module
            name = self._function.name
            if self._domain is None:
                self._domain = create_self_referential_node(module, [name])
            label = f"{name}: argument {argument.index}"
            self.scopes[argument] = create_self_referential_node(module, [self._domain, label])
        return self.scopes[argument]


def create_self_referential_node(
    module: ir.Module, operands: Iterable[ir.Value | str]
) -> ir.MDNode:
    """Create a distinct node that lists itself before `operands`, as a scope or loop ID does."""
    node = module.metadata.tuple(distinct=True)
    node.set_operands([node, *operands])
    return node


def attached_list(instruction: ir.Instruction, kind: str) -> Sequence[ir.Value]:
    """Return the alias scopes or access groups that are attached as `kind`."""
    node = instruction.metadata.get(kind)
    if node is None:
        return ()
    # A single access group, which is an empty node, may be attached without a list around it.
    if kind == ACCESS_GROUPS and not node.operands:
        return [node]
    return node.operands


def extend_list(instruction: ir.Instruction, kind: str, members: Sequence[ir.Value]) -> None:
    """Append alias scopes or access groups to the list that is attached as `kind`."""
    if members:
        joined = [*attached_list(instruction, kind), *members]
        instruction.metadata[kind] = instruction.function.module.metadata.tuple(joined)
