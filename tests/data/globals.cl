// Tables, tables of pointers, shared variables, and helpers that use them.
typedef struct { char tag; float3 v; constant int *row; } entry;

constant int low[32] = {1, 2, 3}, high[] = {100, 200, 300, 400};
constant int *constant rows[] = {low, high + 1, 0};
constant entry entries[] = {{'a', {1, 2, 3}, &high[3]}, {'b', {4, 5, -6.5f}, low + 2}};
constant char *constant names[] = {"zero", "one"};
global int counter = 5;
global long16 wide;

int look(int row, int at) { return rows[row] ? rows[row][at] : -1; }
__attribute__((noinline)) static int twice(int at) { return look(0, at) + look(1, at); }
__attribute__((noinline, const)) int pure(int at) { return high[at]; }

kernel void bump(int by) {
  counter += by;
  wide.s7 += by;
}

kernel void gather(global int *out, int one) {
  int own[] = {7, 8, 9, 10, 11, 12, 13, 14, 15};
  bump(one);
  *out++ = twice(one);
  *out++ = look(2 * one, 0) + pure(one);
  *out++ = entries[one].tag + entries[one].v.z * 2 + *entries[one - 1].row;
  *out++ = names[one][2];
  *out++ = (one ? low : high)[2] + own[one + 7];
  *out++ = counter;
  *out++ = wide.s7 + (size_t)&wide % 128;
  *out++ = rows[0] == low;
}

kernel void plain(global int *out) { *out = 1; }
