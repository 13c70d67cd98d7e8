// tools/fit_polynomials.py wrote this file. Do not edit it.

#pragma once

#if BITS == 32

// These add up to pi/2. All but the last have exact products with a moderate angle's quotient.
#define HALF_PI_1 (0x1.922p+0)
#define HALF_PI_2 (-0x1.2cp-18)
#define HALF_PI_3 (0x1.11p-26)
#define HALF_PI_4 (0x1.68c234p-39)

// These are the bits of 2/pi, after PRECISION + 1 - MODERATE_EXPONENT zeros.
#define TWO_OVER_PI_WORDS \
  0x000517cc, \
  0x1b727220, \
  0xa94fe13a, \
  0xbe8fa9a6, \
  0xee06db14, \
  0xacc9e21c, \
  0x820ff28b

// sin(r) = r + r**3 * sin_tail(r**2), for |r| <= pi/4.
// Before the roundings of its evaluation, the error is 2**-27.8.
INLINE real sin_tail(real x) {
  real sum = -0x1.991bf4p-13;
  sum = mad(sum, x, 0x1.1106c6p-7);
  sum = mad(sum, x, -0x1.555544p-3);
  return sum;
}

// cos(r) = 1 + r**2 * cos_tail(r**2), for |r| <= pi/4.
// Before the roundings of its evaluation, the error is 2**-33.0.
INLINE real cos_tail(real x) {
  real sum = 0x1.99e714p-16;
  sum = mad(sum, x, -0x1.6c0c26p-10);
  sum = mad(sum, x, 0x1.55554ap-5);
  sum = mad(sum, x, -0x1p-1);
  return sum;
}

// tan(r) = r + r**3 * tan_tail(r**2), for |r| <= pi/4.
// Before the roundings of its evaluation, the error is 2**-25.7.
INLINE real tan_tail(real x) {
  real sum = 0x1.34d71cp-7;
  sum = mad(sum, x, 0x1.905d02p-9);
  sum = mad(sum, x, 0x1.90e984p-6);
  sum = mad(sum, x, 0x1.b57526p-5);
  sum = mad(sum, x, 0x1.112e5ep-3);
  sum = mad(sum, x, 0x1.5554dcp-2);
  return sum;
}

#endif

#if BITS == 64

// These add up to pi/2. All but the last have exact products with a moderate angle's quotient.
#define HALF_PI_1 (0x1.921fb544p+0)
#define HALF_PI_2 (0x1.0b462p-34)
#define HALF_PI_3 (-0x1.cb3b399dp-55)
#define HALF_PI_4 (-0x1.d1fc8f8cbb5bfp-89)

// These are the bits of 2/pi, after PRECISION + 1 - MODERATE_EXPONENT zeros.
#define TWO_OVER_PI_WORDS \
  0x0000000028be60db, \
  0x9391054a7f09d5f4, \
  0x7d4d377036d8a566, \
  0x4f10e4107f9458ea, \
  0xf7aef1586dc91b8e, \
  0x909374b801924bba, \
  0x827464873f877ac7, \
  0x2c4a69cfba208d7d, \
  0x4baed1213a671c09, \
  0xad17df904e64758e, \
  0x60d4ce7d272117e2, \
  0xef7e4a0ec7fe25ff, \
  0xf7816603fbcbc462, \
  0xd6829b47db4d9fb3, \
  0xc9f2c26dd3d18fd9, \
  0xa797fa8b5d49eeb1, \
  0xfaf97c5ecf41ce7d, \
  0xe294a4ba9afed7ec, \
  0x47e357421580cc11

// sin(r) = r + r**3 * sin_tail(r**2), for |r| <= pi/4.
// Before the roundings of its evaluation, the error is 2**-57.9.
INLINE real sin_tail(real x) {
  real sum = 0x1.5d8b85e7aa686p-33;
  sum = mad(sum, x, -0x1.ae5e4c1a9dc53p-26);
  sum = mad(sum, x, 0x1.71de3555d235p-19);
  sum = mad(sum, x, -0x1.a01a019be9ba9p-13);
  sum = mad(sum, x, 0x1.111111110f733p-7);
  sum = mad(sum, x, -0x1.5555555555548p-3);
  return sum;
}

// cos(r) = 1 + r**2 * cos_tail(r**2), for |r| <= pi/4.
// Before the roundings of its evaluation, the error is 2**-63.8.
INLINE real cos_tail(real x) {
  real sum = -0x1.8f99cb78b04ecp-37;
  sum = mad(sum, x, 0x1.1ee9c33570303p-29);
  sum = mad(sum, x, -0x1.27e4f7cd31884p-22);
  sum = mad(sum, x, 0x1.a01a019c5c392p-16);
  sum = mad(sum, x, -0x1.6c16c16c14ep-10);
  sum = mad(sum, x, 0x1.555555555554ap-5);
  sum = mad(sum, x, -0x1p-1);
  return sum;
}

// tan(r) = r + r**3 * tan_tail(r**2), for |r| <= pi/4.
// Before the roundings of its evaluation, the error is 2**-56.1.
INLINE real tan_tail(real x) {
  real sum = 0x1.6124471aec696p-16;
  sum = mad(sum, x, -0x1.7eea448caf704p-15);
  sum = mad(sum, x, 0x1.7d2a7e8746d2fp-14);
  sum = mad(sum, x, -0x1.d4a64c137952ap-16);
  sum = mad(sum, x, 0x1.209d0f6c1c825p-13);
  sum = mad(sum, x, 0x1.d13ffbe97af1bp-13);
  sum = mad(sum, x, 0x1.381465f51f296p-11);
  sum = mad(sum, x, 0x1.7d58492453aedp-10);
  sum = mad(sum, x, 0x1.d6d974a113c77p-9);
  sum = mad(sum, x, 0x1.226e108d1ab4p-7);
  sum = mad(sum, x, 0x1.664f49b8d6b61p-6);
  sum = mad(sum, x, 0x1.ba1ba1b413839p-5);
  sum = mad(sum, x, 0x1.1111111118a3ap-3);
  sum = mad(sum, x, 0x1.55555555554ebp-2);
  return sum;
}

#endif
