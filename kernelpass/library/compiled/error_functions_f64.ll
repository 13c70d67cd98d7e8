; tools/compile_library.py compiled this from error_functions.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @erf_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 7.500000e-01
  br i1 %3, label %90, label %4

4:
  %5 = fcmp olt double %2, 2.750000e+01
  %6 = select i1 %5, double %2, double 2.750000e+01
  %7 = fadd double %6, 2.000000e+00
  %8 = fptrunc double %7 to float
  %9 = tail call spir_func float @_Z12native_recipf(float noundef %8)
  %10 = fpext float %9 to double
  %11 = fneg double %7
  %12 = tail call spir_func double @_Z3madddd(double noundef %11, double noundef %10, double noundef 1.000000e+00)
  %13 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef %12, double noundef %12)
  %14 = tail call spir_func double @_Z3madddd(double noundef %10, double noundef %13, double noundef %10)
  %15 = fmul double %14, 2.000000e+00
  %16 = fneg double %15
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %7, double noundef 2.000000e+00)
  %18 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %14, double noundef %15)
  %19 = fneg double %6
  %20 = bitcast double %19 to i64
  %21 = and i64 %20, -134217728
  %22 = bitcast i64 %21 to double
  %23 = fsub double %19, %22
  %24 = bitcast double %6 to i64
  %25 = and i64 %24, 9223372036720558080
  %26 = bitcast i64 %25 to double
  %27 = fsub double %6, %26
  %28 = fmul double %22, %26
  %29 = fmul double %27, %19
  %30 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %26, double noundef %29)
  %31 = fadd double %28, %30
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %33 = fadd double %32, 0xC338000000000000
  %34 = bitcast double %32 to i64
  %35 = trunc i64 %34 to i32
  %36 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef 0xBFE62E42FEFA3800, double noundef %28)
  %37 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef 0xBD2EF35793C76730, double noundef %30)
  %38 = fadd double %36, %37
  %39 = fmul double %38, %38
  %40 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %38, double noundef 0x3E5AF5D89E96A28F)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %38, double noundef 0x3E927E5041956B00)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %38, double noundef 0x3EC71DDF8FED4B4E)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %38, double noundef 0x3EFA01A0198B27CF)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %38, double noundef 0x3F2A01A01AFAAEDF)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %38, double noundef 0x3F56C16C16C179AA)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %38, double noundef 0x3F8111111110F6FD)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %38, double noundef 0x3FA5555555555557)
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef %38, double noundef 0x3FC5555555555559)
  %49 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef %38, double noundef 5.000000e-01)
  %50 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %49, double noundef %37)
  %51 = fadd double %36, %50
  %52 = fadd double %51, 1.000000e+00
  %53 = ashr i32 %35, 1
  %54 = add nsw i32 %53, 1023
  %55 = zext i32 %54 to i64
  %56 = shl i64 %55, 52
  %57 = bitcast i64 %56 to double
  %58 = fmul double %52, %57
  %59 = add i32 %35, 1023
  %60 = sub i32 %59, %53
  %61 = zext i32 %60 to i64
  %62 = shl i64 %61, 52
  %63 = bitcast i64 %62 to double
  %64 = fmul double %58, %63
  %65 = fadd double %18, -3.750000e-01
  %66 = tail call spir_func double @_Z3madddd(double noundef 0x3FA56D9B862F9383, double noundef %65, double noundef 0xBFC7CEA18762D057)
  %67 = tail call spir_func double @_Z3madddd(double noundef %66, double noundef %65, double noundef 0x3FBCAC4C060118A1)
  %68 = tail call spir_func double @_Z3madddd(double noundef %67, double noundef %65, double noundef 0x3FC2222BD6957B20)
  %69 = tail call spir_func double @_Z3madddd(double noundef %68, double noundef %65, double noundef 0xBFC704F8B639A2F5)
  %70 = tail call spir_func double @_Z3madddd(double noundef %69, double noundef %65, double noundef 0xBF91A9078C3100B3)
  %71 = tail call spir_func double @_Z3madddd(double noundef %70, double noundef %65, double noundef 0x3FC2DA0195452BE1)
  %72 = tail call spir_func double @_Z3madddd(double noundef %71, double noundef %65, double noundef 0xBFAF5AFE52769839)
  %73 = tail call spir_func double @_Z3madddd(double noundef %72, double noundef %65, double noundef 0xBFB6F20E6C8BC47F)
  %74 = tail call spir_func double @_Z3madddd(double noundef %73, double noundef %65, double noundef 0x3FB7705AB0788CD8)
  %75 = tail call spir_func double @_Z3madddd(double noundef %74, double noundef %65, double noundef 0x3FA6B0AD4578194C)
  %76 = tail call spir_func double @_Z3madddd(double noundef %75, double noundef %65, double noundef 0xBFBA020651C52DE7)
  %77 = tail call spir_func double @_Z3madddd(double noundef %76, double noundef %65, double noundef 0xBF9400F5347BB692)
  %78 = tail call spir_func double @_Z3madddd(double noundef %77, double noundef %65, double noundef 0x3FBD66D35AC1CFAA)
  %79 = tail call spir_func double @_Z3madddd(double noundef %78, double noundef %65, double noundef 0x3F94E3483EDB3E03)
  %80 = tail call spir_func double @_Z3madddd(double noundef %79, double noundef %65, double noundef 0xBFC36FFA310DF7EB)
  %81 = tail call spir_func double @_Z3madddd(double noundef %80, double noundef %65, double noundef 0xBFB6D142BEE69951)
  %82 = tail call spir_func double @_Z3madddd(double noundef %81, double noundef %65, double noundef 0x3FCB2E2737FCCDA5)
  %83 = tail call spir_func double @_Z3madddd(double noundef %82, double noundef %65, double noundef 0x3FDF643762C5C3DE)
  %84 = tail call spir_func double @_Z3madddd(double noundef %83, double noundef %65, double noundef 0x3FE1C65214E6443F)
  %85 = tail call spir_func double @_Z3madddd(double noundef %84, double noundef %65, double noundef 0x3FDBBB4B72BF870B)
  %86 = fmul double %18, %85
  %87 = fmul double %64, %86
  %88 = fsub double 1.000000e+00, %87
  %89 = tail call spir_func double @_Z8copysigndd(double noundef %88, double noundef %0)
  br label %103

