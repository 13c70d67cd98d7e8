"""A call of a `__spirv_*` function is refused, or gives valid SPIR-V, whatever its types.

KERNELPASS_PROTOTYPE_CALLS=40 tries that many calls for each prototype.
"""

import os
import random
from contextlib import suppress

import pytest

import kernelpass
from kernelpass import KernelpassError, emit, ir
from kernelpass.emit.spirv.opencl import builtins
from tests import pocl7

CALLS = int(os.environ.get("KERNELPASS_PROTOTYPE_CALLS", 2))
HEAD = 'target triple = "spir64"\n'
SCALARS = (ir.I1, ir.I8, ir.I16, ir.I32, ir.I64, ir.HALF, ir.FLOAT, ir.DOUBLE)
# These are the dimension, and whether the image is of depths, arrayed and multisampled.
IMAGES = ([0, 0, 0, 0], [1, 0, 0, 0], [1, 1, 1, 0], [2, 0, 0, 0], [5, 0, 0, 0], [1, 0, 0, 1])
TYPES = (
    ir.VOID,
    *SCALARS,
    *(ir.VectorType(scalar, lanes) for scalar in SCALARS for lanes in (2, 3, 4, 8)),
    *(ir.PointerType(None, space) for space in range(5)),
    *(ir.TargetType(f"spirv.{name}") for name in ("Sampler", "Event", "ReserveId")),
    *(ir.TargetType("spirv.Image", [ir.VOID, *image, 0, 0, 2]) for image in IMAGES),
    *(ir.TargetType("spirv.SampledImage", [ir.VOID, *image, 0, 0, 2]) for image in IMAGES[:4]),
    ir.TargetType("spirv.Pipe", [0]),
    ir.TargetType("spirv.Pipe", [1]),
    ir.StructType([ir.I32, ir.FLOAT]),
)


def random_types(prototype, choose):
    """Return a result type and parameter types that match the prototype, if any are found."""
    words = [word for word in prototype.words if word != "*"]
    overloaded = choose(SCALARS[1:])
    if lanes := choose([0, 0, 0, 2, 3, 4, 4, 8]):
        overloaded = ir.VectorType(overloaded, lanes)
    first_word = next((word for word in words if word.startswith("gen") and "_" not in word), "any")
    types = []
    for word in words:
        probe = prototype._replace(words=(first_word, word), is_variadic=False)
        fitting = [type_ for type_ in TYPES if probe.matches([overloaded, type_], False, ir.I64)]
        if not fitting:
            return None
        types.append(choose(fitting))
    return None if ir.VOID in types[1:] else types


def caller(name, types, number, choose):
    """Return the IR of a function that makes the call, with constants for most `i32`."""
    result, *parameters = types
    symbol = f"_Z{len(name)}{name}{'i' * len(parameters) or 'v'}.{number}"
    passed = [
        f"{type_} {choose([0, 1, 2, 2, 3, 3, 4, f'%a{index}']) if type_ == ir.I32 else f'%a{index}'}"
        for index, type_ in enumerate(parameters)
    ]
    listed = ", ".join(f"{type_} %a{index}" for index, type_ in enumerate(parameters))
    return f"""declare {result} @{symbol}({listed})
    define void @call{number}.{name}({listed}) {{
      call {result} @{symbol}({", ".join(passed)})
      ret void
    }}
    """


def spirv(text):
    return emit.render(kernelpass.parse(HEAD + text), "spirv")


def is_known_to_fail_validation(name, types):
    """The environment allows a level of detail in a read or a write, and spirv-val does not."""
    return (name, len(types)) in (("__spirv_ImageRead", 5), ("__spirv_ImageWrite", 6))


def test_calls_that_match_a_prototype():
    choose = random.Random(0).choice
    accepted = []
    for name, overloads in builtins.RULES.overloads.items():
        for prototype, _ in overloads if name.startswith("__spirv_") else ():
            for _ in range(CALLS):
                types = random_types(prototype, choose)
                # Each specialization constant would need an identifier of its own.
                if not types or name == "__spirv_SpecConstant":
                    continue
                text = caller(name, types, len(accepted), choose)
                with suppress(KernelpassError):
                    spirv(text)
                    if not is_known_to_fail_validation(name, types):
                        accepted.append(text)
    assert len(accepted) > 150 * CALLS
    pocl7.validate(spirv("".join(accepted)))


@pytest.mark.parametrize(
    ("result", "name", "arguments"),
    [
        (
            "void",
            "GroupNonUniformShuffle",
            "ptr sret(half) null, i32 3, ptr byval(half) null, i32 1",
        ),
        ("i1", "SpecConstant", "i32 1, i8 0"),
        ("float", "AtomicIAdd", "ptr addrspace(1) null, i32 1, i32 0, float 1.0"),
        ("i32", "ocl_sqrt", "i32 4"),
        ("<2 x i32>", "ConvertFToU", "float 1.0"),
        ("i32", "ControlBarrier", "i32 2, i32 2, i32 0"),
    ],
)
def test_calls_that_match_none(result, name, arguments):
    parameters = ", ".join(argument.rpartition(" ")[0] for argument in arguments.split(", "))
    text = f"""declare {result} @__spirv_{name}({parameters})
    define void @f() {{
      call {result} @__spirv_{name}({arguments})
      ret void
    }}"""
    with pytest.raises(KernelpassError, match=f"no rule for __spirv_{name} with these types"):
        spirv(text)
