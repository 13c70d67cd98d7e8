"""Properties over many layouts, edits and mutations of our own samples."""

import contextlib
import ctypes
import re

from hypothesis import example, given, strategies as st

import kernelpass
from kernelpass import KernelpassError, ir
from kernelpass.ir.module.check import check
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import COMMENT, SPACE_OR_COMMENT, STRING, TOKEN, pattern
from kernelpass.pipeline.registry import Registry
from tests.jit import Jit
from tests.samples import NAMES, expected_on_jit, run_on_jit
from tests.support import SAMPLES, data, reprinted, rewrite

LOOP, EVERY_INSTRUCTION = data("loop.ll"), data("every_instruction.ll")
SAMPLE_TEXTS = {name: (SAMPLES / f"{name}.ll").read_text() for name in NAMES}
GAPS = [" ", "\n", "\t ", "\r\n", ' ; } %0 @bonus "define\n', " /* { %x ; */ ", "\n\n  "]
PIPELINES = [
    "physical-pointer-args",
    "physical-pointer-args<no-inline>",
    "normalize-global-variables",
    "physical-pointer-args<no-inline>,inline-calls,cse",
    "physical-pointer-args<no-inline>,inline-entry-points",
    "always-inline,lossless-cast,lower-log",
    "wrap-calls<_Z13get_global_idj=traced>",
]


def tokens_of(text):
    return [token for token in pattern(rf"{SPACE_OR_COMMENT}({TOKEN}|\Z)").findall(text) if token]


def laid_out_anew(text, random):
    """The same module with other white space, comments, and names in needless quotes."""
    pieces = []
    for token in tokens_of(text):
        if re.fullmatch(r"[%@][A-Za-z_][\w.]*", token) and random.random() < 0.2:
            token = (
                f'{token[0]}"\\{ord(token[1]):02X}{token[2:]}"'
                if random.random() < 0.5
                else f'{token[0]}"{token[1:]}"'
            )
        pieces += [token, random.choice(GAPS) if random.random() < 0.5 else " "]
    return "".join(pieces)


def as_llvm_prints(text):
    module = kernelpass.parse(text)
    kernelpass.run(module, "strip")
    return str(module)


@given(st.sampled_from(NAMES), st.sampled_from(PIPELINES), st.randoms(use_true_random=True))
def test_layout_never_changes_what_a_pass_computes(name, pipeline, random):
    text = laid_out_anew(SAMPLE_TEXTS[name], random)
    output = as_llvm_prints(rewrite(text, pipeline))
    assert output == as_llvm_prints(rewrite(SAMPLE_TEXTS[name], pipeline))
    assert run_on_jit(output, name) == expected_on_jit(name)


@given(st.randoms(use_true_random=True))
def test_layout_never_changes_what_is_parsed(random):
    def summary(text):
        functions = kernelpass.parse(text).functions
        return [
            (each.opcode, each.type, each.flags, len(each.operands))
            for function in functions
            for each in function.instructions
        ]

    assert summary(laid_out_anew(EVERY_INSTRUCTION, random)) == summary(EVERY_INSTRUCTION)


def edit(module, choices):
    """One random edit that keeps what the module computes."""
    function = choices.draw(
        st.sampled_from([each for each in module.functions if not each.is_declaration])
    )
    instruction = choices.draw(st.sampled_from(function.instructions))
    name = choices.draw(st.sampled_from(["", "", "x", "7", 'a "b"', "é;"]))
    is_phi = instruction.opcode == "phi"
    match choices.draw(
        st.sampled_from(
            ["copy", "dead", "split", "rename", "label", "erase", "note", "sink", "global"]
        )
    ):
        case "copy" if instruction.type == ir.I32:
            copy = ir.Builder.after(instruction).binary("or", instruction, 0, name)
            instruction.replace_uses_with(copy, where=lambda user: user is not copy)
        case "dead" if not is_phi:
            ir.Builder.before(instruction).freeze(function.arguments[0], name)
        case "split" if not is_phi:
            instruction.block.split(instruction, name)
        case "rename" if instruction.type != ir.VOID:
            instruction.name = name
        case "label":
            choices.draw(st.sampled_from([instruction.block, *function.arguments])).name = name
        case "erase" if instruction.opcode in ("or", "freeze"):
            instruction.replace_with(instruction.operands[0])
        case "note":
            instruction.metadata["note"] = module.metadata.tuple([name])
        case "sink" if instruction.opcode == "freeze":
            instruction.move_before(function.blocks[-1].terminator)
        case "global":
            value = choices.draw(
                st.sampled_from(
                    [
                        each
                        for each in (*module.functions, *module.global_variables)
                        if each.name != "f"
                    ]
                )
            )
            value.name = name and module.fresh_name(name)


