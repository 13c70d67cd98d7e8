// Read, sample and write images that lie in ordinary memory.
//
// transforms/shaders/builtins/images.py composes each built-in function from the steps here, and
// leaves out those that a constant sampler does not need. Every call is inlined, so the steps treat
// the formats alike where they can. All images have three axes here, of which some may be of size 1.
//
// Memory is accessed in 32-bit words only, so that no format needs an optional feature.

// analysis/opencl/images.py describes this layout for hosts.
typedef struct __attribute__((aligned(16))) {
  int width, height, depth;
  uint channel_count;
  global uchar *pixels;
  uint channel_size;
  uint channel_data_type;
} image_header;

typedef constant image_header *image;

#define INLINE static inline __attribute__((always_inline))

#define ADDRESSING_MASK 0xE
#define LANES ((uint4)(0, 1, 2, 3))

#define FLOAT_INFINITY 0x7F800000u
#define FLOAT_SIGN 0x80000000u
#define HALF_INFINITY 0x7C00u
#define HALF_NAN 0x7E00u
// The fraction of a `float` has this many more bits than that of a `half`.
#define EXTRA_BITS 13
// This is the difference of the biases of the two types, in the place of a float's exponent.
#define REBIAS ((127u - 15) << 23)
#define SMALLEST_NORMAL_HALF 0x1p-14f

// ---- Queries

// Return the width, the height and the depth.
int3 image_size(image self) { return ((constant int4 *)self)->xyz; }

int image_channel_data_type(image self) { return self->channel_data_type; }

int image_channel_order(image self) {
  return self->channel_count == 1 ? CLK_R : self->channel_count == 2 ? CLK_RG : CLK_RGBA;
}

INLINE uint channel_bits(image self) { return 8 * self->channel_size; }

// Return how many bits of a word a channel leaves unused.
INLINE uint spare_bits(image self) { return 32 - channel_bits(self); }

INLINE uint pixel_size(image self) { return self->channel_count * self->channel_size; }

INLINE bool is_inside(image self, int3 position) {
  int3 fits = as_uint3(position) < as_uint3(image_size(self));
  return fits.x & fits.y & fits.z;
}

INLINE ulong pixel_address(image self, uint3 position) {
  uint3 size = as_uint3(image_size(self));
  uint index = (position.z * size.y + position.y) * size.x + position.x;
  return (ulong)self->pixels + (ulong)index * pixel_size(self);
}

INLINE global uint *word_around(ulong address) { return (global uint *)(address & ~3ul); }

INLINE uint first_bit_in_word(ulong address) { return 8 * ((uint)address % 4); }

// ---- Loading
//
// A load returns each channel in the highest bits of a lane. The other bits are arbitrary.

INLINE uint4 load(image self, int3 position, bool is_atomic) {
  uint3 last = as_uint3(image_size(self)) - 1;
  ulong address = pixel_address(self, min(as_uint3(max(position, (int3)0)), last));
  if (pixel_size(self) == 16)
    return *(global uint4 *)address;
  // A smaller pixel lies in one word or two. A volatile load of a word is atomic in a shader.
  global uint *first = word_around(address), *second = first + pixel_size(self) / 8;
  uint low = is_atomic ? *(volatile global uint *)first : *first;
  uint high = is_atomic ? *(volatile global uint *)second : *second;
  uint4 first_bit = LANES * channel_bits(self) + first_bit_in_word(address);
  return (first_bit < 32 ? (uint4)low : (uint4)high) << (spare_bits(self) - first_bit);
}

// Load the pixel that is nearest to a position, so that no position reads outside the image.
uint4 image_load(image self, int3 position) { return load(self, position, false); }

// Other work-items may be writing to the neighbours of a pixel in a `read_write` image.
uint4 image_load_atomically(image self, int3 position) { return load(self, position, true); }

// Replace what was loaded from outside the image, if the sampler says so. In every format, zeros
// decode to the border color.
uint4 image_apply_border(image self, uint sampler, int3 position, uint4 channels) {
  bool has_border = (sampler & ADDRESSING_MASK) == CLK_ADDRESS_CLAMP;
  return (has_border & !is_inside(self, position)) ? (uint4)0 : channels;
}

// ---- Decoding

// Give the channels that the image lacks their values, which are 0, and `one` for alpha.
INLINE uint4 fill_missing(image self, uint4 color, uint one) {
  return LANES < self->channel_count ? color : (uint4)(0, 0, 0, one);
}

