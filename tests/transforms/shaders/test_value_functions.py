"""The integer, relational and vector functions give their references' results once lowered.

The rows are those of `tests/emit/values`, and the `__spirv_*` forms that its tables leave out.
"""

import operator
from math import isfinite, isinf, isnan
from types import SimpleNamespace

import numpy as np
import pytest

from kernelpass import KernelpassError
from kernelpass.emit.spirv.opencl import builtins as opencl_builtins
from kernelpass.transforms.shaders import builtins
from tests import devices
from tests.emit.values import bit_functions, elementwise
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.families import integer_functions, relational_functions, vector_data
from tests.emit.values.families.spirv_functions import called, predicate, vector_vote
from tests.emit.values.number_types import (
    CHAR,
    FLOAT,
    INT,
    LONG,
    ROUNDINGS,
    SHORT,
    UCHAR,
    UINT,
    ULONG,
    USHORT,
    reinterpret,
)
from tests.emit.values.rows import spirv, spirv_declaration
from tests.support import clang
from tests.transforms.shaders.work_group import WorkGroup, lowered

INT4 = INT.vector(4)
SPIRV_NAMES = {
    "bitfield_insert": "BitFieldInsert",
    "bitfield_extract_signed": "BitFieldSExtract",
    "bitfield_extract_unsigned": "BitFieldUExtract",
    "bit_reverse": "BitReverse",
    "isfinite": "IsFinite",
    "isinf": "IsInf",
    "isnan": "IsNan",
    "isnormal": "IsNormal",
    "signbit": "SignBitSet",
}
RELATIONS = {
    "Equal": operator.eq,
    "NotEqual": operator.ne,
    "LessThan": operator.lt,
    "LessThanEqual": operator.le,
    "GreaterThan": operator.gt,
    "GreaterThanEqual": operator.ge,
}


class Cpu:
    """Stands for a device, and runs a kernel after only its built-in functions are lowered."""

    name, features = "cpu", frozenset()

    def build(self, text):
        group = WorkGroup(lowered(text))

        def launch(kernel, global_size, local_size, records):
            values = {"first_global_id": [0, 0, 0], "global_size": [*global_size, 1, 1]}
            for index in range(len(records)):
                group.run(kernel, (1, 1, 1), records, GlobalInvocationId=[index, 0, 0], **values)

        return SimpleNamespace(launch=launch)


def function_of(row):
    return row.name.partition("(")[0]


def renamed(rows, prefix="ocl_"):
    """Return the same rows with calls of the `__spirv_*` forms."""
    return [
        spirv(
            SPIRV_NAMES.get(function_of(row), prefix + function_of(row)),
            row.results[0],
            row.operands,
            row.reference,
            values=row.values,
            by_lane=row.by_lane,
        )
        for row in rows
    ]


def with_sign(type_):
    rows = integer_functions.arithmetic(type_) + integer_functions.of_24_bits(type_)
    rows.append(integer_functions.upsample(type_))
    return renamed(rows, "ocl_s_" if type_.is_signed else "ocl_u_")


def is_unordered(a, b):
    return isnan(a) or isnan(b)


def comparisons(name, relation):
    return [
        predicate(f"FOrd{name}", 2, lambda a, b: not is_unordered(a, b) and relation(a, b)),
        predicate(f"FUnord{name}", 2, lambda a, b: is_unordered(a, b) or relation(a, b)),
    ]


def floored_remainder(a, b):
    return UNDEFINED if b == 0 or (a, b) == (SHORT.min, -1) else a % b


def spirv_access(row, name, *constants):
    """Return a row of `vector_data` with a call of this `__spirv_ocl_` function."""
    old_name = function_of(row)
    pointer = row.code[row.code.index("(global") + 1 :].partition(")")[0]
    parameters = ["size_t", pointer, *["int"] * len(constants)]
    if old_name.startswith("vload"):
        signature = [row.results[0].opencl, *parameters]
    else:
        signature = ["void", row.operands[2].opencl, *parameters]
    code = row.code.replace(old_name, f"__spirv_ocl_{name}")
    code = code.replace("pa)", ", ".join(["pa", *map(str, constants)]) + ")")
    options = {"values": row.values, "by_lane": False}
    return called(
        f"ocl_{name}", signature, code, row.results, row.operands, row.reference, **options
    )


