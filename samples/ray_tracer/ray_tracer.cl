// This ray tracer draws spheres that stand on a floor. The spheres form a tree of pointers, which
// ray_tracer.py builds.
typedef struct node {
  float3 center;
  float3 color;
  global const struct node *first_child;
  // This is the node that follows the subtree, so a traversal needs no stack.
  global const struct node *after_subtree;
  float radius;
  // A sphere of this radius encloses the subtree.
  float bounding_radius;
} node;

typedef struct {
  float distance;
  global const node *sphere;  // This is null for the floor and for the sky.
} hit;

#define MAX_BOUNCES 5
#define EPSILON 1e-3f
#define SUN normalize((float3)(-0.6f, 0.75f, -0.25f))

// Return the nearest hit of a ray. Its distance is infinite if the ray reaches the sky.
static hit trace(global const node *root, float3 origin, float3 direction) {
  hit nearest = {direction.y < 0 ? -origin.y / direction.y : INFINITY, 0};
  for (global const node *at = root; at;) {
    float3 to_center = at->center - origin;
    float along = dot(to_center, direction);
    float3 across = to_center - along * direction;
    float across_squared = dot(across, across);
    float bound = at->bounding_radius;
    if (across_squared > bound * bound || along < -bound || along - bound > nearest.distance) {
      at = at->after_subtree;
      continue;
    }
    float half_chord_squared = at->radius * at->radius - across_squared;
    if (half_chord_squared > 0) {
      float distance = along - sqrt(half_chord_squared);
      if (distance > 0 && distance < nearest.distance)
        nearest = (hit){distance, at};
    }
    at = at->first_child ? at->first_child : at->after_subtree;
  }
  return nearest;
}

// Return a pseudo-random number from 0 to 1.
static float uniform(uint *state) {
  *state = (*state ^ *state >> 15) * 0x2c1b3c6du + 0x9e3779b9u;
  *state = (*state ^ *state >> 13) * 0x297a2d39u;
  return (*state >> 8) * 0x1p-24f;
}

static float3 random_direction(uint *state) {
  float y = 2 * uniform(state) - 1, angle = 2 * uniform(state);
  float radius = sqrt(1 - y * y);
  return (float3)(radius * cospi(angle), y, radius * sinpi(angle));
}

static float3 sky(float3 direction) {
  float3 horizon = (float3)(0.03f, 0.04f, 0.07f), zenith = (float3)(1.0f, 1.05f, 1.15f);
  float3 gradient = mix(horizon, zenith, direction.y);
  return gradient + 12 * smoothstep(0.985f, 0.995f, dot(direction, SUN));
}

// Return the light that arrives along a ray. The spheres are mirrors, and the floor is matte.
static float3 light(global const node *root, float3 origin, float3 direction, uint *state) {
  float3 total = 0, tint = 1;
  for (int bounce = 0; bounce < MAX_BOUNCES; bounce++) {
    hit nearest = trace(root, origin, direction);
    if (isinf(nearest.distance))
      return total + tint * sky(direction);
    origin += nearest.distance * direction;
    if (!nearest.sphere) {
      // One ray asks whether the sun is hidden, and another whether the sky is.
      origin.y = EPSILON;
      float3 to_sun = normalize(SUN + 0.06f * random_direction(state));
      float3 to_sky = normalize((float3)(0, 1.01f, 0) + random_direction(state));
      float3 incoming = 0.08f;
      if (!trace(root, origin, to_sun).sphere)
        incoming += (float3)(0.6f, 0.53f, 0.42f);
      if (!trace(root, origin, to_sky).sphere)
        incoming += (float3)(0.2f, 0.26f, 0.38f);
      bool is_dark = fmod(floor(origin.x) + floor(origin.z), 2.0f) != 0;
      float haze = 1 - exp(-0.004f * nearest.distance * nearest.distance);
      return total + tint * mix(incoming * (is_dark ? 0.1f : 0.22f), sky((float3)(1, 0, 0)), haze);
    }
    float3 normal = normalize(origin - nearest.sphere->center);
    origin += EPSILON * normal;
    direction -= 2 * dot(direction, normal) * normal;
    total += tint * nearest.sphere->color * 0.1f;
    tint *= nearest.sphere->color * 0.9f;
  }
  return total;
}

// Add one sample to each pixel of `sums`.
kernel void add_sample(global float4 *sums, global const node *root, uint sample) {
  uint2 size = (uint2)(get_global_size(0), get_global_size(1));
  uint x = get_global_id(0), y = get_global_id(1), pixel = y * size.x + x;
  uint state = sample * size.x * size.y + pixel;
  uniform(&state);
  float right = (x + uniform(&state) - 0.5f * size.x) / size.y;
  float up = (0.5f * size.y - y - uniform(&state)) / size.y;

  float3 eye = (float3)(2.4f, 3.2f, -5.6f);
  float3 forward = normalize((float3)(0, 1.2f, 0) - eye);
  float3 sideways = normalize(cross((float3)(0, 1, 0), forward));
  float3 direction = normalize(1.9f * forward + right * sideways + up * cross(forward, sideways));
  sums[pixel] += (float4)(light(root, eye, direction, &state), 1);
}
