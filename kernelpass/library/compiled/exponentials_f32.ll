; tools/compile_library.py compiled this from exponentials.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @exp_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z3madfff(float noundef %0, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %3 = fadd float %2, 0xC168000000000000
  %4 = tail call spir_func float @_Z3madfff(float noundef %3, float noundef 0xBFE62E4000000000, float noundef %0)
  %5 = tail call spir_func float @_Z3madfff(float noundef %3, float noundef 0xBEB7F7D1C0000000, float noundef -0.000000e+00)
  %6 = fadd float %4, %5
  %7 = fmul float %6, %6
  %8 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %6, float noundef 0x3F56D3A660000000)
  %9 = tail call spir_func float @_Z3madfff(float noundef %8, float noundef %6, float noundef 0x3F81112D40000000)
  %10 = tail call spir_func float @_Z3madfff(float noundef %9, float noundef %6, float noundef 0x3FA5554F80000000)
  %11 = tail call spir_func float @_Z3madfff(float noundef %10, float noundef %6, float noundef 0x3FC5555540000000)
  %12 = tail call spir_func float @_Z3madfff(float noundef %11, float noundef %6, float noundef 5.000000e-01)
  %13 = tail call spir_func float @_Z3madfff(float noundef %7, float noundef %12, float noundef %5)
  %14 = fcmp olt float %0, 0.000000e+00
  %15 = tail call float @llvm.fabs.f32(float %0)
  %16 = fmul float %15, 0x7FF0000000000000
  %17 = select i1 %14, float 0.000000e+00, float %16
  %18 = fadd float %4, %13
  %19 = fadd float %18, 1.000000e+00
  %20 = bitcast float %2 to i32
  %21 = add i32 %20, -1262485504
  %22 = ashr i32 %21, 1
  %23 = shl i32 %22, 23
  %24 = add i32 %23, 1065353216
  %25 = bitcast i32 %24 to float
  %26 = fmul float %19, %25
  %27 = sub i32 %20, %22
  %28 = shl i32 %27, 23
  %29 = add i32 %28, 1065353216
  %30 = bitcast i32 %29 to float
  %31 = fmul float %26, %30
  %32 = fcmp ole float %15, 1.280000e+02
  %33 = select i1 %32, float %31, float %17
  ret float %33
}

define dso_local spir_func float @exp2_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z3madfff(float noundef %0, float noundef 1.000000e+00, float noundef 0x4168000000000000)
  %3 = fadd float %2, 0xC168000000000000
  %4 = fsub float %0, %3
  %5 = fmul float %4, 0x3FE62E4300000000
  %6 = fmul float %4, 0xBE205C6100000000
  %7 = fmul float %0, 0x3FE62E4300000000
  %8 = fadd float %5, %6
  %9 = fmul float %8, %8
  %10 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %8, float noundef 0x3F56D3A660000000)
  %11 = tail call spir_func float @_Z3madfff(float noundef %10, float noundef %8, float noundef 0x3F81112D40000000)
  %12 = tail call spir_func float @_Z3madfff(float noundef %11, float noundef %8, float noundef 0x3FA5554F80000000)
  %13 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef %8, float noundef 0x3FC5555540000000)
  %14 = tail call spir_func float @_Z3madfff(float noundef %13, float noundef %8, float noundef 5.000000e-01)
  %15 = tail call spir_func float @_Z3madfff(float noundef %9, float noundef %14, float noundef %6)
  %16 = fcmp olt float %7, 0.000000e+00
  %17 = tail call float @llvm.fabs.f32(float %7)
  %18 = fmul float %17, 0x7FF0000000000000
  %19 = select i1 %16, float 0.000000e+00, float %18
  %20 = fadd float %5, %15
  %21 = fadd float %20, 1.000000e+00
  %22 = bitcast float %2 to i32
  %23 = add i32 %22, -1262485504
  %24 = ashr i32 %23, 1
  %25 = shl i32 %24, 23
  %26 = add i32 %25, 1065353216
  %27 = bitcast i32 %26 to float
  %28 = fmul float %21, %27
  %29 = sub i32 %22, %24
  %30 = shl i32 %29, 23
  %31 = add i32 %30, 1065353216
  %32 = bitcast i32 %31 to float
  %33 = fmul float %28, %32
  %34 = fcmp ole float %17, 1.280000e+02
  %35 = select i1 %34, float %33, float %19
  ret float %35
}

