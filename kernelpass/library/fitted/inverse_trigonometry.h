// tools/fit_polynomials.py wrote this file. Do not edit it.

#pragma once

#if BITS == 32

// atan(t) = t + t**3 * atan_tail(t**2 - 1/2), for |t| <= 1.
// Before the roundings of its evaluation, the error is 2**-25.8.
INLINE real atan_tail(real x) {
  real sum = 0x1.7ed9d6p-9;
  sum = mad(sum, x, -0x1.92a228p-8);
  sum = mad(sum, x, 0x1.355974p-7);
  sum = mad(sum, x, -0x1.07b1a2p-6);
  sum = mad(sum, x, 0x1.dd04aep-6);
  sum = mad(sum, x, -0x1.c10fc6p-5);
  sum = mad(sum, x, 0x1.c5e642p-4);
  sum = mad(sum, x, -0x1.09615ep-2);
  return sum;
}

// asin(t) = t + t**3 * asin_tail(t**2), for |t| <= 1/2.
// Before the roundings of its evaluation, the error is 2**-27.6.
INLINE real asin_tail(real x) {
  real sum = 0x1.595c6p-5;
  sum = mad(sum, x, 0x1.8c3e5p-6);
  sum = mad(sum, x, 0x1.747bb8p-5);
  sum = mad(sum, x, 0x1.330204p-4);
  sum = mad(sum, x, 0x1.5555c8p-3);
  return sum;
}

#endif

#if BITS == 64

// atan(t) = t + t**3 * atan_tail(t**2 - 1/2), for |t| <= 1.
// Before the roundings of its evaluation, the error is 2**-57.5.
INLINE real atan_tail(real x) {
  real sum = 0x1.bb1f10c781632p-17;
  sum = mad(sum, x, -0x1.bbc5d2c4433cbp-16);
  sum = mad(sum, x, 0x1.c8ea54c895b67p-16);
  sum = mad(sum, x, -0x1.368cff9b1d812p-15);
  sum = mad(sum, x, 0x1.12ad0964fa57ep-14);
  sum = mad(sum, x, -0x1.c10743da5fac8p-14);
  sum = mad(sum, x, 0x1.6375ef53e4d96p-13);
  sum = mad(sum, x, -0x1.1cc5f5984a442p-12);
  sum = mad(sum, x, 0x1.cc0156027f387p-12);
  sum = mad(sum, x, -0x1.758eb8519652cp-11);
  sum = mad(sum, x, 0x1.316a9a668cb88p-10);
  sum = mad(sum, x, -0x1.f79029a5c3e34p-10);
  sum = mad(sum, x, 0x1.a3527f1482215p-9);
  sum = mad(sum, x, -0x1.618d9a002b4ccp-8);
  sum = mad(sum, x, 0x1.2ee0b603a7eb9p-7);
  sum = mad(sum, x, -0x1.08fa5f921a2dp-6);
  sum = mad(sum, x, 0x1.dd5caa4ce7edep-6);
  sum = mad(sum, x, -0x1.c10b0d776d0e8p-5);
  sum = mad(sum, x, 0x1.c5e5c41d92f3bp-4);
  sum = mad(sum, x, -0x1.09615e90afcd2p-2);
  return sum;
}

// asin(t) = t + t**3 * asin_tail(t**2), for |t| <= 1/2.
// Before the roundings of its evaluation, the error is 2**-55.9.
INLINE real asin_tail(real x) {
  real sum = 0x1.056db66a727f3p-5;
  sum = mad(sum, x, -0x1.09d3fe698254p-6);
  sum = mad(sum, x, 0x1.3ff530535fb36p-6);
  sum = mad(sum, x, 0x1.abce9bec1fa6ep-8);
  sum = mad(sum, x, 0x1.8ec31245c021fp-7);
  sum = mad(sum, x, 0x1.c6fdbe83ef54ep-7);
  sum = mad(sum, x, 0x1.1c6be1cced37fp-6);
  sum = mad(sum, x, 0x1.6e89f43dc2e63p-6);
  sum = mad(sum, x, 0x1.f1c72c39115c4p-6);
  sum = mad(sum, x, 0x1.6db6db427a15ep-5);
  sum = mad(sum, x, 0x1.333333336e813p-4);
  sum = mad(sum, x, 0x1.555555555539p-3);
  return sum;
}

#endif
