// erf and erfc.
//
// Near zero, erf is a polynomial. Further out, erfc(x) is exp(-x**2) times a factor that falls like
// 1 / x, and so is close to a polynomial in 2 / (x + 2). Each function is one minus the other.

#include "real.h"

#include "exponential.h"
#include "fitted/error_functions.h"
#include "newton.h"

// tools/polynomials.py fits the polynomials for these limits. At the second, erfc rounds to 0.
#define NEAR_ZERO 0.75
#define ERFC_LIMIT (BITS == 32 ? 10.25 : 27.5)

INLINE real erf_near_zero(real x) { return x * erf_ratio(x * x); }

// Return erfc|x|, for |x| >= NEAR_ZERO.
INLINE real erfc_far_from_zero(real x) {
  x = magnitude(x) < ERFC_LIMIT ? magnitude(x) : ERFC_LIMIT;
  real u = divide(2.0, x + 2.0);
  return exp_of_pair(multiply_pairs(as_pair(-x), as_pair(x))) * (u * erfc_factor(u - 0.375));
}

real NAME(erf)(real x) {
  if (magnitude(x) >= NEAR_ZERO)
    return copysign(1.0 - erfc_far_from_zero(x), x);
  return erf_near_zero(x);
}

real NAME(erfc)(real x) {
  if (magnitude(x) >= NEAR_ZERO) {
    real tail = erfc_far_from_zero(x);
    return x < 0.0 ? 2.0 - tail : tail;
  }
  return 1.0 - erf_near_zero(x);
}
