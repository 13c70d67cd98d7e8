"""Sizes, alignments and offsets, from `target datalayout`."""

from __future__ import annotations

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
    """The first part of `triple`, without a SPIR-V version such as `v1.2`."""
    return triple.partition("-")[0].partition("v1.")[0]


def _round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


class DataLayout(Frozen):
    """Answers in bytes. Without a layout or a SPIR triple, asking for a size is an error."""

    __slots__ = ("_aligns", "_pointers", "_spaces", "_structs", "text")
    text: str | None
    _pointers: dict[int, tuple[int, int]]
    _aligns: dict[str, dict[int, int]]
    _spaces: dict[str, int]
    _structs: dict[Type, tuple[list[int], int, int]]

    def __init__(self, text: str | None, triple: str = "") -> None:
        self._fix(
            text=SPIR_LAYOUTS.get(architecture(triple)) if text is None else text,
            _pointers={},
            _aligns={"i": {}, "f": {}, "v": {}, "a": {}},
            _spaces={"A": 0, "P": 0, "G": 0},
            _structs={},
        )
        for rule in filter(None, f"{_DEFAULTS}-{self.text or ''}".split("-")):
            try:
                self._add_rule(rule[0], rule[1:].split(":"))
            except (ValueError, IndexError):
                raise KernelpassError(f"malformed rule '{rule}' in target datalayout") from None

    def __str__(self) -> str:
        return self.text or ""

    def __repr__(self) -> str:
        return f"DataLayout({self.text!r})"

    def _add_rule(self, letter: str, fields: list[str]) -> None:
        if letter in self._spaces:
            self._spaces[letter] = int(fields[0])
        elif letter == "p":
            space = int(fields[0].lstrip("ue").partition("(")[0] or 0)
            self._pointers[space] = (int(fields[1]), max(1, int(fields[2]) // 8))
        elif letter in self._aligns and fields != ["e"]:  # `align_of` looks for the rule `ve`.
            self._aligns[letter][int(fields[0] or 0)] = max(1, int(fields[1]) // 8)

    @property
    def is_known(self) -> bool:
        return self.text is not None

    @property
    def is_big_endian(self) -> bool:
        return "E" in (self.text or "").split("-")

    @property
    def mangling(self) -> str:
        """The letter of the rule `m:`, such as `o` for Mach-O; empty if there is none."""
        return next((rule[2:] for rule in (self.text or "").split("-") if rule[:2] == "m:"), "")

    @property
    def alloca_address_space(self) -> int:
        return self._spaces["A"]

    @property
    def program_address_space(self) -> int:
        return self._spaces["P"]

    @property
    def globals_address_space(self) -> int:
        return self._spaces["G"]

    def pointer_bits(self, address_space: int = 0) -> int:
        return self._pointer(address_space)[0]

    def bits_of(self, type_: Type) -> int:
        """The bits that a value takes, without padding at its end."""
        if isinstance(type_, IntType | FloatType):
            return type_.bits
        if isinstance(type_, VectorType) and not type_.scalable:
            return type_.count * self.bits_of(type_.element)
        if isinstance(type_, ArrayType):
            return 8 * type_.count * self.size_of(type_.element)
        if isinstance(type_, StructType):
            return 8 * self._struct(type_)[1]
        return self._pointer(self._space_of(type_))[0]

    def store_size_of(self, type_: Type) -> int:
        """The bytes that a store may write."""
        return _round_up(self.bits_of(type_), 8) // 8

    def size_of(self, type_: Type) -> int:
        """C's `sizeof`: the distance between two array elements."""
        return _round_up(self.store_size_of(type_), self.align_of(type_))

    def align_of(self, type_: Type) -> int:
        self._require_layout()
        if isinstance(type_, IntType):
            known = self._aligns["i"]
            return known[min((bits for bits in known if bits >= type_.bits), default=max(known))]
        if isinstance(type_, FloatType | VectorType):
            natural = 1 << max(0, self.store_size_of(type_) - 1).bit_length()
            if isinstance(type_, VectorType) and "-ve-" in f"-{self.text}-":
                natural = self.align_of(type_.element)
            known = self._aligns["f" if isinstance(type_, FloatType) else "v"]
            return known.get(self.bits_of(type_), natural)
        if isinstance(type_, ArrayType):
            return self.align_of(type_.element)
        if isinstance(type_, StructType):
            least = 1 if type_.packed else self._aligns["a"].get(0, 1)
            return max(least, self._struct(type_)[2])
        return self._pointer(self._space_of(type_))[1]

    def offsets_of(self, struct: StructType) -> list[int]:
        """Where each field of `struct` starts."""
        return list(self._struct(struct)[0])

    def offset_of(self, type_: Type, *indices: int) -> int:
        """Where the member that `indices` select starts inside `type_`."""
        offset = 0
        for index in indices:
            if isinstance(type_, StructType) and 0 <= index < len(type_.fields):
                offset += self._struct(type_)[0][index]
                type_ = type_.fields[index]
            elif isinstance(type_, ArrayType | VectorType):
                type_ = type_.element
                offset += index * self.size_of(type_)
            else:
                raise KernelpassError(f"{type_} has no member at index {index}")
        return offset

    def _struct(self, struct: StructType) -> tuple[list[int], int, int]:
        if struct.opaque:
            raise KernelpassError(f"{struct} is opaque and has no size")
        if struct not in self._structs:
            offsets, end, widest = [], 0, 1
            for field in struct.fields:
                align = 1 if struct.packed else self.align_of(field)
                offsets.append(_round_up(end, align))
                end, widest = offsets[-1] + self.size_of(field), max(widest, align)
            self._structs[struct] = (offsets, _round_up(end, widest), widest)
        return self._structs[struct]

    def _pointer(self, address_space: int) -> tuple[int, int]:
        self._require_layout()
        return self._pointers.get(address_space, self._pointers[0])

    @staticmethod
    def _space_of(type_: Type) -> int:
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
