"""Compare the host with plain pyopencl: the cost of a queued launch, and breadth-first searches.

Usage: python benchmarks/host_overhead.py [ROUNDS]

It needs clang, and uses the first OpenCL device and the best Vulkan device. Each contender has a
process of its own, since PoCL and lavapipe cannot share one. The contenders take turns, and a ratio
is the median of the ratios of the rounds.
"""

import json
import statistics
import subprocess
import sys
import time
import warnings

import numpy as np

import kernelpass
from kernelpass.host import Program, VulkanDevice

SOURCE = """
kernel void six(global int *a, global int *b, global int *c, global int *d, global int *e, int n) {
  if (n < 0) *a = *b + *c + *d + *e;
}
// Each level visits every vertex. The count grows if the level finds any new one.
kernel void sweep(global const int *starts, global const int *edges, global int *levels,
                  global int *count, int level) {
  int vertex = get_global_id(0);
  if (levels[vertex] != level) return;
  for (int i = starts[vertex]; i < starts[vertex + 1]; i++)
    if (levels[edges[i]] < 0) { levels[edges[i]] = level + 1; *count = level + 2; }
}
// Each level visits only its own vertices, so that launches and copies take most of the time.
kernel void frontier(global const int *starts, global const int *edges, global int *levels,
                     global int *count, global int *order, int first, int end, int level) {
  if (first + get_global_id(0) >= end) return;
  int vertex = order[first + get_global_id(0)];
  for (int i = starts[vertex]; i < starts[vertex + 1]; i++)
    if (atomic_cmpxchg(&levels[edges[i]], -1, level + 1) == -1) order[atomic_inc(count)] = edges[i];
}
"""
SIDE = 512
LAUNCHES = 4000
CONTENDERS = ("pyopencl", "opencl", "vulkan")
TASKS = ("launch", "sweep", "frontier")


def opencl_queue():
    import pyopencl as cl

    context = cl.create_some_context(interactive=False)
    return context, cl.CommandQueue(context)


class PlainHost:
    """pyopencl at its quickest: buffers, and kernels that know the types of their scalars."""

    def __init__(self):
        import pyopencl as cl

        self._cl = cl
        self._context, self._queue = opencl_queue()
        self.name = self._queue.device.name
        program = cl.Program(self._context, SOURCE).build()
        self._kernels = {}
        for name, buffers, integers in (("six", 5, 1), ("sweep", 4, 1), ("frontier", 5, 3)):
            self._kernels[name] = cl.Kernel(program, name)
            self._kernels[name].set_scalar_arg_dtypes([None] * buffers + [np.int32] * integers)
        self.finish = self._queue.finish

    def launcher(self, name):
        """Return a function that launches a kernel, and the arguments that precede the sizes."""
        return self._kernels[name], (self._queue,)

    def array(self, values):
        flags = self._cl.mem_flags.READ_WRITE | self._cl.mem_flags.COPY_HOST_PTR
        return self._cl.Buffer(self._context, flags, hostbuf=values)

    def get(self, buffer, size):
        values = np.empty(size, np.int32)
        self._cl.enqueue_copy(self._queue, values, buffer)
        return values


class OurHost:
    def __init__(self, queue_or_device):
        self._program = Program(queue_or_device, kernelpass.compile_opencl(SOURCE))
        device = self._program.device
        self.name, self.array, self.finish = device.name, device.array, device.finish

    def launcher(self, name):
        return self._program[name].enqueue, ()

    def get(self, array, size):
        return array.get()


def grid():
    """Return the grid in compressed rows: where each vertex's edges start, and the edges."""
    y, x = np.divmod(np.arange(SIDE**2), SIDE)
    neighbours = (y * SIDE + x)[:, None] + [-SIDE, -1, 1, SIDE]
    exists = np.stack([y > 0, x > 0, x < SIDE - 1, y < SIDE - 1], axis=1)
    return np.int32([0, *np.cumsum(exists.sum(axis=1))]), np.int32(neighbours[exists])


