// The C++ counterpart of varied.c: classes, templates, exceptions and their debug info.
extern "C" int printf(const char *, ...);

namespace shapes {
enum class Kind : unsigned char { square, circle };
template <class T> using Pointer = T *;

struct Shape {
  static constexpr int corners = 4;
  virtual double area() const { return 0; }
  virtual ~Shape() { destroyed++; }
  static inline int destroyed = 0;
};
struct Named {
  const char *name = "shape";
};
template <Kind kind, class... Sizes> struct Figure : virtual Named, Shape {
  explicit Figure(Sizes... sizes) : size((sizes * ...)) {}
  double area() const override { return kind == Kind::circle ? size * __builtin_atan(1.0) : size; }
  double size;
};
} // namespace shapes

struct Span {
  float *first, *last;
  float *begin() const { return first; }
  float *end() const { return last; }
};
struct Fields {
  int low : 3, high : 9;
};
struct Owner {
  explicit Owner(int count) : values(new float[count]()), count(count) {}
  Owner(const Owner &other) : Owner(other.count) {
    __builtin_memcpy(values, other.values, count * sizeof(float));
  }
  ~Owner() { delete[] values; }
  float *values;
  int count;
};

thread_local Owner scratch(3);
int offset = shapes::Shape::corners + printf("start\n");

template <class Step> __attribute__((noinline)) float fold(Span span, Step step) {
  float sum = 0;
  for (float value : span) sum += step(value);
  return sum;
}
__attribute__((noinline)) float first_of(Owner owner) { return owner.values[1]; }
__attribute__((noinline)) int checked(int value) {
  if (value > 0) [[likely]]
    throw value * 2;
  return value;
}

int main(int count, char **) {
  using namespace shapes;
  static Owner owner(40 + count);
  for (int i = 0; i < owner.count; i++) owner.values[i] = i * 0.25f;
  Pointer<Shape> shape = new Figure<Kind::circle, int, double>(count, 2.5);
  double (Shape::*measure)() const = &Shape::area;
  auto [low, high] = Fields{count, 100 * count};
  int caught = 0;
  try {
    Owner temporary(owner);
    checked(count);
  } catch (int value) {
    caught = value;
  } catch (...) {
    throw;
  }
  Span span{owner.values, owner.values + owner.count};
  float sum = fold(span, [&](float value) { return __builtin_fmaxf(value, caught) + offset; });
  printf("%.4f %g %g %d %s\n", (shape->*measure)(), sum, first_of(owner), low + high + scratch.count,
         dynamic_cast<Named *>(shape)->name);
  delete shape;
  return Shape::destroyed - 1;
}
