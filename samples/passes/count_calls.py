from kernelpass import as_pass, ir


@as_pass
def count_calls(module):
    """Print, when the program ends, how often each function ran."""
    counted = [each for each in module.functions if not each.is_declaration]
    printf = module.declare("printf", ir.FunctionType(ir.I32, [module.pointer_type()], True))
    summary = module.add_function("", ir.FunctionType(ir.VOID, []), linkage="internal")
    builder = ir.Builder.at_end(summary.add_block())
    line = module.add_string("%s: %lld\n")
    for function in counted:
        count = module.add_global_variable("", ir.zero(ir.I64), linkage="internal")
        ir.Builder.at_start(function.entry).atomic_rmw("add", count, 1, "monotonic")
        builder.call(printf, [line, module.add_string(function.name), builder.load(ir.I64, count)])
    builder.ret()
    module.add_destructor(summary)
    for each in (*counted, *(call for callee in counted for call in ir.calls_of(callee))):
        each.attributes = each.attributes.without(*WRITES_NO_GLOBAL)


WRITES_NO_GLOBAL = ("memory", "readnone", "readonly", "argmemonly", "speculatable", "nosync")
