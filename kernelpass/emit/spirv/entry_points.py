"""Each kernel's entry point, with the variables that it reaches and its execution modes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kernelpass.analysis.opencl.metadata import argument_info
from kernelpass.emit.spirv.decorations import numbers_in
from kernelpass.emit.spirv.enumerations import Mode
from kernelpass.emit.spirv.functions import FunctionWriter
from kernelpass.emit.spirv.signatures import Shared
from kernelpass.emit.spirv.words import RefusalError, string_words
from kernelpass.ir import (
    DOUBLE,
    FLOAT,
    HALF,
    I8,
    I16,
    I32,
    I64,
    Function,
    MDNode,
    Type,
    VectorType,
    function_behind,
)

_KERNEL_MODEL = 6
_HINTED_TYPES: tuple[Type, ...] = (I8, I16, I32, I64, HALF, FLOAT, DOUBLE)  # by their numbers
_MODES_OF_METADATA = {
    "reqd_work_group_size": Mode.LOCAL_SIZE,
    "work_group_size_hint": Mode.LOCAL_SIZE_HINT,
    "intel_reqd_sub_group_size": Mode.SUBGROUP_SIZE,
    "reqd_sub_group_size": Mode.SUBGROUP_SIZE,
}
_CAPABILITIES = {
    **dict.fromkeys((Mode.SUBGROUP_SIZE, Mode.SUBGROUPS_PER_WORKGROUP), "SubgroupDispatch"),
    Mode.DENORM_PRESERVE: "DenormPreserve",
    Mode.DENORM_FLUSH_TO_ZERO: "DenormFlushToZero",
    Mode.SIGNED_ZERO_INF_NAN_PRESERVE: "SignedZeroInfNanPreserve",
    Mode.ROUNDING_MODE_RTE: "RoundingModeRTE",
    Mode.ROUNDING_MODE_RTZ: "RoundingModeRTZ",
}


class EntryPoints:
    def __init__(self, shared: Shared, written: Mapping[Function, FunctionWriter]) -> None:
        self._shared, self._binary, self._written = shared, shared.binary, written

    def write(self, kernels: Sequence[Function]) -> None:
        module = self._shared.module
        stated: dict[Function | None, list[list[int]]] = defaultdict(list)
        listed = module.metadata.named("spirv.ExecutionMode")
        for entry in listed.operands if listed else ():
            if isinstance(entry, MDNode) and len(entry.operands) > 1:
                stated[function_behind(entry.operands[0])].append(numbers_in(entry.operands[1:]))
        names = {kernel: [kernel.name] for kernel in kernels}
        for alias in module.aliases:
            if alias.function in names and not alias.is_local:
                names[alias.function].append(alias.name)
        for kernel in kernels:
            try:
                self._write_entry_point(kernel, names[kernel], stated[kernel])
            except RefusalError as refusal:
                refusal.place = kernel
                raise

    def _write_entry_point(
        self, kernel: Function, names: list[str], stated: list[list[int]]
    ) -> None:
        binary, target = self._binary, self._shared.id_of(kernel)
        reached = self._reached_from(kernel)
        for name in names:
            if not name:
                raise RefusalError("a kernel needs a name")
            binary.put(
                "entry points",
                "EntryPoint",
                _KERNEL_MODEL,
                target,
                *string_words(name),
                *self._interface(reached),
            )
            # Drivers look for these strings to answer `clGetKernelArgInfo`.
            for kind in ("type", "type_qual"):
                infos = [argument_info(each, kind) for each in kernel.arguments]
                if any(infos):
                    binary.string(
                        f"kernel_arg_{kind}.{name}.{''.join(f'{each},' for each in infos)}"
                    )
        is_exact = any(each.forbids_contraction for each in reached)
        modes: list[Sequence[int]] = [
            *_modes_of(kernel),
            *stated,
            *[[Mode.CONTRACTION_OFF]] * is_exact,
        ]
        for mode, *operands in dict.fromkeys(tuple(each) for each in modes if each):
            if mode not in list(Mode):
                raise RefusalError(f"there is no rule for the execution mode {mode}")
            if capability := _CAPABILITIES.get(Mode(mode)):
                binary.require(capability)
            binary.put("modes", "ExecutionMode", target, mode, *operands)

    def _reached_from(self, kernel: Function) -> list[FunctionWriter]:
        reached, seen = [self._written[kernel]], {kernel}
        for writer in reached:
            fresh = [each for each in writer.callees if each not in seen]
            seen.update(fresh)
            reached += map(self._written.__getitem__, fresh)
        return reached

    def _interface(self, reached: Sequence[FunctionWriter]) -> list[int]:
        """Before version 1.4 it has only the inputs."""
        constants = self._shared.constants
        seen = {each for writer in reached for each in writer.named}
        pending = list(seen)
        while pending:
            fresh = set(constants.variables_in[pending.pop()]) - seen
            seen |= fresh
            pending += fresh
        return sorted(seen & (constants.declared if self._binary.minor >= 4 else constants.inputs))


def _modes_of(kernel: Function) -> Iterator[list[int]]:
    for kind, mode in _MODES_OF_METADATA.items():
        if node := kernel.metadata.get(kind):
            numbers = numbers_in(node.operands)
            yield [mode, *(numbers if mode is Mode.SUBGROUP_SIZE else [*numbers, 1, 1][:3])]
    hint = kernel.metadata.get("vec_type_hint")
    if hint and hint.operands and (type_ := hint.operands[0].type).scalar in _HINTED_TYPES:
        lanes = type_.count if isinstance(type_, VectorType) else 0
        yield [Mode.VEC_TYPE_HINT, lanes << 16 | _HINTED_TYPES.index(type_.scalar)]
