; tools/compile_library.py compiled this from approximations.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @cos_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z10native_cosf(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z10native_cosf(float noundef)

define dso_local spir_func float @sin_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z10native_sinf(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z10native_sinf(float noundef)

define dso_local spir_func float @tan_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z10native_tanf(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z10native_tanf(float noundef)

define dso_local spir_func float @exp_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z10native_expf(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z10native_expf(float noundef)

define dso_local spir_func float @exp2_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z11native_exp2f(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z11native_exp2f(float noundef)

define dso_local spir_func float @exp10_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z12native_exp10f(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z12native_exp10f(float noundef)

define dso_local spir_func float @log_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z10native_logf(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z10native_logf(float noundef)

define dso_local spir_func float @log2_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z11native_log2f(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z11native_log2f(float noundef)

define dso_local spir_func float @log10_approximate_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z12native_log10f(float noundef %0)
  ret float %2
}

declare dso_local spir_func float @_Z12native_log10f(float noundef)

define dso_local spir_func float @sincos_approximate_f32(float noundef %0, ptr noundef writeonly captures(none) initializes((0, 4)) %1) {
  %3 = tail call spir_func float @_Z10native_cosf(float noundef %0)
  store float %3, ptr %1, align 4
  %4 = tail call spir_func float @_Z10native_sinf(float noundef %0)
  ret float %4
}

define dso_local spir_func float @powr_approximate_f32(float noundef %0, float noundef %1) {
  %3 = fcmp ogt float %1, 0.000000e+00
  %4 = fcmp olt float %1, 0.000000e+00
  %5 = select i1 %4, float 0x7FF0000000000000, float 1.000000e+00
  %6 = select i1 %3, float 0.000000e+00, float %5
  %7 = fcmp oeq float %0, 0.000000e+00
  br i1 %7, label %12, label %8

8:
  %9 = tail call spir_func float @_Z11native_log2f(float noundef %0)
  %10 = fmul float %1, %9
  %11 = tail call spir_func float @_Z11native_exp2f(float noundef %10)
  br label %12

12:
  %13 = phi float [ %11, %8 ], [ %6, %2 ]
  ret float %13
}

define dso_local spir_func float @pown_approximate_f32(float noundef %0, i32 noundef %1) {
  %3 = icmp sgt i32 %1, 0
  %4 = icmp slt i32 %1, 0
  %5 = select i1 %4, float 0x7FF0000000000000, float 1.000000e+00
  %6 = select i1 %3, float 0.000000e+00, float %5
  %7 = fcmp oeq float %0, 0.000000e+00
  br i1 %7, label %14, label %8

8:
  %9 = tail call float @llvm.fabs.f32(float %0)
  %10 = sitofp i32 %1 to float
  %11 = tail call spir_func float @_Z11native_log2f(float noundef %9)
  %12 = fmul float %11, %10
  %13 = tail call spir_func float @_Z11native_exp2f(float noundef %12)
  br label %14

14:
  %15 = phi float [ %13, %8 ], [ %6, %2 ]
  %16 = fcmp uge float %0, 0.000000e+00
  %17 = and i32 %1, 1
  %18 = icmp eq i32 %17, 0
  %19 = or i1 %16, %18
  %20 = fneg float %15
  %21 = select i1 %19, float %15, float %20
  ret float %21
}

declare float @llvm.fabs.f32(float)

define dso_local spir_func float @pow_approximate_f32(float noundef %0, float noundef %1) {
  %3 = fcmp ogt float %1, 0.000000e+00
  %4 = fcmp olt float %1, 0.000000e+00
  %5 = select i1 %4, float 0x7FF0000000000000, float 1.000000e+00
  %6 = select i1 %3, float 0.000000e+00, float %5
  %7 = fcmp oeq float %0, 0.000000e+00
  br i1 %7, label %13, label %8

8:
  %9 = tail call float @llvm.fabs.f32(float %0)
  %10 = tail call spir_func float @_Z11native_log2f(float noundef %9)
  %11 = fmul float %1, %10
  %12 = tail call spir_func float @_Z11native_exp2f(float noundef %11)
  br label %13

13:
  %14 = phi float [ %12, %8 ], [ %6, %2 ]
  %15 = tail call float @llvm.fabs.f32(float %1)
  %16 = fcmp olt float %15, 0x4170000000000000
  %17 = select i1 %16, float %1, float 0.000000e+00
  %18 = fptosi float %17 to i32
  %19 = sitofp i32 %18 to float
  %20 = fcmp une float %17, %19
  %21 = and i32 %18, 1
  %22 = icmp eq i32 %21, 0
  %23 = fneg float %14
  %24 = select i1 %22, float %14, float %23
  %25 = select i1 %20, float 0x7FFFFFFFE0000000, float %24
  %26 = fcmp olt float %0, 0.000000e+00
  %27 = select i1 %26, float %25, float %14
  ret float %27
}

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
