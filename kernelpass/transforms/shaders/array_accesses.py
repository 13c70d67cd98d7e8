"""Rewrite an access of private or local memory into accesses of an array's elements."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, number
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.accesses import joined, pieces_of
from kernelpass.transforms.shaders.arrays import Array, is_atomic

_PRIVATE_ARITHMETIC = ("add", "sub", "and", "or", "xor")
# Each of these operations keeps the old value if it compares so with the new one.
_PRIVATE_EXTREMES = {"max": "sgt", "min": "slt", "umax": "ugt", "umin": "ult"}


class ArrayAccess:
    """One access, whose place in the array is `offset` times `scale` bytes."""

    def __init__(
        self, emit: Emitter, access: ir.Instruction, array: Array, offset: ir.Value, scale: int
    ) -> None:
        self._emit = emit
        self._access = access
        self._array = array
        self._offset = offset
        self._scale = scale
        self._index = emit.op("lshr", offset, (array.element_size // scale).bit_length() - 1)
        # No other work-item can observe private memory.
        self._is_volatile = access.volatile and not array.is_private

    def rewrite(self) -> None:
        access = self._access
        if is_atomic(access) and not self._array.is_private:
            ir.set_access_pointer(access, self._element(self._index))
            return
        if access.opcode == "store":
            self._store(access.operands[0])
        elif access.opcode == "load":
            access.replace_uses_with(self._load(access.type))
        else:
            access.replace_uses_with(self._update_private())
        access.erase()

    def _element(self, index: ir.Value) -> ir.Value:
        return self._emit.gep(self._array.type, self._array.variable, [0, index], inbounds=False)

    def _load_element(self, index: ir.Value) -> ir.Instruction:
        load = self._emit.load(self._array.element, self._element(index))
        if self._is_volatile:
            load.volatile = True
        return load

    def _store_element(self, index: ir.Value, value: ir.Value) -> None:
        store = self._emit.store(value, self._element(index))
        if self._is_volatile:
            store.volatile = True

    def _covers_whole_elements(self, type_: ir.Type) -> bool:
        size, element_size = self._emit.types.layout.store_size_of(type_), self._array.element_size
        return size % element_size == 0 and (self._access.align or size) >= element_size

    def _load(self, type_: ir.Type) -> ir.Value:
        emit, element = self._emit, self._array.element
        if type_ == element:
            return self._load_element(self._index)
        if not self._covers_whole_elements(type_):
            lanes = [self._load_narrow(type_.scalar, byte) for byte in self._lane_offsets(type_)]
            return emit.assemble(type_, lanes) if isinstance(type_, ir.VectorType) else lanes[0]
        count = emit.types.layout.store_size_of(type_) // self._array.element_size
        pieces = [self._load_element(emit.op("add", self._index, step)) for step in range(count)]
        if type_.scalar == element:
            return emit.assemble(type_, pieces)
        return joined(emit, pieces, type_)

    def _store(self, value: ir.Value) -> None:
        emit, element = self._emit, self._array.element
        if value.type == element:
            pieces = [value]
        elif not self._covers_whole_elements(value.type):
            lanes = emit.lanes(value) if isinstance(value.type, ir.VectorType) else [value]
            for lane, byte in zip(lanes, self._lane_offsets(value.type), strict=True):
                self._store_narrow(lane, byte)
            return
        elif value.type.scalar == element:
            pieces = emit.lanes(value)
        else:
            assert isinstance(element, ir.IntType)
            pieces = pieces_of(emit, value, element)
        for step, piece in enumerate(pieces):
            self._store_element(emit.op("add", self._index, step), piece)

    def _lane_offsets(self, type_: ir.Type) -> range:
        layout = self._emit.types.layout
        return range(0, layout.store_size_of(type_), layout.size_of(type_.scalar))

    def _place_in_word(self, byte: int) -> tuple[ir.Value, ir.Value]:
        """Return the index of the word that holds a byte of the access, and its lowest bit."""
        emit = self._emit
        offset = emit.op("add", emit.op("mul", self._offset, self._scale), byte)
        return emit.op("lshr", offset, 2), emit.op("shl", emit.op("and", offset, 3), 3)

    def _load_narrow(self, type_: ir.Type, byte: int) -> ir.Value:
        emit = self._emit
        index, shift = self._place_in_word(byte)
        word = self._load_element(index)
        if not self._array.is_private:
            # Another work-item may change the rest of the word. The writer makes this load atomic.
            word.volatile = True
        bits = emit.types.layout.bits_of(type_)
        return emit.bitcast(emit.resize(emit.op("lshr", word, shift), bits), type_)

    def _store_narrow(self, value: ir.Value, byte: int) -> None:
        emit = self._emit
        index, shift = self._place_in_word(byte)
        bits = emit.types.layout.bits_of(value.type)
        new_bits = emit.op("shl", emit.resize(emit.bitcast(value, ir.IntType(bits)), 32), shift)
        kept = emit.invert(emit.op("shl", number(ir.I32, (1 << bits) - 1), shift))
        if self._array.is_private:
            old_bits = emit.op("and", self._load_element(index), kept)
            self._store_element(index, emit.op("or", old_bits, new_bits))
        else:
            # A load and a store would undo what another work-item wrote to the rest of the word.
            emit.atomic_rmw("and", self._element(index), kept, "monotonic", scope="workgroup")
            emit.atomic_rmw("or", self._element(index), new_bits, "monotonic", scope="workgroup")

    def _update_private(self) -> ir.Value:
        """Replace an `atomicrmw` or `cmpxchg` with a load and a store. Return its result."""
        emit, access = self._emit, self._access
        value = access.operands[-1]
        old = self._load(value.type)
        if access.opcode == "cmpxchg":
            is_equal = emit.icmp("eq", old, access.operands[1])
            self._store(emit.select(is_equal, value, old))
            return emit.assemble(access.type, [old, is_equal])
        operation = ir.Atomic(access).operation
        if operation in _PRIVATE_ARITHMETIC:
            value = emit.binary(operation, old, value)
        elif operation in _PRIVATE_EXTREMES:
            value = emit.select(emit.icmp(_PRIVATE_EXTREMES[operation], old, value), old, value)
        elif operation != "xchg":
            raise RefusalError(f"there is no rule for the atomic '{operation}'", access)
        self._store(value)
        return old
