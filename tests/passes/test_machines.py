"""Code moves only between functions that are known to be built alike."""

import subprocess

import pytest

from kernelpass import KernelpassError
from tests.support import parse, rewrite, run_tool

PAIR = """
target triple = "TRIPLE"
define i32 @callee(i32 %x) CALLEE { ret i32 %x }
define i32 @caller(i32 %x) CALLER {
  %y = call i32 @callee(i32 %x)
  ret i32 %y
}
"""


def cpu(name):
    return f'"target-cpu"="{name}"'


def features(listed):
    return f'"target-features"="{listed}"'


@pytest.mark.parametrize(
    ("triple", "caller", "callee", "reason"),
    [
        ("x86_64", cpu("x86-64"), cpu("haswell"), "another CPU"),
        ("x86_64", "", cpu("haswell"), "another CPU"),
        ("x86_64", cpu("haswell") + features("-bmi2"), cpu("haswell"), "other target features"),
        ("x86_64", features("+avx,-avx"), features("+avx"), "the caller lacks"),
        ("x86_64", '"use-soft-float"="true"', "", "use-soft-float"),
        ("aarch64", "", '"aarch64_pstate_sm_body"', "aarch64_pstate_sm_body"),
        ("aarch64", '"aarch64_pstate_sm_enabled"', "", "aarch64_pstate_sm_enabled"),
        ("aarch64", "", '"aarch64_new_za"', "aarch64_new_za"),
        ("armv7", features("+thumb-mode"), features("-thumb-mode"), "thumb-mode"),
        ("amdgcn", '"amdgpu-ieee"="true"', "", "amdgpu-ieee"),
        ("mips", features("+msa"), "", "other target features"),
        ("x86_64", "", '"from-the-future"="1"', "from-the-future"),
        ("x86_64", cpu("haswell"), cpu("x86-64"), None),
        ("nvptx64", '"kernel" "omp_target_num_teams"="1"', '"_ZGVbN4v_callee"', None),
        ("riscv64", '"interrupt"="machine"', '"sample-profile-suffix-elision-policy"="a"', None),
        ("x86_64", features("+avx,+sse2") + '"tune-cpu"="znver3"', features("+sse2"), None),
        ("aarch64", '"aarch64_pstate_sm_enabled"', '"aarch64_pstate_sm_enabled" cold', None),
        ("spir64", '"uniform-work-group-size"="true" norecurse', '"frame-pointer"="all"', None),
    ],
)
def test_a_difference_is_an_obstacle_unless_it_is_known_to_be_harmless(
    triple, caller, callee, reason
):
    text = PAIR.replace("TRIPLE", triple).replace("CALLER", caller)
    text = text.replace("CALLEE", f"{callee} alwaysinline")
    for pipeline in ("inline-calls", "always-inline"):
        assert ("call i32" in rewrite(text, pipeline)) == bool(reason)
    if reason:
        with pytest.raises(KernelpassError, match=reason):
            rewrite(text, "inline-calls<callee=callee>")


LANES = """
target triple = "x86_64-unknown-linux-gnu"
@numbers = global <8 x i32> <i32 -1, i32 -2, i32 -3, i32 -4, i32 -5, i32 -6, i32 -7, i32 -9>
declare <8 x i32> @llvm.smin.v8i32(<8 x i32>, <8 x i32>)
define i32 @main() "target-features"="+avx" {
  %loaded = load volatile <8 x i32>, ptr @numbers
  %least = call <8 x i32> @llvm.smin.v8i32(<8 x i32> %loaded, <8 x i32> %loaded)
  %last = extractelement <8 x i32> %least, i32 7
  %code = sub i32 0, %last
  ret i32 %code
}
"""
PLAIN = """
define <8 x i32> @plain(<8 x i32> %a, <8 x i32> %b) {
  %least = call <8 x i32> @llvm.smin.v8i32(<8 x i32> %a, <8 x i32> %b)
  ret <8 x i32> %least
}
"""


@pytest.mark.parametrize("rules", ["llvm.smin.v8i32=w", "llvm.smin.v8i32=w;w=outer"])
def test_a_wrapper_takes_vectors_in_its_callers_registers(rules, tmp_path):
    output = rewrite(LANES, f"wrap-calls<{rules}>")
    run_tool("clang-22", "-w", "-x", "ir", "-", "-o", tmp_path / "program", input=output)
    assert subprocess.run(tmp_path / "program").returncode == 9


@pytest.mark.parametrize("wrapper", ["made", "plain"])
def test_a_wrapper_that_cannot_suit_its_callers_is_refused(wrapper):
    with pytest.raises(KernelpassError, match="pass vectors differently"):
        rewrite(LANES + PLAIN, f"wrap-calls<llvm.smin.v8i32={wrapper}>")


def test_the_wrapper_of_an_intrinsic_is_built_like_its_callers():
    text = """
        define float @f(float %x) MODE {
          %y = call float @llvm.sqrt.f32(float %x)
          ret float %y
        }
    """
    flushing = '"denormal-fp-math"="preserve-sign"'
    output = rewrite(text.replace("MODE", flushing), "wrap-calls<llvm.sqrt.f32=w>")
    assert str(parse(output).get("w").attributes) == flushing
    with pytest.raises(KernelpassError, match="may depend on the attribute"):
        rewrite(text.replace("MODE", '"aarch64_pstate_sm_body"'), "wrap-calls<llvm.sqrt.f32=w>")


def test_a_wrapper_suits_callers_that_differ_only_beyond_their_vectors():
    output = rewrite(
        LANES + PLAIN.replace("%b) {", '%b) "target-features"="+avx,+fma" {'),
        "wrap-calls<llvm.smin.v8i32=w>",
    )
    assert parse(output).get("w").attributes.get("target-features").value == "+avx"


def test_a_wrapper_splits_wide_vectors_as_its_caller_does():
    text = LANES.replace(
        '"target-features"="+avx"', f'{cpu("skylake-avx512")} "min-legal-vector-width"="0"'
    )
    wrapper = parse(rewrite(text, "wrap-calls<llvm.smin.v8i32=w>")).get("w")
    assert wrapper.attributes.get("min-legal-vector-width").value == "0"
