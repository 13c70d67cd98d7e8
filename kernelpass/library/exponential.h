// The core of the exponential functions, for every file that needs it. Include real.h first.
//
// exp(x) = 2**n * exp(r), where n is the integer nearest to x / ln(2), and r = x - n ln(2).

#pragma once

#include "fitted/constants.h"
#include "fitted/exponential.h"

// exp(EXP_LIMIT) overflows, and exp(-EXP_LIMIT) underflows to zero.
#define EXP_LIMIT (BIAS + 1.0)

// Return exp(r) - 1, for |r| <= ln(2) / 2.
INLINE real expm1_near_zero(pair r) {
  real sum = r.high + r.low;
  return r.high + mad(sum * sum, exp_tail(sum), r.low);
}

// Return x - n ln(2). The high part is exact.
INLINE pair subtract_ln2_times(real n, pair x) {
  return (pair){mad(n, -LN2_HIGH, x.high), mad(n, -LN2_LOW, x.low)};
}

// Return x * 2**exponent. Two steps reach every result from zero to infinity.
INLINE real scale(real x, int exponent) {
  int first = exponent >> 1;
  return x * power_of_two(first) * power_of_two(exponent - first);
}

// Return exp(x), for |x| <= 1.25 * EXP_LIMIT and a low part below 1/8.
INLINE real exp_of_pair(pair x) {
  rounded n = round_product(x.high + x.low, LOG2_E);
  return scale(1.0 + expm1_near_zero(subtract_ln2_times(n.value, x)), n.integer);
}

// Return `power`, unless an estimate of its logarithm is a NaN or lies beyond the limit.
// This takes no magnitude, since lavapipe gets that of `x - INFINITY` wrong.
INLINE real select_power(real logarithm, real power) {
  power = logarithm <= EXP_LIMIT ? power : logarithm * REAL_INFINITY;
  return logarithm < -EXP_LIMIT ? 0.0 : power;
}
