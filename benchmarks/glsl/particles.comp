#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 256, local_size_y = 1) in;
struct Particle { float x, y, z, mass; };
layout(buffer_reference, buffer_reference_align = 4) restrict buffer Output { float at[]; };
layout(buffer_reference, buffer_reference_align = 4) restrict readonly buffer Input { Particle at[]; };
layout(push_constant) uniform Arguments { Output energy; Input src; };

void main() {
  Particle p = src.at[int(gl_GlobalInvocationID.x)];
  energy.at[int(gl_GlobalInvocationID.x)] = p.mass * (p.x * p.x + p.y * p.y + p.z * p.z);
}
