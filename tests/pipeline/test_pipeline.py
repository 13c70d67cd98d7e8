"""Pipelines, plugins, LLVM's own passes, and who is blamed for a failure."""

import ctypes
import os
import subprocess
import sys

import pytest

import kernelpass
from kernelpass import KernelpassError, Pass, ir, llvm
from kernelpass.checking import verification
from kernelpass.llvm import pool
from kernelpass.pipeline.registry import Registry
from tests.jit import Jit
from tests.support import ROOT, SAMPLES, assemble, clang, cli, rewrite, run_tool

SAXPY = (SAMPLES / "saxpy.ll").read_text()
PRINTING = """
@format = constant [1 x i8] zeroinitializer
declare i32 @printf(ptr, ...)
define i32 @f() {
  %1 = call i32 (ptr, ...) @printf(ptr @format)
  %2 = add i32 %1, 7
  ret i32 %2
}"""


class Typed(Pass):
    """Has a parameter of each type."""

    name = "typed"
    count: int
    fast: bool = False
    scale: float = 1.0
    label: str | None = None
    only: tuple[int, ...] = ()


class Breaks(Pass):
    name = "breaks"

    def run(self, module, report):
        first, *_, last = module.get("saxpy").instructions
        first.move_before(last)


def test_pipeline_text():
    first, second, third = Registry([Typed]).build(
        " module(typed<count=0x10;fast;only=1;only=2;label=a,b<c>> , function(dce)),default<O2>"
    )
    assert (first.count, first.fast, first.scale, first.label, first.only) == (
        16,
        True,
        1.0,
        "a,b<c>",
        (1, 2),
    )
    assert (second.name, third.name) == ("dce", "default<O2>")


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("physical-pointer-arg", "did you mean 'physical-pointer-args'"),
        ("instcombin", "did you mean 'instcombine'"),
        ("base", "unknown pass 'base'"),
        ("physical-pointer-args<noinline>", "did you mean 'no-inline'"),
        ("physical-pointer-args<skip>", "needs a value: skip=KERNEL:INDEX"),
        ("typed", "needs the parameter count=INT"),
        ("typed<count=many>", "must be an integer, not 'many'"),
        ("typed<count=1;count=2>", "given twice"),
        ("dce<x>", "takes no parameters"),
        ("default<O9>", "default<O0> to default<O3>"),
        ("verify,", "expected the name of a pass"),
        ("function(dce", "expected ',' or '\\)'"),
        ("verify<a", "never closed"),
        ("verify(dce)", "not a group"),
    ],
)
def test_bad_pipelines(pipeline, message):
    with pytest.raises(KernelpassError, match=message):
        Registry([Typed]).build(pipeline)


def test_the_listing_comes_from_the_declarations():
    listing = Registry([Typed]).listing()
    for expected in (
        "Has a parameter of each type.",
        "only=INT",
        "skip=KERNEL:INDEX",
        "default<O2>",
    ):
        assert expected in listing


def test_a_pass_that_breaks_the_module_is_named_and_the_module_restored():
    module = kernelpass.parse(SAXPY)
    with pytest.raises(KernelpassError, match=r"(?s)input is valid.*'breaks'.*@saxpy.*dominate"):
        kernelpass.run(module, ["physical-pointer-args", Breaks()], verify_each=True)
    assert str(module) == SAXPY


def test_the_sample_plugin_runs_from_a_file():
    done = cli(
        "-load-pass-plugin", SAMPLES / "drop_calls.py", "-p", "drop-calls", "-stats", input=PRINTING
    )
    assert "1 drop-calls - calls dropped" in done.stderr
    assert b"call" not in done.stdout
    assert Jit(done.stdout.decode()).function("f", ctypes.c_int32)() == 7


