"""Analyze a callee once, for all the call sites at which it is inlined."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.reachability import reachable
from kernelpass.analysis.restricted_accesses import restricted_accesses
from kernelpass.transforms.inlining.obstacles import CONVERGENCE_ENTRY

_POINTER_DERIVATIONS = ("bitcast", "addrspacecast", "getelementptr")


class Callee:
    """The facts that the inliner needs about a function, which must not change meanwhile.

    A statement is an instruction or a debug record.

    Attributes:
        blocks: The statements of each block.
        is_straight_line: Whether the body is a single block that returns.
        attachments: The metadata attachments of each statement that has any.
        forward_users: The statements that use an instruction which does not precede them.
        allocas_needing_markers: The allocas whose copies should get lifetime markers.
        entry_tokens: The calls of `llvm.experimental.convergence.entry`.
        with_metadata_operands: The statements whose metadata operands differ in every copy.
        restricted_accesses: How each memory access relates to the `noalias` arguments.
    """

    def __init__(self, function: ir.Function) -> None:
        self.function = function
        self.blocks = {block: block.statements for block in function.blocks}
        statements = [statement for block in self.blocks.values() for statement in block]
        self.is_straight_line = len(self.blocks) == 1 and statements[-1].opcode == "ret"
        self.attachments = {
            statement: attachments
            for statement in statements
            if (attachments := list(statement.metadata.items()))
        }
        self.debug_statements = {statement for statement in statements if statement.is_debug}
        self.forward_users = _forward_users(statements)

        allocas = [alloca for alloca in map(ir.Alloca.of, statements) if alloca]
        self.static_allocas = {alloca.instruction for alloca in allocas if alloca.is_static}
        self.has_dynamic_allocas = len(allocas) > len(self.static_allocas)
        self.allocas_needing_markers = [
            alloca.instruction for alloca in allocas if _needs_lifetime_markers(alloca)
        ]
        self.has_byval = any("byval" in argument.attributes for argument in function.arguments)
        self.uses_stack = bool(allocas) or self.has_byval

        self.calls = [
            call for call in map(ir.Call.of, statements) if call and not call.instruction.is_debug
        ]
        self.has_musttail = any(call.tail_marker == "musttail" for call in self.calls)
        self.is_convergent = any(call.has_attribute("convergent") for call in self.calls)
        self.entry_tokens: list[ir.Instruction] = []
        self.with_metadata_operands = set(self.debug_statements)
        for call in self.calls:
            intrinsic = ir.intrinsics.called_name(call.instruction)
            if intrinsic == CONVERGENCE_ENTRY:
                self.entry_tokens.append(call.instruction)
            elif intrinsic == ir.intrinsics.SCOPE_DECLARATION:
                self.with_metadata_operands.add(call.instruction)

        noalias = [argument for argument in function.arguments if "noalias" in argument.attributes]
        self.restricted_accesses = restricted_accesses(function, noalias) if noalias else {}


def _forward_users(statements: list[ir.Instruction]) -> list[ir.Instruction]:
    defined: set[ir.Value] = set()
    users = []
    for statement in statements:
        used = ir.definitions_in(statement.operands)
        if any(isinstance(value, ir.Instruction) and value not in defined for value in used):
            users.append(statement)
        defined.add(statement)
    return users


def _needs_lifetime_markers(alloca: ir.Alloca) -> bool:
    """Return whether this is a static aggregate or array that has no lifetime markers yet.

    Markers let the back end give the inlined copies of such a slot the same stack memory.
    """
    is_large = isinstance(alloca.allocated_type, ir.ArrayType | ir.StructType) or alloca.count
    if not (alloca.is_static and is_large):
        return False
    pointers = reachable([alloca.instruction], _derived_pointers)
    users = (user for pointer in pointers for user in pointer.users)
    return not any(map(ir.intrinsics.is_lifetime_marker, users))


def _derived_pointers(pointer: ir.Instruction) -> list[ir.Instruction]:
    return [
        user
        for user in pointer.users
        if isinstance(user, ir.Instruction) and user.opcode in _POINTER_DERIVATIONS
    ]
