/* Run saxpy on Vulkan, from the SPIR-V and the header that kernelpass wrote:

     kernelpass --target-env=vulkan1.3 ../saxpy.ll -o saxpy.spv --emit=c-header=saxpy.h
     cc saxpy_vulkan.c -lvulkan -o saxpy_vulkan && ./saxpy_vulkan saxpy.spv

   The sample takes the first device, and leaves all cleaning up to the end of the process. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#include "saxpy.h"

enum { COUNT = 8 };

static void fail(const char *problem, const char *subject) {
  fprintf(stderr, "%s %s\n", problem, subject);
  exit(1);
}

#define CHECK(call) ((call) == VK_SUCCESS ? (void)0 : fail("failed:", #call))
#define NAMED(owner, member) {#member, &owner.member}

struct named_flag {
  const char *name;
  VkBool32 *flag;
};

static VkBool32 *find_flag(const struct named_flag *flags, const char *name) {
  for (; flags->name; flags++)
    if (!strcmp(flags->name, name))
      return flags->flag;
  fail("this sample does not know", name);
  return NULL;
}

/* Nothing enables a property, and a driver need not report a missing one, so the host checks. */
static void check_properties(VkPhysicalDevice gpu, const struct kernelpass_vulkan_module *module) {
  VkPhysicalDeviceVulkan12Properties properties12 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceProperties2 properties = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &properties12};
  vkGetPhysicalDeviceProperties2(gpu, &properties);
  if (properties.properties.apiVersion < VK_API_VERSION_1_3)
    fail("the device lacks", "Vulkan 1.3");
  const struct named_flag known[] = {NAMED(properties12, shaderSignedZeroInfNanPreserveFloat32),
                                     NAMED(properties12, shaderRoundingModeRTEFloat32),
                                     {NULL, NULL}};
  for (const char *const *name = module->properties; **name; name++)
    if (!*find_flag(known, *name))
      fail("the device lacks", *name);
}

static uint32_t compute_family(VkPhysicalDevice gpu) {
  VkQueueFamilyProperties families[16];
  uint32_t count = 16;
  vkGetPhysicalDeviceQueueFamilyProperties(gpu, &count, families);
  for (uint32_t family = 0; family < count; family++)
    if (families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)
      return family;
  fail("the device lacks", "a compute queue");
  return 0;
}

static VkDevice create_device(VkPhysicalDevice gpu, uint32_t family,
                              const struct kernelpass_vulkan_module *module) {
  VkPhysicalDeviceVulkan13Features features13 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features features12 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &features13};
  VkPhysicalDeviceFeatures features = {0};
  const struct named_flag known[] = {NAMED(features, shaderInt64),
                                     NAMED(features12, bufferDeviceAddress),
                                     NAMED(features12, vulkanMemoryModel),
                                     NAMED(features13, maintenance4),
                                     {NULL, NULL}};
  for (const char *const *name = module->features; **name; name++)
    *find_flag(known, *name) = VK_TRUE;
  uint32_t extension_count = 0;
  while (*module->extensions[extension_count])
    extension_count++;

  float priority = 1;
  VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueFamilyIndex = family,
                                   .queueCount = 1,
                                   .pQueuePriorities = &priority};
  VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             .pNext = &features12,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue,
                             .enabledExtensionCount = extension_count,
                             .ppEnabledExtensionNames = module->extensions,
                             .pEnabledFeatures = &features};
  VkDevice device;
  CHECK(vkCreateDevice(gpu, &info, NULL, &device));
  return device;
}

/* Allocate memory that the host can map. Return it, and store its device address. */
static void *allocate(VkPhysicalDevice gpu, VkDevice device, size_t size, uint64_t *address) {
  VkBufferCreateInfo buffer_info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size,
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  VkBuffer buffer;
  CHECK(vkCreateBuffer(device, &buffer_info, NULL, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkPhysicalDeviceMemoryProperties types;
  vkGetPhysicalDeviceMemoryProperties(gpu, &types);

  /* Vulkan promises a type with both of these flags for every buffer. */
  VkFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  uint32_t type = 0;
  while (!(needs.memoryTypeBits >> type & 1) ||
         (types.memoryTypes[type].propertyFlags & wanted) != wanted)
    type++;
  VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                     .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo memory_info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      .pNext = &flags,
                                      .allocationSize = needs.size,
                                      .memoryTypeIndex = type};
  VkDeviceMemory memory;
  void *mapped;
  CHECK(vkAllocateMemory(device, &memory_info, NULL, &memory));
  CHECK(vkBindBufferMemory(device, buffer, memory, 0));
  CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  VkBufferDeviceAddressInfo address_info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                            .buffer = buffer};
  *address = vkGetBufferDeviceAddress(device, &address_info);
  return mapped;
}

