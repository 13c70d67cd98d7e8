"""What a function's attributes say of the machine and the mode that it is built for.

A difference between two functions is harmless only if it is listed here.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kernelpass import ir

# Code that moves to a function which differs in these is checked or rounded otherwise.
BUILD_MODES = ir.opcodes.words(
    """safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory
    sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking
    sanitize_thread sanitize_type shadowcallstack denormal-fp-math denormal-fp-math-f32
    denormal_fpenv"""
)
# Promises and hints, or what concerns only a function's own entry, frame or symbol.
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
_HARMLESS_FAMILIES = (
    *("no-builtin", "amdgpu-no-", "nvvm.", "sycl-", "wasm-", "xray-", "patchable-function"),
    *("instrument-function-", "kernelpass-", "omp_target_", "_ZGV", "dontcall-"),
)
_CPU, _FEATURES = "target-cpu", "target-features"
VECTOR_WIDTHS = ("min-legal-vector-width", "prefer-vector-width")  # these matter past 256 bits
_BASELINE_CPUS = ("", "generic", "x86-64")
_GPUS = ("amdgcn", "nvptx", "spir")  # where features have no say in how vectors are passed
# Where a further feature only adds instructions, unless its name has one of the words below.
_WITH_ADDITIVE_FEATURES = (
    *_GPUS,
    *("x86", "i386", "i486", "i586", "i686", "aarch64", "arm", "thumb", "riscv", "wasm"),
    *("powerpc", "ppc"),
)
_MODE_WORDS = ("mode", "soft", "wavefrontsize", "reserve", "execute-only")
_X86 = ("x86", "i386", "i486", "i586", "i686")
_X86_REGISTERS = {"+sse2": 128, "+avx": 256, "+avx2": 256, "+avx512f": 256}
_ALWAYS_WITH_128_BITS = ("x86_64", "aarch64", "arm64")


def is_spir(module: ir.Module) -> bool:
    return module.triple.startswith("spir")


def is_gpu(module: ir.Module) -> bool:
    return module.triple.startswith(_GPUS)


class Machine(NamedTuple):
    triple: str
    cpu: str
    features: frozenset[str]  # each with its `+` or `-`
    widths: ir.Attributes
    modes: ir.Attributes  # all that is not known to be harmless

    @staticmethod
    def of(function: ir.Function) -> Machine:
        attributes = function.attributes
        cpu, listed = (attributes.get(name) for name in (_CPU, _FEATURES))
        # The last word on a feature counts.
        features = {each[1:]: each for each in str(listed.value or "").split(",")} if listed else {}
        return Machine(
            function.module.triple,
            str(cpu.value or "") if cpu else "",
            frozenset(filter(None, features.values())),
            attributes.only(*VECTOR_WIDTHS),
            ir.Attributes(each for each in attributes if _may_matter(each)),
        )

    @property
    def attributes(self) -> ir.Attributes:
        """Those that say its CPU and features."""
        said = ((_CPU, self.cpu), (_FEATURES, ",".join(sorted(self.features))))
        stated = (ir.Attribute(name, value, is_string=True) for name, value in said if value)
        return self.widths.adding(*stated)

    def obstacle_to(self, guest: Machine) -> str | None:
        """Why code that was built for `guest` may not work here."""
        if self == guest:
            return None
        if modes := set(self.modes) ^ set(guest.modes):
            return f"it and the caller differ in {min(map(str, modes))}"
        if lacking := sorted(each for each in guest.features - self.features if each[0] == "+"):
            return f"it needs target features that the caller lacks ({','.join(lacking)})"
        if guest.cpu != self.cpu and (guest.cpu not in _BASELINE_CPUS or not self._is_additive):
            return f"it is built for another CPU ({guest.cpu or 'the default'})"
        if further := sorted(filter(self._may_change_code, self.features - guest.features)):
            return f"the caller has other target features ({','.join(further)})"
        return None

    def passes_vectors_like(self, other: Machine) -> bool:
        is_alike = (self.cpu, self.features) == (other.cpu, other.features)
        return is_alike or self.triple.startswith(_GPUS)

    def passes_like(self, other: Machine, types: Iterable[ir.Type]) -> bool:
        """Whether the two agree on the registers for values of these types."""
        widest, shared = widest_vector(types), self.features & other.features
        if widest > 256 and self.widths != other.widths and self.triple.startswith(_X86):
            return False
        only_add = all(each[0] == "+" for each in self.features ^ other.features)
        usual = 128 if only_add and self.triple.startswith(_ALWAYS_WITH_128_BITS) else 0
        bits = max((_X86_REGISTERS[each] for each in shared & _X86_REGISTERS.keys()), default=usual)
        return self.passes_vectors_like(other) or widest <= bits

    @property
    def _is_additive(self) -> bool:
        return not self.triple or self.triple.startswith(_WITH_ADDITIVE_FEATURES)

    def _may_change_code(self, feature: str) -> bool:
        is_mode = any(word in feature for word in _MODE_WORDS)
        return feature[0] != "+" or is_mode or not self._is_additive


def common_machine(machines: Sequence[Machine]) -> Machine:
    """What all of them offer."""
    first = machines[0]
    features = frozenset.intersection(*(each.features for each in machines))
    lacking = {name for each in machines for name in each.features if name[0] == "-"}
    cpu = first.cpu if all(each.cpu == first.cpu for each in machines) else ""
    widths = (
        first.widths if all(each.widths == first.widths for each in machines) else ir.Attributes()
    )
    return first._replace(cpu=cpu, features=features | lacking, widths=widths)


def _may_matter(attribute: ir.Attribute) -> bool:
    key = attribute.key
    is_known = key in _HARMLESS or key in BUILD_MODES or key in (_CPU, _FEATURES)
    return not (is_known or key.startswith(_HARMLESS_FAMILIES) or attribute.value == "false")


def widest_vector(types: Iterable[ir.Type]) -> int:
    """The bits of the widest vector among `types` or inside them; 0 if there is none."""
    pending, seen, widest = list(types), set(), 0
    while pending:
        type_ = pending.pop()
        if isinstance(type_, ir.VectorType):
            lane = (
                type_.element.bits if isinstance(type_.element, ir.IntType | ir.FloatType) else 64
            )
            widest = max(widest, type_.count * lane * (16 if type_.scalable else 1))
        elif isinstance(type_, ir.ArrayType | ir.StructType) and type_ not in seen:
            seen.add(type_)
            pending += type_.fields if isinstance(type_, ir.StructType) else [type_.element]
    return widest
