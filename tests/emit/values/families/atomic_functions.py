"""These rows run both generations of OpenCL's atomic functions.

The operand `a` is the atomic object. Most rows give its old value and its new one.
"""

import operator
from math import isfinite

from tests.emit.values import real_functions as real
from tests.emit.values.edge_values import edge_values
from tests.emit.values.number_types import DOUBLE, FLOAT, INT, LONG, UINT, ULONG
from tests.emit.values.rows import opencl

# Every device has this order and this scope.
RELAXED = "memory_order_relaxed, memory_scope_work_group"
# A function without `_explicit` needs these features.
DEFAULTS = ["__opencl_c_atomic_order_seq_cst", "__opencl_c_atomic_scope_device"]
UPDATES = [
    ("add", operator.add),
    ("sub", operator.sub),
    ("and", operator.and_),
    ("or", operator.or_),
    ("xor", operator.xor),
    ("min", min),
    ("max", max),
]
FLOAT_UPDATES = [
    ("add", operator.add),
    ("sub", operator.sub),
    ("min", real.fmin),
    ("max", real.fmax),
]


def row(name, code, type_, count, reference, needs=(), **options):
    """The code may use `object`, which is `pa` as a pointer to an atomic type."""
    atomic = f"global atomic_{type_.opencl} *"
    code = f"{atomic}object = ({atomic})pa; {code}"
    if type_.bits == 64:
        needs = [*needs, "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]
    return opencl(name, code, [type_, type_], [type_] * count, reference, needs=needs, **options)


def update(name, arguments, type_, function, **options):
    code = f"r = {name}({arguments}); s = *pa;"
    return row(name, code, type_, 2, lambda a, b: (a, function(a, b)), **options)


def first_generation(prefix, type_):
    rows = [
        update(f"{prefix}_xchg", "pa, b", type_, lambda a, b: b),
        update(f"{prefix}_inc", "pa", type_, lambda a, b: a + 1),
        update(f"{prefix}_dec", "pa", type_, lambda a, b: a - 1),
        row(
            f"{prefix}_cmpxchg",
            f"r = {prefix}_cmpxchg(pa, b, c); s = *pa;",
            type_,
            3,
            lambda a, b, c: (a, c if a == b else a),
        ),
    ]
    for name, function in UPDATES:
        rows.append(update(f"{prefix}_{name}", "pa, b", type_, function))
    return rows


def compare_exchange(name, orders, type_, needs):
    """`r` holds the expected value. A weak exchange is retried after a spurious failure."""
    unsigned = type_.unsigned.opencl
    call = f"{name}(object, &r, c{orders})"
    is_same = f"as_{unsigned}(r) == as_{unsigned}(b)"
    retry = f"r = b; bool succeeded; do succeeded = {call}; while (!succeeded && {is_same});"
    attempt = retry if "weak" in name else f"r = b; bool succeeded = {call};"

    def succeeds(a, b):
        return type_.encode(a) == type_.encode(b)

    return [
        row(
            name,
            f"{attempt} s = *pa;",
            type_,
            3,
            lambda a, b, c: (a, c if succeeds(a, b) else a),
            needs,
        ),
        row(
            f"success of {name}",
            f"{attempt} s = succeeded;",
            type_,
            3,
            lambda a, b, c: (a, int(succeeds(a, b))),
            needs,
        ),
    ]


def accesses(type_, is_explicit):
    suffix, order, needs = spelling(is_explicit)
    orders = f", memory_order_relaxed{order}" if is_explicit else ""
    load_and_store = f"""
        r = atomic_load{suffix}(object{order});
        atomic_store{suffix}(object, b{order});
        s = *pa;
    """
    return [
        update(f"atomic_exchange{suffix}", f"object, b{order}", type_, lambda a, b: b, needs=needs),
        row(f"atomic_load{suffix}, store", load_and_store, type_, 2, lambda a, b: (a, b), needs),
        *compare_exchange(f"atomic_compare_exchange_strong{suffix}", orders, type_, needs),
        *compare_exchange(f"atomic_compare_exchange_weak{suffix}", orders, type_, needs),
    ]


def spelling(is_explicit):
    """Return the suffix of the name, the further arguments, and the features for them."""
    return ("_explicit", f", {RELAXED}", []) if is_explicit else ("", "", DEFAULTS)


def fetches(type_, is_explicit):
    suffix, order, needs = spelling(is_explicit)
    return [
        update(f"atomic_fetch_{name}{suffix}", f"object, b{order}", type_, function, needs=needs)
        for name, function in UPDATES
    ]


def float_fetches(type_):
    values = [[number for number in edge_values(type_) if isfinite(number)]] * 2
    options = {"values": values, "needs": ["cl_ext_float_atomics"]}
    return [
        update(f"atomic_fetch_{name}_explicit", f"object, b, {RELAXED}", type_, function, **options)
        for name, function in FLOAT_UPDATES
    ]


def flag(is_explicit):
    suffix, order, needs = spelling(is_explicit)
    code = f"""
        global atomic_flag *flag = (global atomic_flag *)pa;
        atomic_flag_clear{suffix}(flag{order});
        r = atomic_flag_test_and_set{suffix}(flag{order});
        s = atomic_flag_test_and_set{suffix}(flag{order});
    """
    return row(f"atomic_flag_clear{suffix}, test_and_set", code, INT, 1, lambda a: (0, 1), needs)


def in_local_memory(name, type_, function):
    """Each work-group has one work-item here, so that one owns the variable."""
    variable = f"local_{type_.opencl}"
    return row(
        f"{name} in local memory",
        f"{variable} = a; r = {name}(&{variable}, b); s = {variable};",
        type_,
        2,
        lambda a, b: (a, function(a, b)),
        declarations=[f"volatile local {type_.opencl} {variable};"],
    )


VARIABLE_ORDER = """
    memory_order order = b & 1 ? memory_order_seq_cst : memory_order_relaxed;
    memory_scope scope = b & 2 ? memory_scope_device : memory_scope_work_group;
    r = atomic_fetch_sub_explicit(object, b, order, scope);
    s = *pa;
"""
FENCES = f"""
    r = atomic_inc(pa);
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    read_mem_fence(CLK_GLOBAL_MEM_FENCE);
    write_mem_fence(CLK_LOCAL_MEM_FENCE);
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, {RELAXED});
    s = *pa;
"""

ROWS = [
    *first_generation("atomic", INT),
    *first_generation("atom", ULONG),
    update("atomic_min", "pa, b", UINT, min),
    update("atomic_max", "pa, b", UINT, max),
    update("atom_min", "pa, b", LONG, min),
    update("atom_max", "pa, b", LONG, max),
    update("atomic_xchg", "pa, b", FLOAT, lambda a, b: b),
    in_local_memory("atomic_sub", INT, operator.sub),
    in_local_memory("atomic_max", UINT, max),
    *fetches(INT, is_explicit=True),
    *fetches(UINT, is_explicit=True),
    *fetches(LONG, is_explicit=False),
    *accesses(INT, is_explicit=True),
    *accesses(FLOAT, is_explicit=True),
    *accesses(ULONG, is_explicit=False),
    *float_fetches(FLOAT),
    *float_fetches(DOUBLE),
    flag(is_explicit=True),
    flag(is_explicit=False),
    row("atomic_init", "atomic_init(object, b); r = a; s = *pa;", INT, 2, lambda a, b: (a, b)),
    row("variable order and scope", VARIABLE_ORDER, INT, 2, lambda a, b: (a, a - b), DEFAULTS),
    row("fences", FENCES, INT, 1, lambda a: (a, a + 1)),
]
