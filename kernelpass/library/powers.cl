// pow, powr, pown and rootn.
//
// |x|**y = exp(y log|x|). The exponential turns the product's absolute error into a relative one,
// and the product may be in the hundreds. So the logarithm and the product are pairs.

#include "real.h"

#include "exponential.h"
#include "logarithm.h"

// Return |x|**y. The result is a NaN for a NaN, and for 0**0, 1**infinity and infinity**0.
INLINE real power_of_magnitude(real x, pair y) {
  pair logarithm = log_as_pair(magnitude(x));
  real estimate = y.high * select_logarithm(magnitude(x), logarithm.high);
  return select_power(estimate, exp_of_pair(multiply_pairs(y, logarithm)));
}

// Return whether x < 0, even where a subnormal number would be flushed. A NaN may count too.
INLINE bool is_below_zero(real x) { return as_word(x) > SIGN_BIT; }

real NAME(powr)(real x, real y) {
  real power = power_of_magnitude(x, as_pair(y));
  return is_below_zero(x) ? REAL_NAN : power;
}

real NAME(pow)(real x, real y) {
  real power = power_of_magnitude(x, as_pair(y));
  bool is_indeterminate = is_nan(power) && !is_nan(x) && !is_nan(y);
  power = is_indeterminate || x == 1.0 || y == 0.0 ? 1.0 : power;

  // Every number from 2**PRECISION on is an even integer, as zero is.
  real small = magnitude(y) < power_of_two(PRECISION) ? magnitude(y) : 0.0;
  rounded whole = round_magnitude(small);
  bool is_complex = is_below_zero(x) && is_finite(x) && whole.value != small;
  bool is_odd = whole.value == small && whole.integer & 1;
  return is_complex ? REAL_NAN : negate_if(has_sign_bit(x) && is_odd, power);
}

real NAME(pown)(real x, int n) {
  // A float cannot hold every int.
  pair y = BITS == 32 ? add_ordered(n & ~0xff, n & 0xff) : as_pair(n);
  real power = power_of_magnitude(x, y);
  return n == 0 ? 1.0 : negate_if(has_sign_bit(x) && n & 1, power);
}

real NAME(rootn)(real x, int n) {
  real root = power_of_magnitude(x, reciprocal_of_pair(as_pair(n)));
  if (n & 1)
    return negate_if(has_sign_bit(x), root);
  return n == 0 || is_below_zero(x) ? REAL_NAN : root;
}
