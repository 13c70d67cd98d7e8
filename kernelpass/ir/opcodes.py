"""The opcodes of LLVM 14 to 22, by family."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BINARY = _words("add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem")
CASTS = _words(
    "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr"
    " bitcast addrspacecast"
)
COMPARISONS = _words("icmp fcmp")
CALLS = _words("call invoke callbr")
TERMINATORS = _words(
    "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable"
)
EXCEPTION_PADS = _words("landingpad catchpad cleanuppad catchswitch")
VECTOR_AND_AGGREGATE = _words("extractelement insertelement shufflevector extractvalue insertvalue")
MEMORY = _words("alloca load store fence cmpxchg atomicrmw va_arg")
# Their result depends on their operands alone.
PURE = BINARY | CASTS | COMPARISONS | VECTOR_AND_AGGREGATE | _words("fneg select getelementptr")
ALL = PURE | CALLS | TERMINATORS | EXCEPTION_PADS | MEMORY | _words("phi freeze")

PREDICATES = {
    "icmp": _words("eq ne ugt uge ult ule sgt sge slt sle"),
    "fcmp": _words("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"),
}
TAIL_MARKERS = _words("tail musttail notail")
FAST_MATH_FLAGS = _words("fast nnan ninf nsz arcp contract afn reassoc")
ORDERINGS = _words("unordered monotonic acquire release acq_rel seq_cst")
