#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 256, local_size_y = 1) in;
layout(buffer_reference, buffer_reference_align = 4) restrict buffer Output { int at[]; };
layout(buffer_reference, buffer_reference_align = 4) restrict readonly buffer Input { int at[]; };
layout(push_constant) uniform Arguments { Output sums; Input src; };

shared int partial[256];

void main() {
  int id = int(gl_LocalInvocationID.x);
  partial[id] = src.at[gl_GlobalInvocationID.x];
  for (int step = int(gl_WorkGroupSize.x) / 2; step > 0; step >>= 1) {
    barrier();
    if (id < step)
      partial[id] += partial[id + step];
  }
  if (id == 0)
    sums.at[gl_WorkGroupID.x] = partial[0];
}
