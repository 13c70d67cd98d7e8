"""A sample plugin that shows how to add blocks and read source locations."""

from kernelpass import as_pass, ir


@as_pass
def check_bounds(module):
    """Exit with the source location before a load or store goes outside its array."""
    errx = module.declare("errx", ir.FunctionType(ir.VOID, [ir.I32, module.pointer_type()], True))
    for function in module.functions:
        for instruction in function.instructions:
            access = ir.Load.of(instruction) or ir.Store.of(instruction)
            gep = ir.GetElementPtr.of(access.pointer) if access else None
            match gep:
                case ir.GetElementPtr(source_type=ir.ArrayType(count=n), indices=[_, index]) if n:
                    block = instruction.block
                    in_bounds = block.split(instruction)
                    block.terminator.erase()
                    check = ir.Builder.at_end(block)
                    fail = ir.Builder.at_end(function.add_block("outside"))
                    check.branch_if(check.icmp("ult", index, n), in_bounds, fail.block)
                    message = module.add_string("%s: out of bounds")
                    location = module.add_string(str(instruction.location or function.name))
                    fail.call(errx, [1, message, location])
                    fail.unreachable()
