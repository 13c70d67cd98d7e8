; tools/compile_library.py compiled this from hyperbolic.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @sinh_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp olt float %2, 0x405686FC00000000
  %4 = select i1 %3, float %2, float 0x405686FC00000000
  %5 = tail call spir_func float @_Z3madfff(float noundef %4, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %6 = fadd float %5, 0xC168000000000000
  %7 = bitcast float %5 to i32
  %8 = add i32 %7, -1262485504
  %9 = tail call spir_func float @_Z3madfff(float noundef %6, float noundef 0xBFE62E4000000000, float noundef %4)
  %10 = tail call spir_func float @_Z3madfff(float noundef %6, float noundef 0xBEB7F7D1C0000000, float noundef -0.000000e+00)
  %11 = fadd float %9, %10
  %12 = fmul float %11, %11
  %13 = fmul float %11, %12
  %14 = tail call spir_func float @_Z3madfff(float noundef 0x3F2A2E2F60000000, float noundef %12, float noundef 0x3F8110FBE0000000)
  %15 = tail call spir_func float @_Z3madfff(float noundef %14, float noundef %12, float noundef 0x3FC5555560000000)
  %16 = tail call spir_func float @_Z3madfff(float noundef %13, float noundef %15, float noundef %10)
  %17 = fadd float %9, %16
  %18 = tail call spir_func float @_Z3madfff(float noundef 0x3F56D4F3C0000000, float noundef %12, float noundef 0x3FA5554E60000000)
  %19 = tail call spir_func float @_Z3madfff(float noundef %18, float noundef %12, float noundef 5.000000e-01)
  %20 = fmul float %12, %19
  %21 = shl i32 %7, 23
  %22 = add i32 %21, 1040187392
  %23 = bitcast i32 %22 to float
  %24 = tail call spir_func i32 @_Z3minii(i32 noundef %8, i32 noundef 24)
  %25 = shl i32 %24, 23
  %26 = sub i32 1040187392, %25
  %27 = bitcast i32 %26 to float
  %28 = fsub float %23, %27
  %29 = fadd float %23, %27
  %30 = fmul float %17, %29
  %31 = tail call spir_func float @_Z3madfff(float noundef %28, float noundef %20, float noundef %30)
  %32 = fcmp ult float %2, 0x3E70000000000000
  br i1 %32, label %37, label %33

33:
  %34 = fadd float %31, %28
  %35 = fmul float %34, 4.000000e+00
  %36 = tail call spir_func float @_Z8copysignff(float noundef %35, float noundef %0)
  br label %37

37:
  %38 = phi float [ %36, %33 ], [ %0, %1 ]
  ret float %38
}

define dso_local spir_func float @cosh_f32(float noundef %0) {
  %2 = fcmp uno float %0, 0.000000e+00
  br i1 %2, label %36, label %3

3:
  %4 = tail call float @llvm.fabs.f32(float %0)
  %5 = fcmp olt float %4, 0x405686FC00000000
  %6 = select i1 %5, float %4, float 0x405686FC00000000
  %7 = tail call spir_func float @_Z3madfff(float noundef %6, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %8 = fadd float %7, 0xC168000000000000
  %9 = bitcast float %7 to i32
  %10 = add i32 %9, -1262485504
  %11 = tail call spir_func float @_Z3madfff(float noundef %8, float noundef 0xBFE62E4000000000, float noundef %6)
  %12 = tail call spir_func float @_Z3madfff(float noundef %8, float noundef 0xBEB7F7D1C0000000, float noundef -0.000000e+00)
  %13 = fadd float %11, %12
  %14 = fmul float %13, %13
  %15 = fmul float %13, %14
  %16 = tail call spir_func float @_Z3madfff(float noundef 0x3F2A2E2F60000000, float noundef %14, float noundef 0x3F8110FBE0000000)
  %17 = tail call spir_func float @_Z3madfff(float noundef %16, float noundef %14, float noundef 0x3FC5555560000000)
  %18 = tail call spir_func float @_Z3madfff(float noundef %15, float noundef %17, float noundef %12)
  %19 = fadd float %11, %18
  %20 = tail call spir_func float @_Z3madfff(float noundef 0x3F56D4F3C0000000, float noundef %14, float noundef 0x3FA5554E60000000)
  %21 = tail call spir_func float @_Z3madfff(float noundef %20, float noundef %14, float noundef 5.000000e-01)
  %22 = fmul float %14, %21
  %23 = shl i32 %9, 23
  %24 = add i32 %23, 1040187392
  %25 = bitcast i32 %24 to float
  %26 = tail call spir_func i32 @_Z3minii(i32 noundef %10, i32 noundef 24)
  %27 = shl i32 %26, 23
  %28 = sub i32 1040187392, %27
  %29 = bitcast i32 %28 to float
  %30 = fadd float %25, %29
  %31 = fsub float %25, %29
  %32 = fmul float %19, %31
  %33 = tail call spir_func float @_Z3madfff(float noundef %30, float noundef %22, float noundef %32)
  %34 = fadd float %33, %30
  %35 = fmul float %34, 4.000000e+00
  br label %36

36:
  %37 = phi float [ %35, %3 ], [ %0, %1 ]
  ret float %37
}

define dso_local spir_func float @tanh_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp olt float %2, 1.200000e+01
  %4 = fmul float %2, 2.000000e+00
  %5 = select i1 %3, float %4, float 2.400000e+01
  %6 = tail call spir_func float @expm1_f32(float noundef %5)
  %7 = fcmp ogt float %6, 2.000000e+00
  %8 = select i1 %7, float 2.000000e+00, float %6
  %9 = fadd float %6, 2.000000e+00
  %10 = tail call spir_func float @_Z12native_recipf(float noundef %9)
  %11 = tail call spir_func float @_Z13native_divideff(float noundef %8, float noundef %9)
  %12 = fneg float %11
  %13 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef %9, float noundef %8)
  %14 = tail call spir_func float @_Z3madfff(float noundef %13, float noundef %10, float noundef %11)
  %15 = fcmp ult float %2, 0x3E70000000000000
  br i1 %15, label %20, label %16

