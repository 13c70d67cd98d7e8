"""These rows run OpenCL's asynchronous copies, in one work-group.

All work-items copy from or to `memory`, which is the operand `a` of the first one.
"""

from tests.emit.values.kernels import Grid
from tests.emit.values.number_types import FLOAT, INT, SHORT, UCHAR
from tests.emit.values.rows import opencl, spirv_declaration

GRID = Grid((4,), (4,))
WORKGROUP = 2
COUNTING = tuple(range(1, 17))
FILLING = tuple(range(101, 117))


def copied(target, source, lanes, count, target_stride, source_stride):
    """The strides and the count are in elements of this many lanes."""
    result = list(target)
    for element in range(count):
        for lane in range(lanes):
            value = source[element * source_stride * lanes + lane]
            result[element * target_stride * lanes + lane] = value
    return result


def row(label, element, copy, reference, declarations=()):
    """The local `tile` starts as the operand `b`. The results are the memory and the tile."""
    whole, name = element.vector(16), element.opencl
    tile = f"tile_{whole.opencl}"
    code = f"""
        global {name} *memory = (global {name} *)(records + ((global uchar *)pa - record));
        local {name} *tile = (local {name} *)&{tile};
        if (get_local_id(0) == 0) {tile} = b;
        barrier(CLK_LOCAL_MEM_FENCE);
        {copy}
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        r = *(global {whole.opencl} *)memory;
        s = {tile};
        barrier(CLK_LOCAL_MEM_FENCE);
    """
    return opencl(
        f"{label} of {name}",
        code,
        [whole, whole],
        [whole, whole],
        lambda item: reference(item.a, item.b),
        values=[[COUNTING], [FILLING]],
        by_lane=False,
        declarations=[f"local {whole.opencl} {tile};", *declarations],
    )


def copy(element, is_to_local, count, stride=None):
    name = "async_work_group_strided_copy" if stride else "async_work_group_copy"
    ends = "tile, memory" if is_to_local else "memory, tile"
    sizes = f"{count}, {stride}" if stride else count
    code = f"event_t event = {name}({ends}, {sizes}, 0); wait_group_events(1, &event);"

    def reference(memory, tile):
        if is_to_local:
            return memory, copied(tile, memory, element.lanes, count, 1, stride or 1)
        return copied(memory, tile, element.lanes, count, stride or 1, 1), tile

    return row(f"{name} to {'local' if is_to_local else 'global'}", element, code, reference)


SPIRV_COPY = f"""
    event_t event = __spirv_GroupAsyncCopy({WORKGROUP}, tile, memory, 5, 2, 0);
    __spirv_GroupWaitEvents({WORKGROUP}, 1, &event);
"""
COPY_PARAMETERS = ["int", "local int *", "global int *", "size_t", "size_t", "event_t"]

ROWS = [
    copy(INT, is_to_local=True, count=7),
    copy(FLOAT.vector(4), is_to_local=False, count=3),
    copy(UCHAR, is_to_local=True, count=5, stride=3),
    copy(SHORT.vector(2), is_to_local=False, count=3, stride=2),
    row(
        "__spirv_GroupAsyncCopy",
        INT,
        SPIRV_COPY,
        lambda memory, tile: (memory, copied(tile, memory, 1, 5, 1, 2)),
        declarations=[
            spirv_declaration("event_t", "GroupAsyncCopy", *COPY_PARAMETERS),
            spirv_declaration("void", "GroupWaitEvents", "int", "int", "private event_t *"),
        ],
    ),
]
