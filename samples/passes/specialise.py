from kernelpass import KernelpassError, as_pass, change_arguments, ir


@as_pass
def specialise(module, report, *, callee: str):
    """Give the calls that pass constants to `callee` a copy that has them built in."""
    general, copies = module.get_function(callee), {}
    if general is None or general.is_declaration:
        raise KernelpassError(f"the module does not define {callee}")
    for call in ir.calls_of(general):
        passed = zip(general.arguments, call.arguments, strict=False)
        fixed = tuple((at.index, value) for at, value in passed if isinstance(value, ir.Literal))
        if fixed and call.called_function is general and not general.is_replaceable:
            copies.setdefault(fixed, []).append(call)
    clones = {fixed: general.clone(module.fresh_name(callee)) for fixed in copies}
    for fixed, clone in clones.items():
        clone.linkage = "internal"
        for call in copies[fixed]:
            call.callee = clone
        for index, value in fixed:
            clone.arguments[index].replace_uses_with(value)
        change_arguments(clone, [each for each in clone.arguments if each.index not in dict(fixed)])
        report.count("copies made")
