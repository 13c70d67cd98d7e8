"""These rows run `printf`. Each line starts with a label of its own."""

from tests.emit.values.number_types import CHAR, FLOAT, INT, LONG, UCHAR, UINT, ULONG
from tests.emit.values.rows import opencl, spirv_declaration

FLOATS = [0.0, -1.5, 100.75]


def row(label, format_, operands, reference, arguments=None, callee="printf", **options):
    arguments = arguments or "abcd"[: len(operands)]
    listed = ", ".join([f'"{label}: {format_}\\n"', *arguments])
    return opencl(
        f"{callee} of {label}",
        f"{callee}({listed});",
        [],
        operands,
        lambda *values: f"{label}: {reference(*values)}",
        by_lane=False,
        **options,
    )


ROWS = [
    row("text", "100%%", [], lambda: "100%"),
    row("int", "%d", [INT], str),
    row("uint", "%u %08x", [UINT], lambda a: f"{a} {a:08x}", "aa"),
    row("long", "%ld", [LONG], str),
    row("ulong", "%lu", [ULONG], str),
    row("char", "%d", [CHAR], str),
    row("letter", "%c", [UCHAR], chr, values=[b"az"]),
    row("float", "%.3f", [FLOAT], lambda a: f"{a:.3f}", values=[FLOATS]),
    row("string", "%s %d %s", [INT], lambda a: f"left {a} right", ['"left"', "a", '"right"']),
    row(
        "mixed",
        "%d %.1f %ld",
        [INT, FLOAT, LONG],
        lambda a, b, c: f"{a} {b:.1f} {c}",
        values=[[-7], [2.5, -1.5], [1 << 40]],
    ),
    row("int4", "%v4hld", [INT.vector(4)], lambda a: ",".join(map(str, a))),
    row(
        "float2",
        "%.2v2hlf",
        [FLOAT.vector(2)],
        lambda a: f"{a[0]:.2f},{a[1]:.2f}",
        values=[[(0.25, -1.5)]],
    ),
    row(
        "spirv",
        "%d",
        [INT],
        str,
        callee="__spirv_ocl_printf",
        declarations=[spirv_declaration("int", "ocl_printf", "constant char *", "...")],
    ),
]
