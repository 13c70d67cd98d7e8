"""The one table of passes: ours, plugins', and LLVM's."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import FunctionType, ModuleType
from typing import NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.llvm import STOCK_PASSES
from kernelpass.passes.base import Pass, as_pass
from kernelpass.pipeline.failures import plugin_failure
from kernelpass.pipeline.hints import hint_for
from kernelpass.pipeline.parameters import describe, instantiate
from kernelpass.pipeline.syntax import Request, parse_pipeline

ENTRY_POINT_GROUP = "kernelpass.passes"
_PACKAGES = ("kernelpass.passes", "kernelpass.passes.halide")

Plugin = Callable[..., object] | str | os.PathLike[str]


class StockPass(NamedTuple):
    """One of LLVM's own passes."""

    name: str


Step = Pass | StockPass


class Registry:
    """A pass is imported only when a pipeline names it, which keeps start-up short."""

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        self._plugins: dict[str, type[Pass]] = {}
        once = {each if callable(each) else _plugin_file(each): each for each in plugins}
        for plugin in once.values():
            for pass_class in (
                [pass_class_of(plugin)] if callable(plugin) else _load_file(os.fspath(plugin))
            ):
                name = pass_class.name
                is_taken = _built_in(name) or name in STOCK_PASSES
                if is_taken or self._plugins.setdefault(name, pass_class) is not pass_class:
                    raise KernelpassError(
                        f"a plugin defines the pass '{name}', and that name is taken"
                    )

    def build(self, pipeline: str, added: Mapping[str, Sequence[str]] | None = None) -> list[Step]:
        """`added` has further parameters for the passes of some names."""
        return [
            self._step(Request(name, (*items, *(added or {}).get(name, ()))))
            for name, items in parse_pipeline(pipeline)
        ]

    def check_name(self, name: str) -> None:
        if name != "default" and name not in STOCK_PASSES:
            self._find(name)

    def listing(self) -> str:
        """What `-print-passes` prints."""
        plugins = {**self._installed_passes(), **self._plugins}
        sections = {
            "Passes:": map(describe, _all_built_in()),
            "Plugins:": map(describe, plugins.values()),
            "LLVM's own passes:": (f"  {n}" for n in STOCK_PASSES),
        }
        bodies = {heading: "\n".join(entries) for heading, entries in sections.items()}
        return "\n\n".join(f"{heading}\n{body}" for heading, body in bodies.items() if body)

    def _step(self, request: Request) -> Step:
        name, items = request
        spelled = f"{name}<{';'.join(items)}>" if items else name
        if spelled in STOCK_PASSES:
            return StockPass(spelled)
        if name == "default":
            raise KernelpassError(
                f"unknown pipeline '{spelled}': choose from default<O0> to default<O3>"
            )
        if name in STOCK_PASSES:
            raise KernelpassError(f"LLVM's pass '{name}' takes no parameters here")
        return instantiate(self._find(name), items)

    def _find(self, name: str) -> type[Pass]:
        found = self._plugins.get(name) or _built_in(name) or self._installed_passes(name).get(name)
        if found is None:
            ours = (each.name for each in _all_built_in())
            known = [*ours, *self._plugins, *self._installed_passes(), *STOCK_PASSES]
            raise KernelpassError(f"unknown pass '{name}'{hint_for(name, known)}")
        return found

    @staticmethod
    def _installed_passes(wanted: str = "") -> dict[str, type[Pass]]:
        """The passes of entry points. One named `wanted` spares loading the others."""
        from importlib.metadata import entry_points

        entries = entry_points(group=ENTRY_POINT_GROUP)
        found = {}
        for entry in entries.select(name=wanted) or entries:
            try:
                loaded = entry.load()
            except Exception as error:
                raise plugin_failure(f"cannot load the plugin '{entry.value}'", error) from error
            found.update({each.name: each for each in _passes_in(loaded)})
        return found


def pass_class_of(given: object) -> type[Pass]:
    if isinstance(given, type) and issubclass(given, Pass):
        return given
    if isinstance(given, type) or not callable(given):
        raise KernelpassError(f"expected a pass, a function or pipeline text, not {given!r}")
    return as_pass(given)


def _passes_in(holder: object) -> list[type[Pass]]:
    """`holder` if it is a pass, or the passes that it defines if it is a module."""
    candidates = [as_pass(holder) if isinstance(holder, FunctionType) else holder]
    if isinstance(holder, ModuleType):
        members = vars(holder).values()
        candidates = [
            each for each in members if getattr(each, "__module__", "") == holder.__name__
        ]
    return [
        each
        for each in candidates
        if isinstance(each, type) and issubclass(each, Pass) and each.name
    ]


def _built_in(name: str) -> type[Pass] | None:
    stem = name.replace("-", "_")
    for package in _PACKAGES if stem.isidentifier() else ():
        if importlib.util.find_spec(f"{package}.{stem}"):
            defined = _passes_in(importlib.import_module(f"{package}.{stem}"))
            return next((each for each in defined if each.name == name), None)
    return None


def _all_built_in() -> list[type[Pass]]:
    import pkgutil

    paths = [path for package in _PACKAGES for path in importlib.import_module(package).__path__]
    names = sorted(each.name.replace("_", "-") for each in pkgutil.iter_modules(paths))
    return [found for name in names if (found := _built_in(name))]


def _plugin_file(path: str | os.PathLike[str]) -> str:
    if not os.path.isfile(path):
        raise KernelpassError("cannot load the plugin: there is no such file", os.fspath(path))
    return os.path.realpath(path)


def _load_file(path: str) -> list[type[Pass]]:
    name = f"kernelpass_plugin_{abs(hash(os.path.realpath(path)))}"
    spec = importlib.util.spec_from_file_location(name, path) if path.endswith(".py") else None
    if spec is None or spec.loader is None:
        raise KernelpassError("a pass plugin is a Python file, ending in .py", path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if (folder := os.path.dirname(os.path.realpath(path))) not in sys.path:
        sys.path.append(folder)  # so that it can import the files beside it
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise plugin_failure(f"cannot load the plugin '{path}'", error) from error
    if not (found := _passes_in(module)):
        raise KernelpassError(
            "the plugin defines no subclass of kernelpass.Pass with a name,"
            " and no function under @kernelpass.as_pass",
            path,
        )
    return found
