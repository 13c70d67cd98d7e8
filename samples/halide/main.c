/* This program uses only buffer_t. It calls a pipeline, and implements its extern stage. */
#include <stdio.h>
#include <stdlib.h>

#include "buffer_t.h"

int brighten_old_buffer_t(buffer_t *src, int8_t offset, buffer_t *out);

/* A real program links Halide's runtime instead of defining these three functions. */
void halide_error(void *context, const char *message) { printf("error: %s\n", message); }
void *halide_malloc(void *context, size_t size) { return aligned_alloc(64, (size + 63) / 64 * 64); }
void halide_free(void *context, void *memory) { free(memory); }

static uint8_t *pixel(const buffer_t *image, int x, int y) {
    return image->host + (x - image->min[0]) * image->stride[0] +
           (y - image->min[1]) * image->stride[1];
}

/* This extern stage computes out(x, y) = in(-x, y). */
int mirror(buffer_t *in, buffer_t *out) {
    if (!in->host) { /* Answer a bounds query with the region of `in` that `out` needs. */
        in->min[0] = -(out->min[0] + out->extent[0] - 1);
        in->min[1] = out->min[1];
        in->extent[0] = out->extent[0];
        in->extent[1] = out->extent[1];
    }
    if (!in->host || !out->host) return 0;
    for (int y = out->min[1]; y < out->min[1] + out->extent[1]; y++)
        for (int x = out->min[0]; x < out->min[0] + out->extent[0]; x++)
            *pixel(out, x, y) = *pixel(in, -x, y);
    return 0;
}

int main(void) {
    uint8_t input[2][4] = {{10, 20, 30, 40}, {50, 60, 70, 80}}, output[2][4];
    buffer_t out = {.host = &output[0][0], .extent = {4, 2}, .stride = {1, 4}, .elem_size = 1};
    buffer_t src = {0};

    if (brighten_old_buffer_t(&src, -15, &out)) return 1;
    printf("src must cover %dx%d pixels from (%d, %d)\n", src.extent[0], src.extent[1], src.min[0],
           src.min[1]);

    src.host = &input[0][0];
    if (brighten_old_buffer_t(&src, -15, &out)) return 1;
    for (int y = 0; y < 2; y++)
        printf("%d %d %d %d\n", output[y][0], output[y][1], output[y][2], output[y][3]);

    src.elem_size = 2;
    printf("result: %d\n", brighten_old_buffer_t(&src, -15, &out));
    return 0;
}