def spirv_accesses():
    float3 = FLOAT.vector(3)
    rows = [
        spirv_access(vector_data.vload(float3), "vloadn_Rfloat3", 3),
        spirv_access(vector_data.vstore(float3), "vstoren"),
        spirv_access(vector_data.vload_half("vload_half", 1), "vload_half"),
        spirv_access(vector_data.vstore_half("vstore_half", FLOAT), "vstore_half"),
        spirv_access(vector_data.vstore_half("vstore_half", FLOAT, "rtn"), "vstore_half_r", 3),
    ]
    for stem in ("vload_half", "vloada_half"):
        rows.append(spirv_access(vector_data.vload_half(stem, 3), f"{stem}n_Rfloat3", 3))
    for stem in ("vstore_half", "vstorea_half"):
        rows.append(spirv_access(vector_data.vstore_half(stem, float3), f"{stem}n"))
        for mode, rounding in enumerate(ROUNDINGS):
            row = vector_data.vstore_half(stem, float3, rounding)
            rows.append(spirv_access(row, f"{stem}n_r", mode))
    return rows


def spirv_dots(signs, left, right, result):
    """The factors are vectors, or else lanes of the bytes that words pack."""
    is_packed = left.lanes == 1

    def dot(a, b):
        if is_packed:
            a, b = reinterpret(a, UINT, left.vector(4)), reinterpret(b, UINT, right.vector(4))
        return integer_functions.dot(a, b)

    def accumulated(a, b, c):
        return result.saturate(dot(a, b) + c)

    factors = [UINT, UINT] if is_packed else [left, right]
    options = {"constants": [0] if is_packed else [], "by_lane": False}
    return [
        spirv(f"{signs}Dot_R{result.opencl}", result, factors, dot, **options),
        spirv(f"{signs}DotAccSatKHR", result, [*factors, result], accumulated, **options),
    ]


def is_dot_product(row):
    return row.name.startswith("dot")


ROWS = {
    "integers": [row for row in integer_functions.ROWS if not is_dot_product(row)],
    "relations": relational_functions.ROWS,
    "accesses": vector_data.ROWS,
    "spirv_integers": [
        *with_sign(INT),
        *with_sign(UINT),
        *renamed(integer_functions.counts(SHORT)),
        *renamed(integer_functions.bit_fields(CHAR.vector(2))),
        # The name gives the sign, whatever the types are.
        spirv("ocl_s_max", UINT, [UINT, UINT], lambda a, b: max(INT.wrap(a), INT.wrap(b))),
        spirv("BitCount", UCHAR, [ULONG], lambda a: bit_functions.population(a, ULONG)),
        spirv("SMod", SHORT.vector(2), [SHORT.vector(2)] * 2, floored_remainder),
    ],
    "spirv_relations": [
        *(row for name, relation in RELATIONS.items() for row in comparisons(name, relation)),
        predicate("LessOrGreater", 2, lambda a, b: a < b or a > b),
        predicate("Ordered", 2, lambda a, b: not is_unordered(a, b)),
        predicate("Unordered", 2, is_unordered),
        predicate("IsFinite", 1, isfinite),
        predicate("IsInf", 1, isinf),
        *renamed(relational_functions.classifications(FLOAT.vector(2))),
        *renamed([relational_functions.select(INT4, INT4)]),
        spirv("ocl_bitselect", INT, [INT] * 3, relational_functions.bitselect),
        vector_vote("Any", any),
        vector_vote("All", all),
    ],
    "spirv_vectors": [
        *spirv_accesses(),
        *renamed(relational_functions.shuffles(SHORT.vector(16), 2)),
        spirv(
            "VectorExtractDynamic",
            INT,
            [INT4, INT],
            operator.getitem,
            values=[None, range(4)],
            by_lane=False,
        ),
        spirv(
            "VectorInsertDynamic",
            INT4,
            [INT4, INT, ULONG],
            lambda a, b, c: vector_data.spliced(a, c, [b]),
            values=[None, None, range(4)],
            by_lane=False,
        ),
        spirv("CompositeConstruct", INT.vector(2), [INT, INT], lambda *lanes: lanes, by_lane=False),
        spirv(
            "SpecConstantComposite",
            INT4,
            [INT] * 4,
            lambda *lanes: lanes,
            by_lane=False,
            values=[[1, 2]] * 4,
        ),
    ],
    "wide_dot_products": [
        *spirv_dots("S", SHORT.vector(8), SHORT.vector(8), LONG),
        *spirv_dots("U", USHORT.vector(2), USHORT.vector(2), ULONG),
        *spirv_dots("SU", CHAR.vector(3), UCHAR.vector(3), INT),
        *spirv_dots("SU", CHAR, UCHAR, LONG),
    ],
}


