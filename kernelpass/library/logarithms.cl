// log, log2, log10 and log1p.

#include "real.h"

#include "logarithm.h"

// Return log(1 + offset) - offset.
INLINE real curvature(real offset) { return offset * offset * log_tail(offset); }

INLINE real log_of_factors(factors x) {
  real exponent = x.exponent;
  return mad(exponent, LN2_HIGH, x.offset + mad(exponent, LN2_LOW, curvature(x.offset)));
}

// Return log(1 + offset) * factor + addend, where the addend is small.
INLINE real scaled_log1p(real offset, pair factor, real addend) {
  pair linear = multiply_pairs(as_pair(offset), factor);
  return linear.high + mad(curvature(offset), factor.high, linear.low + addend);
}

real NAME(log)(real x) { return select_logarithm(x, log_of_factors(factor(x, 0.75))); }

real NAME(log2)(real x) {
  factors parts = factor(x, 0.75);
  real rest = scaled_log1p(parts.offset, (pair){LOG2_E, LOG2_E_REST}, -0.0);
  return select_logarithm(x, parts.exponent + rest);
}

real NAME(log10)(real x) {
  factors parts = factor(x, 0.75);
  real exponent = parts.exponent;
  real rest = scaled_log1p(parts.offset, (pair){LOG10_E, LOG10_E_REST}, exponent * LOG10_2_LOW);
  return select_logarithm(x, mad(exponent, LOG10_2_HIGH, rest));
}

real NAME(log1p)(real x) {
  factors parts = factor(1.0 + x, 0.75);
  // The sum is rounded, so compute the offset again from x. The rounding does not matter for a
  // huge x, whose scale would underflow.
  real scale = power_of_two(-parts.exponent);
  parts.offset = parts.exponent <= PRECISION ? mad(x, scale, scale - 1.0) : parts.offset;
  real result = select_logarithm(1.0 + x, log_of_factors(parts));
  return magnitude(x) < power_of_two(-PRECISION) ? x : result;
}
