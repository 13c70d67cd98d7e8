// Extern stages and a caller that know only buffer_t, for test_real_pipelines.py.
#include <stddef.h>

#include "buffer_t.h"

static int32_t &at(const buffer_t *image, int x, int y) {
    int index = (x - image->min[0]) * image->stride[0] + (y - image->min[1]) * image->stride[1];
    return reinterpret_cast<int32_t *>(image->host)[index];
}

static bool is_query(buffer_t *in, const buffer_t *out, int shift) {
    for (int d = 0; d < 2 && !in->host; d++) {
        in->min[d] = out->min[d] + (d ? 0 : shift);
        in->extent[d] = out->extent[d];
    }
    return !in->host || !out->host;
}

#define FOR_EACH_PIXEL(out)                                          \
    for (int y = out->min[1]; y < out->min[1] + out->extent[1]; y++) \
        for (int x = out->min[0]; x < out->min[0] + out->extent[0]; x++)

extern "C" {

// The linker sends this library's calls here. Halide's runtime is another library.
int mallocs, frees, malloc_fails;
void *__real_malloc(size_t);
void __real_free(void *);
void *__wrap_malloc(size_t size) {
    if (malloc_fails) return nullptr;
    __atomic_add_fetch(&mallocs, 1, __ATOMIC_RELAXED);
    return __real_malloc(size);
}
void __wrap_free(void *memory) {
    __atomic_add_fetch(&frees, 1, __ATOMIC_RELAXED);
    __real_free(memory);
}

// Fails if the gain is 0.
int shift_stage(buffer_t *in, int8_t gain, buffer_t *out) {
    if (is_query(in, out, 2)) return 0;
    if (gain == 0 || in->elem_size != 4 || out->elem_size != 4) return 42;
    FOR_EACH_PIXEL(out) at(out, x, y) = at(in, x + 2, y) * gain;
    return 0;
}

int pair_stage(buffer_t *in, buffer_t *table, buffer_t *sum, buffer_t *sign) {
    if (is_query(in, sum, 0) | is_query(table, sum, 0)) return 0;
    FOR_EACH_PIXEL(sum) {
        at(sum, x, y) = at(in, x, y) + at(table, x, y);
        at(sign, x, y) = at(in, x, y) < 0 ? -1 : 1;
    }
    return 0;
}

int echo_stage(int *state, bool b, int8_t i8, uint8_t u8, int16_t i16, uint16_t u16, int32_t i32,
               uint32_t u32, int64_t i64, uint64_t u64, float f32, double f64, buffer_t *out) {
    // Before its first branch, clang trusts the caller to have widened these.
    state[0] = b, state[1] = i8, state[2] = u8, state[3] = i16, state[4] = u16;
    if (!out->host) return 0;
    double values[] = {double(b),   double(i8),  double(u8),  double(i16), double(u16), double(i32),
                       double(u32), double(i64), double(u64), f32,         f64};
    for (int x = 0; x < 11; x++) reinterpret_cast<double *>(out->host)[x] = values[x];
    return 0;
}
}

namespace app {
int shifted(const void *context, buffer_t *src, int8_t gain, buffer_t *out);

namespace stages {
int shift(buffer_t *in, int8_t gain, buffer_t *out) { return shift_stage(in, gain, out); }
}  // namespace stages
}  // namespace app

extern "C" int call_overload(buffer_t *src, int8_t gain, buffer_t *out) {
    return app::shifted(nullptr, src, gain, out);
}
