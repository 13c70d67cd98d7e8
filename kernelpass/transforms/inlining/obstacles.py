"""Decide whether a call can be inlined.

An obstacle is the reason why it cannot, as text that completes "cannot inline @f: ...". The
functions here return None if they find no obstacle.
"""

from __future__ import annotations

from functools import cached_property

from kernelpass import ir
from kernelpass.analysis.calls import calls_in
from kernelpass.analysis.targets import BUILD_MODES, Machine, widest_vector

CONVERGENCE_BUNDLE = "convergencectrl"
CONVERGENCE_ENTRY = "llvm.experimental.convergence.entry"

# These intrinsics are valid only in the function that they were written for.
_NOT_INLINABLE_INTRINSICS = (
    "llvm.localescape",
    "llvm.icall.branch.funnel",
    "llvm.experimental.deoptimize",
    "llvm.experimental.guard",
    "llvm.coro.id",
    "llvm.eh.sjlj.setjmp",
)
# After inlining, these intrinsics describe the frame of the caller.
_FRAME_INTRINSICS = (
    "llvm.returnaddress",
    "llvm.addressofreturnaddress",
    "llvm.frameaddress",
    "llvm.sponentry",
)
_BLOCKING_ATTRIBUTES = {
    "returns_twice": "it is returns_twice",
    "naked": "it is naked",
    "presplitcoroutine": "it is a coroutine",
}


def definition_obstacle(callee: ir.Function, is_always_inline: bool = False) -> str | None:
    """Return why no call of `callee` can be inlined. Recursion is not checked here.

    With `is_always_inline`, the body in this module is used even if the linker may pick another,
    and a variadic function is accepted if it ignores its extra arguments.
    """
    if callee.is_declaration:
        return "it is not defined in this module"
    if is_always_inline:
        return "it is variadic" if _uses_extra_arguments(callee) else _code_obstacle(callee)
    if callee.is_replaceable:
        return f"its {callee.linkage} definition is replaceable at link time"
    is_exported = not callee.is_local and callee.visibility in ("", "default")
    is_preemptible = (
        is_exported and callee.preemption != "dso_local" and callee.linkage == "external"
    )
    if is_preemptible and _has_module_flag(callee.module, "SemanticInterposition"):
        return "it is replaceable at link time (-fsemantic-interposition)"
    return body_obstacle(callee)


def body_obstacle(callee: ir.Function) -> str | None:
    """Return why the body cannot be a part of another function, whatever its linkage."""
    return "it is variadic" if callee.function_type.variadic else _code_obstacle(callee)


def _uses_extra_arguments(callee: ir.Function) -> bool:
    """Return whether a variadic function reads its `...`, or forwards it in a `musttail` call."""
    return callee.function_type.variadic and any(
        call.tail_marker == "musttail"
        or ir.intrinsics.called_name(call.instruction).startswith("llvm.va_start")
        for call in calls_in(callee)
    )


def _code_obstacle(callee: ir.Function) -> str | None:
    """Return an obstacle among the function's attributes, arguments, blocks and calls."""
    for name, reason in _BLOCKING_ATTRIBUTES.items():
        if name in callee.attributes:
            return reason
    stack_space = callee.module.data_layout.alloca_address_space
    for argument in callee.arguments:
        if passing := argument.attributes.only("inalloca", "preallocated"):
            return f"argument {argument.index} is {passing}"
        space = argument.type.address_space if isinstance(argument.type, ir.PointerType) else None
        if "byval" in argument.attributes and space != stack_space:
            return f"argument {argument.index} is byval outside the stack's address space"
    if callee.module.dialect.has_block_addresses:
        for block in callee.blocks:
            if block.address_is_taken:
                return f"the address of its block {block.reference} is taken"
    for call in calls_in(callee):
        if call.has_attribute("returns_twice"):
            return f"it calls {call.callee.reference}, which is returns_twice"
        if ir.intrinsics.called_name(call.instruction).startswith(_NOT_INLINABLE_INTRINSICS):
            return f"it calls {call.callee.reference}, which is tied to its function"
    return None


class Traits:
    """The properties of a function that decide which callers and callees it is compatible with.

    While a plan is made, `merge` adds what the function gains from the callees inlined into it.
    """

    def __init__(self, function: ir.Function) -> None:
        self.function = function
        self.personality = ir.strip_casts(function.personality) if function.personality else None
        self.collector = function.garbage_collector
        calls = calls_in(function)
        # The name is empty for a call of anything but an intrinsic.
        intrinsics = [ir.intrinsics.called_name(call.instruction) for call in calls]
        real_calls = [call for call, name in zip(calls, intrinsics, strict=True) if not name]
        self.machine = Machine.of(function)
        passed_types = (
            value.type for call in real_calls for value in (call.instruction, *call.arguments)
        )
        self.passes_vectors = widest_vector(passed_types) > 0
        self.reads_frame = any(name.startswith(_FRAME_INTRINSICS) for name in intrinsics)
        self.has_musttail = any(call.tail_marker == "musttail" for call in calls)
        self.has_entry_token = CONVERGENCE_ENTRY in intrinsics
        self.is_convergent = any(call.has_attribute("convergent") for call in calls)
        self.has_noduplicate = any(call.has_attribute("noduplicate") for call in calls)
        self._makes_calls = bool(real_calls)

    @cached_property
    def assumes_default_fp_mode(self) -> bool:
        """Whether the function is not `strictfp`, and may compute with floating-point values."""
        is_strict = "strictfp" in self.function.attributes
        return not is_strict and (self._makes_calls or _handles_floats(self.function))

    @cached_property
    def is_called_once(self) -> bool:
        """Whether the function's only use is as the callee of one call."""
        users = self.function.users
        call = ir.Call.of(users[0]) if len(users) == 1 else None
        return call is not None and self.function not in call.arguments

    def merge(self, callee: Traits) -> None:
        """Account for a callee that will be inlined into this function."""
        self.personality = self.personality or callee.personality
        self.collector = self.collector or callee.collector
        self.passes_vectors |= callee.passes_vectors
        self.has_noduplicate |= callee.has_noduplicate


