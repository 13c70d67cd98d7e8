// Kernels for one work-item that use private, local and generic memory in awkward ways.
// Each has 32 words of input and of output, and calls no built-in function.

#define KERNEL(name) kernel void name(global uint *out, global const uint *in)
#define NOINLINE __attribute__((noinline)) static

typedef struct __attribute__((packed)) { char tag; uint word; ulong wide; ushort half_word; } Packed;
typedef struct { uchar bytes[5]; short shorts[3]; float real; ulong wide; } Mixed;
typedef struct { int *first, *second; } Pair;
typedef struct Node { struct Node *next; uint value; } Node;

KERNEL(one_type) {
  float values[8];
  for (int i = 0; i < 8; i++) values[i] = in[i] & 1023;
  values[in[8] % 8] += 2;
  for (int i = 0; i < 8; i++) out[i] = values[in[i] % 8];
}

KERNEL(vectors) {
  uint4 rows[4];
  for (int i = 0; i < 4; i++) rows[i] = ((global const uint4 *)in)[i];
  ((global uint4 *)out)[0] = rows[in[0] % 4] + rows[in[1] % 4];
  uint3 points[3];
  for (int i = 0; i < 3; i++) points[i] = rows[i].zyx;
  points[in[2] % 3].y = 7;
  out[4] = points[in[3] % 3].x + points[in[4] % 3].y + points[in[5] % 3].z;
}

KERNEL(wide_vectors) {
  uint16 rows[2] = {((global const uint16 *)in)[0], ((global const uint16 *)in)[1]};
  uint16 row = rows[in[0] & 1] * 3;
  row[in[1] % 16] = 5;
  uchar16 bytes = __builtin_astype(row.lo.lo, uchar16).sfedcba9876543210;
  ((global uint16 *)out)[0] = row;
  ((global uchar16 *)out)[4] = bytes;
  out[20] = row[in[2] % 16];
}

#define REINTERPRETED(name, space)                                            \
  KERNEL(name) {                                                              \
    space ulong storage[4];                                                   \
    for (int i = 0; i < 8; i++) ((space uint *)storage)[i] = in[i];           \
    ((space uchar *)storage)[in[8] % 32] = in[9];                             \
    ((space ushort *)storage)[in[10] % 16] = in[11];                          \
    ((space uchar2 *)storage)[in[12] % 16] = (uchar2)(1, 2);                  \
    ((space ushort4 *)storage)[in[13] % 4].yz += (ushort)9;                   \
    ((space uchar4 *)storage)[in[14] % 8] *= (uchar)3;                        \
    storage[in[15] % 4] += 0x100000001;                                       \
    for (int i = 0; i < 8; i++) out[i] = ((space uint *)storage)[i];          \
    out[8] = ((space char *)storage)[in[16] % 32];                            \
    out[9] = ((space short *)storage)[in[17] % 16];                           \
  }
REINTERPRETED(private_casts, private)
REINTERPRETED(local_casts, local)

#define UNDER_ALIGNED(name, space)                                            \
  KERNEL(name) {                                                              \
    space Packed items[2];                                                    \
    for (int i = 0; i < 2; i++) items[i] = ((global const Packed *)in)[i + 1]; \
    items[in[20] & 1].wide += in[21];                                         \
    items[in[22] & 1].word ^= items[in[23] & 1].half_word;                    \
    for (int i = 0; i < 2; i++) ((global Packed *)out)[i + 1] = items[i];     \
    ((global Packed *)out)[3].wide = ((global const Packed *)in)[5].word;     \
  }
UNDER_ALIGNED(private_packed, private)
UNDER_ALIGNED(local_packed, local)

KERNEL(selected) {
  uint first[4] = {1, 2, 3, 4}, apart[4] = {9, 8, 7, 6};
  float second[6] = {0};
  private uint *pointer = in[0] & 1 ? first : (private uint *)second;
  for (uint i = 0; i < 2 + in[1] % 3; i++) *pointer++ = in[2 + i] >> 4 | 0x10000000;
  for (int i = 0; i < 4; i++) out[i] = first[i] + ((private uint *)second)[i] + apart[in[i] % 4];
  out[4] = pointer == first + 2;
  out[5] = in[0] & 1 ? pointer - first : 0;
}

NOINLINE private uint *find(private uint *begin, private uint *end, uint wanted) {
  for (private uint *item = begin; item < end; item++)
    if (*item % 4 == wanted) return item;
  return 0;
}

KERNEL(null_pointers) {
  uint values[3] = {in[0], in[1], in[2]};
  for (uint wanted = 0; wanted < 4; wanted++) {
    private uint *item = find(values, values + 3, wanted);
    out[wanted] = item ? item - values : 100;
  }
}

KERNEL(linked_list) {
  Node nodes[4], extra = {0, 77}, *head = &extra;
  for (int i = 0; i < 4; i++) {
    Node *node = &nodes[(i + in[0]) % 4];
    *node = (Node){head, in[i]};
    head = node;
  }
  for (int i = 0; head; head = head->next) out[i++] = head->value;
}

NOINLINE Pair swapped(Pair pair) { return (Pair){pair.second, pair.first}; }
NOINLINE Mixed changed(Mixed mixed, uint n) { mixed.bytes[n % 5]++; mixed.shorts[n % 3]--; return mixed; }

