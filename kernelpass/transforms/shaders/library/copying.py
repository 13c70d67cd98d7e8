"""Copy the body of a library function into a module of any LLVM version.

The builder emits each instruction anew, so it is spelled as the module spells it, and typed
pointers get their casts. Flags and metadata are dropped, apart from `!fpmath`. The module is not
printed or read again, which keeps the places that refusals point to.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.arithmetic.fast_math import allow_ulps, allowed_ulps
from kernelpass.transforms.shaders.hints import is_hint

CallEmitter = Callable[[Emitter, ir.Function, list[ir.Value]], ir.Instruction]


def type_in(emit: Emitter, type_: ir.Type) -> ir.Type:
    """Return the type that stands for one of the library's in the module of `emit`."""
    if isinstance(type_, ir.PointerType):
        return emit.module.pointer_type(ir.I8, type_.address_space)
    if isinstance(type_, ir.ArrayType):
        return ir.ArrayType(type_in(emit, type_.element), type_.count)
    if isinstance(type_, ir.StructType):
        return ir.StructType([type_in(emit, field) for field in type_.fields], type_.packed)
    return type_


class BodyCopier:
    """Copies one body. `emit` stands in the empty entry block, and `emit_call` copies the calls."""

    def __init__(self, emit: Emitter, emit_call: CallEmitter) -> None:
        self._emit = emit
        self._emit_call = emit_call
        self._values: dict[ir.Value, ir.Value] = {}
        self._blocks: dict[ir.Value, ir.Block] = {}

    def copy(self, original: ir.Function, arguments: Sequence[ir.Value]) -> None:
        emit = self._emit
        self._values.update(zip(original.arguments, arguments, strict=True))
        blocks = reverse_postorder(original)
        self._blocks[original.entry] = emit.block
        for block in blocks[1:]:
            self._blocks[block] = emit.function.add_block()
        for block in blocks:
            emit.move_to_end(self._blocks[block])
            for instruction in block.instructions:
                if not is_hint(instruction):
                    self._values[instruction] = self._copy_instruction(instruction)
        for block in blocks:
            for phi in block.phis:
                self._fill_phi(phi)

    def _fill_phi(self, phi: ir.Instruction) -> None:
        incoming = []
        for value, block in ir.Phi(phi).incoming:
            predecessor = self._blocks[block]
            self._emit.block, self._emit.position = predecessor, predecessor.terminator
            incoming.append((self._exact(value), predecessor))
        copy = ir.Phi.of(self._values[phi])
        assert copy
        copy.incoming = incoming

    def _value(self, value: ir.Value) -> ir.Value:
        """Return the copy of an operand. A typed pointer may have any pointee."""
        if isinstance(value, ir.Definition):
            return self._values[value]
        type_ = type_in(self._emit, value.type)
        if members := isinstance(value, ir.Composite) and ir.elements(value):
            # This spells out a `splat`, which old versions lack.
            return ir.aggregate(type_, [self._value(member) for member in members])
        assert isinstance(value, ir.Literal), value
        if type_ == value.type:
            return value
        return ir.zero(type_)  # This is a null pointer, or an undefined value.

    def _exact(self, value: ir.Value) -> ir.Value:
        """Return the copy of an operand, with exactly the type that `type_in` gives."""
        copy = self._value(value)
        if isinstance(copy.type, ir.PointerType):
            return self._emit.pointer_cast(copy, type_in(self._emit, value.type))
        return copy

    def _copy_instruction(self, original: ir.Instruction) -> ir.Value:
        if original.is_terminator:
            return self._copy_terminator(original)
        if original.opcode in ("alloca", "getelementptr", "load", "store"):
            return self._copy_access(original)
        if original.opcode == "phi":
            return self._emit.phi(type_in(self._emit, original.type))
        if call := ir.Call.of(original):
            assert call.called_function
            copy_of = self._value if original.kind == "call" else self._exact
            arguments = list(map(copy_of, call.arguments))
            copy: ir.Value = self._emit_call(self._emit, call.called_function, arguments)
        else:
            copy = self._copy_operation(original, *map(self._exact, original.operands))
        if ulps := allowed_ulps(original):
            allow_ulps(copy, ulps)
        return copy

    def _copy_operation(self, original: ir.Instruction, *operands: ir.Value) -> ir.Value:
        emit, opcode = self._emit, original.opcode
        if opcode in ir.opcodes.BINARY:
            return emit.binary(opcode, operands[0], operands[1])
        if opcode in ir.opcodes.CASTS:
            return emit.cast(opcode, operands[0], type_in(emit, original.type))
        if opcode in ("icmp", "fcmp"):
            compare = emit.icmp if opcode == "icmp" else emit.fcmp
            return compare(original.predicate, operands[0], operands[1])
        if opcode == "extractvalue":
            return emit.extract_value(operands[0], original.indices)
        if opcode == "insertvalue":
            return emit.insert_value(operands[0], operands[1], original.indices)
        builders: dict[str, Callable[..., ir.Value]] = {
            "extractelement": emit.extract_element,
            "fneg": emit.fneg,
            "freeze": emit.freeze,
            "insertelement": emit.insert_element,
            "select": emit.select,
            "shufflevector": emit.shuffle_vector,
        }
        return builders[opcode](*operands)

    def _copy_access(self, original: ir.Instruction) -> ir.Value:
        emit, align = self._emit, original.align
        assert "atomic" not in original.flags, "the library must call OpenCL's atomic functions"
        if alloca := ir.Alloca.of(original):
            return emit.alloca(type_in(emit, alloca.allocated_type), align=align)
        if gep := ir.GetElementPtr.of(original):
            pointer, *indices = map(self._value, original.operands)
            return emit.gep(type_in(emit, gep.source_type), pointer, indices, inbounds=False)
        if store := ir.Store.of(original):
            copy = emit.store(self._exact(store.value), self._value(store.pointer), align=align)
        else:
            pointer = self._value(ir.Load(original).pointer)
            copy = emit.load(type_in(emit, original.type), pointer, align=align)
        if original.volatile:
            copy.volatile = True
        return copy

    def _copy_terminator(self, original: ir.Instruction) -> ir.Value:
        emit, blocks, operands = self._emit, self._blocks, original.operands
        if original.opcode == "unreachable":
            return emit.unreachable()
        if original.opcode == "ret":
            return emit.ret(*map(self._exact, operands))
        if len(operands) == 1:
            return emit.branch(blocks[operands[0]])
        condition = self._value(operands[0])
        if original.opcode == "br":
            return emit.branch_if(condition, blocks[operands[1]], blocks[operands[2]])
        cases = zip(operands[2::2], [blocks[target] for target in operands[3::2]], strict=True)
        return emit.switch(condition, blocks[operands[1]], cases)
