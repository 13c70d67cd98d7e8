// tools/fit_polynomials.py wrote this file. Do not edit it.

#pragma once

#if BITS == 32

// exp(x) = 1 + x + x**2 * exp_tail(x), for |x| <= ln(2) / 2.
// Before the roundings of its evaluation, the error is 2**-31.1.
INLINE real exp_tail(real x) {
  real sum = 0x1.9e7c8ep-13;
  sum = mad(sum, x, 0x1.6d3a66p-10);
  sum = mad(sum, x, 0x1.1112d4p-7);
  sum = mad(sum, x, 0x1.5554f8p-5);
  sum = mad(sum, x, 0x1.555554p-3);
  sum = mad(sum, x, 0x1p-1);
  return sum;
}

#endif

#if BITS == 64

// exp(x) = 1 + x + x**2 * exp_tail(x), for |x| <= ln(2) / 2.
// Before the roundings of its evaluation, the error is 2**-61.6.
INLINE real exp_tail(real x) {
  real sum = 0x1.1f28da69748cep-29;
  sum = mad(sum, x, 0x1.af5d89e96a28fp-26);
  sum = mad(sum, x, 0x1.27e5041956bp-22);
  sum = mad(sum, x, 0x1.71ddf8fed4b4ep-19);
  sum = mad(sum, x, 0x1.a01a0198b27cfp-16);
  sum = mad(sum, x, 0x1.a01a01afaaedfp-13);
  sum = mad(sum, x, 0x1.6c16c16c179aap-10);
  sum = mad(sum, x, 0x1.111111110f6fdp-7);
  sum = mad(sum, x, 0x1.5555555555557p-5);
  sum = mad(sum, x, 0x1.5555555555559p-3);
  sum = mad(sum, x, 0x1p-1);
  return sum;
}

#endif