INLINE int4 signed_values(image self, uint4 channels) {
  return as_int4(channels) >> spare_bits(self);
}

INLINE uint4 unsigned_values(image self, uint4 channels) { return channels >> spare_bits(self); }

int4 image_decode_i(image self, uint4 channels) {
  return as_int4(fill_missing(self, as_uint4(signed_values(self, channels)), 1));
}

uint4 image_decode_ui(image self, uint4 channels) {
  return fill_missing(self, unsigned_values(self, channels), 1);
}

INLINE float4 decode_half(uint4 channels) {
  uint4 magnitude = (channels & 0x7FFF0000) >> (16 - EXTRA_BITS);
  // Twice the difference of the biases turns the largest exponent into that of a `float`.
  uint4 normal = magnitude + (magnitude < HALF_INFINITY << EXTRA_BITS ? REBIAS : 2 * REBIAS);
  // A subnormal number gets a leading one, which is then subtracted.
  float4 subnormal = as_float4(magnitude | as_uint(SMALLEST_NORMAL_HALF)) - SMALLEST_NORMAL_HALF;
  return as_float4((magnitude < 1 << 23 ? as_uint4(subnormal) : normal) | (channels & FLOAT_SIGN));
}

INLINE bool is_signed_normalized(image self) { return self->channel_data_type <= CLK_SNORM_INT16; }

// Each product is within 1.5 ulp of the quotient, and the largest integers give exactly 1.
INLINE float4 decode_normalized(image self, uint4 channels) {
  bool is_byte = self->channel_size == 1;
  if (is_signed_normalized(self)) {
    float4 values = convert_float4(signed_values(self, channels));
    values *= is_byte ? 1.0f / CHAR_MAX : 1.0f / SHRT_MAX;
    return values < -1.0f ? -1.0f : values;
  }
  float4 values = convert_float4(unsigned_values(self, channels));
  return values * (is_byte ? 1.0f / UCHAR_MAX : 1.0f / USHRT_MAX);
}

float4 image_decode_f(image self, uint4 channels) {
  if (self->channel_data_type != CLK_FLOAT) {
    bool is_half = self->channel_data_type == CLK_HALF_FLOAT;
    channels = as_uint4(is_half ? decode_half(channels) : decode_normalized(self, channels));
  }
  return as_float4(fill_missing(self, channels, as_uint(1.0f)));
}

// ---- Sampling
//
// A point has coordinates of type `float`, and a position has integers. On an axis that the image's
// type lacks, a point has 0.5, which is the middle of the only pixel, normalized or not.

// Return a point in units of pixels. The two modes that repeat need normalized coordinates.
float3 image_unnormalize(image self, uint sampler, float3 point) {
  if (!(sampler & CLK_NORMALIZED_COORDS_TRUE))
    return point;
  if ((sampler & ADDRESSING_MASK) == CLK_ADDRESS_REPEAT)
    point -= floor(point);
  else if ((sampler & ADDRESSING_MASK) == CLK_ADDRESS_MIRRORED_REPEAT)
    point = fabs(point - 2 * rint(0.5f * point));
  return point * convert_float3(image_size(self));
}

// Move a distant point, or a NaN, next to the image, so that an `int` holds its coordinates.
INLINE float3 limit(image self, float3 point) {
  float3 size = convert_float3(image_size(self));
  point = point > -1.0f ? point : -1.0f;
  return point < size ? point : size;
}

// Bring back a position that lies one pixel outside an image that repeats. In a mirrored image that
// pixel equals the one at the edge, which a load takes anyway.
INLINE int3 wrap(image self, uint sampler, int3 position) {
  if ((sampler & ADDRESSING_MASK) != CLK_ADDRESS_REPEAT)
    return position;
  int3 size = image_size(self);
  return position < 0 ? position + size : position >= size ? position - size : position;
}

// Return the position of the pixel that contains a point.
int3 image_nearest(image self, uint sampler, float3 point) {
  return wrap(self, sampler, convert_int3(floor(limit(self, point))));
}

INLINE float4 color_at(image self, uint sampler, int3 position) {
  uint4 channels = image_apply_border(self, sampler, position, image_load(self, position));
  return image_decode_f(self, channels);
}

