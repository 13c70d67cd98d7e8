"""Both generations of OpenCL's atomics, and its barriers and fences."""

from __future__ import annotations

from kernelpass.emit.spirv.builtins.rules import Site, builtin
from kernelpass.emit.spirv.enumerations import Scope, Semantics
from kernelpass.emit.spirv.ordering import atomic_pointer, compare_exchange, semantics
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import I1, I32, FloatType, IntType

# By OpenCL C's numbers. Where one is no constant, the strongest is right.
_SCOPES = (Scope.INVOCATION, Scope.WORKGROUP, Scope.DEVICE, Scope.CROSS_DEVICE, Scope.SUBGROUP)
_ORDERS = {
    0: Semantics.RELAXED,
    2: Semantics.ACQUIRE,
    3: Semantics.RELEASE,
    4: Semantics.ACQUIRE_RELEASE,
}
_FENCED = {
    1: Semantics.WORKGROUP_MEMORY,
    2: Semantics.CROSS_WORKGROUP_MEMORY,
    4: Semantics.IMAGE_MEMORY,
}
_STRONGEST = Semantics.SEQUENTIALLY_CONSISTENT
_FENCES = {
    "mem_fence": Semantics.ACQUIRE_RELEASE,
    "read_mem_fence": Semantics.ACQUIRE,
    "write_mem_fence": Semantics.RELEASE,
}
_UPDATES = {
    **{"add": "IAdd", "sub": "ISub", "and": "And", "or": "Or", "xor": "Xor"},
    **{"xchg": "Exchange", "exchange": "Exchange", "inc": "IIncrement", "dec": "IDecrement"},
}
_EXPLICIT = "{n,nn}"


def _scope(site: Site, index: int, default: Scope = Scope.DEVICE) -> Scope:
    if index >= len(site.arguments):
        return default
    number = site.known(index)
    return _SCOPES[number] if number is not None and number < len(_SCOPES) else Scope.CROSS_DEVICE


def _order(site: Site, index: int) -> Semantics:
    number = site.known(index) if index < len(site.arguments) else None
    return _STRONGEST if number is None else _ORDERS.get(number, _STRONGEST)


def _ordering(site: Site, index: int, *unfit: Semantics) -> tuple[int, int]:
    """The scope and semantics, given where the order stands. An `unfit` one is undefined."""
    order = _STRONGEST if (stated := _order(site, index)) in unfit else stated
    return site.w.word(_scope(site, index + 1)), site.w.word(semantics(order))


def _fenced(site: Site, order: Semantics) -> int:
    flags = site.known(0)
    flags = sum(_FENCED) if flags is None else flags
    memory = sum(bit for flag, bit in _FENCED.items() if flags & flag)
    return site.w.word(order and memory and order | memory)


@builtin("barrier", "v:n")
@builtin("{work,sub}_group_barrier", "v:n{,n}")
def _barrier(site: Site) -> None:
    group = Scope.SUBGROUP if site.name.startswith("sub") else Scope.WORKGROUP
    site.w.do(
        "ControlBarrier",
        site.w.word(group),
        site.w.word(_scope(site, 1, group)),
        _fenced(site, _STRONGEST),
    )


@builtin(" ".join(_FENCES), "v:n")
@builtin("atomic_work_item_fence", "v:nnn")
def _fence(site: Site) -> None:
    order = _FENCES.get(site.name) or _order(site, 1)
    site.w.do("MemoryBarrier", site.w.word(_scope(site, 2, Scope.WORKGROUP)), _fenced(site, order))


def float_update(site: Site, action: str) -> str:
    """The instruction to `Add`, or to take the `Min` or `Max`."""
    assert isinstance(site.result, FloatType)
    site.w.binary.require(
        f"AtomicFloat{site.result.bits}{'Add' if action == 'Add' else 'MinMax'}EXT"
    )
    if action == "Add":
        site.w.binary.extensions.add(
            "SPV_EXT_shader_atomic_float_add"
        )  # the one for `half` builds on it
    return f"AtomicF{action}EXT"


def _update(site: Site, action: str, ordering: tuple[int, int], count: int) -> int:
    w, type_ = site.w, site.result
    values = [site.id(1)] if count else []
    if isinstance(type_, FloatType) and action not in ("xchg", "exchange"):
        if action not in ("add", "sub", "min", "max"):
            raise RefusalError(f"{site.name} takes no floats")
        values = [w.op("FNegate", type_, *values)] if action == "sub" else values
        name = float_update(site, "Add" if action == "sub" else action.title())
    else:
        name = "Atomic" + (
            _UPDATES.get(action) or ("S" if site.is_signed(0) else "U") + action.title()
        )
    return w.op(name, type_, atomic_pointer(w, site.arguments[0], type_), *ordering, *values)