@pytest.mark.parametrize("entry", ["drop-calls = drop_calls:DropCalls", "anything = drop_calls"])
def test_the_sample_plugin_runs_from_an_entry_point(entry, tmp_path):
    (tmp_path / "drop_calls.py").write_text((SAMPLES / "drop_calls.py").read_text())
    info = tmp_path / "drop_calls-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: drop-calls\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[kernelpass.passes]\n{entry}\n")
    environment = {**os.environ, "PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
    done = cli("-p", "drop-calls<callee=printf>", input=PRINTING, env=environment)
    assert (done.returncode, b"call" in done.stdout) == (0, False)
    assert b"drop-calls" in cli("-print-passes", env=environment).stdout


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "class P(Pass):\n name = 'p'\n def run(self, module, report): 1 / 0",
            ["pass 'p' failed", 'plugin.py", line 4', "ZeroDivisionError"],
        ),
        (
            "class P(Pass):\n name = 'p'\n def run(self, module, report): module.get('printf').erase()",
            ["pass 'p' failed", "line 4", "still used"],
        ),
        ("class P(Pass) oops", ["cannot load the plugin", "SyntaxError"]),
        ("class P(Pass):\n name = 'cse'\nclass Q(Pass):\n name = 'verify'", ["that name is taken"]),
        ("", ["defines no subclass"]),
    ],
)
def test_a_failing_plugin(source, expected, tmp_path):
    (tmp_path / "plugin.py").write_text(f"from kernelpass import Pass\n{source}")
    done = cli("-load-pass-plugin", tmp_path / "plugin.py", "-p", "p", input=PRINTING)
    assert (done.returncode, done.stdout) == (1, b"")
    assert all(each in done.stderr for each in expected), done.stderr


@pytest.mark.parametrize("name", llvm.STOCK_PASSES)
def test_each_of_llvms_passes_runs_under_opts_name(name):
    text = rewrite(SAXPY, "dce")
    assert (
        run_tool("opt-22", f"-passes={name}", "-mtriple=spirv64", "-disable-output", input=text)
        == b""
    )
    assemble(15, rewrite(SAXPY, name))
    assert "addrspace(1)*" not in rewrite(SAXPY, f"{name},convert-version<22>")


def test_llvms_passes_mix_with_ours_and_only_bitcode_says_that_it_upgrades():
    done = cli("-passes=function(sroa,instcombine),physical-pointer-args,default<O2>", input=SAXPY)
    assert done.stderr == ""
    assemble(15, done.stdout.decode())
    assert kernelpass.parse(done.stdout).get("saxpy").arguments[0].type == ir.I64
    assert cli("-passes=dce", "--emit=bc", input=SAXPY).stderr.count("LLVM 22") == 1


@pytest.mark.parametrize(
    "pipeline", ["instcombine", "physical-pointer-args,sroa,instcombine,simplifycfg", "default<O2>"]
)
@pytest.mark.parametrize("debug", [[], ["-g"]])
def test_a_kernel_that_calls_a_kernel_without_buffers_survives_llvm(pipeline, debug):
    source = """
        global int total;
        __attribute__((noinline)) kernel void add(int n) { total += n; }
        kernel void k(global int *out) { add(20); add(22); *out = total; }"""
    text = clang(19, source, "-cl-std=CL2.0", "-O1", *debug)
    assert "call spir_kernel" in text
    out = ctypes.c_int32()
    Jit(rewrite(text, pipeline), optimize=True).function("k", None, ctypes.c_void_p)(
        ctypes.byref(out)
    )
    assert out.value == 42


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "declare spir_kernel void @k()\ndefine void @f() { call spir_kernel void @k() ret void }",
            "only declared",
        ),
        (
            "@a = global i8 0\n@b = global i64 and (i64 ptrtoint (i8* @a to i64), i64 3)",
            ":2:1: error: .*no .and. constant",
        ),
    ],
)
def test_what_llvm_22_cannot_take_is_an_error(text, message):
    assert rewrite(text, "verify") == text
    with pytest.raises(KernelpassError, match=message):
        rewrite(text, "dce")


def test_llvm_gets_the_layout_that_a_spir_triple_implies():
    text = 'target triple = "spir64"\ndefine i64 @f() { ret i64 ptrtoint (ptr getelementptr ({ i8, i64 }, ptr null, i32 0, i32 1) to i64) }'
    assert "ret i64 8" in rewrite(text, "instcombine")


