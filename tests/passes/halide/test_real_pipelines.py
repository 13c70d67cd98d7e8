"""Both passes on what Halide generates, linked with Halide's runtime and with code on buffer_t."""

import ctypes
import functools
import mmap
from ctypes import c_char_p, c_double, c_float, c_int, c_int64, c_uint64, c_void_p

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError, ir
from kernelpass.transforms import halide
from tests.halide.structs import Box, New, Old, passed
from tests.support import DATA, SAMPLES, assemble, missing, package, rewrite, run_tool

SHIFT = "shift_stage=buffer:int8:buffer"
ECHO = "echo_stage=handle:bool:int8:uint8:int16:uint16:int32:uint32:int64:uint64:float32:float64:buffer"
# Each module's stages, as they must be named.
LINKED = {
    **dict.fromkeys(["gradient", "with_context", "no_query", "echo", "split"], ""),
    **dict.fromkeys(["negate0", "negate4", "on_device"], ""),
    **dict.fromkeys(["shifted", "shifted_rows", "shifted_unchecked"], SHIFT),
    "staged_echo": ECHO,
    "two_stages": "pair_stage;shift_stage",
    "app::shifted": "app::stages::shift",
}
NOT_LINKED = {
    **dict.fromkeys(["with_runtime", "for_x86_32", "for_arm_32", "for_arm_64"], SHIFT),
    "win::shifted": "app::stages::shift",
}
STAGES = LINKED | NOT_LINKED
SRC = np.arange(48, dtype=np.int32).reshape(6, 8) ** 2 - 500


def passes(name):
    stages = STAGES[name] and f",wrap-legacy-extern-stages<{STAGES[name]}>"
    return f"add-legacy-wrapper{stages}"


@pytest.fixture(scope="session")
def generators():
    package("halide")
    return package("tests.halide.generators")


@pytest.fixture(scope="session")
def generated(generators, tmp_path_factory):
    path = tmp_path_factory.mktemp("generated") / "module.ll"

    @functools.cache
    def text_of(name):
        generators.generate(name, path)
        return path.read_text()

    return text_of


@pytest.fixture(scope="session")
def rewritten(generated):
    return functools.cache(lambda name: rewrite(generated(name), passes(name)))


class Program:
    def __init__(self, runtime, library):
        self.runtime, self.library = ctypes.CDLL(str(runtime)), ctypes.CDLL(str(library))
        self.errors = []
        self._handler = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)(
            lambda context, message: self.errors.append((context, message.decode()))
        )
        self.runtime.halide_set_error_handler(self._handler)

    def call(self, symbol, *arguments):
        self.errors.clear()
        return self.library[symbol](*passed(arguments))

    def run(self, name, *arguments):
        return self.call(f"{name}_old_buffer_t", *arguments)

    def count(self, name):
        return c_int.in_dll(self.library, name).value


@pytest.fixture(scope="session")
def program(generators, rewritten, tmp_path_factory):
    """All the modules in one library, which shows that they link and need nothing else."""
    folder = tmp_path_factory.mktemp("program")
    modules = [folder / f"module{index}.ll" for index in range(len(LINKED))]
    for name, path in zip(LINKED, modules, strict=True):
        path.write_text(rewritten(name))
    generators.generate_runtime(folder / "runtime.o")
    runtime, library = folder / "runtime.so", folder / "library.so"
    run_tool("clang-22", "-shared", folder / "runtime.o", "-o", runtime)
    sources = [*modules, DATA / "halide_legacy.cpp", runtime]
    flags = ["-shared", "-fPIC", "-O1", "-w", "-fno-exceptions", "-I", SAMPLES / "halide"]
    run_tool("clang-22", *flags, *sources, "-Wl,--wrap=malloc,--wrap=free,-z,defs", "-o", library)
    program = Program(runtime, library)
    yield program
    program.runtime.halide_shutdown_thread_pool()


def output(*shape, dtype=np.int32):
    return np.zeros(shape, dtype)


def gradient_of(scale):
    """At x in 1..6 and y in 0..3."""
    return (SRC[1:5, 1:7] - SRC[0:4, 0:6]) * scale


