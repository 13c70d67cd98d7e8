"""The block of globals: its description, and the code that fills it."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass.analysis.opencl.globals_block import GlobalsBlock
from kernelpass.emit.c_header import spelling

TYPE = "const struct kernelpass_globals"
_BYTES_A_LINE = 16
_SHARED = """\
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
_CAST = """\
#ifdef __cplusplus
#define KERNELPASS_BYTES(memory) static_cast<unsigned char *>(memory)
#else
#define KERNELPASS_BYTES(memory) (memory)
#endif"""


def block_sections(block: GlobalsBlock, is_big_endian: bool) -> tuple[str, list[str]]:
    """The name of the function that describes the block, and the parts that define it."""
    name = f"kernelpass_globals_{spelling.digest(repr((block, is_big_endian)))}"
    variables = (
        f"{{{spelling.string(each.name)}, {each.offset}, {each.size}}}" for each in block.variables
    )
    relocations = (f"{{{each.offset}, {each.size}}}" for each in block.relocations)
    rows = (block.data[at : at + _BYTES_A_LINE] for at in range(0, len(block.data), _BYTES_A_LINE))
    numbers = (f"{', '.join(map(str, row))}," for row in rows)
    arrays = {"data": block.data, "variables": block.variables, "relocations": block.relocations}
    counts = ", ".join(f"{array}, {len(content)}" for array, content in arrays.items())
    lines = [
        f"static inline {TYPE} *{name}(void) {{",
        *_array("unsigned char data", numbers, "0"),
        *_array("struct kernelpass_variable variables", map("{},".format, variables), '{"", 0, 0}'),
        *_array(
            "struct kernelpass_relocation relocations", map("{},".format, relocations), "{0, 0}"
        ),
        f"    static {TYPE} globals = {{",
        f"        {block.size}, {block.alignment}, {counts}, {str(is_big_endian).lower()}}};",
        "    return &globals;",
        "}",
    ]
    return name, [spelling.guarded([_CAST, _SHARED]), spelling.guarded(lines)]


def _array(declaration: str, rows: Iterable[str], filler: str) -> list[str]:
    """C has no empty array."""
    listed = [f"        {each}" for each in list(rows) or [filler]]
    return [f"    static const {declaration}[] = {{", *listed, "    };"]
