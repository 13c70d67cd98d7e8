// The core of the logarithms, for every file that needs it. Include real.h first.
//
// log(x) = exponent * ln(2) + log(1 + offset), where the offset is small and exact.

#pragma once

#include "fitted/constants.h"
#include "fitted/logarithm.h"

// This stands for 2**exponent * (1 + offset).
typedef struct {
  int exponent;
  real offset;
} factors;

// Factor a positive, finite number so that 1 + offset lies between `lowest` and twice that.
INLINE factors factor(real x, real lowest) {
  // Scale a subnormal number up by way of its bits, which works even where it would be flushed.
  bool is_subnormal = as_word(x) <= FRACTION_MASK;
  real normal = is_subnormal ? as_real(as_word(x) | as_word((real)1.0)) - 1.0 : x;
  signed_word distance = as_word(normal) - as_word(lowest);
  int exponent = (int)(distance >> FRACTION_BITS) - (is_subnormal ? BIAS - 1 : 0);
  return (factors){exponent, as_real((distance & FRACTION_MASK) + as_word(lowest)) - 1.0};
}

// Return `logarithm` if x is positive and finite, and otherwise the special result.
INLINE real select_logarithm(real x, real logarithm) {
  real special = has_sign_bit(x) ? REAL_NAN : x;
  special = magnitude_bits(x) == 0 ? -REAL_INFINITY : special;
  return as_word(x) - 1 < as_word(REAL_INFINITY) - 1 ? logarithm : special;
}

// Return log(x) for a positive, finite x, with a relative error near 2**-(PRECISION + 8). The low
// part is below 2**-10 of the high part.
//
// log(1 + f) = 2 atanh(s) = 2 s + 2/3 s**3 + ..., where s = f / (2 + f). The leading parts of the
// first two terms are short enough to be exact.
INLINE pair log_as_pair(real x) {
  factors parts = factor(x, SQRT_HALF);
  real f = parts.offset, f_high = high_half(f), exponent = parts.exponent;
  real inverse = reciprocal(2.0 + f);
  real s_high = high_half(f * inverse);
  real remainder = mad(-s_high, f - f_high, mad(-s_high, f_high, f - 2.0 * s_high));
  real s_low = remainder * inverse;
  real s = s_high + s_low, square = s * s;

  // 2/3 s_high**2 = ratio + ratio_low.
  real ratio = high_half(s_high * s_high * (2.0 / 3.0));
  real ratio_low = mad(ratio, -1.5, s_high * s_high) * (2.0 / 3.0);
  real low = mad(ratio_low, s_high, s * square * square * atanh_tail(square));
  // The derivative of the first two terms is 2 + 2 s**2.
  low = mad(2.0 * s_low, mad(s, s_high, 1.0), low);

  pair series = add_ordered(2.0 * s_high, ratio * s_high);
  pair sum = add_ordered(exponent * LN2_HIGH, series.high);
  return (pair){sum.high, sum.low + mad(exponent, LN2_LOW, series.low + low)};
}