@pytest.mark.parametrize("name", STAGES)
def test_a_rewritten_module_assembles_and_stays_as_it_is(rewritten, name):
    assemble(22, rewritten(name))
    assert rewrite(rewritten(name), passes(name)) == rewritten(name)


def test_metadata(generated):
    (pipeline,) = halide.find_pipelines(kernelpass.parse(generated("app::shifted")))
    assert (pipeline.name, pipeline.qualified_name) == ("shifted", "app::shifted")
    assert pipeline.function.name == "_ZN3app7shiftedEPKvP15halide_buffer_taS3_"
    assert pipeline.legacy_wrapper is None
    assert list(pipeline.arguments) == [
        halide.scalar("__user_context", "handle"),
        halide.input_buffer("src", "int32", 2),
        halide.scalar("gain", "int8"),
        halide.output_buffer(pipeline.arguments[3].name, "int32", 2),
    ]
    assert halide.add_legacy_wrapper(pipeline) is pipeline.legacy_wrapper


@pytest.mark.parametrize(
    ("name", "context"), [("gradient", []), ("no_query", []), ("with_context", [None])]
)
def test_pixels(program, name, context):
    out = output(4, 6)
    assert program.run(name, *context, Old.of(SRC), -3, Old.of(out, [1, 0])) == 0
    assert (out == gradient_of(-3)).all()


def test_bounds_query(program):
    src, out = Old(), Old.of(output(4, 6), [10, 20])
    before = bytes(out)
    assert program.run("gradient", src, 1, out) == 0
    assert (src.shape, src.elem_size) == ([(9, 7, 1), (20, 5, 7), (0, 0, 0), (0, 0, 0)], 4)
    assert (src.host, bytes(out)) == (None, before)
    assert program.run("no_query", src, 1, out) == -34


def test_an_input_is_never_written(program):
    libc, page = ctypes.CDLL(None), mmap.mmap(-1, mmap.PAGESIZE)
    page.write(bytes(Old.of(SRC)))
    src, out = Old.from_buffer(page), output(4, 6)
    assert libc.mprotect(ctypes.byref(src), ctypes.c_size_t(mmap.PAGESIZE), mmap.PROT_READ) == 0
    assert program.run("gradient", src, 2, Old.of(out, [1, 0])) == 0
    assert (out == gradient_of(2)).all()


def test_scalars_of_every_type(program):
    values = [1, -3, 253, -300, 65000, -(1 << 31), 4_000_000_000, -(1 << 40), 1 << 63, 1.5, -0.1]
    types = [c_int] * 7 + [c_int64, c_uint64, c_float, c_double]
    arguments = [type_(value) for type_, value in zip(types, values, strict=True)]
    out = output(11, dtype=np.float64)
    assert program.run("echo", *arguments, Old.of(out)) == 0
    assert out.tolist() == values

    state, arguments[7] = (c_int * 5)(), c_int64(0x1234_FEFD_00)
    assert program.run("staged_echo", ctypes.byref(state), *arguments, Old.of(out)) == 0
    assert out.tolist() == [1, -3, 253, -259, 65277, *values[5:7], 0x1234_FEFD_00, *values[8:]]
    assert list(state) == out.tolist()[:5]


def test_tuple_output(program):
    outs = [output(6, 8, dtype=type_) for type_ in (np.uint8, bool, np.float64)]
    assert program.run("split", Old.of(SRC), *map(Old.of, outs)) == 0
    for out, expected in zip(outs, (SRC.astype(np.uint8), SRC < 0, SRC / 4), strict=True):
        assert (out == expected).all()
    queries = [Old(extent=(8, 6)) for _ in outs]
    assert program.run("split", Old(), *queries) == 0
    assert [each.elem_size for each in queries] == [1, 1, 8]


@pytest.mark.parametrize("shape", [(), (2, 3, 4, 5)])
def test_fewest_and_most_dimensions(program, shape):
    src = np.arange(1, 1 + np.prod(shape, dtype=int), dtype=np.int16).reshape(shape)
    out, query, name = output(*shape, dtype=np.int16), Old(), f"negate{len(shape)}"
    assert program.run(name, Old.of(src), Old.of(out)) == 0
    assert (out == -src).all()
    assert program.run(name, query, Old.of(out)) == 0
    assert (query.shape, query.elem_size) == (Old.of(src).shape, 2)


