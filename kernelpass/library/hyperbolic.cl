// sinh, cosh and tanh, and their inverses.

#include "real.h"

#include "exponential.h"
#include "fitted/hyperbolic.h"
#include "newton.h"

real NAME(expm1)(real x);
real NAME(log1p)(real x);

// Return (exp|x| + sign * exp(-|x|)) / 2. With |x| = n ln(2) + r, that is
// (2**n + sign * 2**-n) / 2 * cosh(r) + (2**n - sign * 2**-n) / 2 * sinh(r).
INLINE real mean_of_exponentials(real x, real sign) {
  real limit = (BIAS + 3) * LN2;
  x = magnitude(x) < limit ? magnitude(x) : limit;
  rounded n = round_product(x, LOG2_E);
  pair reduced = subtract_ln2_times(n.value, as_pair(x));
  real r = reduced.high + reduced.low, square = r * r;
  real sinh_r = reduced.high + mad(r * square, sinh_tail(square), reduced.low);
  real cosh_r_minus_one = square * cosh_tail(square);

  // This computes a quarter of the result, since 2**n may overflow where the result does not.
  real rising = power_of_two(n.integer - 3);
  real falling = sign * power_of_two(-min(n.integer, PRECISION) - 3);
  real leading = rising + falling;
  return 4.0 * (leading + mad(leading, cosh_r_minus_one, (rising - falling) * sinh_r));
}

// Finish an odd function, given its result for |x|. A tiny number and a NaN are their own results.
INLINE real finish_odd(real x, real result) {
  return magnitude(x) >= power_of_two(-PRECISION) ? copysign(result, x) : x;
}

real NAME(sinh)(real x) { return finish_odd(x, mean_of_exponentials(x, -1.0)); }

real NAME(cosh)(real x) { return is_nan(x) ? x : mean_of_exponentials(x, 1.0); }

// With e = expm1(2 x), tanh(x) = e / (e + 2) = 1 - 2 / (e + 2). The smaller quotient is the more
// precise one.
real NAME(tanh)(real x) {
  real e = NAME(expm1)(magnitude(x) < PRECISION / 2 ? 2.0 * magnitude(x) : PRECISION);
  bool is_large = e > 2.0;
  real quotient = divide(is_large ? 2.0 : e, e + 2.0);
  return finish_odd(x, is_large ? 1.0 - quotient : quotient);
}

// Return log1p(offset), which is asinh(x) or acosh(x). For a large x, both round to log(2 x), and
// the offset is ignored, since it may have overflowed.
INLINE real log1p_unless_large(real x, real offset) {
  bool is_moderate = x < power_of_two(PRECISION / 2 + 2);
  return NAME(log1p)(is_moderate ? offset : x - 1.0) + (is_moderate ? 0.0 : LN2);
}

// asinh(x) = log(x + sqrt(1 + x**2)) = log1p(x + x**2 / (1 + sqrt(1 + x**2))).
real NAME(asinh)(real x) {
  pair root = square_root(mad(x, x, 1.0));
  real offset = magnitude(x) + divide(x * x, (1.0 + root.low) + root.high);
  return finish_odd(x, log1p_unless_large(magnitude(x), offset));
}

// With d = x - 1, acosh(x) = log1p(d + sqrt(d**2 + 2 d)).
real NAME(acosh)(real x) {
  real d = x - 1.0;
  pair root = square_root(mad(d, d, 2.0 * d));
  return x >= 1.0 ? log1p_unless_large(x, root.high + (root.low + d)) : REAL_NAN;
}

// atanh(x) = log1p(2 x / (1 - x)) / 2 = log1p(2 x + 2 x * x / (1 - x)) / 2.
real NAME(atanh)(real x) {
  real a = magnitude(x);
  real result = 0.5 * NAME(log1p)(mad(2.0 * a, divide(a, 1.0 - a), 2.0 * a));
  return finish_odd(x, a < 1.0 ? result : a == 1.0 ? REAL_INFINITY : REAL_NAN);
}
