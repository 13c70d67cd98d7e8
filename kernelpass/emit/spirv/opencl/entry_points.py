"""Write each kernel's entry point, with the variables that it reaches and its execution modes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import argument_info
from kernelpass.analysis.opencl.warps import WARP_SIZE, kernels_that_assume_warps
from kernelpass.analysis.reachability import BitsReached
from kernelpass.emit.spirv.core.binary import string_words
from kernelpass.emit.spirv.core.enumerations import ExecutionMode
from kernelpass.emit.spirv.opencl.context import ModuleContext
from kernelpass.emit.spirv.opencl.decorations import leading_integers
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.transforms.refusal import RefusalError

_KERNEL_EXECUTION_MODEL = 6
# The position of a type is its number in `VecTypeHint`.
_HINTED_TYPES: tuple[ir.Type, ...] = (ir.I8, ir.I16, ir.I32, ir.I64, ir.HALF, ir.FLOAT, ir.DOUBLE)
_MODES_OF_METADATA = {
    "reqd_work_group_size": ExecutionMode.LOCAL_SIZE,
    "work_group_size_hint": ExecutionMode.LOCAL_SIZE_HINT,
    "intel_reqd_sub_group_size": ExecutionMode.SUBGROUP_SIZE,
    "reqd_sub_group_size": ExecutionMode.SUBGROUP_SIZE,
}
_CAPABILITIES = {
    ExecutionMode.SUBGROUP_SIZE: "SubgroupDispatch",
    ExecutionMode.SUBGROUPS_PER_WORKGROUP: "SubgroupDispatch",
    ExecutionMode.DENORM_PRESERVE: "DenormPreserve",
    ExecutionMode.DENORM_FLUSH_TO_ZERO: "DenormFlushToZero",
    ExecutionMode.SIGNED_ZERO_INF_NAN_PRESERVE: "SignedZeroInfNanPreserve",
    ExecutionMode.ROUNDING_MODE_RTE: "RoundingModeRTE",
    ExecutionMode.ROUNDING_MODE_RTZ: "RoundingModeRTZ",
}


def write_entry_points(
    context: ModuleContext,
    kernels: Sequence[ir.Function],
    writers: Mapping[ir.Function, OpenCLWriter],
) -> None:
    """Write the entry point and execution modes of each kernel. An exported alias adds an entry."""
    listed_modes = _listed_modes(context.module)
    for kernel in kernels_that_assume_warps(context.module):
        listed = listed_modes[kernel]
        if not any(mode[:1] == [ExecutionMode.SUBGROUP_SIZE] for mode in listed):
            listed.append([ExecutionMode.SUBGROUP_SIZE, WARP_SIZE])
    names = {kernel: [kernel.name] for kernel in kernels}
    for alias in context.module.aliases:
        if alias.function in names and not alias.is_local:
            names[alias.function].append(alias.name)

    def callees(function: ir.Function) -> Iterable[ir.Function]:
        return writers[function].callees

    variables = context.variables
    interface_bits = BitsReached(
        callees, lambda function: variables.interface_bits(writers[function].variable_ids)
    )
    forbids_contraction = BitsReached(
        callees, lambda function: int(writers[function].forbids_contraction)
    )
    for kernel in kernels:
        modes = [*_modes_of_metadata(kernel), *listed_modes[kernel]]
        if forbids_contraction(kernel):
            modes.append([ExecutionMode.CONTRACTION_OFF])
        try:
            for name in names[kernel]:
                _write_entry_point(
                    context, kernel, name, variables.interface(interface_bits(kernel))
                )
            _write_modes(context, kernel, modes)
        except RefusalError as refusal:
            refusal.place = kernel
            raise


def _write_entry_point(
    context: ModuleContext, kernel: ir.Function, name: str, interface: list[int]
) -> None:
    if not name:
        raise RefusalError("a kernel needs a name")
    operands = (context.function_id(kernel), *string_words(name), *interface)
    context.binary.append_to_section(
        "entry points", "EntryPoint", _KERNEL_EXECUTION_MODEL, *operands
    )
    # Drivers look for these strings to answer `clGetKernelArgInfo`.
    for kind in ("type", "type_qual"):
        infos = [argument_info(argument, kind) for argument in kernel.arguments]
        if any(infos):
            listed = "".join(f"{info}," for info in infos)
            context.binary.string(f"kernel_arg_{kind}.{name}.{listed}")


def _write_modes(context: ModuleContext, kernel: ir.Function, modes: list[list[int]]) -> None:
    """Write each mode once. A mode is its number, followed by its operands."""
    for mode, *operands in dict.fromkeys(tuple(mode) for mode in modes if mode):
        if mode not in list(ExecutionMode):
            raise RefusalError(f"there is no rule for the execution mode {mode}")
        if capability := _CAPABILITIES.get(ExecutionMode(mode)):
            context.binary.require(capability)
        context.binary.append_to_section(
            "execution modes", "ExecutionMode", context.function_id(kernel), mode, *operands
        )


def _listed_modes(module: ir.Module) -> dict[ir.Function | None, list[list[int]]]:
    """Return the modes that `!spirv.ExecutionMode` gives each kernel."""
    modes = defaultdict(list)
    listed = module.metadata.named("spirv.ExecutionMode")
    for entry in listed.operands if listed else ():
        if isinstance(entry, ir.MDNode) and len(entry.operands) > 1:
            kernel = ir.function_behind(entry.operands[0])
            modes[kernel].append(leading_integers(entry.operands[1:]))
    return modes


def _modes_of_metadata(kernel: ir.Function) -> list[list[int]]:
    modes = []
    for kind, mode in _MODES_OF_METADATA.items():
        if node := kernel.metadata.get(kind):
            sizes = leading_integers(node.operands)
            if mode is not ExecutionMode.SUBGROUP_SIZE:
                sizes = [*sizes, 1, 1][:3]
            modes.append([mode, *sizes])
    hint = kernel.metadata.get("vec_type_hint")
    if hint and hint.operands and (type_ := hint.operands[0].type).scalar in _HINTED_TYPES:
        lanes = type_.count if isinstance(type_, ir.VectorType) else 0
        modes.append([ExecutionMode.VEC_TYPE_HINT, lanes << 16 | _HINTED_TYPES.index(type_.scalar)])
    return modes
