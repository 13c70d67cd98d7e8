"""Random code over odd widths and lengths leaves the same memory."""

import multiprocessing

from hypothesis import assume, given, strategies as st

from tests.jit import Jit
from tests.legal import HOST, Pair

WIDTHS = (1, 2, 3, 7, 8, 12, 16, 24, 32, 33, 64, 65, 96, 128)
LENGTHS = (0, 0, 1, 2, 3, 4, 5, 7, 8, 32)  # 0 is a scalar
SLOT = 1024


def spell(shape):
    bits, lanes = shape
    return f"<{lanes} x i{bits}>" if lanes else f"i{bits}"


class Program:
    """Each step stores its result, widened to whole bytes."""

    def __init__(self, random):
        self.random, self.lines, self.helpers, self.values = random, [], [], {}
        self.count = self.stored = 0
        self.block = "entry"

    def fresh(self):
        self.count += 1
        return f"v{self.count}"

    def emit(self, code):
        name = f"%{self.fresh()}"
        self.lines.append(f"{name} = {code}")
        return name

    def shape(self):
        return self.random.choice(WIDTHS), self.random.choice(LENGTHS)

    def constant(self, shape, most=None):
        numbers = [self.random.randrange(most or 1 << shape[0]) for _ in range(shape[1] or 1)]
        return (
            f"<{', '.join(f'i{shape[0]} {each}' for each in numbers)}>"
            if shape[1]
            else str(numbers[0])
        )

    def value(self, shape):
        if self.random.random() < 0.15:
            return self.constant(shape)
        if shape in self.values and self.random.random() < 0.7:
            return self.random.choice(self.values[shape])
        at = self.emit(f"getelementptr i8, ptr %in, i64 {self.random.randrange(SLOT)}")
        whole = (-(-shape[0] // 8) * 8, shape[1])
        loaded = self.emit(f"load {spell(whole)}, ptr {at}, align 1")
        return (
            loaded
            if whole == shape
            else self.emit(f"trunc {spell(whole)} {loaded} to {spell(shape)}")
        )

    def typed(self, shape):
        return f"{spell(shape)} {self.value(shape)}"

    def keep(self, shape, value):
        self.values.setdefault(shape, []).append(value)
        whole = (-(-shape[0] // 8) * 8, shape[1])
        if whole != shape:
            value = self.emit(f"sext {spell(shape)} {value} to {spell(whole)}")
        at = self.emit(
            f"getelementptr i8, ptr %out, i64 {self.stored * SLOT + self.random.randrange(8)}"
        )
        self.lines.append(f"store {spell(whole)} {value}, ptr {at}, align 1")
        self.stored += 1

    def step(self):
        shape = self.random.choice([self.shape(), *self.values])
        kinds = [self.arithmetic, self.comparison, self.resizing, self.regrouping, self.choice]
        kinds += [self.lanes, self.through_memory, self.through_a_call, self.through_blocks]
        self.keep(*self.random.choice(kinds)(shape))

    def arithmetic(self, shape):
        opcode = self.random.choice(["add", "sub", "mul", "xor", "shl", "lshr", "ashr"])
        right = self.constant(shape, shape[0]) if "sh" in opcode else self.value(shape)
        return shape, self.emit(f"{opcode} {self.typed(shape)}, {right}")

    def comparison(self, shape):
        predicate = self.random.choice(["eq", "ult", "uge", "slt", "sgt"])
        return (1, shape[1]), self.emit(
            f"icmp {predicate} {self.typed(shape)}, {self.value(shape)}"
        )

    def resizing(self, shape):
        other = (self.random.choice([each for each in WIDTHS if each != shape[0]]), shape[1])
        opcode = "trunc" if other < shape else self.random.choice(["zext", "sext"])
        return other, self.emit(f"{opcode} {self.typed(shape)} to {spell(other)}")

    def regrouping(self, shape):
        total = shape[0] * (shape[1] or 1)
        others = [
            (bits, total // bits) for bits in WIDTHS if total % bits == 0 and total // bits <= 32
        ]
        if shape[1]:  # between other vectors, LLVM's own code is wrong
            others = [each for each in others if (shape[0] * each[0]).bit_count() == 1] or [shape]
        other = self.random.choice(others + [(total, 0)] * (total <= 256))
        return other, self.emit(f"bitcast {self.typed(shape)} to {spell(other)}")

    def choice(self, shape):
        condition = self.typed((1, self.random.choice([0, shape[1]])))
        chosen = self.emit(f"select {condition}, {self.typed(shape)}, {self.typed(shape)}")
        return shape, self.emit(f"freeze {spell(shape)} {chosen}")

    def lanes(self, shape):
        shape, lane = (shape[0], shape[1] or 5), (shape[0], 0)
        index = "i8 " + self.emit(f"urem {self.typed((8, 0))}, {shape[1]}")
        match self.random.randrange(4):
            case 0:
                return lane, self.emit(f"extractelement {self.typed(shape)}, {index}")
            case 1:
                return shape, self.emit(
                    f"insertelement {self.typed(shape)}, {self.typed(lane)}, {index}"
                )
            case 2:
                name = self.random.choice(["add", "mul", "xor", "and", "smax", "umin"])
                return lane, self.emit(
                    f"call i{shape[0]} @llvm.vector.reduce.{name}.v{shape[1]}i{shape[0]}({self.typed(shape)})"
                )
        mask = (32, self.random.choice(LENGTHS) or 6)
        picks = f"{spell(mask)} {self.constant(mask, 2 * shape[1])}"
        return (shape[0], mask[1]), self.emit(
            f"shufflevector {self.typed(shape)}, {self.typed(shape)}, {picks}"
        )

    def struct(self, shape):
        other = self.shape()
        type_ = f"{{ {spell(other)}, [2 x {spell(shape)}] }}"
        first = self.emit(f"insertvalue {type_} zeroinitializer, {self.typed(other)}, 0")
        return type_, self.emit(f"insertvalue {type_} {first}, {self.typed(shape)}, 1, 1")

    def through_memory(self, shape):
        if self.random.random() < 0.5:
            type_, whole = self.struct(shape)
            slot = self.emit(f"alloca {type_}, align 16")
            self.lines.append(f"store {type_} {whole}, ptr {slot}, align 16")
        else:
            other, slot = self.shape(), f"@{self.fresh()}"
            type_, member = f"{{ {spell(other)}, [2 x {spell(shape)}] }}", spell(shape)
            members = ", ".join(f"{member} {self.constant(shape)}" for _ in range(2))
            self.helpers.append(
                f"{slot} = global {type_} {{ {spell(other)} {self.constant(other)}, [2 x {member}] [{members}] }}"
            )
        index = self.emit(f"and {self.typed((3, 0))}, 1")
        at = self.emit(f"getelementptr {type_}, ptr {slot}, i32 0, i32 1, i3 {index}")
        return shape, self.emit(f"load {spell(shape)}, ptr {at}, align 1")

    def through_a_call(self, shape):
        (type_, whole), name, member = self.struct(shape), f"@{self.fresh()}", spell(shape)
        self.helpers.append(f"""define internal {type_} {name}({type_} %a, {member} %b, i1 %c) {{
          %other = insertvalue {type_} %a, {member} %b, 1, 1
          %either = select i1 %c, {type_} %a, {type_} %other
          ret {type_} %either
        }}""")
        result = self.emit(
            f"call {type_} {name}({type_} {whole}, {self.typed(shape)}, {self.typed((1, 0))})"
        )
        return shape, self.emit(f"extractvalue {type_} {result}, 1, 1")

    def through_blocks(self, shape):
        key = (self.random.choice(WIDTHS), 0)
        first, second, chosen = self.value(shape), self.value(shape), self.typed(key)
        side, join = self.fresh(), self.fresh()
        cases = " ".join(f"i{key[0]} {case}, label %{join}" for case in range(2))
        self.lines += [
            f"switch {chosen}, label %{side} [ {cases} ]",
            f"{side}:",
            f"br label %{join}",
            f"{join}:",
        ]
        entries = f"[ {first}, %{self.block} ], " * 2
        self.block = join
        return shape, self.emit(f"phi {spell(shape)} {entries}[ {second}, %{side} ]")

    def text(self):
        body = "\n  ".join(self.lines)
        return HOST + "\n".join(
            [
                *self.helpers,
                f"define void @f(ptr %in, ptr %out) {{\nentry:\n  {body}\n  ret void\n}}",
            ]
        )


def llvm_compiles(text):
    """Its x86 back end aborts on a few odd vectors, and then there is nothing to compare with."""
    child = multiprocessing.get_context("fork").Process(target=Jit, args=(text,))
    child.start()
    child.join()
    return child.exitcode == 0


@given(st.randoms(use_true_random=True), st.integers(1, 6))
def test_the_same_memory(random, steps):
    program = Program(random)
    for _ in range(steps):
        program.step()
    assume(llvm_compiles(program.text()))
    pair = Pair(program.text())
    for data in (random.randbytes(2 * SLOT), bytes(random.choices(b"\0\0\1\xff", k=2 * SLOT))):
        assert len(pair.results(data, program.stored * SLOT)) == program.stored * SLOT
