; tools/compile_library.py compiled this from cube_root.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @cbrt_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = bitcast float %2 to i32
  %4 = icmp samesign ult i32 %3, 8388608
  %5 = or disjoint i32 %3, 1065353216
  %6 = bitcast i32 %5 to float
  %7 = fadd float %6, -1.000000e+00
  %8 = select i1 %4, i32 -126, i32 0
  %9 = select i1 %4, float %7, float %2
  %10 = bitcast float %9 to i32
  %11 = add i32 %10, -1065353216
  %12 = ashr i32 %11, 23
  %13 = add nsw i32 %12, %8
  %14 = and i32 %10, 8388607
  %15 = or disjoint i32 %14, 1065353216
  %16 = bitcast i32 %15 to float
  %17 = fadd float %16, -1.000000e+00
  %18 = add nsw i32 %13, 381
  %19 = udiv i32 %18, 3
  %20 = add nsw i32 %19, -127
  %21 = fadd float %17, 1.000000e+00
  %22 = mul i32 %20, 509
  %23 = add i32 %22, %13
  %24 = shl i32 %23, 23
  %25 = add i32 %24, 1065353216
  %26 = bitcast i32 %25 to float
  %27 = fmul float %21, %26
  %28 = tail call spir_func float @_Z11native_log2f(float noundef %27)
  %29 = fmul float %28, 0x3FD5555560000000
  %30 = tail call spir_func float @_Z11native_exp2f(float noundef %29)
  %31 = bitcast float %30 to i32
  %32 = and i32 %31, -4096
  %33 = bitcast i32 %32 to float
  %34 = fsub float %30, %33
  %35 = fmul float %33, %33
  %36 = fmul float %30, %34
  %37 = tail call spir_func float @_Z3madfff(float noundef %34, float noundef %33, float noundef %36)
  %38 = bitcast float %35 to i32
  %39 = and i32 %38, -4096
  %40 = bitcast i32 %39 to float
  %41 = fsub float %35, %40
  %42 = fadd float %37, %41
  %43 = fmul float %33, %40
  %44 = fadd float %37, %35
  %45 = fmul float %34, %44
  %46 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef %33, float noundef %45)
  %47 = fmul float %30, 3.000000e+00
  %48 = fmul float %30, %47
  %49 = tail call spir_func float @_Z12native_recipf(float noundef %48)
  %50 = fsub float %27, %43
  %51 = fsub float %50, %46
  %52 = tail call spir_func float @_Z3madfff(float noundef %51, float noundef %49, float noundef %30)
  %53 = add nsw i32 %3, -2139095040
  %54 = icmp ult i32 %53, -2139095039
  br i1 %54, label %61, label %55

55:
  %56 = shl i32 %20, 23
  %57 = add i32 %56, 1065353216
  %58 = bitcast i32 %57 to float
  %59 = fmul float %52, %58
  %60 = tail call spir_func float @_Z8copysignff(float noundef %59, float noundef %0)
  br label %61

61:
  %62 = phi float [ %60, %55 ], [ %0, %1 ]
  ret float %62
}

declare dso_local spir_func float @_Z11native_exp2f(float noundef)

declare dso_local spir_func float @_Z11native_log2f(float noundef)

declare dso_local spir_func float @_Z8copysignff(float noundef, float noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
