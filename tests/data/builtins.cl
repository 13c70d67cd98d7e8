// Each kernel reads the first 64 integers and floats, and writes after them.
#define TEST(name) kernel void name(global int *p, global float *f)

#define CONVERT(to, from) \
  *out++ = convert_##to((from)wide); *out++ = convert_##to##_sat((from)wide); \
  *out++ = convert_##to##2_sat((from##2)((from)0, (from)wide)).y;
#define FROM_EACH(to) \
  CONVERT(to, char) CONVERT(to, uchar) CONVERT(to, int) CONVERT(to, uint) CONVERT(to, ulong)

TEST(integer_conversions) {
  global long *out = (global long *)(p + 64);
  for (int i = 0; i < 3; i++) {
    long wide = p[i] * 0x10203011L;
    FROM_EACH(char) FROM_EACH(uchar) FROM_EACH(short) FROM_EACH(int) FROM_EACH(uint)
    FROM_EACH(long) FROM_EACH(ulong)
  }
}

TEST(float_conversions) {
  f[64] = convert_float(f[0]);
  f[65] = convert_double(f[0]) + convert_double((char)p[0]) + convert_double_rtn((uchar)p[0]);
  f[66] = convert_float_rtz(f[0] / 3.0);
  f[67] = convert_float_rtp(p[0] * 10000001);
  f[68] = convert_float((uint)p[0]);
  f[69] = -(int)(p[0] < 0);
  vstore4(convert_float4(vload4(0, p) > 0), 18, f);
  p[64] = convert_uchar_sat(f[0] * 100);
  p[65] = convert_int_rtn(f[0]);
}

TEST(vectors) {
  vstore4(ldexp(vload4(0, f), p[1]), 16, f);
  vstorea_half3(vload3(0, f), 1, (global half *)(p + 64));
  vstore3(vloada_half3(1, (global half *)(p + 64)), 24, f);
  vstore3(vload_half3(1, (global half *)(p + 64)), 25, f);
  prefetch(f, 4);
}

TEST(atomics) {
  global uint *u = (global uint *)p;
  p[64] = atomic_min(p, 3);
  p[65] = atomic_min(u + 2, 3u);
  p[66] = atom_max(p + 4, 3);
  p[67] = atomic_max(u + 5, 3u);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  p[68] = atom_inc(p + 6);
  p[69] = atomic_dec(p + 7);
  p[70] = atomic_xchg(p + 8, 1);
  p[71] = atomic_add(p + 9, 5) + atomic_sub(p + 10, 5);
  p[72] = atomic_and(p + 11, 6) + atomic_or(p + 12, 6) + atomic_xor(p + 13, 6);
  f[64] = atomic_xchg(f, 1.5f);
}

TEST(printing) {
  printf("plain\n");
  printf("%d %.2f %v2hld\n", p[0], f[0], vload2(0, p));
  printf("%s and %s\n", "this", "another");
}

kernel void channels(global int *p, global float *f, read_only image2d_t image) {
  p[64] = get_image_channel_order(image);
  p[65] = get_image_channel_data_type(image);
  vstore4(as_int4(read_imageui(image, (int2)(1, 0))), 17, p);
  vstore2(get_image_dim(image), 40, p);
}
