; tools/compile_library.py compiled this from cube_root.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @cbrt_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = bitcast double %2 to i64
  %4 = icmp samesign ult i64 %3, 4503599627370496
  %5 = or disjoint i64 %3, 4607182418800017408
  %6 = bitcast i64 %5 to double
  %7 = fadd double %6, -1.000000e+00
  %8 = select i1 %4, i32 -1022, i32 0
  %9 = select i1 %4, double %7, double %2
  %10 = bitcast double %9 to i64
  %11 = add i64 %10, -4607182418800017408
  %12 = ashr i64 %11, 52
  %13 = trunc nsw i64 %12 to i32
  %14 = add nsw i32 %8, %13
  %15 = and i64 %10, 4503599627370495
  %16 = or disjoint i64 %15, 4607182418800017408
  %17 = bitcast i64 %16 to double
  %18 = fadd double %17, -1.000000e+00
  %19 = add nsw i32 %14, 3069
  %20 = udiv i32 %19, 3
  %21 = fadd double %18, 1.000000e+00
  %22 = mul i32 %20, 4093
  %23 = add nsw i32 %14, 4092
  %24 = add i32 %23, %22
  %25 = zext i32 %24 to i64
  %26 = shl i64 %25, 52
  %27 = bitcast i64 %26 to double
  %28 = fmul double %21, %27
  %29 = fptrunc double %28 to float
  %30 = tail call spir_func float @_Z11native_log2f(float noundef %29)
  %31 = fmul float %30, 0x3FD5555560000000
  %32 = tail call spir_func float @_Z11native_exp2f(float noundef %31)
  %33 = fpext float %32 to double
  %34 = bitcast double %33 to i64
  %35 = and i64 %34, -134217728
  %36 = bitcast i64 %35 to double
  %37 = fsub double %33, %36
  %38 = fmul double %36, %36
  %39 = fmul double %37, %33
  %40 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %36, double noundef %39)
  %41 = bitcast double %38 to i64
  %42 = and i64 %41, -134217728
  %43 = bitcast i64 %42 to double
  %44 = fsub double %38, %43
  %45 = fadd double %40, %44
  %46 = fmul double %36, %43
  %47 = fadd double %40, %38
  %48 = fmul double %37, %47
  %49 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %36, double noundef %48)
  %50 = fmul double %33, 3.000000e+00
  %51 = fmul double %50, %33
  %52 = fptrunc double %51 to float
  %53 = tail call spir_func float @_Z12native_recipf(float noundef %52)
  %54 = fpext float %53 to double
  %55 = fsub double %28, %46
  %56 = fsub double %55, %49
  %57 = tail call spir_func double @_Z3madddd(double noundef %56, double noundef %54, double noundef %33)
  %58 = bitcast double %57 to i64
  %59 = and i64 %58, -134217728
  %60 = bitcast i64 %59 to double
  %61 = fsub double %57, %60
  %62 = fmul double %60, %60
  %63 = fmul double %57, %61
  %64 = tail call spir_func double @_Z3madddd(double noundef %61, double noundef %60, double noundef %63)
  %65 = bitcast double %62 to i64
  %66 = and i64 %65, -134217728
  %67 = bitcast i64 %66 to double
  %68 = fsub double %62, %67
  %69 = fadd double %64, %68
  %70 = fmul double %60, %67
  %71 = fadd double %64, %62
  %72 = fmul double %61, %71
  %73 = tail call spir_func double @_Z3madddd(double noundef %69, double noundef %60, double noundef %72)
  %74 = fmul double %57, 3.000000e+00
  %75 = fmul double %57, %74
  %76 = fptrunc double %75 to float
  %77 = tail call spir_func float @_Z12native_recipf(float noundef %76)
  %78 = fpext float %77 to double
  %79 = fsub double %28, %70
  %80 = fsub double %79, %73
  %81 = tail call spir_func double @_Z3madddd(double noundef %80, double noundef %78, double noundef %57)
  %82 = add nsw i64 %3, -9218868437227405312
  %83 = icmp ult i64 %82, -9218868437227405311
  br i1 %83, label %90, label %84

84:
  %85 = zext nneg i32 %20 to i64
  %86 = shl i64 %85, 52
  %87 = bitcast i64 %86 to double
  %88 = fmul double %81, %87
  %89 = tail call spir_func double @_Z8copysigndd(double noundef %88, double noundef %0)
  br label %90

90:
  %91 = phi double [ %89, %84 ], [ %0, %1 ]
  ret double %91
}

declare dso_local spir_func float @_Z11native_exp2f(float noundef)

declare dso_local spir_func float @_Z11native_log2f(float noundef)

declare dso_local spir_func double @_Z8copysigndd(double noundef, double noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare dso_local spir_func double @_Z3madddd(double noundef, double noundef, double noundef)

declare double @llvm.fabs.f64(double)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
