"""Each row of the table of versions, against the assemblers on both sides of its boundary."""

import pytest

import kernelpass
from kernelpass.ir import CHANGES, NEWEST_VERSION, OLDEST_VERSION
from tests.passes.versions.examples import EXAMPLES
from tests.support import assembles


def converted(example, version, verify=True):
    module = kernelpass.parse(example.text)
    module.state_version(example.reader)
    kernelpass.run(module, f"convert-version<{version}>", verify=verify)
    return str(module)


def test_every_row_has_an_example_at_its_boundary():
    def has_example(row):
        is_added = row.first > OLDEST_VERSION
        assert is_added != (row.last < NEWEST_VERSION)
        boundary = (row.first, row.first - 1) if is_added else (row.last, row.last + 1)
        texts = (example.text for example in EXAMPLES if example[:2] == boundary)
        return any(any(row.matches(text)) for text in texts)

    assert [row.spelling for row in CHANGES if not has_example(row)] == []


@pytest.mark.parametrize(
    "example", EXAMPLES, ids=lambda example: f"{example.reader}-{example.other}"
)
def test_an_example_crosses_its_boundary(example):
    assert assembles(example.reader, example.text)
    assert assembles(example.other, example.text) == example.is_misread
    # LLVM 22 cannot verify the `callbr` of LLVM 14.
    assert converted(example, example.reader, verify="callbr" not in example.text) == example.text
    if example.refusal:
        with pytest.raises(kernelpass.KernelpassError) as raised:
            converted(example, example.other, verify=False)
        assert example.refusal in raised.value.message
        assert raised.value.line
    else:
        text = converted(example, example.other)
        assert text == (example.expected or text)
        assert assembles(example.other, text)
