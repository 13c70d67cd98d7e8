"""These references on bits serve LLVM's intrinsics and OpenCL's built-ins.

Each reads a number as a string of binary digits, with the highest first.
"""


def digits(number, type_):
    return format(number % (1 << type_.bits), f"0{type_.bits}b")


def population(number, type_):
    return digits(number, type_).count("1")


def leading_zeros(number, type_):
    return type_.bits - len(digits(number, type_).lstrip("0"))


def trailing_zeros(number, type_):
    return type_.bits - len(digits(number, type_).rstrip("0"))


def reversed_bits(number, type_):
    return int(digits(number, type_)[::-1], 2)


def funnel_left(high, low, amount, type_):
    joined = digits(high, type_) + digits(low, type_)
    start = amount % type_.bits
    return int(joined[start : start + type_.bits], 2)


def funnel_right(high, low, amount, type_):
    joined = digits(high, type_) + digits(low, type_)
    start = type_.bits - amount % type_.bits
    return int(joined[start : start + type_.bits], 2)