90:
  %91 = fmul double %0, %0
  %92 = tail call spir_func double @_Z3madddd(double noundef 0x3E43A57911E8E279, double noundef %91, double noundef 0xBE84840E51A187DF)
  %93 = tail call spir_func double @_Z3madddd(double noundef %92, double noundef %91, double noundef 0x3EBB6F43BD0A7B75)
  %94 = tail call spir_func double @_Z3madddd(double noundef %93, double noundef %91, double noundef 0xBEEF4993C33D4B40)
  %95 = tail call spir_func double @_Z3madddd(double noundef %94, double noundef %91, double noundef 0x3F1F9A07336787B6)
  %96 = tail call spir_func double @_Z3madddd(double noundef %95, double noundef %91, double noundef 0xBF4C02D9F610B429)
  %97 = tail call spir_func double @_Z3madddd(double noundef %96, double noundef %91, double noundef 0x3F7565BCCAD8B91A)
  %98 = tail call spir_func double @_Z3madddd(double noundef %97, double noundef %91, double noundef 0xBF9B82CE3107A1C1)
  %99 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef %91, double noundef 0x3FBCE2F21A03D089)
  %100 = tail call spir_func double @_Z3madddd(double noundef %99, double noundef %91, double noundef 0xBFD812746B037984)
  %101 = tail call spir_func double @_Z3madddd(double noundef %100, double noundef %91, double noundef 0x3FF20DD750429B6D)
  %102 = fmul double %0, %101
  br label %103

103:
  %104 = phi double [ %89, %4 ], [ %102, %90 ]
  ret double %104
}

declare dso_local spir_func double @_Z8copysigndd(double noundef, double noundef)

