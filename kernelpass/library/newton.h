// Quotients and square roots, refined from the hardware's estimates by Newton's method. They cost
// far less than `/` and `sqrt` of doubles, and are more precise than those of floats.
// Include real.h first.

#pragma once

// Return the quotient within 1.5 ulps, for a divisor in the range of `reciprocal`. If the dividend
// or the quotient is below 2**(PRECISION - BIAS), the correction underflows, and the bound is 3.
INLINE real divide(real dividend, real divisor) {
  real inverse = reciprocal(divisor);
#if BITS == 32
  real estimate = native_divide(dividend, divisor);
#else
  real estimate = dividend * inverse;
#endif
  return mad(mad(-estimate, divisor, dividend), inverse, estimate);
}

// Return the root within half an ulp, for zero or a number from 2**-90 to 2**126.
INLINE pair square_root(real x) {
  // The tiny addend keeps the estimate finite for zero.
  real inverse = native_rsqrt((float)x + 0x1p-120f);
#if BITS == 64
  inverse = mad(mad(x * inverse, -inverse, 1.0), 0.5 * inverse, inverse);
#endif
  real estimate = x * inverse;
  return (pair){estimate, mad(-estimate, estimate, x) * (0.5 * inverse)};
}