@builtin("atom{,ic}_{add,sub,and,or,xor,min,max}", "I:pI")
@builtin("atom{,ic}_xchg", "N:pN")
@builtin("atom{,ic}_{inc,dec}", "I:p")
def _old_update(site: Site) -> int:
    ordering = site.w.word(Scope.DEVICE), site.w.word(Semantics.RELAXED)
    return _update(site, site.name.partition("_")[2], ordering, len(site.arguments) - 1)


@builtin("atom{,ic}_cmpxchg", "I:pII")
def _old_exchange(site: Site) -> int:
    relaxed = Semantics.RELAXED
    return compare_exchange(
        site.w, site.arguments[0], site.result, Scope.DEVICE, relaxed, relaxed, *site.ids(1)
    )


@builtin("atomic_fetch_{add,sub,and,or,xor,min,max} atomic_exchange", "N:pN")
@builtin("atomic_{fetch_add,fetch_sub,fetch_and,fetch_or,fetch_xor}_explicit", f"N:pN{_EXPLICIT}")
@builtin("atomic_{fetch_min,fetch_max,exchange}_explicit", f"N:pN{_EXPLICIT}")
def _new_update(site: Site) -> int:
    return _update(
        site, site.name.removesuffix("_explicit").rpartition("_")[2], _ordering(site, 2), 1
    )


@builtin("atomic_init", "v:pN")
def _initialize(site: Site) -> None:
    pointer, value = site.arguments
    site.w.do("Store", site.w.pointer(pointer, value.type), value)


@builtin("atomic_load", "N:p")
@builtin("atomic_load_explicit", f"N:p{_EXPLICIT}")
def _load(site: Site) -> int:
    ordering = _ordering(site, 1, Semantics.RELEASE, Semantics.ACQUIRE_RELEASE)
    return site.w.op(
        "AtomicLoad", site.result, atomic_pointer(site.w, site.arguments[0], site.result), *ordering
    )


@builtin("atomic_store", "v:pN")
@builtin("atomic_store_explicit", f"v:pN{_EXPLICIT}")
def _store(site: Site) -> None:
    pointer, value = site.arguments[:2]
    ordering = _ordering(site, 2, Semantics.ACQUIRE, Semantics.ACQUIRE_RELEASE)
    site.w.do("AtomicStore", atomic_pointer(site.w, pointer, value.type), *ordering, value)


@builtin("atomic_flag_test_and_set", "b:p")
@builtin("atomic_flag_test_and_set_explicit", f"b:p{_EXPLICIT}")
def _set_flag(site: Site) -> int:
    return site.w.op(
        "AtomicFlagTestAndSet", I1, site.w.pointer(site.arguments[0], I32), *_ordering(site, 1)
    )


@builtin("atomic_flag_clear", "v:p")
@builtin("atomic_flag_clear_explicit", f"v:p{_EXPLICIT}")
def _clear_flag(site: Site) -> None:
    ordering = _ordering(site, 1, Semantics.ACQUIRE, Semantics.ACQUIRE_RELEASE)
    site.w.do("AtomicFlagClear", site.w.pointer(site.arguments[0], I32), *ordering)


@builtin("atomic_compare_exchange_{strong,weak}", "b:ppN")
@builtin("atomic_compare_exchange_{strong,weak}_explicit", "b:ppNnn{,n}")
def _exchange(site: Site) -> int:
    """A weak one may be strong, and floats are compared by their bits."""
    w, (pointer, slot, new) = site.w, site.arguments[:3]
    bits = IntType(w.types.layout.bits_of(new.type))
    wanted = w.id(new) if new.type == bits else w.op("Bitcast", bits, new)
    place = w.pointer(slot, bits)
    expected = w.op("Load", bits, place)
    old = compare_exchange(
        w, pointer, bits, _scope(site, 5), _order(site, 3), _order(site, 4), expected, wanted
    )
    # After a success, another work-item may already own the memory of what was expected.
    w.when(w.op("INotEqual", I1, old, expected), lambda: w.do("Store", place, old))
    return w.op("IEqual", I1, old, expected)