define dso_local spir_func double @erfc_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ult double %2, 7.500000e-01
  br i1 %3, label %91, label %4

4:
  %5 = fcmp olt double %2, 2.750000e+01
  %6 = select i1 %5, double %2, double 2.750000e+01
  %7 = fadd double %6, 2.000000e+00
  %8 = fptrunc double %7 to float
  %9 = tail call spir_func float @_Z12native_recipf(float noundef %8)
  %10 = fpext float %9 to double
  %11 = fneg double %7
  %12 = tail call spir_func double @_Z3madddd(double noundef %11, double noundef %10, double noundef 1.000000e+00)
  %13 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef %12, double noundef %12)
  %14 = tail call spir_func double @_Z3madddd(double noundef %10, double noundef %13, double noundef %10)
  %15 = fmul double %14, 2.000000e+00
  %16 = fneg double %15
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %7, double noundef 2.000000e+00)
  %18 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %14, double noundef %15)
  %19 = fneg double %6
  %20 = bitcast double %19 to i64
  %21 = and i64 %20, -134217728
  %22 = bitcast i64 %21 to double
  %23 = fsub double %19, %22
  %24 = bitcast double %6 to i64
  %25 = and i64 %24, 9223372036720558080
  %26 = bitcast i64 %25 to double
  %27 = fsub double %6, %26
  %28 = fmul double %22, %26
  %29 = fmul double %27, %19
  %30 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %26, double noundef %29)
  %31 = fadd double %28, %30
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %33 = fadd double %32, 0xC338000000000000
  %34 = bitcast double %32 to i64
  %35 = trunc i64 %34 to i32
  %36 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef 0xBFE62E42FEFA3800, double noundef %28)
  %37 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef 0xBD2EF35793C76730, double noundef %30)
  %38 = fadd double %36, %37
  %39 = fmul double %38, %38
  %40 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %38, double noundef 0x3E5AF5D89E96A28F)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %38, double noundef 0x3E927E5041956B00)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %38, double noundef 0x3EC71DDF8FED4B4E)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %38, double noundef 0x3EFA01A0198B27CF)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %38, double noundef 0x3F2A01A01AFAAEDF)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %38, double noundef 0x3F56C16C16C179AA)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %38, double noundef 0x3F8111111110F6FD)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %38, double noundef 0x3FA5555555555557)
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef %38, double noundef 0x3FC5555555555559)
  %49 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef %38, double noundef 5.000000e-01)
  %50 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %49, double noundef %37)
  %51 = fadd double %36, %50
  %52 = fadd double %51, 1.000000e+00
  %53 = ashr i32 %35, 1
  %54 = add nsw i32 %53, 1023
  %55 = zext i32 %54 to i64
  %56 = shl i64 %55, 52
  %57 = bitcast i64 %56 to double
  %58 = fmul double %52, %57
  %59 = add i32 %35, 1023
  %60 = sub i32 %59, %53
  %61 = zext i32 %60 to i64
  %62 = shl i64 %61, 52
  %63 = bitcast i64 %62 to double
  %64 = fmul double %58, %63
  %65 = fadd double %18, -3.750000e-01
  %66 = tail call spir_func double @_Z3madddd(double noundef 0x3FA56D9B862F9383, double noundef %65, double noundef 0xBFC7CEA18762D057)
  %67 = tail call spir_func double @_Z3madddd(double noundef %66, double noundef %65, double noundef 0x3FBCAC4C060118A1)
  %68 = tail call spir_func double @_Z3madddd(double noundef %67, double noundef %65, double noundef 0x3FC2222BD6957B20)
  %69 = tail call spir_func double @_Z3madddd(double noundef %68, double noundef %65, double noundef 0xBFC704F8B639A2F5)
  %70 = tail call spir_func double @_Z3madddd(double noundef %69, double noundef %65, double noundef 0xBF91A9078C3100B3)
  %71 = tail call spir_func double @_Z3madddd(double noundef %70, double noundef %65, double noundef 0x3FC2DA0195452BE1)
  %72 = tail call spir_func double @_Z3madddd(double noundef %71, double noundef %65, double noundef 0xBFAF5AFE52769839)
  %73 = tail call spir_func double @_Z3madddd(double noundef %72, double noundef %65, double noundef 0xBFB6F20E6C8BC47F)
  %74 = tail call spir_func double @_Z3madddd(double noundef %73, double noundef %65, double noundef 0x3FB7705AB0788CD8)
  %75 = tail call spir_func double @_Z3madddd(double noundef %74, double noundef %65, double noundef 0x3FA6B0AD4578194C)
  %76 = tail call spir_func double @_Z3madddd(double noundef %75, double noundef %65, double noundef 0xBFBA020651C52DE7)
  %77 = tail call spir_func double @_Z3madddd(double noundef %76, double noundef %65, double noundef 0xBF9400F5347BB692)
  %78 = tail call spir_func double @_Z3madddd(double noundef %77, double noundef %65, double noundef 0x3FBD66D35AC1CFAA)
  %79 = tail call spir_func double @_Z3madddd(double noundef %78, double noundef %65, double noundef 0x3F94E3483EDB3E03)
  %80 = tail call spir_func double @_Z3madddd(double noundef %79, double noundef %65, double noundef 0xBFC36FFA310DF7EB)
  %81 = tail call spir_func double @_Z3madddd(double noundef %80, double noundef %65, double noundef 0xBFB6D142BEE69951)
  %82 = tail call spir_func double @_Z3madddd(double noundef %81, double noundef %65, double noundef 0x3FCB2E2737FCCDA5)
  %83 = tail call spir_func double @_Z3madddd(double noundef %82, double noundef %65, double noundef 0x3FDF643762C5C3DE)
  %84 = tail call spir_func double @_Z3madddd(double noundef %83, double noundef %65, double noundef 0x3FE1C65214E6443F)
  %85 = tail call spir_func double @_Z3madddd(double noundef %84, double noundef %65, double noundef 0x3FDBBB4B72BF870B)
  %86 = fmul double %18, %85
  %87 = fmul double %64, %86
  %88 = fcmp olt double %0, 0.000000e+00
  %89 = fsub double 2.000000e+00, %87
  %90 = select i1 %88, double %89, double %87
  br label %105

