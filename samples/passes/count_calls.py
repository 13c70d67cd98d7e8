"""A sample plugin that shows how to add global variables, a function and a destructor."""

from kernelpass import as_pass, ir

# The pass drops these attributes, which may be false once a function increments a global counter.
STALE_ATTRIBUTES = ("memory", "readnone", "readonly", "argmemonly", "speculatable", "nosync")


@as_pass
def count_calls(module):
    """Make the program print, at exit, how many times each function was called."""
    definitions = [function for function in module.functions if not function.is_declaration]
    printf = module.declare("printf", ir.FunctionType(ir.I32, [module.pointer_type()], True))
    print_counts = module.add_function("", ir.FunctionType(ir.VOID, []), linkage="internal")
    builder = ir.Builder.at_end(print_counts.add_block())
    line = module.add_string("%s: %lld\n")
    for function in definitions:
        count = module.add_global_variable("", ir.zero(ir.I64), linkage="internal")
        ir.Builder.at_start(function.entry).atomic_rmw("add", count, 1, "monotonic")
        builder.call(printf, [line, module.add_string(function.name), builder.load(ir.I64, count)])
    builder.ret()
    module.add_destructor(print_counts)
    calls = [call for function in definitions for call in ir.calls_of(function)]
    for function_or_call in definitions + calls:
        function_or_call.attributes = function_or_call.attributes.without(*STALE_ATTRIBUTES)
