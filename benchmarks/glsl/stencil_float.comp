#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 256, local_size_y = 4) in;
layout(buffer_reference, buffer_reference_align = 4) restrict buffer Output { float at[]; };
layout(buffer_reference, buffer_reference_align = 4) restrict readonly buffer Input { float at[]; };
layout(push_constant) uniform Arguments { Output dst; Input src; int width; };

void main() {
  int x = int(gl_GlobalInvocationID.x) + 1, y = int(gl_GlobalInvocationID.y) + 1, i = y * width + x;
  dst.at[i] = 0.2 * (src.at[i] + src.at[i - 1] + src.at[i + 1] + src.at[i - width] + src.at[i + width]);
}