91:
  %92 = fmul double %0, %0
  %93 = tail call spir_func double @_Z3madddd(double noundef 0x3E43A57911E8E279, double noundef %92, double noundef 0xBE84840E51A187DF)
  %94 = tail call spir_func double @_Z3madddd(double noundef %93, double noundef %92, double noundef 0x3EBB6F43BD0A7B75)
  %95 = tail call spir_func double @_Z3madddd(double noundef %94, double noundef %92, double noundef 0xBEEF4993C33D4B40)
  %96 = tail call spir_func double @_Z3madddd(double noundef %95, double noundef %92, double noundef 0x3F1F9A07336787B6)
  %97 = tail call spir_func double @_Z3madddd(double noundef %96, double noundef %92, double noundef 0xBF4C02D9F610B429)
  %98 = tail call spir_func double @_Z3madddd(double noundef %97, double noundef %92, double noundef 0x3F7565BCCAD8B91A)
  %99 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef %92, double noundef 0xBF9B82CE3107A1C1)
  %100 = tail call spir_func double @_Z3madddd(double noundef %99, double noundef %92, double noundef 0x3FBCE2F21A03D089)
  %101 = tail call spir_func double @_Z3madddd(double noundef %100, double noundef %92, double noundef 0xBFD812746B037984)
  %102 = tail call spir_func double @_Z3madddd(double noundef %101, double noundef %92, double noundef 0x3FF20DD750429B6D)
  %103 = fmul double %0, %102
  %104 = fsub double 1.000000e+00, %103
  br label %105

105:
  %106 = phi double [ %90, %4 ], [ %104, %91 ]
  ret double %106
}

declare dso_local spir_func double @_Z3madddd(double noundef, double noundef, double noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare double @llvm.fabs.f64(double)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
