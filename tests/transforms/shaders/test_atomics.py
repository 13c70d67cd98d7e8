"""Atomics end as integer instructions that acquire and release, with the right order and scope."""

import numpy as np
import pytest

from kernelpass import ir
from kernelpass.transforms.refusal import RefusalError
from tests.emit.values.rows import spirv_declaration
from tests.transforms.shaders.work_group import WorkGroup, lowered, lowered_opencl, operations_in

FENCE = ["fence acq_rel", "xchg device acq_rel", "fence acq_rel"]


def atomics_in(function):
    """Describe each atomic instruction by its operation, its scope and its orderings."""
    found = []
    for instruction in function.instructions:
        atomic = ir.Atomic.of(instruction)
        if atomic and atomic.orderings:
            words = [atomic.operation or instruction.opcode, atomic.scope, *atomic.orderings]
            found.append(" ".join(filter(None, ["volatile" * instruction.volatile, *words])))
    return found


def kernel(*lines):
    return lowered(f"""target triple = "spir64"
        declare void @__spirv_ControlBarrier(i32, i32, i32)
        declare void @__spirv_MemoryBarrier(i32, i32)
        define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q) {{
          {chr(10).join(lines)}
          ret void
        }}""").get_function("k")


POINTER = "global int *"
DECLARATIONS = [
    spirv_declaration("int", "AtomicLoad", POINTER, "int", "int"),
    spirv_declaration("void", "AtomicStore", POINTER, "int", "int", "int"),
    spirv_declaration("bool", "AtomicFlagTestAndSet", POINTER, "int", "int"),
    spirv_declaration("void", "AtomicFlagClear", POINTER, "int", "int"),
    spirv_declaration("int", "AtomicCompareExchange", POINTER, *["int"] * 5),
]
CALLS = {
    "atomic_inc(p)": "add device monotonic",
    "atomic_min(l, 1)": "umin workgroup monotonic",
    "atomic_cmpxchg(p, 1, 2)": "cmpxchg device monotonic monotonic",
    "atomic_load_explicit(a, memory_order_acquire)": "load device acquire",
    "atomic_load_explicit(a, memory_order_acq_rel, memory_scope_work_group)": (
        "load workgroup acquire"
    ),
    "atomic_store_explicit(a, 1, memory_order_release, memory_scope_sub_group)": (
        "store workgroup release"
    ),
    "atomic_fetch_max_explicit(a, 1, memory_order_acq_rel, memory_scope_all_devices)": (
        "max device acq_rel"
    ),
    "atomic_exchange_explicit(a, 1, memory_order_acquire)": "xchg device acquire",
    "atomic_fetch_or_explicit(a, 1, memory_order_release)": "or device release",
    "atomic_flag_clear_explicit(a, memory_order_release)": "store device release",
    "atomic_flag_test_and_set_explicit(a, memory_order_acquire)": "xchg device acquire",
    "__spirv_AtomicLoad(p, 2, 0x204)": "load workgroup monotonic",
    "__spirv_AtomicStore(p, 1, 0x208, 1)": "store device release",
    "__spirv_AtomicStore(p, 4, 0x202, 1)": "store workgroup monotonic",
    "__spirv_AtomicFlagTestAndSet(p, 1, 0x202)": "xchg device acquire",
    "__spirv_AtomicFlagClear(p, 2, 0x204)": "store workgroup release",
    "__spirv_AtomicCompareExchange(p, 1, 0x204, 0x208, 1, 2)": "cmpxchg device release acquire",
}


def test_orders_and_scopes_of_functions():
    parameters = "global int *p, local uint *l, global atomic_int *a"
    kernels = [
        f"kernel void k{index}({parameters}) {{ {call}; }}" for index, call in enumerate(CALLS)
    ]
    module = lowered_opencl("\n".join([*DECLARATIONS, *kernels]))
    found = [", ".join(atomics_in(module.get_function(f"k{index}"))) for index in range(len(CALLS))]
    assert dict(zip(CALLS, found, strict=True)) == CALLS


