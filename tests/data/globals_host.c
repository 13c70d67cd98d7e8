/* Runs globals.cl from k.spv through k.h, whether or not its variables are in a block. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#include "k.h"

#define CHECK(call) ((call) ? (fprintf(stderr, "%s failed\n", #call), exit(1)) : (void)0)

int main(void) {
  static unsigned char spirv[1 << 18];
  size_t size = fread(spirv, 1, sizeof spirv, fopen("k.spv", "rb")), one = 1;
  cl_platform_id platform;
  cl_device_id device;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithIL(context, spirv, size, NULL);
  CHECK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  cl_kernel bump = clCreateKernel(program, KERNELPASS_NAME_bump, NULL);
  cl_kernel gather = clCreateKernel(program, KERNELPASS_NAME_gather, NULL);

  cl_svm_mem_flags shared = CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER;
  int *out = (int *)clSVMAlloc(context, shared, 8 * sizeof *out, 0), by = 10, first = 1;
  uint64_t address = (uintptr_t)out;
  CHECK(clSetKernelArg(bump, bump_arg_by, sizeof by, &by));
  CHECK(clSetKernelArg(gather, gather_arg_out, sizeof address, &address));
  CHECK(clSetKernelArg(gather, gather_arg_one, sizeof first, &first));
#ifdef BLOCK
  const struct kernelpass_globals *globals = gather_globals();
  void *block = clSVMAlloc(context, shared, globals->size, (cl_uint)globals->alignment);
  address = (uintptr_t)block;
  kernelpass_fill_globals(globals, block, address);
  CHECK(clSetKernelArg(bump, bump_globals_arg, sizeof address, &address));
  CHECK(clSetKernelArg(gather, gather_globals_arg, sizeof address, &address));
#endif
  CHECK(clEnqueueNDRangeKernel(queue, bump, 1, NULL, &one, NULL, 0, NULL, NULL));
  CHECK(clEnqueueNDRangeKernel(queue, gather, 1, NULL, &one, NULL, 0, NULL, NULL));
  CHECK(clFinish(queue));
  for (int i = 0; i < 8; i++)
    printf("%d ", out[i]);
  return 0;
}