static VkShaderModule load(VkDevice device, const char *path) {
  FILE *file = fopen(path, "rb");
  long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
  uint32_t *spirv = size > 0 ? malloc(size) : NULL;
  if (!spirv || fseek(file, 0, SEEK_SET) || fread(spirv, size, 1, file) != 1)
    fail("cannot read", path);
  fclose(file);
  VkShaderModuleCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = spirv};
  VkShaderModule module;
  CHECK(vkCreateShaderModule(device, &info, NULL, &module));
  free(spirv);
  return module;
}

static VkPipeline create_pipeline(VkDevice device, VkShaderModule module, VkPipelineLayout layout,
                                  const struct kernelpass_shader *shader) {
  uint32_t local_size[3] = {COUNT, 1, 1};
  VkSpecializationMapEntry entries[3];
  for (uint32_t axis = 0; axis < 3; axis++)
    entries[axis] = (VkSpecializationMapEntry){shader->local_size_ids[axis],
                                               axis * sizeof *local_size, sizeof *local_size};
  VkSpecializationInfo constants = {3, entries, sizeof local_size, local_size};
  VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module,
                .pName = shader->name,
                .pSpecializationInfo = &constants},
      .layout = layout};
  VkPipeline pipeline;
  CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
  return pipeline;
}

static VkCommandBuffer begin_commands(VkDevice device, uint32_t family) {
  VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = family};
  VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                      .commandBufferCount = 1};
  VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  VkCommandBuffer commands;
  CHECK(vkCreateCommandPool(device, &pool_info, NULL, &info.commandPool));
  CHECK(vkAllocateCommandBuffers(device, &info, &commands));
  CHECK(vkBeginCommandBuffer(commands, &begin));
  return commands;
}

/* Run the commands, and wait until the host can read what they wrote. */
static void finish_commands(VkDevice device, uint32_t family, VkCommandBuffer commands) {
  VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                             .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                             .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &barrier, 0, NULL, 0, NULL);
  CHECK(vkEndCommandBuffer(commands));
  VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
  VkQueue queue;
  vkGetDeviceQueue(device, family, 0, &queue);
  CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(queue));
}

int main(int argc, char **argv) {
  const struct kernelpass_shader *shader = saxpy_shader();

  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
  VkInstance instance;
  VkPhysicalDevice gpu;
  uint32_t gpu_count = 1;
  CHECK(vkCreateInstance(&instance_info, NULL, &instance));
  if (vkEnumeratePhysicalDevices(instance, &gpu_count, &gpu) < 0 || !gpu_count)
    fail("there is no", "Vulkan device");
  check_properties(gpu, shader->module);
  uint32_t family = compute_family(gpu);
  VkDevice device = create_device(gpu, family, shader->module);

  /* There are no descriptors: all that the shader takes is in its push constants. */
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, shader->block_size};
  VkPipelineLayoutCreateInfo layout_info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &range};
  VkPipelineLayout layout;
  CHECK(vkCreatePipelineLayout(device, &layout_info, NULL, &layout));
  VkShaderModule module = load(device, argc > 1 ? argv[1] : "saxpy.spv");
  VkPipeline pipeline = create_pipeline(device, module, layout, shader);

  /* One allocation holds both arrays: an address may point into the middle of it. */
  uint64_t address;
  float *x = allocate(gpu, device, 2 * COUNT * sizeof(float), &address);
  float *y = x + COUNT;
  for (int i = 0; i < COUNT; i++) {
    x[i] = (float)i;
    y[i] = 1;
  }

  struct saxpy_args args = {.y = address + COUNT * sizeof(float), .x = address, .a = 2};
  struct kernelpass_dispatch dispatch = {.global_size = {COUNT, 1, 1},
                                         .num_groups = {1, 1, 1},
                                         .enqueued_local_size = {COUNT, 1, 1},
                                         .work_dim = 1};
  unsigned char block[128] = {0};
  memcpy(block, &args, sizeof args);
  kernelpass_write_launch_values(shader, block, &dispatch);

  VkCommandBuffer commands = begin_commands(device, family);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, shader->block_size, block);
  vkCmdDispatch(commands, 1, 1, 1);
  finish_commands(device, family, commands);

  printf("2 * x + 1 =");
  for (int i = 0; i < COUNT; i++)
    printf(" %g", y[i]);
  printf("\n");
  return 0;
}