@pytest.mark.parametrize(
    ("type_", "dtype", "updates"),
    [
        (
            "int",
            np.int32,
            {
                "Exchange": 10,
                "IIncrement": -3,
                "IDecrement": -5,
                "IAdd": 6,
                "ISub": -14,
                "SMin": -4,
                "UMin": 10,
                "SMax": 10,
                "UMax": -4,
                "And": 8,
                "Or": -2,
                "Xor": -10,
            },
        ),
        ("float", np.float32, {"Exchange": 10, "FAddEXT": 6, "FMinEXT": -4, "FMaxEXT": 10}),
        ("double", np.float64, {"Exchange": 10, "FAddEXT": 6, "FMinEXT": -4, "FMaxEXT": 10}),
    ],
)
def test_spirv_updates_of_minus_four_by_ten(type_, dtype, updates):
    declarations, calls = [], []
    for index, name in enumerate(updates):
        operands = [] if "crement" in name else [type_]
        parameters = [f"global {type_} *", "int", "int", *operands]
        declarations.append(spirv_declaration(type_, f"Atomic{name}", *parameters))
        calls.append(
            f"old[{index}] = __spirv_Atomic{name}(p + {index}, 1, 0{', 10' * len(operands)});"
        )
    head = f"kernel void k(global {type_} *p, global {type_} *old)"
    module = lowered_opencl(f"{''.join(declarations)} {head} {{ {''.join(calls)} }}")
    objects, old = np.full(len(updates), -4, dtype), np.zeros(len(updates), dtype)
    WorkGroup(module).run("k", (1, 1, 1), objects, old)
    assert dict(zip(updates, objects.tolist(), strict=True)) == updates
    assert (old == -4).all()


@pytest.mark.parametrize("type_", ["double", "ptr addrspace(1)"])
def test_floats_and_pointers_move_as_integers(type_):
    function = kernel(
        f"%a = load atomic volatile {type_}, ptr addrspace(1) %p acquire, align 8",
        f'%b = atomicrmw xchg ptr addrspace(1) %q, {type_} %a syncscope("workgroup") acq_rel',
        f"store atomic {type_} %b, ptr addrspace(1) %p release, align 8",
    )
    expected = ["volatile load acquire", "xchg workgroup acq_rel", "store release"]
    assert atomics_in(function) == expected
    assert str(function.module).count("atomic volatile i64") == 1
    first, second = np.array([0x7FF4000000000001], np.uint64), np.array([5], np.uint64)
    WorkGroup(function.module).run("k", (1, 1, 1), first, second)
    assert (first[0], second[0]) == (5, 0x7FF4000000000001)


LOAD = "load atomic i32, ptr addrspace(1) %p seq_cst, align 4"
STORE = "store atomic i32 1, ptr addrspace(1) %q seq_cst, align 4"
UPDATE = "atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst"
CMPXCHG = "cmpxchg ptr addrspace(1) %p, i32 1, i32 2 seq_cst"
FENCED_UPDATE = [*FENCE, "add acq_rel", *FENCE]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["fence seq_cst"], FENCE),
        (["call void @__spirv_MemoryBarrier(i32 2, i32 272)"], FENCE),
        (["call void @__spirv_ControlBarrier(i32 2, i32 1, i32 528)"], FENCE),
        (["call void @__spirv_ControlBarrier(i32 2, i32 2, i32 528)", UPDATE], ["add acq_rel"]),
        ([STORE, UPDATE], ["xchg acq_rel", "add acq_rel"]),
        ([f"{CMPXCHG} monotonic"], ["cmpxchg acq_rel monotonic"]),
        ([f"{CMPXCHG} seq_cst"], [*FENCE, "cmpxchg acq_rel acquire", *FENCE]),
        ([STORE, LOAD], [*FENCE, "store release", *FENCE, *FENCE, "load acquire", *FENCE]),
        ([UPDATE, "fence seq_cst"], [*FENCED_UPDATE, *FENCE]),
        ([UPDATE, STORE.replace("seq_cst", "release")], [*FENCED_UPDATE, "store release"]),
        ([UPDATE, "store volatile i32 1, ptr addrspace(1) %q"], FENCED_UPDATE),
    ],
)
def test_sequential_consistency(lines, expected):
    function = kernel(*lines)
    assert atomics_in(function) == expected
    for name, *operands in operations_in(function):
        assert name == "fence_address" or (name, operands[-1]) == ("ControlBarrier", 0x208)


def test_the_fences_of_a_float_update_stay_outside_its_loop():
    source = """kernel void k(global atomic_float *p, global float *out) {
        atomic_fetch_sub(p, 0.5f);
        *out = atomic_load(p);
    }"""
    module = lowered_opencl(source, "-Dcl_ext_float_atomics")
    assert atomics_in(module.get_function("k")) == [*FENCE * 3, "load device acquire", *FENCE]
    total, out, word = np.array([8], np.float32), np.zeros(1, np.float32), np.ones(2, np.int32)
    WorkGroup(module).run("k", (3, 1, 1), total, out, fence_address=[word.ctypes.data])
    assert (total[0], out[0], word.tolist()) == (6.5, 6.5, [0, 1])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("atomicrmw add ptr addrspace(1) %p, i128 1 monotonic", "no atomics of i128"),
        ("store atomic half 1.0, ptr addrspace(1) %p monotonic, align 1", "aligned to its size"),
        ("load atomic i64, ptr addrspace(1) %p monotonic, align 4", "aligned to its size"),
    ],
)
def test_refusals(line, reason):
    with pytest.raises(RefusalError, match=reason) as raised:
        kernel(line)
    assert raised.value.place.opcode == line.split()[0]
