// tools/fit_polynomials.py wrote this file. Do not edit it.

#pragma once

#if BITS == 32

// erf(x) = x * erf_ratio(x**2), for |x| <= 3/4.
// Before the roundings of its evaluation, the error is 2**-24.2.
INLINE real erf_ratio(real x) {
  real sum = -0x1.69648cp-13;
  sum = mad(sum, x, 0x1.2091b8p-8);
  sum = mad(sum, x, -0x1.b1e0ecp-6);
  sum = mad(sum, x, 0x1.cddfacp-4);
  sum = mad(sum, x, -0x1.8125e2p-2);
  sum = mad(sum, x, 0x1.20dd74p+0);
  return sum;
}

// erfc(x) = exp(-x**2) * u * erfc_factor(u - 3/8), with u = 2 / (x + 2), from 3/4 to 27.5.
// Before the roundings of its evaluation, the error is 2**-24.7.
INLINE real erfc_factor(real x) {
  real sum = -0x1.3228a6p-6;
  sum = mad(sum, x, 0x1.8466c6p-4);
  sum = mad(sum, x, 0x1.546598p-6);
  sum = mad(sum, x, -0x1.34182p-3);
  sum = mad(sum, x, -0x1.6d1adep-4);
  sum = mad(sum, x, 0x1.b2cf8p-3);
  sum = mad(sum, x, 0x1.f64342p-2);
  sum = mad(sum, x, 0x1.1c6528p-1);
  sum = mad(sum, x, 0x1.bbb4b8p-2);
  return sum;
}

#endif

#if BITS == 64

// erf(x) = x * erf_ratio(x**2), for |x| <= 3/4.
// Before the roundings of its evaluation, the error is 2**-56.0.
INLINE real erf_ratio(real x) {
  real sum = 0x1.3a57911e8e279p-27;
  sum = mad(sum, x, -0x1.4840e51a187dfp-23);
  sum = mad(sum, x, 0x1.b6f43bd0a7b75p-20);
  sum = mad(sum, x, -0x1.f4993c33d4b4p-17);
  sum = mad(sum, x, 0x1.f9a07336787b6p-14);
  sum = mad(sum, x, -0x1.c02d9f610b429p-11);
  sum = mad(sum, x, 0x1.565bccad8b91ap-8);
  sum = mad(sum, x, -0x1.b82ce3107a1c1p-6);
  sum = mad(sum, x, 0x1.ce2f21a03d089p-4);
  sum = mad(sum, x, -0x1.812746b037984p-2);
  sum = mad(sum, x, 0x1.20dd750429b6dp+0);
  return sum;
}

// erfc(x) = exp(-x**2) * u * erfc_factor(u - 3/8), with u = 2 / (x + 2), from 3/4 to 27.5.
// Before the roundings of its evaluation, the error is 2**-54.6.
INLINE real erfc_factor(real x) {
  real sum = 0x1.56d9b862f9383p-5;
  sum = mad(sum, x, -0x1.7cea18762d057p-3);
  sum = mad(sum, x, 0x1.cac4c060118a1p-4);
  sum = mad(sum, x, 0x1.2222bd6957b2p-3);
  sum = mad(sum, x, -0x1.704f8b639a2f5p-3);
  sum = mad(sum, x, -0x1.1a9078c3100b3p-6);
  sum = mad(sum, x, 0x1.2da0195452be1p-3);
  sum = mad(sum, x, -0x1.f5afe52769839p-5);
  sum = mad(sum, x, -0x1.6f20e6c8bc47fp-4);
  sum = mad(sum, x, 0x1.7705ab0788cd8p-4);
  sum = mad(sum, x, 0x1.6b0ad4578194cp-5);
  sum = mad(sum, x, -0x1.a020651c52de7p-4);
  sum = mad(sum, x, -0x1.400f5347bb692p-6);
  sum = mad(sum, x, 0x1.d66d35ac1cfaap-4);
  sum = mad(sum, x, 0x1.4e3483edb3e03p-6);
  sum = mad(sum, x, -0x1.36ffa310df7ebp-3);
  sum = mad(sum, x, -0x1.6d142bee69951p-4);
  sum = mad(sum, x, 0x1.b2e2737fccda5p-3);
  sum = mad(sum, x, 0x1.f643762c5c3dep-2);
  sum = mad(sum, x, 0x1.1c65214e6443fp-1);
  sum = mad(sum, x, 0x1.bbb4b72bf870bp-2);
  return sum;
}

#endif
