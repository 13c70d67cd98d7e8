"""Random control-flow graphs, as IR and as a reference in Python.

A work-item walks the graph at random, and stores a hash of its path. After `STEPS` blocks it takes
the shortest way to a return. Each block also mixes in a value from one of its dominators.
"""

import random
from collections import defaultdict
from functools import cached_property

import networkx

STEPS = 40
_MASK = 0xFFFFFFFF
_MULTIPLIER = 0x9E3779B1
_UNREACHABLE = "unreachable"


def random_graph(seed, reducible=False, ballots=False):
    """Return a graph of any shape, or a reducible one. With `ballots`, some blocks take one."""
    rng = random.Random(seed)
    count = rng.choice((3, 5, 8, 12, 20, 40))
    reach = rng.choice((2, 4, count))
    successors = {}
    for block in range(count):
        degree = rng.choice((0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 5)) if block else 2
        later = range(block + 1, min(block + 1 + reach, count))
        successors[block] = [rng.choice(later) for _ in range(degree)] if later else []
    successors = _reachable(successors)
    dominators = _dominator_lists(successors)
    density = rng.choice((0, 0.15, 0.4))
    for block, targets in successors.items():
        earlier = dominators[block] if reducible else successors
        earlier = [target for target in earlier if 0 < target <= block]
        if targets and earlier and rng.random() < density:
            targets.insert(rng.randint(0, len(targets)), rng.choice(earlier[-reach:]))
    for block, targets in successors.items():
        # A latch need not be an exit too, if another path leads on.
        if len(targets) == 2 and min(targets) <= block and rng.random() < 0.5:
            changed = {**successors, block: [min(targets)]}
            if len(_reachable(changed)) == len(_distances_to_return(changed)) == len(changed):
                targets.remove(max(targets))
    barriers = () if ballots else rng.choices(list(successors), k=rng.choice((0, 2)))
    return Graph(successors, rng, ballots, barriers)


def _digraph(successors):
    return networkx.DiGraph({block: set(targets) for block, targets in successors.items()})


def _reachable(successors):
    blocks = {0, *networkx.descendants(_digraph(successors), 0)}
    return {block: successors[block] for block in sorted(blocks)}


def _dominator_lists(successors):
    """Map each block to its dominators, from the entry to the block itself."""
    graph = _digraph(successors)
    parents = networkx.immediate_dominators(graph, 0)
    lists = {0: [0]}
    for _, block in networkx.bfs_edges(graph, 0):
        lists[block] = [*lists[parents[block]], block]
    return lists


def _distances_to_return(successors):
    returning = [block for block, targets in successors.items() if not targets]
    if not returning:
        return {}
    return networkx.multi_source_dijkstra_path_length(_digraph(successors).reverse(), returning)


