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
from kernelpass.analysis.reachability import reachable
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
        kernels: dict[str, _KernelArguments] = {}
        for binding in self.bindings:
            target, value = _resolve(module, binding, kernels)
            if values.setdefault(target, value) != value:
                raise KernelpassError(f"{binding}: it is already bound to another value")
            if isinstance(target, ir.Argument) and not target.is_used:
                report.warn(f"{binding} has no effect: the kernel does not use that argument")
        arguments = {
            target: value for target, value in values.items() if isinstance(target, ir.Argument)
        }
        _bind_arguments(arguments)
        for target, value in values.items():
            if isinstance(target, ir.GlobalVariable):
                _bind_variable(target, value)
        report.count("arguments bound", len(arguments))
        report.count("constants bound", len(values) - len(arguments))


def _bind_variable(variable: ir.GlobalVariable, value: ir.Constant) -> None:
    variable.initializer = value
    variable.is_externally_initialized = False
    if variable.dll_storage == "dllimport":
        variable.dll_storage = ""


def _bind_arguments(values: dict[ir.Argument, ir.Constant]) -> None:
    """Replace the uses of kernel arguments with constants. The signatures stay as they are."""
    kernels = dict.fromkeys(argument.function for argument in values)
    # Calls within the module must not see the constants. So they keep the original body, and the
    # host launches a copy.
    copies = wrap_kernels({kernel: () for kernel in kernels if ir.calls_of(kernel)}, inline=True)
    ir.replace_uses(
        {
            copies.get(argument.function, argument.function).arguments[argument.index]: value
            for argument, value in values.items()
        }
    )


def _resolve(
    module: ir.Module, binding: str, kernels: dict[str, _KernelArguments]
) -> tuple[ir.GlobalVariable | ir.Argument, ir.Constant]:
    """Parse `NAME=VALUE` into its target and a constant. `kernels` is a cache, keyed by name."""
    name, _, text = (part.strip() for part in binding.rpartition("="))
    if not (name and text):
        raise KernelpassError(f"{binding}: expected GLOBAL=VALUE or KERNEL:ARGUMENT=VALUE")
    target: ir.GlobalVariable | ir.Argument
    error_location: ir.GlobalValue
    if ":" in name and not module.get(name):
        kernel_name, _, argument_name = name.rpartition(":")
        if kernel_name not in kernels:
            kernels[kernel_name] = _KernelArguments(_find_kernel(module, kernel_name, binding))
        target = kernels[kernel_name].find(argument_name, binding)
        error_location = target.function
        type_ = target.type
        type_name = argument_info(target, "base_type") or argument_info(target, "type") or ""
        signed = is_signed(target, type_name)
    else:
        target = _find_constant(module, name, binding)
        error_location = target
        type_ = target.value_type
        signed = None
    try:
        return target, ir.parse_constant(type_, text, signed)
    except EditError as error:
        remark = ""
        if signed is not None and "would become" in error.message:
            remark = " (signed)" if signed else " (unsigned)"
        raise error_location.error(f"{binding}: {error.message}{remark}") from None


def _is_bindable(variable: ir.GlobalVariable) -> bool:
    """Return whether a variable is a constant whose value comes from outside the module."""
    return variable.is_constant and (variable.is_declaration or variable.is_externally_initialized)


def _find_constant(module: ir.Module, name: str, binding: str) -> ir.GlobalVariable:
    """Return the bindable constant of this name, or raise an error that says why there is none."""
    value = module.get(name)
    if value is None:
        names = (variable.name for variable in module.global_variables if _is_bindable(variable))
        raise KernelpassError(
            f"{binding}: there is no external constant '{name}'{suggestion(name, names)}"
        )
    if not isinstance(value, ir.GlobalVariable):
        reason = "is not a variable; for an argument, write KERNEL:ARGUMENT=VALUE"
    elif not value.is_constant:
        reason = "is not constant: the program may change it"
    elif not _is_bindable(value):
        reason = "already has a value, which the compiler may have copied into the code"
    else:
        return value
    raise value.error(f"{binding}: {value.reference} {reason}")


def _find_kernel(module: ir.Module, name: str, binding: str) -> ir.Function:
    """Return the kernel of this name, or raise an error if its arguments cannot be bound."""
    kernel = ir.function_behind(module.get(name))
    if kernel is None:
        names = (function.name for function in module.functions if is_kernel(function))
        raise KernelpassError(f"{binding}: there is no kernel '{name}'{suggestion(name, names)}")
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
    """Return whether an instruction can get the kernel's address, other than in a direct call."""
    roots: list[ir.GlobalValue] = [kernel]
    for value in reachable(roots, _globals_that_use):
        for user in value.users:
            if isinstance(user, ir.Instruction):
                call = ir.Call.of(user)
                is_direct = call and call.target is kernel and ir.strip_casts(call.callee) is value
                if not is_direct or value in ir.definitions_in(user.operands[1:]):
                    return True
    return False


def _globals_that_use(value: ir.GlobalValue) -> list[ir.GlobalValue]:
    return [user for user in value.users if isinstance(user, ir.GlobalVariable | ir.GlobalAlias)]


class _KernelArguments:
    """The arguments of a kernel, by index and by their names in the IR and in the source."""

    def __init__(self, kernel: ir.Function) -> None:
        self._kernel = kernel
        arguments = kernel.arguments
        self._by_index = {str(argument.index): argument for argument in arguments}
        self._by_name = {argument.name: argument for argument in arguments}
        for argument in arguments:
            self._by_name[argument_info(argument, "name") or ""] = argument
        self._by_name.pop("", None)

    def find(self, name: str, binding: str) -> ir.Argument:
        """Return the scalar or vector argument with this name or index, or raise an error."""
        kernel = self._kernel
        argument = self._by_name.get(name) or self._by_index.get(name)
        if argument is None:
            raise kernel.error(
                f"{binding}: {kernel.reference} has no argument '{name}'{self._hint_for(name)}"
            )
        if not isinstance(argument.type.scalar, ir.IntType | ir.FloatType):
            raise kernel.error(
                f"{binding}: the argument has type {argument.type} and is not a scalar"
            )
        return argument

    def _hint_for(self, name: str) -> str:
        """Return the end of the error message for an argument that does not exist."""
        if name.lstrip("-").isdigit() or not self._by_index:
            return f"; it has {len(self._by_index)}, counted from 0"
        if self._by_name:
            return suggestion(name, self._by_name) or f"; it has {', '.join(self._by_name)}"
        return "; the module has no names: give an index, or compile with -cl-kernel-arg-info"
