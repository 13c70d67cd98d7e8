; tools/compile_library.py compiled this from hyperbolic.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @sinh_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp olt double %2, 0x4086395A2079B70C
  %4 = select i1 %3, double %2, double 0x4086395A2079B70C
  %5 = tail call spir_func double @_Z3madddd(double noundef %4, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %6 = fadd double %5, 0xC338000000000000
  %7 = bitcast double %5 to i64
  %8 = trunc i64 %7 to i32
  %9 = tail call spir_func double @_Z3madddd(double noundef %6, double noundef 0xBFE62E42FEFA3800, double noundef %4)
  %10 = tail call spir_func double @_Z3madddd(double noundef %6, double noundef 0xBD2EF35793C76730, double noundef -0.000000e+00)
  %11 = fadd double %9, %10
  %12 = fmul double %11, %11
  %13 = fmul double %11, %12
  %14 = tail call spir_func double @_Z3madddd(double noundef 0x3E5AF601C814F5EC, double noundef %12, double noundef 0x3EC71DDF79E134AF)
  %15 = tail call spir_func double @_Z3madddd(double noundef %14, double noundef %12, double noundef 0x3F2A01A01B0250CC)
  %16 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %12, double noundef 0x3F8111111110F624)
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %12, double noundef 0x3FC5555555555559)
  %18 = tail call spir_func double @_Z3madddd(double noundef %13, double noundef %17, double noundef %10)
  %19 = fadd double %9, %18
  %20 = tail call spir_func double @_Z3madddd(double noundef 0x3E928B213B75CF98, double noundef %12, double noundef 0x3EFA01994B3A13D1)
  %21 = tail call spir_func double @_Z3madddd(double noundef %20, double noundef %12, double noundef 0x3F56C16C18652C16)
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %12, double noundef 0x3FA555555554FD32)
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef %12, double noundef 0x3FE000000000000C)
  %24 = fmul double %12, %23
  %25 = add nsw i32 %8, 1020
  %26 = zext i32 %25 to i64
  %27 = shl i64 %26, 52
  %28 = bitcast i64 %27 to double
  %29 = tail call spir_func i32 @_Z3minii(i32 noundef %8, i32 noundef 53)
  %30 = sub i32 1020, %29
  %31 = zext i32 %30 to i64
  %32 = shl i64 %31, 52
  %33 = bitcast i64 %32 to double
  %34 = fsub double %28, %33
  %35 = fadd double %28, %33
  %36 = fmul double %19, %35
  %37 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %24, double noundef %36)
  %38 = fcmp ult double %2, 0x3CA0000000000000
  br i1 %38, label %43, label %39

39:
  %40 = fadd double %37, %34
  %41 = fmul double %40, 4.000000e+00
  %42 = tail call spir_func double @_Z8copysigndd(double noundef %41, double noundef %0)
  br label %43

43:
  %44 = phi double [ %42, %39 ], [ %0, %1 ]
  ret double %44
}

define dso_local spir_func double @cosh_f64(double noundef %0) {
  %2 = fcmp uno double %0, 0.000000e+00
  br i1 %2, label %42, label %3

3:
  %4 = tail call double @llvm.fabs.f64(double %0)
  %5 = fcmp olt double %4, 0x4086395A2079B70C
  %6 = select i1 %5, double %4, double 0x4086395A2079B70C
  %7 = tail call spir_func double @_Z3madddd(double noundef %6, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %8 = fadd double %7, 0xC338000000000000
  %9 = bitcast double %7 to i64
  %10 = trunc i64 %9 to i32
  %11 = tail call spir_func double @_Z3madddd(double noundef %8, double noundef 0xBFE62E42FEFA3800, double noundef %6)
  %12 = tail call spir_func double @_Z3madddd(double noundef %8, double noundef 0xBD2EF35793C76730, double noundef -0.000000e+00)
  %13 = fadd double %11, %12
  %14 = fmul double %13, %13
  %15 = fmul double %13, %14
  %16 = tail call spir_func double @_Z3madddd(double noundef 0x3E5AF601C814F5EC, double noundef %14, double noundef 0x3EC71DDF79E134AF)
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef %14, double noundef 0x3F2A01A01B0250CC)
  %18 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %14, double noundef 0x3F8111111110F624)
  %19 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef %14, double noundef 0x3FC5555555555559)
  %20 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %19, double noundef %12)
  %21 = fadd double %11, %20
  %22 = tail call spir_func double @_Z3madddd(double noundef 0x3E928B213B75CF98, double noundef %14, double noundef 0x3EFA01994B3A13D1)
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef %14, double noundef 0x3F56C16C18652C16)
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %14, double noundef 0x3FA555555554FD32)
  %25 = tail call spir_func double @_Z3madddd(double noundef %24, double noundef %14, double noundef 0x3FE000000000000C)
  %26 = fmul double %14, %25
  %27 = add nsw i32 %10, 1020
  %28 = zext i32 %27 to i64
  %29 = shl i64 %28, 52
  %30 = bitcast i64 %29 to double
  %31 = tail call spir_func i32 @_Z3minii(i32 noundef %10, i32 noundef 53)
  %32 = sub i32 1020, %31
  %33 = zext i32 %32 to i64
  %34 = shl i64 %33, 52
  %35 = bitcast i64 %34 to double
  %36 = fadd double %30, %35
  %37 = fsub double %30, %35
  %38 = fmul double %21, %37
  %39 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %26, double noundef %38)
  %40 = fadd double %39, %36
  %41 = fmul double %40, 4.000000e+00
  br label %42

