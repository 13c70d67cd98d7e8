"""Link modules of any versions with LLVM's linker, after the checks and choices that it lacks."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import llvm
from kernelpass.analysis.opencl.metadata import GLOBALS_KIND, is_kernel_of_any_target
from kernelpass.checking.diagnosis import find_fault
from kernelpass.errors import KernelpassError
from kernelpass.files.inputs import MAX_INPUT_BYTES
from kernelpass.ir import (
    DOUBLE,
    FLOAT,
    I16,
    I32,
    I64,
    OWN_VERSION,
    DataLayout,
    Function,
    GlobalValue,
    GlobalVariable,
    Module,
    PointerType,
    Reach,
    Source,
    TargetType,
    Type,
    architecture,
    calls_of,
    spelling_out,
)
from kernelpass.transforms import visibility
from kernelpass.transforms.extraction import keep_only, run_by_loader
from kernelpass.transforms.versions import pointers, target_intrinsics, whole_module
from kernelpass.transforms.versions.convert import (
    convert,
    copy_of,
    home_of,
    load_from_llvm,
    text_for_llvm,
)

_SAME_MACHINE = {"spirv32": "spir", "spirv64": "spir64", "arm64": "aarch64", "amd64": "x86_64"}


def link_modules(
    module: Module, others: Sequence[Module], only_needed: bool, internalize: bool
) -> None:
    """`others` stay as they are."""
    for each in (module, *others):
        source = Source(
            each.source.path,
            str(each),
            each.source.is_generated or str(each) is not each.source.text,
        )
        if fault := find_fault(source, each.dialect):
            raise fault
    _check_targets([module, *others])
    copies = list(map(copy_of, others))
    if only_needed:
        _keep_needed(module, copies)
    _check_symbols([module, *copies])
    own = _definitions(module).keys()
    added = {name for each in copies for name in _definitions(each)} - own
    home = home_of(module)
    for each in copies:  # the linked module has the first one's layout, and would hide this
        whole_module.check_wide_integers(each, home.version, ())
    try:
        text = llvm.link(_texts([module, *copies]), MAX_INPUT_BYTES)
    except llvm.LLVMError as refusal:
        stage, _, number = refusal.stage.partition(" ")
        which = others[int(number) - 1].source.path if stage == "link" else "the files"
        reason = refusal.message.strip().replace(" from <string>", "").replace(" in '<string>'", "")
        raise KernelpassError(f"cannot link {which} into {module.source.path}: {reason}") from None
    # Older files vouch for their back ends' intrinsics as the first one does.
    elders = (each for each in others if home_of(each).version <= home.version)
    known = (pair for each in elders for pair in target_intrinsics.declared_in(each))
    load_from_llvm(module, text, home._replace(intrinsics=(*home.intrinsics, *known)))
    if any(map(calls_of, filter(is_kernel_of_any_target, module.functions))):
        convert(module, module.home or home)  # our LLVM could not verify it as it is
        module.home = None
    if internalize:
        visibility.internalize(module, lambda each: each.name not in added)


def _definitions(module: Module) -> dict[str, GlobalValue]:
    """What other modules can link to."""
    return {
        each.name: each
        for each in module.globals
        if not (
            each.is_declaration
            or each.is_local
            or each.linkage in ("appending", "available_externally")
        )
    }


def _check_targets(modules: Sequence[Module]) -> None:
    first, *others = [each for each in modules if each.triple] or modules
    for other in others:
        if _machine(first) != _machine(other):
            targets = (f"{each.source.path} is for {each.triple}" for each in (first, other))
            raise KernelpassError(", and ".join(targets))
    first, *others = [each for each in modules if each.data_layout.is_known] or modules[:1]
    for other in others:
        if _layout_facts(first.data_layout) != _layout_facts(other.data_layout):
            paths = f"{first.source.path} and {other.source.path}"
            raise KernelpassError(f"{paths} differ in their target datalayout")
    with_blocks = [each.source.path for each in modules if each.metadata.named(GLOBALS_KIND)]
    if len(with_blocks) > 1:
        raise KernelpassError(
            f"{with_blocks[0]} and {with_blocks[1]} each have a block of globals;"
            " link first, and run physical-globals then"
        )


def _machine(module: Module) -> str:
    name = architecture(module.triple)
    return _SAME_MACHINE.get(name) or ("arm" if name.startswith(("arm", "thumb")) else name)


def _layout_facts(layout: DataLayout) -> object:
    """Versions spell one layout differently, and some moved `i128`, which has its own check."""
    types = (I16, I32, I64, FLOAT, DOUBLE, *(PointerType(None, space) for space in range(5)))
    measures = [(layout.size_of(each), layout.align_of(each)) for each in types]
    return measures, layout.is_big_endian, layout.mangling or "e"


def _keep_needed(module: Module, others: Sequence[Module]) -> None:
    """Each name comes from the first file that defines it, whichever file needs it."""
    providers = _definitions(module)
    for other in others:
        for name, value in _definitions(other).items():
            if providers.setdefault(name, value) is not value:
                _give_way(value)
    reaches = {other: Reach(other) for other in others}
    roots: dict[Module, list[GlobalValue]] = {other: [] for other in others}
    wanted, started = module.globals, set()
    while wanted:
        found = [
            providers.pop(each.name)
            for each in wanted
            if not each.is_local and each.name in providers
        ]
        wanted = []
        for other, reach in reaches.items():
            starts = [each for each in found if each.module is other]
            if starts and other not in started:  # as a linker takes a member of an archive
                started.add(other)
                starts += run_by_loader(other)
            known = len(reach.globals)
            roots[other] += starts
            reach.add(starts)
            wanted += list(reach.globals)[known:]
    for other in others:
        keep_only(other, roots[other])


def _give_way(value: GlobalValue) -> None:
    is_alone = not (value.comdat or any(value in each.references for each in value.module.aliases))
    if isinstance(value, Function) and is_alone and not value.has_address_taken_blocks:
        value.erase_body()
    elif isinstance(value, GlobalVariable) and is_alone:
        value.initializer = None
        value.metadata.clear()
    elif value.linkage == "external":
        value.linkage = "linkonce"


def _check_symbols(modules: Sequence[Module]) -> None:
    strong: dict[str, GlobalValue] = {}
    for name, value in (pair for each in modules for pair in _definitions(each).items()):
        first = strong.setdefault(name, value) if value.linkage == "external" else value
        if first is not value and not (first.comdat and first.comdat == value.comdat):
            raise value.error(
                f"{value.reference} is defined both {_where(first)} and {_where(value)}"
            )
    for declared in (each for module in modules for each in module.functions):
        defined = strong.get(declared.name)
        if (
            declared.is_declaration
            and isinstance(defined, Function)
            and _disagree(declared, defined)
        ):
            raise declared.error(
                f"{declared.reference} is declared as {declared.function_type} {_where(declared)},"
                f" and defined as {defined.function_type} {_where(defined)}"
            )


def _where(value: GlobalValue) -> str:
    return f"in {value.module.source.path}"


def _disagree(declared: Function, defined: Function) -> bool:
    """LLVM would link them, and calls be undefined. In C they may differ rightly; in OpenCL not."""
    if not declared.calling_convention.startswith("spir_") or not declared.is_used:
        return False
    return (
        len(
            {
                _outline(each.function_type.result, *each.function_type.parameters)
                for each in (declared, defined)
            }
        )
        > 1
    )


def _outline(*types: Type) -> tuple[str, ...]:
    """Without what versions spell differently, and what files name differently."""
    return tuple(
        "pointer"
        if isinstance(each, PointerType | TargetType)
        else str(each) * (not hasattr(each, "fields"))
        for each in types
    )


def _texts(modules: Sequence[Module]) -> list[str]:
    for other in modules[1:]:  # the output's version is told by the first one's
        other.metadata.erase_named("llvm.ident")
    texts = [text_for_llvm(each, keeps_kernel_calls=True) for each in modules]
    if any(map(spelling_out.has_target_types, texts)):
        paths = (each.source.path for each in modules)
        return list(map(_with_handle_types, texts, paths))
    return texts


def _with_handle_types(text: str, path: str) -> str:
    """Up to LLVM 16, an image is a pointer, which a newer file's functions would not take."""
    if spelling_out.has_target_types(text):
        return text
    module = Module(llvm.link([text], MAX_INPUT_BYTES), path, is_generated=True)
    module.state_version(OWN_VERSION)
    pointers.type_handles(module)
    return str(module)
