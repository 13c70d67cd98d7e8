"""Make a function that only calls another, and point calls at a stand-in for their callee."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.targets import BUILD_MODES, VECTOR_WIDTHS, Machine, common_machine
from kernelpass.transforms.forwarders import add_forwarding_body, redirect_calls
from kernelpass.transforms.inlining.debug import location_of
from kernelpass.transforms.kernel_wrappers import INNER_CONVENTION
from kernelpass.transforms.wrapping.promises import ACCESS_METADATA, RESULT_METADATA

_SOFT_FLOAT = "use-soft-float"
# These say how one body is compiled, or which known function it is.
_NOT_FORWARDED = (
    *("noinline", "optnone", "alwaysinline", "inlinehint", "naked", "presplitcoroutine"),
    *("nobuiltin", "allockind", "allocsize", "alloc-family", "nocallback"),
    *("wasm-import-module", "wasm-import-name", "wasm-export-name"),
)


def forwarding_obstacle(target: ir.Function, callers: Sequence[ir.Function]) -> str | None:
    """Why no function can pass the arguments of `callers` on to `target`."""
    if target.function_type.variadic:
        return "it is variadic"
    for argument in target.arguments:
        if fixed := argument.attributes.only("immarg", "inalloca", "preallocated"):
            return f"argument {argument.index} is {fixed}"
    types = (target.return_type, *target.function_type.parameters)
    if {ir.TOKEN, ir.METADATA} & set(types):
        return "it takes or gives a token or metadata"
    machines = {caller: Machine.of(caller) for caller in callers}
    for caller, machine in machines.items():
        pair = f"{callers[0].reference} and {caller.reference}"
        if not machine.passes_like(machines[callers[0]], types):
            return f"{pair} have other target features, and so pass vectors differently"
        if _modes_of(caller, target) != _modes_of(callers[0], target):
            return f"{pair} are built in different modes"
        if _is_intrinsic(target) and (modes := machine.modes.without(_SOFT_FLOAT)):
            return f"it may depend on the attribute {next(iter(modes))} of {caller.reference}"
    return None


def _is_intrinsic(function: ir.Function) -> bool:
    return function.name.startswith("llvm.")


def _modes_of(caller: ir.Function, target: ir.Function) -> ir.Attributes:
    """Those that decide how `caller` calls `target`. An intrinsic is a part of its caller."""
    rounding = [each for each in BUILD_MODES if "denormal" in each and _is_intrinsic(target)]
    modes = caller.attributes.only(_SOFT_FLOAT, *rounding)
    return ir.Attributes(each for each in modes if each.value != "false")


def _forwarder_attributes(target: ir.Function, callers: Sequence[ir.Function]) -> ir.Attributes:
    """It is built like its callers, so that it takes and passes values as they do."""
    attributes = target.attributes.without(*_NOT_FORWARDED)
    if not callers:
        return attributes
    machine = common_machine(list(map(Machine.of, callers)))
    built_like = [*machine.attributes, *_modes_of(callers[0], target)]
    own = attributes.only("target-cpu", "target-features", _SOFT_FLOAT, *VECTOR_WIDTHS)
    return attributes.without(*(each.key for each in own if each not in built_like)).adding(
        *built_like
    )


def add_forwarder(name: str, target: ir.Function, callers: Sequence[ir.Function]) -> ir.Call:
    """Add an internal function `name` that calls `target`. Returns that call."""
    forwarder = target.module.add_function(
        name,
        target.function_type,
        linkage="internal",
        calling_convention=INNER_CONVENTION if is_kernel(target) else target.calling_convention,
        attributes=_forwarder_attributes(target, callers),
        argument_names=[argument.name for argument in target.arguments],
        after=target,
    )
    forwarder.return_attributes = target.return_attributes
    for argument, original in zip(forwarder.arguments, target.arguments, strict=True):
        argument.attributes = original.attributes.without("allocptr", "allocalign")
    call = add_forwarding_body(forwarder, target)
    call.attributes = target.attributes.only("strictfp")
    return call


def redirect(call: ir.Call, stand_in: ir.Function, behaves_alike: bool) -> None:
    """Call `stand_in`. Unless it behaves alike, the call forgets what it knew of the old callee."""
    site = call.instruction
    redirect_calls([call], stand_in)
    if call.calling_convention != stand_in.calling_convention:
        call.calling_convention = stand_in.calling_convention
    if "dbg" in stand_in.metadata and (location := location_of(site)):
        site.metadata["dbg"] = location
    if behaves_alike:
        call.attributes = call.attributes.without("builtin")
        return
    call.attributes = call.attributes.only("strictfp", "convergent", "noinline", "nomerge")
    call.argument_attributes = map(ir.abi_attributes, call.argument_attributes)
    call.return_attributes = ir.abi_attributes(call.return_attributes)
    for kind in (*RESULT_METADATA, *ACCESS_METADATA):
        site.metadata.pop(kind, None)
