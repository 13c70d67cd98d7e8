; tools/compile_library.py compiled this from logarithms.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @log_f64(double noundef %0) {
  %2 = bitcast double %0 to i64
  %3 = icmp ult i64 %2, 4503599627370496
  %4 = or disjoint i64 %2, 4607182418800017408
  %5 = bitcast i64 %4 to double
  %6 = fadd double %5, -1.000000e+00
  %7 = select i1 %3, i32 -1022, i32 0
  %8 = select i1 %3, double %6, double %0
  %9 = bitcast double %8 to i64
  %10 = add i64 %9, -4604930618986332160
  %11 = ashr i64 %10, 52
  %12 = trunc nsw i64 %11 to i32
  %13 = add nsw i32 %7, %12
  %14 = and i64 %10, 4503599627370495
  %15 = add nuw nsw i64 %14, 4604930618986332160
  %16 = bitcast i64 %15 to double
  %17 = fadd double %16, -1.000000e+00
  %18 = sitofp i32 %13 to double
  %19 = fmul double %17, %17
  %20 = tail call spir_func double @_Z3madddd(double noundef 0xBF7CD27B6AAA87B5, double noundef %17, double noundef 0x3F9B24A89E939712)
  %21 = tail call spir_func double @_Z3madddd(double noundef %20, double noundef %17, double noundef 0xBFA82C10E7476FFD)
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %17, double noundef 0x3FAD04E6ABB1BDF8)
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef %17, double noundef 0xBFAD9DAD521202E5)
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %17, double noundef 0x3FAE2B1C756B900F)
  %25 = tail call spir_func double @_Z3madddd(double noundef %24, double noundef %17, double noundef 0xBFAFDD54673CF94A)
  %26 = tail call spir_func double @_Z3madddd(double noundef %25, double noundef %17, double noundef 0x3FB10CEB09D74A11)
  %27 = tail call spir_func double @_Z3madddd(double noundef %26, double noundef %17, double noundef 0xBFB249E3906FAC47)
  %28 = tail call spir_func double @_Z3madddd(double noundef %27, double noundef %17, double noundef 0x3FB3B19915FC4A03)
  %29 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %17, double noundef 0xBFB55554D824805D)
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %17, double noundef 0x3FB745CD7328417C)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %17, double noundef 0xBFB999995C9B618E)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %17, double noundef 0x3FBC71C73458FF0A)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %17, double noundef 0xBFC0000001116DF6)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %17, double noundef 0x3FC2492492224627)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %17, double noundef 0xBFC5555555518334)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %17, double noundef 0x3FC999999999D817)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %17, double noundef 0xBFD00000000002B9)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %17, double noundef 0x3FD5555555555543)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %17, double noundef 0xBFDFFFFFFFFFFFFF)
  %40 = fmul double %19, %39
  %41 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef 0x3D2EF35793C76730, double noundef %40)
  %42 = fadd double %17, %41
  %43 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef 0x3FE62E42FEFA3800, double noundef %42)
  %44 = icmp slt i64 %2, 0
  %45 = select i1 %44, double 0x7FF8000000000000, double %0
  %46 = tail call i1 @llvm.is.fpclass.f64(double %0, i32 96)
  %47 = select i1 %46, double 0xFFF0000000000000, double %45
  %48 = add i64 %2, -1
  %49 = icmp ult i64 %48, 9218868437227405311
  %50 = select i1 %49, double %43, double %47
  ret double %50
}

