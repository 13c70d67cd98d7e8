"""Generated programs compute the same before and after each pass."""

from ctypes import c_int, c_void_p

from hypothesis import given, settings, strategies as st

from tests.jit import Jit
from tests.support import assemble, rewrite

OPERATIONS = ("add", "sub", "mul", "xor", "and")
STEPS = ("arithmetic", "repeat", "call", "call", "memory", "slot", "branch", "loop", "early")


class FunctionWriter:
    """Writes `i32 f(i32 x, i32* noalias p, i32* noalias q)`, in which every step has an effect."""

    def __init__(self, draw, callees, pointer):
        self.draw, self.callees, self.pointer = draw, callees, pointer
        self.is_numbered = draw(st.booleans())
        self.count = self.labels = 0
        self.lines, self.block, self.values = ["entry:"], "entry", ["%x", "3"]

    def pick(self, options):
        return self.draw(st.sampled_from(options))

    def emit(self, text):
        name = f"%{self.count}" if self.is_numbered else f"%v.{self.count}"
        self.count += 1
        self.lines.append(f"  {name} = {text}")
        return name

    def label(self):
        self.labels += 1
        return f"b{self.labels}"

    def enter(self, block, terminator):
        self.lines += [f"  {terminator}", f"{block}:"]
        self.block = block

    def steps(self, depth):
        for _ in range(self.draw(st.integers(1, 4 - depth))):
            value = getattr(self, self.pick(STEPS if depth < 2 else STEPS[:6]))(depth + 1)
            self.values.append(self.emit(f"add i32 {value}, {self.values[-1]}"))
        return self.values[-1]

    def arithmetic(self, _):
        left, right = self.pick(self.values), self.pick(self.values)
        return self.emit(f"{self.pick(OPERATIONS)} i32 {left}, {right}")

    def repeat(self, _):
        operands = self.pick(["%x, 5", "5, %x"])
        return self.emit(f"{self.pick(OPERATIONS[:2])} i32 {operands}")

    def call(self, depth):
        if not self.callees:
            return self.memory(depth)
        first, second = self.pick([("%p", "%q"), ("%q", "%p")])
        arguments = f"i32 {self.pick(self.values)}, {self.pointer} {first}, {self.pointer} {second}"
        return self.emit(
            f"{self.pick(['', 'tail '])}call i32 @{self.pick(self.callees)}({arguments})"
        )

    def memory(self, _):
        self.lines.append(
            f"  store i32 {self.values[-1]}, {self.pointer} {self.pick(['%p', '%q'])}"
        )
        return self.emit(f"load i32, {self.pointer} {self.pick(['%p', '%q'])}")

    def slot(self, _):
        """A pointer goes through the stack, which is dynamic outside the entry block."""
        pointer = self.pointer
        twice = "ptr" if pointer == "ptr" else "i32**"
        slot = self.emit(f"alloca {pointer}{self.pick(['', ', i32 2'])}")
        self.lines.append(f"  store {pointer} %p, {twice} {slot}")
        if self.pick([False, True]):
            chosen = self.emit(f"select i1 {self.condition()}, {pointer} %p, {pointer} %q")
            self.lines.append(f"  store {pointer} {chosen}, {twice} {slot}")
        loaded = self.emit(f"load {pointer}, {twice} {slot}")
        self.lines.append(f"  store i32 {self.values[-1]}, {pointer} {loaded}")
        return self.emit(f"load i32, {pointer} %q")

    def condition(self):
        return self.emit(f"trunc i32 {self.pick(self.values)} to i1")

    def nested(self, depth):
        known = list(self.values)
        value, self.values = self.steps(depth), known
        return value

    def branch(self, depth):
        start, then, end = self.block, self.label(), self.label()
        self.enter(then, f"br i1 {self.condition()}, label %{then}, label %{end}")
        value, last = self.nested(depth), self.block
        self.enter(end, f"br label %{end}")
        return self.emit(f"phi i32 [ {value}, %{last} ], [ %x, %{start} ]")

    def loop(self, depth):
        start, head, latch, end = self.block, self.label(), self.label(), self.label()
        self.enter(head, f"br label %{head}")
        again = self.emit(f"phi i1 [ true, %{start} ], [ false, %{latch} ]")
        value = self.nested(depth)
        self.enter(latch, f"br label %{latch}")
        self.enter(end, f"br i1 {again}, label %{head}, label %{end}")
        return value

    def early(self, depth):
        leave, stay = self.label(), self.label()
        self.enter(leave, f"br i1 {self.condition()}, label %{leave}, label %{stay}")
        self.enter(stay, f"ret i32 {self.nested(depth)}")
        return "1"


@st.composite
def programs(draw):
    version = draw(st.sampled_from([14, 16, 19, 22]))
    pointer = "i32*" if version == 14 else "ptr"
    names, functions = [], []
    for index in range(draw(st.integers(2, 4))):
        writer = FunctionWriter(draw, names[-2:], pointer)
        result = writer.steps(0)
        linkage = draw(st.sampled_from(["", "internal", "internal", "linkonce_odr"]))
        hint = draw(st.sampled_from(["", "", "alwaysinline", "noinline"]))
        restrict = draw(st.sampled_from(["", "noalias"]))
        parameters = f"i32 %x, {pointer} {restrict} %p, {pointer} {restrict} %q"
        header = f"define {linkage} i32 @f{index}({parameters}) {hint} {{"
        functions.append("\n".join([header, *writer.lines, f"  ret i32 {result}", "}"]))
        names.append(f"f{index}")
    kernel = f"""define spir_kernel void @k(i32 %x, {pointer} %p) {{
  %q = getelementptr i32, {pointer} %p, i64 1
  %a = call i32 @{names[-1]}(i32 %x, {pointer} %p, {pointer} %q)
  %b = call i32 @{names[-1]}(i32 %a, {pointer} %q, {pointer} %p)
  %out = getelementptr i32, {pointer} %p, i64 2
  store i32 %b, {pointer} %out
  ret void
}}"""
    return version, "\n".join(draw(st.permutations([*functions, kernel])))


def outcomes(text, optimize=False):
    kernel = Jit(text, optimize=optimize).function("k", None, c_int, c_void_p)
    found = []
    for x in (0, 1, 6, -77):
        cells = (c_int * 3)(11, 24, 0)
        kernel(x, cells)
        found.append(list(cells))
    return found


@settings(max_examples=max(25, settings.default.max_examples // 4))
@given(programs())
def test_every_pass_keeps_the_results(program):
    version, text = program
    expected = outcomes(text)
    for pipeline in (
        "inline-calls",
        "inline-entry-points",
        "always-inline,cse",
        "wrap-calls<f0=w;w=v>,inline-calls<callee=f1;callee=f0>",
    ):
        output = rewrite(text, pipeline)
        assemble(version, output)
        assert outcomes(output) == expected, pipeline
        if pipeline.startswith("inline"):
            assert outcomes(output, optimize=True) == expected, pipeline
