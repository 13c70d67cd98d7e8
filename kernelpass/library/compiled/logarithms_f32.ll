; tools/compile_library.py compiled this from logarithms.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @log_f32(float noundef %0) {
  %2 = bitcast float %0 to i32
  %3 = icmp ult i32 %2, 8388608
  %4 = or disjoint i32 %2, 1065353216
  %5 = bitcast i32 %4 to float
  %6 = fadd float %5, -1.000000e+00
  %7 = select i1 %3, i32 -126, i32 0
  %8 = select i1 %3, float %6, float %0
  %9 = bitcast float %8 to i32
  %10 = add i32 %9, -1061158912
  %11 = ashr i32 %10, 23
  %12 = add nsw i32 %11, %7
  %13 = and i32 %10, 8388607
  %14 = add nuw nsw i32 %13, 1061158912
  %15 = bitcast i32 %14 to float
  %16 = fadd float %15, -1.000000e+00
  %17 = sitofp i32 %12 to float
  %18 = fmul float %16, %16
  %19 = tail call spir_func float @_Z3madfff(float noundef 0xBFA71E3540000000, float noundef %16, float noundef 0x3FBACF4BA0000000)
  %20 = tail call spir_func float @_Z3madfff(float noundef %19, float noundef %16, float noundef 0xBFC0D98F20000000)
  %21 = tail call spir_func float @_Z3madfff(float noundef %20, float noundef %16, float noundef 0x3FC28807A0000000)
  %22 = tail call spir_func float @_Z3madfff(float noundef %21, float noundef %16, float noundef 0xBFC54ED960000000)
  %23 = tail call spir_func float @_Z3madfff(float noundef %22, float noundef %16, float noundef 0x3FC99699E0000000)
  %24 = tail call spir_func float @_Z3madfff(float noundef %23, float noundef %16, float noundef 0xBFD00004A0000000)
  %25 = tail call spir_func float @_Z3madfff(float noundef %24, float noundef %16, float noundef 0x3FD5555A40000000)
  %26 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef %16, float noundef -5.000000e-01)
  %27 = fmul float %18, %26
  %28 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef 0x3EB7F7D1C0000000, float noundef %27)
  %29 = fadd float %16, %28
  %30 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef 0x3FE62E4000000000, float noundef %29)
  %31 = icmp slt i32 %2, 0
  %32 = select i1 %31, float 0x7FF8000000000000, float %0
  %33 = tail call i1 @llvm.is.fpclass.f32(float %0, i32 96)
  %34 = select i1 %33, float 0xFFF0000000000000, float %32
  %35 = add i32 %2, -1
  %36 = icmp ult i32 %35, 2139095039
  %37 = select i1 %36, float %30, float %34
  ret float %37
}

