"""Clone a function, together with the metadata that two functions must not share."""

from __future__ import annotations

from kernelpass.errors import EditError
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import MDNode
from kernelpass.ir.values import Value, substitute

# These attachments lead to nodes that two functions must not share.
_PER_FUNCTION_ATTACHMENTS = (
    "dbg",
    "DIAssignID",
    "llvm.loop",
    "llvm.access.group",
    "llvm.mem.parallel_loop_access",
)
# These kinds of debug info node can be scoped to one function.
_LOCAL_KINDS = (
    "DILocation",
    "DILexicalBlock",
    "DILexicalBlockFile",
    "DILocalVariable",
    "DILabel",
    "DIImportedEntity",
)


def clone_function(original: Function, name: str) -> Function:
    """Add a copy of `original` called `name` to its module, and return the copy."""
    blocks = original.blocks
    original._check_not_erased()
    _check_block_addresses(original, blocks)
    clone = _clone_header(original, name)
    if blocks:
        _clone_body(original, clone)
    return clone


def _check_block_addresses(original: Function, blocks: list[Block]) -> None:
    """Raise if a `blockaddress` outside the body would make a clone jump into the original."""
    for block in blocks:
        if not block.address_is_taken:
            continue
        if any(user._containing_text() is not original._body for user in block.users):
            raise EditError(
                f"cannot clone {original.reference}: its labels' addresses are in a table"
            )


def _clone_header(original: Function, name: str) -> Function:
    module = original.module
    clone = Function(module, module._symbols.claim(name))
    clone._header = original._header.copy_for(clone)
    clone._copy_contents_of(original)
    with clone._being_added(original):
        # Do not reuse the source text, in which a bare `comdat` would now mean the clone's name.
        clone._header.change_tail()
        # Leave the comdat, or the linker might discard the clone along with the original.
        clone.comdat = ""
        if clone.linkage == "available_externally":
            clone.linkage = "internal"
    return clone


def _clone_body(original: Function, clone: Function) -> None:
    """Copy the blocks of `original` into `clone`, and remap their operands and metadata."""
    metadata = _MetadataMapper(original, clone)
    mapping: dict[Value, Value] = dict(zip(original.arguments, clone.arguments, strict=True))
    copies: list[Instruction] = []
    for block in original.blocks:
        new_block = Block(block.reference)
        new_block._has_label = block._has_label
        new_block._lead = block._lead
        new_block._trail = block._trail
        clone._body.insert_block(new_block, None)
        mapping[block] = new_block
        for statement in block.statements:
            copy = statement.clone()
            copy._lead = statement._lead
            new_block.insert(copy)
            mapping[statement] = copy
            copies.append(copy)
    # Operands may refer forwards, so they are remapped only after everything has been copied.
    for copy in copies:
        operands: list[Value] = []
        for operand in copy._operands:
            if copy.is_debug and isinstance(operand, MDNode):
                operands.append(metadata.map(operand))
            else:
                operands.append(substitute(operand, mapping))
        copy._set_operands(operands)
        copy._attached = tuple(
            (kind, metadata.map(node) if kind in _PER_FUNCTION_ATTACHMENTS else node)
            for kind, node in copy._attached
        )


class _MetadataMapper:
    """Maps the metadata of a function to that of its clone, copying nodes where necessary.

    One `DISubprogram` cannot describe two functions, and one loop ID cannot identify two loops.
    """

    def __init__(self, original: Function, clone: Function) -> None:
        """Give the clone a copy of the original's `DISubprogram`, if there is one."""
        self._copies: dict[MDNode, MDNode] = {}
        if (subprogram := original.metadata.get("dbg")) is None:
            return
        copy = subprogram.copy(linkageName=clone.name or None)
        self._copies[subprogram] = copy
        clone.metadata["dbg"] = copy
        retained = subprogram.node("retainedNodes")
        if retained and retained.operands:
            # Local types and static variables are retained by the original alone.
            local_nodes = [
                self.map(node)
                for node in retained.operands
                if isinstance(node, MDNode) and node.kind in _LOCAL_KINDS
            ]
            copy.set_fields(retainedNodes=clone.module.metadata.tuple(local_nodes))

    def map(self, root: MDNode) -> MDNode:
        """Return the node for the clone to use in place of `root`, which may be `root` itself."""
        stack = [root]  # A chain of `inlinedAt` fields may be too long for recursion.
        while stack:
            node = stack[-1]
            if node in self._copies:
                stack.pop()
            elif node.kind in _LOCAL_KINDS:
                scopes = {key: scope for key in ("scope", "inlinedAt") if (scope := node.node(key))}
                unmapped = [scope for scope in scopes.values() if scope not in self._copies]
                # The limit on the stack's depth ends the walk if the scopes form a cycle.
                if unmapped and len(stack) <= len(node.module.metadata._runs):
                    stack += unmapped
                else:
                    self._copies[node] = self._with_mapped_scopes(node, scopes)
            else:
                self._map_unscoped(node)
        return self._copies[root]

    def _with_mapped_scopes(self, node: MDNode, scopes: dict[str, MDNode]) -> MDNode:
        """Copy `node` into the clone's scopes, or return it as it is if its scopes are shared."""
        mapped = {key: self._copies.get(scope, scope) for key, scope in scopes.items()}
        return node if mapped == scopes else node.copy(distinct=None, **mapped)

    def _map_unscoped(self, node: MDNode) -> None:
        """Copy a node that serves as an ID, and rebuild a tuple that leads to a copied node."""
        is_id = node.kind in ("", "DIAssignID") and (node.distinct or node in node.operands)
        copy = node.copy(distinct=True) if is_id else node
        # Record the copy before mapping the operands, because a loop ID refers to itself.
        self._copies[node] = copy
        if node.kind:
            return
        operands = [
            self.map(operand) if isinstance(operand, MDNode) else operand
            for operand in node.operands
        ]
        if is_id:
            copy.set_operands(operands)
        elif tuple(operands) != node.operands:
            self._copies[node] = node.module.metadata.tuple(operands)
