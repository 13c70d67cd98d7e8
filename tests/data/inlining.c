/* Prints what its helpers compute. Each has something that an inliner can get wrong. */
#include <setjmp.h>
#include <stdarg.h>
int printf(const char *, ...);

#define ALWAYS static inline __attribute__((always_inline))
typedef struct { long cells[9]; } Block;
typedef struct { _Alignas(64) int lanes[16]; } Wide;
int counter;

ALWAYS int sign(int x) { if (x < 0) return -1; if (x > 0) return 1; return 0; }
static int pick(int x) { switch (x & 3) { case 0: return 7; case 1: case 2: return sign(x - 5); } return x; }
int triangle(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += pick(i) && sign(i - 2); return sum; }
ALWAYS long spoil(Block b, int at) { b.cells[at] += 100; return b.cells[at] + b.cells[0]; }
ALWAYS Block make(long seed) { Block b; for (int i = 0; i < 9; i++) b.cells[i] = seed * i; return b; }
static int aligned(Wide w) { w.lanes[3]++; return ((unsigned long)&w & 63) + w.lanes[3]; }
__attribute__((noinline)) void touch(volatile char *p, int n) { p[0] = p[n - 1] = ++counter; }
ALWAYS int variable(int n) { char *p = __builtin_alloca(n); touch(p, n); return p[0]; }
ALWAYS int fixed(void) { char page[1 << 16]; touch(page, sizeof page); return page[0]; }
ALWAYS int exchange(int *restrict a, int *restrict b) { *a += 1; *b += *a; return *a; }
static int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
static int total(int n, ...) {
  va_list list; va_start(list, n);
  int sum = 0; while (n--) sum += sign(va_arg(list, int));
  va_end(list); return sum;
}
static int jump(int x) { static void *to[] = {&&even, &&odd}; goto *to[x & 1]; even: return 2; odd: return 1; }
static jmp_buf place;
static void leave(int x) { longjmp(place, x); }
static int retry(void) { if (setjmp(place)) return 5; leave(1); return 0; }
static int apply(int (*f)(int), int x) { return f(f(x)); }
__attribute__((nodebug)) static int hidden(int x) { return triangle(x) + 1; }
static int last(int x) { __attribute__((musttail)) return triangle(x + 1); }
int relay(int x) { __attribute__((musttail)) return last(x + 1); }

int main(int count, char **words) {
  Block block = make(count + 2);
  Wide wide = {{1, 2, 3, 4}};
  long sum = 0;
  for (int i = 0; i < 2000; i++) sum += variable(65536 + count) + fixed();
  printf("%ld %d %d\n", sum, triangle(count + 20), pick(count));
  printf("%ld %ld %ld\n", spoil(block, 0), spoil(block, 4), block.cells[4]);
  printf("%d %d\n", aligned(wide), wide.lanes[3]);
  int cells[2] = {count, 2};
  for (int i = 0; i < 5; i++) sum = exchange(cells + i % 2, cells + 1 - i % 2);
  printf("%ld %d %d\n", sum, cells[0], cells[1]);
  printf("%d %d %d %d\n", factorial(count + 5), total(3, -4, 5, count), jump(count), retry());
  printf("%d %d %d\n", apply(pick, count), hidden(count + 8), relay(count + 6));
  return 0;
}
