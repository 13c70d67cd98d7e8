#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 256, local_size_y = 1) in;
layout(buffer_reference, buffer_reference_align = 4) restrict buffer Output { float at[]; };
layout(buffer_reference, buffer_reference_align = 4) restrict readonly buffer Input { float at[]; };
layout(buffer_reference, buffer_reference_align = 4) restrict readonly buffer Indices { int at[]; };
layout(push_constant) uniform Arguments { Output dst; Input src; Indices indices; };

void main() {
  int i = int(gl_GlobalInvocationID.x);
  dst.at[i] = src.at[indices.at[i]];
}
