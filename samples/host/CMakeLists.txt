cmake_minimum_required(VERSION 3.20)
project(saxpy_host C)

find_package(OpenCL REQUIRED)
find_program(CLANG NAMES clang-22 clang REQUIRED)
find_program(KERNELPASS kernelpass REQUIRED)
set(KERNELPASS_FLAGS "" CACHE STRING "Such as -passes=link<library.ll>,physical-pointer-args")

# Compile the kernel NAME.cl to NAME.spv, NAME.json and NAME.h in the build directory,
# and let `target` include the header. Any further arguments are flags for kernelpass.
function(target_kernel target source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source STEM LAST_ONLY name)
  set(out "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  # A command has only one depfile, so each tool gets its own command.
  add_custom_command(
    OUTPUT "${out}.ll"
    COMMAND "${CLANG}" -target spir64 -cl-std=CL1.2 -O2 -cl-kernel-arg-info
            -MMD -MF "${out}.d" -MQ "${out}.ll" -S -emit-llvm "${source}" -o "${out}.ll"
    DEPENDS "${source}"
    DEPFILE "${out}.d"
    VERBATIM)
  add_custom_command(
    OUTPUT "${out}.spv" "${out}.json" "${out}.h"
    COMMAND "${KERNELPASS}" ${ARGN} "${out}.ll" -o "${out}.spv" "--emit=abi-json=${out}.json"
            "--emit=c-header=${out}.h" "--emit=depfile=${out}.spv.d"
    DEPENDS "${out}.ll"
    DEPFILE "${out}.spv.d"
    VERBATIM)
  target_sources(${target} PRIVATE "${out}.h")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

add_executable(saxpy_host saxpy_host.c)
target_link_libraries(saxpy_host PRIVATE OpenCL::OpenCL)
target_kernel(saxpy_host ../saxpy.cl ${KERNELPASS_FLAGS})
