// Much of what differs between LLVM versions, with no header so that it compiles quickly.
extern "C" int printf(const char *, ...);

struct Shape {
  static const int sides = 3;
  virtual int scale(int x) { return x + sides; }
  virtual ~Shape() {}
};
struct Square : Shape {
  int scale(int x) override { return 4 * x; }
};
struct Big {
  long parts[5];
};
struct Bits {
  int low : 3, high : 9;
};
typedef float Four __attribute__((vector_size(16)));
namespace space {
int one = 1;
}
thread_local int counter = 4;
struct Early {
  Early() { counter++; }
} early;

__attribute__((noinline)) Big twice(Big big) {
  for (long &part : big.parts) part *= 2;
  return big;
}
extern "C" int sum(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  int total = 0;
  while (count--) total += __builtin_va_arg(list, int);
  __builtin_va_end(list);
  return total;
}
int total(int, ...) __attribute__((alias("sum")));

int main(int n, char **) {
  using namespace space;
  enum Local { zero, first } local = first;
  static int rounds = 2;
  Shape *shape = n > 0 ? new Square : new Shape;
  try {
    if (n) throw shape->scale(n + 2);
  } catch (int caught) {
    printf("%d\n", caught);
  }
  delete shape;
  int varying[n + 40];
  for (int i = 0; i < n + 40; i++) varying[i] = i * rounds + 7;
  Four four = Four{1, 2, 3, 4} * 0.1f + (float)n;
  int shared = 1, exponent;
  __atomic_fetch_add(&shared, n, __ATOMIC_SEQ_CST);
  auto [low, high] = Bits{n, 100 * n};
  double fraction = __builtin_frexp(n * 10.0, &exponent), whole;
  double rest = __builtin_modf(n * -2.75, &whole);
  printf("%d %d %d %d %ld\n", varying[33 + n] + local + one, shared, total(2, n, counter),
         low + high, twice({{1, 2, n}}).parts[2]);
  printf("%a %a %d %a %a %a %a\n", four[2], fraction, exponent, __builtin_tan(n * 0.3), rest, whole,
         __builtin_ldexp(1.5, n));
  printf("%La %a %a %ld %d\n", n * 0.1L, (double)(n * 0.1Q), n * __builtin_inff(),
         (long)(((__int128)n << 100) / (n + 6)), __builtin_isnan(four[0]));
again:
  if (rounds--) goto again;
}
