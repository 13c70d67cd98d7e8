"""Read from a function's attributes which CPU, features and modes it is compiled for.

Inlining and call wrapping move code between functions, and ask here whether that is safe. The
answer is conservative: a difference in an attribute is harmless only if this file lists it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.reachability import reachable

# These attributes select the instrumentation of a function, or how it treats denormals.
BUILD_MODES = ir.opcodes.words(
    """safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory
    sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking
    sanitize_thread sanitize_type shadowcallstack denormal-fp-math denormal-fp-math-f32
    denormal_fpenv"""
)
# These attributes state facts or hints, or concern only a function's own entry, frame or symbol.
_HARMLESS = ir.opcodes.words(
    """allockind allocsize alwaysinline argmemonly builtin cold convergent coro_elide_safe
    coro_only_destroy_when_complete disable_sanitizer_instrumentation flatten fn_ret_thunk_extern
    hot inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory minsize
    mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource
    noduplicate nofree noimplicitfloat noinline nomerge nonlazybind nooutline noprofile norecurse
    noredzone noreturn nosanitize_bounds nosanitize_coverage nossp nosync nounwind
    null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine readnone
    readonly returns_twice skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong
    strictfp uwtable vscale_range willreturn writeonly

    alloc-family alloc-variant-zeroed approx-func-fp-math branch-target-enforcement
    correctly-rounded-divide-sqrt-fp-math coroutine.presplit disable-tail-calls enqueued-block
    fentry-call frame-pointer function-instrument less-precise-fpmad min-legal-vector-width
    module-id no-frame-pointer-elim no-infs-fp-math no-jump-tables no-nans-fp-math
    no-signed-zeros-fp-math no-trapping-math prefer-vector-width probe-stack
    profile-sample-accurate reciprocal-estimates referenced-indirectly sign-return-address
    sign-return-address-key stack-probe-size stack-protector-buffer-size stackrealign thunk tune-cpu
    uniform-work-group-size unsafe-fp-math warn-stack-size zero-call-used-regs

    branch-protection-pauth-lr fmv-features guarded-control-stack interrupt kernel
    no_callee_saved_registers no_caller_saved_registers sample-profile-suffix-elision-policy
    split-stack use-sample-profile vector-function-abi-variant

    amdgpu-agpr-alloc amdgpu-cluster-dims amdgpu-flat-work-group-size amdgpu-implicitarg-num-bytes
    amdgpu-max-num-workgroups amdgpu-num-sgpr amdgpu-num-vgpr amdgpu-waves-per-eu"""
)
_HARMLESS_PREFIXES = (
    "no-builtin",
    "amdgpu-no-",
    "nvvm.",
    "sycl-",
    "wasm-",
    "xray-",
    "patchable-function",
    "instrument-function-",
    "kernelpass-",
    "omp_target_",
    "_ZGV",
    "dontcall-",
)
_CPU = "target-cpu"
_FEATURES = "target-features"
# On x86, these attributes decide how a vector of more than 256 bits is passed.
VECTOR_WIDTHS = ("min-legal-vector-width", "prefer-vector-width")
_BASELINE_CPUS = ("", "generic", "x86-64")

# Targets are listed as prefixes of their triples.
_GPUS = ("amdgcn", "nvptx", "spir")
_X86 = ("x86", "i386", "i486", "i586", "i686")
_ALWAYS_WITH_128_BIT_VECTORS = ("x86_64", "aarch64", "arm64")
# On these targets an extra feature only adds instructions, unless it has one of `_MODE_WORDS`.
_WITH_ADDITIVE_FEATURES = (
    *_GPUS,
    *_X86,
    "aarch64",
    "arm",
    "thumb",
    "riscv",
    "wasm",
    "powerpc",
    "ppc",
)
_MODE_WORDS = ("mode", "soft", "wavefrontsize", "reserve", "execute-only")
_X86_REGISTER_BITS = {"+sse2": 128, "+avx": 256, "+avx2": 256, "+avx512f": 256}


def is_spir(module: ir.Module) -> bool:
    return module.triple.startswith("spir")


def is_gpu(module: ir.Module) -> bool:
    return module.triple.startswith(_GPUS)


class Machine(NamedTuple):
    """What one function is compiled for, much like LLVM's subtarget."""

    triple: str
    cpu: str
    features: frozenset[str]  # A feature starts with its `+` or `-`.
    widths: ir.Attributes  # These are the function's `VECTOR_WIDTHS`.
    modes: ir.Attributes  # These are the function's attributes that this file does not list.

    @staticmethod
    def of(function: ir.Function) -> Machine:
        attributes = function.attributes
        cpu = attributes.get(_CPU)
        return Machine(
            function.module.triple,
            str(cpu.value or "") if cpu else "",
            _target_features(attributes),
            attributes.only(*VECTOR_WIDTHS),
            ir.Attributes(attribute for attribute in attributes if _is_unlisted(attribute)),
        )

    @property
    def attributes(self) -> ir.Attributes:
        """The function attributes that select this CPU, these features and these vector widths."""
        values = {_CPU: self.cpu, _FEATURES: ",".join(sorted(self.features))}
        return self.widths.adding(
            *(ir.Attribute(name, value, is_string=True) for name, value in values.items() if value)
        )

    def obstacle_to(self, callee: Machine) -> str | None:
        """Return why code for `callee` cannot be inlined into code for this machine, or None."""
        if self == callee:
            return None
        if modes := set(self.modes) ^ set(callee.modes):
            return f"it and the caller differ in {min(map(str, modes))}"
        missing = sorted(name for name in callee.features - self.features if name[0] == "+")
        if missing:
            return f"it needs target features that the caller lacks ({','.join(missing)})"
        if callee.cpu != self.cpu and (
            callee.cpu not in _BASELINE_CPUS or not self._has_additive_features
        ):
            return f"it is built for another CPU ({callee.cpu or 'the default'})"
        if extra := sorted(filter(self._may_change_code, self.features - callee.features)):
            return f"the caller has other target features ({','.join(extra)})"
        return None

    def passes_vectors_like(self, other: Machine) -> bool:
        """Return whether the CPUs and features of both machines are sure to pass vectors alike."""
        if self.triple.startswith(_GPUS):
            return True  # The features of a GPU do not affect its calling convention.
        return self.cpu == other.cpu and self.features == other.features

    def passes_like(self, other: Machine, types: Iterable[ir.Type]) -> bool:
        """Return whether both machines pass values of these types in the same registers."""
        widest = widest_vector(types)
        if widest > 256 and self.widths != other.widths and self.triple.startswith(_X86):
            return False
        return self.passes_vectors_like(other) or widest <= self._shared_register_bits(other)

    def _shared_register_bits(self, other: Machine) -> int:
        """Return the width of the vector registers that both machines are sure to use, or 0."""
        if x86_features := self.features & other.features & _X86_REGISTER_BITS.keys():
            return max(_X86_REGISTER_BITS[feature] for feature in x86_features)
        differ_only_by_additions = all(name[0] == "+" for name in self.features ^ other.features)
        if differ_only_by_additions and self.triple.startswith(_ALWAYS_WITH_128_BIT_VECTORS):
            return 128
        return 0

    @property
    def _has_additive_features(self) -> bool:
        return not self.triple or self.triple.startswith(_WITH_ADDITIVE_FEATURES)

    def _may_change_code(self, feature: str) -> bool:
        """Return whether a feature may break code that was compiled without it."""
        is_mode = any(word in feature for word in _MODE_WORDS)
        return feature[0] != "+" or is_mode or not self._has_additive_features