class Graph:
    """A graph whose blocks are numbers, with 0 as the entry. Each block must lead to a return."""

    def __init__(self, successors, rng=None, ballots=False, barriers=()):
        rng = rng or random.Random(0)
        self.successors = successors
        self._dominators = _dominator_lists(successors)
        distances = _distances_to_return(successors)
        self._way_out = {}
        self._operand = {}  # This is the dominator whose value a block uses.
        self._empty = set()
        self._ballots = set()
        self._without_default = set()
        # These blocks have an operation that a whole sub-group should reach, but that does nothing.
        self._barriers = set(barriers)
        for block, targets in successors.items():
            if targets:
                self._way_out[block] = targets.index(min(targets, key=distances.get))
            if block and len(targets) < 2 and rng.random() < 0.3:
                self._empty.add(block)
            elif ballots and rng.random() < 0.6:
                self._ballots.add(block)
            if len(targets) > 2 and rng.random() < 0.3:
                self._without_default.add(block)
        for block, dominators in self._dominators.items():
            candidates = [other for other in dominators[:-1] if other not in self._empty]
            self._operand[block] = rng.choice(candidates) if candidates else None

    def function(self):
        """Return the IR of `void @walk(ptr addrspace(1) %out, i64 %id)`."""
        barrier = "void @spirv.Op.ControlBarrier.void.i32"
        return (
            f"define {barrier}(i32 %scope) {{\n  ret void\n}}\n"
            "define void @walk(ptr addrspace(1) %out, i64 %id) {\nb0:\n"
            f"{self._body(f'call {barrier}(i32 3)')}\n}}\n"
        )

    def kernel(self, name):
        """Return the IR of a kernel that takes `out`. It needs `KERNEL_DECLARATIONS`."""
        body = self._body("call spir_func i32 @_Z13sub_group_alli(i32 1)")
        return (
            f"define spir_kernel void @{name}(ptr addrspace(1) %out) {{\nb0:\n"
            f"  %id = call spir_func i64 @_Z13get_global_idj(i32 0)\n{body}\n}}\n"
        )

    def _body(self, barrier):
        predecessors = defaultdict(list)
        for block, targets in self.successors.items():
            for target in targets:
                predecessors[target].append(block)
        lines = [
            "  %result = getelementptr i32, ptr addrspace(1) %out, i64 %id",
            "  %address = ptrtoint ptr addrspace(1) %result to i64",
            "  %state.in0 = trunc i64 %id to i32",
            "  %steps.in0 = add i32 0, 0",
            "  %trace.in0 = add i32 0, 0",
        ]
        for block, targets in self.successors.items():
            if block:
                lines.append(f"b{block}:")
            if block and (targets or block not in self._empty):
                for name in ("state", "steps", "trace"):
                    incoming = ", ".join(
                        f"[ {self._value(name, source)}, %b{source} ]"
                        for source in predecessors[block]
                    )
                    lines.append(f"  %{name}.in{block} = phi i32 {incoming}")
            if block not in self._empty:
                lines += self._instructions(block)
                if block in self._barriers:
                    lines.append(f"  {barrier}")
            lines += self._terminator(block)
        if self._without_default:
            lines += [f"{_UNREACHABLE}:", "  unreachable"]
        return "\n".join(lines)

    def _value(self, name, block):
        return f"%{name}.in{block}" if block in self._empty else f"%{name}{block}"

    def _instructions(self, n):
        operand = "0" if self._operand[n] is None else f"%state{self._operand[n]}"
        lines = [
            f"  %rotated{n} = lshr i32 {operand}, 7",
            f"  %sum{n} = add i32 %state.in{n}, %rotated{n}",
            f"  %marked{n} = add i32 %sum{n}, {n + 1}",
            f"  %state{n} = mul i32 %marked{n}, {_MULTIPLIER}",
            f"  %steps{n} = add i32 %steps.in{n}, 1",
            f"  %shifted{n} = mul i32 %trace.in{n}, 257",
        ]
        mask = "0"
        if n in self._ballots:
            mask = f"%mask{n}"
            lines += [
                f"  %ballot{n} = call spir_func <4 x i32> @_Z16sub_group_balloti(i32 1)",
                f"  {mask} = extractelement <4 x i32> %ballot{n}, i32 0",
            ]
        return [
            *lines,
            f"  %trace{n} = add i32 %shifted{n}, {mask}",
            f"  %hash{n} = xor i32 %state{n}, %trace{n}",
            f"  %pointer{n} = inttoptr i64 %address to ptr addrspace(1)",
            f"  store i32 %hash{n}, ptr addrspace(1) %pointer{n}",
        ]

    def _terminator(self, n):
        labels = [f"label %b{target}" for target in self.successors[n]]
        if len(labels) < 2:
            return [f"  br {labels[0]}" if labels else "  ret void"]
        lines = [
            f"  %high{n} = lshr i32 %state{n}, 20",
            f"  %random{n} = urem i32 %high{n}, {self._choices(n)}",
            f"  %late{n} = icmp ugt i32 %steps{n}, {STEPS}",
            f"  %choice{n} = select i1 %late{n}, i32 {self._way_out[n]}, i32 %random{n}",
        ]
        if len(labels) == 2:
            lines.append(f"  %first{n} = icmp eq i32 %choice{n}, 0")
            return [*lines, f"  br i1 %first{n}, {labels[0]}, {labels[1]}"]
        default = f"label %{_UNREACHABLE}" if n in self._without_default else labels.pop()
        cases = " ".join(f"i32 {index}, {label}" for index, label in enumerate(labels))
        return [*lines, f"  switch i32 %choice{n}, {default} [ {cases} ]"]

    def _choices(self, block):
        """Return the number of selectors of a branch. Two of them reach a switch's default."""
        count = len(self.successors[block])
        return count + 1 if count > 2 and block not in self._without_default else count

    def expected(self, count, sub_group_size=1):
        """Return what each of `count` work-items stores last."""
        walks = [self._walk(item) for item in range(count)]
        masks = defaultdict(int)
        for item, (_, ballots) in enumerate(walks):
            group, lane = divmod(item, sub_group_size)
            for instance in ballots:
                masks[group, instance] |= 1 << lane
        results = []
        for item, (state, ballots) in enumerate(walks):
            trace = 0
            for instance in ballots:
                mask = masks[item // sub_group_size, instance] if instance else 0
                trace = (trace * 257 + mask) & _MASK
            results.append(state ^ trace)
        return results

    def _walk(self, item):
        """Return the last state, and for each step the dynamic instance of its ballot, or None.

        Work-items meet in a block if they are in the same iteration of each loop around it.
        """
        block, state, states, ballots, iterations = 0, item, {None: 0}, [], {}
        while True:
            if self._ballots:
                iterations = {
                    header: iterations.get(header, 0) + (header == block)
                    for header, blocks in self._natural_loops.items()
                    if block in blocks
                }
            if block not in self._empty:
                state = (state + (states[self._operand[block]] >> 7) + block + 1) * _MULTIPLIER
                state = states[block] = state & _MASK
                ballots.append((block, *iterations.values()) if block in self._ballots else None)
            targets = self.successors[block]
            if not targets:
                return state, ballots
            choice = (state >> 20) % self._choices(block)
            if len(ballots) > STEPS:
                choice = self._way_out[block]
            block = targets[min(choice, len(targets) - 1)]

    @cached_property
    def _natural_loops(self):
        graph = _digraph(self.successors)
        loops = defaultdict(set)
        for latch, header in graph.edges:
            if header in self._dominators[latch]:
                loops[header] |= {header, latch}
                if latch != header:
                    rest = networkx.restricted_view(graph, [header], [])
                    loops[header] |= networkx.ancestors(rest, latch)
        return loops


KERNEL_DECLARATIONS = """
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"
declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i32 @_Z13sub_group_alli(i32) convergent
declare spir_func <4 x i32> @_Z16sub_group_balloti(i32) convergent
"""
