import ctypes

import pytest

import kernelpass
from tests.jit import Jit
from tests.support import assemble, clang, rewrite

PASS = "normalize-global-variables"
SPLIT = "<{ i32, i32, [2 x i32] }>"
SPLIT_VALUE = "<{ i32 3, i32 -9, [2 x i32] zeroinitializer }>"


def reader(name, type_, indices="i64 0, i64 %i"):
    return f"""
define i32 @{name}(i64 %i) {{
  %slot = getelementptr inbounds {type_}, ptr addrspace(2) @table, {indices}
  %value = load i32, ptr addrspace(2) %slot
  ret i32 %value
}}"""


def table(type_=SPLIT, value=SPLIT_VALUE):
    return f'target triple = "spir64"\n@table = hidden addrspace(2) constant {type_} {value}, section "s", align 16\n'


def contents(text):
    return list(Jit(text).variable("table", ctypes.c_int32 * 4))


@pytest.mark.parametrize(
    ("type_", "value", "wanted", "indices"),
    [
        (SPLIT, SPLIT_VALUE, "[4 x i32]", "i64 0, i64 %i"),
        (SPLIT, SPLIT_VALUE, "[2 x [2 x i32]]", "i64 0, i64 0, i64 %i"),
        (SPLIT, "zeroinitializer", "[4 x i32]", "i64 0, i64 %i"),
        ("[4 x i32]", "[i32 1, i32 2, i32 3, i32 4]", "{ [3 x i32], i32 }", "i64 0, i32 0, i64 %i"),
        (
            "{ [3 x i8], [13 x i8] }",
            '{ [3 x i8] c"a\\FF\\00", [13 x i8] zeroinitializer }',
            "[16 x i8]",
            "i64 0, i64 %i",
        ),
    ],
)
def test_a_table_takes_the_type_that_it_is_read_as(type_, value, wanted, indices):
    text = table(type_, value) + reader("read", wanted, indices)
    output = rewrite(text, PASS)
    assemble(16, output)
    variable = kernelpass.parse(output).get("table")
    assert str(variable.value_type) == wanted
    assert (variable.align, variable.section, variable.visibility) == (16, "s", "hidden")
    assert contents(output) == contents(text)
    assert rewrite(output, PASS) == output


@pytest.mark.parametrize(
    "readers",
    [
        reader("a", "[4 x i32]") + reader("b", "[2 x i64]"),
        reader("a", "[4 x float]"),
        reader("a", "[3 x i32]"),
        reader("a", "i32", "i64 %i"),
        "; getelementptr [4 x i32], ptr addrspace(2) @table",
    ],
)
def test_a_table_stays_unless_all_agree_on_the_same_leaves(readers):
    assert rewrite(table() + readers, PASS) == table() + readers


def test_a_constant_gep_counts_and_typed_uses_are_respelled():
    as_array = (
        f"[4 x i32] addrspace(2)* bitcast ({SPLIT} addrspace(2)* @table to [4 x i32] addrspace(2)*)"
    )
    text = f"""{table()}
@second = global i32 addrspace(2)* getelementptr ([4 x i32], {as_array}, i64 0, i64 1)
@whole = global {SPLIT} addrspace(2)* @table
define i8 addrspace(2)* @bytes() {{ ret i8 addrspace(2)* bitcast ({SPLIT} addrspace(2)* @table to i8 addrspace(2)*) }}"""
    output = rewrite(text, PASS)
    assemble(14, output)
    assert "getelementptr ([4 x i32], [4 x i32] addrspace(2)* @table, i64 0, i64 1)" in output
    assert Jit(output).variable("second", ctypes.POINTER(ctypes.c_int32))[0] == -9


UNUSED = """
    @leaf = private addrspace(2) constant i32 1
    @branch = internal addrspace(2) constant ptr addrspace(2) @leaf
    @exported = addrspace(2) constant i32 2
    @clspv.clustered_constants = internal addrspace(2) constant i32 3
    @other_space = private addrspace(1) constant i32 4
    @used = private addrspace(2) constant i32 5
    define ptr addrspace(2) @f() { ; not a use: @leaf
      ret ptr addrspace(2) @"used"
    }"""


@pytest.mark.parametrize(
    ("pipeline", "kept"), [(PASS, ["exported"]), (f"{PASS}<whole-program>", [])]
)
def test_unused_constants_go_until_none_is_left(pipeline, kept):
    names = [each.name for each in kernelpass.parse(rewrite(UNUSED, pipeline)).global_variables]
    assert names == [*kept, "clspv.clustered_constants", "other_space", "used"]


def test_it_runs_after_kernels_are_rewritten():
    text = (
        table()
        + reader("read", "[4 x i32]")
        + "define spir_kernel void @k(ptr addrspace(1)) { ret void }"
    )
    assert "constant [4 x i32] [i32 3, i32 -9, i32 0, i32 0]" in rewrite(text)


def test_comments_apart_from_a_removed_constant_stay():
    text = "; licence\n\n; about it\n@a = private addrspace(2) constant i8 0\n@b = global i8 0\n"
    assert rewrite(text, PASS) == "; licence\n\n@b = global i8 0\n"


@pytest.mark.parametrize("version", [14, 16])
def test_a_folded_address_does_not_hold_a_table_back(version):
    source = "constant int table[32] = {1, 2}; int f(constant int *); int g(int i) { return table[i] + f(&table[3]); }"
    output = rewrite(clang(version, source, "-O2"), PASS)
    assemble(version, output)
    assert str(kernelpass.parse(output).get("table").value_type) == "[32 x i32]"
    assert rewrite(output, PASS) == output


def test_an_array_that_is_also_read_as_itself_stays():
    text = (
        table("[4 x i32]", "zeroinitializer")
        + reader("a", "[4 x i32]")
        + reader("b", "[1 x [4 x i32]]")
    )
    assert rewrite(text, PASS) == text


def test_a_vast_run_of_zeros_is_not_spelled_out():
    zeros = "[99999999 x i32]"
    module = kernelpass.parse(
        table(f"<{{ i32, {zeros} }}>", f"<{{ i32 1, {zeros} zeroinitializer }}>")
        + reader("a", "[100000000 x i32]")
    )
    assert "keeps its type" in kernelpass.run(module, PASS).messages[0]
