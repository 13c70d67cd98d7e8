// Prints the order in which exceptions run destructors and handlers.
extern "C" int printf(const char *, ...);
#define ALWAYS inline __attribute__((always_inline))

struct Noisy {
  int id;
  ALWAYS Noisy(int id) : id(id) { printf("+%d ", id); }
  ALWAYS ~Noisy() { printf("-%d ", id); }
};
struct Pair { Noisy first, second; };

__attribute__((noinline)) int risk(int x) {
  if (x % 5 == 1) throw x;
  if (x % 5 == 2) throw 2.5;
  if (x % 5 == 3) throw 'c';
  return x;
}
ALWAYS int plain(int x) { return risk(x) + risk(x + 4); }
ALWAYS int cleans(int x) { Noisy noisy(x); return x > 7 ? plain(x) : plain(x + 5) + 1; }
ALWAYS int catches(int x) { try { return cleans(x); } catch (int thrown) { return -thrown; } }
static int rethrows(int x) { try { return catches(x); } catch (char) { printf("again "); throw; } }
static int never(int x) { Noisy noisy(99); throw x; }
static int harmless(int x) { return x * 3; }
template <class T> T twice(T x) { return x + x; }
ALWAYS Pair make(int x) { return {Noisy(x), Noisy(risk(x))}; }
__attribute__((noinline)) void fill(volatile char *p, int x) { *p = x; throw x; }
static void grows(int size) { fill((char *)__builtin_alloca(size), size); }

int main(int count, char **) {
  for (int i = 0; i < 11 * count; i++) {
    int step = 0;
    try {
      Noisy outer(100 + i);
      step = twice(harmless(i));
      step += rethrows(i);
      step += make(i + 1).second.id;
      if (i == 9) step += never(i);
      step += plain(i);
    } catch (double) { printf("double "); } catch (...) { printf("other "); }
    printf("%d\n", step);
  }
  int caught = 0;
  for (int i = 0; i < 600; i++) try { grows(65536 + count); } catch (int) { caught++; }
  printf("%d\n", caught);
}