define dso_local spir_func float @log2_f32(float noundef %0) {
  %2 = bitcast float %0 to i32
  %3 = icmp ult i32 %2, 8388608
  %4 = or disjoint i32 %2, 1065353216
  %5 = bitcast i32 %4 to float
  %6 = fadd float %5, -1.000000e+00
  %7 = select i1 %3, i32 -126, i32 0
  %8 = select i1 %3, float %6, float %0
  %9 = bitcast float %8 to i32
  %10 = add i32 %9, -1061158912
  %11 = ashr i32 %10, 23
  %12 = add nsw i32 %11, %7
  %13 = and i32 %10, 8388607
  %14 = add nuw nsw i32 %13, 1061158912
  %15 = bitcast i32 %14 to float
  %16 = fadd float %15, -1.000000e+00
  %17 = bitcast float %16 to i32
  %18 = and i32 %17, -4096
  %19 = bitcast i32 %18 to float
  %20 = fsub float %16, %19
  %21 = fmul float %19, 0x3FF7140000000000
  %22 = fmul float %16, 0x3F347652C0000000
  %23 = tail call spir_func float @_Z3madfff(float noundef %20, float noundef 0x3FF7140000000000, float noundef %22)
  %24 = fmul float %16, %16
  %25 = tail call spir_func float @_Z3madfff(float noundef 0xBFA71E3540000000, float noundef %16, float noundef 0x3FBACF4BA0000000)
  %26 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef %16, float noundef 0xBFC0D98F20000000)
  %27 = tail call spir_func float @_Z3madfff(float noundef %26, float noundef %16, float noundef 0x3FC28807A0000000)
  %28 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef %16, float noundef 0xBFC54ED960000000)
  %29 = tail call spir_func float @_Z3madfff(float noundef %28, float noundef %16, float noundef 0x3FC99699E0000000)
  %30 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %16, float noundef 0xBFD00004A0000000)
  %31 = tail call spir_func float @_Z3madfff(float noundef %30, float noundef %16, float noundef 0x3FD5555A40000000)
  %32 = tail call spir_func float @_Z3madfff(float noundef %31, float noundef %16, float noundef -5.000000e-01)
  %33 = fmul float %24, %32
  %34 = tail call spir_func float @_Z3madfff(float noundef %33, float noundef 0x3FF7154760000000, float noundef %23)
  %35 = fadd float %21, %34
  %36 = sitofp i32 %12 to float
  %37 = fadd float %35, %36
  %38 = icmp slt i32 %2, 0
  %39 = select i1 %38, float 0x7FF8000000000000, float %0
  %40 = tail call i1 @llvm.is.fpclass.f32(float %0, i32 96)
  %41 = select i1 %40, float 0xFFF0000000000000, float %39
  %42 = add i32 %2, -1
  %43 = icmp ult i32 %42, 2139095039
  %44 = select i1 %43, float %37, float %41
  ret float %44
}

define dso_local spir_func float @log10_f32(float noundef %0) {
  %2 = bitcast float %0 to i32
  %3 = icmp ult i32 %2, 8388608
  %4 = or disjoint i32 %2, 1065353216
  %5 = bitcast i32 %4 to float
  %6 = fadd float %5, -1.000000e+00
  %7 = select i1 %3, i32 -126, i32 0
  %8 = select i1 %3, float %6, float %0
  %9 = bitcast float %8 to i32
  %10 = add i32 %9, -1061158912
  %11 = ashr i32 %10, 23
  %12 = add nsw i32 %11, %7
  %13 = and i32 %10, 8388607
  %14 = add nuw nsw i32 %13, 1061158912
  %15 = bitcast i32 %14 to float
  %16 = fadd float %15, -1.000000e+00
  %17 = sitofp i32 %12 to float
  %18 = fmul float %17, 0x3ED3509F80000000
  %19 = bitcast float %16 to i32
  %20 = and i32 %19, -4096
  %21 = bitcast i32 %20 to float
  %22 = fsub float %16, %21
  %23 = fmul float %21, 0x3FDBCA0000000000
  %24 = fmul float %16, 0x3F17B15260000000
  %25 = tail call spir_func float @_Z3madfff(float noundef %22, float noundef 0x3FDBCA0000000000, float noundef %24)
  %26 = fmul float %16, %16
  %27 = tail call spir_func float @_Z3madfff(float noundef 0xBFA71E3540000000, float noundef %16, float noundef 0x3FBACF4BA0000000)
  %28 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef %16, float noundef 0xBFC0D98F20000000)
  %29 = tail call spir_func float @_Z3madfff(float noundef %28, float noundef %16, float noundef 0x3FC28807A0000000)
  %30 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %16, float noundef 0xBFC54ED960000000)
  %31 = tail call spir_func float @_Z3madfff(float noundef %30, float noundef %16, float noundef 0x3FC99699E0000000)
  %32 = tail call spir_func float @_Z3madfff(float noundef %31, float noundef %16, float noundef 0xBFD00004A0000000)
  %33 = tail call spir_func float @_Z3madfff(float noundef %32, float noundef %16, float noundef 0x3FD5555A40000000)
  %34 = tail call spir_func float @_Z3madfff(float noundef %33, float noundef %16, float noundef -5.000000e-01)
  %35 = fmul float %26, %34
  %36 = fadd float %18, %25
  %37 = tail call spir_func float @_Z3madfff(float noundef %35, float noundef 0x3FDBCB7B20000000, float noundef %36)
  %38 = fadd float %23, %37
  %39 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef 0x3FD3440000000000, float noundef %38)
  %40 = icmp slt i32 %2, 0
  %41 = select i1 %40, float 0x7FF8000000000000, float %0
  %42 = tail call i1 @llvm.is.fpclass.f32(float %0, i32 96)
  %43 = select i1 %42, float 0xFFF0000000000000, float %41
  %44 = add i32 %2, -1
  %45 = icmp ult i32 %44, 2139095039
  %46 = select i1 %45, float %39, float %43
  ret float %46
}

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

