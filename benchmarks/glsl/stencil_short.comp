#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require

layout(local_size_x = 256, local_size_y = 4) in;
layout(buffer_reference, buffer_reference_align = 2) restrict buffer Output { int16_t at[]; };
layout(buffer_reference, buffer_reference_align = 2) restrict readonly buffer Input { int16_t at[]; };
layout(push_constant) uniform Arguments { Output dst; Input src; int width; };

void main() {
  int x = int(gl_GlobalInvocationID.x) + 1, y = int(gl_GlobalInvocationID.y) + 1, sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += src.at[(y + dy) * width + x + dx];
  dst.at[y * width + x] = int16_t(sum >> 3);
}
