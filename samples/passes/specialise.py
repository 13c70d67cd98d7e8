from kernelpass import KernelpassError, as_pass, change_arguments, ir


@as_pass
def specialise(module, report, *, callee: str):
    """Clone `callee` for each combination of constant arguments, and substitute the constants."""
    original = module.get_function(callee)
    if original is None or original.is_declaration:
        raise KernelpassError(f"the module does not define {callee}")
    calls_with = {}  # This maps a tuple of (index, constant) pairs to the calls that pass them.
    for call in ir.calls_of(original):
        pairs = enumerate(call.arguments[: len(original.arguments)])
        constants = tuple((index, value) for index, value in pairs if isinstance(value, ir.Literal))
        if constants and call.called_function is original and not original.is_replaceable:
            calls_with.setdefault(constants, []).append(call)
    clones = {constants: original.clone(module.fresh_name(callee)) for constants in calls_with}
    for constants, clone in clones.items():
        clone.linkage = "internal"
        for call in calls_with[constants]:
            call.callee = clone
        for index, value in constants:
            clone.arguments[index].replace_uses_with(value)
        remaining = [arg for arg in clone.arguments if arg.index not in dict(constants)]
        change_arguments(clone, remaining)
        report.count("copies made")
