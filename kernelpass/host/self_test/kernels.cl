// These are the kernels of the self-test. checks.py has a function of the same name for each.
// After a change, run tools/compile_self_test.py.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define GROUP_SIZE 64

// Where a kernel has several results, each is a row of `out`.
#define RESULT(row) out[(row) * get_global_size(0) + get_global_id(0)]

kernel void integers(global ulong *out, global const ulong *left, global const ulong *right) {
  ulong a = left[get_global_id(0)], b = right[get_global_id(0)];
  RESULT(0) = a * b;
  RESULT(1) = a / b;
  RESULT(2) = (long)a % (long)b;
  RESULT(3) = (long)a >> (b & 63);
  RESULT(4) = mul_hi((uint)a, (uint)b);
  RESULT(5) = add_sat((uint)a, (uint)b);
  RESULT(6) = popcount(a);
}

// Neighbouring work-items store to the same word.
kernel void narrow_integers(global short *out, global const char *in) {
  local char shared[GROUP_SIZE];
  size_t item = get_local_id(0);
  shared[item] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = shared[item ^ 1] * 3;
}

#define ARITHMETIC(name, real)                                                           \
  kernel void name(global real *out, global const real *left, global const real *right) { \
    real a = left[get_global_id(0)], b = right[get_global_id(0)];                        \
    RESULT(0) = a + b;                                                                   \
    RESULT(1) = a * b;                                                                   \
    RESULT(2) = a / b;                                                                   \
    RESULT(3) = sqrt(a);                                                                 \
    RESULT(4) = a < b ? a : b;                                                           \
  }

ARITHMETIC(half_arithmetic, half)
ARITHMETIC(float_arithmetic, float)
ARITHMETIC(double_arithmetic, double)

kernel void mathematics(global float *out, global const float *wide, global const float *narrow) {
  float x = wide[get_global_id(0)], y = narrow[get_global_id(0)];
  RESULT(0) = sin(x);
  RESULT(1) = cos(x);
  RESULT(2) = log(x);
  RESULT(3) = exp(y);
  RESULT(4) = pow(x, y / 32);
  // This is the rounding error of the product, which is zero unless `fma` is fused.
  RESULT(5) = fma(y, y, -(y * y));
}

typedef struct node {
  global const struct node *next;
  ulong digit;
} node;

constant uint weights[8] = {2, 3, 5, 7, 11, 13, 17, 19};

// Each work-item follows a list of its own length, and counts its digits in a private array.
kernel void pointers(global uint *out, global const node *nodes) {
  uint counts[8] = {0};
  for (global const node *at = &nodes[get_global_id(0)]; at; at = at->next)
    counts[at->digit] += weights[at->digit];
  out[get_global_id(0)] = counts[get_global_id(0) % 8];
}

// Each work-group computes the prefix sums of its elements.
kernel void barriers(global uint *values, local uint *sums) {
  size_t item = get_local_id(0);
  sums[item] = values[get_global_id(0)];
  for (size_t distance = 1; distance < get_local_size(0); distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint earlier = item >= distance ? sums[item - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[item] += earlier;
  }
  values[get_global_id(0)] = sums[item];
}

kernel void atomics(global uint *histogram, global uint *largest, global uint *owners,
                    global uint *wins, global const uint *values) {
  local uint counts[GROUP_SIZE];
  uint item = get_local_id(0), value = values[get_global_id(0)];
  counts[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&counts[value % GROUP_SIZE]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&histogram[item], counts[item]);
  atomic_max(largest, value);
  wins[get_global_id(0)] = atomic_cmpxchg(&owners[item], 0, 1 + (uint)get_group_id(0)) == 0;
}

kernel void wide_atomics(global ulong *sum, global const ulong *values) {
  atom_add(sum, values[get_global_id(0)]);
}

// Two work-items of different groups each write a message, and then count their arrival. The
// second to arrive must see the first one's message, even if its cache held that line before.
kernel void message_passing(global uint *received, global uint *messages,
                            global atomic_uint *arrivals, global const uint *partners) {
  uint self = get_global_id(0), partner = partners[self];
  messages[self] = self + 1;
  uint is_second = atomic_fetch_add_explicit(&arrivals[min(self, partner)], 1,
                                             memory_order_acq_rel, memory_scope_device);
  if (is_second)
    received[self] = messages[partner];
}

kernel void sub_groups(global uint *out, global const uint *values) {
  uint value = values[get_global_id(0)];
  RESULT(0) = get_group_id(0) * GROUP_SIZE + get_sub_group_id();
  RESULT(1) = get_sub_group_local_id();
  RESULT(2) = sub_group_reduce_add(value);
  RESULT(3) = sub_group_scan_inclusive_add(value);
}

// Each launch reads what other work-groups wrote in the launch before it.
kernel void launch_order(global uint *out, global const uint *in, uint step) {
  size_t i = get_global_id(0);
  out[i] = 3 * in[get_global_size(0) - 1 - i] + step;
}