@pytest.mark.parametrize(
    ("symbol", "context"),
    [
        ("shifted_old_buffer_t", []),
        ("shifted_unchecked_old_buffer_t", []),
        ("shifted_rows_old_buffer_t", [None]),
        ("call_overload", []),
    ],
)
def test_stage(program, symbol, context):
    out, query = output(6, 6), Old()
    assert program.call(symbol, *context, Old.of(SRC), -3, Old.of(out)) == 0
    assert (out == SRC[:, 2:] * -3 + 1).all()
    assert program.call(symbol, *context, query, -3, Old.of(out, [5, 7])) == 0
    assert query.shape[:2] == [(7, 6, 1), (7, 6, 6)]


def test_a_stage_needs_no_entry_wrapper(program):
    out = output(6, 6)
    assert program.call("shifted", New.of(SRC), -3, New.of(out)) == 0
    assert (out == SRC[:, 2:] * -3 + 1).all()


def test_two_stages_with_inferred_kinds(program):
    out = output(6, 6)
    assert program.run("two_stages", Old.of(SRC), Old.of(out)) == 0
    assert (out == ((SRC + 100) * np.sign(SRC) * 2)[:, 2:]).all()


def test_all_calls_go_through_one_wrapper(rewritten):
    module = kernelpass.parse(rewritten("shifted_rows"))
    (call,) = ir.calls_of(module.get_function("shift_stage"))
    wrapper = call.instruction.function
    assert wrapper.linkage == "internal"
    assert len({each.instruction.function for each in ir.calls_of(wrapper)}) == 2


def test_errors_return_their_codes(program):
    context, src, out = c_void_p(0xC0), Old.of(SRC), Old.of(output(4, 6), [1, 0])
    assert program.run("with_context", context, None, 1, out) == -12
    assert program.errors == [(0xC0, "Input buffer src (int32) is null")]
    assert program.run("gradient", Old.of(SRC.astype(np.int16)), 1, out) == -3
    assert program.errors == [(None, "Input buffer src (int32) has the wrong elem_size")]
    assert program.run("gradient", src, 1, Old.of(output(9, 9))) == -4
    assert program.run("shifted", src, 0, Old.of(output(6, 6))) == 42
    assert len(program.errors) == 1


def test_threads_share_an_input_with_a_device_and_leak_no_box(program):
    rows = np.tile(SRC, (200, 1))
    box, src, out = Box(11, 12), Old.of(rows), output(1200, 6)
    src.dev, src.host_dirty = ctypes.addressof(box), True
    before, mallocs, frees = bytes(src), program.count("mallocs"), program.count("frees")
    assert program.run("shifted_rows", None, src, 5, Old.of(out)) == 0
    assert (out == rows[:, 2:] * 5 + 1).all()
    assert (bytes(src), src.device) == (before, (11, 12))
    assert program.count("mallocs") - mallocs == program.count("frees") - frees >= 1200


def test_a_result_stays_on_a_real_device(program):
    pixels = output(4, 6)
    src, out = Old.of(SRC), Old.of(pixels, [1, 0])
    src.host_dirty, mallocs = True, program.count("mallocs")
    if program.run("on_device", src, 1, out) == -29:
        missing(f"OpenCL does not work: {program.errors}")
    assert program.run("on_device", src, -3, out) == 0
    assert (src.host_dirty, out.dev_dirty, pixels.any()) == (False, True, False)
    assert program.count("mallocs") - mallocs == 2
    new = New.of(pixels, [1, 0])
    (new.device, new.interface), new.flags = out.device, 2
    assert program.runtime.halide_copy_to_host(None, ctypes.byref(new)) == 0
    assert (pixels == gradient_of(-3)).all()


