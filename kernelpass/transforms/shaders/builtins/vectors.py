"""TODO"""

from kernelpass.transforms.shaders.builtins.call import Table

RULES = Table()
