"""These rows run OpenCL's address space qualifier functions, and `prefetch`.

No row asks about a pointer into another address space, because neither driver that has generic
pointers can tell the spaces apart.
"""

from tests.emit.values.expectations import OneOf
from tests.emit.values.number_types import INT
from tests.emit.values.rows import GENERIC, opencl, spirv_declaration

GLOBAL, LOCAL, PRIVATE = range(3)
CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE = 1, 2
GLOBAL_FENCES = OneOf(CLK_GLOBAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)
# The operand `a` chooses an address space, and each space holds another number.
POINTER = """
    int own = b + 2;
    shared = b + 1;
    int *pointer = pb;
    if (a == 1) pointer = &shared;
    if (a == 2) pointer = &own;
"""


def row(label, code, reference, spaces=(GLOBAL, LOCAL, PRIVATE), declarations=()):
    return opencl(
        label,
        POINTER + code,
        INT,
        [INT, INT],
        reference,
        values=[spaces, [10, 20]],
        needs=[GENERIC],
        declarations=["local int shared;", *declarations],
    )


def cast(name, space, arguments="pointer", **options):
    code = f"r = {name}({arguments}) ? *{name}({arguments}) : -1;"
    return row(name, code, lambda a, b: b + space, spaces=[space], **options)


def explicit_cast(suffix, qualifier, space, storage_class):
    name = f"GenericCastToPtrExplicit_{suffix}"
    declaration = spirv_declaration(f"{qualifier} int *", name, "int *", "int")
    return cast(f"__spirv_{name}", space, f"pointer, {storage_class}", declarations=[declaration])


ROWS = [
    row("load through a generic pointer", "r = *pointer;", lambda a, b: b + a),
    cast("to_global", GLOBAL),
    cast("to_local", LOCAL),
    cast("to_private", PRIVATE),
    explicit_cast("ToGlobal", "global", GLOBAL, 5),
    explicit_cast("ToLocal", "local", LOCAL, 4),
    row("get_fence", "r = get_fence(pointer);", lambda a, b: GLOBAL_FENCES, spaces=[GLOBAL]),
    opencl("prefetch", "prefetch(pa, 1); r = *pa;", INT, [INT], lambda a: a),
]