define dso_local spir_func double @log2_f64(double noundef %0) {
  %2 = bitcast double %0 to i64
  %3 = icmp ult i64 %2, 4503599627370496
  %4 = or disjoint i64 %2, 4607182418800017408
  %5 = bitcast i64 %4 to double
  %6 = fadd double %5, -1.000000e+00
  %7 = select i1 %3, i32 -1022, i32 0
  %8 = select i1 %3, double %6, double %0
  %9 = bitcast double %8 to i64
  %10 = add i64 %9, -4604930618986332160
  %11 = ashr i64 %10, 52
  %12 = trunc nsw i64 %11 to i32
  %13 = add nsw i32 %7, %12
  %14 = and i64 %10, 4503599627370495
  %15 = add nuw nsw i64 %14, 4604930618986332160
  %16 = bitcast i64 %15 to double
  %17 = fadd double %16, -1.000000e+00
  %18 = bitcast double %17 to i64
  %19 = and i64 %18, -134217728
  %20 = bitcast i64 %19 to double
  %21 = fsub double %17, %20
  %22 = fmul double %20, 0x3FF7154760000000
  %23 = fmul double %17, 0x3E54AE0BF85DDF44
  %24 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef 0x3FF7154760000000, double noundef %23)
  %25 = fmul double %17, %17
  %26 = tail call spir_func double @_Z3madddd(double noundef 0xBF7CD27B6AAA87B5, double noundef %17, double noundef 0x3F9B24A89E939712)
  %27 = tail call spir_func double @_Z3madddd(double noundef %26, double noundef %17, double noundef 0xBFA82C10E7476FFD)
  %28 = tail call spir_func double @_Z3madddd(double noundef %27, double noundef %17, double noundef 0x3FAD04E6ABB1BDF8)
  %29 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %17, double noundef 0xBFAD9DAD521202E5)
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %17, double noundef 0x3FAE2B1C756B900F)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %17, double noundef 0xBFAFDD54673CF94A)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %17, double noundef 0x3FB10CEB09D74A11)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %17, double noundef 0xBFB249E3906FAC47)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %17, double noundef 0x3FB3B19915FC4A03)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %17, double noundef 0xBFB55554D824805D)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %17, double noundef 0x3FB745CD7328417C)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %17, double noundef 0xBFB999995C9B618E)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %17, double noundef 0x3FBC71C73458FF0A)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %17, double noundef 0xBFC0000001116DF6)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %17, double noundef 0x3FC2492492224627)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %17, double noundef 0xBFC5555555518334)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %17, double noundef 0x3FC999999999D817)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %17, double noundef 0xBFD00000000002B9)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %17, double noundef 0x3FD5555555555543)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %17, double noundef 0xBFDFFFFFFFFFFFFF)
  %46 = fmul double %25, %45
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef 0x3FF71547652B82FE, double noundef %24)
  %48 = fadd double %22, %47
  %49 = sitofp i32 %13 to double
  %50 = fadd double %48, %49
  %51 = icmp slt i64 %2, 0
  %52 = select i1 %51, double 0x7FF8000000000000, double %0
  %53 = tail call i1 @llvm.is.fpclass.f64(double %0, i32 96)
  %54 = select i1 %53, double 0xFFF0000000000000, double %52
  %55 = add i64 %2, -1
  %56 = icmp ult i64 %55, 9218868437227405311
  %57 = select i1 %56, double %50, double %54
  ret double %57
}

define dso_local spir_func double @log10_f64(double noundef %0) {
  %2 = bitcast double %0 to i64
  %3 = icmp ult i64 %2, 4503599627370496
  %4 = or disjoint i64 %2, 4607182418800017408
  %5 = bitcast i64 %4 to double
  %6 = fadd double %5, -1.000000e+00
  %7 = select i1 %3, i32 -1022, i32 0
  %8 = select i1 %3, double %6, double %0
  %9 = bitcast double %8 to i64
  %10 = add i64 %9, -4604930618986332160
  %11 = ashr i64 %10, 52
  %12 = trunc nsw i64 %11 to i32
  %13 = add nsw i32 %7, %12
  %14 = and i64 %10, 4503599627370495
  %15 = add nuw nsw i64 %14, 4604930618986332160
  %16 = bitcast i64 %15 to double
  %17 = fadd double %16, -1.000000e+00
  %18 = sitofp i32 %13 to double
  %19 = fmul double %18, 0x3D380433B83B532A
  %20 = bitcast double %17 to i64
  %21 = and i64 %20, -134217728
  %22 = bitcast i64 %21 to double
  %23 = fsub double %17, %22
  %24 = fmul double %22, 0x3FDBCB7B10000000
  %25 = fmul double %17, 0x3E349B9438CA9AAE
  %26 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef 0x3FDBCB7B10000000, double noundef %25)
  %27 = fmul double %17, %17
  %28 = tail call spir_func double @_Z3madddd(double noundef 0xBF7CD27B6AAA87B5, double noundef %17, double noundef 0x3F9B24A89E939712)
  %29 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %17, double noundef 0xBFA82C10E7476FFD)
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %17, double noundef 0x3FAD04E6ABB1BDF8)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %17, double noundef 0xBFAD9DAD521202E5)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %17, double noundef 0x3FAE2B1C756B900F)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %17, double noundef 0xBFAFDD54673CF94A)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %17, double noundef 0x3FB10CEB09D74A11)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %17, double noundef 0xBFB249E3906FAC47)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %17, double noundef 0x3FB3B19915FC4A03)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %17, double noundef 0xBFB55554D824805D)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %17, double noundef 0x3FB745CD7328417C)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %17, double noundef 0xBFB999995C9B618E)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %17, double noundef 0x3FBC71C73458FF0A)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %17, double noundef 0xBFC0000001116DF6)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %17, double noundef 0x3FC2492492224627)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %17, double noundef 0xBFC5555555518334)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %17, double noundef 0x3FC999999999D817)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %17, double noundef 0xBFD00000000002B9)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %17, double noundef 0x3FD5555555555543)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %17, double noundef 0xBFDFFFFFFFFFFFFF)
  %48 = fmul double %27, %47
  %49 = fsub double %26, %19
  %50 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef 0x3FDBCB7B1526E50E, double noundef %49)
  %51 = fadd double %24, %50
  %52 = tail call spir_func double @_Z3madddd(double noundef %18, double noundef 0x3FD34413509F8000, double noundef %51)
  %53 = icmp slt i64 %2, 0
  %54 = select i1 %53, double 0x7FF8000000000000, double %0
  %55 = tail call i1 @llvm.is.fpclass.f64(double %0, i32 96)
  %56 = select i1 %55, double 0xFFF0000000000000, double %54
  %57 = add i64 %2, -1
  %58 = icmp ult i64 %57, 9218868437227405311
  %59 = select i1 %58, double %52, double %56
  ret double %59
}

