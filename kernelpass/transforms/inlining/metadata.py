"""The metadata of one inlined copy: what must be fresh, and what it inherits from the call."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.alias_scopes import (
    ACCESS_GROUPS,
    ArgumentScopes,
    extend_list,
    listed_in,
    unique_node,
)
from kernelpass.transforms.inlining.callee import Callee
from kernelpass.transforms.inlining.debug import InlinedLocations

_SCOPE_LISTS = ("alias.scope", "noalias")
_WITH_IDENTITIES = ("llvm.loop", ACCESS_GROUPS, "llvm.mem.parallel_loop_access")
_MEMORY_ACCESSES = (ir.opcodes.MEMORY | ir.opcodes.CALLS) - {"alloca", "fence"}
# A longer list is not handed down, or the lists would grow with the depth of the calls.
_LONGEST_INHERITED_LIST = 32


class CopiedMetadata:
    def __init__(self, site: ir.Instruction, body: Callee) -> None:
        self.locations = InlinedLocations(site, body.function)
        self._body, self._module = body, body.function.module
        self._argument_scopes = ArgumentScopes(body.function)
        self._copies: dict[ir.Value, ir.MDNode] = {}
        self._scopes: dict[ir.Value, ir.MDNode] = {}
        self._declared: set[ir.Value] = set()
        # The iterations of a parallel loop would share the callee's stack slots.
        kinds = (*_SCOPE_LISTS, *[ACCESS_GROUPS] * (not body.uses_stack))
        self._inherited = {
            kind: members
            for kind in kinds
            if 0 < len(members := listed_in(site, kind)) <= _LONGEST_INHERITED_LIST
        }

    def operands_for(self, original: ir.Instruction) -> dict[ir.Value, ir.Value]:
        """What replaces the metadata operands of a debug statement or a scope's declaration."""
        nodes = [each for each in original.operands if isinstance(each, ir.MDNode)]
        if original.is_debug:
            return {each: self._fresh(each) for each in nodes if each.kind}
        self._declared.update(scope for each in nodes for scope in each.operands)
        return {each: self._scope_list(each) for each in nodes}

    def update(self, copy: ir.Instruction, original: ir.Instruction) -> None:
        attached = copy.metadata
        for kind, node in self._body.attachments.get(original, ()):
            if kind in _SCOPE_LISTS:
                attached[kind] = self._scope_list(node)
            elif kind == "DIAssignID" and not self.locations.are_kept:
                del attached[kind]
            elif kind in _WITH_IDENTITIES or kind == "DIAssignID":
                attached[kind] = self._fresh(node)
            elif kind == "dbg":
                if location := self.locations.for_copy(node):
                    attached[kind] = location
                else:
                    del attached[kind]
        if self.locations.site and not self.locations.are_kept and copy.opcode != "alloca":
            attached["dbg"] = self.locations.site
        if access := self._body.restricted_accesses.get(original):
            self._argument_scopes.annotate(copy, access)
        if self._inherited and copy.opcode in _MEMORY_ACCESSES and not copy.is_debug:
            for kind, members in self._inherited.items():
                extend_list(copy, kind, members)

    def declare_scopes(self, builder: ir.Builder) -> None:
        """Begin the scopes that held for one call, now that a loop may run the body many times."""
        undeclared = [new for old, new in self._scopes.items() if old not in self._declared]
        for scope in (*self._argument_scopes.scopes.values(), *undeclared):
            ir.intrinsics.declare_alias_scope(builder, scope)

    def _scope_list(self, scopes: ir.MDNode) -> ir.MDNode:
        if scopes not in self._copies:
            self._copies[scopes] = self._module.metadata.tuple(map(self._scope, scopes.operands))
        return self._copies[scopes]

    def _scope(self, scope: ir.Value) -> ir.Value:
        match scope.operands if isinstance(scope, ir.MDNode) else ():
            case (_, ir.MDNode() as domain, *label):
                if domain not in self._copies:
                    self._copies[domain] = unique_node(self._module, domain.operands[1:])
                if scope not in self._scopes:
                    self._scopes[scope] = unique_node(self._module, [self._copies[domain], *label])
                return self._scopes[scope]
        return scope

    def _fresh(self, node: ir.MDNode) -> ir.MDNode:
        """`node`, with new loops, access groups, assignments and locations in it."""
        if node.kind == "DILocation":
            return self.locations.inlined(node)
        if node in self._copies or node.kind not in ("", "DIAssignID"):
            return self._copies.get(node, node)
        has_identity = node.distinct or node in node.operands
        copy = self._copies[node] = node.copy(distinct=True) if has_identity else node
        operands = [
            self._fresh(each) if isinstance(each, ir.MDNode) else each
            for each in node.operands
            if self.locations.are_kept or not (isinstance(each, ir.MDNode) and each.kind)
        ]
        if tuple(operands) != node.operands:
            if has_identity:
                copy.set_operands(operands)
            else:
                copy = self._copies[node] = self._module.metadata.tuple(operands)
        return copy
