"""Structured control flow on the CPU. `tests/emit/test_vulkan_control_flow.py` has it on Vulkan."""

import ctypes

import pytest

import kernelpass
from kernelpass import ir
from kernelpass.analysis.dominance import immediate_dominators
from kernelpass.transforms.promotion import promote_slots
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.structurizer import nesting, structurize
from kernelpass.transforms.shaders.structurizer.convergence import (
    Convergence,
    mark_uniform_group_calls,
    take_convergent_blocks,
)
from kernelpass.transforms.shaders.structurizer.loops import MAX_LOOP_DEPTH
from tests.jit import Jit
from tests.random_graphs import Graph, random_graph
from tests.support import clang, parse

WORK_ITEMS = 32


def walks(text):
    walk = Jit(text).function("walk", None, ctypes.c_void_p, ctypes.c_int64)
    out = (ctypes.c_uint32 * WORK_ITEMS)()
    for item in range(WORK_ITEMS):
        walk(out, item)
    return list(out)


def structurized(function):
    """Structurize a function, check the form that the writer needs, and return the merges."""
    stores = [instruction for instruction in function.instructions if is_global_store(instruction)]
    merges = structurize(function)
    kernelpass.run(function.module, "verify")
    assert set(filter(is_global_store, function.instructions)) == set(stores)
    positions = {block: position for position, block in enumerate(function.blocks)}
    for block, dominator in immediate_dominators(function).items():
        assert positions[dominator] < positions[block]
    meeting_places = [merge.merge_block for merge in merges.values()]
    for header, merge in merges.items():
        if merge.continue_target:
            meeting_places.append(merge.continue_target)
            assert merge.continue_target.successors == [header]
    assert len(meeting_places) == len(set(meeting_places))
    for block in function.blocks:
        assert not block.phis
        assert len(block.successors) < 2 or block in merges
        if len(block.predecessors) > 1:
            assert block in meeting_places or merges[block].continue_target
    return merges


def is_global_store(instruction):
    store = ir.Store.of(instruction)
    return store and store.pointer.type.address_space == 1


def deepest_selection(function, merges):
    deepest, open_merges = 0, []
    for block in function.blocks:
        if block in open_merges:
            assert open_merges.pop() is block
        if block in merges and not merges[block].continue_target:
            open_merges.append(merges[block].merge_block)
        deepest = max(deepest, len(open_merges))
    return deepest


def assert_keeps_its_behavior(graph):
    """Return how deeply the selections nest afterwards."""
    module = kernelpass.parse(graph.function())
    function = module.get_function("walk")
    merges = structurized(function)
    assert walks(str(module)) == graph.expected(WORK_ITEMS), graph.successors
    return deepest_selection(function, merges)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_graph_runs_as_before(seed):
    graph = random_graph(seed, reducible=seed % 3 == 0)
    assert walks(graph.function()) == graph.expected(WORK_ITEMS)
    assert_keeps_its_behavior(graph)


@pytest.mark.parametrize("seed", range(40, 60))
def test_a_random_graph_runs_as_before_at_the_limits_of_nesting(seed, monkeypatch):
    monkeypatch.setattr(nesting, "_MAX_DEPTH", 1)
    monkeypatch.setattr(nesting, "_MAX_EARLY_RETURNS", 1)
    assert_keeps_its_behavior(random_graph(seed))


LENGTH = 100
CHAINS = {
    "early exits": lambda n: [n + 1, LENGTH],
    "else-ifs": lambda n: [LENGTH, min(n + 2, LENGTH)] if n % 2 else [n + 1, n + 2],
    "overlapping skips": lambda n: [n + 1, min(n + 3, LENGTH)],
    "continues": lambda n: [n + 1, 1],
}


@pytest.mark.parametrize("successors_of", CHAINS.values(), ids=CHAINS)
def test_a_long_chain_nests_only_so_far(successors_of):
    successors = {n: successors_of(n) for n in range(LENGTH)}
    assert assert_keeps_its_behavior(Graph({**successors, LENGTH: []})) < 20


def nested_loops(depth, barriers=()):
    headers = {n: [n + 1] for n in range(depth + 1)}
    latches = {depth + n: [depth + n + 1, depth + 1 - n] for n in range(1, depth + 1)}
    return Graph({**headers, **latches, 2 * depth + 1: []}, barriers=barriers)


def test_loops_beyond_the_deepest_level_become_one():
    assert_keeps_its_behavior(nested_loops(MAX_LOOP_DEPTH + 5))


def test_loops_beyond_the_deepest_level_are_refused_around_a_barrier():
    graph = nested_loops(MAX_LOOP_DEPTH + 5, barriers=range(2 * MAX_LOOP_DEPTH))
    with pytest.raises(RefusalError, match="nested more than 48 deep"):
        assert_keeps_its_behavior(graph)


def test_a_switch_beyond_the_limit_of_spirv_is_refused():
    cases = " ".join(f"i32 {n}, label %case" for n in range(16_384))
    function = parse(f"""
        define void @k(i32 %n) {{
          switch i32 %n, label %end [ {cases} ]
        case:
          fence acquire
          br label %end
        end:
          ret void
        }}""").get_function("k")
    with pytest.raises(RefusalError, match="at most 16,383 cases"):
        structurize(function)