42:
  %43 = phi double [ %41, %3 ], [ %0, %1 ]
  ret double %43
}

define dso_local spir_func double @tanh_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp olt double %2, 2.600000e+01
  %4 = fmul double %2, 2.000000e+00
  %5 = select i1 %3, double %4, double 5.300000e+01
  %6 = tail call spir_func double @expm1_f64(double noundef %5)
  %7 = fcmp ogt double %6, 2.000000e+00
  %8 = select i1 %7, double 2.000000e+00, double %6
  %9 = fadd double %6, 2.000000e+00
  %10 = fptrunc double %9 to float
  %11 = tail call spir_func float @_Z12native_recipf(float noundef %10)
  %12 = fpext float %11 to double
  %13 = fneg double %9
  %14 = tail call spir_func double @_Z3madddd(double noundef %13, double noundef %12, double noundef 1.000000e+00)
  %15 = tail call spir_func double @_Z3madddd(double noundef %14, double noundef %14, double noundef %14)
  %16 = tail call spir_func double @_Z3madddd(double noundef %12, double noundef %15, double noundef %12)
  %17 = fmul double %8, %16
  %18 = fneg double %17
  %19 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef %9, double noundef %8)
  %20 = tail call spir_func double @_Z3madddd(double noundef %19, double noundef %16, double noundef %17)
  %21 = fcmp ult double %2, 0x3CA0000000000000
  br i1 %21, label %26, label %22

22:
  %23 = fsub double 1.000000e+00, %20
  %24 = select i1 %7, double %23, double %20
  %25 = tail call spir_func double @_Z8copysigndd(double noundef %24, double noundef %0)
  br label %26

26:
  %27 = phi double [ %25, %22 ], [ %0, %1 ]
  ret double %27
}

declare dso_local spir_func double @expm1_f64(double noundef)

define dso_local spir_func double @asinh_f64(double noundef %0) {
  %2 = tail call spir_func double @_Z3madddd(double noundef %0, double noundef %0, double noundef 1.000000e+00)
  %3 = fptrunc double %2 to float
  %4 = fadd float %3, 0x3870000000000000
  %5 = tail call spir_func float @_Z12native_rsqrtf(float noundef %4)
  %6 = fpext float %5 to double
  %7 = fmul double %2, %6
  %8 = fneg double %6
  %9 = tail call spir_func double @_Z3madddd(double noundef %7, double noundef %8, double noundef 1.000000e+00)
  %10 = fmul double %6, 5.000000e-01
  %11 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef %10, double noundef %6)
  %12 = fmul double %2, %11
  %13 = fneg double %12
  %14 = tail call spir_func double @_Z3madddd(double noundef %13, double noundef %12, double noundef %2)
  %15 = fmul double %11, 5.000000e-01
  %16 = fmul double %14, %15
  %17 = tail call double @llvm.fabs.f64(double %0)
  %18 = fmul double %0, %0
  %19 = fadd double %16, 1.000000e+00
  %20 = fadd double %12, %19
  %21 = fptrunc double %20 to float
  %22 = tail call spir_func float @_Z12native_recipf(float noundef %21)
  %23 = fpext float %22 to double
  %24 = fneg double %20
  %25 = tail call spir_func double @_Z3madddd(double noundef %24, double noundef %23, double noundef 1.000000e+00)
  %26 = tail call spir_func double @_Z3madddd(double noundef %25, double noundef %25, double noundef %25)
  %27 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %26, double noundef %23)
  %28 = fmul double %18, %27
  %29 = fneg double %28
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %20, double noundef %18)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %27, double noundef %28)
  %32 = fcmp olt double %17, 0x41B0000000000000
  %33 = select i1 %32, double %31, double -1.000000e+00
  %34 = fadd double %17, %33
  %35 = tail call spir_func double @log1p_f64(double noundef %34)
  %36 = fcmp ult double %17, 0x3CA0000000000000
  br i1 %36, label %41, label %37

