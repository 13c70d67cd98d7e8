"""The opcodes of LLVM 14 to 22 in families, and the keywords that qualify them."""


def words(text: str) -> frozenset[str]:
    """Split `text` at white space into a set of keywords."""
    return frozenset(text.split())


BINARY = words("add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem")
CASTS = words(
    "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr"
    " bitcast addrspacecast"
)
COMPARISONS = words("icmp fcmp")
CALLS = words("call invoke callbr")
TERMINATORS = words(
    "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable"
)
EXCEPTION_PADS = words("landingpad catchpad cleanuppad catchswitch")
VECTOR_AND_AGGREGATE = words("extractelement insertelement shufflevector extractvalue insertvalue")
MEMORY = words("alloca load store fence cmpxchg atomicrmw va_arg")
# The result of a pure instruction depends on its operands alone.
PURE = BINARY | CASTS | COMPARISONS | VECTOR_AND_AGGREGATE | words("fneg select getelementptr")
ALL = PURE | CALLS | TERMINATORS | EXCEPTION_PADS | MEMORY | words("phi freeze")

PREDICATES = {
    "icmp": words("eq ne ugt uge ult ule sgt sge slt sle"),
    "fcmp": words("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"),
}
TAIL_MARKERS = words("tail musttail notail")
FAST_MATH_FLAGS = words("fast nnan ninf nsz arcp contract afn reassoc")
ORDERINGS = words("unordered monotonic acquire release acq_rel seq_cst")
