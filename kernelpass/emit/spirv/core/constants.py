"""Declare the constants that involve no address, and specialization constants."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.emit.spirv.core.binary import Binary
from kernelpass.emit.spirv.core.enumerations import Decoration
from kernelpass.emit.spirv.core.types import Types
from kernelpass.transforms import refusal_reasons
from kernelpass.transforms.refusal import RefusalError


class Constants:
    """The ids of a module's constants."""

    def __init__(self, binary: Binary, types: Types) -> None:
        self._binary = binary
        self._types = types
        self._ids: dict[ir.Value, int] = {}
        self._numbers: dict[tuple[str, float], int] = {}
        self._specializations: dict[int, tuple[int, ir.Literal]] = {}

    def id(self, value: ir.Value) -> int:
        found = self._ids.get(value)
        if found is None:
            found = self._ids[value] = self._declare(value)
        return found

    def number(self, type_: ir.Type, value: float) -> int:
        """Return the id of a number, or of a vector that repeats it."""
        key = (type_.spelling, value)
        if key not in self._numbers:
            self._numbers[key] = self.id(ir.constant(type_, value))
        return self._numbers[key]

    def literal_words(self, number: ir.Literal) -> Sequence[int]:
        """Encode a number as the operands of `OpConstant` or of a case of `OpSwitch`."""
        bits = number.bits or 0
        if self._types.layout.bits_of(number.type) > 32:
            return (bits & 0xFFFFFFFF, bits >> 32)
        return (bits,)

    def specialization(self, spec_id: int, default: ir.Literal) -> int:
        """Return the id of a constant that the host may set by `spec_id`."""
        if spec_id not in self._specializations:
            type_id = self._types.id(default.type)
            result = self._binary.new_id()
            if default.type == ir.I1:
                name = "SpecConstantTrue" if default.bits else "SpecConstantFalse"
                self._binary.append_to_section("globals", name, type_id, result)
            else:
                words = self.literal_words(default)
                self._binary.append_to_section("globals", "SpecConstant", type_id, result, *words)
            self._binary.decorate(result, Decoration.SPEC_ID, spec_id)
            self._specializations[spec_id] = (result, default)
        result, first_default = self._specializations[spec_id]
        if first_default != default:
            raise RefusalError(f"the specialization constant {spec_id} has two defaults")
        return result

    def _declare(self, value: ir.Value) -> int:
        binary = self._binary
        if isinstance(named := ir.strip_casts(value), ir.GlobalValue):
            raise RefusalError(refusal_reasons.address_taken(named))
        type_id = self._types.id(value.type)
        if isinstance(value, ir.Literal):
            if value.is_undefined:
                return binary.constant("Undef", type_id)
            if value.type == ir.I1:
                return binary.constant("ConstantTrue" if value.bits else "ConstantFalse", type_id)
            if value.bits is not None:
                return binary.constant("Constant", type_id, *self.literal_words(value))
            if value.is_zero:
                return binary.constant("ConstantNull", type_id)
        members = ir.elements(value)
        if members is None:
            raise RefusalError(f"SPIR-V has no constant {value.reference[:80]}")
        return binary.constant("ConstantComposite", type_id, *map(self.id, members))