// Interpolate between the 2, 4 or 8 pixels around a point. A loop keeps the code small, and a
// driver may unroll it, since `dimensions` is a constant.
float4 image_interpolate(image self, uint sampler, float3 point, uint dimensions) {
  point = limit(self, point - 0.5f);
  int3 first = convert_int3(floor(point));
  float3 fraction = point - convert_float3(first);
  float4 sum = 0;
  uint corner = 0;
  do {
    int3 step = as_int3((uint3)corner >> LANES.xyz & 1);
    float3 weights = step != 0 ? fraction : 1 - fraction;
    float4 color = color_at(self, sampler, wrap(self, sampler, first + step));
    sum += weights.x * weights.y * weights.z * color;
  } while (++corner < 1u << dimensions);
  // The weights need not add up to exactly 1.
  return as_float4(fill_missing(self, as_uint4(sum), as_uint(1.0f)));
}

// Read with a filter that is known only at run time.
float4 image_filter(image self, uint sampler, float3 point, uint dimensions) {
  if (sampler & CLK_FILTER_LINEAR)
    return image_interpolate(self, sampler, point, dimensions);
  return color_at(self, sampler, image_nearest(self, sampler, point));
}

// ---- Encoding
//
// A store takes each channel in the lowest bits of a lane. The other bits are arbitrary.

INLINE uint channel_mask(image self) { return UINT_MAX >> spare_bits(self); }

uint4 image_encode_i(image self, int4 color) {
  int largest = channel_mask(self) / 2;
  return as_uint4(min(max(color, (int4)~largest), (int4)largest));
}

uint4 image_encode_ui(image self, uint4 color) { return min(color, (uint4)channel_mask(self)); }

// Round to the nearest `half`, and a tie to the even one.
INLINE uint4 encode_half(float4 color) {
  uint4 magnitude = as_uint4(color) & ~FLOAT_SIGN;
  uint4 increment = (1 << (EXTRA_BITS - 1)) - 1 + (magnitude >> EXTRA_BITS & 1);
  uint4 normal = min((magnitude - REBIAS + increment) >> EXTRA_BITS, (uint4)HALF_INFINITY);
  // The last bit of a float between 0.5 and 1 is worth as much as that of a subnormal `half`.
  uint4 subnormal = as_uint4(as_float4(magnitude) + 0.5f) - as_uint(0.5f);
  uint4 rounded = magnitude < as_uint(SMALLEST_NORMAL_HALF) ? subnormal : normal;
  return (magnitude > FLOAT_INFINITY ? HALF_NAN : rounded) | (as_uint4(color) & FLOAT_SIGN) >> 16;
}

// Scale, saturate and round to nearest. A NaN becomes zero.
INLINE uint4 encode_normalized(image self, float4 color) {
  bool is_signed = is_signed_normalized(self);
  float largest = (int)(channel_mask(self) >> is_signed);
  float smallest = is_signed ? -largest - 1 : 0;
  float4 scaled = color == color ? color * largest : 0;
  scaled = scaled < smallest ? smallest : scaled;
  return as_uint4(convert_int4(rint(scaled > largest ? largest : scaled)));
}

uint4 image_encode_f(image self, float4 color) {
  if (self->channel_data_type == CLK_FLOAT)
    return as_uint4(color);
  bool is_half = self->channel_data_type == CLK_HALF_FLOAT;
  return is_half ? encode_half(color) : encode_normalized(self, color);
}

// ---- Storing

// Store a pixel, unless it lies outside the image.
void image_store(image self, int3 position, uint4 channels) {
  if (!is_inside(self, position))
    return;
  ulong address = pixel_address(self, as_uint3(position));
  if (pixel_size(self) == 16) {
    *(global uint4 *)address = channels;
    return;
  }
  // A shift is taken modulo 32, so each channel gets to its place in its own word.
  uint4 placed = (channels & channel_mask(self)) << LANES * channel_bits(self);
  placed = LANES < self->channel_count ? placed : 0;
  if (pixel_size(self) == 8) {
    *(global uint2 *)address = self->channel_count == 2 ? placed.xy : placed.xz | placed.yw;
    return;
  }
  uint pixel = placed.x | placed.y | placed.z | placed.w;
  if (pixel_size(self) == 4) {
    *(global uint *)address = pixel;
    return;
  }
  // Other work-items may be storing the other pixels of this word.
  uint mask = (1u << 8 * pixel_size(self)) - 1;
  atomic_and(word_around(address), ~(mask << first_bit_in_word(address)));
  atomic_or(word_around(address), pixel << first_bit_in_word(address));
}
