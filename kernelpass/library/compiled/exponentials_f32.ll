; tools/compile_library.py compiled this from exponentials.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @exp_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z3madfff(float noundef %0, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %3 = fadd float %2, 0xC168000000000000
  %4 = bitcast float %2 to i32
  %5 = add i32 %4, -1262485504
  %6 = tail call spir_func float @_Z3madfff(float noundef %3, float noundef 0xBFE62E4000000000, float noundef %0)
  %7 = tail call spir_func float @_Z3madfff(float noundef %3, float noundef 0xBEB7F7D1C0000000, float noundef -0.000000e+00)
  %8 = fadd float %6, %7
  %9 = fmul float %8, %8
  %10 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %8, float noundef 0x3F56D3A660000000)
  %11 = tail call spir_func float @_Z3madfff(float noundef %10, float noundef %8, float noundef 0x3F81112D40000000)
  %12 = tail call spir_func float @_Z3madfff(float noundef %11, float noundef %8, float noundef 0x3FA5554F80000000)
  %13 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef %8, float noundef 0x3FC5555540000000)
  %14 = tail call spir_func float @_Z3madfff(float noundef %13, float noundef %8, float noundef 5.000000e-01)
  %15 = tail call spir_func float @_Z3madfff(float noundef %9, float noundef %14, float noundef %7)
  %16 = fadd float %6, %15
  %17 = fadd float %16, 1.000000e+00
  %18 = ashr i32 %5, 1
  %19 = shl i32 %18, 23
  %20 = add i32 %19, 1065353216
  %21 = bitcast i32 %20 to float
  %22 = fmul float %17, %21
  %23 = sub i32 %4, %18
  %24 = shl i32 %23, 23
  %25 = add i32 %24, 1065353216
  %26 = bitcast i32 %25 to float
  %27 = fmul float %22, %26
  %28 = fcmp ole float %0, 1.280000e+02
  %29 = fmul float %0, 0x7FF0000000000000
  %30 = select i1 %28, float %27, float %29
  %31 = fcmp olt float %0, -1.280000e+02
  %32 = select i1 %31, float 0.000000e+00, float %30
  ret float %32
}

define dso_local spir_func float @exp2_f32(float noundef %0) {
  %2 = tail call spir_func float @_Z3madfff(float noundef %0, float noundef 1.000000e+00, float noundef 0x4168000000000000)
  %3 = fadd float %2, 0xC168000000000000
  %4 = bitcast float %2 to i32
  %5 = add i32 %4, -1262485504
  %6 = fsub float %0, %3
  %7 = fmul float %6, 0x3FE62E4300000000
  %8 = fmul float %6, 0xBE205C6100000000
  %9 = fmul float %0, 0x3FE62E4300000000
  %10 = fadd float %7, %8
  %11 = fmul float %10, %10
  %12 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %10, float noundef 0x3F56D3A660000000)
  %13 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef %10, float noundef 0x3F81112D40000000)
  %14 = tail call spir_func float @_Z3madfff(float noundef %13, float noundef %10, float noundef 0x3FA5554F80000000)
  %15 = tail call spir_func float @_Z3madfff(float noundef %14, float noundef %10, float noundef 0x3FC5555540000000)
  %16 = tail call spir_func float @_Z3madfff(float noundef %15, float noundef %10, float noundef 5.000000e-01)
  %17 = tail call spir_func float @_Z3madfff(float noundef %11, float noundef %16, float noundef %8)
  %18 = fadd float %7, %17
  %19 = fadd float %18, 1.000000e+00
  %20 = ashr i32 %5, 1
  %21 = shl i32 %20, 23
  %22 = add i32 %21, 1065353216
  %23 = bitcast i32 %22 to float
  %24 = fmul float %19, %23
  %25 = sub i32 %4, %20
  %26 = shl i32 %25, 23
  %27 = add i32 %26, 1065353216
  %28 = bitcast i32 %27 to float
  %29 = fmul float %24, %28
  %30 = fcmp ole float %9, 1.280000e+02
  %31 = fmul float %9, 0x7FF0000000000000
  %32 = select i1 %30, float %29, float %31
  %33 = fcmp olt float %9, -1.280000e+02
  %34 = select i1 %33, float 0.000000e+00, float %32
  ret float %34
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
  %13 = bitcast float %11 to i32
  %14 = add i32 %13, -1262485504
  %15 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef 0xBFE62E4000000000, float noundef %6)
  %16 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef 0xBEB7F7D1C0000000, float noundef %8)
  %17 = fadd float %15, %16
  %18 = fmul float %17, %17
  %19 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %17, float noundef 0x3F56D3A660000000)
  %20 = tail call spir_func float @_Z3madfff(float noundef %19, float noundef %17, float noundef 0x3F81112D40000000)
  %21 = tail call spir_func float @_Z3madfff(float noundef %20, float noundef %17, float noundef 0x3FA5554F80000000)
  %22 = tail call spir_func float @_Z3madfff(float noundef %21, float noundef %17, float noundef 0x3FC5555540000000)
  %23 = tail call spir_func float @_Z3madfff(float noundef %22, float noundef %17, float noundef 5.000000e-01)
  %24 = tail call spir_func float @_Z3madfff(float noundef %18, float noundef %23, float noundef %16)
  %25 = fadd float %15, %24
  %26 = fadd float %25, 1.000000e+00
  %27 = ashr i32 %14, 1
  %28 = shl i32 %27, 23
  %29 = add i32 %28, 1065353216
  %30 = bitcast i32 %29 to float
  %31 = fmul float %26, %30
  %32 = sub i32 %13, %27
  %33 = shl i32 %32, 23
  %34 = add i32 %33, 1065353216
  %35 = bitcast i32 %34 to float
  %36 = fmul float %31, %35
  %37 = fcmp ole float %9, 1.280000e+02
  %38 = fmul float %9, 0x7FF0000000000000
  %39 = select i1 %37, float %36, float %38
  %40 = fcmp olt float %9, -1.280000e+02
  %41 = select i1 %40, float 0.000000e+00, float %39
  ret float %41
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
