; tools/compile_library.py compiled this from exponentials.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @exp_f64(double noundef %0) {
  %2 = tail call spir_func double @_Z3madddd(double noundef %0, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %3 = fadd double %2, 0xC338000000000000
  %4 = tail call spir_func double @_Z3madddd(double noundef %3, double noundef 0xBFE62E42FEFA3800, double noundef %0)
  %5 = tail call spir_func double @_Z3madddd(double noundef %3, double noundef 0xBD2EF35793C76730, double noundef -0.000000e+00)
  %6 = fadd double %4, %5
  %7 = fmul double %6, %6
  %8 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %6, double noundef 0x3E5AF5D89E96A28F)
  %9 = tail call spir_func double @_Z3madddd(double noundef %8, double noundef %6, double noundef 0x3E927E5041956B00)
  %10 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef %6, double noundef 0x3EC71DDF8FED4B4E)
  %11 = tail call spir_func double @_Z3madddd(double noundef %10, double noundef %6, double noundef 0x3EFA01A0198B27CF)
  %12 = tail call spir_func double @_Z3madddd(double noundef %11, double noundef %6, double noundef 0x3F2A01A01AFAAEDF)
  %13 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef %6, double noundef 0x3F56C16C16C179AA)
  %14 = tail call spir_func double @_Z3madddd(double noundef %13, double noundef %6, double noundef 0x3F8111111110F6FD)
  %15 = tail call spir_func double @_Z3madddd(double noundef %14, double noundef %6, double noundef 0x3FA5555555555557)
  %16 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %6, double noundef 0x3FC5555555555559)
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %6, double noundef 5.000000e-01)
  %18 = tail call spir_func double @_Z3madddd(double noundef %7, double noundef %17, double noundef %5)
  %19 = fcmp olt double %0, 0.000000e+00
  %20 = tail call double @llvm.fabs.f64(double %0)
  %21 = fmul double %20, 0x7FF0000000000000
  %22 = select i1 %19, double 0.000000e+00, double %21
  %23 = fadd double %4, %18
  %24 = fadd double %23, 1.000000e+00
  %25 = bitcast double %2 to i64
  %26 = trunc i64 %25 to i32
  %27 = ashr i32 %26, 1
  %28 = add nsw i32 %27, 1023
  %29 = zext i32 %28 to i64
  %30 = shl i64 %29, 52
  %31 = bitcast i64 %30 to double
  %32 = fmul double %24, %31
  %33 = add i32 %26, 1023
  %34 = sub i32 %33, %27
  %35 = zext i32 %34 to i64
  %36 = shl i64 %35, 52
  %37 = bitcast i64 %36 to double
  %38 = fmul double %32, %37
  %39 = fcmp ole double %20, 1.024000e+03
  %40 = select i1 %39, double %38, double %22
  ret double %40
}

define dso_local spir_func double @exp2_f64(double noundef %0) {
  %2 = tail call spir_func double @_Z3madddd(double noundef %0, double noundef 1.000000e+00, double noundef 0x4338000000000000)
  %3 = fadd double %2, 0xC338000000000000
  %4 = fsub double %0, %3
  %5 = fmul double %4, 0x3FE62E42FEFA39EF
  %6 = fmul double %4, 0x3C7ABC9E3B39803F
  %7 = fmul double %0, 0x3FE62E42FEFA39EF
  %8 = fadd double %5, %6
  %9 = fmul double %8, %8
  %10 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %8, double noundef 0x3E5AF5D89E96A28F)
  %11 = tail call spir_func double @_Z3madddd(double noundef %10, double noundef %8, double noundef 0x3E927E5041956B00)
  %12 = tail call spir_func double @_Z3madddd(double noundef %11, double noundef %8, double noundef 0x3EC71DDF8FED4B4E)
  %13 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef %8, double noundef 0x3EFA01A0198B27CF)
  %14 = tail call spir_func double @_Z3madddd(double noundef %13, double noundef %8, double noundef 0x3F2A01A01AFAAEDF)
  %15 = tail call spir_func double @_Z3madddd(double noundef %14, double noundef %8, double noundef 0x3F56C16C16C179AA)
  %16 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %8, double noundef 0x3F8111111110F6FD)
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %8, double noundef 0x3FA5555555555557)
  %18 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %8, double noundef 0x3FC5555555555559)
  %19 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef %8, double noundef 5.000000e-01)
  %20 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef %19, double noundef %6)
  %21 = fcmp olt double %7, 0.000000e+00
  %22 = tail call double @llvm.fabs.f64(double %7)
  %23 = fmul double %22, 0x7FF0000000000000
  %24 = select i1 %21, double 0.000000e+00, double %23
  %25 = fadd double %5, %20
  %26 = fadd double %25, 1.000000e+00
  %27 = bitcast double %2 to i64
  %28 = trunc i64 %27 to i32
  %29 = ashr i32 %28, 1
  %30 = add nsw i32 %29, 1023
  %31 = zext i32 %30 to i64
  %32 = shl i64 %31, 52
  %33 = bitcast i64 %32 to double
  %34 = fmul double %26, %33
  %35 = add i32 %28, 1023
  %36 = sub i32 %35, %29
  %37 = zext i32 %36 to i64
  %38 = shl i64 %37, 52
  %39 = bitcast i64 %38 to double
  %40 = fmul double %34, %39
  %41 = fcmp ole double %22, 1.024000e+03
  %42 = select i1 %41, double %40, double %24
  ret double %42
}

