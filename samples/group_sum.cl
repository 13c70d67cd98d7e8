// Local memory stays a pointer; the two buffers become addresses.
kernel void group_sum(global int *sums, constant int *values, local int *scratch) {
  size_t lane = get_local_id(0);
  scratch[lane] = values[get_global_id(0)];
  for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < step)
      scratch[lane] += scratch[lane + step];
  }
  if (lane == 0)
    sums[get_group_id(0)] = scratch[0];
}
