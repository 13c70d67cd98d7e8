"""The table of the math functions, with their bounds, references and hard arguments."""

from tests.accuracy import elementary

FUNCTIONS = [*elementary.FUNCTIONS]
