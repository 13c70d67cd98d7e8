"""These rows run LLVM's terminators, `phi` and `call`."""

from math import gcd

from tests.emit.values.number_types import BOOL, CHAR, FLOAT, I24, I128, INT, LONG, UCHAR, UINT
from tests.emit.values.rows import llvm

BRANCH = """
    br i1 %a, label %then, label %else
then:
    br label %join
else:
    br label %join
join:
    %r = phi i32 [%b, %then], [%c, %else]
"""
# Each phi reads the other's old value.
EUCLID = """
    br label %test
test:
    %divisor = phi i32 [%b, %entry], [%rest, %step]
    %r = phi i32 [%a, %entry], [%divisor, %step]
    %is_done = icmp eq i32 %divisor, 0
    br i1 %is_done, label %done, label %step
step:
    %rest = urem i32 %r, %divisor
    br label %test
done:
"""
UNREACHABLE = """
    %is_small = icmp ult i8 %a, 200
    br i1 %is_small, label %small, label %never
never:
    unreachable
small:
    %r = add i8 %a, 1
"""
CALL = "%r = call spir_func i32 @difference(i8 signext %a, i32 %b)"
DIFFERENCE = """
define internal spir_func i32 @difference(i8 signext %left, i32 %right) noinline {
    %wide = sext i8 %left to i32
    %result = sub i32 %wide, %right
    ret i32 %result
}
"""
CALL_BY_VALUE = """
    %copy = alloca {i32, float}
    %first = insertvalue {i32, float} poison, i32 %a, 0
    %whole = insertvalue {i32, float} %first, float %b, 1
    store {i32, float} %whole, ptr %copy
    %s = call spir_func float @overwrite(ptr byval({i32, float}) %copy)
    %r = load i32, ptr %copy
"""
OVERWRITE = """
define internal spir_func float @overwrite(ptr byval({i32, float}) %own) noinline {
    store volatile i32 99, ptr %own
    %field = getelementptr {i32, float}, ptr %own, i32 0, i32 1
    %result = load float, ptr %field
    ret float %result
}
"""


def switch(type_):
    """Two cases share a block, and one of them has only its highest bit set."""
    name = type_.llvm
    code = f"""
        switch {name} %a, label %join [
            {name} -1, label %first
            {name} 7, label %second
            {name} {type_.min}, label %second
        ]
    first:
        br label %join
    second:
        br label %join
    join:
        %r = phi i32 [10, %entry], [20, %first], [30, %second]
    """
    results = {-1: 20, 7: 30, type_.min: 30}
    return llvm("switch", code, INT, [type_], lambda a: results.get(a, 10))


ROWS = [
    llvm("br", BRANCH, INT, [BOOL, INT, INT], lambda a, b, c: b if a else c),
    llvm("phi in a loop", EUCLID, UINT, [UINT, UINT], gcd),
    llvm("unreachable", UNREACHABLE, UCHAR, [UCHAR], lambda a: a + 1, values=[[0, 7, 199]]),
    switch(CHAR),
    switch(INT),
    switch(LONG),
    switch(I24.signed),
    switch(I128.signed),
    llvm("call", CALL, INT, [CHAR, INT], lambda a, b: a - b, declarations=[DIFFERENCE]),
    llvm(
        "call with byval",
        CALL_BY_VALUE,
        [INT, FLOAT],
        [INT, FLOAT],
        lambda a, b: (a, b),
        declarations=[OVERWRITE],
    ),
]