16:
  %17 = fsub float 1.000000e+00, %14
  %18 = select i1 %7, float %17, float %14
  %19 = tail call spir_func float @_Z8copysignff(float noundef %18, float noundef %0)
  br label %20

20:
  %21 = phi float [ %19, %16 ], [ %0, %1 ]
  ret float %21
}

declare dso_local spir_func float @expm1_f32(float noundef)

define dso_local spir_func float @asinh_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z3madfff(float noundef %0, float noundef %0, float noundef 1.000000e+00)
  %3 = fadd float %2, 0x3870000000000000
  %4 = tail call spir_func float @_Z12native_rsqrtf(float noundef %3)
  %5 = fmul float %2, %4
  %6 = fneg float %5
  %7 = tail call spir_func float @_Z3madfff(float noundef %6, float noundef %5, float noundef %2)
  %8 = fmul float %4, 5.000000e-01
  %9 = fmul float %7, %8
  %10 = tail call float @llvm.fabs.f32(float %0)
  %11 = fmul float %0, %0
  %12 = fadd float %9, 1.000000e+00
  %13 = fadd float %5, %12
  %14 = tail call spir_func float @_Z12native_recipf(float noundef %13)
  %15 = tail call spir_func float @_Z13native_divideff(float noundef %11, float noundef %13)
  %16 = fneg float %15
  %17 = tail call spir_func float @_Z3madfff(float noundef %16, float noundef %13, float noundef %11)
  %18 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef %14, float noundef %15)
  %19 = fcmp olt float %10, 1.638400e+04
  %20 = select i1 %19, float %18, float -1.000000e+00
  %21 = fadd float %10, %20
  %22 = tail call spir_func float @log1p_f32(float noundef %21)
  %23 = fcmp ult float %10, 0x3E70000000000000
  br i1 %23, label %28, label %24

24:
  %25 = select i1 %19, float 0.000000e+00, float 0x3FE62E4300000000
  %26 = fadd float %25, %22
  %27 = tail call spir_func float @_Z8copysignff(float noundef %26, float noundef %0)
  br label %28

28:
  %29 = phi float [ %27, %24 ], [ %0, %1 ]
  ret float %29
}

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

define dso_local spir_func float @acosh_f32(float noundef %0) {
  %2 = fadd float %0, -1.000000e+00
  %3 = fmul float %2, 2.000000e+00
  %4 = tail call spir_func float @_Z3madfff(float noundef %2, float noundef %2, float noundef %3)
  %5 = fadd float %4, 0x3870000000000000
  %6 = tail call spir_func float @_Z12native_rsqrtf(float noundef %5)
  %7 = fmul float %4, %6
  %8 = fneg float %7
  %9 = tail call spir_func float @_Z3madfff(float noundef %8, float noundef %7, float noundef %4)
  %10 = fcmp ult float %0, 1.000000e+00
  br i1 %10, label %21, label %11

11:
  %12 = fmul float %6, 5.000000e-01
  %13 = fmul float %9, %12
  %14 = fadd float %2, %13
  %15 = fadd float %7, %14
  %16 = fcmp olt float %0, 1.638400e+04
  %17 = select i1 %16, float %15, float %2
  %18 = tail call spir_func float @log1p_f32(float noundef %17)
  %19 = select i1 %16, float 0.000000e+00, float 0x3FE62E4300000000
  %20 = fadd float %19, %18
  br label %21

21:
  %22 = phi float [ %20, %11 ], [ 0x7FF8000000000000, %1 ]
  ret float %22
}

define dso_local spir_func float @atanh_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fmul float %2, 2.000000e+00
  %4 = fsub float 1.000000e+00, %2
  %5 = tail call spir_func float @_Z12native_recipf(float noundef %4)
  %6 = tail call spir_func float @_Z13native_divideff(float noundef %2, float noundef %4)
  %7 = fneg float %6
  %8 = tail call spir_func float @_Z3madfff(float noundef %7, float noundef %4, float noundef %2)
  %9 = tail call spir_func float @_Z3madfff(float noundef %8, float noundef %5, float noundef %6)
  %10 = tail call spir_func float @_Z3madfff(float noundef %3, float noundef %9, float noundef %3)
  %11 = tail call spir_func float @log1p_f32(float noundef %10)
  %12 = fcmp ult float %2, 0x3E70000000000000
  br i1 %12, label %20, label %13

13:
  %14 = fcmp olt float %2, 1.000000e+00
  %15 = fmul float %11, 5.000000e-01
  %16 = fcmp oeq float %2, 1.000000e+00
  %17 = select i1 %16, float 0x7FF0000000000000, float 0x7FF8000000000000
  %18 = select i1 %14, float %15, float %17
  %19 = tail call spir_func float @_Z8copysignff(float noundef %18, float noundef %0)
  br label %20

20:
  %21 = phi float [ %19, %13 ], [ %0, %1 ]
  ret float %21
}

declare dso_local spir_func float @log1p_f32(float noundef)

declare dso_local spir_func float @_Z8copysignff(float noundef, float noundef)

declare dso_local spir_func i32 @_Z3minii(i32 noundef, i32 noundef)

declare dso_local spir_func float @_Z13native_divideff(float noundef, float noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare dso_local spir_func float @_Z12native_rsqrtf(float noundef)

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
