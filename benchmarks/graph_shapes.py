"""Generate modules for scaling.py on which a naive algorithm takes quadratic time.

Each module has one very long line, or a graph that is long or densely shared. Its generator takes
the number of repeated parts, and returns the module's text.
"""

SPIR = 'target triple = "spir64"\n'
GLOBAL_POINTER = "ptr addrspace(1)"


def void_function(name: str, *statements: str, prefix: str = "") -> str:
    body = "".join(f"  {statement}\n" for statement in statements)
    return f"define {prefix} void @{name}() {{\n{body}  ret void\n}}\n"


def phi_of(type_: str, constants: list[str]) -> str:
    """Return a kernel that selects one of `constants`, with a phi that is all on one line."""
    cases = []
    blocks = []
    incoming = ["[ poison, %entry ]"]
    for number, constant in enumerate(constants):
        cases.append(f"    i32 {number}, label %case{number}\n")
        blocks.append(f"case{number}:\n  br label %join\n")
        incoming.append(f"[ {constant}, %case{number} ]")
    return f"""{SPIR}define spir_kernel void @select({GLOBAL_POINTER} %out, i32 %key) {{
entry:
  switch i32 %key, label %join [
{"".join(cases)}  ]
{"".join(blocks)}join:
  %chosen = phi {type_} {", ".join(incoming)}
  store {type_} %chosen, {GLOBAL_POINTER} %out
  ret void
}}
"""


def float_phi(count: int) -> str:
    """Return a phi of floats in LLVM 23's syntax, whose type is only at the start of the line."""
    return phi_of("float", [f"f0x{0x3F800000 + number:X}" for number in range(count)])


def splat_phi(count: int) -> str:
    """Return a phi of `splat` constants, which must be expanded for older LLVM versions."""
    return phi_of("<2 x i64>", [f"splat (i64 {number})" for number in range(count)])


def loop_nest(depth: int) -> str:
    """Return nested loops whose dominance frontiers contain the headers of all the outer loops."""
    lines = ["define i32 @count(i1 %again) {", "%sum = alloca i32", "store i32 0, ptr %sum"]
    for level in range(depth):
        lines += (f"br label %header{level}", f"header{level}:")
    for level in reversed(range(depth)):
        lines += (
            f"%old{level} = load i32, ptr %sum",
            f"%new{level} = add i32 %old{level}, {level}",
            f"store i32 %new{level}, ptr %sum",
            f"br i1 %again, label %header{level}, label %exit{level}",
            f"exit{level}:",
        )
    lines += ("%result = load i32, ptr %sum", "ret i32 %result", "}")
    return "\n".join(lines)


def idle_loop_nest(depth: int) -> str:
    """Return nested loops that store the value they load, so that each phi in turn is redundant."""
    lines = ["define i32 @wait(i1 %again) {", "%slot = alloca i32", "store i32 0, ptr %slot"]
    for level in range(depth):
        lines += (f"br label %header{level}", f"header{level}:")
    lines += ("%value = load i32, ptr %slot", "store i32 %value, ptr %slot")
    for level in reversed(range(depth)):
        lines += (f"br i1 %again, label %header{level}, label %exit{level}", f"exit{level}:")
    lines += ("ret i32 %value", "}")
    return "\n".join(lines)


def constructor_list(count: int) -> str:
    """Return an `llvm.global_ctors` that lists `@setup0`, `@setup1` and so on."""
    entry = "{ i32, ptr, ptr }"
    entries = (f"{entry} {{ i32 101, ptr @setup{number}, ptr null }}" for number in range(count))
    return f"@llvm.global_ctors = appending global [{count} x {entry}] [{', '.join(entries)}]\n"


def constructor_chain(count: int) -> str:
    """Return a module where `@root` needs the first constructor, and each one needs the next."""
    parts = [constructor_list(count), f"@state{count} = global i64 1\n"]
    parts.append(void_function("root", "load volatile i64, ptr @state0"))
    for number in range(count):
        copy = f"%value = load i64, ptr @state{number + 1}", f"store i64 %value, ptr @state{number}"
        parts += (f"@state{number} = global i64 0\n", void_function(f"setup{number}", *copy))
    return "".join(parts)


def constructors_share_code(count: int) -> str:
    """Return constructors that all call one long chain of functions that `@root` does not need."""
    parts = [constructor_list(count), void_function("root"), void_function(f"step{count}")]
    for number in range(count):
        parts.append(void_function(f"setup{number}", "call void @step0()"))
        parts.append(void_function(f"step{number}", f"call void @step{number + 1}()"))
    return "".join(parts)


def weak_aliases(count: int) -> str:
    """Return weak functions and aliases, which all collide if the module is linked with itself."""
    parts = []
    for number in range(count):
        parts.append(void_function(f"target{number}", prefix="weak"))
        parts.append(f"@alias{number} = weak alias void (), ptr @target{number}\n")
    return "".join(parts)


def kernels_share_code(count: int) -> str:
    """Return kernels that each reach every helper function, and through the helpers a variable."""
    calls = [f"call spir_func void @leaf{number}()" for number in range(count)]
    parts = [SPIR, "@flag = addrspace(1) global i8 0\n"]
    parts.append(void_function("hub", *calls, prefix="spir_func"))
    store = f"store i8 1, {GLOBAL_POINTER} @flag"
    call = "call spir_func void @hub()"
    for number in range(count):
        parts.append(void_function(f"leaf{number}", store, prefix="spir_func"))
        parts.append(void_function(f"kernel{number}", call, prefix="spir_kernel"))
    return "".join(parts)


def pointer_chain(length: int) -> str:
    """Return global variables that are each initialized with the address of the next variable."""
    store = f"store {GLOBAL_POINTER} null, {GLOBAL_POINTER} @link0"
    parts = [SPIR, void_function("cut", store, prefix="spir_kernel")]
    for number in range(length):
        parts.append(f"@link{number} = addrspace(1) global {GLOBAL_POINTER} @link{number + 1}\n")
    parts.append(f"@link{length} = addrspace(1) global {GLOBAL_POINTER} null\n")
    return "".join(parts)
