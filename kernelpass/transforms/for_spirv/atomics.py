"""Name the SPIR-V instruction, scope and order of OpenCL's atomic updates and fences.

The back end leaves some as imports, which a driver need not have. It makes others atomic only
within a work-group, and relaxed, where OpenCL promises more.
"""

from __future__ import annotations

import re

from kernelpass.ir import (
    I32,
    Call,
    Function,
    Module,
    PointerType,
    Value,
    calls_of,
    constant,
    integer_value,
)
from kernelpass.transforms.for_spirv.calls import call_instead

_UPDATE = re.compile(
    r"_Z\d+atom(?:ic)?_(?:fetch_)?(?P<action>add|sub|inc|dec|and|or|xor|min|max|xchg|exchange)"
    r"(?:_explicit)?PU3AS\dV(?P<c11>U7_Atomic)?(?P<type>[ijlmf])(?P=type)?"
    r"(?:12memory_order(?:12memory_scope)?)?"
)
_INSTRUCTIONS = {"add": "IAdd", "inc": "IAdd", "sub": "ISub", "dec": "ISub", "xchg": "Exchange"}
_RELAXED, _ACQUIRE, _RELEASE, _ACQUIRE_RELEASE, _SEQUENTIAL = 0, 2, 3, 4, 5
_WORK_ITEM, _WORK_GROUP, _DEVICE, _ALL_DEVICES, _SUB_GROUP = range(5)
_FENCES = {
    "_Z14read_mem_fencej": _ACQUIRE,
    "_Z15write_mem_fencej": _RELEASE,
    "_Z9mem_fencej": _ACQUIRE_RELEASE,
}
# From OpenCL C's numbers to SPIR-V's.
_ORDERS = {_RELAXED: 0, _ACQUIRE: 0x2, _RELEASE: 0x4, _ACQUIRE_RELEASE: 0x8, _SEQUENTIAL: 0x10}
_SCOPES = {_WORK_ITEM: 4, _WORK_GROUP: 2, _DEVICE: 1, _ALL_DEVICES: 0, _SUB_GROUP: 3}
_FENCED_MEMORY = {1: 0x100, 2: 0x200, 4: 0x800}
_LOCAL_AND_GLOBAL_MEMORY = 0x300


def repair_atomics(module: Module) -> None:
    for function in [each for each in module.functions if each.is_declaration]:
        if function.name in _FENCES:
            _name_memory_barrier(function)
        elif named := _UPDATE.fullmatch(function.name):
            action, type_code = named["action"], named["type"]
            instruction = _INSTRUCTIONS.get(action, action.title())
            if action in ("min", "max"):
                instruction = ("S" if type_code in "il" else "U") + instruction
            if type_code != "f" or instruction == "Exchange":
                order = _SEQUENTIAL if named["c11"] else _RELAXED
                for call in calls_of(function):
                    _name_update(call, f"__spirv_Atomic{instruction}", type_code, order)


def _name_update(call: Call, name: str, type_code: str, default_order: int) -> None:
    """An order or a scope that is not constant becomes the strongest."""
    if not (call.arguments and isinstance(space := call.arguments[0].type, PointerType)):
        return
    pointer, *given = call.arguments
    operand, *stated = given or [constant(call.instruction.type, 1)]
    order = _known(stated[0], _ORDERS, _SEQUENTIAL) if stated else _ORDERS[default_order]
    scope = _known(stated[1], _SCOPES, _ALL_DEVICES) if stated[1:] else _SCOPES[_DEVICE]
    semantics = order and order | _LOCAL_AND_GLOBAL_MEMORY
    symbol = f"_Z{len(name)}{name}PU3AS{space.address_space}{type_code}ii{type_code}"
    call_instead(call, symbol, [pointer, constant(I32, scope), constant(I32, semantics), operand])


def _known(value: Value, numbers: dict[int, int], otherwise: int) -> int:
    number = integer_value(value)
    return numbers[number if number is not None and number in numbers else otherwise]


def _name_memory_barrier(function: Function) -> None:
    """Flags that are not constant fence both local and global memory."""
    for call in calls_of(function):
        memory = _LOCAL_AND_GLOBAL_MEMORY
        if call.arguments and (flags := integer_value(call.arguments[0])) is not None:
            memory = sum(bit for flag, bit in _FENCED_MEMORY.items() if flags & flag)
        operands = (_SCOPES[_WORK_GROUP], memory | _ORDERS[_FENCES[function.name]])
        arguments = [constant(I32, each) for each in operands]
        call_instead(call, "_Z21__spirv_MemoryBarrierii", arguments)
