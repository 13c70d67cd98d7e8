"""Print kernelpass/host/vulkan/declarations.py, from Khronos's registry.

Usage: python tools/declare_vulkan.py

The registry comes from the package vulkan-object. The output declares each `vk.NAME` and each
command that the other files of that folder use, so run this again after using a new one.
"""

import re
from pathlib import Path

from vulkan_object import get_vulkan_object

FOLDER = Path(__file__).parent.parent / "kernelpass/host/vulkan"
LINE_LENGTH = 100

SCALAR_TYPES = {
    "char": "ctypes.c_char",
    "float": "ctypes.c_float",
    "size_t": "ctypes.c_size_t",
    "int32_t": "ctypes.c_int32",
    "uint8_t": "ctypes.c_uint8",
    "uint32_t": "ctypes.c_uint32",
    "uint64_t": "ctypes.c_uint64",
    "VkBool32": "ctypes.c_uint32",
    "VkDeviceAddress": "ctypes.c_uint64",
    "VkDeviceSize": "ctypes.c_uint64",
    "PFN_vkVoidFunction": "ctypes.c_void_p",
}

HEADER = '''"""The part of Vulkan {version} that the host uses, declared for ctypes.

tools/declare_vulkan.py generates this file.
"""

import ctypes
from enum import IntEnum
from typing import Any, ClassVar


class Structure(ctypes.Structure):
    """A structure that sets its own `sType`. Its empty slots make a misspelled member an error."""

    __slots__ = ()
    STRUCTURE_TYPE: ClassVar[int | None] = None

    def __init__(self, **members: object) -> None:
        super().__init__(**members)
        if self.STRUCTURE_TYPE is not None:
            self.sType = self.STRUCTURE_TYPE'''


def used_names() -> set[str]:
    names = set()
    for path in FOLDER.glob("*.py"):
        if path.name != "declarations.py":
            source = path.read_text()
            names.update(re.findall(r"\bvk\.(V[kK]\w+)", source))
            names.update(re.findall(r"\.(vk[A-Z]\w+)", source))
    return names


class Generator:
    def __init__(self, names: set[str]) -> None:
        self._registry = get_vulkan_object()
        self._names = sorted(names)
        self._enumerations = {}
        for enum in self._registry.enums.values():
            self._enumerations[enum.name] = enum.fields
        for bitmask in self._registry.bitmasks.values():
            self._enumerations[bitmask.name] = bitmask.flags
        self._values = {name: item.value for name, item in self._registry.constants.items()}
        for enumerants in self._enumerations.values():
            self._values.update((enumerant.name, enumerant.value) for enumerant in enumerants)
        # Each structure comes after those that it refers to.
        self._structures: dict[str, str] = {}

    def generate(self) -> str:
        constants, enumerations, commands = [], [], []
        for name in self._names:
            if name in self._registry.structs:
                self._declare_structure(name)
            elif name in self._registry.commands:
                commands += self._command(name)
            elif name in self._enumerations:
                enumerations.append(self._enumeration(name))
            else:
                constants.append(f"{name} = {self._values[name]}")
        table = [
            "# Each command has its result type, and then the types of its parameters.",
            "COMMANDS: dict[str, tuple[Any, ...]] = {",
            *commands,
            "}",
        ]
        sections = [
            HEADER.format(version=self._registry.headerVersionComplete),
            "\n".join(constants),
            *enumerations,
            *self._structures.values(),
            "\n".join(table),
        ]
        return "\n\n\n".join(sections)

    def _enumeration(self, name: str) -> str:
        lines = [f"class {name}(IntEnum):"]
        for enumerant in self._enumerations[name]:
            lines.append(f"    {enumerant.name} = {enumerant.value}")
        return "\n".join(lines)

    def _declare_structure(self, name: str) -> None:
        structure = self._registry.structs[name]
        assert not structure.union and not any(member.bitFieldWidth for member in structure.members)
        lines = [f"class {name}(Structure):", "    __slots__ = ()"]
        if structure.sType:
            lines.append(f"    STRUCTURE_TYPE = {self._values[structure.sType]}")
        lines.append("    _fields_ = (")
        for member in structure.members:
            items = (f'"{member.name}"', self._declared_type(member))
            line = f"        ({', '.join(items)}),"
            if len(line) <= LINE_LENGTH:
                lines.append(line)
            else:
                lines += ["        (", *(f"            {item}," for item in items), "        ),"]
        self._structures[name] = "\n".join([*lines, "    )"])

    def _command(self, name: str) -> list[str]:
        command = self._registry.commands[name]
        result = "None" if command.returnType == "void" else self._value_type(command.returnType)
        lines = [f'    "{name}": (', f"        {result},"]
        for parameter in command.params:
            lines.append(f"        {self._declared_type(parameter)},  # {parameter.name}")
        return [*lines, "    ),"]

    def _declared_type(self, declaration) -> str:
        """Return the type of a member or a parameter."""
        if declaration.pointer:
            return self._pointer_type(declaration.type, declaration.fullType.count("*"))
        type_ = self._value_type(declaration.type)
        for length in reversed(declaration.fixedSizeArray):
            type_ += f" * {self._values.get(length, length)}"
        return type_

    def _pointer_type(self, pointee: str, depth: int) -> str:
        is_unused_structure = pointee in self._registry.structs and pointee not in self._names
        if pointee == "void" or is_unused_structure:
            type_ = "ctypes.c_void_p"
        elif pointee == "char":
            type_ = "ctypes.c_char_p"
        else:
            type_ = f"ctypes.POINTER({self._value_type(pointee)})"
        return f"ctypes.POINTER({type_})" if depth == 2 else type_

    def _value_type(self, name: str) -> str:
        registry = self._registry
        if name in registry.structs:
            self._declare_structure(name)
            return name
        if name in registry.handles:
            return "ctypes.c_void_p" if registry.handles[name].dispatchable else "ctypes.c_uint64"
        if name in registry.enums:
            return "ctypes.c_int32"
        if flags := registry.flags.get(name) or registry.bitmasks.get(name):
            return f"ctypes.c_uint{flags.bitWidth}"
        return SCALAR_TYPES[name]


if __name__ == "__main__":
    print(Generator(used_names()).generate())