def call_obstacle(call: ir.Call, caller: Traits, callee: Traits) -> str | None:
    """Return why this particular call cannot be inlined."""
    return (
        _site_obstacle(call, callee)
        or _runtime_obstacle(caller, callee)
        or _target_obstacle(caller.machine, callee)
    )


def soft_obstacle(caller: ir.Function, callee: Traits) -> str | None:
    """Return how inlining would change behaviour. An explicit request overrides this obstacle."""
    if callee.reads_frame:
        return "it will see the frame and return address of its caller"
    if callee.has_noduplicate and not (callee.function.is_local and callee.is_called_once):
        return "that copies a noduplicate call"
    for name in sorted(BUILD_MODES):
        mode = callee.function.attributes.get(name)
        # A callee whose denormal mode is `dynamic` works under any mode.
        if mode != caller.attributes.get(name) and not (mode and "dynamic" in str(mode.value)):
            return f"it and {caller.reference} differ in {name}"
    return None


def _site_obstacle(call: ir.Call, callee: Traits) -> str | None:
    """Return the reason why this particular call cannot be inlined, or None."""
    function = callee.function
    if call.function_type != function.function_type:
        return f"it is called as {call.function_type}, and defined as {function.function_type}"
    if call.calling_convention != function.calling_convention:
        return "it is called with another calling convention than its own"
    if alias := ir.replaceable_alias(call.callee):
        return f"its alias {alias.reference} is replaceable at link time"
    tags = [tag for tag, _ in call.bundles]
    if "funclet" in tags or not all(map(landing_pad_of, call.destinations[1:])):
        return "the call is part of funclet (Windows) exception handling"
    for tag in tags:
        if tag not in (CONVERGENCE_BUNDLE, "kcfi"):
            return f"the call has the operand bundle '{tag}'"
    if callee.is_convergent and callee.has_entry_token != (CONVERGENCE_BUNDLE in tags):
        return "only one of the call and the body uses convergence tokens"
    if call.tail_marker == "musttail" and callee.has_musttail:
        has_byval = any("byval" in argument.attributes for argument in function.arguments)
        if has_byval or function.return_type != call.instruction.function.return_type:
            return "its musttail calls could not stay tail calls"
    return None


def landing_pad_of(block: ir.Block) -> ir.LandingPad | None:
    """Return the `landingpad` that follows the block's phis, if there is one."""
    statement = block.first
    while statement and (statement.opcode == "phi" or statement.is_debug_record):
        statement = statement.next
    return ir.LandingPad.of(statement)


def _runtime_obstacle(caller: Traits, callee: Traits) -> str | None:
    """Return any conflict in personality, garbage collector or floating-point environment."""
    if caller.personality and callee.personality and caller.personality != callee.personality:
        return (
            f"it has another personality ({callee.personality.reference},"
            f" not {caller.personality.reference})"
        )
    if caller.collector and callee.collector and caller.collector != callee.collector:
        return f"it has another garbage collector ({callee.collector}, not {caller.collector})"
    if "strictfp" in caller.function.attributes:
        return "the caller is strictfp and it is not" if callee.assumes_default_fp_mode else None
    if "strictfp" in callee.function.attributes:
        return "it is strictfp and the caller is not"
    return None


def _target_obstacle(caller: Machine, callee: Traits) -> str | None:
    reason = caller.obstacle_to(callee.machine)
    if not reason and callee.passes_vectors and not caller.passes_vectors_like(callee.machine):
        return "the caller's target features would change how its calls pass vectors"
    return reason


def _handles_floats(function: ir.Function) -> bool:
    return any(
        isinstance(value.type.scalar, ir.FloatType)
        for instruction in function.instructions
        for value in (instruction, *instruction.operands)
    )


def _has_module_flag(module: ir.Module, name: str) -> bool:
    """Return whether `!llvm.module.flags` gives the flag a value other than 0."""
    flags = module.metadata.named("llvm.module.flags")
    if not flags:
        return False
    for flag in flags.operands:
        if isinstance(flag, ir.MDNode) and len(flag.operands) == 3:
            _behavior, key, value = flag.operands
            if key == ir.MDString(name) and ir.integer_value(value):
                return True
    return False
