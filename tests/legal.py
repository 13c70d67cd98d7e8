"""What `legalize-for-spirv` promises, checked on the text alone, and a run before and after."""

import ctypes
import re

import kernelpass
from tests.jit import Jit
from tests.support import rewrite

PASS = "legalize-for-spirv"
HOST = 'target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"\n'
_ALLOWED_INTRINSICS = (
    "abs|[su]m(?:in|ax)|ctpop|ctlz|cttz|lifetime|dbg|experimental.noalias|memcpy.p|memset.p"
    "|fmuladd|fma|fabs|sqrt|m(?:in|ax)num|round|rint|floor|ceil|trunc|copysign|frexp|ldexp|sin|cos"
)
_UNFIT = {
    "integer": r"\bi(?!(?:1|8|16|32|64)\b)\d+\b",
    "vector": r"<(?!(?:2|3|4|8|16) x (?:i\d+|half|float|double)>)\d+ x ",
    "boolean": r"\b(?:load|store|alloca|bitcast|add|sub|mul|[su]div|[su]rem|shl|[la]shr|switch|[su]itofp)(?: \w+)*? (?:<\d+ x )?i1\b(?!\*)",
    "choice": r"\bfreeze\b|select (?:\w+ )*?i1 [^,]+, [<{[]",
    "intrinsic": rf"@llvm\.(?!{_ALLOWED_INTRINSICS})",
    "atomic": r"atomicrmw (?:volatile )?(?:nand|f\w+|u\w+_\w+)",
}


def legalized(text):
    """The verified output, which a second run leaves alone."""
    output = rewrite(text, PASS)
    assert rewrite(output, PASS) == output
    # A named type that nothing uses does no harm.
    code = re.sub(r"(?m)^(?:%\S+ = type|target|!|attributes).*|;.*", "", output)
    for what, expression in _UNFIT.items():
        found = re.search(f".*(?:{expression}).*", code)
        assert not found, f"{what}: {found[0]}"
    for function in kernelpass.parse(output).functions:
        for phi in (each for block in function.blocks for each in block.phis):
            assert len(set(phi.operands[1::2])) == len(phi.operands[1::2])
    return output


class Pair:
    """A module before and after, with `void @f(ptr %in, ptr %out)`."""

    def __init__(self, text):
        self.output = legalized(text)
        self._jits = [Jit(each) for each in (text, self.output)]

    def results(self, given, size, name="f"):
        """Both leave the same bytes, in and around the `size` that they may write."""
        found = []
        for jit in self._jits:
            source = ctypes.create_string_buffer(given, len(given))
            target = ctypes.create_string_buffer(b"\xa5" * (size + 32), size + 32)
            jit.function(name, None, ctypes.c_void_p, ctypes.c_void_p)(
                source, ctypes.addressof(target) + 16
            )
            found.append(target.raw + source.raw)
        assert found[1] == found[0]
        return found[0][16 : 16 + size]
