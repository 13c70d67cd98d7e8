"""No answer and no output depends on what happened to be parsed."""

import functools

import pytest
from hypothesis import given, settings, strategies as st

import kernelpass
from kernelpass import KernelpassError, ir
from kernelpass.ir.module.check import check
from tests.samples import NAMES
from tests.support import SAMPLES, clang, data

PIPELINES = [
    *("physical-pointer-args", "physical-pointer-args<no-inline>", "cse", "inline-calls"),
    *("normalize-global-variables<whole-program>", "always-inline", "inline-entry-points"),
    *("lossless-cast", "lower-log", "wrap-calls<_Z13get_global_idj=traced>", "add-legacy-wrapper"),
    *("bind-constants<k:2=3>", "physical-pointer-args<no-inline>,inline-calls,lossless-cast"),
]
KERNELS = """
constant int table[40] = {1, 2};
constant int spare[4] = {5};
static inline __attribute__((always_inline)) float half_of(float x) { return x * 0.5; }
float helper(global float *p, int i) { return log(half_of(p[i] + table[i])); }
kernel void k(global float *restrict a, global float *restrict b, int n) {
  for (int i = get_global_id(0); i < n; i++) a[i] = helper(b, i) + helper(b, n);
}
kernel void outer(global float *a, read_only image2d_t image) { k(a, a + 9, get_image_width(image)); }
kernel void plain(global float *a) { a[get_global_id(0)] = helper(a, 0); }
"""
UNDECLARED = """
define internal float @late(float %x) {
  %y = call float @llvm.sqrt.f32(float %x)
  ret float %y
}
define spir_kernel void @k(ptr addrspace(1) %0, float %5, i32 %7) {
  %9 = call float @late(float %5) ; with gaps in its numbers
  %12 = call float @llvm.log.f32(float %9)
  store float %12, ptr addrspace(1) %0
  ret void
}
"""
TEXTS = {
    **{name: (SAMPLES / f"{name}.ll").read_text for name in NAMES},
    **{
        name: functools.partial(data, f"{name}.ll")
        for name in ("every_instruction", "calling_kernels")
    },
    "undeclared": lambda: UNDECLARED,
    **{
        f"clang-{version}{flags}": functools.cache(
            functools.partial(clang, version, KERNELS, *flags.split())
        )
        for version, flags in ((14, "-O0 -g"), (16, "-O2"), (22, "-O0"), (22, "-O2 -g"))
    },
}


def partly_parsed(text, random, share):
    module = kernelpass.parse(text)
    values = [*module.functions, *module.global_variables, *module.aliases]
    for value in random.sample(values, round(share * len(values))):
        for user in (value, *getattr(value, "instructions", ())):
            for node in user.metadata.values():
                assert all(isinstance(each, ir.Value) for each in node.operands)
    check(module)
    return module


def outcome(module, pipeline):
    try:
        report = kernelpass.run(module, pipeline, verify=False)
    except KernelpassError as error:
        return str(error)
    check(module)
    return str(module), report.statistics, report.messages


@pytest.mark.parametrize("name", TEXTS)
@settings(max_examples=3)
@given(random=st.randoms(use_true_random=True))
def test_each_pass_gives_the_same_text(name, random):
    text = TEXTS[name]()
    for pipeline in PIPELINES:
        expected = outcome(kernelpass.parse(text), pipeline)
        for share in (random.random(), 1):
            assert outcome(partly_parsed(text, random, share), pipeline) == expected


QUESTIONS = [
    lambda value: value.is_used,
    lambda value: [str(user) for user in value.users],
    lambda value: [each.reference for each in value.references],
    lambda value: getattr(value, "indexed_types", None),
    lambda value: [each.reference for each in value.module.functions],
]


@pytest.mark.parametrize("name", TEXTS)
@settings(max_examples=3)
@given(random=st.randoms(use_true_random=True))
def test_each_question_has_the_same_answer(name, random):
    text = TEXTS[name]()
    parsed = partly_parsed(text, random, 1)
    for value in filter(lambda each: each.name, (*parsed.functions, *parsed.global_variables)):
        ask = random.choice(QUESTIONS)
        assert ask(kernelpass.parse(text).get(value.name)) == ask(value)
