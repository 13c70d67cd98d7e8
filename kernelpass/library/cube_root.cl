// cbrt.

#include "real.h"

#include "logarithm.h"

// Take a step of Newton's method. The cube is a pair, so the root of a perfect cube is exact.
INLINE real refine(real root, real x) {
  pair cube = multiply_pairs(multiply_pairs(as_pair(root), as_pair(root)), as_pair(root));
  real inverse_slope = native_recip((float)(3.0 * root * root));
  return mad((x - cube.high) - cube.low, inverse_slope, root);
}

real NAME(cbrt)(real x) {
  // Write |x| as 8**third * reduced, with `reduced` from 1 to 8. The bias makes the division round
  // down.
  factors parts = factor(magnitude(x), 1.0);
  int third = (int)((uint)(parts.exponent + 3 * BIAS) / 3) - BIAS;
  real reduced = (1.0 + parts.offset) * power_of_two(parts.exponent - 3 * third);

  // Vulkan's bounds leave this estimate at least 19 correct bits.
  real root = native_exp2(native_log2((float)reduced) * (1.0f / 3.0f));
  root = refine(root, reduced);
#if BITS == 64
  root = refine(root, reduced);
#endif
  return is_finite(x) && magnitude_bits(x) != 0 ? copysign(root * power_of_two(third), x) : x;
}