define dso_local spir_func double @exp10_f64(double noundef %0) {
  %2 = bitcast double %0 to i64
  %3 = and i64 %2, -134217728
  %4 = bitcast i64 %3 to double
  %5 = fsub double %0, %4
  %6 = fmul double %4, 0x40026BB1B8000000
  %7 = fmul double %0, 0x3E5DAAA8AC16EA57
  %8 = tail call spir_func double @_Z3madddd(double noundef %5, double noundef 0x40026BB1B8000000, double noundef %7)
  %9 = fmul double %0, 0x40026BB1BBB55516
  %10 = fadd double %6, %8
  %11 = tail call spir_func double @_Z3madddd(double noundef %10, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %12 = fadd double %11, 0xC338000000000000
  %13 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef 0xBFE62E42FEFA3800, double noundef %6)
  %14 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef 0xBD2EF35793C76730, double noundef %8)
  %15 = fadd double %13, %14
  %16 = fmul double %15, %15
  %17 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %15, double noundef 0x3E5AF5D89E96A28F)
  %18 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %15, double noundef 0x3E927E5041956B00)
  %19 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef %15, double noundef 0x3EC71DDF8FED4B4E)
  %20 = tail call spir_func double @_Z3madddd(double noundef %19, double noundef %15, double noundef 0x3EFA01A0198B27CF)
  %21 = tail call spir_func double @_Z3madddd(double noundef %20, double noundef %15, double noundef 0x3F2A01A01AFAAEDF)
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %15, double noundef 0x3F56C16C16C179AA)
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef %15, double noundef 0x3F8111111110F6FD)
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %15, double noundef 0x3FA5555555555557)
  %25 = tail call spir_func double @_Z3madddd(double noundef %24, double noundef %15, double noundef 0x3FC5555555555559)
  %26 = tail call spir_func double @_Z3madddd(double noundef %25, double noundef %15, double noundef 5.000000e-01)
  %27 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %26, double noundef %14)
  %28 = fcmp olt double %9, 0.000000e+00
  %29 = tail call double @llvm.fabs.f64(double %9)
  %30 = fmul double %29, 0x7FF0000000000000
  %31 = select i1 %28, double 0.000000e+00, double %30
  %32 = fadd double %13, %27
  %33 = fadd double %32, 1.000000e+00
  %34 = bitcast double %11 to i64
  %35 = trunc i64 %34 to i32
  %36 = ashr i32 %35, 1
  %37 = add nsw i32 %36, 1023
  %38 = zext i32 %37 to i64
  %39 = shl i64 %38, 52
  %40 = bitcast i64 %39 to double
  %41 = fmul double %33, %40
  %42 = add i32 %35, 1023
  %43 = sub i32 %42, %36
  %44 = zext i32 %43 to i64
  %45 = shl i64 %44, 52
  %46 = bitcast i64 %45 to double
  %47 = fmul double %41, %46
  %48 = fcmp ole double %29, 1.024000e+03
  %49 = select i1 %48, double %47, double %31
  ret double %49
}

define dso_local spir_func double @expm1_f64(double noundef %0) {
  %2 = fcmp olt double %0, 0xC0430FC1931F09C9
  %3 = select i1 %2, double 0xC0430FC1931F09C9, double %0
  %4 = fcmp ogt double %3, 0x40862FA5E32A2993
  %5 = select i1 %4, double 0x40862FA5E32A2993, double %3
  %6 = tail call spir_func double @_Z3madddd(double noundef %5, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %7 = fadd double %6, 0xC338000000000000
  %8 = bitcast double %6 to i64
  %9 = trunc i64 %8 to i32
  %10 = tail call spir_func double @_Z3madddd(double noundef %7, double noundef 0xBFE62E42FEFA3800, double noundef %5)
  %11 = tail call spir_func double @_Z3madddd(double noundef %7, double noundef 0xBD2EF35793C76730, double noundef -0.000000e+00)
  %12 = fadd double %10, %11
  %13 = fmul double %12, %12
  %14 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %12, double noundef 0x3E5AF5D89E96A28F)
  %15 = tail call spir_func double @_Z3madddd(double noundef %14, double noundef %12, double noundef 0x3E927E5041956B00)
  %16 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %12, double noundef 0x3EC71DDF8FED4B4E)
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %12, double noundef 0x3EFA01A0198B27CF)
  %18 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %12, double noundef 0x3F2A01A01AFAAEDF)
  %19 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef %12, double noundef 0x3F56C16C16C179AA)
  %20 = tail call spir_func double @_Z3madddd(double noundef %19, double noundef %12, double noundef 0x3F8111111110F6FD)
  %21 = tail call spir_func double @_Z3madddd(double noundef %20, double noundef %12, double noundef 0x3FA5555555555557)
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %12, double noundef 0x3FC5555555555559)
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef %12, double noundef 5.000000e-01)
  %24 = tail call spir_func double @_Z3madddd(double noundef %13, double noundef %23, double noundef %11)
  %25 = fadd double %10, %24
  %26 = add nsw i32 %9, 1022
  %27 = zext i32 %26 to i64
  %28 = shl i64 %27, 52
  %29 = bitcast i64 %28 to double
  %30 = fadd double %29, -5.000000e-01
  %31 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %25, double noundef %30)
  %32 = fmul double %31, 2.000000e+00
  %33 = tail call double @llvm.fabs.f64(double %0)
  %34 = fcmp oge double %33, 0x3CA0000000000000
  %35 = select i1 %34, double %32, double %0
  ret double %35
}

declare dso_local spir_func double @_Z3madddd(double noundef, double noundef, double noundef)

declare double @llvm.fabs.f64(double)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
