"""Both wrappers around C functions that call back into the test, in every dialect."""

import ctypes
import functools

import pytest

import kernelpass
from kernelpass import KernelpassError
from kernelpass.transforms import halide
from tests.halide.rig import PRELUDE, Rig, compile_c
from tests.halide.structs import C_STRUCTS, New, Old
from tests.support import VERSIONS, assemble, assert_calls_match, rewrite, run_tool

CONTEXT = ctypes.c_void_p(0xC0)
PIPELINE = f"""{PRELUDE}
int pipeline(void *context, halide_buffer_t *src, int8_t gain, halide_buffer_t *out) {{
    return gain == -3 ? hook(src, out) : 99;
}}"""
ARGUMENTS = [
    halide.scalar("__user_context", "handle"),
    halide.input_buffer("src", "int32", 2),
    halide.scalar("gain", "int8"),
    halide.output_buffer("out", "int32", 2),
]
CALLER = f"""{PRELUDE}
int stage(halide_buffer_t *, int8_t, halide_buffer_t *);
int caller(void *__user_context, halide_buffer_t *src, halide_buffer_t *out) {{
    return stage(src, -3, out);
}}"""
STAGE = """
extern int (*hook)(void *, void *);
int stage(void *src, signed char gain, void *out) { return gain == -3 ? hook(src, out) : 99; }
"""
WRAP = "wrap-legacy-extern-stages<stage=buffer:int8:buffer>"
compiled = functools.cache(compile_c)


def with_wrapper(text, arguments=ARGUMENTS):
    module = kernelpass.parse(text)
    halide.add_legacy_wrapper(halide.describe(module, "pipeline", arguments))
    kernelpass.run(module, "verify")
    assert_calls_match(module)
    return str(module)


class Entry(Rig):
    def run(self, pipeline, src, out):
        self.on_hook(New, pipeline)
        return self.call("pipeline_old_buffer_t", CONTEXT, src, -3, out)


class Staged(Rig):
    def run(self, stage, src, out):
        self.on_hook(Old, stage)
        return self.call("caller", CONTEXT, src, out)


@pytest.fixture
def entry():
    return Entry(with_wrapper(compiled(PIPELINE)))


@pytest.fixture
def staged():
    return Staged(rewrite(compiled(CALLER), WRAP), compiled(STAGE))


def old_image(**fields):
    return Old(host=64, elem_size=4, min=(1, 2), extent=(3, 4), stride=(1, 3), **fields)


def new_image(**fields):
    return New.shaped((1, 3, 1), (2, 4, 3), host=64, **fields)


def never(*_):
    raise AssertionError("this must not be called")


@pytest.mark.parametrize("flags", [("-O0", "-g"), ("-O2", "-g")])
@pytest.mark.parametrize("version", VERSIONS)
def test_entry_wrapper_answers_queries_in_every_dialect(version, flags):
    def pipeline(src, out):
        assert (src.host, src.bits, src.lanes, out.shape) == (None, 32, 1, [(1, 3, 1), (2, 4, 3)])
        src.dim[0].extent, src.dim[1].min = 8, -5
        out.dim[0].extent, out.host, out.flags = 77, 88, 1

    text = with_wrapper(compiled(PIPELINE, version, *flags))
    assemble(version, text)
    src, out = Old(extent=(0, 0, 9)), old_image()
    assert Entry(text, optimize="-O2" in flags).run(pipeline, src, out) == 0
    assert (src.shape, src.elem_size) == ([(0, 8, 0), (-5, 0, 0), (0, 0, 0), (0, 0, 0)], 4)
    assert bytes(out) == bytes(old_image(host_dirty=True))
    assert with_wrapper(text) == text


def with_metadata(version=1, count=4, kind=2):
    return f"""{PIPELINE}
    struct argument {{ const char *name; int kind, dimensions; halide_type_t type; void *rest[5]; }};
    struct metadata {{ int version, count; const struct argument *all; const char *target, *name; }};
    static const struct argument arguments[] = {{
        {{"__user_context", 0, 0, {{3, 64, 1}}}}, {{"src", 1, 2, {{0, 32, 1}}}},
        {{"gain", 0, 0, {{0, 8, 1}}}}, {{"out", {kind}, 2, {{0, 32, 1}}}} }};
    static const struct metadata storage = {{ {version}, {count}, arguments, "host", "pipeline" }};
    const struct metadata *pipeline_metadata(void) {{ return &storage; }}"""


