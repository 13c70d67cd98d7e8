"""What the inliner needs to know of a callee, worked out once for all its copies."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.restricted_accesses import restricted_accesses
from kernelpass.transforms.inlining.obstacles import CONVERGENCE_ENTRY

_ADDRESS_COPIES = ("bitcast", "addrspacecast", "getelementptr")


class Callee:
    """The callee must not change while this is in use."""

    def __init__(self, function: ir.Function) -> None:
        self.function = function
        self.blocks = {block: block.statements for block in function.blocks}
        statements = [each for listed in self.blocks.values() for each in listed]
        self.is_straight = len(self.blocks) == 1 and statements[-1].opcode == "ret"
        self.attachments = {
            each: attached for each in statements if (attached := list(each.metadata.items()))
        }
        self.debug_statements = {each for each in statements if each.is_debug}
        self.forward_users = _forward_users(statements)

        allocas = list(filter(None, map(ir.Alloca.of, statements)))
        self.static_allocas = {each.instruction for each in allocas if each.is_static}
        self.has_dynamic_allocas = len(allocas) > len(self.static_allocas)
        self.unmarked_objects = [each.instruction for each in allocas if _wants_markers(each)]
        self.copies_arguments = any("byval" in each.attributes for each in function.arguments)
        self.uses_stack = bool(allocas) or self.copies_arguments

        self.calls = [
            call for call in map(ir.Call.of, statements) if call and not call.instruction.is_debug
        ]
        self.has_musttail = any(call.tail_marker == "musttail" for call in self.calls)
        self.is_convergent = any(call.has_attribute("convergent") for call in self.calls)
        names = {
            call.instruction: ir.intrinsics.called_name(call.instruction) for call in self.calls
        }
        self.entry_tokens = [each for each, name in names.items() if name == CONVERGENCE_ENTRY]
        self.with_metadata_operands = self.debug_statements | {
            each for each, name in names.items() if name == ir.intrinsics.SCOPE_DECLARATION
        }

        restricted = [each for each in function.arguments if "noalias" in each.attributes]
        self.restricted_accesses = restricted_accesses(function, restricted) if restricted else {}


def _forward_users(statements: list[ir.Instruction]) -> list[ir.Instruction]:
    """The statements that use an instruction which does not stand above them."""
    seen: set[ir.Value] = set()
    found = []
    for statement in statements:
        used = ir.definitions_in(statement.operands)
        if any(isinstance(each, ir.Instruction) and each not in seen for each in used):
            found.append(statement)
        seen.add(statement)
    return found


def _wants_markers(alloca: ir.Alloca) -> bool:
    """Whether this is a large slot whose lifetime is the call's. Its copies can share memory."""
    is_large = isinstance(alloca.allocated_type, ir.ArrayType | ir.StructType) or alloca.count
    if not (alloca.is_static and is_large):
        return False
    pending = [alloca.instruction]
    while pending:
        for user in pending.pop().users:
            if ir.intrinsics.is_lifetime_marker(user):
                return False
            if isinstance(user, ir.Instruction) and user.opcode in _ADDRESS_COPIES:
                pending.append(user)
    return True
