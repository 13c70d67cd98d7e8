"""A sample plugin that shows how to add branches, follow pointers and read source locations."""

from kernelpass import analysis, as_pass, ir


@as_pass
def check_bounds(module):
    """Print the source location and trap before a kernel's load or store leaves its array."""
    for function in module.functions:
        for instruction in reversed(function.instructions):  # Then a split moves few instructions.
            if ir.GetElementPtr.of(instruction):
                instruction.flags = ()  # With `inbounds`, a pointer outside its array is poison.
            elif access := ir.Load.of(instruction) or ir.Store.of(instruction):
                array = analysis.underlying_object(access.pointer)
                if isinstance(array, ir.GlobalVariable) and not array.is_declaration:
                    insert_check(module, access, array, array.value_type)
                elif (alloca := ir.Alloca.of(array)) and alloca.count is None:
                    insert_check(module, access, array, alloca.allocated_type)


def insert_check(module, access, array, array_type):
    layout, instruction = module.data_layout, access.instruction
    value = access.value if isinstance(access, ir.Store) else instruction
    last_offset = layout.size_of(array_type) - layout.store_size_of(value.type)
    if not isinstance(array_type, ir.ArrayType) or last_offset < 0:
        return
    builder = ir.Builder.before(instruction)
    start = builder.cast("ptrtoint", builder.pointer_cast(array, access.pointer.type), ir.I64)
    offset = builder.binary("sub", builder.cast("ptrtoint", access.pointer, ir.I64), start)
    outside = builder.if_then(builder.icmp("ugt", offset, last_offset), "outside")

    place = str(instruction.location or instruction.function.name).replace("%", "%%")
    message = module.add_string(f"{place}: out of bounds\n", address_space=2)
    printf_type = ir.FunctionType(ir.I32, [module.pointer_type(ir.I8, 2)], variadic=True)
    printf = module.declare("printf", printf_type)
    printf.calling_convention = "spir_func"
    outside.call(printf, [message])
    outside.call(module.declare("llvm.trap", ir.FunctionType(ir.VOID, [])))