def test_bitcode_in_and_out(tmp_path):
    (tmp_path / "in.ll").write_bytes(assemble(15, SAXPY))
    done = cli(tmp_path / "in.ll", "-o", tmp_path / "out.bc")
    assert (done.returncode, done.stderr.count("LLVM 22")) == (0, 1)
    assert b"@saxpy(i64" in run_tool("llvm-dis-22", tmp_path / "out.bc", "-o", "-")
    assert kernelpass.read(tmp_path / "out.bc").get("saxpy").arguments[1].type == ir.I64
    assert cli("--emit=bc", input=SAXPY).stdout.startswith(b"BC")
    assert "cannot read this bitcode" in cli(input=(tmp_path / "out.bc").read_bytes()[:200]).stderr


def test_a_parse_error_points_into_the_users_file():
    broken = SAXPY.replace("  ret void", "  ret é void")
    done = cli(input=broken)
    line = broken.splitlines().index("  ret é void") + 1
    assert done.stderr.startswith(f"<stdin>:{line}:7: error: ")
    assert done.stderr.endswith("\n  ret é void\n      ^\n")


GOOD = "define i32 @good{0}() {{\n  ret i32 {0}\n}}\n"
BAD = "define i32 @bad() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n"


@pytest.mark.parametrize("position", [0, 3, 6])
def test_a_verifier_error_names_the_function_however_the_work_is_shared(position, monkeypatch):
    monkeypatch.setattr(verification, "share_count_for", lambda size: 3)
    functions = [GOOD.format(number) for number in range(6)]
    assert rewrite("".join(functions)) == "".join(functions)
    functions.insert(position, BAD)
    with pytest.raises(
        KernelpassError, match="in function @bad: Instruction does not dominate"
    ) as raised:
        rewrite("".join(functions))
    assert raised.value.line == 3 * position + 1


def test_broken_debug_info_is_an_error():
    text = 'define void @f() !dbg !0 { ret void }\n!0 = !{}\n!llvm.module.flags = !{!1}\n!1 = !{i32 2, !"Debug Info Version", i32 3}'
    with pytest.raises(KernelpassError, match="subprogram"):
        rewrite(text)


def test_the_default_path_loads_neither_networkx_nor_llvm_in_this_process():
    program = f"import sys, kernelpass as k; k.run(k.read({str(SAMPLES / 'affine.ll')!r})); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"networkx", "llvmlite"} & set(loaded)


@pytest.mark.parametrize(
    ("fault", "name"), [(BAD, "bad"), ("define spir_kernel i32 @k() { ret i32 0 }", "k")]
)
def test_the_function_at_fault_is_found_beside_a_block_address(fault, name):
    jump = "define void @jump() { indirectbr ptr blockaddress(@jump, %end), [label %end] end: ret void }"
    with pytest.raises(KernelpassError, match=f"in function @{name}: "):
        rewrite(
            f"{GOOD.format(0)}{fault}\n@p = global ptr blockaddress(@jump, %end)\n{jump}", "verify"
        )


def test_a_large_module_without_functions_is_verified(monkeypatch):
    monkeypatch.setattr(verification, "share_count_for", lambda size: 2)
    with pytest.raises(KernelpassError, match="floating point constant"):
        rewrite("@bad = global i32 1.5")


CALLED = "define CC void @a() { ret void }\ndefine CC void @b() { call CC void @a() ret void }"


def test_text_from_old_bitcode_is_fit_for_its_own_llvm_or_the_one_named():
    bitcode = assemble(14, CALLED.replace("CC", "spir_kernel"))
    assemble(14, cli(input=bitcode).stdout.decode())
    done = cli("--llvm-version=22", input=bitcode)
    assert cli(input=assemble(22, done.stdout.decode())).stderr == ""


def test_llvms_passes_take_a_called_kernel_of_any_target():
    assert "call void @a.inner" in rewrite(
        CALLED.replace("CC", "amdgpu_kernel"), "strip-debug-declare"
    )


