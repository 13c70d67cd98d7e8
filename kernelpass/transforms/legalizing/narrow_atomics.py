"""Do the atomics of 8 and 16 bits on the aligned 32-bit word that holds them.

A load, `and`, `or` or `xor` is one atomic on that word. Anything else is a compare-and-exchange
loop, which writes the rest of the word back unchanged. An atomic in SPIR's private memory becomes
a plain access instead, since no other work-item can see it, and some drivers have no atomics there.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import partial

from kernelpass import ir
from kernelpass.analysis.addresses import memory_access
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE, GENERIC_SPACE, PRIVATE_SPACE
from kernelpass.analysis.stack_slots import stack_slot
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.legalizing.atomics import emit_new_value, helper_name
from kernelpass.transforms.legalizing.emitting import Emitter, number
from kernelpass.transforms.rewriting import on

_WORD_SIZE = 4


def is_narrow_atomic(access: ir.Instruction) -> bool:
    """Return whether a memory access is atomic, has 8 or 16 bits, and lies within one word."""
    if access.opcode in ("load", "store") and "atomic" not in access.flags:
        return False
    _, type_ = memory_access(access) or (None, ir.VOID)
    if not isinstance(type_, ir.IntType | ir.FloatType) or type_.bits not in (8, 16):
        return False
    return access.align is None or 8 * access.align >= type_.bits


class _Field:
    """The place of a narrow value in its word."""

    def __init__(self, emit: Emitter, pointer: ir.Value, type_: ir.Type) -> None:
        layout = emit.types.layout
        self._emit = emit
        self._type = type_
        self._bits = layout.bits_of(type_)
        address = emit.cast("ptrtoint", pointer, ir.IntType(layout.bits_of(pointer.type)))
        byte = emit.op("and", address, _WORD_SIZE - 1)
        # The word may start before the object, so this GEP is not `inbounds`.
        self.word_pointer = emit.ptr_add(pointer, emit.op("sub", 0, byte), inbounds=False)
        self._shift = emit.op("shl", emit.resize(byte, 32), 3)
        if layout.is_big_endian:
            self._shift = emit.op("sub", 32 - self._bits, self._shift)

    def other_bits(self) -> ir.Value:
        """Return the mask of the rest of the word."""
        ones = number(ir.I32, (1 << self._bits) - 1)
        return self._emit.invert(self._emit.op("shl", ones, self._shift))

    def to_word(self, value: ir.Value) -> ir.Value:
        """Return a word that has `value` in this place, and zeros elsewhere."""
        emit = self._emit
        integer = emit.bitcast(value, ir.IntType(self._bits))
        return emit.op("shl", emit.resize(integer, 32), self._shift)

    def from_word(self, word: ir.Value) -> ir.Value:
        emit = self._emit
        return emit.bitcast(emit.resize(emit.op("lshr", word, self._shift), self._bits), self._type)


@on("load", "store", "atomicrmw", "cmpxchg")
def widen(emit: Emitter, access: ir.Instruction) -> ir.Value | bool | None:
    """Replace a narrow atomic with atomics on its word."""
    if not is_narrow_atomic(access):
        return None
    pointer, type_ = memory_access(access) or (access, ir.VOID)
    assert isinstance(pointer.type, ir.PointerType)
    if pointer.type.address_space == PRIVATE_SPACE and is_spir(emit.module):
        return _access_plainly(emit, access, pointer, type_)
    emit.context.widened_spaces.add(pointer.type.address_space)
    atomic = ir.Atomic(access)
    if access.opcode == "load":
        return _load(emit, atomic, _Field(emit, pointer, type_))
    name = helper_name(access)
    if access.opcode == "cmpxchg":
        old = emit.call_helper(name, type_, access.operands, partial(_write_cmpxchg, atomic))
        return emit.assemble(access.type, [old, emit.icmp("eq", old, access.operands[1])])
    if access.opcode == "store":
        arguments = [pointer, access.operands[0]]
        emit.call_helper(name, type_, arguments, partial(_write_update, atomic, "xchg"))
        return True
    if atomic.operation in ("and", "or", "xor"):
        return _update_bitwise(emit, atomic, _Field(emit, pointer, type_))
    write_body = partial(_write_update, atomic, atomic.operation)
    return emit.call_helper(name, type_, access.operands, write_body)


def _access_plainly(
    emit: Emitter, access: ir.Instruction, pointer: ir.Value, type_: ir.Type
) -> ir.Value | bool:
    if access.opcode == "store":
        emit.store(access.operands[0], pointer)
        return True
    old = emit.load(type_, pointer)
    if access.opcode == "cmpxchg":
        is_equal = emit.icmp("eq", old, access.operands[1])
        emit.store(emit.select(is_equal, access.operands[2], old), pointer)
        return emit.assemble(access.type, [old, is_equal])
    if access.opcode == "atomicrmw":
        operation = ir.Atomic(access).operation
        emit.store(emit_new_value(emit, operation, old, access.operands[1]), pointer)
    return old


def _load(emit: Emitter, atomic: ir.Atomic, field: _Field) -> ir.Value:
    (ordering,) = atomic.orderings
    word = emit.atomic_load(
        ir.I32, field.word_pointer, ordering, scope=atomic.scope, align=_WORD_SIZE
    )
    word.volatile = atomic.instruction.volatile
    return field.from_word(word)


def _update_bitwise(emit: Emitter, atomic: ir.Atomic, field: _Field) -> ir.Value:
    (ordering,) = atomic.orderings
    operand = field.to_word(atomic.instruction.operands[1])
    if atomic.operation == "and":
        operand = emit.op("or", operand, field.other_bits())
    word = emit.atomic_rmw(
        atomic.operation,
        field.word_pointer,
        operand,
        ordering,
        scope=atomic.scope,
        align=_WORD_SIZE,
    )
    word.volatile = atomic.instruction.volatile
    return field.from_word(word)


def _start_loop(emit: Emitter) -> tuple[ir.Instruction, ir.Block]:
    """Begin a loop. Return its guess at the word, which is zero at first, and its exit."""
    entry = emit.block
    loop = emit.function.add_block("again")
    done = emit.function.add_block("done")
    emit.branch(loop)
    emit.move_to_end(loop)
    return emit.phi(ir.I32, [(0, entry)], "guess"), done


def _exchange_word(
    emit: Emitter, atomic: ir.Atomic, field: _Field, expected: ir.Value, new: ir.Value
) -> tuple[ir.Value, ir.Value]:
    """Emit a `cmpxchg` of the word. Return the word that it found, and whether it succeeded."""
    # An update uses what a failure finds only as its next guess, so that needs no ordering.
    success, failure = (*atomic.orderings, "monotonic")[:2]
    if success == "unordered":
        success = "monotonic"
    cmpxchg = emit.cmpxchg(
        field.word_pointer, expected, new, success, failure, scope=atomic.scope, align=_WORD_SIZE
    )
    cmpxchg.volatile = atomic.instruction.volatile
    return emit.member(cmpxchg, 0), emit.member(cmpxchg, 1)


def _write_update(
    atomic: ir.Atomic, operation: str, emit: Emitter, pointer: ir.Value, operand: ir.Value
) -> None:
    """Write the body of a helper that does an `atomicrmw` operation, and returns the old value."""
    field = _Field(emit, pointer, operand.type)
    other_bits = field.other_bits()
    guess, done = _start_loop(emit)
    old = field.from_word(guess)
    new_bits = field.to_word(emit_new_value(emit, operation, old, operand))
    new_word = emit.op("or", emit.op("and", guess, other_bits), new_bits)
    found, succeeded = _exchange_word(emit, atomic, field, guess, new_word)
    ir.Phi(guess).add_incoming(found, emit.block)
    emit.branch_if(succeeded, done, emit.block)
    emit.move_to_end(done)
    emit.ret(old)


def _write_cmpxchg(
    atomic: ir.Atomic, emit: Emitter, pointer: ir.Value, expected: ir.Value, new: ir.Value
) -> None:
    """Write the body of a helper that does a strong `cmpxchg`, and returns the value found."""
    field = _Field(emit, pointer, new.type)
    other_bits = field.other_bits()
    expected_bits, new_bits = field.to_word(expected), field.to_word(new)
    guess, done = _start_loop(emit)
    rest = emit.op("and", guess, other_bits)
    words = emit.op("or", rest, expected_bits), emit.op("or", rest, new_bits)
    found, succeeded = _exchange_word(emit, atomic, field, *words)
    old = field.from_word(found)
    # A failure that only the rest of the word has caused is no failure of the narrow exchange.
    is_done = emit.op("or", succeeded, emit.icmp("ne", old, expected))
    ir.Phi(guess).add_incoming(found, emit.block)
    emit.branch_if(is_done, done, emit.block)
    emit.move_to_end(done)
    emit.ret(old)


def align_variables(module: ir.Module, spaces: Collection[int]) -> None:
    """Make the variables start at a word, if a widened atomic in one of `spaces` may reach them."""
    for variable in module.global_variables:
        space = variable.address_space
        may_be_reached = space in spaces or (GENERIC_SPACE in spaces and space != CONSTANT_SPACE)
        if may_be_reached and not (variable.is_declaration or variable.name.startswith("llvm.")):
            align = variable.align or module.data_layout.align_of(variable.value_type)
            if align < _WORD_SIZE:
                variable.align = _WORD_SIZE


def pad_allocas(allocas: Iterable[ir.Instruction], spaces: Collection[int]) -> None:
    """Make the allocas whole words, if a widened atomic in one of `spaces` may reach them.

    A driver may turn a private atomic into a plain store, and delete that if it is out of bounds.
    """
    for alloca in allocas:
        assert isinstance(alloca.type, ir.PointerType)
        may_be_reached = alloca.type.address_space in spaces or GENERIC_SPACE in spaces
        view = ir.Alloca(alloca)
        if not may_be_reached or view.count is not None or stack_slot(alloca):
            continue
        layout = alloca.function.module.data_layout
        size = layout.size_of(view.allocated_type)
        align = alloca.align or layout.align_of(view.allocated_type)
        if align < _WORD_SIZE:
            alloca.align = _WORD_SIZE
        if size % _WORD_SIZE:
            builder = ir.Builder.before(alloca)
            words = ir.ArrayType(ir.I32, size // _WORD_SIZE + 1)
            padded = builder.alloca(words, align=max(align, _WORD_SIZE))
            alloca.replace_with(builder.pointer_cast(padded, alloca.type))


RULES = (widen,)