declare dso_local spir_func double @_Z3madddd(double noundef, double noundef, double noundef)

define dso_local spir_func double @log1p_f64(double noundef %0) {
  %2 = fadd double %0, 1.000000e+00
  %3 = bitcast double %2 to i64
  %4 = icmp ult i64 %3, 4503599627370496
  %5 = or disjoint i64 %3, 4607182418800017408
  %6 = bitcast i64 %5 to double
  %7 = fadd double %6, -1.000000e+00
  %8 = select i1 %4, i32 -1022, i32 0
  %9 = select i1 %4, double %7, double %2
  %10 = bitcast double %9 to i64
  %11 = add i64 %10, -4604930618986332160
  %12 = ashr i64 %11, 52
  %13 = trunc nsw i64 %12 to i32
  %14 = add nsw i32 %8, %13
  %15 = and i64 %11, 4503599627370495
  %16 = add nuw nsw i64 %15, 4604930618986332160
  %17 = bitcast i64 %16 to double
  %18 = fadd double %17, -1.000000e+00
  %19 = icmp slt i32 %14, 54
  br i1 %19, label %20, label %27

20:
  %21 = sub nsw i32 1023, %14
  %22 = zext nneg i32 %21 to i64
  %23 = shl nuw i64 %22, 52
  %24 = bitcast i64 %23 to double
  %25 = fadd double %24, -1.000000e+00
  %26 = tail call spir_func double @_Z3madddd(double noundef %0, double noundef %24, double noundef %25)
  br label %27

27:
  %28 = phi double [ %26, %20 ], [ %18, %1 ]
  %29 = sitofp i32 %14 to double
  %30 = fmul double %28, %28
  %31 = tail call spir_func double @_Z3madddd(double noundef 0xBF7CD27B6AAA87B5, double noundef %28, double noundef 0x3F9B24A89E939712)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %28, double noundef 0xBFA82C10E7476FFD)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %28, double noundef 0x3FAD04E6ABB1BDF8)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %28, double noundef 0xBFAD9DAD521202E5)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %28, double noundef 0x3FAE2B1C756B900F)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %28, double noundef 0xBFAFDD54673CF94A)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %28, double noundef 0x3FB10CEB09D74A11)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %28, double noundef 0xBFB249E3906FAC47)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %28, double noundef 0x3FB3B19915FC4A03)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %28, double noundef 0xBFB55554D824805D)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %28, double noundef 0x3FB745CD7328417C)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %28, double noundef 0xBFB999995C9B618E)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %28, double noundef 0x3FBC71C73458FF0A)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %28, double noundef 0xBFC0000001116DF6)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %28, double noundef 0x3FC2492492224627)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %28, double noundef 0xBFC5555555518334)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %28, double noundef 0x3FC999999999D817)
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef %28, double noundef 0xBFD00000000002B9)
  %49 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef %28, double noundef 0x3FD5555555555543)
  %50 = tail call spir_func double @_Z3madddd(double noundef %49, double noundef %28, double noundef 0xBFDFFFFFFFFFFFFF)
  %51 = fmul double %30, %50
  %52 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef 0x3D2EF35793C76730, double noundef %51)
  %53 = fadd double %28, %52
  %54 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef 0x3FE62E42FEFA3800, double noundef %53)
  %55 = icmp slt i64 %3, 0
  %56 = select i1 %55, double 0x7FF8000000000000, double %2
  %57 = tail call i1 @llvm.is.fpclass.f64(double %2, i32 96)
  %58 = select i1 %57, double 0xFFF0000000000000, double %56
  %59 = add i64 %3, -1
  %60 = icmp ult i64 %59, 9218868437227405311
  %61 = select i1 %60, double %54, double %58
  %62 = tail call double @llvm.fabs.f64(double %0)
  %63 = fcmp olt double %62, 0x3CA0000000000000
  %64 = select i1 %63, double %0, double %61
  ret double %64
}

declare double @llvm.fabs.f64(double)

declare i1 @llvm.is.fpclass.f64(double, i32 immarg)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
