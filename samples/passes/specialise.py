"""A sample plugin that shows how to clone a function and change its signature."""

from kernelpass import KernelpassError, as_pass, change_arguments, ir


@as_pass
def specialise(module, report, *, callee: str):
    """Clone `callee` for each combination of constant arguments, and substitute the constants."""
    original = module.get_function(callee)
    if original is None or original.is_declaration:
        raise KernelpassError(f"the module does not define {callee}")
    if original.is_replaceable:  # The linker may choose another definition.
        return
    calls_by_constants = group_calls_by_constants(original)
    # Make all clones before redirecting any call, since `original` may call itself.
    clones = [original.clone(module.fresh_name(callee)) for _ in calls_by_constants]
    for clone, (constants, calls) in zip(clones, calls_by_constants.items(), strict=True):
        clone.linkage = "internal"
        for call in calls:
            call.callee = clone
        remaining_arguments = list(clone.arguments)
        for index, constant in constants:
            clone.arguments[index].replace_uses_with(constant)
            remaining_arguments.remove(clone.arguments[index])
        change_arguments(clone, remaining_arguments)
        report.count("copies made")


def group_calls_by_constants(function):
    """Map each tuple of (argument index, constant) pairs to the direct calls that pass it."""
    groups = {}
    for call in ir.calls_of(function):
        constants = []
        for index, value in enumerate(call.arguments):
            is_variadic = index >= len(function.arguments)
            if isinstance(value, ir.Literal) and not is_variadic:
                constants.append((index, value))
        if constants and call.called_function is function:
            groups.setdefault(tuple(constants), []).append(call)
    return groups
