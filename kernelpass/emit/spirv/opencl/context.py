"""The state that the writers of all functions in a module share."""

from __future__ import annotations

from collections.abc import Mapping

from kernelpass import ir
from kernelpass.analysis.opencl.handle_types import spelled_handle
from kernelpass.analysis.opencl.metadata import language_version
from kernelpass.emit.spirv.core.binary import Binary
from kernelpass.emit.spirv.core.constants import Constants
from kernelpass.emit.spirv.opencl.types import OpenCLTypes
from kernelpass.emit.spirv.opencl.variables import Variables


class ModuleContext:
    def __init__(
        self, module: ir.Module, binary: Binary, handles: Mapping[ir.Definition, ir.Type]
    ) -> None:
        self.module = module
        self.binary = binary
        self.types = OpenCLTypes(binary, module.data_layout)
        self.constants = Constants(binary, self.types)
        self.variables = Variables(binary, self.types, self.constants)
        self.handles = handles  # `handle_types` describes this.
        self.functions: list[ir.Function] = []  # This grows as calls are written.
        self._function_ids: dict[ir.Function, int] = {}
        # An OpenCL 1.2 device need read only SPIR-V 1.0, and has rules of its own for orderings.
        release = language_version(module)
        self.is_for_opencl_1 = binary.minor_version == 0 and release is not None and release < (2,)

    def function_id(self, function: ir.Function) -> int:
        """Return the id of a function, which must then be written."""
        if function not in self._function_ids:
            self._function_ids[function] = self.binary.new_id()
            self.functions.append(function)
        return self._function_ids[function]

    def type_of(self, value: ir.Value) -> ir.Type:
        """Return the type of a value. That of a handle is a target type, in any LLVM version."""
        is_listed = self.handles and isinstance(value, ir.Definition) and value in self.handles
        if is_listed and not isinstance(value, ir.Function) and not ir.Alloca.of(value):
            assert isinstance(value, ir.Definition)
            return self.handles[value]
        return spelled_handle(value.type) or value.type

    def return_type(self, function: ir.Function) -> ir.Type:
        type_ = self.handles.get(function, function.return_type)
        return spelled_handle(type_) or type_

    def allocated_type(self, alloca: ir.Alloca) -> ir.Type:
        """Return the type of the variable for an alloca, which has a constant count."""
        type_ = self.handles.get(alloca.instruction, alloca.allocated_type)
        count = alloca.count.unsigned if isinstance(alloca.count, ir.Literal) else 1
        return type_ if count == 1 else ir.ArrayType(type_, count or 0)
