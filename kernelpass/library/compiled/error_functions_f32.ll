; tools/compile_library.py compiled this from error_functions.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @erf_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp ult float %2, 7.500000e-01
  br i1 %3, label %65, label %4

4:
  %5 = fcmp olt float %2, 1.025000e+01
  %6 = select i1 %5, float %2, float 1.025000e+01
  %7 = fadd float %6, 2.000000e+00
  %8 = tail call spir_func float @_Z12native_recipf(float noundef %7)
  %9 = tail call spir_func float @_Z13native_divideff(float noundef 2.000000e+00, float noundef %7)
  %10 = fneg float %9
  %11 = tail call spir_func float @_Z3madfff(float noundef %10, float noundef %7, float noundef 2.000000e+00)
  %12 = tail call spir_func float @_Z3madfff(float noundef %11, float noundef %8, float noundef %9)
  %13 = fneg float %6
  %14 = bitcast float %13 to i32
  %15 = and i32 %14, -4096
  %16 = bitcast i32 %15 to float
  %17 = fsub float %13, %16
  %18 = bitcast float %6 to i32
  %19 = and i32 %18, 2147479552
  %20 = bitcast i32 %19 to float
  %21 = fsub float %6, %20
  %22 = fmul float %16, %20
  %23 = fmul float %21, %13
  %24 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef %20, float noundef %23)
  %25 = fadd float %22, %24
  %26 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %27 = fadd float %26, 0xC168000000000000
  %28 = bitcast float %26 to i32
  %29 = add i32 %28, -1262485504
  %30 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef 0xBFE62E4000000000, float noundef %22)
  %31 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef 0xBEB7F7D1C0000000, float noundef %24)
  %32 = fadd float %30, %31
  %33 = fmul float %32, %32
  %34 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %32, float noundef 0x3F56D3A660000000)
  %35 = tail call spir_func float @_Z3madfff(float noundef %34, float noundef %32, float noundef 0x3F81112D40000000)
  %36 = tail call spir_func float @_Z3madfff(float noundef %35, float noundef %32, float noundef 0x3FA5554F80000000)
  %37 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %32, float noundef 0x3FC5555540000000)
  %38 = tail call spir_func float @_Z3madfff(float noundef %37, float noundef %32, float noundef 5.000000e-01)
  %39 = tail call spir_func float @_Z3madfff(float noundef %33, float noundef %38, float noundef %31)
  %40 = fadd float %30, %39
  %41 = fadd float %40, 1.000000e+00
  %42 = ashr i32 %29, 1
  %43 = shl i32 %42, 23
  %44 = add i32 %43, 1065353216
  %45 = bitcast i32 %44 to float
  %46 = fmul float %41, %45
  %47 = sub i32 %28, %42
  %48 = shl i32 %47, 23
  %49 = add i32 %48, 1065353216
  %50 = bitcast i32 %49 to float
  %51 = fmul float %46, %50
  %52 = fadd float %12, -3.750000e-01
  %53 = tail call spir_func float @_Z3madfff(float noundef 0xBF93228A60000000, float noundef %52, float noundef 0x3FB8466C60000000)
  %54 = tail call spir_func float @_Z3madfff(float noundef %53, float noundef %52, float noundef 0x3F95465980000000)
  %55 = tail call spir_func float @_Z3madfff(float noundef %54, float noundef %52, float noundef 0xBFC3418200000000)
  %56 = tail call spir_func float @_Z3madfff(float noundef %55, float noundef %52, float noundef 0xBFB6D1ADE0000000)
  %57 = tail call spir_func float @_Z3madfff(float noundef %56, float noundef %52, float noundef 0x3FCB2CF800000000)
  %58 = tail call spir_func float @_Z3madfff(float noundef %57, float noundef %52, float noundef 0x3FDF643420000000)
  %59 = tail call spir_func float @_Z3madfff(float noundef %58, float noundef %52, float noundef 0x3FE1C65280000000)
  %60 = tail call spir_func float @_Z3madfff(float noundef %59, float noundef %52, float noundef 0x3FDBBB4B80000000)
  %61 = fmul float %12, %60
  %62 = fmul float %51, %61
  %63 = fsub float 1.000000e+00, %62
  %64 = tail call spir_func float @_Z8copysignff(float noundef %63, float noundef %0)
  br label %73

65:
  %66 = fmul float %0, %0
  %67 = tail call spir_func float @_Z3madfff(float noundef 0xBF269648C0000000, float noundef %66, float noundef 0x3F72091B80000000)
  %68 = tail call spir_func float @_Z3madfff(float noundef %67, float noundef %66, float noundef 0xBF9B1E0EC0000000)
  %69 = tail call spir_func float @_Z3madfff(float noundef %68, float noundef %66, float noundef 0x3FBCDDFAC0000000)
  %70 = tail call spir_func float @_Z3madfff(float noundef %69, float noundef %66, float noundef 0xBFD8125E20000000)
  %71 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef %66, float noundef 0x3FF20DD740000000)
  %72 = fmul float %0, %71
  br label %73

73:
  %74 = phi float [ %64, %4 ], [ %72, %65 ]
  ret float %74
}

declare dso_local spir_func float @_Z8copysignff(float noundef, float noundef)