@pytest.mark.parametrize("version", [14, 22])
def test_metadata_gives_the_same_wrapper_as_a_description(version):
    text = compiled(with_metadata(), version, "-g")
    assert rewrite(text, "add-legacy-wrapper") == with_wrapper(text)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"version": 2}, "metadata of version 2"),
        ({"count": 3}, "has 4 parameters, and its metadata describes 3"),
        ({"kind": 9}, "is not laid out as Halide's metadata"),
    ],
)
def test_unknown_metadata_is_refused(fault, message):
    with pytest.raises(KernelpassError, match=message):
        rewrite(compiled(with_metadata(**fault)), "add-legacy-wrapper")


@pytest.mark.parametrize("result", [0, -7])
def test_entry_wrapper_carries_device_state_both_ways(entry, result):
    def pipeline(src, out):
        assert (src.device, src.interface, src.flags) == (11, 12, 2)
        assert (out.device, out.interface, out.flags) == (0, None, 1)
        src.device, src.interface, src.flags = 0, None, 1
        out.device, out.interface, out.flags = 21, 22, 2
        return result

    src, out = old_image(dev=entry.box(11, 12), dev_dirty=True), old_image(host_dirty=True)
    assert entry.run(pipeline, src, out) == result
    assert (src.device, src.host_dirty, src.dev_dirty) == (None, True, False)
    assert (out.device, out.host_dirty, out.dev_dirty) == ((21, 22), False, True)
    assert (list(entry.boxes), entry.errors) == ([out.dev], [])


def test_a_failed_query_leaves_the_shape(entry):
    src = Old(extent=(5, 6, 7))
    assert entry.run(lambda *_: -4, src, old_image()) == -4
    assert bytes(src) == bytes(Old(extent=(5, 6, 7)))


def test_entry_wrapper_stops_at_the_first_bad_buffer(entry):
    assert entry.run(never, None, None) == -12
    assert entry.run(never, old_image(), Old(host=8, elem_size=2)) == -3
    assert entry.errors == [
        "Input buffer src (int32) is null",
        "Output buffer out (int32) has the wrong elem_size",
    ]
    assert entry.contexts == [CONTEXT.value] * 2


@pytest.mark.parametrize(("result", "expected"), [(0, -11), (5, 5)])
def test_a_failed_write_back_does_not_stop_the_others(entry, result, expected):
    def pipeline(src, out):
        src.device, out.flags = 1, 1
        return result

    entry.mallocs_left, out = 0, old_image()
    assert entry.run(pipeline, old_image(), out) == expected
    assert (out.host_dirty, len(entry.errors)) == (True, 1)


def test_a_buffer_that_is_passed_twice_stays_one_buffer(entry, staged):
    def pipeline(src, out):
        src.device = 5
        return out.device

    def stage(src, out):
        src.dev = staged.box(6, 7)
        return out.device[0]

    old, new = old_image(), new_image()
    assert (entry.run(pipeline, old, old), old.device, len(entry.boxes)) == (5, (5, None), 1)
    assert (staged.run(stage, new, new), new.device, staged.boxes) == (6, 6, {})


@pytest.mark.parametrize("version", [14, 22])
@pytest.mark.parametrize("is_passed_twice", [False, True])
def test_an_allocation_that_gets_no_box_is_released(version, is_passed_twice):
    entry = Entry(with_wrapper(compiled(PIPELINE, version)))
    interface = entry.interface()

    def pipeline(src, out):
        src.device, src.interface, src.flags = 5, interface, 0

    entry.mallocs_left, src = 0, old_image(host_dirty=True)
    assert entry.run(pipeline, src, src if is_passed_twice else old_image()) == -11
    assert (entry.released, len(entry.errors)) == ([(CONTEXT.value, 5)], 1)
    assert bytes(src) == bytes(old_image(host_dirty=True))