def common_machine(machines: Sequence[Machine]) -> Machine:
    """Return a machine that has only what all of `machines` have, with the modes of the first."""
    first = machines[0]
    shared = frozenset.intersection(*(machine.features for machine in machines))
    disabled = {name for machine in machines for name in machine.features if name[0] == "-"}
    have_same_cpu = all(machine.cpu == first.cpu for machine in machines)
    have_same_widths = all(machine.widths == first.widths for machine in machines)
    return first._replace(
        cpu=first.cpu if have_same_cpu else "",
        features=shared | disabled,
        widths=first.widths if have_same_widths else ir.Attributes(),
    )


def _target_features(attributes: ir.Attributes) -> frozenset[str]:
    attribute = attributes.get(_FEATURES)
    if attribute is None:
        return frozenset()
    # If a feature is both enabled and disabled, the last entry wins.
    by_name = {feature[1:]: feature for feature in str(attribute.value or "").split(",")}
    return frozenset(feature for feature in by_name.values() if feature)


def _is_unlisted(attribute: ir.Attribute) -> bool:
    """Return whether an attribute is in effect, and none of this file's tables has it."""
    key = attribute.key
    is_listed = key in _HARMLESS or key in BUILD_MODES or key in (_CPU, _FEATURES)
    return not (is_listed or key.startswith(_HARMLESS_PREFIXES) or attribute.value == "false")


def widest_vector(types: Iterable[ir.Type]) -> int:
    """Return the bits of the widest vector among `types` or inside them, or 0 if there is none."""
    widest = 0
    for type_ in reachable(types, _aggregate_members):
        if isinstance(type_, ir.VectorType):
            lane = type_.element
            lane_bits = lane.bits if isinstance(lane, ir.IntType | ir.FloatType) else 64
            max_vscale = 16 if type_.scalable else 1
            widest = max(widest, type_.count * lane_bits * max_vscale)
    return widest


def _aggregate_members(type_: ir.Type) -> Sequence[ir.Type]:
    if isinstance(type_, ir.StructType):
        return type_.fields
    return [type_.element] if isinstance(type_, ir.ArrayType) else ()
