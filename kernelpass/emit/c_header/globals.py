"""Describe the block of globals from `physical-globals` in C, with a function that fills it."""

from __future__ import annotations

from kernelpass.analysis.opencl.globals_block import GlobalsBlock
from kernelpass.emit.c_header import spelling

GLOBALS_TYPE = "const struct kernelpass_globals"
_BYTES_PER_LINE = 16
_COMMON_DEFINITIONS = """\
struct kernelpass_variable { const char *name; size_t offset, size; };
struct kernelpass_relocation { size_t offset, size; };
struct kernelpass_globals {
    size_t size, alignment;
    const unsigned char *data; /* the first bytes; the rest are zero */
    size_t data_size;
    const struct kernelpass_variable *variables;
    size_t num_variables;
    const struct kernelpass_relocation *relocations; /* where the block's address is added */
    size_t num_relocations;
    bool is_big_endian;
};

/* Write the initial bytes to `memory`, for a block that the device sees at `address`. */
static inline void kernelpass_fill_globals(
    const struct kernelpass_globals *globals, void *memory, uint64_t address) {
    unsigned char *bytes = KERNELPASS_BYTES(memory);
    for (size_t i = 0; i < globals->size; i++)
        bytes[i] = i < globals->data_size ? globals->data[i] : 0;
    for (size_t i = 0; i < globals->num_relocations; i++) {
        const struct kernelpass_relocation *place = &globals->relocations[i];
        uint64_t sum = 0;
        for (size_t k = 0; k < place->size; k++) {
            size_t at = place->offset + (globals->is_big_endian ? place->size - 1 - k : k);
            sum = (sum >> 8) + bytes[at] + (address >> 8 * k & 255);
            bytes[at] = sum & 255;
        }
    }
}"""
_CAST_MACRO = """\
#ifdef __cplusplus
#define KERNELPASS_BYTES(memory) static_cast<unsigned char *>(memory)
#else
#define KERNELPASS_BYTES(memory) (memory)
#endif"""


def globals_sections(block: GlobalsBlock, is_big_endian: bool) -> tuple[str, list[str]]:
    """Define a C function that returns the block's description. Return its name and sections."""
    name = f"kernelpass_globals_{spelling.digest(repr((block, is_big_endian)))}"
    data_rows = []
    for start in range(0, len(block.data), _BYTES_PER_LINE):
        row = block.data[start : start + _BYTES_PER_LINE]
        data_rows.append(", ".join(map(str, row)))
    variable_rows = [
        f"{{{spelling.string(variable.name)}, {variable.offset}, {variable.size}}}"
        for variable in block.variables
    ]
    relocation_rows = [
        f"{{{relocation.offset}, {relocation.size}}}" for relocation in block.relocations
    ]
    fields = [
        f"{block.size}, {block.alignment}",
        f"data, {len(block.data)}",
        f"variables, {len(block.variables)}",
        f"relocations, {len(block.relocations)}",
        spelling.boolean(is_big_endian),
    ]
    lines = [
        f"static inline {GLOBALS_TYPE} *{name}(void) {{",
        *spelling.array_lines("unsigned char data", data_rows, "0"),
        *spelling.array_lines("struct kernelpass_variable variables", variable_rows, '{"", 0, 0}'),
        *spelling.array_lines(
            "struct kernelpass_relocation relocations", relocation_rows, "{0, 0}"
        ),
        f"    static {GLOBALS_TYPE} globals = {{",
        f"        {', '.join(fields)}}};",
        "    return &globals;",
        "}",
    ]
    return name, [spelling.guarded([_CAST_MACRO, _COMMON_DEFINITIONS]), spelling.guarded(lines)]
