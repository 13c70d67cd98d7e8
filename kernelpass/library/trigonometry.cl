// sin, cos, sincos, tan, sinpi, cospi and tanpi.
//
// Each function writes |x| as a number of quarter turns and a rest of at most pi/4, on which it
// evaluates a polynomial. Near a multiple of pi/2 the leading 30 bits of a float's rest can cancel,
// and 62 of a double's, so the reduction carries that many more.

#include "real.h"

#include "fitted/constants.h"
#include "fitted/trigonometry.h"

// tools/polynomials.py computes the constants for this limit.
#define MODERATE_EXPONENT (BITS == 32 ? 12 : 20)

// This stands for quarters * pi/2 + rest. Only the two lowest bits of `quarters` count.
typedef struct {
  uint quarters;
  pair rest;
} angle;

// Cody and Waite's reduction, for 0 <= x < 2**MODERATE_EXPONENT. The first two steps are exact.
INLINE angle reduce_moderate(real x) {
  rounded n = round_product(x, 2.0 * ONE_OVER_PI);
  real rest = mad(n.value, -HALF_PI_2, mad(n.value, -HALF_PI_1, x));
  // If the product is the larger term, both are so small that their sum is exact.
  pair sum = add_ordered(rest, n.value * -HALF_PI_3);
  return (angle){n.integer, {sum.high, mad(n.value, -HALF_PI_4, sum.low)}};
}

// Return the high word of the two, after they are shifted left by less than a word.
INLINE word shift_in(word high, word low, uint count) {
  return high << count | low >> 1 >> (BITS - 1 - count);
}

// Fill `window` with the three words of 2/pi that start at the bit `offset`. A shader has no tables,
// so this moves all the words, by each power of two in the index of the first one.
INLINE void read_two_over_pi(uint offset, word window[3]) {
  word words[] = {TWO_OVER_PI_WORDS};
  uint index = offset / BITS;
#pragma unroll
  for (uint step = (BIAS + 1) / BITS / 2; step; step /= 2) {
#pragma unroll
    for (uint i = 0; i < step + 3; i++) {
      word kept = words[i], moved = words[i + step];
      words[i] = index & step ? moved : kept;
    }
  }
#pragma unroll
  for (uint i = 0; i < 3; i++)
    window[i] = shift_in(words[i], words[i + 1], offset % BITS);
}

// Return turns * pi/2.
INLINE pair quarter_turns_to_radians(pair turns) {
  real low = mad(turns.high, 0.5 * PI_REST, turns.low * (0.5 * PI));
  return (pair){turns.high * (0.5 * PI), low};
}

// Payne and Hanek's reduction, for any larger x. It computes x * 2/pi modulo 4 in integers. The bits
// of 2/pi before the window add only multiples of 4, and those after it add next to nothing.
INLINE angle reduce_large(real x) {
  word significand = (as_word(x) & FRACTION_MASK) | (FRACTION_MASK + 1);
  word window[3];
  read_two_over_pi((uint)(as_word(x) >> FRACTION_BITS) - BIAS - MODERATE_EXPONENT, window);
  word low = significand * window[2];
  word carried = mul_hi(significand, window[2]);
  word middle = significand * window[1] + carried;
  word high = significand * window[0] + mul_hi(significand, window[1]) + (middle < carried);

  // Two bits precede the binary point. Reading the fraction as signed rounds the quotient.
  signed_word leading = shift_in(high, middle, 2);
  word trailing = shift_in(middle, low, 2);
  uint quarters = (uint)(high >> (BITS - 2)) + (leading < 0);

  // Convert the fraction in three pieces, each of which fits a `real`.
  const int spare = BITS - PRECISION;
  real first = leading >> spare;
  real second = shift_in(leading, trailing, PRECISION) >> spare;
  real third = (uint)trailing & ((1 << 2 * spare) - 1);
  pair turns = add_ordered(first * power_of_two(-PRECISION), second * power_of_two(-2 * PRECISION));
  turns.low = mad(third, power_of_two(-2 * BITS), turns.low);
  return (angle){quarters, quarter_turns_to_radians(turns)};
}

// Reduce |x| radians.
INLINE angle reduce(real x) {
  x = magnitude(x);
  if (x >= power_of_two(MODERATE_EXPONENT))
    return reduce_large(x);
  return reduce_moderate(x);
}

// Reduce |x| * pi. The rest is zero exactly for the multiples of 1/2.
INLINE angle reduce_half_turns(real x) {
  // Every number from 2**PRECISION on is a whole number of turns, as zero is.
  x = magnitude(x) < power_of_two(PRECISION) ? magnitude(x) : 0.0;
  rounded halves = round_magnitude(x);
  real rest = 2.0 * (x - halves.value);
  rounded n = round_product(rest, 1.0);
  uint quarters = 2 * (uint)halves.integer + n.integer;
  return (angle){quarters, quarter_turns_to_radians(as_pair(rest - n.value))};
}

INLINE real sine(angle x) {
  real r = x.rest.high + x.rest.low, square = r * r;
  real sin_r = x.rest.high + mad(r * square, sin_tail(square), x.rest.low);
  real cos_r = mad(square, cos_tail(square), 1.0);
  return negate_if(x.quarters & 2, x.quarters & 1 ? cos_r : sin_r);
}

INLINE real cosine(angle x) { return sine((angle){x.quarters + 1, x.rest}); }

INLINE real tangent(angle x) {
  real r = x.rest.high + x.rest.low, square = r * r;
  pair tan_r = add_ordered(x.rest.high, mad(r * square, tan_tail(square), x.rest.low));
  pair cot_r = reciprocal_of_pair(tan_r);
  return x.quarters & 1 ? -(cot_r.high + cot_r.low) : tan_r.high;
}

INLINE real select_if_finite(real x, real result) { return is_finite(x) ? result : REAL_NAN; }

// Finish sin or tan, given the result for |x|. A tiny number is its own result.
INLINE real finish_odd(real x, real result) {
  result = select_if_finite(x, negate_if(has_sign_bit(x), result));
  return magnitude(x) < power_of_two(-PRECISION) ? x : result;
}

real NAME(sin)(real x) { return finish_odd(x, sine(reduce(x))); }

real NAME(cos)(real x) { return select_if_finite(x, cosine(reduce(x))); }

real NAME(tan)(real x) { return finish_odd(x, tangent(reduce(x))); }

real NAME(sincos)(real x, real *cos_x) {
  angle reduced = reduce(x);
  *cos_x = select_if_finite(x, cosine(reduced));
  return finish_odd(x, sine(reduced));
}

INLINE real with_positive_zero(real x) { return magnitude_bits(x) == 0 ? 0.0 : x; }

real NAME(sinpi)(real x) {
  real result = with_positive_zero(sine(reduce_half_turns(x)));
  return select_if_finite(x, negate_if(has_sign_bit(x), result));
}

real NAME(cospi)(real x) {
  return select_if_finite(x, with_positive_zero(cosine(reduce_half_turns(x))));
}

real NAME(tanpi)(real x) {
  angle reduced = reduce_half_turns(x);
  // At 0, 1/2, 1 and 3/2, the results are 0, infinity, -0 and -infinity.
  real exact = negate_if(reduced.quarters & 2, reduced.quarters & 1 ? REAL_INFINITY : 0.0);
  real result = reduced.rest.high == 0.0 ? exact : tangent(reduced);
  return select_if_finite(x, negate_if(has_sign_bit(x), result));
}