37:
  %38 = select i1 %32, double 0.000000e+00, double 0x3FE62E42FEFA39EF
  %39 = fadd double %38, %35
  %40 = tail call spir_func double @_Z8copysigndd(double noundef %39, double noundef %0)
  br label %41

41:
  %42 = phi double [ %40, %37 ], [ %0, %1 ]
  ret double %42
}

declare dso_local spir_func double @_Z3madddd(double noundef, double noundef, double noundef)

define dso_local spir_func double @acosh_f64(double noundef %0) {
  %2 = fadd double %0, -1.000000e+00
  %3 = fmul double %2, 2.000000e+00
  %4 = tail call spir_func double @_Z3madddd(double noundef %2, double noundef %2, double noundef %3)
  %5 = fptrunc double %4 to float
  %6 = fadd float %5, 0x3870000000000000
  %7 = tail call spir_func float @_Z12native_rsqrtf(float noundef %6)
  %8 = fpext float %7 to double
  %9 = fmul double %4, %8
  %10 = fneg double %8
  %11 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef %10, double noundef 1.000000e+00)
  %12 = fmul double %8, 5.000000e-01
  %13 = tail call spir_func double @_Z3madddd(double noundef %11, double noundef %12, double noundef %8)
  %14 = fmul double %4, %13
  %15 = fneg double %14
  %16 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %14, double noundef %4)
  %17 = fcmp ult double %0, 1.000000e+00
  br i1 %17, label %28, label %18

18:
  %19 = fmul double %13, 5.000000e-01
  %20 = fmul double %16, %19
  %21 = fadd double %2, %20
  %22 = fadd double %14, %21
  %23 = fcmp olt double %0, 0x41B0000000000000
  %24 = select i1 %23, double %22, double %2
  %25 = tail call spir_func double @log1p_f64(double noundef %24)
  %26 = select i1 %23, double 0.000000e+00, double 0x3FE62E42FEFA39EF
  %27 = fadd double %26, %25
  br label %28

28:
  %29 = phi double [ %27, %18 ], [ 0x7FF8000000000000, %1 ]
  ret double %29
}

define dso_local spir_func double @atanh_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fmul double %2, 2.000000e+00
  %4 = fsub double 1.000000e+00, %2
  %5 = fptrunc double %4 to float
  %6 = tail call spir_func float @_Z12native_recipf(float noundef %5)
  %7 = fpext float %6 to double
  %8 = fneg double %4
  %9 = tail call spir_func double @_Z3madddd(double noundef %8, double noundef %7, double noundef 1.000000e+00)
  %10 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef %9, double noundef %9)
  %11 = tail call spir_func double @_Z3madddd(double noundef %7, double noundef %10, double noundef %7)
  %12 = fmul double %2, %11
  %13 = fneg double %12
  %14 = tail call spir_func double @_Z3madddd(double noundef %13, double noundef %4, double noundef %2)
  %15 = tail call spir_func double @_Z3madddd(double noundef %14, double noundef %11, double noundef %12)
  %16 = tail call spir_func double @_Z3madddd(double noundef %3, double noundef %15, double noundef %3)
  %17 = tail call spir_func double @log1p_f64(double noundef %16)
  %18 = fcmp ult double %2, 0x3CA0000000000000
  br i1 %18, label %26, label %19

19:
  %20 = fcmp olt double %2, 1.000000e+00
  %21 = fmul double %17, 5.000000e-01
  %22 = fcmp oeq double %2, 1.000000e+00
  %23 = select i1 %22, double 0x7FF0000000000000, double 0x7FF8000000000000
  %24 = select i1 %20, double %21, double %23
  %25 = tail call spir_func double @_Z8copysigndd(double noundef %24, double noundef %0)
  br label %26

26:
  %27 = phi double [ %25, %19 ], [ %0, %1 ]
  ret double %27
}

declare dso_local spir_func double @log1p_f64(double noundef)

declare dso_local spir_func double @_Z8copysigndd(double noundef, double noundef)

declare dso_local spir_func i32 @_Z3minii(i32 noundef, i32 noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare dso_local spir_func float @_Z12native_rsqrtf(float noundef)

declare double @llvm.fabs.f64(double)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
