"""`physical-pointer-args`: make kernels take global and constant buffers as `i64` addresses.

    define spir_kernel void @k(ptr addrspace(1) %p)

becomes

    define spir_kernel void @k(i64 %p) !kernelpass.args !0 {
      %p.ptr = inttoptr i64 %p to ptr addrspace(1), !clspv.pointer_from_pod !1

The pass also gives HIP's `bool` arguments and `extern __shared__` a form that a host can pass.
"""

from __future__ import annotations

from collections.abc import Collection

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE
from kernelpass.analysis.opencl.arguments import ArgumentClassifier, Kind
from kernelpass.analysis.opencl.metadata import (
    address_arguments,
    is_extern_shared,
    is_kernel,
    is_kernel_of_any_target,
)
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.argument_records import ArgumentDescriber, address_record_of
from kernelpass.transforms.constant_tables import normalize_tables
from kernelpass.transforms.kernel_wrappers import wrap_kernels
from kernelpass.transforms.refusal import RefusalError


class PhysicalPointerArgs(Pass):
    """Make kernels take their global and constant buffers as i64 addresses."""

    name = "physical-pointer-args"
    no_inline: bool = parameter(default=False, help="keep the body in NAME.inner")
    keep_arg_info: bool = parameter(default=False, help="leave the kernel_arg_* metadata alone")
    skip: tuple[str, ...] = parameter(
        default=(), metavar="KERNEL:INDEX", help="leave this argument as it is"
    )
    convert: tuple[str, ...] = parameter(
        default=(), metavar="KERNEL:INDEX", help="take this argument for a buffer"
    )

    def run(self, module: ir.Module, report: Report) -> None:
        overrides = self._overrides(module)
        _pass_bools_as_bytes(module, overrides, report)
        _pass_extern_shared(module, report)
        classifier = ArgumentClassifier(module, overrides)
        records = {}
        for kernel in filter(is_kernel, module.functions):
            if buffers := classifier.buffers_of(kernel):
                records[kernel] = {buffer.index: address_record_of(buffer) for buffer in buffers}
        if not records:
            _warn_of_other_kernels(module, report)
            return
        describer = ArgumentDescriber(module)
        for original, kernel in wrap_kernels(records, inline=not self.no_inline).items():
            if not kernel.is_declaration:
                describer.attach_records(kernel, address_arguments(kernel) | records[original])
            positions = frozenset(records[original])
            describer.drop_decorations(kernel, positions)
            if not self.keep_arg_info:
                describer.describe_as_addresses(kernel, positions)
            report.count("kernels rewritten")
            report.count("arguments converted", len(records[original]))
        normalize_tables(module, report)

    def _overrides(self, module: ir.Module) -> dict[ir.Argument, Kind]:
        """Return the kinds that `skip=` and `convert=` force on arguments."""
        overrides = {_find_argument(module, f"skip={name}"): Kind.HANDLE for name in self.skip}
        for name in self.convert:
            argument = _find_argument(module, f"convert={name}")
            if overrides.get(argument) is Kind.HANDLE:
                raise KernelpassError(f"{name} is named by both skip= and convert=")
            if argument.type == ir.I64:
                continue  # An earlier run has converted this argument.
            if not _can_be_address(argument):
                declared = f"{argument.type} {argument.attributes}".strip()
                raise argument.function.error(
                    f"convert={name}: the argument is '{declared}',"
                    " and no pointer to memory that the host can address"
                )
            overrides[argument] = Kind.BUFFER
        return overrides


def _pass_bools_as_bytes(
    module: ir.Module, skipped: Collection[ir.Argument], report: Report
) -> None:
    for kernel in filter(is_kernel, module.functions):
        flags = [
            argument
            for argument in kernel.arguments
            if argument.type == ir.I1 and argument not in skipped
        ]
        if not flags:
            continue
        # Only HIP needs this, so the other modules do not wait for it to load.
        from kernelpass.transforms.bool_arguments import pass_as_bytes
        from kernelpass.transforms.globals_address import argument_obstacle

        if obstacle := argument_obstacle(kernel):
            report.warn(f"the bool arguments of {kernel.reference} stay as they are: {obstacle}")
        else:
            pass_as_bytes(kernel, flags)
            report.count("bool arguments made bytes", len(flags))


def _pass_extern_shared(module: ir.Module, report: Report) -> None:
    arrays = dict.fromkeys(filter(is_extern_shared, module.global_variables))
    # A library without kernels keeps its arrays until it is linked.
    if not arrays or not any(map(is_kernel, module.functions)):
        return
    from kernelpass.transforms.extern_shared import pass_extern_shared

    try:
        if count := pass_extern_shared(module, arrays):
            report.count("kernels given extern __shared__", count)
    except RefusalError as refusal:
        report.warn(f"extern __shared__ stays as it is: {refusal}")


def _warn_of_other_kernels(module: ir.Module, report: Report) -> None:
    """Warn that the kernels of other targets keep their pointer arguments.

    A host that passed addresses to such a kernel would fail in obscure ways.
    """
    for function in module.functions:
        if is_kernel_of_any_target(function) and not is_kernel(function):
            report.warn(
                f"only spir_kernel functions are rewritten, not {function.calling_convention}"
            )


def _find_argument(module: ir.Module, request: str) -> ir.Argument:
    """Return the argument that a parameter such as `skip=saxpy:0` names."""
    name, _, index = request.partition("=")[2].rpartition(":")
    if not (name and index.isascii() and index.isdigit() and len(index) < 10):
        raise KernelpassError(f"{request}: expected KERNEL:INDEX, such as saxpy:0")
    kernel = module.get_function(name)
    if kernel is None or not is_kernel(kernel):
        names = (function.name for function in module.functions if is_kernel(function))
        raise KernelpassError(f"{request}: there is no kernel '{name}'{suggestion(name, names)}")
    if int(index) >= len(kernel.arguments):
        raise kernel.error(
            f"{request}: '{name}' has {len(kernel.arguments)} arguments, counted from 0"
        )
    return kernel.arguments[int(index)]


def _can_be_address(argument: ir.Argument) -> bool:
    """Return whether an argument points to memory that the host could allocate."""
    by_value = argument.attributes.only("byval", "byref")
    type_ = argument.type
    return isinstance(type_, ir.PointerType) and type_.address_space != LOCAL_SPACE and not by_value
