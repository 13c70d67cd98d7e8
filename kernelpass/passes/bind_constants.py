"""`bind-constants`: give values to external constants and to kernels' scalar arguments.

With `bind-constants<size=16;scale:factor=0.5>`, `@size = external constant i32` becomes
`@size = constant i32 16`, and the kernel `@scale` uses 0.5 wherever it used `%factor`.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import (
    KERNEL_CONVENTION,
    argument_info,
    is_kernel,
    is_signed,
)
from kernelpass.errors import EditError, KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.kernel_wrappers import wrap_kernels


class BindConstants(Pass):
    """Give values to external constants and to kernels' scalar arguments."""

    name = "bind-constants"
    bindings: tuple[str, ...] = parameter(
        default=(),
        positional=True,
        metavar="NAME=VALUE",
        help="NAME is a global, or KERNEL:ARGUMENT by name or index",
    )

    def run(self, module: ir.Module, report: Report) -> None:
        values: dict[ir.GlobalVariable | ir.Argument, ir.Constant] = {}
        kernels: dict[str, _Kernel] = {}
        for binding in self.bindings:
            target, value = _resolve(module, binding, kernels)
            if values.setdefault(target, value) != value:
                raise KernelpassError(f"{binding}: it is already bound to another value")
            if isinstance(target, ir.Argument) and not target.is_used:
                report.warn(f"{binding} has no effect: the kernel does not use that argument")
        arguments = {each: value for each, value in values.items() if isinstance(each, ir.Argument)}
        _bind_arguments(arguments)
        for variable, value in values.items():
            if isinstance(variable, ir.GlobalVariable):
                variable.initializer, variable.is_externally_initialized = value, False
                if variable.dll_storage == "dllimport":
                    variable.dll_storage = ""
        report.count("arguments bound", len(arguments))
        report.count("constants bound", len(values) - len(arguments))


def _bind_arguments(values: dict[ir.Argument, ir.Constant]) -> None:
    kernels = dict.fromkeys(argument.function for argument in values)
    # Callers in the module keep the old body, and the host gets a copy.
    entries = wrap_kernels({kernel: () for kernel in kernels if ir.calls_of(kernel)}, inline=True)
    ir.replace_uses(
        {
            entries.get(argument.function, argument.function).arguments[argument.index]: value
            for argument, value in values.items()
        }
    )


def _resolve(
    module: ir.Module, binding: str, kernels: dict[str, _Kernel]
) -> tuple[ir.GlobalVariable | ir.Argument, ir.Constant]:
    name, _, text = (part.strip() for part in binding.rpartition("="))
    if not (name and text):
        raise KernelpassError(f"{binding}: expected GLOBAL=VALUE or KERNEL:ARGUMENT=VALUE")
    target: ir.GlobalVariable | ir.Argument
    home: ir.GlobalValue
    if ":" in name and not module.get(name):
        kernel_name, _, argument_name = name.rpartition(":")
        if kernel_name not in kernels:
            kernels[kernel_name] = _Kernel(_find_kernel(module, kernel_name, binding))
        target = kernels[kernel_name].find_argument(argument_name, binding)
        home = target.function
        declared = argument_info(target, "base_type") or argument_info(target, "type") or ""
        type_, signed = target.type, is_signed(target, declared)
    else:
        home = target = _find_constant(module, name, binding)
        type_, signed = target.value_type, None
    try:
        return target, ir.parse_constant(type_, text, signed)
    except EditError as error:
        reading = {None: "", True: " (signed)", False: " (unsigned)"}[signed]
        remark = reading if "would become" in error.message else ""
        raise home.error(f"{binding}: {error.message}{remark}") from None


def _is_bindable(variable: ir.GlobalVariable) -> bool:
    return variable.is_constant and (variable.is_declaration or variable.is_externally_initialized)


def _find_constant(module: ir.Module, name: str, binding: str) -> ir.GlobalVariable:
    found = module.get(name)
    if found is None:
        known = (each.name for each in module.global_variables if _is_bindable(each))
        raise KernelpassError(
            f"{binding}: there is no external constant '{name}'{suggestion(name, known)}"
        )
    if not isinstance(found, ir.GlobalVariable):
        reason = "is no variable; for an argument, write KERNEL:ARGUMENT=VALUE"
    elif not found.is_constant:
        reason = "is not constant: the program may change it"
    elif not _is_bindable(found):
        reason = "already has a value, which the compiler may have copied into the code"
    else:
        return found
    raise found.error(f"{binding}: {found.reference} {reason}")


def _find_kernel(module: ir.Module, name: str, binding: str) -> ir.Function:
    kernel = ir.function_behind(module.get(name))
    if kernel is None:
        known = (each.name for each in module.functions if is_kernel(each))
        raise KernelpassError(f"{binding}: there is no kernel '{name}'{suggestion(name, known)}")
    if not is_kernel(kernel):
        raise kernel.error(f"{binding}: {kernel.reference} is not a {KERNEL_CONVENTION}")
    if kernel.is_declaration:
        raise kernel.error(f"{binding}: {kernel.reference} is only declared in this module")
    if _address_reaches_code(kernel):
        raise kernel.error(
            f"{binding}: the module takes the address of {kernel.reference},"
            " so its own calls cannot be told from the host's launches"
        )
    return kernel


def _address_reaches_code(kernel: ir.Function) -> bool:
    """Whether an instruction gets hold of the kernel other than to call it directly."""
    reached: set[ir.GlobalValue] = {kernel}
    pending: list[ir.GlobalValue] = [kernel]
    while pending:
        holder = pending.pop()
        for user in holder.users:
            if isinstance(user, ir.GlobalVariable | ir.GlobalAlias) and user not in reached:
                reached.add(user)
                pending.append(user)
            elif isinstance(user, ir.Instruction):
                call = ir.Call.of(user)
                is_direct = call and call.target is kernel and ir.strip_casts(call.callee) is holder
                if not is_direct or holder in ir.definitions_in(user.operands[1:]):
                    return True
    return False


class _Kernel:
    def __init__(self, function: ir.Function) -> None:
        self._function = function
        self._named = {each.name: each for each in function.arguments}
        self._named |= {argument_info(each, "name") or "": each for each in function.arguments}
        self._named.pop("", None)
        self._numbered = {str(each.index): each for each in function.arguments}

    def find_argument(self, name: str, binding: str) -> ir.Argument:
        kernel, arguments, known = self._function, self._numbered, self._named
        argument = known.get(name) or arguments.get(name)
        if argument is None:
            if name.lstrip("-").isdigit() or not arguments:
                hint = f"; it has {len(arguments)}, counted from 0"
            elif known:
                hint = suggestion(name, known) or f"; it has {', '.join(known)}"
            else:
                hint = (
                    "; the module has no names: give an index, or compile with -cl-kernel-arg-info"
                )
            raise kernel.error(f"{binding}: {kernel.reference} has no argument '{name}'{hint}")
        if not isinstance(argument.type.scalar, ir.IntType | ir.FloatType):
            raise kernel.error(f"{binding}: the argument has type {argument.type} and is no scalar")
        return argument
