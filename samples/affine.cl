// This sample has a struct passed by value, a buffer that may be null,
// a partly zero table, and a kernel that calls another kernel.
typedef struct {
  int scale;
  int shift;
} line;

constant int bonus[32] = {100, 200};

kernel void affine(global int *data, global const int *extra, line by) {
  size_t i = get_global_id(0);
  data[i] = data[i] * by.scale + by.shift + (extra ? extra[i] : bonus[i % 32]);
}

kernel void affine_twice(global int *data, global const int *extra, line by) {
  affine(data, extra, by);
  affine(data, 0, by);
}
