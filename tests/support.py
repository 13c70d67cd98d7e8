"""What the tests share: tools, the command, and checks of a rewrite's output."""

import importlib
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import kernelpass
from kernelpass import ir
from kernelpass.ir.module.check import check

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
DATA = ROOT / "tests/data"
VERSIONS = (14, 15, 16, 19, 22, 23)
ALL_VERSIONS = tuple(range(14, 24))
COMMAND = [sys.executable, "-m", "kernelpass"]


def data(name):
    """The text of a file in `tests/data`."""
    return (DATA / name).read_text()


def missing(reason):
    """Skip the test, or fail it in CI, where everything must be installed."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI needs it")
    pytest.skip(reason)


def tool(name):
    return shutil.which(name) or missing(f"{name} is not installed")


def package(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(f"the Python package {name} is not installed")


def run_tool(name, *arguments, input=None, **options):
    """The tool's standard output, as bytes. It must succeed, and print no warning."""
    given = input.encode("utf-8", "surrogateescape") if isinstance(input, str) else input
    command = [tool(name), *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, **options)
    assert (done.returncode, done.stderr.decode(errors="replace")) == (0, "")
    return done.stdout


def clang(version, source, *flags, language="cl"):
    """The IR of `source`. OpenCL C is compiled for spir64."""
    target = ["-target", "spir64", "-cl-std=CL1.2"] if language == "cl" else []
    arguments = ["-x", language, *target, "-w", *flags, "-S", "-emit-llvm", "-", "-o", "-"]
    return run_tool(f"clang-{version}", *arguments, input=source).decode()


def assemble(version, text):
    """The bitcode from that version's llvm-as, which also checks pointee types and numbering."""
    opaque = version == 14 and not kernelpass.parse(text).dialect.typed_pointers
    return run_tool(
        f"llvm-as-{version}", *["-opaque-pointers"] * opaque, "-o", "-", "-", input=text
    )


def assembles(version, text):
    """Say whether that version's llvm-as takes the text, without dropping invalid debug info."""
    command = [tool(f"llvm-as-{version}"), "-o", os.devnull, "-"]
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    return done.returncode == 0 and not done.stderr


def cli(*arguments, input=b"", **options):
    """Run the command. `.stdout` is bytes and `.stderr` is text, never with a traceback of ours."""
    given = input.encode() if isinstance(input, str) else input
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, **options)
    done.stderr = done.stderr.decode(errors="replace")
    assert "kernelpass/cli" not in done.stderr
    return done


def parse(text):
    return kernelpass.parse(textwrap.dedent(text))


def rewrite(text, pipeline="physical-pointer-args", **options):
    """The verified output of `pipeline`."""
    module = parse(text) if text.startswith("\n") else kernelpass.parse(text)
    kernelpass.run(module, pipeline, **options)
    check(module)
    output = str(module)
    assert_calls_match(kernelpass.parse(output))
    return output


def assert_calls_match(module):
    """The verifier accepts a call that disagrees with its callee, though running it is undefined."""
    for function in module.functions:
        for call in ir.calls_of(function):
            assert call.calling_convention == function.calling_convention, call.instruction
            if call.callee is function:
                assert call.function_type == function.function_type, call.instruction


def reprinted(text):
    """The text as it prints when every body is put together again from its operands."""
    module = kernelpass.parse(text)
    for value in (*module.global_variables, *module.aliases, *module.functions):
        assert all(isinstance(operand, ir.Value) for operand in value.operands)
    for function in module.functions:
        for block in function.blocks:
            for statement in block.statements:
                statement.map_operands({})
    return str(module)


def halide_module(directory, name, *features):
    hl = package("halide")
    x, y, out = hl.Var("x"), hl.Var("y"), hl.Func("out")
    source = hl.ImageParam(hl.UInt(16), 2, "src")
    scalars = [hl.Param(hl.Int(8), "class"), hl.Param(hl.Float(32), "N"), hl.Param(hl.Bool(), "on")]
    out[x, y] = hl.select(scalars[2], source[x, y] * scalars[1] + scalars[0], 0.0)
    target = hl.get_host_target()
    target.set_features(list(features))
    out.compile_to_llvm_assembly(str(directory / "p.ll"), [source, *scalars], name, target)
    return (directory / "p.ll").read_text()


def compiled(version, texts, directory, *flags):
    """The path of the program that clang builds from these modules."""
    paths = [directory / f"part{number}.ll" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    program = directory / "program"
    run_tool(f"clang-{version}", "-w", *paths, "-o", program, "-lstdc++", "-lm", *flags)
    return program


def printed_by(version, text, directory, *others):
    return subprocess.check_output([compiled(version, [text, *others], directory)]).decode()
