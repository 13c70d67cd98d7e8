"""The types that the rules for OpenCL's built-in functions share."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass.analysis.opencl.memory_model import Scope
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.transforms.builtins.tables import BuiltinCall, BuiltinTable
from kernelpass.transforms.refusal import RefusalError


class Call(BuiltinCall[OpenCLWriter]):
    def id(self, index: int) -> int:
        """Return the id of an argument, which may be a handle."""
        return self.writer.id_as(self.arguments[index], self.parameter_types[index])

    def ids(self, start: int = 0) -> list[int]:
        return [self.id(index) for index in range(start, len(self.arguments))]

    @property
    def instruction_name(self) -> str:
        """The instruction that a name such as `__spirv_ConvertFToU_Ruint2_sat` stands for."""
        return self.name.removeprefix("__spirv_").partition("_")[0]

    def execution_scope(self) -> int:
        """Return the id of the group that takes part, by the name or by the first argument."""
        if not self.name.startswith("__spirv_"):
            return self.writer.uint(
                Scope.WORKGROUP if "work_group" in self.name else Scope.SUBGROUP
            )
        scope = self.required_constant(0)
        if "NonUniform" in self.name and scope != Scope.SUBGROUP:
            raise RefusalError(f"the scope of {self.name} must be a sub-group")
        if scope not in (Scope.WORKGROUP, Scope.SUBGROUP):
            raise RefusalError(f"the scope of {self.name} must be a work-group or a sub-group")
        return self.writer.uint(scope)


# A rule returns the id of the call's result, if it has one.
Rule = Callable[[Call], int | None]
Table = BuiltinTable[Rule]
