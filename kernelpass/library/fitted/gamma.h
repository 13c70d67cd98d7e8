// tools/fit_polynomials.py wrote this file. Do not edit it.

#pragma once

#if BITS == 32

// lgamma(2 + x) = x * lgamma_ratio(x), for |x| <= 1/2.
// Before the roundings of its evaluation, the error is 2**-25.1.
INLINE real lgamma_ratio(real x) {
  real sum = 0x1.3be22cp-11;
  sum = mad(sum, x, -0x1.54fcfep-10);
  sum = mad(sum, x, 0x1.77ab1ep-9);
  sum = mad(sum, x, -0x1.e31662p-8);
  sum = mad(sum, x, 0x1.513b02p-6);
  sum = mad(sum, x, -0x1.13e06ep-4);
  sum = mad(sum, x, 0x1.4a34cap-2);
  sum = mad(sum, x, 0x1.b0ee6p-2);
  return sum;
}

// This is (log(2 pi) - 1) / 2.
#define STIRLING_CONSTANT (0x1.acfe3ap-2)

// lgamma(x) = (x - 1/2) (log(x) - 1) + STIRLING_CONSTANT + stirling_tail(x**-2) / x, from 8 on.
// Before the roundings of its evaluation, the error is 2**-29.3.
INLINE real stirling_tail(real x) {
  real sum = -0x1.6a1b2ep-9;
  sum = mad(sum, x, 0x1.555546p-4);
  return sum;
}

#endif

#if BITS == 64

// lgamma(2 + x) = x * lgamma_ratio(x), for |x| <= 1/2.
// Before the roundings of its evaluation, the error is 2**-56.2.
INLINE real lgamma_ratio(real x) {
  real sum = 0x1.3d6cbd937b66p-22;
  sum = mad(sum, x, -0x1.36d7769662221p-21);
  sum = mad(sum, x, 0x1.e494ba387864ep-21);
  sum = mad(sum, x, -0x1.09480b327a2ep-19);
  sum = mad(sum, x, 0x1.26bf1420c9664p-18);
  sum = mad(sum, x, -0x1.3d450ce1d9e68p-17);
  sum = mad(sum, x, 0x1.57ffdec535032p-16);
  sum = mad(sum, x, -0x1.78d9660a3bbe3p-15);
  sum = mad(sum, x, 0x1.a12813cd48914p-14);
  sum = mad(sum, x, -0x1.d3fd673c98014p-13);
  sum = mad(sum, x, 0x1.0b36aec065647p-11);
  sum = mad(sum, x, -0x1.38ac5c03ecccbp-10);
  sum = mad(sum, x, 0x1.7add6eaf41f6cp-9);
  sum = mad(sum, x, -0x1.e404fc21ca996p-8);
  sum = mad(sum, x, 0x1.51322ac7d7bf1p-6);
  sum = mad(sum, x, -0x1.13e001a55757dp-4);
  sum = mad(sum, x, 0x1.4a34cc4a60fa6p-2);
  sum = mad(sum, x, 0x1.b0ee6072093cep-2);
  return sum;
}

// This is (log(2 pi) - 1) / 2.
#define STIRLING_CONSTANT (0x1.acfe390c97d69p-2)

// lgamma(x) = (x - 1/2) (log(x) - 1) + STIRLING_CONSTANT + stirling_tail(x**-2) / x, from 8 on.
// Before the roundings of its evaluation, the error is 2**-58.6.
INLINE real stirling_tail(real x) {
  real sum = -0x1.ac3e998e15f64p-10;
  sum = mad(sum, x, 0x1.b68cc34b712e9p-11);
  sum = mad(sum, x, -0x1.380d07105b9bbp-11);
  sum = mad(sum, x, 0x1.a019fa3471286p-11);
  sum = mad(sum, x, -0x1.6c16c16b2d262p-9);
  sum = mad(sum, x, 0x1.5555555555545p-4);
  return sum;
}

#endif
