"""A sample plugin that shows how to add global variables, a function and a destructor."""

from kernelpass import as_pass, ir

# The pass drops these attributes, which may be false once a function increments a global counter.
STALE_ATTRIBUTES = ("memory", "readnone", "readonly", "argmemonly", "speculatable", "nosync")


@as_pass
def count_calls(module):
    """Make the program print, at exit, how many times each function was called."""
    definitions = [function for function in module.functions if not function.is_declaration]
    printf_type = ir.FunctionType(ir.I32, [module.pointer_type()], variadic=True)
    printf = module.declare("printf", printf_type)
    print_counts = module.add_function("", ir.FunctionType(ir.VOID, []), linkage="internal")
    exit_builder = ir.Builder.at_end(print_counts.add_block())
    line_format = module.add_string("%s: %lld\n")

    for function in definitions:
        counter = module.add_global_variable("", ir.zero(ir.I64), linkage="internal")
        entry_builder = ir.Builder.at_start(function.entry)
        entry_builder.atomic_rmw("add", counter, 1, "monotonic")
        name = module.add_string(function.name)
        count = exit_builder.load(ir.I64, counter)
        exit_builder.call(printf, [line_format, name, count])

    exit_builder.ret()
    module.add_destructor(print_counts)
    drop_stale_attributes(definitions)


def drop_stale_attributes(functions):
    """Remove `STALE_ATTRIBUTES` from `functions` and from each call of them."""
    for function in functions:
        function.attributes = function.attributes.without(*STALE_ATTRIBUTES)
    for function in functions:
        for call in ir.calls_of(function):
            call.attributes = call.attributes.without(*STALE_ATTRIBUTES)