@given(st.data(), st.integers(1, 25), st.none() | st.randoms(use_true_random=True))
def test_valid_edits_leave_a_valid_module(choices, count, random):
    module = kernelpass.parse(laid_out_anew(LOOP, random) if random else LOOP)
    for _ in range(count):
        edit(module, choices)
        check(module)
        if choices.draw(st.booleans()):
            str(module)
    kernelpass.run(module, "verify")
    assert Jit(str(module)).function("f", ctypes.c_int32, ctypes.c_int32)(5) == 32
    for function in kernelpass.parse(str(module)).functions:
        values = [
            *function.arguments,
            *(each for block in function.blocks for each in (block, *block.instructions)),
        ]
        numbers = [each.reference for each in values if not each.name and each.type != ir.VOID]
        assert numbers == [f"%{number}" for number in range(len(numbers))]


SEEDS = [
    *SAMPLE_TEXTS.values(),
    EVERY_INSTRUCTION,
    data("calling_kernels.ll"),
    data("declared_kernel.ll").replace("SECOND", "null"),
    data("typed_kernel.ll").replace("ALLOCATED", "i8"),
]
FRAGMENTS = sorted(
    {token for seed in SEEDS for token in tokens_of(seed)} | set('"%@!#$^;\\\0\r\udcff')
)


@st.composite
def mutants(draw):
    random = draw(st.randoms(use_true_random=True))
    pieces = re.split(r"(\s+|[,(){}\[\]])", random.choice(SEEDS))
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces))
        fresh = random.choice(
            [
                [],
                [random.choice(FRAGMENTS)],
                [random.choice(pieces)],
                [pieces[at][:-1]],
                [random.choice("0919") * 30],
            ]
        )
        pieces[
            at : at + random.choice([0, 1, 1, 1, 2, 8, len(pieces) * (random.random() < 0.1)])
        ] = fresh
        pieces.append("")
    return "".join(pieces)


@given(mutants())
def test_the_parser_reads_a_mutant_losslessly_or_refuses_it(text):
    with contextlib.suppress(KernelpassError):
        assert str(kernelpass.parse(text)) == text
        reprinted(text)


@given(mutants(), st.sampled_from(PIPELINES))
def test_a_mutant_gives_verified_output_or_an_error(text, pipeline):
    try:
        module = kernelpass.parse(text)
        kernelpass.run(module, pipeline)
    except KernelpassError as error:
        assert "fault in kernelpass" not in error.message
        assert "the input is valid" not in error.message
    else:
        kernelpass.run(kernelpass.parse(str(module)), "verify")


WORDS = [
    *"<>(),;= :",
    "verify",
    "function",
    "physical-pointer-args",
    "skip",
    "no-inline",
    "default",
    "O2",
    "dce",
    "k",
    "0",
    ".",
    "é",
]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join) | st.text(max_size=20))
def test_any_pipeline_text_gives_passes_or_an_error(text):
    with contextlib.suppress(KernelpassError):
        assert all(step.name.partition("<")[0] in text for step in Registry().build(text))


@given(
    st.lists(st.sampled_from(["x", '"', ";", "\n", "\r", "/*", "*/", " ", "/"]), max_size=14).map(
        "".join
    )
)
@example(';"\r";\nx"')
def test_searching_finds_what_tokenising_would(text):
    expected = [
        match.start() for match in pattern(f"{STRING}|{COMMENT}|(x)").finditer(text) if match[1]
    ]
    assert [match.start() for match in scan.matches(pattern("x"), text)] == expected