define dso_local spir_func float @exp10_f32(float noundef %0) {
  %2 = bitcast float %0 to i32
  %3 = and i32 %2, -4096
  %4 = bitcast i32 %3 to float
  %5 = fsub float %0, %4
  %6 = fmul float %4, 0x40026A0000000000
  %7 = fmul float %0, 0x3F4B1BBB60000000
  %8 = tail call spir_func float @_Z3madfff(float noundef %5, float noundef 0x40026A0000000000, float noundef %7)
  %9 = fmul float %0, 0x40026BB1C0000000
  %10 = fadd float %6, %8
  %11 = tail call spir_func float @_Z3madfff(float noundef %10, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %12 = fadd float %11, 0xC168000000000000
  %13 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef 0xBFE62E4000000000, float noundef %6)
  %14 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef 0xBEB7F7D1C0000000, float noundef %8)
  %15 = fadd float %13, %14
  %16 = fmul float %15, %15
  %17 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %15, float noundef 0x3F56D3A660000000)
  %18 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef %15, float noundef 0x3F81112D40000000)
  %19 = tail call spir_func float @_Z3madfff(float noundef %18, float noundef %15, float noundef 0x3FA5554F80000000)
  %20 = tail call spir_func float @_Z3madfff(float noundef %19, float noundef %15, float noundef 0x3FC5555540000000)
  %21 = tail call spir_func float @_Z3madfff(float noundef %20, float noundef %15, float noundef 5.000000e-01)
  %22 = tail call spir_func float @_Z3madfff(float noundef %16, float noundef %21, float noundef %14)
  %23 = fcmp olt float %9, 0.000000e+00
  %24 = tail call float @llvm.fabs.f32(float %9)
  %25 = fmul float %24, 0x7FF0000000000000
  %26 = select i1 %23, float 0.000000e+00, float %25
  %27 = fadd float %13, %22
  %28 = fadd float %27, 1.000000e+00
  %29 = bitcast float %11 to i32
  %30 = add i32 %29, -1262485504
  %31 = ashr i32 %30, 1
  %32 = shl i32 %31, 23
  %33 = add i32 %32, 1065353216
  %34 = bitcast i32 %33 to float
  %35 = fmul float %28, %34
  %36 = sub i32 %29, %31
  %37 = shl i32 %36, 23
  %38 = add i32 %37, 1065353216
  %39 = bitcast i32 %38 to float
  %40 = fmul float %35, %39
  %41 = fcmp ole float %24, 1.280000e+02
  %42 = select i1 %41, float %40, float %26
  ret float %42
}

define dso_local spir_func float @expm1_f32(float noundef %0) {
  %2 = fcmp olt float %0, 0xC032059680000000
  %3 = select i1 %2, float 0xC032059680000000, float %0
  %4 = fcmp ogt float %3, 0x4056395A20000000
  %5 = select i1 %4, float 0x4056395A20000000, float %3
  %6 = tail call spir_func float @_Z3madfff(float noundef %5, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %7 = fadd float %6, 0xC168000000000000
  %8 = bitcast float %6 to i32
  %9 = tail call spir_func float @_Z3madfff(float noundef %7, float noundef 0xBFE62E4000000000, float noundef %5)
  %10 = tail call spir_func float @_Z3madfff(float noundef %7, float noundef 0xBEB7F7D1C0000000, float noundef -0.000000e+00)
  %11 = fadd float %9, %10
  %12 = fmul float %11, %11
  %13 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %11, float noundef 0x3F56D3A660000000)
  %14 = tail call spir_func float @_Z3madfff(float noundef %13, float noundef %11, float noundef 0x3F81112D40000000)
  %15 = tail call spir_func float @_Z3madfff(float noundef %14, float noundef %11, float noundef 0x3FA5554F80000000)
  %16 = tail call spir_func float @_Z3madfff(float noundef %15, float noundef %11, float noundef 0x3FC5555540000000)
  %17 = tail call spir_func float @_Z3madfff(float noundef %16, float noundef %11, float noundef 5.000000e-01)
  %18 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef %17, float noundef %10)
  %19 = fadd float %9, %18
  %20 = shl i32 %8, 23
  %21 = add i32 %20, 1056964608
  %22 = bitcast i32 %21 to float
  %23 = fadd float %22, -5.000000e-01
  %24 = tail call spir_func float @_Z3madfff(float noundef %22, float noundef %19, float noundef %23)
  %25 = fmul float %24, 2.000000e+00
  %26 = tail call float @llvm.fabs.f32(float %0)
  %27 = fcmp oge float %26, 0x3E70000000000000
  %28 = select i1 %27, float %25, float %0
  ret float %28
}

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
