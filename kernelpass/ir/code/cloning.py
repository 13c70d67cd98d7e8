"""Copy a function, with the metadata that belongs to it alone."""

from __future__ import annotations

from kernelpass.errors import EditError
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import MDNode
from kernelpass.ir.values import Value, substitute

_WITH_IDENTITIES = (
    *("dbg", "DIAssignID", "llvm.loop", "llvm.access.group", "llvm.mem.parallel_loop_access"),
)
_LOCAL_KINDS = (
    *("DILocation", "DILexicalBlock", "DILexicalBlockFile", "DILocalVariable", "DILabel"),
    "DIImportedEntity",
)


def clone_function(original: Function, name: str) -> Function:
    module, blocks = original.module, original.blocks
    original._check_not_erased()
    for user in (user for block in blocks if block.address_is_taken for user in block.users):
        if user._home() is not original._body:  # the copy would jump into the original
            raise EditError(
                f"cannot clone {original.reference}: its labels' addresses are in a table"
            )
    clone = Function(module, module._symbols.claim(name))
    clone._header = original._header.copy_for(clone)
    clone._take_after(original)
    with clone._being_added(original):
        clone._header.change_tail()  # a bare `comdat` stands for the name
        clone.comdat = ""  # or the linker might drop it along with the original
        if clone.linkage == "available_externally":
            clone.linkage = "internal"
    if not blocks:
        return clone

    metadata = _OwnMetadata(original, clone)
    mapping: dict[Value, Value] = dict(zip(original.arguments, clone.arguments, strict=True))
    copies: list[Instruction] = []
    for block in blocks:
        mapping[block] = twin = Block(block.reference)
        twin._has_label, twin._lead, twin._trail = block._has_label, block._lead, block._trail
        clone._body.insert_block(twin, None)
        for statement in block.statements:
            mapping[statement] = copy = statement.clone()
            copy._lead = statement._lead
            twin.insert(copy)
            copies.append(copy)
    for copy in copies:
        copy._set_operands(
            [
                metadata.of(each)
                if copy.is_debug and isinstance(each, MDNode)
                else substitute(each, mapping)
                for each in copy._operands
            ]
        )
        copy._attached = tuple(
            (kind, metadata.of(node) if kind in _WITH_IDENTITIES else node)
            for kind, node in copy._attached
        )
    return clone


class _OwnMetadata:
    """One subprogram cannot describe two functions, nor one loop's node two loops."""

    def __init__(self, original: Function, clone: Function) -> None:
        self._copies: dict[MDNode, MDNode] = {}
        if (subprogram := original.metadata.get("dbg")) is None:
            return
        copy = subprogram.copy(linkageName=clone.name or None)
        self._copies[subprogram] = clone.metadata["dbg"] = copy
        if (retained := subprogram.node("retainedNodes")) and retained.operands:
            # Local types and static variables stay the original's.
            local = (each for each in retained.operands if isinstance(each, MDNode))
            own = [self.of(each) for each in local if each.kind in _LOCAL_KINDS]
            copy.set_fields(retainedNodes=clone.module.metadata.tuple(own))

    def of(self, node: MDNode) -> MDNode:
        pending = [node]  # chains of `inlinedAt` may be too long for recursion
        while pending:
            last = pending[-1]
            if last in self._copies:
                pending.pop()
            elif last.kind in _LOCAL_KINDS:
                outer = {key: each for key in ("scope", "inlinedAt") if (each := last.node(key))}
                waiting = [each for each in outer.values() if each not in self._copies]
                if waiting and len(pending) <= len(last.module.metadata._runs):
                    pending += waiting
                else:
                    self._copies[last] = self._moved(last, outer)
            else:
                self._copy_other(last)
        return self._copies[node]

    def _moved(self, node: MDNode, outer: dict[str, MDNode]) -> MDNode:
        moved = {key: self._copies.get(each, each) for key, each in outer.items()}
        return node if moved == outer else node.copy(distinct=None, **moved)

    def _copy_other(self, node: MDNode) -> None:
        has_identity = node.kind in ("", "DIAssignID") and (node.distinct or node in node.operands)
        copy = self._copies[node] = node.copy(distinct=True) if has_identity else node
        if node.kind:
            return
        operands = [self.of(each) if isinstance(each, MDNode) else each for each in node.operands]
        if has_identity:
            copy.set_operands(operands)
        elif tuple(operands) != node.operands:
            self._copies[node] = node.module.metadata.tuple(operands)
