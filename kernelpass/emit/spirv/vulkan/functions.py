"""Extend the writer of a function's body with the state of one shader."""

from __future__ import annotations

from functools import cached_property

from kernelpass import ir
from kernelpass.emit.spirv.core.enumerations import Decoration
from kernelpass.emit.spirv.core.functions import FunctionWriter
from kernelpass.emit.spirv.vulkan import chains
from kernelpass.emit.spirv.vulkan.context import ModuleContext, ShaderTypes
from kernelpass.transforms.shaders.driver import Shader


class ShaderWriter(FunctionWriter):
    types: ShaderTypes

    def __init__(self, context: ModuleContext, shader: Shader) -> None:
        super().__init__(context.binary, context.types, context.constants, shader.function)
        self.context = context
        self.shader = shader
        self.interface: dict[int, None] = {}  # These are the global variables that it uses.
        self.uses_subgroups = False
        for array in shader.arrays:
            if not array.is_private:
                variable = context.workgroup_variable(array)
                self.define(array.variable, variable)
                self.interface[variable] = None

    def _blocks_to_write(self) -> list[ir.Block]:
        """Keep every block, since a merge block is needed even if it cannot run."""
        return self.function.blocks

    @cached_property
    def push_constants(self) -> int:
        variable = self.context.push_constants(self.shader.block.pushed_words)
        self.interface[variable] = None
        return variable

    @cached_property
    def widest_scopes(self) -> dict[int, int]:
        return chains.widest_scopes(self.function)

    def forbid_contraction(self, result: int, instruction: ir.Instruction) -> None:
        """Decorate float arithmetic, unless its flags allow all that a driver would then do."""
        flags = instruction.flags
        if "fast" not in flags and not ("contract" in flags and "reassoc" in flags):
            self.binary.decorate(result, Decoration.NO_CONTRACTION)
