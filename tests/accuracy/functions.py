"""The table of the math functions, with their bounds, references and hard arguments."""

from tests.accuracy import arithmetic, elementary, geometry, inverses, special

FUNCTIONS = [
    *elementary.FUNCTIONS,
    *inverses.FUNCTIONS,
    *special.FUNCTIONS,
    *arithmetic.FUNCTIONS,
    *arithmetic.SIMPLE_FUNCTIONS,
    *geometry.FUNCTIONS,
]
