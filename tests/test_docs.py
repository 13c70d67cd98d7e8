"""The manual's examples run, its links lead somewhere, and it names every flag and pass."""

import importlib
import inspect
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict

import pytest

import kernelpass
from kernelpass.cli.flags import build_parser
from tests import devices, pocl7
from tests.support import ROOT, SAMPLES, cli, package, tool

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.M | re.S)
TOOL = re.compile(
    r"(?<![-\w./])(?:(?:clang|clang\+\+|opt|llvm-[a-z]+)-\d+|spirv-val|cc|c\+\+|make|cmake|dot)(?= )"
)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    program = ""  # a page's Python blocks build on each other
    for language, code in BLOCK.findall(page.read_text()):
        if language == "python":
            program += code
            command = [sys.executable, "-c", program]
        else:
            for name in TOOL.findall(code):
                tool(name)
            command = [tool("bash"), "-euo", "pipefail", "-c", code]
        environment = os.environ
        if "import halide" in code:
            package("halide")
        if language == "python" and "pyopencl" in program:
            package("pyopencl"), tool("clang-22")
            environment = pocl7.environment(tmp_path)
        elif language == "python" and "VulkanDevice(" in program:
            tool("clang-22")
            environment = devices.python_with_vulkan("lavapipe")[1]
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env={**environment, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{code}\n{done.stderr}"
        assert not devices.has_validation_message(done.stdout), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text())
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^-\w ]", "", each).replace(" ", "-") for each in headings]


def test_every_flag_and_pass_is_in_the_manual():
    flags = {
        flag.lstrip("-")
        for flag in re.findall(r"(?<![\w-])--[a-z-]+", build_parser().format_help())
    }
    manual = (ROOT / "docs/command-line.md").read_text()
    assert [flag for flag in flags if f"-{flag}" not in manual] == []
    ours = re.findall(r"^  (\S+)", cli("-print-passes").stdout.decode().split("\n\n")[0], re.M)
    assert "physical-pointer-args" in ours
    assert [name for name in ours if f"`{name}`" not in (ROOT / "docs/passes.md").read_text()] == []


def reference_rows():
    """For each row of the API reference: the package, the table's kind, and the names in each cell."""
    for section in (ROOT / "docs/api.md").read_text().split("\n## ")[1:]:
        name = section.partition("\n")[0]
        home = importlib.import_module(name)
        for kind, rows in re.findall(r"^\| (Name|Class) \|.*\n.*\n((?:\|.*\n?)+)", section, re.M):
            subjects = []
            for row in rows.splitlines():
                first, second = (re.findall(r"`(\w+)[^`]*`", cell) for cell in row.split("|")[1:3])
                subjects = first or subjects
                yield home, kind, subjects, second


def test_the_reference_has_the_exports_and_no_more():
    documented = defaultdict(set)
    for home, kind, subjects, members in reference_rows():
        documented[home] |= set(subjects)
        if kind == "Class":
            classes = [getattr(home, name) for name in subjects]
            # Some are set only by a constructor.
            sources = " ".join(map(inspect.getsource, classes))
            for name in members:
                assert any(hasattr(each, name) for each in classes) or re.search(
                    rf"\b{name}(:| =)", sources
                ), name
    documented[kernelpass].add("Module")
    assert {kernelpass, kernelpass.ir, kernelpass.analysis} <= documented.keys()
    for home, names in documented.items():
        assert names == set(home.__all__)


def public_api():
    """Yield the qualified name and the object of everything that the API reference names."""
    for home, kind, subjects, members in reference_rows():
        for subject in subjects:
            owner = getattr(home, subject)
            yield subject, owner
            if kind == "Class" or inspect.ismodule(owner):
                for member in members:
                    yield f"{subject}.{member}", getattr(owner, member, None)
    # These members are named in the text between the tables.
    yield "Call.of", kernelpass.ir.Call.of
    metadata = type(kernelpass.parse("").metadata)
    for member in ("named", "names", "append_named", "erase_named", "of_kind", "tuple", "node"):
        yield f"Module.metadata.{member}", getattr(metadata, member)


def lacks_docstring(target):
    """Return whether `target` is a class, function, method or property without a docstring."""
    if inspect.isclass(target):
        # A dataclass or named tuple without a docstring is given its signature as one.
        return not target.__doc__ or target.__doc__.startswith(f"{target.__name__}(")
    if inspect.isroutine(target) or isinstance(target, property):
        return not inspect.getdoc(target)
    return False


def test_the_public_api_has_docstrings():
    assert [name for name, target in public_api() if lacks_docstring(target)] == []
