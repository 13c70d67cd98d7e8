// Write a function once for `float` and `double`.
//
// A file that includes this header is compiled twice, with BITS set to 32 and to 64. A literal such
// as 0.5 has the type `real`, and NAME(exp) is exp_f32 or exp_f64.
//
// The code may rely only on what Vulkan promises:
//
// - Addition, subtraction and multiplication round to nearest, and respect infinities, NaNs and the
//   sign of zero.
// - `mad` may or may not be fused, and need not respect those values. So a function computes its
//   result for an ordinary argument, and selects the special results at the end.
// - Any operation may flush a subnormal number to zero.

#pragma once

#define INLINE static inline __attribute__((always_inline, unused))

#if BITS == 32
typedef float real;
typedef uint word;
typedef int signed_word;
#define as_real as_float
#define as_word as_uint
#define NAME(function) function##_f32
#define PRECISION 24
#define BIAS 127
#else
typedef double real;
typedef ulong word;
typedef long signed_word;
#define as_real as_double
#define as_word as_ulong
#define NAME(function) function##_f64
#define PRECISION 53
#define BIAS 1023
#endif

#define FRACTION_BITS (PRECISION - 1)
#define FRACTION_MASK (((word)1 << FRACTION_BITS) - 1)
#define SIGN_BIT ((word)1 << (BITS - 1))
#define REAL_INFINITY ((real)INFINITY)
#define REAL_NAN as_real(as_word(REAL_INFINITY) | (word)1 << (FRACTION_BITS - 1))

// Return 2**exponent, which must be a normal number.
INLINE real power_of_two(int exponent) {
  return as_real((word)(exponent + BIAS) << FRACTION_BITS);
}

// Return the bits of |x|. They order as the magnitudes do, and no device flushes them.
INLINE word magnitude_bits(real x) { return as_word(x) & ~SIGN_BIT; }

INLINE real magnitude(real x) { return as_real(magnitude_bits(x)); }

INLINE bool is_nan(real x) { return x != x; }

INLINE bool is_finite(real x) { return magnitude_bits(x) < as_word(REAL_INFINITY); }

INLINE bool has_sign_bit(real x) { return as_word(x) & SIGN_BIT; }

INLINE real negate_if(bool condition, real x) {
  return as_real(as_word(x) ^ (condition ? SIGN_BIT : 0));
}

// Limit x to a range. A NaN stays one.
INLINE real clamp_to(real x, real low, real high) {
  x = x < low ? low : x;
  return x > high ? high : x;
}

// An integer, in both forms.
typedef struct {
  real value;
  int integer;
} rounded;

// Round x * factor, which must be below 2**22 in magnitude, to an integer. Adding a large number
// leaves the integer in the low bits of the sum.
INLINE rounded round_product(real x, real factor) {
  real large = 1.5 * power_of_two(FRACTION_BITS);
  real sum = mad(x, factor, large);
  return (rounded){sum - large, (int)(as_word(sum) - as_word(large))};
}

// Round x, which must be from 0 to 2**PRECISION, to an integer. Only the lowest bit of `integer`
// counts. Lavapipe's own rounding of doubles is wrong from 2**24 on.
INLINE rounded round_magnitude(real x) {
  real large = x < power_of_two(FRACTION_BITS) ? power_of_two(FRACTION_BITS) : 0.0;
  real sum = x + large;
  return (rounded){sum - large, (int)as_word(sum)};
}

// Return 1 / x within 2.5 ulps, for a magnitude from 2**-126 to 2**126. A `/` of doubles is
// correctly rounded, and costs far more.
INLINE real reciprocal(real x) {
  real estimate = native_recip((float)x);
#if BITS == 64
  real error = mad(-x, estimate, 1.0);
  estimate = mad(estimate, mad(error, error, error), estimate);
#endif
  return estimate;
}

// A number with more precision than a `real`: the sum of both members. The low part is the smaller
// one, but it may exceed an ulp of the high part.
typedef struct {
  real high, low;
} pair;

// Adding -0 changes no number, so the compiler drops that addition.
INLINE pair as_pair(real x) { return (pair){x, -0.0}; }

// Keep the leading half of the significand, so that the product of two such numbers is exact.
INLINE real high_half(real x) {
  return as_real(as_word(x) & ~(word)0 << (PRECISION - PRECISION / 2));
}

// Return the exact sum. Either |large| >= |small|, or `large` is zero.
INLINE pair add_ordered(real large, real small) {
  real sum = large + small;
  return (pair){sum, (large - sum) + small};
}

// Return the product, with about one and a half times the precision of a `real`. The low part must
// not underflow, so the product should be above 2**(PRECISION - BIAS).
INLINE pair multiply_pairs(pair a, pair b) {
  real a_high = high_half(a.high), a_low = (a.high - a_high) + a.low;
  real b_high = high_half(b.high), b_low = (b.high - b_high) + b.low;
  return (pair){a_high * b_high, mad(a_low, b_high, (a.high + a.low) * b_low)};
}

// Return 1 / x as precisely as `multiply_pairs`, in the range of `reciprocal`.
INLINE pair reciprocal_of_pair(pair x) {
  real estimate = reciprocal(x.high + x.low), high = high_half(estimate);
  real x_high = high_half(x.high), x_low = (x.high - x_high) + x.low;
  return (pair){high, mad(-high, x_low, mad(-high, x_high, 1.0)) * estimate};
}
