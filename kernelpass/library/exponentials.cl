// exp, exp2, exp10 and expm1.

#include "real.h"

#include "exponential.h"

real NAME(exp)(real x) { return select_power(x, exp_of_pair(as_pair(x))); }

real NAME(exp2)(real x) {
  rounded n = round_product(x, 1.0);
  real fraction = x - n.value;
  pair r = {fraction * LN2, fraction * LN2_REST};
  return select_power(x * LN2, scale(1.0 + expm1_near_zero(r), n.integer));
}

real NAME(exp10)(real x) {
  pair logarithm = multiply_pairs(as_pair(x), (pair){LN10, LN10_REST});
  return select_power(x * LN10, exp_of_pair(logarithm));
}

// exp(x) - 1 = 2**n * expm1(r) + (2**n - 1). This computes half of that, since 2**n may overflow
// where the result does not.
real NAME(expm1)(real x) {
  real limited = clamp_to(x, -(PRECISION + 2) * LN2, (BIAS + 1.25) * LN2);
  rounded n = round_product(limited, LOG2_E);
  real near_zero = expm1_near_zero(subtract_ln2_times(n.value, as_pair(limited)));
  real half_power = power_of_two(n.integer - 1);
  real result = 2.0 * mad(half_power, near_zero, half_power - 0.5);
  // A tiny number and a NaN are their own results.
  return magnitude(x) >= power_of_two(-PRECISION) ? result : x;
}
