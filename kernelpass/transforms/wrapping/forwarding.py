"""Redirect calls to a wrapper, and make a forwarder for a wrapper that the module lacks.

A forwarder is a function that only passes its arguments to its target and returns the result.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.targets import BUILD_MODES, VECTOR_WIDTHS, Machine, common_machine
from kernelpass.transforms.forwarders import add_forwarding_body, redirect_calls
from kernelpass.transforms.inlining.debug import location_of
from kernelpass.transforms.kernel_wrappers import INNER_CONVENTION
from kernelpass.transforms.wrapping.inferred_attributes import ACCESS_METADATA, RESULT_METADATA

_SOFT_FLOAT = "use-soft-float"
_DENORMAL_MODES = [name for name in BUILD_MODES if "denormal" in name]
# These attributes say how the target's own body is compiled, or identify it as a known function.
_NOT_FORWARDED = (
    "noinline",
    "optnone",
    "alwaysinline",
    "inlinehint",
    "naked",
    "presplitcoroutine",
    "nobuiltin",
    "allockind",
    "allocsize",
    "alloc-family",
    "nocallback",
    "wasm-import-module",
    "wasm-import-name",
    "wasm-export-name",
)


def forwarding_obstacle(target: ir.Function, callers: Sequence[ir.Function]) -> str | None:
    """Return why no forwarder to `target` can serve all of `callers`, or None if one can."""
    if target.function_type.variadic:
        return "it is variadic"
    for argument in target.arguments:
        if attributes := argument.attributes.only("immarg", "inalloca", "preallocated"):
            return f"argument {argument.index} is {attributes}"
    types = (target.return_type, *target.function_type.parameters)
    if {ir.TOKEN, ir.METADATA} & set(types):
        return "it takes or gives a token or metadata"
    machines = {caller: Machine.of(caller) for caller in callers}
    for caller, machine in machines.items():
        pair = f"{callers[0].reference} and {caller.reference}"
        if not machine.passes_like(machines[callers[0]], types):
            return f"{pair} have other target features, and so pass vectors differently"
        if _float_modes(caller, target) != _float_modes(callers[0], target):
            return f"{pair} are built in different modes"
        if _is_intrinsic(target) and (modes := machine.modes.without(_SOFT_FLOAT)):
            return f"it may depend on the attribute {next(iter(modes))} of {caller.reference}"
    return None


def _is_intrinsic(function: ir.Function) -> bool:
    return function.name.startswith("llvm.")


def _float_modes(caller: ir.Function, target: ir.Function) -> ir.Attributes:
    """Return the floating-point attributes of `caller` that affect its calls of `target`."""
    names = [_SOFT_FLOAT]
    if _is_intrinsic(target):  # An intrinsic is compiled as a part of its caller.
        names += _DENORMAL_MODES
    return ir.Attributes(mode for mode in caller.attributes.only(*names) if mode.value != "false")


def _forwarder_attributes(target: ir.Function, callers: Sequence[ir.Function]) -> ir.Attributes:
    """Return the attributes of `target`, but with the CPU and the features of the callers.

    The forwarder then receives and passes values in the same registers as the callers do.
    """
    attributes = target.attributes.without(*_NOT_FORWARDED)
    if not callers:
        return attributes
    machine = common_machine([Machine.of(caller) for caller in callers])
    from_callers = [*machine.attributes, *_float_modes(callers[0], target)]
    from_target = attributes.only("target-cpu", "target-features", _SOFT_FLOAT, *VECTOR_WIDTHS)
    conflicting = [attribute.key for attribute in from_target if attribute not in from_callers]
    return attributes.without(*conflicting).adding(*from_callers)


def add_forwarder(name: str, target: ir.Function, callers: Sequence[ir.Function]) -> ir.Call:
    """Add an internal forwarder that `callers` can call, and return its call of `target`."""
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


def redirect(call: ir.Call, wrapper: ir.Function, only_forwards: bool) -> None:
    """Change the callee of `call` to `wrapper`.

    The call loses the attributes and metadata that describe its old callee, unless the wrapper
    only forwards to that callee.
    """
    site = call.instruction
    redirect_calls([call], wrapper)
    if call.calling_convention != wrapper.calling_convention:
        call.calling_convention = wrapper.calling_convention
    # The verifier requires a location on a call between two functions with debug info.
    if "dbg" in wrapper.metadata and (location := location_of(site)):
        site.metadata["dbg"] = location
    if only_forwards:
        call.attributes = call.attributes.without("builtin")
        return
    call.attributes = call.attributes.only("strictfp", "convergent", "noinline", "nomerge")
    call.argument_attributes = map(ir.abi_attributes, call.argument_attributes)
    call.return_attributes = ir.abi_attributes(call.return_attributes)
    for kind in (*RESULT_METADATA, *ACCESS_METADATA):
        site.metadata.pop(kind, None)
