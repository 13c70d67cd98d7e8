"""A sample plugin that shows how to add blocks and read source locations."""

from kernelpass import as_pass, ir


@as_pass
def check_bounds(module):
    """Exit with the source location before a load or store goes outside its array."""
    errx_type = ir.FunctionType(ir.VOID, [ir.I32, module.pointer_type()], variadic=True)
    errx = module.declare("errx", errx_type)
    for function in module.functions:
        for instruction in function.instructions:
            access = ir.Load.of(instruction) or ir.Store.of(instruction)
            gep = ir.GetElementPtr.of(access.pointer) if access else None
            if gep is None or not isinstance(gep.source_type, ir.ArrayType):
                continue
            length = gep.source_type.count  # The length is 0 if the array's size is unknown.
            if length > 0 and len(gep.indices) == 2:
                insert_check(module, instruction, gep.indices[1], length, errx)


def insert_check(module, access, index, length, errx):
    """Branch to `access` if `index` is below `length`, and otherwise to a call of `errx`."""
    function = access.function
    check_block = access.block
    access_block = check_block.split(access)
    failure_block = function.add_block("outside")

    check_block.terminator.erase()  # `split` ended the block with an unconditional branch.
    builder = ir.Builder.at_end(check_block)
    is_in_bounds = builder.icmp("ult", index, length)
    builder.branch_if(is_in_bounds, access_block, failure_block)

    builder = ir.Builder.at_end(failure_block)
    message = module.add_string("%s: out of bounds")
    location = module.add_string(str(access.location or function.name))
    builder.call(errx, [1, message, location])  # The exit status is 1.
    builder.unreachable()
