/* Run saxpy from its SPIR-V, using the header that kernelpass wrote.

   Usage: saxpy_host saxpy.spv

   The driver must support SPIR-V and shared virtual memory, as PoCL 7 does. */

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#include "saxpy.h"

enum { COUNT = 8 };

static void check(cl_int status, const char *what) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "%s failed with %d\n", what, status);
    exit(1);
  }
}

#define CHECK(call) check(call, #call)

static cl_program load(cl_context context, const char *path) {
  FILE *file = fopen(path, "rb");
  long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
  void *spirv = size > 0 ? malloc(size) : NULL;
  if (!spirv || fseek(file, 0, SEEK_SET) || fread(spirv, size, 1, file) != 1) {
    fprintf(stderr, "cannot read %s\n", path);
    exit(1);
  }
  fclose(file);
  cl_int status;
  cl_program program = clCreateProgramWithIL(context, spirv, size, &status);
  check(status, "clCreateProgramWithIL");
  free(spirv);
  CHECK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  return program;
}

int main(int argc, char **argv) {
  cl_platform_id platform;
  cl_device_id device;
  cl_int status;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  check(status, "clCreateCommandQueueWithProperties");
  cl_program program = load(context, argc > 1 ? argv[1] : "saxpy.spv");
  cl_kernel kernel = clCreateKernel(program, KERNELPASS_NAME_saxpy, &status);
  check(status, "clCreateKernel");

  /* One allocation holds both arrays, since an address may point into the middle of one. */
  size_t bytes = 2 * COUNT * sizeof(float), work_items = COUNT;
  float *x = (float *)clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0);
  check(x ? CL_SUCCESS : CL_OUT_OF_RESOURCES, "clSVMAlloc");
  float *y = x + COUNT;
  CHECK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, x, bytes, 0, NULL, NULL));
  for (int i = 0; i < COUNT; i++) {
    x[i] = (float)i;
    y[i] = 1;
  }
  CHECK(clEnqueueSVMUnmap(queue, x, 0, NULL, NULL));

  struct saxpy_args args = {.y = (uintptr_t)y, .x = (uintptr_t)x, .a = 2};
  CHECK(clSetKernelArg(kernel, saxpy_arg_y, sizeof args.y, &args.y));
  CHECK(clSetKernelArg(kernel, saxpy_arg_x, sizeof args.x, &args.x));
  CHECK(clSetKernelArg(kernel, saxpy_arg_a, sizeof args.a, &args.a));
  /* The driver sees only integer arguments, so tell it which memory the kernel accesses. */
  CHECK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof x, &x));
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL, 0, NULL, NULL));

  CHECK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, x, bytes, 0, NULL, NULL));
  printf("2 * x + 1 =");
  for (int i = 0; i < COUNT; i++)
    printf(" %g", y[i]);
  printf("\n");
  CHECK(clEnqueueSVMUnmap(queue, x, 0, NULL, NULL));
  CHECK(clFinish(queue));

  clSVMFree(context, x);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
