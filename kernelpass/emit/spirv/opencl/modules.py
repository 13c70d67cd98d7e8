"""Write a module: its kernels, what it exports, and everything that those lead to."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel, language_version
from kernelpass.analysis.reachability import reachable
from kernelpass.emit.spirv.core.binary import Binary
from kernelpass.emit.spirv.opencl import builtins, instructions
from kernelpass.emit.spirv.opencl.calls import CallRule
from kernelpass.emit.spirv.opencl.context import ModuleContext
from kernelpass.emit.spirv.opencl.decorations import leading_integers
from kernelpass.emit.spirv.opencl.entry_points import write_entry_points
from kernelpass.emit.spirv.opencl.extended_instructions import OPENCL_STD
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.emit.spirv.opencl.preparing import prepared_copy
from kernelpass.emit.spirv.opencl.signatures import write_signature
from kernelpass.transforms import refusal_reasons
from kernelpass.transforms.refusal import RefusalError

_PHYSICAL_ADDRESSING_MODELS = {32: 1, 64: 2}
_OPENCL_MEMORY_MODEL = 2
_OPENCL_C = 3


class Translation(NamedTuple):
    """A SPIR-V binary, with what it asks of a driver."""

    binary: bytes
    imports: list[str]
    capabilities: list[str]
    extensions: list[str]
    uses_cross_device: bool  # This is true if a kernel reaches an operation with that scope.


def write_module(original: ir.Module, version: str) -> Translation:
    """Translate a legalized copy of `original` to the given version of OpenCL's SPIR-V."""
    module, handles = prepared_copy(original)
    binary = Binary(version, "OpenCL.std", OPENCL_STD)
    context = ModuleContext(module, binary, handles)
    binary.require("Addresses")
    binary.require("Kernel")
    addressing = _PHYSICAL_ADDRESSING_MODELS[context.types.size_t.bits]
    binary.append_to_section("memory model", "MemoryModel", addressing, _OPENCL_MEMORY_MODEL)
    _check_module(module)

    definitions = [function for function in module.functions if not function.is_declaration]
    kernels = [function for function in definitions if is_kernel(function)]
    for function in definitions:
        if is_kernel(function) or not function.is_local:
            context.function_id(function)
    for variable in module.global_variables:
        if not (variable.is_local or variable.is_declaration or variable.name.startswith("llvm.")):
            context.variables.declare(variable)
    rules: dict[str, instructions.Rule] = {
        **instructions.RULES,
        "call": CallRule(context, builtins.RULES),
    }
    writers = {}
    for function in context.functions:
        writers[function] = _write_function(context, function, rules)
    callees = {function: writer.callees for function, writer in writers.items()}
    refusal_reasons.refuse_recursion(callees)

    write_entry_points(context, kernels, writers)
    if not kernels:
        binary.require("Linkage")
    binary.append_to_section("strings", "Source", *_source_language(module))
    launched = reachable(kernels, callees.__getitem__)
    return Translation(
        binary.to_bytes(),
        sorted(context.variables.imports),
        sorted(binary.capabilities),
        sorted(binary.extensions),
        any(writers[function].uses_cross_device for function in launched),
    )


def _write_function(
    context: ModuleContext, function: ir.Function, rules: dict[str, instructions.Rule]
) -> OpenCLWriter:
    try:
        writer = OpenCLWriter(context, function)
        words = write_signature(writer) + writer.write_body(rules)
    except RefusalError as refusal:
        refusal.place = refusal.place or function
        raise
    context.binary.append(words, "FunctionEnd")
    section = "function declarations" if function.is_declaration else "function definitions"
    context.binary.sections[section] += words
    return writer


def _check_module(module: ir.Module) -> None:
    """Refuse the parts of a module that no function leads to, and that SPIR-V cannot hold."""
    if module.has_assembly:
        raise RefusalError(refusal_reasons.MODULE_ASSEMBLY)
    for name in (ir.special_lists.CONSTRUCTORS, ir.special_lists.DESTRUCTORS):
        for function, *_ in ir.special_lists.structors(module, name):
            if not is_kernel(function):
                raise RefusalError(
                    f"it is in {name}, and a host can only launch a kernel", function
                )
    for alias in module.aliases:
        if not (alias.is_local or (alias.function and is_kernel(alias.function))):
            raise RefusalError("only a kernel can be exported under a second name", alias)


def _source_language(module: ir.Module) -> tuple[int, int]:
    """Return the operands of `OpSource`."""
    listed = module.metadata.named("spirv.Source")
    sources = []
    for entry in listed.operands if listed else ():
        numbers = leading_integers(entry.operands) if isinstance(entry, ir.MDNode) else []
        if len(numbers) == 2:
            sources.append((numbers[0], numbers[1]))
    if sources:
        return max(sources)
    if release := language_version(module):
        major, minor = release
        return _OPENCL_C, 100_000 * major + 1000 * minor
    return 0, 0
