/* The buffer that Halide's pipelines and extern stages took before halide_buffer_t. */
#ifndef BUFFER_T_DEFINED
#define BUFFER_T_DEFINED

#include <stdbool.h>
#include <stdint.h>

typedef struct buffer_t {
    uint64_t dev;  /* 0, or the address of a device box from malloc */
    uint8_t *host; /* null in a bounds query, in which dev is 0 too */
    int32_t extent[4];
    int32_t stride[4]; /* in elements */
    int32_t min[4];
    int32_t elem_size;
    bool host_dirty;
    bool dev_dirty;
    uint8_t padding[10 - sizeof(void *)];
} buffer_t;

#endif