@pytest.mark.parametrize("is_output_first", [False, True])
@pytest.mark.parametrize(
    ("given", "of_input", "of_output", "kept", "released"),
    [
        (0, 5, 6, 6, [5]),
        (0, 5, 0, 0, [5]),
        (0, 0, 6, 6, []),
        (0, 6, 6, 6, []),
        (4, 4, 4, 4, []),
        (4, 4, 6, 6, []),
        (4, 0, 4, 0, []),
        (4, 5, 4, 5, []),
        (4, 5, 6, 6, [5]),
    ],
)
def test_a_buffer_that_is_passed_as_two_types_loses_no_allocation(
    is_output_first, given, of_input, of_output, kept, released
):
    order = -1 if is_output_first else 1
    pair = [halide.input_buffer("src", "float32", 1), halide.output_buffer("out", "int32", 2)]
    first, second = pair[::order]
    entry = Entry(with_wrapper(compiled(PIPELINE), [ARGUMENTS[0], first, ARGUMENTS[2], second]))
    interface = entry.interface()

    def pipeline(*buffers):
        src, out = buffers[::order]
        src.device, src.interface = of_input, interface
        out.device, out.interface, out.flags = of_output, interface, 2 if of_output else 1

    old = old_image(dev=entry.box(given, interface) if given else 0)
    assert entry.run(pipeline, old, old) == 0
    assert (old.device, len(entry.boxes)) == (((kept, interface), 1) if kept else (None, 0))
    assert [handle for _, handle in entry.released] == released
    if kept == of_output:
        assert (old.host_dirty, old.dev_dirty) == (not kept, bool(kept))


@pytest.mark.parametrize("version", [14, 22])
def test_a_declared_wrapper_is_filled_in(version):
    source = f"""{PIPELINE}
    int pipeline_old_buffer_t(void *, buffer_t *, int8_t, buffer_t *);
    int user(buffer_t *image) {{ return pipeline_old_buffer_t(0, image, -3, image); }}"""
    text = with_wrapper(compiled(source, version, "-g"))
    assemble(version, text)
    rig = Rig(text)
    rig.on_hook(New, lambda src, out: out.dim[1].extent)
    assert rig.call("user", old_image()) == 4


@pytest.mark.parametrize(
    ("extra", "arguments", "message"),
    [
        ("", ARGUMENTS[1:], "has 4 parameters, and 3 are described"),
        ("", ARGUMENTS[::-1], "'gain' of 'pipeline' is described as int8, and has type ptr"),
        ("", [*ARGUMENTS[:3], halide.output_buffer("out", "int8", 5)], "'out' .* 5 dimensions"),
        (
            "void pipeline_old_buffer_t(void) {}",
            ARGUMENTS,
            "'pipeline_old_buffer_t', which is taken",
        ),
    ],
)
def test_entry_wrapper_refuses(extra, arguments, message):
    with pytest.raises(KernelpassError, match=message):
        with_wrapper(compiled(PIPELINE + extra), arguments)


@pytest.mark.parametrize("flags", [("-O0", "-g"), ("-O2", "-g")])
@pytest.mark.parametrize("version", VERSIONS)
def test_stage_wrapper_answers_queries_in_every_dialect(version, flags):
    def stage(src, out):
        assert (src.host, src.elem_size) == (None, 2)
        assert bytes(out) == bytes(old_image())
        src.min[0], src.extent[0], src.extent[1] = -1, 6, 9

    text = rewrite(compiled(CALLER, version, *flags), WRAP)
    assemble(version, text)
    src = New.shaped((0, 0, 1), (7, 7, 7), bits=16)
    src.dimensions = 1
    assert Staged(text, compiled(STAGE), optimize="-O2" in flags).run(stage, src, new_image()) == 0
    src.dimensions = 2
    assert src.shape == [(-1, 6, 1), (7, 7, 7)]
    assert rewrite(text, WRAP) == text


@pytest.mark.parametrize("result", [0, 42])
def test_stage_wrapper_carries_device_state_both_ways(staged, result):
    def stage(src, out):
        assert (src.device, src.host_dirty, src.dev_dirty) == ((11, 12), False, True)
        assert (out.device, out.host_dirty, out.dev_dirty) == (None, True, False)
        staged.free(src.dev)
        src.dev, src.host_dirty, src.dev_dirty = 0, True, False
        out.dev, out.host_dirty, out.dev_dirty = staged.box(21, 22), False, True
        return result

    src, out = new_image(device=11, interface=12, flags=2 | 8), new_image(flags=1)
    assert staged.run(stage, src, out) == result
    assert (src.device, src.interface, src.flags) == (0, None, 1 | 8)
    assert (out.device, out.interface, out.flags) == (21, 22, 2)
    assert (staged.boxes, staged.errors) == ({}, [])


