"""Why a call cannot be inlined. Each reason completes "cannot inline @f: ..."."""

from __future__ import annotations

from functools import cached_property

from kernelpass import ir
from kernelpass.analysis.calls import calls_in
from kernelpass.analysis.targets import BUILD_MODES, Machine, widest_vector

CONVERGENCE_BUNDLE = "convergencectrl"
CONVERGENCE_ENTRY = "llvm.experimental.convergence.entry"

_TIED_TO_THEIR_FUNCTION = (
    *("llvm.localescape", "llvm.icall.branch.funnel", "llvm.experimental.deoptimize"),
    *("llvm.experimental.guard", "llvm.coro.id", "llvm.eh.sjlj.setjmp"),
)
_READ_THEIR_FRAME = (
    *("llvm.returnaddress", "llvm.addressofreturnaddress", "llvm.frameaddress", "llvm.sponentry"),
)
_BLOCKING_ATTRIBUTES = {
    "returns_twice": "it is returns_twice",
    "naked": "it is naked",
    "presplitcoroutine": "it is a coroutine",
}


def definition_obstacle(callee: ir.Function, is_always_inline: bool = False) -> str | None:
    """What keeps every call of `callee` from being inlined, recursion aside.

    `alwaysinline` asks for the body at hand, whichever the linker picks and however it is declared.
    """
    if callee.is_declaration:
        return "it is not defined in this module"
    if is_always_inline:
        return "it is variadic" if _uses_extra_arguments(callee) else _code_obstacle(callee)
    if callee.is_replaceable:
        return f"its {callee.linkage} definition is replaceable at link time"
    is_exported = not callee.is_local and callee.visibility in ("", "default")
    is_open = is_exported and callee.preemption != "dso_local" and callee.linkage == "external"
    if is_open and _has_module_flag(callee.module, "SemanticInterposition"):
        return "it is replaceable at link time (-fsemantic-interposition)"
    return body_obstacle(callee)


def body_obstacle(callee: ir.Function) -> str | None:
    """What keeps the body from working as a part of another function."""
    return "it is variadic" if callee.function_type.variadic else _code_obstacle(callee)


def _uses_extra_arguments(callee: ir.Function) -> bool:
    """Whether a variadic function reads its `...`, or hands it on in a `musttail` call."""
    return callee.function_type.variadic and any(
        call.tail_marker == "musttail"
        or ir.intrinsics.called_name(call.instruction).startswith("llvm.va_start")
        for call in calls_in(callee)
    )


def _code_obstacle(callee: ir.Function) -> str | None:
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
    for block in callee.blocks if callee.module.dialect.has_block_addresses else ():
        if block.address_is_taken:
            return f"the address of its block {block.reference} is taken"
    for call in calls_in(callee):
        if call.has_attribute("returns_twice"):
            return f"it calls {call.callee.reference}, which is returns_twice"
        if ir.intrinsics.called_name(call.instruction).startswith(_TIED_TO_THEIR_FUNCTION):
            return f"it calls {call.callee.reference}, which is tied to its function"
    return None


class Traits:
    """What a function asks of a caller that takes its body, with all that it takes in itself."""

    def __init__(self, function: ir.Function) -> None:
        self.function = function
        self.personality = ir.strip_casts(function.personality) if function.personality else None
        self.collector = function.garbage_collector
        calls = calls_in(function)
        names = [ir.intrinsics.called_name(call.instruction) for call in calls]
        real_calls = [call for call, name in zip(calls, names, strict=True) if not name]
        self.machine = Machine.of(function)
        passed = (each.type for call in real_calls for each in (call.instruction, *call.arguments))
        self.passes_vectors = widest_vector(passed) > 0
        self.reads_frame = any(name.startswith(_READ_THEIR_FRAME) for name in names)
        self.has_musttail = any(call.tail_marker == "musttail" for call in calls)
        self.takes_token = CONVERGENCE_ENTRY in names
        self.is_convergent = any(call.has_attribute("convergent") for call in calls)
        self.has_noduplicate = any(call.has_attribute("noduplicate") for call in calls)
        self._makes_calls = bool(real_calls)

    @cached_property
    def assumes_default_fp_mode(self) -> bool:
        is_strict = "strictfp" in self.function.attributes
        return not is_strict and (self._makes_calls or _handles_floats(self.function))

    @cached_property
    def is_used_once(self) -> bool:
        users = self.function.users
        call = ir.Call.of(users[0]) if len(users) == 1 else None
        return call is not None and self.function not in call.arguments

    def absorb(self, callee: Traits) -> None:
        self.personality = self.personality or callee.personality
        self.collector = self.collector or callee.collector
        self.passes_vectors |= callee.passes_vectors
        self.has_noduplicate |= callee.has_noduplicate


