"""Look up passes by name, among the built-in passes, those of plugins, and LLVM's own."""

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

# A plugin is a pass class, a function, or the path of a file that defines passes.
Plugin = Callable[..., object] | str | os.PathLike[str]


class StockPass(NamedTuple):
    """One of LLVM's own passes or default pipelines, which runs in the worker process."""

    name: str


Step = Pass | StockPass


class Registry:
    """The available passes. To keep start-up short, a pass is imported only when it is named."""

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        self._plugin_passes: dict[str, type[Pass]] = {}
        # A file is loaded once, even if several paths lead to it.
        unique_plugins: dict[object, Plugin] = {}
        for plugin in plugins:
            key = plugin if callable(plugin) else _real_plugin_path(plugin)
            unique_plugins[key] = plugin
        for plugin in unique_plugins.values():
            if callable(plugin):
                self._register(pass_class_of(plugin))
            else:
                for pass_class in _load_plugin_file(os.fspath(plugin)):
                    self._register(pass_class)

    def build(
        self, pipeline: str, extra_parameters: Mapping[str, Sequence[str]] | None = None
    ) -> list[Step]:
        """Create the steps of a pipeline. `extra_parameters` maps pass names to items to append."""
        extra_parameters = extra_parameters or {}
        return [
            self._create_step(Request(name, (*items, *extra_parameters.get(name, ()))))
            for name, items in parse_pipeline(pipeline)
        ]

    def check_name(self, name: str) -> None:
        """Raise an error unless there is a pass of this name."""
        if name != "default" and name not in STOCK_PASSES:
            self._find(name)

    def listing(self) -> str:
        """Return the text that `-print-passes` prints."""
        plugin_passes = _installed_passes() | self._plugin_passes
        sections = {
            "Passes:": map(describe, _all_built_in_passes()),
            "Plugins:": map(describe, plugin_passes.values()),
            "LLVM's own passes:": (f"  {name}" for name in STOCK_PASSES),
        }
        bodies = {heading: "\n".join(entries) for heading, entries in sections.items()}
        return "\n\n".join(f"{heading}\n{body}" for heading, body in bodies.items() if body)

    def _register(self, pass_class: type[Pass]) -> None:
        name = pass_class.name
        is_reserved = _built_in_pass(name) or name in STOCK_PASSES
        if is_reserved or self._plugin_passes.setdefault(name, pass_class) is not pass_class:
            raise KernelpassError(f"a plugin defines the pass '{name}', and that name is taken")

    def _create_step(self, request: Request) -> Step:
        name, items = request
        spelling = f"{name}<{';'.join(items)}>" if items else name
        if spelling in STOCK_PASSES:
            return StockPass(spelling)
        if name == "default":
            raise KernelpassError(
                f"unknown pipeline '{spelling}': choose from default<O0> to default<O3>"
            )
        if name in STOCK_PASSES:
            raise KernelpassError(f"LLVM's pass '{name}' takes no parameters here")
        return instantiate(self._find(name), items)

    def _find(self, name: str) -> type[Pass]:
        """Return the class of a pass that is written in Python, or raise an error."""
        pass_class = (
            self._plugin_passes.get(name)
            or _built_in_pass(name)
            or _installed_passes(name).get(name)
        )
        if pass_class is None:
            built_in_names = [built_in.name for built_in in _all_built_in_passes()]
            names = [*built_in_names, *self._plugin_passes, *_installed_passes(), *STOCK_PASSES]
            raise KernelpassError(f"unknown pass '{name}'{hint_for(name, names)}")
        return pass_class


def pass_class_of(definition: object) -> type[Pass]:
    """Return a pass class as it is, or make a pass class from a function."""
    if isinstance(definition, type) and issubclass(definition, Pass):
        return definition
    if isinstance(definition, type) or not callable(definition):
        raise KernelpassError(f"expected a pass, a function or pipeline text, not {definition!r}")
    return as_pass(definition)


def _passes_in(source: object) -> list[type[Pass]]:
    """Return the named passes that a Python module defines, or the one that `source` itself is."""
    if isinstance(source, ModuleType):
        candidates = [
            member
            for member in vars(source).values()
            if getattr(member, "__module__", "") == source.__name__
        ]
    elif isinstance(source, FunctionType):
        candidates = [as_pass(source)]
    else:
        candidates = [source]
    return [
        candidate
        for candidate in candidates
        if isinstance(candidate, type) and issubclass(candidate, Pass) and candidate.name
    ]


def _built_in_pass(name: str) -> type[Pass] | None:
    """Import a built-in pass from the file that is named after it, if there is one."""
    stem = name.replace("-", "_")
    if not stem.isidentifier():
        return None
    for package in _PACKAGES:
        if importlib.util.find_spec(f"{package}.{stem}"):
            passes = _passes_in(importlib.import_module(f"{package}.{stem}"))
            return next((pass_class for pass_class in passes if pass_class.name == name), None)
    return None


def _all_built_in_passes() -> list[type[Pass]]:
    import pkgutil

    paths = [path for package in _PACKAGES for path in importlib.import_module(package).__path__]
    names = sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(paths))
    return [pass_class for name in names if (pass_class := _built_in_pass(name))]


def _installed_passes(entry_name: str = "") -> dict[str, type[Pass]]:
    """Load the passes that installed packages offer through entry points, and map them by name.

    If an entry point is called `entry_name`, the other entry points are not loaded.
    """
    from importlib.metadata import entry_points

    entries = entry_points(group=ENTRY_POINT_GROUP)
    passes = {}
    for entry in entries.select(name=entry_name) or entries:
        try:
            plugin = entry.load()
        except Exception as error:
            raise plugin_failure(f"cannot load the plugin '{entry.value}'", error) from error
        for pass_class in _passes_in(plugin):
            passes[pass_class.name] = pass_class
    return passes


def plugin_sources(paths: Sequence[str]) -> list[str]:
    """Return the plugin files, and the files of the imported modules and packages beside them."""
    folders = {os.path.dirname(os.path.realpath(path)) for path in paths}
    imported = set()
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None) or ""
        package = name.partition(".")[0]
        for folder in folders:
            start = os.path.join(folder, package)
            if package != "kernelpass" and file.startswith((f"{start}.", f"{start}{os.sep}")):
                imported.add(file)
    return [*paths, *sorted(imported)]


def _real_plugin_path(path: str | os.PathLike[str]) -> str:
    if not os.path.isfile(path):
        raise KernelpassError("cannot load the plugin: there is no such file", os.fspath(path))
    return os.path.realpath(path)


def _load_plugin_file(path: str) -> list[type[Pass]]:
    """Import a Python file, and return the passes that it defines."""
    name = f"kernelpass_plugin_{abs(hash(os.path.realpath(path)))}"
    spec = importlib.util.spec_from_file_location(name, path) if path.endswith(".py") else None
    if spec is None or spec.loader is None:
        raise KernelpassError("a pass plugin is a Python file, ending in .py", path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    folder = os.path.dirname(os.path.realpath(path))
    if folder not in sys.path:
        sys.path.append(folder)  # The plugin may import the files beside it.
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise plugin_failure(f"cannot load the plugin '{path}'", error) from error
    passes = _passes_in(module)
    if not passes:
        raise KernelpassError(
            "the plugin defines no subclass of kernelpass.Pass with a name,"
            " and no function under @kernelpass.as_pass",
            path,
        )
    return passes
