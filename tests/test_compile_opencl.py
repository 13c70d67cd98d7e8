"""`kernelpass.compile_opencl` finds a clang, and passes on what clang reports."""

import os
from pathlib import Path

import pytest

import kernelpass
from kernelpass import KernelpassError, compile_opencl
from kernelpass.emit import abi_json
from tests.support import tool

SOURCE = "kernel void fill(global int *out, int value) { *out = value + SIZE; }"


@pytest.fixture(params=[14, 23])
def real_clang(request, monkeypatch):
    monkeypatch.setenv("KERNELPASS_CLANG", tool(f"clang-{request.param}"))


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Empty `PATH`, and return a function that puts a script there which acts as a clang."""
    monkeypatch.delenv("KERNELPASS_CLANG", raising=False)
    directories = [tmp_path / "absent", tmp_path / "first", tmp_path / "second"]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, directories)))

    def install(name, version=""):
        script = tmp_path / name
        script.parent.mkdir(exist_ok=True)
        script.write_text(
            f'#!/bin/sh\n[ "$1" = -dumpversion ] && echo {version} && exit\n'
            f"echo '; ModuleID'; echo 'source_filename = \"{name}\"'\n"
        )
        script.chmod(0o755)
        return script

    return install


def test_the_module_is_for_spir64_and_names_its_arguments(real_clang):
    module = compile_opencl(SOURCE, "-D", "SIZE=4")
    assert module.triple == "spir64"
    assert "alloca" not in str(module)
    kernelpass.run(module, "physical-pointer-args")
    (kernel,) = abi_json.describe(module)["kernels"]
    assert [argument["name"] for argument in kernel["arguments"]] == ["out", "value"]


def test_a_macro_may_have_spaces(real_clang):
    assert "6" in str(compile_opencl(SOURCE, "-DSIZE=7 -1"))


def test_flags_override_the_defaults(real_clang):
    source = "kernel void k(global int *out) { *out = __OPENCL_C_VERSION__; }"
    assert "store i32 120" in str(compile_opencl(source))
    text = str(compile_opencl(source, "-cl-std=CL3.0", "-O0"))
    assert "store i32 300" in text and "alloca" in text
    assert compile_opencl("template <int> class A {};", "-cl-std=CLC++").functions == []


def test_an_error_has_the_diagnostics(real_clang):
    with pytest.raises(KernelpassError) as raised:
        compile_opencl(f"// é\n{SOURCE}")
    assert ":2:63: error: use of undeclared identifier 'SIZE'" in str(raised.value)
    assert SOURCE in str(raised.value)
    with pytest.raises(KernelpassError, match="unknown argument"):
        compile_opencl("", "-fno-such-flag")
    with pytest.raises(KernelpassError, match="wrote no LLVM IR"):
        compile_opencl("", "-fsyntax-only", "-w")


def test_a_warning_points_at_the_caller(real_clang):
    with pytest.warns(UserWarning, match="warning: division by zero") as caught:
        compile_opencl(SOURCE, "-DSIZE=value/0")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((Path("k.cl"),), "expected the text"),
        (("", ["-O0", "-g"]), "a string of its own"),
        (("", "-DA=1 -DB=2"), "a string of its own"),
        (("", "-D A=1 -cl-std=CL2.0"), "a string of its own"),
    ],
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(KernelpassError, match=message):
        compile_opencl(*arguments)


def test_the_newest_supported_clang_is_chosen(install, monkeypatch):
    install("first/clang-9")
    install("first/clang-99")
    install("first/clang-format-23")
    install("first/clang-22").chmod(0o644)
    install("first/clang", "15.0.7")
    assert compile_opencl("").source_filename == "first/clang"
    install("second/clang-19")
    assert compile_opencl("").source_filename == "second/clang-19"
    install("first/clang-19")
    assert compile_opencl("").source_filename == "first/clang-19"
    install("second/clang", "20.1.0")
    assert compile_opencl("").source_filename == "second/clang"
    monkeypatch.setenv("KERNELPASS_CLANG", "clang-9")
    assert compile_opencl("").source_filename == "first/clang-9"


def test_the_error_without_clang_says_what_to_do(install, monkeypatch):
    with pytest.raises(KernelpassError, match=r"PATH has none; install one .* KERNELPASS_CLANG"):
        compile_opencl("")
    install("first/clang-13")
    install("first/clang", "unknown")
    with pytest.raises(KernelpassError, match=r"from 14 to 23, and PATH has only .*/clang-13;"):
        compile_opencl("")
    monkeypatch.setenv("KERNELPASS_CLANG", "klang")
    with pytest.raises(KernelpassError, match="KERNELPASS_CLANG is 'klang', and there is no such"):
        compile_opencl("")
    broken = install("first/klang")
    broken.write_text("#!/bin/sh\nexit 3\n")
    with pytest.raises(KernelpassError, match="exited with the status 3"):
        compile_opencl("")
    broken.write_text("#!/no/such/shell\n")
    with pytest.raises(KernelpassError, match=r"cannot run .*klang"):
        compile_opencl("")
