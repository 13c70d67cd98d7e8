"""The sizes, alignments and offsets of types, as given by `target datalayout`."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.ir.syntax.slots import Frozen
from kernelpass.ir.types import (
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
)

_SPIR = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
SPIR_LAYOUTS = {
    "spir": f"e-p:32:32-{_SPIR}",
    "spirv32": f"e-p:32:32-{_SPIR}",
    "spir64": f"e-{_SPIR}",
    "spirv64": f"e-{_SPIR}",
}
_DEFAULTS = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32-f16:16-f32:32-f64:64-f128:128"


def architecture(triple: str) -> str:
    """Return the architecture of `triple`, without a SPIR-V version such as `v1.2`."""
    return triple.partition("-")[0].partition("v1.")[0]


def _round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


class _PointerLayout(NamedTuple):
    bits: int
    align: int


class _StructLayout(NamedTuple):
    offsets: list[int]
    size: int
    align: int


class DataLayout(Frozen):
    """A parsed `target datalayout`. Results are in bytes, unless a method's name says bits.

    A module without a layout gets the standard one if it has a SPIR or SPIR-V triple. Otherwise
    the layout is unknown, and asking for a size that depends on it raises an error.
    """

    __slots__ = ("_aligns", "_pointers", "_spaces", "_structs", "text")
    text: str | None
    _pointers: dict[int, _PointerLayout]  # The key is an address space.
    _aligns: dict[str, dict[int, int]]  # The keys are a specification's letter and a width in bits.
    _spaces: dict[str, int]  # The key is a specification's letter.
    _structs: dict[Type, _StructLayout]

    def __init__(self, text: str | None, triple: str = "") -> None:
        self._init_fields(
            text=SPIR_LAYOUTS.get(architecture(triple)) if text is None else text,
            _pointers={},
            _aligns={"i": {}, "f": {}, "v": {}, "a": {}},
            _spaces={"A": 0, "P": 0, "G": 0},
            _structs={},
        )
        for rule in f"{_DEFAULTS}-{self.text or ''}".split("-"):
            if not rule:
                continue
            try:
                self._add_rule(rule[0], rule[1:].split(":"))
            except (ValueError, IndexError):
                raise KernelpassError(f"malformed rule '{rule}' in target datalayout") from None

    def __str__(self) -> str:
        return self.text or ""

    def __repr__(self) -> str:
        return f"DataLayout({self.text!r})"

    def _add_rule(self, letter: str, fields: list[str]) -> None:
        """Record one specification of the layout string, such as `i64:64`, if it is needed."""
        if letter in self._spaces:
            self._spaces[letter] = int(fields[0])
        elif letter == "p":
            space = int(fields[0].lstrip("ue").partition("(")[0] or 0)
            self._pointers[space] = _PointerLayout(int(fields[1]), max(1, int(fields[2]) // 8))
        elif letter in self._aligns and fields != ["e"]:  # `align_of` handles the rule `ve`.
            self._aligns[letter][int(fields[0] or 0)] = max(1, int(fields[1]) // 8)

    @property
    def is_known(self) -> bool:
        """Whether the module states a layout, or has a triple that implies one."""
        return self.text is not None

    @property
    def is_big_endian(self) -> bool:
        """Whether the target stores the most significant byte first."""
        return "E" in (self.text or "").split("-")

    @property
    def mangling(self) -> str:
        """The mangling style after `m:`, such as `o` for Mach-O, or "" if none is given."""
        return next((rule[2:] for rule in (self.text or "").split("-") if rule[:2] == "m:"), "")

    @property
    def alloca_address_space(self) -> int:
        """The address space of the stack."""
        return self._spaces["A"]

    @property
    def program_address_space(self) -> int:
        """The default address space of functions."""
        return self._spaces["P"]

    @property
    def globals_address_space(self) -> int:
        """The default address space of global variables."""
        return self._spaces["G"]

    def pointer_bits(self, address_space: int = 0) -> int:
        """Return the width in bits of a pointer into `address_space`."""
        return self._pointer_layout(address_space).bits

    def bits_of(self, type_: Type) -> int:
        """Return the size of `type_` in bits, as LLVM's `getTypeSizeInBits` does."""
        if isinstance(type_, IntType | FloatType):
            return type_.bits
        if isinstance(type_, VectorType) and not type_.scalable:
            return type_.count * self.bits_of(type_.element)
        if isinstance(type_, ArrayType):
            return 8 * type_.count * self.size_of(type_.element)
        if isinstance(type_, StructType):
            return 8 * self._struct_layout(type_).size
        return self._pointer_layout(self._address_space_of(type_)).bits

    def store_size_of(self, type_: Type) -> int:
        """Return the number of bytes that storing a `type_` may overwrite."""
        return _round_up(self.bits_of(type_), 8) // 8

    def size_of(self, type_: Type) -> int:
        """Return the allocation size, which is C's `sizeof` and the stride of an array."""
        return _round_up(self.store_size_of(type_), self.align_of(type_))

    def align_of(self, type_: Type) -> int:
        """Return the ABI alignment of `type_`."""
        self._require_layout()
        if isinstance(type_, IntType):
            # A width without a rule takes that of the next larger width, or else of the largest.
            aligns = self._aligns["i"]
            return aligns[min((bits for bits in aligns if bits >= type_.bits), default=max(aligns))]
        if isinstance(type_, FloatType | VectorType):
            # The natural alignment is the size rounded up to a power of two.
            natural = 1 << max(0, self.store_size_of(type_) - 1).bit_length()
            if isinstance(type_, VectorType) and "-ve-" in f"-{self.text}-":
                natural = self.align_of(type_.element)
            aligns = self._aligns["f" if isinstance(type_, FloatType) else "v"]
            return aligns.get(self.bits_of(type_), natural)
        if isinstance(type_, ArrayType):
            return self.align_of(type_.element)
        if isinstance(type_, StructType):
            minimum = 1 if type_.packed else self._aligns["a"].get(0, 1)
            return max(minimum, self._struct_layout(type_).align)
        return self._pointer_layout(self._address_space_of(type_)).align

    def offsets_of(self, struct: StructType) -> list[int]:
        """Return the offset of each field of `struct`."""
        return list(self._struct_layout(struct).offsets)

    def offset_of(self, type_: Type, *indices: int) -> int:
        """Return the offset within `type_` of the nested member that `indices` select."""
        offset = 0
        for index in indices:
            if isinstance(type_, StructType) and 0 <= index < len(type_.fields):
                offset += self._struct_layout(type_).offsets[index]
                type_ = type_.fields[index]
            elif isinstance(type_, ArrayType | VectorType):
                type_ = type_.element
                offset += index * self.size_of(type_)
            else:
                raise KernelpassError(f"{type_} has no member at index {index}")
        return offset

    def _struct_layout(self, struct: StructType) -> _StructLayout:
        if struct.opaque:
            raise KernelpassError(f"{struct} is opaque and has no size")
        if struct not in self._structs:
            offsets = []
            end = 0
            struct_align = 1
            for field in struct.fields:
                align = 1 if struct.packed else self.align_of(field)
                offset = _round_up(end, align)
                offsets.append(offset)
                end = offset + self.size_of(field)
                struct_align = max(struct_align, align)
            size = _round_up(end, struct_align)
            self._structs[struct] = _StructLayout(offsets, size, struct_align)
        return self._structs[struct]

    def _pointer_layout(self, address_space: int) -> _PointerLayout:
        self._require_layout()
        return self._pointers.get(address_space, self._pointers[0])

    @staticmethod
    def _address_space_of(type_: Type) -> int:
        """Return the address space of a type that is laid out as a pointer, or else raise."""
        if isinstance(type_, PointerType):
            return type_.address_space
        if isinstance(type_, TargetType) and type_.name.startswith("spirv."):
            return 0
        raise KernelpassError(f"{type_} has no fixed size")

    def _require_layout(self) -> None:
        if not self.is_known:
            raise KernelpassError(
                "a size or offset is needed, and the module has no 'target datalayout'"
                " or SPIR triple to give it"
            )
