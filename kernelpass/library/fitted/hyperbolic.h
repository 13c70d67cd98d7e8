// tools/fit_polynomials.py wrote this file. Do not edit it.

#pragma once

#if BITS == 32

// sinh(r) = r + r**3 * sinh_tail(r**2), for |r| <= ln(2) / 2.
// Before the roundings of its evaluation, the error is 2**-34.3.
INLINE real sinh_tail(real x) {
  real sum = 0x1.a2e2f6p-13;
  sum = mad(sum, x, 0x1.110fbep-7);
  sum = mad(sum, x, 0x1.555556p-3);
  return sum;
}

// cosh(r) = 1 + r**2 * cosh_tail(r**2), for |r| <= ln(2) / 2.
// Before the roundings of its evaluation, the error is 2**-33.3.
INLINE real cosh_tail(real x) {
  real sum = 0x1.6d4f3cp-10;
  sum = mad(sum, x, 0x1.5554e6p-5);
  sum = mad(sum, x, 0x1p-1);
  return sum;
}

#endif

#if BITS == 64

// sinh(r) = r + r**3 * sinh_tail(r**2), for |r| <= ln(2) / 2.
// Before the roundings of its evaluation, the error is 2**-61.7.
INLINE real sinh_tail(real x) {
  real sum = 0x1.af601c814f5ecp-26;
  sum = mad(sum, x, 0x1.71ddf79e134afp-19);
  sum = mad(sum, x, 0x1.a01a01b0250ccp-13);
  sum = mad(sum, x, 0x1.111111110f624p-7);
  sum = mad(sum, x, 0x1.5555555555559p-3);
  return sum;
}

// cosh(r) = 1 + r**2 * cosh_tail(r**2), for |r| <= ln(2) / 2.
// Before the roundings of its evaluation, the error is 2**-58.0.
INLINE real cosh_tail(real x) {
  real sum = 0x1.28b213b75cf98p-22;
  sum = mad(sum, x, 0x1.a01994b3a13d1p-16);
  sum = mad(sum, x, 0x1.6c16c18652c16p-10);
  sum = mad(sum, x, 0x1.555555554fd32p-5);
  sum = mad(sum, x, 0x1.000000000000cp-1);
  return sum;
}

#endif
