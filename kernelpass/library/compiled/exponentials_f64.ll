; tools/compile_library.py compiled this from exponentials.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @exp_f64(double noundef %0) {
  %2 = tail call spir_func double @_Z3madddd(double noundef %0, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %3 = fadd double %2, 0xC338000000000000
  %4 = bitcast double %2 to i64
  %5 = trunc i64 %4 to i32
  %6 = tail call spir_func double @_Z3madddd(double noundef %3, double noundef 0xBFE62E42FEFA3800, double noundef %0)
  %7 = tail call spir_func double @_Z3madddd(double noundef %3, double noundef 0xBD2EF35793C76730, double noundef -0.000000e+00)
  %8 = fadd double %6, %7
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
  %20 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef %19, double noundef %7)
  %21 = fadd double %6, %20
  %22 = fadd double %21, 1.000000e+00
  %23 = ashr i32 %5, 1
  %24 = add nsw i32 %23, 1023
  %25 = zext i32 %24 to i64
  %26 = shl i64 %25, 52
  %27 = bitcast i64 %26 to double
  %28 = fmul double %22, %27
  %29 = add i32 %5, 1023
  %30 = sub i32 %29, %23
  %31 = zext i32 %30 to i64
  %32 = shl i64 %31, 52
  %33 = bitcast i64 %32 to double
  %34 = fmul double %28, %33
  %35 = fcmp ole double %0, 1.024000e+03
  %36 = fmul double %0, 0x7FF0000000000000
  %37 = select i1 %35, double %34, double %36
  %38 = fcmp olt double %0, -1.024000e+03
  %39 = select i1 %38, double 0.000000e+00, double %37
  ret double %39
}

define dso_local spir_func double @exp2_f64(double noundef %0) {
  %2 = tail call spir_func double @_Z3madddd(double noundef %0, double noundef 1.000000e+00, double noundef 0x4338000000000000)
  %3 = fadd double %2, 0xC338000000000000
  %4 = bitcast double %2 to i64
  %5 = trunc i64 %4 to i32
  %6 = fsub double %0, %3
  %7 = fmul double %6, 0x3FE62E42FEFA39EF
  %8 = fmul double %6, 0x3C7ABC9E3B39803F
  %9 = fmul double %0, 0x3FE62E42FEFA39EF
  %10 = fadd double %7, %8
  %11 = fmul double %10, %10
  %12 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %10, double noundef 0x3E5AF5D89E96A28F)
  %13 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef %10, double noundef 0x3E927E5041956B00)
  %14 = tail call spir_func double @_Z3madddd(double noundef %13, double noundef %10, double noundef 0x3EC71DDF8FED4B4E)
  %15 = tail call spir_func double @_Z3madddd(double noundef %14, double noundef %10, double noundef 0x3EFA01A0198B27CF)
  %16 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %10, double noundef 0x3F2A01A01AFAAEDF)
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %10, double noundef 0x3F56C16C16C179AA)
  %18 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %10, double noundef 0x3F8111111110F6FD)
  %19 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef %10, double noundef 0x3FA5555555555557)
  %20 = tail call spir_func double @_Z3madddd(double noundef %19, double noundef %10, double noundef 0x3FC5555555555559)
  %21 = tail call spir_func double @_Z3madddd(double noundef %20, double noundef %10, double noundef 5.000000e-01)
  %22 = tail call spir_func double @_Z3madddd(double noundef %11, double noundef %21, double noundef %8)
  %23 = fadd double %7, %22
  %24 = fadd double %23, 1.000000e+00
  %25 = ashr i32 %5, 1
  %26 = add nsw i32 %25, 1023
  %27 = zext i32 %26 to i64
  %28 = shl i64 %27, 52
  %29 = bitcast i64 %28 to double
  %30 = fmul double %24, %29
  %31 = add i32 %5, 1023
  %32 = sub i32 %31, %25
  %33 = zext i32 %32 to i64
  %34 = shl i64 %33, 52
  %35 = bitcast i64 %34 to double
  %36 = fmul double %30, %35
  %37 = fcmp ole double %9, 1.024000e+03
  %38 = fmul double %9, 0x7FF0000000000000
  %39 = select i1 %37, double %36, double %38
  %40 = fcmp olt double %9, -1.024000e+03
  %41 = select i1 %40, double 0.000000e+00, double %39
  ret double %41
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
  %13 = bitcast double %11 to i64
  %14 = trunc i64 %13 to i32
  %15 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef 0xBFE62E42FEFA3800, double noundef %6)
  %16 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef 0xBD2EF35793C76730, double noundef %8)
  %17 = fadd double %15, %16
  %18 = fmul double %17, %17
  %19 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %17, double noundef 0x3E5AF5D89E96A28F)
  %20 = tail call spir_func double @_Z3madddd(double noundef %19, double noundef %17, double noundef 0x3E927E5041956B00)
  %21 = tail call spir_func double @_Z3madddd(double noundef %20, double noundef %17, double noundef 0x3EC71DDF8FED4B4E)
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %17, double noundef 0x3EFA01A0198B27CF)
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef %17, double noundef 0x3F2A01A01AFAAEDF)
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %17, double noundef 0x3F56C16C16C179AA)
  %25 = tail call spir_func double @_Z3madddd(double noundef %24, double noundef %17, double noundef 0x3F8111111110F6FD)
  %26 = tail call spir_func double @_Z3madddd(double noundef %25, double noundef %17, double noundef 0x3FA5555555555557)
  %27 = tail call spir_func double @_Z3madddd(double noundef %26, double noundef %17, double noundef 0x3FC5555555555559)
  %28 = tail call spir_func double @_Z3madddd(double noundef %27, double noundef %17, double noundef 5.000000e-01)
  %29 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef %28, double noundef %16)
  %30 = fadd double %15, %29
  %31 = fadd double %30, 1.000000e+00
  %32 = ashr i32 %14, 1
  %33 = add nsw i32 %32, 1023
  %34 = zext i32 %33 to i64
  %35 = shl i64 %34, 52
  %36 = bitcast i64 %35 to double
  %37 = fmul double %31, %36
  %38 = add i32 %14, 1023
  %39 = sub i32 %38, %32
  %40 = zext i32 %39 to i64
  %41 = shl i64 %40, 52
  %42 = bitcast i64 %41 to double
  %43 = fmul double %37, %42
  %44 = fcmp ole double %9, 1.024000e+03
  %45 = fmul double %9, 0x7FF0000000000000
  %46 = select i1 %44, double %43, double %45
  %47 = fcmp olt double %9, -1.024000e+03
  %48 = select i1 %47, double 0.000000e+00, double %46
  ret double %48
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
