#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require

layout(local_size_x = 256, local_size_y = 1) in;
layout(buffer_reference, buffer_reference_align = 4) restrict buffer Output { int at[]; };
layout(buffer_reference, buffer_reference_align = 1) restrict readonly buffer Input { uint8_t at[]; };
layout(push_constant) uniform Arguments { Output counts; Input src; int per_item; };

shared int bins[256];

void main() {
  int id = int(gl_LocalInvocationID.x), first = int(gl_WorkGroupID.x) * 256 * per_item;
  bins[id] = 0;
  barrier();
  for (int i = 0; i < per_item; i++)
    atomicAdd(bins[uint(src.at[first + i * 256 + id])], 1);
  barrier();
  counts.at[gl_GlobalInvocationID.x] = bins[id];
}