def call_obstacle(call: ir.Call, caller: Traits, callee: Traits) -> str | None:
    """What keeps this one call from being inlined."""
    return (
        _site_obstacle(call, callee)
        or _runtime_obstacle(caller, callee)
        or _target_obstacle(caller.machine, callee)
    )


def reluctance(caller: ir.Function, callee: Traits) -> str | None:
    """What inlining would change in a way that only an explicit request can accept."""
    if callee.reads_frame:
        return "it will see the frame and return address of its caller"
    if callee.has_noduplicate and not (callee.function.is_local and callee.is_used_once):
        return "that copies a noduplicate call"
    for name in sorted(BUILD_MODES):
        own = callee.function.attributes.get(name)
        if own != caller.attributes.get(name) and not (own and "dynamic" in str(own.value)):
            return f"it and {caller.reference} differ in {name}"
    return None


def _site_obstacle(call: ir.Call, callee: Traits) -> str | None:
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
    if callee.is_convergent and callee.takes_token != (CONVERGENCE_BUNDLE in tags):
        return "only one of the call and the body uses convergence tokens"
    if call.tail_marker == "musttail" and callee.has_musttail:
        copies = any("byval" in each.attributes for each in function.arguments)
        if copies or function.return_type != call.instruction.function.return_type:
            return "its musttail calls could not stay tail calls"
    return None


def landing_pad_of(block: ir.Block) -> ir.LandingPad | None:
    statement = block.first
    while statement and (statement.opcode == "phi" or statement.is_debug_record):
        statement = statement.next
    return ir.LandingPad.of(statement)


def _runtime_obstacle(caller: Traits, callee: Traits) -> str | None:
    if caller.personality and callee.personality and caller.personality != callee.personality:
        return (
            f"it has another personality ({callee.personality.reference},"
            f" not {caller.personality.reference})"
        )
    if caller.collector and callee.collector and caller.collector != callee.collector:
        return f"it has another garbage collector ({callee.collector}, not {caller.collector})"
    if "strictfp" in caller.function.attributes:
        return "the caller is strictfp and it is not" if callee.assumes_default_fp_mode else None
    return (
        "it is strictfp and the caller is not" if "strictfp" in callee.function.attributes else None
    )


def _target_obstacle(caller: Machine, callee: Traits) -> str | None:
    reason = caller.obstacle_to(callee.machine)
    if not reason and callee.passes_vectors and not caller.passes_vectors_like(callee.machine):
        return "the caller's target features would change how its calls pass vectors"
    return reason


def _handles_floats(function: ir.Function) -> bool:
    values = (value for each in function.instructions for value in (each, *each.operands))
    return any(isinstance(value.type.scalar, ir.FloatType) for value in values)


def _has_module_flag(module: ir.Module, name: str) -> bool:
    flags = module.metadata.named("llvm.module.flags")
    entries = (
        [each.operands for each in flags.operands if isinstance(each, ir.MDNode)] if flags else []
    )
    return any(
        len(entry) == 3 and entry[1] == ir.MDString(name) and ir.integer_value(entry[2])
        for entry in entries
    )