def test_a_real_allocation_that_gets_no_box_is_released(program):
    src, out = Old.of(SRC), Old.of(output(4, 6), [1, 0])
    if program.run("on_device", Old.of(SRC), 1, Old.of(output(4, 6), [1, 0])) == -29:
        missing(f"OpenCL does not work: {program.errors}")
    src.host_dirty, malloc_fails = True, c_int.in_dll(program.library, "malloc_fails")
    before, malloc_fails.value = bytes(src) + bytes(out), 1
    result = program.run("on_device", src, 1, out)
    malloc_fails.value = 0
    assert (result, bytes(src) + bytes(out)) == (-11, before)
    assert [message.split()[0] for _, message in program.errors] == ["Input", "Output"]
    assert program.run("on_device", src, 1, out) == 0


def test_a_failed_conversion_is_reported_before_the_failed_stage(program):
    box, src = Box(11, 12), Old.of(SRC)
    src.dev, malloc_fails = ctypes.addressof(box), c_int.in_dll(program.library, "malloc_fails")
    malloc_fails.value = 1
    result = program.run("shifted", src, 1, Old.of(output(6, 6)))
    malloc_fails.value = 0
    ours, halides = (message for _, message in program.errors)
    assert result == -11
    assert ours.startswith("Buffer argument 0 of extern stage shift_stage needs memory")
    assert "shift_stage returned non-zero value: -11" in halides


@pytest.mark.parametrize("name", ["shifted", "shifted_rows", "forked"])
def test_the_user_context_is_found_without_value_names(generated, name, tmp_path):
    (tmp_path / "named.ll").write_text(generated(name))
    text = run_tool("opt-22", "-S", "-passes=strip", tmp_path / "named.ll").decode()
    assert "%__user_context" not in text
    module = kernelpass.parse(rewrite(text, f"wrap-legacy-extern-stages<{SHIFT}>"))
    calls = list(ir.calls_of(module.get_function("shift_stage.legacy_wrapper")))
    null = ir.zero(module.pointer_type())
    assert len(calls) >= 3
    for call in calls:
        expected = null if name == "shifted" else call.instruction.function.arguments[0]
        assert call.arguments[-1] == expected


def test_pipelines_are_chosen_by_name_in_a_linked_module(generated, tmp_path):
    names = ["gradient", "negate5", "app::shifted"]
    for index, name in enumerate(names):
        (tmp_path / f"{index}.ll").write_text(generated(name))
    text = run_tool("llvm-link-22", "-S", *sorted(tmp_path.iterdir())).decode()
    for chosen in ("gradient;app::shifted", "shifted;gradient;gradient"):
        module = kernelpass.parse(rewrite(text, f"add-legacy-wrapper<{chosen}>"))
        wrapped = {each.name: bool(each.legacy_wrapper) for each in halide.find_pipelines(module)}
        assert wrapped == {"gradient": True, "negate5": False, "shifted": True}


@pytest.mark.parametrize(
    ("name", "pipeline", "message"),
    [
        ("negate5", "add-legacy-wrapper", "'src' of 'negate5' has 5 dimensions"),
        ("gradient", "add-legacy-wrapper<gradent>", "did you mean 'gradient'"),
        ("gradient", "add-legacy-wrapper<gradient_argv>", "has no Halide metadata"),
        ("gradient", "wrap-legacy-extern-stages<gradient>", "is a Halide pipeline"),
        ("gradient", "wrap-legacy-extern-stages<halide_error_bad_type>", "is seen to be a buffer"),
        ("shifted", "wrap-legacy-extern-stages<shift_stage>", f"int8 or uint8.*<{SHIFT}>"),
        ("shifted_unchecked", "wrap-legacy-extern-stages<shift_stage>", f"<{SHIFT}>"),
        ("staged_echo", "wrap-legacy-extern-stages<echo_stage>", "=handle:bool:int8:.*:buffer>"),
        (
            "app::shifted",
            "wrap-legacy-extern-stages<app::stages::shift=buffer:uint8:buffer>",
            "the C\\+\\+ symbol says that argument 1 is int8",
        ),
    ],
)
def test_refusals(generated, name, pipeline, message):
    with pytest.raises(KernelpassError, match=message):
        rewrite(generated(name), pipeline)