def test_a_pass_may_keep_state_and_be_given_as_a_class():
    class Remembers(Pass):
        name = "remembers"

        def run(self, module, report):
            self.seen = module.functions
            report.count("functions", len(self.seen))

    assert (
        kernelpass.run(kernelpass.parse(SAXPY), Remembers).statistics["remembers", "functions"] == 3
    )


@pytest.mark.parametrize("method", ["__post_init__(self): 1 / 0", "run(self, *_): sys.exit(0)"])
def test_a_plugin_cannot_fail_namelessly(method, tmp_path):
    (tmp_path / "beside.py").write_text("from kernelpass import Pass")
    (tmp_path / "plugin.py").write_text(
        f"import sys\nfrom beside import Pass\nclass P(Pass):\n name = 'p'\n def {method}"
    )
    done = cli(*["-load-pass-plugin", tmp_path / "plugin.py"] * 2, "-p", "p")
    assert (done.returncode, "pass 'p' failed" in done.stderr) == (1, True)


def test_older_ir_that_llvm_22_cannot_check_gets_a_hint():
    text = clang(
        14, 'int f(void) { asm goto("jmp %l0" :::: end); return 0; end: return 1; }', language="c"
    )
    assert "try -disable-verify" in cli(input=text).stderr


SHARED_OUT = """
define void @caller(i32 %n) !dbg !2 {
  call void @callee(i32 %n), !note !5
  %v = load i32, ptr null, !range !4
  ret void
}
define void @callee(i32 %n) { ret void }
PADDING
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a", directory: "b")
!2 = distinct !DISubprogram(name: "caller", unit: !0, spFlags: DISPFlagDefinition)
!4 = !{i32 0, i32 9}
!5 = !{}
!keep = !{!4}
""".replace("PADDING", "".join(map(GOOD.format, range(50))))


def give_the_callee_debug_info(module):
    module.get("callee").metadata["dbg"] = module.get("caller").metadata["dbg"].copy()


def empty_the_range(module):
    module.metadata.named("keep").operands[0].set_operands([])


def drop_the_terminator(module):
    module.get("caller").instructions[-1].erase()


@pytest.mark.parametrize("edit", [give_the_callee_debug_info, empty_the_range, drop_the_terminator])
def test_a_body_that_was_verified_early_counts_only_if_nothing_around_it_changed(edit, monkeypatch):
    class Edit(Pass):
        name = "edit"

        def run(self, module, report):
            edit(module)

    monkeypatch.setattr(verification, "share_count_for", lambda size: 2)
    assert rewrite(SHARED_OUT) == SHARED_OUT
    with pytest.raises(KernelpassError, match="the output of 'edit' is not"):
        rewrite(SHARED_OUT, Edit)


def test_a_block_comment_is_no_typed_pointer():
    assert kernelpass.run(kernelpass.parse("/* c */ declare void @f()"), "dce").messages == []


VECTORIZABLE = {
    "straight": "void f(double *restrict y, double *restrict x) { y[0] = x[0] * 3; y[1] = x[1] * 5; }",
    "loop": "void f(int *restrict y, int *restrict x, int n) { while (n--) *y++ = *x++ * 3; }",
}


@pytest.mark.parametrize("level", ["O1", "O2", "O3"])
@pytest.mark.parametrize("name", VECTORIZABLE)
def test_the_default_pipelines_tune_as_opt_does(name, level):
    text = clang(22, VECTORIZABLE[name], "-O2", "-Xclang", "-disable-llvm-passes", language="c")
    theirs = kernelpass.parse(run_tool("opt-22", f"-{level}", "-S", input=text))
    ours = kernelpass.parse(rewrite(text, f"default<{level}>"))
    assert str(ours.get("f")) == str(theirs.get("f"))


def test_a_worker_is_replaced_after_many_requests(monkeypatch):
    monkeypatch.setattr(pool, "_MAX_REQUESTS", 3)
    llvm.shut_down()
    workers = set()
    for _ in range(9):
        assert llvm.verify("") is None
        workers |= pool._all_workers
    assert len(workers) == 3