define dso_local spir_func float @erfc_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp ult float %2, 7.500000e-01
  br i1 %3, label %66, label %4

4:
  %5 = fcmp olt float %2, 1.025000e+01
  %6 = select i1 %5, float %2, float 1.025000e+01
  %7 = fadd float %6, 2.000000e+00
  %8 = tail call spir_func float @_Z12native_recipf(float noundef %7)
  %9 = tail call spir_func float @_Z13native_divideff(float noundef 2.000000e+00, float noundef %7)
  %10 = fneg float %9
  %11 = tail call spir_func float @_Z3madfff(float noundef %10, float noundef %7, float noundef 2.000000e+00)
  %12 = tail call spir_func float @_Z3madfff(float noundef %11, float noundef %8, float noundef %9)
  %13 = fneg float %6
  %14 = bitcast float %13 to i32
  %15 = and i32 %14, -4096
  %16 = bitcast i32 %15 to float
  %17 = fsub float %13, %16
  %18 = bitcast float %6 to i32
  %19 = and i32 %18, 2147479552
  %20 = bitcast i32 %19 to float
  %21 = fsub float %6, %20
  %22 = fmul float %16, %20
  %23 = fmul float %21, %13
  %24 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef %20, float noundef %23)
  %25 = fadd float %22, %24
  %26 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %27 = fadd float %26, 0xC168000000000000
  %28 = bitcast float %26 to i32
  %29 = add i32 %28, -1262485504
  %30 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef 0xBFE62E4000000000, float noundef %22)
  %31 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef 0xBEB7F7D1C0000000, float noundef %24)
  %32 = fadd float %30, %31
  %33 = fmul float %32, %32
  %34 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %32, float noundef 0x3F56D3A660000000)
  %35 = tail call spir_func float @_Z3madfff(float noundef %34, float noundef %32, float noundef 0x3F81112D40000000)
  %36 = tail call spir_func float @_Z3madfff(float noundef %35, float noundef %32, float noundef 0x3FA5554F80000000)
  %37 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %32, float noundef 0x3FC5555540000000)
  %38 = tail call spir_func float @_Z3madfff(float noundef %37, float noundef %32, float noundef 5.000000e-01)
  %39 = tail call spir_func float @_Z3madfff(float noundef %33, float noundef %38, float noundef %31)
  %40 = fadd float %30, %39
  %41 = fadd float %40, 1.000000e+00
  %42 = ashr i32 %29, 1
  %43 = shl i32 %42, 23
  %44 = add i32 %43, 1065353216
  %45 = bitcast i32 %44 to float
  %46 = fmul float %41, %45
  %47 = sub i32 %28, %42
  %48 = shl i32 %47, 23
  %49 = add i32 %48, 1065353216
  %50 = bitcast i32 %49 to float
  %51 = fmul float %46, %50
  %52 = fadd float %12, -3.750000e-01
  %53 = tail call spir_func float @_Z3madfff(float noundef 0xBF93228A60000000, float noundef %52, float noundef 0x3FB8466C60000000)
  %54 = tail call spir_func float @_Z3madfff(float noundef %53, float noundef %52, float noundef 0x3F95465980000000)
  %55 = tail call spir_func float @_Z3madfff(float noundef %54, float noundef %52, float noundef 0xBFC3418200000000)
  %56 = tail call spir_func float @_Z3madfff(float noundef %55, float noundef %52, float noundef 0xBFB6D1ADE0000000)
  %57 = tail call spir_func float @_Z3madfff(float noundef %56, float noundef %52, float noundef 0x3FCB2CF800000000)
  %58 = tail call spir_func float @_Z3madfff(float noundef %57, float noundef %52, float noundef 0x3FDF643420000000)
  %59 = tail call spir_func float @_Z3madfff(float noundef %58, float noundef %52, float noundef 0x3FE1C65280000000)
  %60 = tail call spir_func float @_Z3madfff(float noundef %59, float noundef %52, float noundef 0x3FDBBB4B80000000)
  %61 = fmul float %12, %60
  %62 = fmul float %51, %61
  %63 = fcmp olt float %0, 0.000000e+00
  %64 = fsub float 2.000000e+00, %62
  %65 = select i1 %63, float %64, float %62
  br label %75

66:
  %67 = fmul float %0, %0
  %68 = tail call spir_func float @_Z3madfff(float noundef 0xBF269648C0000000, float noundef %67, float noundef 0x3F72091B80000000)
  %69 = tail call spir_func float @_Z3madfff(float noundef %68, float noundef %67, float noundef 0xBF9B1E0EC0000000)
  %70 = tail call spir_func float @_Z3madfff(float noundef %69, float noundef %67, float noundef 0x3FBCDDFAC0000000)
  %71 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef %67, float noundef 0xBFD8125E20000000)
  %72 = tail call spir_func float @_Z3madfff(float noundef %71, float noundef %67, float noundef 0x3FF20DD740000000)
  %73 = fmul float %0, %72
  %74 = fsub float 1.000000e+00, %73
  br label %75

75:
  %76 = phi float [ %65, %4 ], [ %74, %66 ]
  ret float %76
}

declare dso_local spir_func float @_Z13native_divideff(float noundef, float noundef)

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
