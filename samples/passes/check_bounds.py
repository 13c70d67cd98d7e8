from kernelpass import as_pass, ir


@as_pass
def check_bounds(module):
    """Stop, naming the source line, before a load or store outside an array."""
    errx = module.declare("errx", ir.FunctionType(ir.VOID, [ir.I32, module.pointer_type()], True))
    for access in (each for function in module.functions for each in function.instructions):
        view = ir.Load.of(access) or ir.Store.of(access)
        gep = ir.GetElementPtr.of(view and view.pointer)
        match gep and (gep.source_type, gep.indices):
            case ir.ArrayType(count=count), [_, index] if count:
                block, place = access.block, str(access.location or access.function.name)
                rest = block.split(access)
                block.terminator.erase()
                check = ir.Builder.at_end(block)
                stop = ir.Builder.at_end(block.function.add_block("outside"))
                check.branch_if(check.icmp("ult", index, count), rest, stop.block)
                texts = [module.add_string("%s: out of bounds"), module.add_string(place)]
                stop.call(errx, [1, *texts])
                stop.unreachable()
