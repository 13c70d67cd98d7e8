// The kernels that benchmarks/kernels.py times.

kernel void stencil_float(global float *restrict out, global const float *restrict in, int width) {
  int x = get_global_id(0) + 1, y = get_global_id(1) + 1, i = y * width + x;
  out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
}

kernel void stencil_short(global short *restrict out, global const short *restrict in, int width) {
  int x = get_global_id(0) + 1, y = get_global_id(1) + 1, sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += in[(y + dy) * width + x + dx];
  out[y * width + x] = sum >> 3;
}

#define TILE 16
kernel void matrix_product(global float *restrict c, global const float *restrict a,
                           global const float *restrict b, int n) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++)
      sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

kernel void reduction(global int *restrict sums, global const int *restrict in, local int *partial) {
  int id = get_local_id(0);
  partial[id] = in[get_global_id(0)];
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < step)
      partial[id] += partial[id + step];
  }
  if (id == 0)
    sums[get_group_id(0)] = partial[0];
}

kernel void histogram(global int *restrict counts, global const uchar *restrict in, int per_item) {
  local int bins[256];
  int id = get_local_id(0), first = get_group_id(0) * 256 * per_item;
  bins[id] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < per_item; i++)
    atomic_inc(&bins[in[first + i * 256 + id]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  counts[get_global_id(0)] = bins[id];
}

kernel void gather(global float *restrict out, global const float *restrict in,
                   global const int *restrict indices) {
  int i = get_global_id(0);
  out[i] = in[indices[i]];
}

typedef struct { float x, y, z, mass; } Particle;
kernel void particles(global float *restrict energy, global const Particle *restrict in) {
  int i = get_global_id(0);
  energy[i] = in[i].mass * (in[i].x * in[i].x + in[i].y * in[i].y + in[i].z * in[i].z);
}
