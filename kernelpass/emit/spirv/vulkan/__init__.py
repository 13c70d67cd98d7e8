"""Write the shaders that `transforms/shaders` makes as SPIR-V for Vulkan."""
