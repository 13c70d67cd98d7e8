"""Write the initializer of a variable, which may hold the addresses of other variables.

No function runs before an initializer, so this is the only place where a specialization constant
casts or offsets a pointer.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.emit.spirv.core.binary import Binary
from kernelpass.emit.spirv.core.constants import Constants
from kernelpass.emit.spirv.core.grammar import INSTRUCTIONS
from kernelpass.emit.spirv.opencl.types import OpenCLTypes, address_space_cast
from kernelpass.transforms.refusal import RefusalError

_OPERATIONS = {
    "ptrtoint": "ConvertPtrToU",
    "inttoptr": "ConvertUToPtr",
    "trunc": "UConvert",
    "add": "IAdd",
    "sub": "ISub",
    "mul": "IMul",
    "xor": "BitwiseXor",
}
# An instruction holds at most 65,535 words, so a longer array becomes a struct of rows.
_MAX_MEMBERS = 1 << 15


class Typed(NamedTuple):
    """The id of a constant, with that of its type, or of a variable, with that of its content."""

    id: int
    type_id: int


class Initializers:
    def __init__(
        self,
        binary: Binary,
        types: OpenCLTypes,
        constants: Constants,
        declare_variable: Callable[[ir.GlobalVariable], Typed],
    ) -> None:
        self._binary = binary
        self._types = types
        self._constants = constants
        self._declare_variable = declare_variable
        self._computed: set[int] = set()  # These ids are known only when the module is loaded.

    def write(self, value: ir.Value) -> Typed:
        """Return a constant for `value`. Its type may be another one with the same layout."""
        type_id = self._types.id(value.type)
        if isinstance(value, ir.Literal) and (
            value.is_undefined or (value.is_zero and value.bits is None)
        ):
            return Typed(self._binary.constant("ConstantNull", type_id), type_id)
        members = ir.elements(value)
        if members is None:
            return Typed(self._scalar(value), type_id)
        parts = [self.write(member) for member in members]
        keeps_type = len(parts) <= _MAX_MEMBERS and all(
            part.type_id == self._types.id(member.type)
            for part, member in zip(parts, members, strict=True)
        )
        if keeps_type:
            return self._composite(type_id, parts)
        if isinstance(value.type, ir.ArrayType) and len({part.type_id for part in parts}) == 1:
            parts = self._rows(parts)
        is_packed = isinstance(value.type, ir.StructType) and value.type.packed
        struct = self._types.struct([part.type_id for part in parts], is_packed)
        return self._composite(struct, parts)

    def _rows(self, elements: list[Typed]) -> list[Typed]:
        rows = []
        for start in range(0, len(elements), _MAX_MEMBERS):
            row = elements[start : start + _MAX_MEMBERS]
            rows.append(self._composite(self._types.array(row[0].type_id, len(row)), row))
        return rows

    def _composite(self, type_id: int, members: Sequence[Typed]) -> Typed:
        ids = [member.id for member in members]
        if self._computed.isdisjoint(ids):
            return Typed(self._binary.constant("ConstantComposite", type_id, *ids), type_id)
        result = self._binary.constant("SpecConstantComposite", type_id, *ids)
        self._computed.add(result)
        return Typed(result, type_id)

    def _scalar(self, value: ir.Value) -> int:
        if isinstance(value, ir.GlobalVariable):
            variable = self._declare_variable(value)
            self._computed.add(variable.id)
            if variable.type_id == self._types.id(ir.I8):
                return variable.id
            return self._operation("Bitcast", value.type, variable.id)
        if isinstance(value, ir.ConstantExpression):
            return self._expression(value)
        return self._constants.id(value)

    def _expression(self, expression: ir.ConstantExpression) -> int:
        """Write a constant expression, and return its id."""
        opcode = expression.opcode
        type_ = expression.type
        source, *rest = expression.operands
        indices = [number for number in map(ir.integer_value, rest) if number is not None]
        if opcode == "getelementptr" and len(indices) == len(rest):
            size_t = self._types.size_t
            offset = self._types.layout.offset_of(ir.ArrayType(expression.source_type, 0), *indices)
            if offset == 0:
                return self._scalar(source)
            distance = self._constants.number(size_t, offset % (1 << size_t.bits))
            return self._operation("PtrAccessChain", type_, self._scalar(source), distance)
        if opcode in ("bitcast", "addrspacecast") and isinstance(type_, ir.PointerType):
            if isinstance(source, ir.Literal) and source.is_zero:
                return self._scalar(source.with_type(type_))
            if cast := address_space_cast(source.type, type_):
                return self._operation(cast, type_, self._scalar(source))
            return self._scalar(source)
        if opcode in _OPERATIONS:
            operands = [self._scalar(operand) for operand in expression.operands]
            return self._operation(_OPERATIONS[opcode], type_, *operands)
        raise RefusalError(
            f"SPIR-V has no constant expression '{opcode}' like {expression.reference[:80]}"
        )

    def _operation(self, name: str, type_: ir.Type, *operands: int) -> int:
        opcode, _ = INSTRUCTIONS[name]
        result = self._binary.constant("SpecConstantOp", self._types.id(type_), opcode, *operands)
        self._computed.add(result)
        return result