KERNEL(structs) {
  local int shared;
  int own = 1;
  shared = 2;
  Pair pair = {&own, &shared};
  if (in[0] & 1) pair = swapped(pair);
  *pair.first += 10;
  out[0] = own, out[1] = shared;
  Mixed mixed = changed(*(global const Mixed *)in, in[9]);
  out[2] = mixed.bytes[in[10] % 5] + mixed.shorts[in[11] % 3] + (mixed.wide >> 20);
}

NOINLINE uint bump(uint *pointer) { return pointer ? (*pointer += 3) : 0; }

KERNEL(generic_pointers) {
  local uint shared[2];
  uint own[2] = {in[0], in[1]};
  shared[0] = in[2], shared[1] = in[3];
  uint *choices[4] = {own, shared, out + 8, 0};
  for (int i = 0; i < 6; i++) {
    uint *pointer = choices[in[4 + i] % 4];
    out[16 + i] = bump(pointer ? pointer + (i & 1) : 0);
    out[24 + i] = pointer == own;
  }
  out[0] = own[0], out[1] = own[1], out[2] = shared[0], out[3] = shared[1];
}

KERNEL(known_spaces) {
  local uint shared[4];
  uint own[4];
  uint *to_own = own, *to_shared = shared, *to_out = out;
  for (int i = 0; i < 4 - (in[0] > 0xFFFFFFF0); i++) *to_own++ = *to_shared++ = in[i];
  uint *chosen = in[4] & 1 ? own + 1 : 0;
  to_out[0] = bump(chosen) + bump(&shared[in[5] % 3]);
  to_out[1] = own[in[6] % 3] + ((local uint *)to_shared)[-2];
}

KERNEL(integers) {
  uchar buffer[40];
  for (int i = 0; i < 40; i++) buffer[i] = 0;
  private uint *aligned = (private uint *)(((size_t)(private uchar *)buffer + 15) & ~(size_t)15);
  for (int i = 0; i < 4; i++) aligned[i] = in[i];
  out[0] = ((private uchar *)aligned)[in[4] % 16];
  out[1] = (size_t)aligned % 16;
}

KERNEL(integers_between_spaces) {
  uchar own[32];
  local uint shared[4];
  uint *aligned = (uint *)(((size_t)own + 15) & ~(size_t)15), *row = (uint *)(size_t)shared;
  for (int i = 0; i < 4; i++) aligned[i] = in[i], row[i] = in[4 + i];
  out[0] = ((private uint *)(size_t)aligned)[in[8] % 4] + shared[in[9] % 4];
  out[1] = (size_t)(row + in[10] % 4) - (size_t)shared < sizeof shared;
  volatile union { local uint *named; uint *flat; } pun = {.named = shared + 1};
  out[2] = *pun.flat;
  pun.flat = row + 2;
  out[3] = *pun.named;
}

KERNEL(copies) {
  uint large[200] = {0};
  short table[9] = {3, 1, 4, 1, 5, 9, 2, 6, 5};
  __builtin_memcpy(large + 150, in, 4 * 30);
  __builtin_memcpy((private char *)large + 1, (global const char *)in + 3, in[0] % 40);
  __builtin_memcpy(large + 20, in, in[1] % 23);
  __builtin_memmove(large + 151, large + 150, 12);
  __builtin_memset((private char *)table + 1, 0x81, 7);
  local uint shared[200];
  __builtin_memcpy(shared, large, sizeof large - 1);
  for (int i = 0; i < 10; i++) out[i] = shared[i], out[10 + i] = shared[20 + i], out[20 + i] = shared[150 + i];
  out[30] = table[in[2] % 9];
}

KERNEL(volatiles) {
  volatile local float real;
  volatile local ushort narrow[2];
  volatile ulong own = in[0];
  real = in[1] & 255, narrow[0] = in[2], narrow[1] = in[3];
  ((volatile global float *)out)[0] = real;
  ((volatile global ushort *)out)[3] = narrow[in[4] & 1];
  ((volatile global ulong *)out)[1] = own << 8;
}

// Older clangs write invalid IR for these atomics on generic pointers.
#if __clang_major__ >= 19
KERNEL(private_atomics) {
  int words[2] = {in[0], in[1]};
  int *word = in[2] & 1 ? (int *)&words[in[3] & 1] : (int *)&out[16];
  out[0] = __atomic_fetch_add(word, 5, __ATOMIC_RELAXED);
  out[1] = __atomic_fetch_max(word, (int)in[4], __ATOMIC_RELAXED);
  out[2] = __atomic_fetch_min((uint *)word, in[5], __ATOMIC_RELAXED);
  out[3] = __atomic_fetch_min(word, (int)in[6], __ATOMIC_RELAXED);
  out[4] = __atomic_fetch_max((uint *)word, in[7], __ATOMIC_RELAXED);
  out[5] = __atomic_exchange_n(word, in[8] & 1, __ATOMIC_RELAXED);
  int expected = 1;
  out[6] = __atomic_compare_exchange_n(word, &expected, 9, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  out[7] = __atomic_load_n(&words[in[3] & 1], __ATOMIC_RELAXED) + 16 * expected;
}
#endif
