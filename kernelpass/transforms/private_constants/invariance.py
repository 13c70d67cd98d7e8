"""Drop the claims that private memory never changes, once it holds copies of constants.

Julia marks a load from a constant with `!invariant.load` or an immutable `!tbaa` tag. An optimizer
that believes such a mark deletes the stores that fill the copy.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.calls import callers_of
from kernelpass.analysis.opencl.address_spaces import GENERIC_SPACE, PRIVATE_SPACE
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.signatures import MEMORY_ATTRIBUTES

# A `!tbaa` tag says that memory is immutable in an operand after these.
_OPERANDS_OF_MUTABLE_TAG = 3


def drop_invariance(module: ir.Module) -> None:
    marked = []
    for function in module.functions:
        for instruction in function.instructions:
            if (kinds := _marks_of(instruction)) and _may_read_copy(instruction):
                marked.append(function)
                for kind in kinds:
                    del instruction.metadata[kind]
    # LLVM ignores the reads of immutable memory when it infers attributes.
    for function in reachable(marked, callers_of):
        function.attributes = function.attributes.without(*MEMORY_ATTRIBUTES)
        for argument in function.arguments:
            argument.attributes = argument.attributes.without("readnone", "writeonly")
        for call in ir.calls_of(function):
            call.attributes = call.attributes.without(*MEMORY_ATTRIBUTES)
            call.argument_attributes = [
                attributes.without("readnone", "writeonly")
                for attributes in call.argument_attributes
            ]


def _marks_of(instruction: ir.Instruction) -> list[str]:
    kinds = ["invariant.load"] if "invariant.load" in instruction.metadata else []
    tag = instruction.metadata.get("tbaa")
    if tag and len(tag.operands) > _OPERANDS_OF_MUTABLE_TAG:
        kinds.append("tbaa")
    return kinds


def _may_read_copy(instruction: ir.Instruction) -> bool:
    types = [operand.type.scalar for operand in instruction.inputs]
    spaces = [type_.address_space for type_ in types if isinstance(type_, ir.PointerType)]
    return PRIVATE_SPACE in spaces or GENERIC_SPACE in spaces
