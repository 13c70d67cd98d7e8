"""This harness runs rows that write an image. Each work-item writes its operand to one pixel.

The reference of such a row takes one channel, and returns what the image then holds.
"""

import numpy as np

from tests.emit.values import kernels
from tests.emit.values.collective import random_operands

PIXEL_COUNT = 24


def mismatches(device, rows):
    """Yield each row that leaves wrong pixels, with a description of them."""
    inputs = {row: random_operands(row, PIXEL_COUNT) for row in rows}
    for image in kernels.all_arguments(rows).values():
        image.pixels[...] = 0
    kernels.run(device, inputs, kernels.Grid((PIXEL_COUNT,), (1,)))
    for row in rows:
        (image,) = row.arguments.values()
        actual = np.reshape(image.pixels, (PIXEL_COUNT, 4)).tolist()
        expected = [list(map(row.reference, texel)) for (texel,) in inputs[row]]
        if actual != expected:
            yield row, f"the image holds {actual}, not {expected}"
