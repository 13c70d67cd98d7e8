#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 16, local_size_y = 16) in;
layout(buffer_reference, buffer_reference_align = 4) restrict buffer Output { float at[]; };
layout(buffer_reference, buffer_reference_align = 4) restrict readonly buffer Input { float at[]; };
layout(push_constant) uniform Arguments { Output c; Input a; Input b; int n; };

const int TILE = 16;
shared float a_tile[TILE][TILE], b_tile[TILE][TILE];

void main() {
  int x = int(gl_LocalInvocationID.x), y = int(gl_LocalInvocationID.y);
  int column = int(gl_GlobalInvocationID.x), row = int(gl_GlobalInvocationID.y);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a_tile[y][x] = a.at[row * n + start + x];
    b_tile[y][x] = b.at[(start + y) * n + column];
    barrier();
    for (int k = 0; k < TILE; k++)
      sum += a_tile[y][k] * b_tile[k][x];
    barrier();
  }
  c.at[row * n + column] = sum;
}
