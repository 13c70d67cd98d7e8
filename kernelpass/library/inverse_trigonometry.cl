// atan, atan2, asin and acos, and their forms that divide by pi.
//
// Each function finds the magnitude of its angle as a number of quarter turns and a rest, which a
// polynomial gives.

#include "real.h"

#include "fitted/constants.h"
#include "fitted/inverse_trigonometry.h"
#include "newton.h"

// This stands for quarters * pi/2 + rest, where `quarters` is 0, 1 or 2.
typedef struct {
  real quarters;
  pair rest;
} angle;

INLINE real in_radians(angle x) {
  return mad(x.quarters, 0.5 * PI, x.rest.high) + mad(x.quarters, 0.5 * PI_REST, x.rest.low);
}

INLINE real in_half_turns(angle x) {
  return mad(x.rest.high + x.rest.low, ONE_OVER_PI, 0.5 * x.quarters);
}

// Return quarters * pi/2 - x if the condition holds, and otherwise x.
INLINE angle reflect_if(bool condition, real quarters, angle x) {
  pair rest = {negate_if(condition, x.rest.high), negate_if(condition, x.rest.low)};
  return (angle){condition ? quarters - x.quarters : x.quarters, rest};
}

// Return atan(t), for t from 0 to 1.
INLINE angle angle_of_slope(real t) {
  real square = t * t;
  return (angle){0.0, {t, t * square * atan_tail(square - 0.5)}};
}

// Return atan|x|.
INLINE angle arctangent(real x) {
  x = magnitude(x);
  bool is_steep = x > 1.0;
  real slope = is_steep ? reciprocal(x < 0x1p100 ? x : 0x1p100) : x;
  return reflect_if(is_steep, 1.0, angle_of_slope(slope));
}

INLINE real finish_atan(real x, real result) { return is_nan(x) ? x : copysign(result, x); }

real NAME(atan)(real x) { return finish_atan(x, in_radians(arctangent(x))); }

real NAME(atanpi)(real x) { return finish_atan(x, in_half_turns(arctangent(x))); }

// Return small / large. The result is zero if `large` is zero or infinite.
INLINE real slope_of(real small, real large) {
  // The scale brings a normal `large` between 2 and 4, and is itself a normal number.
  int exponent = max((int)(as_word(large) >> FRACTION_BITS), 1) - BIAS;
  real scale = power_of_two(1 - exponent);
  real divisor = large * scale;
  return divisor > 0.0 && is_finite(large) ? divide(small * scale, divisor) : 0.0;
}

// Return atan2(|y|, x).
INLINE angle angle_of_point(real y, real x) {
  bool is_steep = magnitude_bits(y) > magnitude_bits(x);
  real small = magnitude(is_steep ? x : y), large = magnitude(is_steep ? y : x);
  angle result = angle_of_slope(slope_of(small, large));
  // The results for two infinities are prescribed.
  if (small == large && large > 0.0)
    result.rest = (pair){0.25 * PI, 0.25 * PI_REST};
  return reflect_if(has_sign_bit(x), 2.0, reflect_if(is_steep, 1.0, result));
}

INLINE real finish_atan2(real y, real x, real result) {
  return is_nan(x) || is_nan(y) ? REAL_NAN : copysign(result, y);
}

real NAME(atan2)(real y, real x) { return finish_atan2(y, x, in_radians(angle_of_point(y, x))); }

real NAME(atan2pi)(real y, real x) {
  return finish_atan2(y, x, in_half_turns(angle_of_point(y, x)));
}

// Return asin|x|. Above 1/2, that is pi/2 - 2 asin(sqrt((1 - |x|) / 2)).
INLINE angle arcsine(real x) {
  x = magnitude(x);
  bool is_steep = x > 0.5;
  real square = is_steep ? mad(x, -0.5, 0.5) : x * x;
  pair root = square_root(square);
  real high = is_steep ? -2.0 * root.high : x, low = is_steep ? -2.0 * root.low : 0.0;
  return (angle){is_steep ? 1.0 : 0.0, {high, mad((high + low) * square, asin_tail(square), low)}};
}

INLINE angle arccosine(real x) {
  return reflect_if(has_sign_bit(x), 2.0, reflect_if(true, 1.0, arcsine(x)));
}

INLINE real select_up_to_one(real x, real result) {
  return magnitude(x) <= 1.0 ? result : REAL_NAN;
}

real NAME(asin)(real x) { return select_up_to_one(x, copysign(in_radians(arcsine(x)), x)); }

real NAME(asinpi)(real x) { return select_up_to_one(x, copysign(in_half_turns(arcsine(x)), x)); }

real NAME(acos)(real x) { return select_up_to_one(x, magnitude(in_radians(arccosine(x)))); }

real NAME(acospi)(real x) { return select_up_to_one(x, magnitude(in_half_turns(arccosine(x)))); }
