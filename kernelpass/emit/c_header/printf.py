"""Describe the printf buffer and a module's formats in C, with a function that prints records."""

from __future__ import annotations

from kernelpass.emit.c_header import spelling
from kernelpass.transforms.shaders.printf.buffer import FormatPiece, PrintfTables

_BYTES_PER_LINE = 16
_COMMON_DEFINITIONS = """\
#include <stdio.h>
#include <string.h>
#ifdef __cplusplus
#define KERNELPASS_CONVERT(type, value) static_cast<type>(value)
#else
#define KERNELPASS_CONVERT(type, value) ((type)(value))
#endif
/* The buffer is this header and then `capacity` words. A record is a tag that is not 0, the index
   of a format, and the values. If `used` exceeds `capacity`, a tag of 0 may end the records. */
struct kernelpass_printf_header { uint32_t capacity, used, trap_tag, reserved; };
/* This is text and the conversion that follows it. The last piece of a format has no lanes.
   A precision of -1 is none. A width or precision of -2 precedes the value in the record. */
struct kernelpass_printf_piece {
    const char *text;
    char specifier;
    const char *flags;
    int32_t width, precision;
    uint32_t lanes, bits;
};
struct kernelpass_printf {
    const struct kernelpass_printf_piece *pieces;
    const uint32_t *first_pieces; /* This has the index of the first piece of each format. */
    size_t num_formats;
    const unsigned char *strings; /* `printf_strings_address` points to a copy of these. */
    size_t strings_size;
};

static inline double kernelpass_printf_real(uint64_t value, uint32_t bits) {
    double real;
    if (bits == 64) {
        memcpy(&real, &value, sizeof real);
        return real;
    }
    uint32_t word = KERNELPASS_CONVERT(uint32_t, value);
    double scale = 1;
    if (bits == 16) {
        /* Move the fields to their places in a float, and make up for the exponent's bias. */
        uint32_t special = (word & 0x7c00u) == 0x7c00u ? 0x7f800000u : 0u;
        word = (word & 0x8000u) << 16 | (word & 0x7fffu) << 13 | special;
        scale = 72057594037927936.0 * 72057594037927936.0;
    }
    float single;
    memcpy(&single, &word, sizeof single);
    return KERNELPASS_CONVERT(double, single) * scale;
}

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#endif
/* Print one lane, and return the word after it. */
static inline const uint32_t *kernelpass_print_lane(
    FILE *file, const struct kernelpass_printf_piece *piece, int width, int precision,
    const uint32_t *word) {
    char format[16];
    char specifier = piece->specifier;
    bool is_integer = strchr("douxX", specifier) != NULL;
    const char *rest = specifier == 'c' ? "*" : is_integer ? "*.*ll" : "*.*";
    snprintf(format, sizeof format, "%%%s%s%c", piece->flags, rest, specifier);
    uint64_t value = *word++;
    if (piece->bits == 64) value |= KERNELPASS_CONVERT(uint64_t, *word++) << 32;
    if (specifier == 's') {
        const void *start = word;
        fprintf(file, format, width, KERNELPASS_CONVERT(int, value),
                KERNELPASS_CONVERT(const char *, start));
        return word + (value + 3) / 4;
    }
    unsigned long long top = 1ull << (piece->bits - 1), integer = value & (top - 1 + top);
    if (specifier == 'c')
        fprintf(file, format, width, KERNELPASS_CONVERT(int, integer));
    else if (specifier == 'd')
        fprintf(file, format, width, precision,
                KERNELPASS_CONVERT(long long, (integer ^ top) - top));
    else if (is_integer)
        fprintf(file, format, width, precision, integer);
    else
        fprintf(file, format, width, precision, kernelpass_printf_real(value, piece->bits));
    return word;
}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/* Print the record whose tag is at `record`, and return the word after it. */
static inline const uint32_t *kernelpass_print_record(
    FILE *file, const struct kernelpass_printf *tables, const uint32_t *record) {
    const struct kernelpass_printf_piece *piece = &tables->pieces[tables->first_pieces[record[1]]];
    const uint32_t *word = record + 2;
    for (;; piece++) {
        fputs(piece->text, file);
        if (piece->lanes == 0) return word;
        int32_t width = piece->width, precision = piece->precision;
        if (width == -2) memcpy(&width, word++, sizeof width);
        if (precision == -2) memcpy(&precision, word++, sizeof precision);
        for (uint32_t lane = 0; lane < piece->lanes; lane++) {
            if (lane) fputc(',', file);
            word = kernelpass_print_lane(file, piece, width, precision, word);
        }
    }
}

/* Print all records of a buffer that only the kernels of one module have used. */
static inline void kernelpass_print_records(
    FILE *file, const struct kernelpass_printf *tables,
    const struct kernelpass_printf_header *header) {
    const void *start = header + 1;
    const uint32_t *record = KERNELPASS_CONVERT(const uint32_t *, start);
    uint32_t count = header->used < header->capacity ? header->used : header->capacity;
    const uint32_t *end = record + count;
    while (record < end && *record) record = kernelpass_print_record(file, tables, record);
}"""


def printf_sections(tables: PrintfTables) -> tuple[str, list[str]]:
    """Return the name of a function that returns the tables, and the sections that define it."""
    getter = f"kernelpass_printf_{spelling.digest(repr(tables))}"
    pieces: list[str] = []
    first_pieces = []
    for format_ in tables.formats:
        first_pieces.append(str(len(pieces)))
        pieces += map(_piece_row, format_)
    strings = [
        ", ".join(map(str, tables.strings[start : start + _BYTES_PER_LINE]))
        for start in range(0, len(tables.strings), _BYTES_PER_LINE)
    ]
    no_piece = _piece_row(FormatPiece(""))
    lines = [
        f"static inline const struct kernelpass_printf *{getter}(void) {{",
        *spelling.array_lines("struct kernelpass_printf_piece pieces", pieces, no_piece),
        *spelling.array_lines("uint32_t first_pieces", first_pieces, "0"),
        *spelling.array_lines("unsigned char strings", strings, "0"),
        "    static const struct kernelpass_printf tables = {",
        f"        pieces, first_pieces, {len(first_pieces)}, strings, {len(tables.strings)}}};",
        "    return &tables;",
        "}",
    ]
    return getter, [spelling.guarded([_COMMON_DEFINITIONS]), spelling.guarded(lines)]


def _piece_row(piece: FormatPiece) -> str:
    text, specifier, flags, *numbers = piece
    character = f"'{specifier}'" if specifier else "0"
    members = [spelling.string(text), character, spelling.string(flags), *map(str, numbers)]
    return f"{{{', '.join(members)}}}"