def mismatches(device, rows):
    return {row.name: mismatch for row, mismatch in elementwise.mismatches(device, rows)}


@pytest.mark.parametrize("family", ROWS)
def test_rows_on_the_cpu(family):
    assert mismatches(Cpu(), ROWS[family]) == {}


def test_dot_products_of_four_bytes_on_lavapipe(lavapipe):
    rows = [
        *filter(is_dot_product, integer_functions.ROWS),
        *spirv_dots("S", CHAR, CHAR, INT),
        *spirv_dots("U", UCHAR, UCHAR, UINT),
        *spirv_dots("SU", CHAR.vector(4), UCHAR.vector(4), INT),
    ]
    assert mismatches(lavapipe, rows) == {}


def test_packed_dot_product_is_one_instruction_for_amd(amd_compiler):
    source = """__attribute__((overloadable)) int dot_acc_sat_4x8packed_ss_int(uint, uint, int);
    kernel void k(global int4 *p) {
        int4 v = p[get_local_id(0)];
        p[get_local_id(0)].x = dot_acc_sat_4x8packed_ss_int(v.x, v.y, v.z);
    }"""
    instructions = amd_compiler.compile(clang(22, source, "-O2"), "k").instructions
    assert sum(line.startswith("v_dot4") for line in instructions) == 1


def test_constant_shuffle_needs_no_select():
    source = "kernel void k(global int4 *p) { p[0] = shuffle2(p[1], p[2], (uint4)(7, 8, 2, -3)); }"
    module = lowered(clang(22, source, "-O1"))
    kernel = module.get_function("k")
    assert "select" not in {instruction.opcode for instruction in kernel.instructions}
    memory = np.arange(12, dtype=np.int32)
    WorkGroup(module).run("k", (1, 1, 1), memory)
    assert memory[:4].tolist() == [11, 4, 6, 9]


def test_names_of_the_opencl_writer_have_rules():
    tables = (opencl_builtins.integers, opencl_builtins.relations, opencl_builtins.values)
    names = {name for table in tables for name in table.RULES.overloads}
    names.update(
        name for name in opencl_builtins.RULES.overloads if "vload" in name or "vstore" in name
    )
    assert names - set(builtins.RULES.overloads) == {"__spirv_SpecConstant"}


@pytest.mark.parametrize(
    ("signature", "arguments"),
    [
        ("int ocl_s_mul24 long long", "1, 2"),
        ("long ocl_u_upsample short short", "1, 2"),
        ("char SDot short2 short2", "1, 2"),
        ("long SDot long long", "1, 2"),
        ("int UDotAccSat uint uint long", "1, 2, 3"),
        ("int2 ocl_shuffle int3 uint2", "1, 2"),
        ("int2 ocl_shuffle int4 ushort2", "1, 2"),
        ("int VectorExtractDynamic int int", "1, 0"),
        ("int2 CompositeConstruct int float", "1, 2"),
        ("int2 ocl_vloadn size_t global_int int", "0, 0, 4"),
        ("int ocl_vloadn size_t global_int int", "0, 0, 1"),
        ("double ocl_vload_half size_t global_int", "0, 0"),
        ("void ocl_vstore_half float2 size_t global_int", "1, 0, 0"),
        ("void ocl_vstore_half_r float size_t global_int int", "1, 0, 0, 4"),
    ],
)
def test_calls_that_no_instruction_takes_are_refused(signature, arguments):
    result, name, *parameters = signature.split()
    source = f"""typedef global int *global_int;
    {spirv_declaration(result, name, *parameters)}
    kernel void k() {{ __spirv_{name}({arguments}); }}"""
    with pytest.raises(
        KernelpassError, match=r"no rule for .* with these types|no rounding mode 4"
    ):
        devices.write_for_vulkan(clang(22, source, "-O1"))
