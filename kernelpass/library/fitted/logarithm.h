// tools/fit_polynomials.py wrote this file. Do not edit it.

#pragma once

#if BITS == 32

// log(1 + x) = x + x**2 * log_tail(x), for x from -1/4 to 1/2.
// Before the roundings of its evaluation, the error is 2**-27.6.
INLINE real log_tail(real x) {
  real sum = -0x1.71e354p-5;
  sum = mad(sum, x, 0x1.acf4bap-4);
  sum = mad(sum, x, -0x1.0d98f2p-3);
  sum = mad(sum, x, 0x1.28807ap-3);
  sum = mad(sum, x, -0x1.54ed96p-3);
  sum = mad(sum, x, 0x1.99699ep-3);
  sum = mad(sum, x, -0x1.00004ap-2);
  sum = mad(sum, x, 0x1.5555a4p-2);
  sum = mad(sum, x, -0x1p-1);
  return sum;
}

// 2 atanh(s) = 2 s + 2/3 s**3 + s**5 * atanh_tail(s**2), for |s| <= 3 - sqrt(8).
// Before the roundings of its evaluation, the error is 2**-36.8.
INLINE real atanh_tail(real x) {
  real sum = 0x1.dfa3bap-3;
  sum = mad(sum, x, 0x1.245278p-2);
  sum = mad(sum, x, 0x1.999ap-2);
  return sum;
}

#endif

#if BITS == 64

// log(1 + x) = x + x**2 * log_tail(x), for x from -1/4 to 1/2.
// Before the roundings of its evaluation, the error is 2**-59.3.
INLINE real log_tail(real x) {
  real sum = -0x1.cd27b6aaa87b5p-8;
  sum = mad(sum, x, 0x1.b24a89e939712p-6);
  sum = mad(sum, x, -0x1.82c10e7476ffdp-5);
  sum = mad(sum, x, 0x1.d04e6abb1bdf8p-5);
  sum = mad(sum, x, -0x1.d9dad521202e5p-5);
  sum = mad(sum, x, 0x1.e2b1c756b900fp-5);
  sum = mad(sum, x, -0x1.fdd54673cf94ap-5);
  sum = mad(sum, x, 0x1.10ceb09d74a11p-4);
  sum = mad(sum, x, -0x1.249e3906fac47p-4);
  sum = mad(sum, x, 0x1.3b19915fc4a03p-4);
  sum = mad(sum, x, -0x1.55554d824805dp-4);
  sum = mad(sum, x, 0x1.745cd7328417cp-4);
  sum = mad(sum, x, -0x1.999995c9b618ep-4);
  sum = mad(sum, x, 0x1.c71c73458ff0ap-4);
  sum = mad(sum, x, -0x1.0000001116df6p-3);
  sum = mad(sum, x, 0x1.2492492224627p-3);
  sum = mad(sum, x, -0x1.5555555518334p-3);
  sum = mad(sum, x, 0x1.999999999d817p-3);
  sum = mad(sum, x, -0x1.00000000002b9p-2);
  sum = mad(sum, x, 0x1.5555555555543p-2);
  sum = mad(sum, x, -0x1.fffffffffffffp-2);
  return sum;
}

// 2 atanh(s) = 2 s + 2/3 s**3 + s**5 * atanh_tail(s**2), for |s| <= 3 - sqrt(8).
// Before the roundings of its evaluation, the error is 2**-66.3.
INLINE real atanh_tail(real x) {
  real sum = 0x1.0e432eb6b1a2p-3;
  sum = mad(sum, x, 0x1.0f7fde62bb0a3p-3);
  sum = mad(sum, x, 0x1.3b1eec669d532p-3);
  sum = mad(sum, x, 0x1.745ce9e20e1d2p-3);
  sum = mad(sum, x, 0x1.c71c722d68446p-3);
  sum = mad(sum, x, 0x1.2492492457d5ap-2);
  sum = mad(sum, x, 0x1.9999999999b3p-2);
  return sum;
}

#endif
