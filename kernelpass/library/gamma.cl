// tgamma, lgamma and lgamma_r.
//
// The recurrence gamma(x + 1) = x gamma(x) brings a small argument near 2, where a polynomial gives
// the logarithm. A large argument takes Stirling's series, after a reflection if it is negative.
// Near the zeros of lgamma below -2, only its absolute error is small.

#include "real.h"

#include "exponential.h"
#include "fitted/gamma.h"
#include "logarithm.h"
#include "newton.h"

real NAME(sinpi)(real x);

// tools/polynomials.py fits Stirling's series from this limit on.
#define LARGE 8.0

// gamma(x) is exp(logarithm) * product, or exp(logarithm) / product.
typedef struct {
  real logarithm, product;
  bool divides;
} recurrence;

INLINE recurrence recur_to_two(real x) {
  rounded n = round_product(x, 1.0);
  real fraction = x - n.value, product = 1.0;
  for (int k = min(n.integer, 2); k < max(n.integer, 2); k++)
    product *= fraction + k;
  return (recurrence){fraction * lgamma_ratio(fraction), product, n.integer < 2};
}

// Return log(gamma(x)), for x >= LARGE. The low part is below 1 or far below the high part.
INLINE pair stirling(real x) {
  pair logarithm = log_as_pair(x);
  pair product = multiply_pairs(as_pair(x - 0.5), (pair){logarithm.high - 1.0, logarithm.low});
  real inverse = reciprocal(x < 0x1p100 ? x : 0x1p100);
  real series = mad(inverse, stirling_tail(inverse * inverse), STIRLING_CONSTANT);
  return (pair){product.high, product.low + series};
}

// Return the exact sum, whichever term is the larger.
INLINE pair add_unordered(real a, real b) {
  real sum = a + b, b_rounded = sum - a;
  return (pair){sum, (a - (sum - b_rounded)) + (b - b_rounded)};
}

// Return log|gamma(x)|, for a finite |x| >= LARGE that is no pole. The reflection is
// gamma(x) = pi / (sinpi(x) |x| gamma|x|).
INLINE pair log_gamma_of_large(real x) {
  pair positive = stirling(magnitude(x));
  if (x > 0.0)
    return positive;
  pair others = log_as_pair(magnitude(NAME(sinpi)(x) * x * ONE_OVER_PI));
  pair sum = add_unordered(-positive.high, -others.high);
  return (pair){sum.high, (sum.low - others.low) - positive.low};
}

// Return whether x is zero, a negative integer, or minus infinity.
INLINE bool is_pole(real x) { return x <= 0.0 && round_magnitude(-x).value == -x; }

// Return whether gamma(x) < 0, for an x that is no pole. Then floor(x) is negative and odd.
INLINE bool is_gamma_negative(real x) {
  rounded nearest = round_magnitude(-x);
  return x < 0.0 && (nearest.integer + (nearest.value < -x)) & 1;
}

real NAME(tgamma)(real x) {
  if (magnitude(x) < power_of_two(-PRECISION))
    return x == 0.0 ? copysign(REAL_INFINITY, x) : 1.0 / x;
  if (is_pole(x) || is_nan(x))
    return REAL_NAN;
  if (magnitude(x) < LARGE) {
    recurrence parts = recur_to_two(x);
    real near_two = 1.0 + expm1_near_zero(as_pair(parts.logarithm));
    return parts.divides ? divide(near_two, parts.product) : near_two * parts.product;
  }
  // The result overflows long before the limit.
  pair logarithm = log_gamma_of_large(x < BIAS ? x : BIAS);
  logarithm = add_ordered(logarithm.high, logarithm.low);
  return negate_if(is_gamma_negative(x), select_power(logarithm.high, exp_of_pair(logarithm)));
}

real NAME(lgamma)(real x) {
  if (is_pole(x) || !is_finite(x))
    return is_nan(x) ? x : REAL_INFINITY;
  if (magnitude(x) < LARGE) {
    recurrence parts = recur_to_two(x);
    pair steps = log_as_pair(magnitude(parts.product));
    real leading = parts.logarithm + negate_if(parts.divides, steps.high);
    return leading + negate_if(parts.divides, steps.low);
  }
  pair logarithm = log_gamma_of_large(x);
  return logarithm.high + logarithm.low;
}

real NAME(lgamma_r)(real x, int *sign) {
  *sign = is_pole(x) ? 0 : is_gamma_negative(x) ? -1 : 1;
  return NAME(lgamma)(x);
}
