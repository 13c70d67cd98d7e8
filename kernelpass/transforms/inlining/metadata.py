"""Update the metadata in an inlined copy of a body.

Alias scopes, loop IDs, access groups and `DIAssignID` nodes identify one instance of the code, so
every copy gets new ones. Its memory accesses also inherit the scopes and groups of the call.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.alias_scopes import (
    ACCESS_GROUPS,
    ArgumentScopes,
    attached_list,
    create_self_referential_node,
    extend_list,
)
from kernelpass.transforms.inlining.callee import Callee
from kernelpass.transforms.inlining.debug import InlinedLocations

_SCOPE_LISTS = ("alias.scope", "noalias")
_LOOP_ATTACHMENTS = ("llvm.loop", ACCESS_GROUPS, "llvm.mem.parallel_loop_access")
_MEMORY_ACCESSES = (ir.opcodes.MEMORY | ir.opcodes.CALLS) - {"alloca", "fence"}
# A longer list is not inherited, since the lists would otherwise grow with the depth of inlining.
_LONGEST_INHERITED_LIST = 32


class CopiedMetadata:
    """Maps the callee's metadata to that of its copy at one call site."""

    def __init__(self, site: ir.Instruction, callee: Callee) -> None:
        self.locations = InlinedLocations(site, callee.function)
        self._callee = callee
        self._module = callee.function.module
        self._argument_scopes = ArgumentScopes(callee.function)
        self._node_copies: dict[ir.Value, ir.MDNode] = {}
        self._scope_copies: dict[ir.Value, ir.MDNode] = {}
        self._declared_scopes: set[ir.Value] = set()  # The callee declares these itself.
        inherited_kinds = list(_SCOPE_LISTS)
        # Once inlined, the callee's stack slots are shared by the iterations of a parallel loop.
        if not callee.uses_stack:
            inherited_kinds.append(ACCESS_GROUPS)
        self._inherited_lists = {
            kind: members
            for kind in inherited_kinds
            if 0 < len(members := attached_list(site, kind)) <= _LONGEST_INHERITED_LIST
        }

    def operands_for(self, original: ir.Instruction) -> dict[ir.Value, ir.Value]:
        """Map the metadata operands of a debug statement or scope declaration to their copies."""
        nodes = [operand for operand in original.operands if isinstance(operand, ir.MDNode)]
        if original.is_debug:
            return {node: self._remap(node) for node in nodes if node.kind}
        self._declared_scopes.update(scope for node in nodes for scope in node.operands)
        return {node: self._copy_scope_list(node) for node in nodes}

    def update_attachments(self, copy: ir.Instruction, original: ir.Instruction) -> None:
        """Rewrite the attachments of `copy`, which is a new clone of `original`."""
        attachments = copy.metadata
        for kind, node in self._callee.attachments.get(original, ()):
            if kind in _SCOPE_LISTS:
                attachments[kind] = self._copy_scope_list(node)
            elif kind == "DIAssignID" and not self.locations.are_kept:
                del attachments[kind]
            elif kind in _LOOP_ATTACHMENTS or kind == "DIAssignID":
                attachments[kind] = self._remap(node)
            elif kind == "dbg":
                if location := self.locations.for_copy(node):
                    attachments[kind] = location
                else:
                    del attachments[kind]
        if self.locations.site and not self.locations.are_kept and copy.opcode != "alloca":
            attachments["dbg"] = self.locations.site
        if access := self._callee.restricted_accesses.get(original):
            self._argument_scopes.annotate(copy, access)
        if self._inherited_lists and copy.opcode in _MEMORY_ACCESSES and not copy.is_debug:
            for kind, members in self._inherited_lists.items():
                extend_list(copy, kind, members)

    def declare_scopes(self, builder: ir.Builder) -> None:
        """Call `llvm.experimental.noalias.scope.decl` for the new scopes that lack a declaration.

        Such a scope holds for one call of the callee, and not across the iterations of a loop.
        """
        undeclared = [
            copy
            for original, copy in self._scope_copies.items()
            if original not in self._declared_scopes
        ]
        for scope in (*self._argument_scopes.scopes.values(), *undeclared):
            ir.intrinsics.declare_alias_scope(builder, scope)

    def _copy_scope_list(self, scopes: ir.MDNode) -> ir.MDNode:
        if scopes not in self._node_copies:
            copies = map(self._copy_scope, scopes.operands)
            self._node_copies[scopes] = self._module.metadata.tuple(copies)
        return self._node_copies[scopes]

    def _copy_scope(self, scope: ir.Value) -> ir.Value:
        """Copy a scope into the copy of its domain. A malformed scope is returned as it is."""
        if not isinstance(scope, ir.MDNode):
            return scope
        match scope.operands:
            case (_, ir.MDNode() as domain, *label):
                if domain not in self._node_copies:
                    self._node_copies[domain] = create_self_referential_node(
                        self._module, domain.operands[1:]
                    )
                if scope not in self._scope_copies:
                    operands = [self._node_copies[domain], *label]
                    self._scope_copies[scope] = create_self_referential_node(self._module, operands)
                return self._scope_copies[scope]
        return scope

    def _remap(self, node: ir.MDNode) -> ir.MDNode:
        """Replace the loop IDs, access groups, `DIAssignID` nodes and locations within `node`.

        Other debug nodes are shared with the callee, or dropped along with its locations.
        """
        if node.kind == "DILocation":
            return self.locations.inlined(node)
        if node in self._node_copies or node.kind not in ("", "DIAssignID"):
            return self._node_copies.get(node, node)
        has_identity = node.distinct or node in node.operands
        # The copy is recorded before the operands are visited, since they may refer back to it.
        copy = self._node_copies[node] = node.copy(distinct=True) if has_identity else node
        operands: list[ir.Value] = []
        for operand in node.operands:
            if not isinstance(operand, ir.MDNode):
                operands.append(operand)
            elif self.locations.are_kept or not operand.kind:
                operands.append(self._remap(operand))
        if tuple(operands) != node.operands:
            if has_identity:
                copy.set_operands(operands)
            else:
                copy = self._node_copies[node] = self._module.metadata.tuple(operands)
        return copy
