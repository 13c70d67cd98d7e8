// A stand-in for a file of the device library, with each construct that such a file may use.

typedef struct {
  global int *data;
  int count;
} view;

float floor_in_hardware(float) __asm__("spirv.GLSL.Floor");

static __attribute__((noinline)) int sum(view *values) {
  int total = 0;
  for (global int *next = values->data; *next && next != values->data + values->count; next++)
    total += *next;
  return total;
}

int probe(global int *data, int selector) {
  view values = {selector & 1 ? data : data + 1, 3};
  int scratch[16] = {0};
  scratch[selector & 15] = sum(&values);
  int4 lanes = vload4(0, data).wzyx + 2;
  switch (selector) {
  case 1: return scratch[data[0]] + lanes.x;
  case 2: return atomic_add(data + 4, 10);
  case 5: return floor_in_hardware(data[2] / 2.0f);
  default: return clamp(lanes[selector & 3], 0, (int)get_global_size(0));
  }
}
