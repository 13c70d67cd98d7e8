"""Halide pipelines for the tests. Each generator returns the output and the arguments."""

import halide as hl

x, y = hl.Var("x"), hl.Var("y")
SCALARS = [
    hl.Bool(),
    *(kind(bits) for bits in (8, 16, 32, 64) for kind in (hl.Int, hl.UInt)),
    hl.Float(32),
    hl.Float(64),
]


def image():
    return hl.ImageParam(hl.Int(32), 2, "src")


def extern(name, arguments, types=None, dimensions=2):
    stage = hl.Func("staged")
    mangling = hl.NameMangling.CPlusPlus if "::" in name else hl.NameMangling.C
    stage.define_extern(name, arguments, types or hl.Int(32), dimensions, mangling)
    return stage


def gradient():
    src, scale, out = image(), hl.Param(hl.Int(8), "scale"), hl.Func("out")
    out[x, y] = (src[x, y + 1] - src[x - 1, y]) * scale
    return out, [src, scale]


def echo():
    """Each scalar, as a float64."""
    scalars, out = [hl.Param(type_, f"s{n}") for n, type_ in enumerate(SCALARS)], hl.Func("out")
    out[x] = hl.mux(x, [hl.f64(each) for each in scalars])
    return out, scalars


def staged_echo():
    scalars = [hl.Param(type_, f"s{n}") for n, type_ in enumerate(SCALARS)]
    state = hl.Param(hl.Handle(), "state")
    # Narrowed here, so that the upper bits of their registers are not clean by luck.
    narrowed = [hl.cast(each.type(), scalars[7] >> 8) for each in scalars[1:5]]
    passed = [hl.Expr(state), hl.Expr(scalars[0]), *narrowed, *map(hl.Expr, scalars[5:])]
    return extern("echo_stage", passed, hl.Float(64), 1), [state, *scalars]


def split():
    src, out = image(), hl.Func("out")
    out[x, y] = (hl.u8(src[x, y]), src[x, y] < 0, hl.f64(src[x, y]) / 4)
    return out, [src]


def negate(dimensions):
    index = tuple(hl.Var(f"v{n}") for n in range(dimensions))
    src, out = hl.ImageParam(hl.Int(16), dimensions, "src"), hl.Func("out")
    out[index] = -src[index]
    return out, [src]


def shifted(name="shift_stage", parallel=False):
    """out(x, y) = src(x + 2, y) * gain + 1, where the stage does all but the addition."""
    src, gain, out = image(), hl.Param(hl.Int(8), "gain"), hl.Func("out")
    stage = extern(name, [src, hl.Expr(gain)])
    out[x, y] = stage[x, y] + 1
    if parallel:
        stage.compute_at(out.parallel(y), y)
    else:
        stage.compute_root()
    return out, [src, gain]


def forked():
    """The stage runs in a task of its own, which is started by another."""
    src, gain, out = image(), hl.Param(hl.Int(8), "gain"), hl.Func("out")
    stage = extern("shift_stage", [src, hl.Expr(gain)])
    out[x, y] = stage[x, y] + 1
    stage.compute_at(out.parallel(y), x).store_at(out, y).async_()
    return out, [src, gain]


def two_stages():
    """A stage with a Tuple output and an embedded input, which feeds another."""
    table = hl.Buffer(hl.Int(32), [8, 8], "table")
    table.fill(100)
    src, first, out = image(), hl.Func("first"), hl.Func("out")
    pair = extern("pair_stage", [src, table], [hl.Int(32), hl.Int(32)]).compute_root()
    first[x, y] = pair[x, y][0] * pair[x, y][1]
    second = extern("shift_stage", [first.compute_root(), hl.i8(2)]).compute_root()
    out[x, y] = second[x, y]
    return out, [src]


def on_device():
    out, arguments = gradient()
    out.gpu_tile(x, y, hl.Var("xi"), hl.Var("yi"), 2, 2)
    return out, arguments


HOST = hl.get_host_target()
BARE = f"{'-'.join(str(HOST).split('-')[:3])}-no_runtime"
MANGLED = f"{BARE}-c_plus_plus_name_mangling"

# The function's name, its generator, and its target.
MODULES = {
    "gradient": (gradient, BARE),
    "with_context": (gradient, f"{BARE}-user_context"),
    "no_query": (gradient, f"{BARE}-no_bounds_query"),
    "echo": (echo, BARE),
    "staged_echo": (staged_echo, BARE),
    "split": (split, BARE),
    "negate0": (lambda: negate(0), BARE),
    "negate4": (lambda: negate(4), BARE),
    "negate5": (lambda: negate(5), BARE),
    "shifted": (shifted, BARE),
    "shifted_rows": (lambda: shifted(parallel=True), f"{BARE}-user_context"),
    "forked": (forked, f"{BARE}-user_context"),
    "shifted_unchecked": (shifted, f"{BARE}-no_asserts"),
    "two_stages": (two_stages, BARE),
    "app::shifted": (lambda: shifted("app::stages::shift"), f"{MANGLED}-user_context"),
    "on_device": (on_device, f"{BARE}-opencl"),
    "with_runtime": (shifted, BARE.removesuffix("-no_runtime")),
    "for_x86_32": (shifted, "x86-32-linux-no_runtime"),
    "for_arm_32": (shifted, "arm-32-linux-no_runtime"),
    "for_arm_64": (shifted, "arm-64-osx-no_runtime"),
    "win::shifted": (
        lambda: shifted("app::stages::shift"),
        "x86-64-windows-no_runtime-c_plus_plus_name_mangling",
    ),
}


def generate(name, path):
    generator, target = MODULES[name]
    out, arguments = generator()
    out.compile_to_llvm_assembly(str(path), arguments, name, hl.Target(target))


def generate_runtime(path):
    hl.compile_standalone_runtime(str(path), hl.Target(BARE.replace("no_runtime", "opencl")))
