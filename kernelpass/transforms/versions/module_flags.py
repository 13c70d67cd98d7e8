"""Convert the module flags that the target version would reject or silently ignore."""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.transforms.versions import string_attributes
from kernelpass.transforms.versions.searching import error_at

_FLAGS = "llvm.module.flags"
# The first operand of a flag is its behaviour, which tells the linker how to merge it.
_MUST_MATCH = 1
_MAXIMUM = 7
_MINIMUM = 8
_FIRST_WITH_MINIMUM = 15
# This maps each newer kind of frame pointer to its first version and to the nearest older kind.
_FRAME_POINTER_KINDS = {3: (19, 2), 4: (22, 1)}
# These flags only describe the object file or tune its code, or they qualify another flag.
_HINTS = re.compile(
    r"aarch64-elf-pauthabi-platform|arm-eabi-fp-.*|cf-branch-label-scheme|guarded-control-stack"
    r"|import-call-optimization|riscv-isa|winx64-eh-unwind.*|zos_(?!le_char_mode).*"
)
# A version that ignores one of these flags behaves as if the flag had this value.
_OLD_DEFAULTS = {"kcfi-hash": ir.MDString("xxHash64")}

_OLD_CODE_OBJECT_FLAG = "amdgpu_code_object_version"
_CODE_OBJECT_FLAG = "amdhsa_code_object_version"
_CODE_OBJECT_V4 = 400
_CODE_OBJECT_V5 = 500
_FIRST_TO_READ_CODE_OBJECT = 17
_FIRST_TO_DEFAULT_TO_V5 = 18
_FIRST_WITH_V6 = 19  # This version also renamed the flag.


def convert_module_flags(
    module: ir.Module, input_version: int, version: int, is_round_trip: bool
) -> None:
    """Respell or refuse each flag. In a round trip, llvmlite may safely ignore a newer flag."""
    listed = module.metadata.named(_FLAGS)
    has_code_object_flag = False
    for flag in listed.operands if listed else ():
        if not isinstance(flag, ir.MDNode) or len(flag.operands) != 3:
            continue
        behaviour, key, value = flag.operands
        name = key.text if isinstance(key, ir.MDString) else ""
        if version < _FIRST_WITH_MINIMUM and ir.integer_value(behaviour) == _MINIMUM:
            flag.set_operand(0, ir.constant(ir.I32, _MAXIMUM))
        if name == "frame-pointer":
            first, nearest = _FRAME_POINTER_KINDS.get(ir.integer_value(value) or 0, (0, 0))
            if version < first:
                flag.set_operand(2, ir.constant(ir.I32, nearest))
        elif name in (_OLD_CODE_OBJECT_FLAG, _CODE_OBJECT_FLAG):
            has_code_object_flag = True
            _convert_code_object_flag(flag, name, input_version, version)
        elif is_round_trip or not _has_effect(name, value):
            continue
        elif string_attributes.is_ignored(name, input_version, version):
            message = f'LLVM {version} would ignore the module flag "{name}"'
            raise error_at(module.source, re.escape(f'!"{name}"'), message)
    if not has_code_object_flag and input_version < _FIRST_TO_DEFAULT_TO_V5 <= version:
        _state_old_code_object(module, version)


def _has_effect(name: str, value: ir.Value) -> bool:
    is_default = ir.integer_value(value) == 0 or _OLD_DEFAULTS.get(name) == value
    return not is_default and not _HINTS.fullmatch(name)


def _convert_code_object_flag(flag: ir.MDNode, name: str, input_version: int, version: int) -> None:
    """Keep AMDGPU's hidden kernel arguments where the code expects them.

    Code object version 5 moved them, and version 6 left them alone.
    """
    module = flag.module
    code_object = ir.integer_value(flag.operands[2]) or 0
    if version >= _FIRST_WITH_V6:
        return  # These versions read both names.
    loses_flag = version < _FIRST_TO_READ_CODE_OBJECT <= input_version
    if loses_flag and code_object != _CODE_OBJECT_V4 and _may_read_hidden_arguments(module):
        message = (
            f'LLVM {version} would ignore the module flag "{name}", and move the hidden arguments'
            " of kernels; compile with -mcode-object-version=4"
        )
        raise error_at(module.source, re.escape(f'!"{name}"'), message)
    if input_version >= _FIRST_WITH_V6 or module.original_target:
        flag.set_operand(1, ir.MDString(_OLD_CODE_OBJECT_FLAG))
        if code_object > _CODE_OBJECT_V5:
            flag.set_operand(2, ir.constant(ir.I32, _CODE_OBJECT_V5))


def _state_old_code_object(module: ir.Module, version: int) -> None:
    """Add the flag that an older clang left out because version 4 was the default."""
    is_from_old_clang = (module.dialect.clang_version or version) < _FIRST_TO_DEFAULT_TO_V5
    if is_from_old_clang and "-amdhsa" in module.triple and _may_read_hidden_arguments(module):
        name = _CODE_OBJECT_FLAG if version >= _FIRST_WITH_V6 else _OLD_CODE_OBJECT_FLAG
        behaviour = ir.constant(ir.I32, _MUST_MATCH)
        operands = [behaviour, ir.MDString(name), ir.constant(ir.I32, _CODE_OBJECT_V4)]
        module.metadata.append_named(_FLAGS, module.metadata.tuple(operands))


def _may_read_hidden_arguments(module: ir.Module) -> bool:
    if module.get("llvm.amdgcn.implicitarg.ptr"):
        return True
    # The device library, which may be linked in later, picks its offsets by this constant.
    abi_version = module.get("__oclc_ABI_version")
    if abi_version is None or abi_version.is_declaration:
        return False
    return any(
        function.is_declaration and not function.name.startswith("llvm.")
        for function in module.functions
    )
