"""Run lowered scalar arithmetic on the CPU, with the worst results that Vulkan allows a driver.

Divisions and roots are two ulps off, and Fma is not fused. The other functions of GLSL.std.450
give nonsense for a NaN or an infinity, and lose the sign of a zero. Nothing is flushed.
"""

import ctypes

import kernelpass
from kernelpass import ir
from kernelpass.ir.module.check import check
from kernelpass.transforms.legalizing.driver import legalize
from kernelpass.transforms.shaders.arithmetic import lower_arithmetic
from kernelpass.transforms.shaders.builtins import lower_builtins
from kernelpass.transforms.shaders.operations import MAX_LANES, operation_of
from tests.jit import Jit

_ROUNDINGS = {"Ceil": "ceil", "Floor": "floor", "RoundEven": "rint", "Trunc": "trunc"}
_EXTREMES = {"SMax": "smax", "SMin": "smin", "UMax": "umax", "UMin": "umin"}
_NONSENSE = 42


def lowered(text):
    module = kernelpass.parse(text)
    legalize(module)
    lower_builtins(module)
    legalize(module, MAX_LANES)
    lower_arithmetic(module)
    check(module)
    kernelpass.run(module, "verify")
    return module


def _intrinsic(builder, name, *arguments):
    type_ = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    return ir.intrinsics.call_intrinsic(builder, f"llvm.{name}", [type_.result], type_, arguments)


def _is_within(builder, value, low, high):
    magnitude = _intrinsic(builder, "fabs", value)
    is_above, is_below = builder.fcmp("oge", magnitude, low), builder.fcmp("olt", magnitude, high)
    return builder.binary("and", is_above, is_below)


class WorstDriver:
    """`WorstDriver(text).launch("k", 1, None, array)` calls a kernel whose arguments are arrays."""

    def __init__(self, text):
        module = lowered(text)
        self._error = module.add_global_variable("error", ir.zero(ir.I32))
        for function in module.functions:
            for instruction in function.instructions:
                if instruction.opcode == "fdiv":
                    self._spoil_division(instruction)
        for function in module.functions:
            if operation := operation_of(function):
                builder = ir.Builder(function.add_block("entry"))
                builder.ret(self._compute(builder, operation.name, *function.arguments))
        self._jit = Jit(str(module))

    def _with_error(self, builder, value):
        pattern = builder.cast("bitcast", value, ir.I32)
        moved = builder.binary("add", pattern, builder.load(ir.I32, self._error))
        # An ulp has another size under another exponent.
        keeps_exponent = builder.icmp("ult", builder.binary("xor", moved, pattern), 1 << 23)
        is_normal = _is_within(builder, value, 2.0**-126, float("inf"))
        may_move = builder.binary("and", keeps_exponent, is_normal)
        return builder.select(may_move, builder.cast("bitcast", moved, ir.FLOAT), value)

    def _spoil_division(self, division):
        assert division.type == ir.FLOAT
        builder, (dividend, divisor) = ir.Builder.before(division), division.operands
        quotient = self._with_error(builder, builder.binary("fdiv", dividend, divisor))
        is_too_large = _is_within(builder, divisor, 2.0**126 + 2.0**103, float("inf"))
        division.replace_with(builder.select(is_too_large, _NONSENSE, quotient))

    def _compute(self, builder, name, value, *others):
        if name in _EXTREMES:
            return _intrinsic(builder, _EXTREMES[name], value, *others)
        if name == "FindUMsb":
            zeros = _intrinsic(builder, "ctlz", value, ir.constant(ir.I1, False))
            return builder.binary("sub", 31, zeros)
        if name == "Fma":
            return builder.binary("fadd", builder.binary("fmul", value, others[0]), others[1])
        if name == "InverseSqrt":
            root = _intrinsic(builder, "sqrt", builder.cast("fpext", value, ir.DOUBLE))
            inverse = builder.cast("fptrunc", builder.binary("fdiv", 1, root), ir.FLOAT)
            result = self._with_error(builder, inverse)
        elif name == "Sqrt":
            result = self._with_error(builder, _intrinsic(builder, "sqrt", value))
        else:
            result = _intrinsic(
                builder, {"FAbs": "fabs", "Exp2": "exp2", "Log2": "log2", **_ROUNDINGS}[name], value
            )
        is_finite = _is_within(builder, value, 0, float("inf"))
        return builder.select(is_finite, builder.binary("fadd", result, 0), _NONSENSE)

    def set_error(self, ulps):
        self._jit.variable("error", ctypes.c_int32).value = ulps

    def launch(self, kernel, global_size, local_size, *arrays):
        function = self._jit.function(kernel, None, *[ctypes.c_void_p] * len(arrays))
        function(*(array.ctypes.data for array in arrays))
