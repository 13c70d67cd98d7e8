"""This harness runs rows that print. The reference of such a row returns the line."""

from itertools import product

from tests.emit.values import kernels
from tests.emit.values.elementwise import operand_values


def mismatches(device, rows):
    """Yield each row that leaves out a line, with a description of it."""
    inputs = {row: list(product(*operand_values(row))) for row in rows}
    kernels.run(device, inputs, kernels.Grid((max(map(len, inputs.values())),), (1,)))
    printed = device.output().splitlines()
    for row in rows:
        for operands in inputs[row]:
            line = row.reference(*operands)
            if line not in printed:
                label = line.partition(" ")[0]
                others = sorted({other for other in printed if other.startswith(label)})
                yield row, f"{operands} does not print {line!r}; the lines are {others}"