define dso_local spir_func float @log1p_f32(float noundef %0) {
  %2 = fadd float %0, 1.000000e+00
  %3 = bitcast float %2 to i32
  %4 = icmp ult i32 %3, 8388608
  %5 = or disjoint i32 %3, 1065353216
  %6 = bitcast i32 %5 to float
  %7 = fadd float %6, -1.000000e+00
  %8 = select i1 %4, i32 -126, i32 0
  %9 = select i1 %4, float %7, float %2
  %10 = bitcast float %9 to i32
  %11 = add i32 %10, -1061158912
  %12 = ashr i32 %11, 23
  %13 = add nsw i32 %12, %8
  %14 = and i32 %11, 8388607
  %15 = add nuw nsw i32 %14, 1061158912
  %16 = bitcast i32 %15 to float
  %17 = fadd float %16, -1.000000e+00
  %18 = icmp slt i32 %13, 25
  br i1 %18, label %19, label %25

19:
  %20 = shl i32 %13, 23
  %21 = sub i32 1065353216, %20
  %22 = bitcast i32 %21 to float
  %23 = fadd float %22, -1.000000e+00
  %24 = tail call spir_func float @_Z3madfff(float noundef %0, float noundef %22, float noundef %23)
  br label %25

25:
  %26 = phi float [ %24, %19 ], [ %17, %1 ]
  %27 = sitofp i32 %13 to float
  %28 = fmul float %26, %26
  %29 = tail call spir_func float @_Z3madfff(float noundef 0xBFA71E3540000000, float noundef %26, float noundef 0x3FBACF4BA0000000)
  %30 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %26, float noundef 0xBFC0D98F20000000)
  %31 = tail call spir_func float @_Z3madfff(float noundef %30, float noundef %26, float noundef 0x3FC28807A0000000)
  %32 = tail call spir_func float @_Z3madfff(float noundef %31, float noundef %26, float noundef 0xBFC54ED960000000)
  %33 = tail call spir_func float @_Z3madfff(float noundef %32, float noundef %26, float noundef 0x3FC99699E0000000)
  %34 = tail call spir_func float @_Z3madfff(float noundef %33, float noundef %26, float noundef 0xBFD00004A0000000)
  %35 = tail call spir_func float @_Z3madfff(float noundef %34, float noundef %26, float noundef 0x3FD5555A40000000)
  %36 = tail call spir_func float @_Z3madfff(float noundef %35, float noundef %26, float noundef -5.000000e-01)
  %37 = fmul float %28, %36
  %38 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef 0x3EB7F7D1C0000000, float noundef %37)
  %39 = fadd float %26, %38
  %40 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef 0x3FE62E4000000000, float noundef %39)
  %41 = icmp slt i32 %3, 0
  %42 = select i1 %41, float 0x7FF8000000000000, float %2
  %43 = tail call i1 @llvm.is.fpclass.f32(float %2, i32 96)
  %44 = select i1 %43, float 0xFFF0000000000000, float %42
  %45 = add i32 %3, -1
  %46 = icmp ult i32 %45, 2139095039
  %47 = select i1 %46, float %40, float %44
  %48 = tail call float @llvm.fabs.f32(float %0)
  %49 = fcmp olt float %48, 0x3E70000000000000
  %50 = select i1 %49, float %0, float %47
  ret float %50
}

declare float @llvm.fabs.f32(float)

declare i1 @llvm.is.fpclass.f32(float, i32 immarg)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
