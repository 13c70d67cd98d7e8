"""Make a kernel take each `bool` as a byte, since SPIR-V gives `bool` no size.

    define spir_kernel void @k(i1 %flag) {

becomes

    define spir_kernel void @k(i8 zeroext "kernelpass.bool" %flag) {
      %0 = icmp ne i8 %flag, 0
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import BOOL_MARKER
from kernelpass.transforms.signatures import change_arguments


def pass_as_bytes(kernel: ir.Function, flags: Sequence[ir.Argument]) -> None:
    """Replace these `i1` arguments, which are in their order in the kernel's signature."""
    positions = [flag.index for flag in flags]
    names = [flag.name for flag in flags]
    # In the end every argument has its old position, so the old metadata is still right.
    metadata = dict(kernel.metadata)

    def widened(builder: ir.Builder, call: ir.Call) -> list[ir.Value]:
        return [builder.cast("zext", call.arguments[position], ir.I8) for position in positions]

    # The flags wait at the end of the list until they have no uses.
    arguments = [ir.I8 if argument in flags else argument for argument in kernel.arguments]
    bytes_ = change_arguments(kernel, [*arguments, *flags], widened)
    for flag, byte in zip(flags, bytes_, strict=True):
        if flag.is_used:
            builder = ir.Builder(kernel.entry, ir.after_static_allocas(kernel.entry))
            flag.replace_uses_with(builder.icmp("ne", byte, 0))
    change_arguments(kernel, kernel.arguments[: len(arguments)])

    for byte, name in zip(bytes_, names, strict=True):
        byte.attributes = ir.Attributes(["zeroext", ir.Attribute(BOOL_MARKER, is_string=True)])
        if name:
            byte.name = name
    for call in ir.calls_of(kernel):
        call.argument_attributes = [
            attributes.adding("zeroext") if position in positions else attributes
            for position, attributes in enumerate(call.argument_attributes)
        ]
    kernel.metadata.update(metadata)
