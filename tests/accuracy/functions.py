"""The table of the math functions, with their bounds, references and hard arguments."""

from tests.accuracy import arithmetic, elementary, geometry, inverses, special

TESTED_FUNCTIONS = [
    *elementary.FUNCTIONS,
    *inverses.FUNCTIONS,
    *special.FUNCTIONS,
    *arithmetic.FUNCTIONS,
    *geometry.FUNCTIONS,
]
FUNCTIONS = [*TESTED_FUNCTIONS, *arithmetic.SIMPLE_FUNCTIONS]
