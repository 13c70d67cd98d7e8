// Code that clang's flags turn into many different intrinsics, attributes and debug nodes.
// It has no header, so that it compiles for every target.
int printf(const char *, ...);
double tan(double), atan2(double, double), ldexp(double, int), frexp(double, int *), sinh(double);
double sin(double), cos(double), modf(double, double *), fmin(double, double), sqrt(double);
float acosf(float), roundf(float);
long lrint(double), lround(double);
int putchar();  // C before C23 calls this through another type.

#define KEEP __attribute__((noinline))
enum { COUNT = 67 };
typedef float Four __attribute__((vector_size(16)));
typedef struct { float real, imaginary; } Pair;
struct Record { char tag; double weight; int bits : 5; long parts[5]; };
union Word { float real; unsigned bits; };

double reals[COUNT];
long longs[COUNT];
int ints[COUNT], indices[COUNT];
unsigned char bytes[COUNT];
Pair pairs[COUNT];
_Thread_local int calls;
static const char *const names[] = {"zero", "one", "two", "three"};

KEEP void round_all(long *restrict out, const double *restrict in, int count) {
  for (int i = 0; i < count; i++) out[i] = lrint(in[i]) + lround(in[i] * 3);
}
KEEP void store_some(int *restrict out, const int *restrict in, int count) {
  for (int i = 0; i < count; i++)
    if (in[i] & 1) out[i] = in[indices[i]];
}
KEEP int sum_of_products(const unsigned char *left, const unsigned char *right, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) sum += left[i] * right[i];
  return sum;
}
KEEP int last_above(const int *values, int count, int limit) {
  int last = -1;
  for (int i = 0; i < count; i++)
    if (values[i] > limit) last = values[i];
  return last;
}
KEEP int find(unsigned char wanted) {
  for (int i = 0; i < 64; i++)
    if (bytes[i] == wanted) return i;
  return -1;
}
KEEP void rotate(Pair *restrict values, int count) {
  for (int i = count - 1; i >= 0; i--) values[i] = (Pair){-values[i].imaginary, values[i].real};
}
KEEP void tangents(double *values, int count) {
  for (int i = 0; i < count; i++) values[i] = tan(values[i]);
}
KEEP double library(double x) {
  int exponent;
  double whole, sum = atan2(x, 2) + ldexp(x, 3) + frexp(x, &exponent) + sinh(x) + modf(x, &whole);
  sum += sin(x) * cos(x) + acosf((float)x / 8) + roundf((float)x) + fmin(x, whole) + sqrt(x);
  return sum + exponent + __builtin_isnormal(x) + __builtin_isnan(sum);
}
KEEP float extremes(float left, float right) {
  return __builtin_elementwise_maximum(left, right) - __builtin_elementwise_minimum(left, right);
}
KEEP unsigned bits(unsigned left, unsigned right) {
  unsigned product, order = (left > right) - (left < right);
  unsigned saturated = left > right ? left - right : 0;
  order += __builtin_mul_overflow(left, right, &product) + __builtin_popcount(left);
  return order + saturated + product + __builtin_bswap32(right) + (left << 5 | left >> 27);
}
KEEP struct Record doubled(struct Record record) {
  for (int i = 0; i < 5; i++) record.parts[i] *= 2;
  return record;
}
KEEP int total(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  int sum = 0, seen[count];
  for (int i = 0; i < count; i++) seen[i] = __builtin_va_arg(list, int);
  while (count--) sum = sum * 3 + seen[count];
  __builtin_va_end(list);
  return sum;
}
KEEP int interpret(int step) {
  static void *const targets[] = {&&even, &&odd};
  goto *targets[step & 1];
even:
  return step / 2;
odd:
  return 3 * step + 1;
}
KEEP const char *name_of(int number) {
  __attribute__((annotate("checked"))) int index = number & 3;
  switch (__builtin_expect(number, 1)) {
  case 7: return "seven";
  case 8: return "eight";
  case 9: return "nine";
  default: return names[index];
  }
}

int main(int count, char **arguments) {
  for (int i = 0; i < COUNT; i++) {
    reals[i] = i * 0.375 - count, ints[i] = i * i, indices[i] = COUNT - 1 - i;
    bytes[i] = i * 7, pairs[i] = (Pair){i, -2 * i};
  }
  int picked[COUNT] = {0};
  round_all(longs, reals, COUNT), store_some(picked, ints, COUNT), rotate(pairs, COUNT);
  tangents(reals, COUNT);
  __atomic_fetch_add(&calls, count, __ATOMIC_SEQ_CST);
  Four four = (Four){1, 2, 3, 4} * 0.1f + (float)count;
  union Word word = {four[2]};
  printf("%ld %d %d %d %d\n", longs[13], picked[9], sum_of_products(bytes, bytes + 1, COUNT - 1),
         last_above(ints, COUNT, 99), find(21));
  printf("%.6f %.6f %.4f %g %x\n", pairs[5].real, reals[11], library(count + 0.75),
         extremes(count, -3), word.bits);
  printf("%u %ld %d %d %s %d\n", bits(count + 90, 7), doubled((struct Record){.parts = {1, count}}).parts[1],
         total(3, count, calls, 5), interpret(count + 6), name_of(count), arguments[0] != 0);
  return count > 9 ? putchar(count) : 0;
}