def time_launches(host):
    """Return the seconds for each launch until all have finished, and those of this thread."""
    launch, prefix = host.launcher("six")
    a, b, c, d, e = (host.array(np.zeros(4, np.int32)) for _ in range(5))
    host.finish()
    start, thread_start = time.perf_counter(), time.thread_time()
    for n in range(LAUNCHES):
        launch(*prefix, (64,), (64,), a, b, c, d, e, n)
        a, b, c, d, e = b, c, d, e, a
    host.finish()
    return (time.perf_counter() - start) / LAUNCHES, (time.thread_time() - thread_start) / LAUNCHES


def time_search(host, kernel, graph):
    """Search from a corner, and read the count after each level. The copies are timed too."""
    launch, prefix = host.launcher(kernel)
    unvisited = np.full(SIDE**2, -1, np.int32)
    unvisited[0] = 0
    start, thread_start = time.perf_counter(), time.thread_time()
    starts, edges, levels, count = map(host.array, (*graph, unvisited, np.int32([1])))
    arrays = (starts, edges, levels, count)
    order = host.array(np.zeros(SIDE**2, np.int32)) if kernel == "frontier" else None
    first, end, level = 0, 1, 0
    while first < end:
        if kernel == "sweep":
            launch(*prefix, (SIDE**2,), (256,), *arrays, level)
        else:
            size = end - first + (first - end) % 64
            launch(*prefix, (size,), (64,), *arrays, order, first, end, level)
        first, end, level = end, int(host.get(count, 1)[0]), level + 1
    result = host.get(levels, SIDE**2)
    seconds = time.perf_counter() - start, time.thread_time() - thread_start
    assert np.array_equal(result.reshape(SIDE, SIDE), np.add.outer(range(SIDE), range(SIDE)))
    return seconds


def serve(contender):
    """Run each task that the standard input names, and print its times."""
    warnings.simplefilter("ignore")
    if contender == "pyopencl":
        host = PlainHost()
    elif contender == "opencl":
        _context, queue = opencl_queue()
        host = OurHost(queue)
    else:
        host = OurHost(VulkanDevice())
    print(host.name, flush=True)
    graph = grid()
    for task in map(str.strip, sys.stdin):
        seconds = time_launches(host) if task == "launch" else time_search(host, task, graph)
        print(json.dumps(seconds), flush=True)


def measure(process, task):
    print(task, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def report(title, unit, scale, times):
    """Print each contender's median, and its ratio to pyopencl."""
    cells = []
    for contender, seconds in times.items():
        ratios = [ours / plain for ours, plain in zip(seconds, times["pyopencl"], strict=True)]
        cell = f"{contender} {scale * statistics.median(seconds):.1f} {unit}"
        cells.append(f"{cell} ({statistics.median(ratios):.2f})".ljust(27))
    print(f"{title:28}{''.join(cells)}".rstrip())


def main(rounds):
    processes = {}
    for contender in CONTENDERS:
        command = [sys.executable, __file__, "--serve", contender]
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        if name := process.stdout.readline().strip():
            processes[contender] = process
        elif contender == "pyopencl":
            sys.exit("pyopencl has no device, so there is nothing to compare with")
        print(f"{contender}: {name or 'no device'}")
    for task in TASKS:
        wall_times = {contender: [] for contender in processes}
        thread_times = {contender: [] for contender in processes}
        for process in processes.values():
            measure(process, task)  # This compiles the kernel.
        for number in range(rounds):
            for contender in list(processes)[:: -1 if number % 2 else 1]:
                wall_time, thread_time = measure(processes[contender], task)
                wall_times[contender].append(wall_time)
                thread_times[contender].append(thread_time)
        if task == "launch":
            report("launch, elapsed", "us", 1e6, wall_times)
            report("launch, calling thread", "us", 1e6, thread_times)
        else:
            report(f"search ({task}), elapsed", "ms", 1e3, wall_times)
    for process in processes.values():
        process.communicate()


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(sys.argv[2])
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 9)