def test_what_another_thread_did_to_an_input_is_kept(staged):
    live = new_image(device=11, interface=12)

    def stage(src, out):
        live.device, live.host, live.flags, live.dim[0].min = 31, 128, 2, -9
        src.host_dirty = True

    assert staged.run(stage, live, new_image()) == 0
    assert (live.device, live.host, live.flags, live.dim[0].min) == (31, 128, 3, -9)
    assert staged.boxes == {}


@pytest.mark.parametrize(
    ("out", "code", "problem"),
    [
        (None, -12, "is null"),
        (
            New.shaped(*[(0, 1, 1)] * 5),
            -43,
            "has more than the 4 dimensions that a buffer_t can hold",
        ),
        (new_image(device=3), -11, "needs memory for its device handle, and malloc failed"),
    ],
)
def test_a_failed_downgrade_frees_the_earlier_boxes(staged, out, code, problem):
    staged.mallocs_left, src = 1, new_image(device=11, interface=12)
    assert staged.run(never, src, out) == code
    assert staged.errors == [f"Buffer argument 2 of extern stage stage {problem}"]
    assert (staged.contexts, staged.boxes, src.device) == ([CONTEXT.value], {}, 11)


def test_a_stage_must_not_change_the_element_size(staged):
    def stage(src, out):
        out.elem_size, out.dev = 1, staged.box(21, 22)

    out = new_image()
    assert staged.run(stage, new_image(), out) == -3
    assert (out.device, staged.boxes, len(staged.errors)) == (21, {}, 1)


@pytest.mark.parametrize("version", [14, 22])
def test_a_stage_that_was_linked_in(version, tmp_path):
    paths = [tmp_path / "caller.ll", tmp_path / "stage.ll"]
    for path, source in zip(paths, (CALLER, STAGE), strict=True):
        path.write_text(compiled(source, version, "-g"))
    text = rewrite(run_tool(f"llvm-link-{version}", "-S", *paths).decode(), WRAP)
    assemble(version, text)
    assert Staged(text).run(lambda src, out: out.extent[1], new_image(), new_image()) == 4


def test_a_second_run_knows_an_inlined_wrapper():
    text = rewrite(compiled(CALLER, 22, "-O1"), f"{WRAP},default<O2>")
    assert "legacy_wrapper(" not in text
    assert rewrite(text, WRAP) == text


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ("", "name the stages that take buffer_t"),
        ("<stag>", "there is no extern stage 'stag'; did you mean 'stage'?"),
        ("<caller>", "'caller' is not an extern stage"),
        ("<stage=buffer:buffer>", "'stage' takes 3 arguments, and 2 are listed"),
        ("<stage=buffer:int16:buffer>", "argument 1 has type i8, which is not int16"),
        ("<stage=buffer:char:buffer>", "'char' is not a kind"),
        ("<stage=>", "'' is not a kind"),
        ("<stage=handle:int8:handle>", "at least one buffer"),
        ("<stage=buffer:int8:buffer;stage=handle:int8:buffer>", "two lists of kinds"),
        ("<stage>", "argument 0 may be buffer or handle.*<stage=buffer:int8:buffer>"),
    ],
)
def test_stage_wrapper_refuses(request_, message):
    with pytest.raises(KernelpassError, match=message):
        rewrite(compiled(CALLER), f"wrap-legacy-extern-stages{request_}")


def test_one_call_does_not_show_that_a_pointer_is_a_handle():
    source = f"""{C_STRUCTS}
    int stage(void *, void *, halide_buffer_t *);
    int caller(void *unknown) {{ halide_buffer_t out; return stage(0, unknown, &out); }}"""
    with pytest.raises(KernelpassError, match=r"\(argument 1 may be buffer or handle\)"):
        rewrite(compiled(source, 22, "-O1"), "wrap-legacy-extern-stages<stage>")


@pytest.mark.parametrize(
    ("triple", "passed"),
    [
        ("x86_64-linux", "i32 %"),
        ("riscv64-linux", "i32 signext %"),
        ("powerpc64le-linux", "i32 zeroext %"),
    ],
)
def test_32_bit_scalars_are_widened_as_the_target_does(triple, passed):
    source = "int stage(unsigned, void *); int caller(unsigned n, void *p) { return stage(n, p); }"
    text = compiled(source, 22, "-target", triple, "-O1").replace("noundef ", "")
    assert f"@stage({passed}" in text
    bare = text.replace("signext ", "").replace("zeroext ", "")
    assert f"@stage({passed}" in rewrite(bare, "wrap-legacy-extern-stages<stage=uint32:buffer>")
