// The functions for calls that have the flag `afn`, as under -cl-fast-relaxed-math. They use the
// hardware's instructions, whose bounds in Vulkan are those that OpenCL gives for that option.

float cos_approximate_f32(float x) { return native_cos(x); }
float sin_approximate_f32(float x) { return native_sin(x); }
float tan_approximate_f32(float x) { return native_tan(x); }
float exp_approximate_f32(float x) { return native_exp(x); }
float exp2_approximate_f32(float x) { return native_exp2(x); }
float exp10_approximate_f32(float x) { return native_exp10(x); }
float log_approximate_f32(float x) { return native_log(x); }
float log2_approximate_f32(float x) { return native_log2(x); }
float log10_approximate_f32(float x) { return native_log10(x); }

float sincos_approximate_f32(float x, float *cosine) {
  *cosine = native_cos(x);
  return native_sin(x);
}

// The hardware's logarithm of zero is undefined, but programs often raise zero to a power.
float powr_approximate_f32(float x, float y) {
  float power_of_zero = y > 0 ? 0.0f : y < 0 ? INFINITY : 1.0f;
  return x == 0 ? power_of_zero : native_exp2(y * native_log2(x));
}

float pown_approximate_f32(float x, int n) {
  float power = powr_approximate_f32(__builtin_fabsf(x), n);
  return x < 0 && (n & 1) ? -power : power;
}

float pow_approximate_f32(float x, float y) {
  float power = powr_approximate_f32(__builtin_fabsf(x), y);
  // Every float from 2**24 on is even.
  float small = __builtin_fabsf(y) < 0x1p24f ? y : 0.0f;
  int whole = (int)small;
  float power_of_negative = whole != small ? NAN : whole & 1 ? -power : power;
  return x < 0 ? power_of_negative : power;
}
