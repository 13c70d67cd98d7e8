// remainder and remquo, by a long division in integers. Both are exact, for subnormal numbers too.

#include "real.h"

// Write |x| as significand * 2**(exponent - PRECISION), where the significand has its leading bit.
INLINE word significand_of(real x, int *exponent) {
  return (as_word(frexp(x, exponent)) & FRACTION_MASK) | (FRACTION_MASK + 1);
}

real NAME(remquo)(real x, real y, int *quotient) {
  *quotient = 0;
  if (!is_finite(x) || is_nan(y) || magnitude_bits(y) == 0)
    return REAL_NAN;
  int x_exponent, y_exponent;
  word rest = significand_of(x, &x_exponent), divisor = significand_of(y, &y_exponent);
  if (magnitude_bits(x) == 0 || !is_finite(y) || x_exponent < y_exponent - 1)
    return x;

  // Divide by |y| / 2, so that the last bit of `halves` tells which multiple of y is nearer.
  uint halves = 0;
  for (int exponent = x_exponent; exponent >= y_exponent - 1; exponent--) {
    bool fits = rest >= divisor;
    halves = 2 * halves + fits;
    rest = 2 * (fits ? rest - divisor : rest);
  }
  rest /= 2;

  // A tie goes to the even multiple.
  bool rounds_up = halves & 1 && (rest != 0 || halves & 2);
  int low_bits = (halves / 2 + rounds_up) & 127;
  *quotient = has_sign_bit(x) != has_sign_bit(y) ? -low_bits : low_bits;
  real distance = ldexp((real)(halves & 1 ? divisor - rest : rest), y_exponent - 1 - PRECISION);
  return negate_if(has_sign_bit(x) != rounds_up, distance);
}

real NAME(remainder)(real x, real y) {
  int quotient;
  return NAME(remquo)(x, y, &quotient);
}
