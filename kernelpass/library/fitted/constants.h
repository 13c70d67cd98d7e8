// tools/fit_polynomials.py wrote this file. Do not edit it.

#pragma once

#if BITS == 32

// A name that ends in _REST stands for what the rounded constant misses.
#define PI (0x1.921fb6p+1)
#define PI_REST (-0x1.777a5cp-24)
#define LN2 (0x1.62e43p-1)
#define LN2_REST (-0x1.05c61p-29)
#define LN10 (0x1.26bb1cp+1)
#define LN10_REST (-0x1.12aabap-25)
#define LOG2_E (0x1.715476p+0)
#define LOG2_E_REST (0x1.4ae0cp-26)
#define LOG10_E (0x1.bcb7b2p-2)
#define LOG10_E_REST (-0x1.5b235ep-27)
#define ONE_OVER_PI (0x1.45f306p-2)
#define ONE_OVER_PI_REST (0x1.b9391p-27)
#define SQRT_HALF (0x1.6a09e6p-1)

// The product of a high part and an exponent is exact.
#define LN2_HIGH (0x1.62e4p-1)
#define LN2_LOW (0x1.7f7d1cp-20)
#define LOG10_2_HIGH (0x1.344p-2)
#define LOG10_2_LOW (0x1.3509f8p-18)

#endif

#if BITS == 64

// A name that ends in _REST stands for what the rounded constant misses.
#define PI (0x1.921fb54442d18p+1)
#define PI_REST (0x1.1a62633145c07p-53)
#define LN2 (0x1.62e42fefa39efp-1)
#define LN2_REST (0x1.abc9e3b39803fp-56)
#define LN10 (0x1.26bb1bbb55516p+1)
#define LN10_REST (-0x1.f48ad494ea3e9p-53)
#define LOG2_E (0x1.71547652b82fep+0)
#define LOG2_E_REST (0x1.777d0ffda0d24p-56)
#define LOG10_E (0x1.bcb7b1526e50ep-2)
#define LOG10_E_REST (0x1.95355baaafad3p-57)
#define ONE_OVER_PI (0x1.45f306dc9c883p-2)
#define ONE_OVER_PI_REST (-0x1.6b01ec5417056p-56)
#define SQRT_HALF (0x1.6a09e667f3bcdp-1)

// The product of a high part and an exponent is exact.
#define LN2_HIGH (0x1.62e42fefa38p-1)
#define LN2_LOW (0x1.ef35793c7673p-45)
#define LOG10_2_HIGH (0x1.34413509f8p-2)
#define LOG10_2_LOW (-0x1.80433b83b532ap-44)

#endif
