"""Derive the calling convention and the attributes of a new call from its callee."""

from __future__ import annotations

from kernelpass.ir.attributes import NO_ATTRIBUTES, Attributes
from kernelpass.ir.code.call import address_space_of
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.shape import CallSignature
from kernelpass.ir.module.module import Module
from kernelpass.ir.types import FunctionType
from kernelpass.ir.values import Value

# A call must repeat these attributes of its callee, since they change how a value is passed.
_ABI_ATTRIBUTES = (
    "signext",
    "zeroext",
    "inreg",
    "byval",
    "byref",
    "sret",
    "inalloca",
    "preallocated",
    "nest",
    "swiftself",
    "swiftasync",
    "swifterror",
    "alignstack",
)


def abi_attributes(attributes: Attributes) -> Attributes:
    """Return the attributes of an argument or result that caller and callee must agree on."""
    if not attributes:
        return attributes
    if "byval" in attributes or "byref" in attributes:
        return attributes.only(*_ABI_ATTRIBUTES, "align")
    return attributes.only(*_ABI_ATTRIBUTES)


def signature_for(
    module: Module, callee: Value, type_: FunctionType, argument_count: int
) -> CallSignature:
    """Return the signature for a new call of `callee` with the function type `type_`."""
    space = address_space_of(callee)
    is_default_space = not space and not module.data_layout.program_address_space
    signature = CallSignature(
        type_, (NO_ATTRIBUTES,) * argument_count, address_space=None if is_default_space else space
    )
    if not isinstance(callee, Function):
        return signature
    signature = signature._replace(calling_convention=callee.calling_convention)
    if callee.function_type != type_:
        return signature
    declared = [abi_attributes(argument.attributes) for argument in callee.arguments]
    return signature._replace(
        argument_attributes=(*declared, *signature.argument_attributes[len(declared) :]),
        return_attributes=abi_attributes(callee.return_attributes),
    )
