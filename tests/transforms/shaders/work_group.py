"""Run one work-group of a kernel on the CPU, after its built-in functions and atomics are lowered.

Each work-item is a thread, and only one runs at a time, from one barrier to the next. They take
their turns in the order of their ids or against it, so a missing barrier shows in one of the two.
"""

import ctypes
import threading
from math import prod

import numpy as np

import kernelpass
from kernelpass import ir
from kernelpass.ir.module.check import check
from kernelpass.transforms.preparation import prepare_kernels
from kernelpass.transforms.shaders.atomics import lower_atomics
from kernelpass.transforms.shaders.builtins import lower_builtins
from kernelpass.transforms.shaders.operations import operation_of
from tests.jit import Jit
from tests.support import clang

# This stands for every shader operation. It gets the operation's number, and a lane or an operand.
_OPERATION = ctypes.CFUNCTYPE(ctypes.c_uint64, ctypes.c_uint32, ctypes.c_uint32)


def lowered(text):
    module = kernelpass.parse(text)
    prepare_kernels(module)
    lower_builtins(module)
    lower_atomics(module)
    check(module)
    kernelpass.run(module, "verify")
    return module


def lowered_opencl(source, *flags, version=22):
    pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    return lowered(clang(version, pragma + source, "-cl-std=CL3.0", "-O1", *flags))


def operations_in(function):
    """List the name of each shader operation that a function calls, with its constant operands."""
    found = []
    for instruction in function.instructions:
        call = ir.Call.of(instruction)
        if call and (operation := operation_of(call.called_function)):
            found.append((operation.name, *map(ir.integer_value, call.arguments)))
    return found


class WorkGroup:
    """`WorkGroup(module).run("k", (4, 2, 1), array)`. All arguments are NumPy arrays."""

    def __init__(self, module):
        self._names = []
        self._callback = _OPERATION(self._perform)
        for function in module.functions:
            if operation := operation_of(function):
                self._define(function, operation.name)
        self._jit = Jit(str(module))
        self._current = threading.local()

    def _define(self, function, name):
        builder = ir.Builder.at_end(function.add_block("entry"))
        address = ir.constant(ir.I64, ctypes.cast(self._callback, ctypes.c_void_p).value)
        callee = builder.cast("inttoptr", address, ir.PointerType(None, 0))
        signature = ir.FunctionType(ir.I64, [ir.I32, ir.I32])
        type_, number = function.return_type, len(self._names)
        self._names.append(name)

        def perform(operand):
            result = builder.call(callee, [number, operand], function_type=signature)
            return builder.cast("trunc", result, ir.I32) if type_.scalar == ir.I32 else result

        if isinstance(type_, ir.VectorType):
            result = ir.poison(type_)
            for lane in range(type_.count):
                result = builder.insert_element(result, perform(lane), lane)
        else:
            result = perform(function.arguments[0] if function.arguments else 0)
        builder.ret(None if type_ == ir.VOID else result)

    def run(self, kernel, local_size, *arrays, is_reversed=False, **values):
        """`values` gives built-in variables and launch values, each as a list by dimension."""
        function = self._jit.function(kernel, None, *[ctypes.c_void_p] * len(arrays))
        count = prod(local_size)
        self._values = {"WorkgroupSize": local_size, **values}
        self._order = list(range(count))[:: -1 if is_reversed else 1]
        self._turns = [threading.Semaphore(0) for _ in range(count)]
        self._missing = set()

        def work_item(position):
            self._current.position = position
            self._turns[position].acquire()
            function(*(array.ctypes.data for array in arrays))
            self._turns[(position + 1) % count].release()

        threads = [threading.Thread(target=work_item, args=[n], daemon=True) for n in range(count)]
        for thread in threads:
            thread.start()
        self._turns[0].release()
        for thread in threads:
            thread.join(60)
            assert not thread.is_alive(), "the work-items do not reach the same barriers"
        assert not self._missing

    def _perform(self, number, operand):
        name, position = self._names[number], self._current.position
        linear_id = self._order[position]
        if name == "ControlBarrier":
            self._turns[(position + 1) % len(self._turns)].release()
            self._turns[position].acquire()
        elif name == "LocalInvocationIndex":
            return linear_id
        elif name == "LocalInvocationId":
            size = self._values["WorkgroupSize"]
            return int(np.unravel_index(linear_id, size, order="F")[operand])
        elif name in self._values:
            return self._values[name][operand]
        elif name != "MemoryBarrier":
            self._missing.add(name)
        return 0