def compiled(body, level):
    """Return a C function in SSA form, in which `f(n)` is a call with an unknown result."""
    source = f"int f(int); void k(int n) {{ {body} }}"
    module = kernelpass.parse(clang(22, source, level, "-fno-unroll-loops", language="c"))
    function = module.get_function("k")
    promote_slots(function)
    return function


ORDINARY = [
    "if (f(0)) f(1); else if (f(2)) f(3); else f(4); f(5);",
    "if (f(0)) { if (f(1)) return; f(2); } f(3);",
    "if (f(0) && f(1)) f(2); f(3);",
    "for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++) f(j); f(i); }",
    "do { if (f(0)) continue; f(1); } while (f(2));",
    "for (int i = 0; i < n; i++) { if (f(0)) { f(1); break; } f(2); } f(3);",
    "while (f(0)) { if (f(1)) return; f(2); } f(3); if (f(4)) f(5);",
    "switch (n) { case 1: case 5: f(0); break; case 2: f(1); f(2); break; default: return; } f(3);",
    "for (;;) f(0);",
]


@pytest.mark.parametrize("body", ORDINARY)
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_ordinary_code_needs_no_flags(body, level):
    function = compiled(body, level)
    structurized(function)
    slots = filter(ir.Alloca.of, function.instructions)
    assert not [slot.name for slot in slots if slot.name.startswith(("flag", "next"))]


def test_a_loop_keeps_its_hints():
    function = compiled('_Pragma("unroll") for (int i = 0; i < n; i++) f(i);', "-O0")
    (hints,) = [merge.loop_hints for merge in structurized(function).values() if merge.loop_hints]
    assert "llvm.loop.unroll.enable" in [hint.operands[0].text for hint in hints.operands[1:]]


def test_a_struct_passes_a_guard_as_its_members():
    function = parse("""
        define void @k(ptr addrspace(1) %p, i1 %a, i1 %b) {
        entry:
          br i1 %a, label %loop, label %join
        loop:
          %pair = cmpxchg ptr addrspace(1) %p, i32 0, i32 1 monotonic monotonic
          br i1 %b, label %join, label %latch
        latch:
          %late = cmpxchg ptr addrspace(1) %p, i32 1, i32 2 monotonic monotonic
          br i1 %a, label %loop, label %exit
        exit:
          %old = extractvalue { i32, i1 } %late, 0
          store i32 %old, ptr addrspace(1) %p
          br i1 %b, label %join, label %end
        join:
          store i32 3, ptr addrspace(1) %p
          br label %end
        end:
          store i32 4, ptr addrspace(1) %p
          ret void
        }""").get_function("k")
    structurized(function)
    slots = filter(None, map(ir.Alloca.of, function.instructions))
    assert {slot.allocated_type for slot in slots} == {ir.I1, ir.I32}


def test_a_barrier_is_in_no_case_that_several_selectors_reach():
    """SPIR-V lets a driver run such a case once for each selector, though lavapipe does not."""
    function = parse("""
        declare void @spirv.Op.ControlBarrier.void.i32(i32)
        define void @k(i32 %n) {
        entry:
          switch i32 %n, label %default [ i32 0, label %one  i32 1, label %two  i32 2, label %two ]
        one:
          call void @spirv.Op.ControlBarrier.void.i32(i32 2)
          ret void
        two:
          br label %later
        later:
          call void @spirv.Op.ControlBarrier.void.i32(i32 2)
          ret void
        default:
          call void @spirv.Op.ControlBarrier.void.i32(i32 2)
          ret void
        }""").get_function("k")
    merge_block = structurized(function)[function.entry].merge_block
    cases = [block.name for block in function.blocks[: function.blocks.index(merge_block)]]
    assert {"one", "two", "default"}.intersection(cases) == {"one"}


@pytest.mark.parametrize(
    ("name", "is_uniform"),
    [
        ("sub_group_all", True),
        ("sub_group_any", True),
        ("sub_group_broadcast", True),
        ("sub_group_reduce_max", True),
        ("sub_group_scan_inclusive_add", True),
        ("intel_sub_group_block_read", True),
        ("__spirv_SubgroupBlockReadINTEL", True),
        ("__spirv_GroupIAdd", True),
        ("sub_group_ballot", False),
        ("sub_group_broadcast_first", False),
        ("sub_group_non_uniform_all", False),
        ("__spirv_GroupNonUniformIAdd", False),
    ],
)
def test_only_the_functions_that_a_whole_sub_group_must_reach_are_marked(name, is_uniform):
    callee = f"void @_Z{len(name)}{name}v()"
    module = parse(f"declare {callee}\ndefine void @k() {{\n call {callee}\n ret void\n}}")
    function = module.get_function("k")
    mark_uniform_group_calls(module)
    expected = {function.entry: Convergence.SUB_GROUP} if is_uniform else {}
    assert take_convergent_blocks(function) == expected
    assert len(function.instructions) == 2
