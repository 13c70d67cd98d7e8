"""Which declared symbols may lead to state that a library keeps between calls."""

from __future__ import annotations

import re

from kernelpass.ir import Function, GlobalValue

_MATHEMATICS = (
    "a?(?:sin|cos|tan)h?|atan2|sqrt|cbrt|hypot|pow|exp(?:2|10|m1)?|log(?:2|10|1p)?|erfc?|fabs|floor"
    "|ceil|round|trunc|fmod|fmin|fmax|fma|ldexp|frexp|modf"
)
# No result of these depends on who called the library before.
_STATELESS = re.compile(
    rf"(?:{_MATHEMATICS})[fl]?|(?:m|c|re)alloc|free|mem(?:cpy|move|set|cmp|chr)|bcmp|abort"
    r"|str(?:len|n?cmp|n?cpy|r?chr)|__(?:dso_handle|stack_chk_fail|assert_fail|gxx_personality_v0)"
    # LLVM's intrinsics; C++'s exceptions, `new`, `delete`, type information, strings and trees
    r"|(?:llvm\.|__cxa_|_Unwind_|_ZSt\d+__throw_|_ZSt9terminate|_Zn[wa]|_Zd[la]|_ZT[VIS]"
    r"|_ZNK?St\d+(?:exception|runtime_error|logic_error|out_of_range|invalid_argument)"
    r"|_ZNK?St7__cxx1112basic_string|_ZNSaIcE|_ZSt\d+_Rb_tree_).*"
)


def is_stateless(value: GlobalValue) -> bool:
    if isinstance(value, Function):
        effects = value.attributes.memory_effects()
        if effects["other"] == effects["inaccessiblemem"] == "none":
            return True
    return bool(_STATELESS.fullmatch(value.name))
