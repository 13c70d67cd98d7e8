; tools/compile_library.py compiled this from inverse_trigonometry.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @atan_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ogt double %2, 1.000000e+00
  br i1 %3, label %4, label %14

4:
  %5 = fcmp olt double %2, 0x4630000000000000
  %6 = select i1 %5, double %2, double 0x4630000000000000
  %7 = fptrunc double %6 to float
  %8 = tail call spir_func float @_Z12native_recipf(float noundef %7)
  %9 = fpext float %8 to double
  %10 = fneg double %6
  %11 = tail call spir_func double @_Z3madddd(double noundef %10, double noundef %9, double noundef 1.000000e+00)
  %12 = tail call spir_func double @_Z3madddd(double noundef %11, double noundef %11, double noundef %11)
  %13 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef %12, double noundef %9)
  br label %14

14:
  %15 = phi double [ 1.000000e+00, %4 ], [ 0.000000e+00, %1 ]
  %16 = phi i64 [ -9223372036854775808, %4 ], [ 0, %1 ]
  %17 = phi double [ %13, %4 ], [ %2, %1 ]
  %18 = fmul double %17, %17
  %19 = fmul double %17, %18
  %20 = fadd double %18, -5.000000e-01
  %21 = tail call spir_func double @_Z3madddd(double noundef 0x3EEBB1F10C781632, double noundef %20, double noundef 0xBEFBBC5D2C4433CB)
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %20, double noundef 0x3EFC8EA54C895B67)
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef %20, double noundef 0xBF0368CFF9B1D812)
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %20, double noundef 0x3F112AD0964FA57E)
  %25 = tail call spir_func double @_Z3madddd(double noundef %24, double noundef %20, double noundef 0xBF1C10743DA5FAC8)
  %26 = tail call spir_func double @_Z3madddd(double noundef %25, double noundef %20, double noundef 0x3F26375EF53E4D96)
  %27 = tail call spir_func double @_Z3madddd(double noundef %26, double noundef %20, double noundef 0xBF31CC5F5984A442)
  %28 = tail call spir_func double @_Z3madddd(double noundef %27, double noundef %20, double noundef 0x3F3CC0156027F387)
  %29 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %20, double noundef 0xBF4758EB8519652C)
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %20, double noundef 0x3F5316A9A668CB88)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %20, double noundef 0xBF5F79029A5C3E34)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %20, double noundef 0x3F6A3527F1482215)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %20, double noundef 0xBF7618D9A002B4CC)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %20, double noundef 0x3F82EE0B603A7EB9)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %20, double noundef 0xBF908FA5F921A2D0)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %20, double noundef 0x3F9DD5CAA4CE7EDE)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %20, double noundef 0xBFAC10B0D776D0E8)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %20, double noundef 0x3FBC5E5C41D92F3B)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %20, double noundef 0xBFD09615E90AFCD2)
  %40 = fmul double %19, %39
  %41 = bitcast double %17 to i64
  %42 = xor i64 %16, %41
  %43 = bitcast i64 %42 to double
  %44 = bitcast double %40 to i64
  %45 = xor i64 %16, %44
  %46 = bitcast i64 %45 to double
  %47 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef 0x3FF921FB54442D18, double noundef %43)
  %48 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef 0x3C91A62633145C07, double noundef %46)
  %49 = fcmp uno double %0, 0.000000e+00
  br i1 %49, label %53, label %50

50:
  %51 = fadd double %47, %48
  %52 = tail call spir_func double @_Z8copysigndd(double noundef %51, double noundef %0)
  br label %53

53:
  %54 = phi double [ %52, %50 ], [ %0, %14 ]
  ret double %54
}

define dso_local spir_func double @atanpi_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ogt double %2, 1.000000e+00
  br i1 %3, label %4, label %14

4:
  %5 = fcmp olt double %2, 0x4630000000000000
  %6 = select i1 %5, double %2, double 0x4630000000000000
  %7 = fptrunc double %6 to float
  %8 = tail call spir_func float @_Z12native_recipf(float noundef %7)
  %9 = fpext float %8 to double
  %10 = fneg double %6
  %11 = tail call spir_func double @_Z3madddd(double noundef %10, double noundef %9, double noundef 1.000000e+00)
  %12 = tail call spir_func double @_Z3madddd(double noundef %11, double noundef %11, double noundef %11)
  %13 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef %12, double noundef %9)
  br label %14

14:
  %15 = phi double [ 5.000000e-01, %4 ], [ 0.000000e+00, %1 ]
  %16 = phi i64 [ -9223372036854775808, %4 ], [ 0, %1 ]
  %17 = phi double [ %13, %4 ], [ %2, %1 ]
  %18 = fmul double %17, %17
  %19 = fmul double %17, %18
  %20 = fadd double %18, -5.000000e-01
  %21 = tail call spir_func double @_Z3madddd(double noundef 0x3EEBB1F10C781632, double noundef %20, double noundef 0xBEFBBC5D2C4433CB)
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %20, double noundef 0x3EFC8EA54C895B67)
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef %20, double noundef 0xBF0368CFF9B1D812)
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %20, double noundef 0x3F112AD0964FA57E)
  %25 = tail call spir_func double @_Z3madddd(double noundef %24, double noundef %20, double noundef 0xBF1C10743DA5FAC8)
  %26 = tail call spir_func double @_Z3madddd(double noundef %25, double noundef %20, double noundef 0x3F26375EF53E4D96)
  %27 = tail call spir_func double @_Z3madddd(double noundef %26, double noundef %20, double noundef 0xBF31CC5F5984A442)
  %28 = tail call spir_func double @_Z3madddd(double noundef %27, double noundef %20, double noundef 0x3F3CC0156027F387)
  %29 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %20, double noundef 0xBF4758EB8519652C)
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %20, double noundef 0x3F5316A9A668CB88)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %20, double noundef 0xBF5F79029A5C3E34)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %20, double noundef 0x3F6A3527F1482215)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %20, double noundef 0xBF7618D9A002B4CC)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %20, double noundef 0x3F82EE0B603A7EB9)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %20, double noundef 0xBF908FA5F921A2D0)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %20, double noundef 0x3F9DD5CAA4CE7EDE)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %20, double noundef 0xBFAC10B0D776D0E8)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %20, double noundef 0x3FBC5E5C41D92F3B)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %20, double noundef 0xBFD09615E90AFCD2)
  %40 = fmul double %19, %39
  %41 = bitcast double %17 to i64
  %42 = xor i64 %16, %41
  %43 = bitcast i64 %42 to double
  %44 = bitcast double %40 to i64
  %45 = xor i64 %16, %44
  %46 = bitcast i64 %45 to double
  %47 = fadd double %43, %46
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef 0x3FD45F306DC9C883, double noundef %15)
  %49 = fcmp uno double %0, 0.000000e+00
  br i1 %49, label %52, label %50

50:
  %51 = tail call spir_func double @_Z8copysigndd(double noundef %48, double noundef %0)
  br label %52

52:
  %53 = phi double [ %51, %50 ], [ %0, %14 ]
  ret double %53
}

define dso_local spir_func double @atan2_f64(double noundef %0, double noundef %1) {
  %3 = tail call double @llvm.fabs.f64(double %0)
  %4 = bitcast double %3 to i64
  %5 = tail call double @llvm.fabs.f64(double %1)
  %6 = bitcast double %5 to i64
  %7 = icmp samesign ugt i64 %4, %6
  %8 = select i1 %7, double %1, double %0
  %9 = tail call double @llvm.fabs.f64(double %8)
  %10 = select i1 %7, double %0, double %1
  %11 = tail call double @llvm.fabs.f64(double %10)
  %12 = bitcast double %11 to i64
  %13 = lshr i64 %12, 52
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = tail call spir_func i32 @_Z3maxii(i32 noundef %14, i32 noundef 1)
  %16 = sub i32 2047, %15
  %17 = zext i32 %16 to i64
  %18 = shl i64 %17, 52
  %19 = bitcast i64 %18 to double
  %20 = fmul double %11, %19
  %21 = fcmp ogt double %20, 0.000000e+00
  %22 = icmp samesign ult i64 %12, 9218868437227405312
  %23 = select i1 %21, i1 %22, i1 false
  br i1 %23, label %24, label %37

24:
  %25 = fmul double %9, %19
  %26 = fptrunc double %20 to float
  %27 = tail call spir_func float @_Z12native_recipf(float noundef %26)
  %28 = fpext float %27 to double
  %29 = fneg double %20
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %28, double noundef 1.000000e+00)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %30, double noundef %30)
  %32 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %31, double noundef %28)
  %33 = fmul double %25, %32
  %34 = fneg double %33
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %20, double noundef %25)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %32, double noundef %33)
  br label %37

37:
  %38 = phi double [ %36, %24 ], [ 0.000000e+00, %2 ]
  %39 = fmul double %38, %38
  %40 = fmul double %38, %39
  %41 = fadd double %39, -5.000000e-01
  %42 = tail call spir_func double @_Z3madddd(double noundef 0x3EEBB1F10C781632, double noundef %41, double noundef 0xBEFBBC5D2C4433CB)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %41, double noundef 0x3EFC8EA54C895B67)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %41, double noundef 0xBF0368CFF9B1D812)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %41, double noundef 0x3F112AD0964FA57E)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %41, double noundef 0xBF1C10743DA5FAC8)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %41, double noundef 0x3F26375EF53E4D96)
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef %41, double noundef 0xBF31CC5F5984A442)
  %49 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef %41, double noundef 0x3F3CC0156027F387)
  %50 = tail call spir_func double @_Z3madddd(double noundef %49, double noundef %41, double noundef 0xBF4758EB8519652C)
  %51 = tail call spir_func double @_Z3madddd(double noundef %50, double noundef %41, double noundef 0x3F5316A9A668CB88)
  %52 = tail call spir_func double @_Z3madddd(double noundef %51, double noundef %41, double noundef 0xBF5F79029A5C3E34)
  %53 = tail call spir_func double @_Z3madddd(double noundef %52, double noundef %41, double noundef 0x3F6A3527F1482215)
  %54 = tail call spir_func double @_Z3madddd(double noundef %53, double noundef %41, double noundef 0xBF7618D9A002B4CC)
  %55 = tail call spir_func double @_Z3madddd(double noundef %54, double noundef %41, double noundef 0x3F82EE0B603A7EB9)
  %56 = tail call spir_func double @_Z3madddd(double noundef %55, double noundef %41, double noundef 0xBF908FA5F921A2D0)
  %57 = tail call spir_func double @_Z3madddd(double noundef %56, double noundef %41, double noundef 0x3F9DD5CAA4CE7EDE)
  %58 = tail call spir_func double @_Z3madddd(double noundef %57, double noundef %41, double noundef 0xBFAC10B0D776D0E8)
  %59 = tail call spir_func double @_Z3madddd(double noundef %58, double noundef %41, double noundef 0x3FBC5E5C41D92F3B)
  %60 = tail call spir_func double @_Z3madddd(double noundef %59, double noundef %41, double noundef 0xBFD09615E90AFCD2)
  %61 = fmul double %40, %60
  %62 = fcmp oeq double %9, %11
  %63 = fcmp one double %10, 0.000000e+00
  %64 = and i1 %63, %62
  %65 = bitcast double %1 to i64
  %66 = icmp slt i64 %65, 0
  %67 = bitcast double %38 to i64
  %68 = select i1 %64, i64 4605249457297304856, i64 %67
  %69 = select i1 %7, i64 -9223372036854775808, i64 0
  %70 = bitcast double %61 to i64
  %71 = select i1 %64, i64 4359948597267291143, i64 %70
  %72 = select i1 %7, double 1.000000e+00, double 0.000000e+00
  %73 = and i64 %65, -9223372036854775808
  %74 = xor i64 %73, %68
  %75 = xor i64 %74, %69
  %76 = bitcast i64 %75 to double
  %77 = xor i64 %73, %71
  %78 = xor i64 %77, %69
  %79 = bitcast i64 %78 to double
  %80 = fsub double 2.000000e+00, %72
  %81 = select i1 %66, double %80, double %72
  %82 = tail call spir_func double @_Z3madddd(double noundef %81, double noundef 0x3FF921FB54442D18, double noundef %76)
  %83 = tail call spir_func double @_Z3madddd(double noundef %81, double noundef 0x3C91A62633145C07, double noundef %79)
  %84 = fcmp uno double %1, %0
  br i1 %84, label %88, label %85

85:
  %86 = fadd double %82, %83
  %87 = tail call spir_func double @_Z8copysigndd(double noundef %86, double noundef %0)
  br label %88

88:
  %89 = phi double [ %87, %85 ], [ 0x7FF8000000000000, %37 ]
  ret double %89
}

define dso_local spir_func double @atan2pi_f64(double noundef %0, double noundef %1) {
  %3 = tail call double @llvm.fabs.f64(double %0)
  %4 = bitcast double %3 to i64
  %5 = tail call double @llvm.fabs.f64(double %1)
  %6 = bitcast double %5 to i64
  %7 = icmp samesign ugt i64 %4, %6
  %8 = select i1 %7, double %1, double %0
  %9 = tail call double @llvm.fabs.f64(double %8)
  %10 = select i1 %7, double %0, double %1
  %11 = tail call double @llvm.fabs.f64(double %10)
  %12 = bitcast double %11 to i64
  %13 = lshr i64 %12, 52
  %14 = trunc nuw nsw i64 %13 to i32
  %15 = tail call spir_func i32 @_Z3maxii(i32 noundef %14, i32 noundef 1)
  %16 = sub i32 2047, %15
  %17 = zext i32 %16 to i64
  %18 = shl i64 %17, 52
  %19 = bitcast i64 %18 to double
  %20 = fmul double %11, %19
  %21 = fcmp ogt double %20, 0.000000e+00
  %22 = icmp samesign ult i64 %12, 9218868437227405312
  %23 = select i1 %21, i1 %22, i1 false
  br i1 %23, label %24, label %37

24:
  %25 = fmul double %9, %19
  %26 = fptrunc double %20 to float
  %27 = tail call spir_func float @_Z12native_recipf(float noundef %26)
  %28 = fpext float %27 to double
  %29 = fneg double %20
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %28, double noundef 1.000000e+00)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %30, double noundef %30)
  %32 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %31, double noundef %28)
  %33 = fmul double %25, %32
  %34 = fneg double %33
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %20, double noundef %25)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %32, double noundef %33)
  br label %37

37:
  %38 = phi double [ %36, %24 ], [ 0.000000e+00, %2 ]
  %39 = fmul double %38, %38
  %40 = fmul double %38, %39
  %41 = fadd double %39, -5.000000e-01
  %42 = tail call spir_func double @_Z3madddd(double noundef 0x3EEBB1F10C781632, double noundef %41, double noundef 0xBEFBBC5D2C4433CB)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %41, double noundef 0x3EFC8EA54C895B67)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %41, double noundef 0xBF0368CFF9B1D812)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %41, double noundef 0x3F112AD0964FA57E)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %41, double noundef 0xBF1C10743DA5FAC8)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %41, double noundef 0x3F26375EF53E4D96)
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef %41, double noundef 0xBF31CC5F5984A442)
  %49 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef %41, double noundef 0x3F3CC0156027F387)
  %50 = tail call spir_func double @_Z3madddd(double noundef %49, double noundef %41, double noundef 0xBF4758EB8519652C)
  %51 = tail call spir_func double @_Z3madddd(double noundef %50, double noundef %41, double noundef 0x3F5316A9A668CB88)
  %52 = tail call spir_func double @_Z3madddd(double noundef %51, double noundef %41, double noundef 0xBF5F79029A5C3E34)
  %53 = tail call spir_func double @_Z3madddd(double noundef %52, double noundef %41, double noundef 0x3F6A3527F1482215)
  %54 = tail call spir_func double @_Z3madddd(double noundef %53, double noundef %41, double noundef 0xBF7618D9A002B4CC)
  %55 = tail call spir_func double @_Z3madddd(double noundef %54, double noundef %41, double noundef 0x3F82EE0B603A7EB9)
  %56 = tail call spir_func double @_Z3madddd(double noundef %55, double noundef %41, double noundef 0xBF908FA5F921A2D0)
  %57 = tail call spir_func double @_Z3madddd(double noundef %56, double noundef %41, double noundef 0x3F9DD5CAA4CE7EDE)
  %58 = tail call spir_func double @_Z3madddd(double noundef %57, double noundef %41, double noundef 0xBFAC10B0D776D0E8)
  %59 = tail call spir_func double @_Z3madddd(double noundef %58, double noundef %41, double noundef 0x3FBC5E5C41D92F3B)
  %60 = tail call spir_func double @_Z3madddd(double noundef %59, double noundef %41, double noundef 0xBFD09615E90AFCD2)
  %61 = fmul double %40, %60
  %62 = fcmp oeq double %9, %11
  %63 = fcmp one double %10, 0.000000e+00
  %64 = and i1 %63, %62
  %65 = bitcast double %1 to i64
  %66 = icmp slt i64 %65, 0
  %67 = bitcast double %38 to i64
  %68 = select i1 %64, i64 4605249457297304856, i64 %67
  %69 = select i1 %7, i64 -9223372036854775808, i64 0
  %70 = bitcast double %61 to i64
  %71 = select i1 %64, i64 4359948597267291143, i64 %70
  %72 = select i1 %7, double 1.000000e+00, double 0.000000e+00
  %73 = and i64 %65, -9223372036854775808
  %74 = xor i64 %73, %68
  %75 = xor i64 %74, %69
  %76 = bitcast i64 %75 to double
  %77 = xor i64 %73, %71
  %78 = xor i64 %77, %69
  %79 = bitcast i64 %78 to double
  %80 = fsub double 2.000000e+00, %72
  %81 = select i1 %66, double %80, double %72
  %82 = fadd double %76, %79
  %83 = fmul double %81, 5.000000e-01
  %84 = tail call spir_func double @_Z3madddd(double noundef %82, double noundef 0x3FD45F306DC9C883, double noundef %83)
  %85 = fcmp uno double %1, %0
  br i1 %85, label %88, label %86

86:
  %87 = tail call spir_func double @_Z8copysigndd(double noundef %84, double noundef %0)
  br label %88

88:
  %89 = phi double [ %87, %86 ], [ 0x7FF8000000000000, %37 ]
  ret double %89
}

define dso_local spir_func double @asin_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ogt double %2, 5.000000e-01
  br i1 %3, label %4, label %6

4:
  %5 = tail call spir_func double @_Z3madddd(double noundef %2, double noundef -5.000000e-01, double noundef 5.000000e-01)
  br label %8

6:
  %7 = fmul double %0, %0
  br label %8

8:
  %9 = phi double [ 1.000000e+00, %4 ], [ 0.000000e+00, %6 ]
  %10 = phi double [ %5, %4 ], [ %7, %6 ]
  %11 = fptrunc double %10 to float
  %12 = fadd float %11, 0x3870000000000000
  %13 = tail call spir_func float @_Z12native_rsqrtf(float noundef %12)
  %14 = fpext float %13 to double
  %15 = fmul double %10, %14
  %16 = fneg double %14
  %17 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %16, double noundef 1.000000e+00)
  %18 = fmul double %14, 5.000000e-01
  %19 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %18, double noundef %14)
  %20 = fmul double %10, %19
  %21 = fneg double %20
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %20, double noundef %10)
  %23 = fmul double %19, 5.000000e-01
  %24 = fmul double %22, %23
  %25 = fmul double %20, -2.000000e+00
  %26 = select i1 %3, double %25, double %2
  %27 = fmul double %24, -2.000000e+00
  %28 = select i1 %3, double %27, double 0.000000e+00
  %29 = fadd double %26, %28
  %30 = fmul double %10, %29
  %31 = tail call spir_func double @_Z3madddd(double noundef 0x3FA056DB66A727F3, double noundef %10, double noundef 0xBF909D3FE6982540)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %10, double noundef 0x3F93FF530535FB36)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %10, double noundef 0x3F7ABCE9BEC1FA6E)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %10, double noundef 0x3F88EC31245C021F)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %10, double noundef 0x3F8C6FDBE83EF54E)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %10, double noundef 0x3F91C6BE1CCED37F)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %10, double noundef 0x3F96E89F43DC2E63)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %10, double noundef 0x3F9F1C72C39115C4)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %10, double noundef 0x3FA6DB6DB427A15E)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %10, double noundef 0x3FB333333336E813)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %10, double noundef 0x3FC5555555555390)
  %42 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %41, double noundef %28)
  %43 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef 0x3FF921FB54442D18, double noundef %26)
  %44 = tail call spir_func double @_Z3madddd(double noundef %9, double noundef 0x3C91A62633145C07, double noundef %42)
  %45 = fadd double %43, %44
  %46 = tail call spir_func double @_Z8copysigndd(double noundef %45, double noundef %0)
  %47 = fcmp ole double %2, 1.000000e+00
  %48 = select i1 %47, double %46, double 0x7FF8000000000000
  ret double %48
}

declare dso_local spir_func double @_Z8copysigndd(double noundef, double noundef)

define dso_local spir_func double @asinpi_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ogt double %2, 5.000000e-01
  br i1 %3, label %4, label %6

4:
  %5 = tail call spir_func double @_Z3madddd(double noundef %2, double noundef -5.000000e-01, double noundef 5.000000e-01)
  br label %8

6:
  %7 = fmul double %0, %0
  br label %8

8:
  %9 = phi double [ 5.000000e-01, %4 ], [ 0.000000e+00, %6 ]
  %10 = phi double [ %5, %4 ], [ %7, %6 ]
  %11 = fptrunc double %10 to float
  %12 = fadd float %11, 0x3870000000000000
  %13 = tail call spir_func float @_Z12native_rsqrtf(float noundef %12)
  %14 = fpext float %13 to double
  %15 = fmul double %10, %14
  %16 = fneg double %14
  %17 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef %16, double noundef 1.000000e+00)
  %18 = fmul double %14, 5.000000e-01
  %19 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %18, double noundef %14)
  %20 = fmul double %10, %19
  %21 = fneg double %20
  %22 = tail call spir_func double @_Z3madddd(double noundef %21, double noundef %20, double noundef %10)
  %23 = fmul double %19, 5.000000e-01
  %24 = fmul double %22, %23
  %25 = fmul double %20, -2.000000e+00
  %26 = select i1 %3, double %25, double %2
  %27 = fmul double %24, -2.000000e+00
  %28 = select i1 %3, double %27, double 0.000000e+00
  %29 = fadd double %26, %28
  %30 = fmul double %10, %29
  %31 = tail call spir_func double @_Z3madddd(double noundef 0x3FA056DB66A727F3, double noundef %10, double noundef 0xBF909D3FE6982540)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %10, double noundef 0x3F93FF530535FB36)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %10, double noundef 0x3F7ABCE9BEC1FA6E)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %10, double noundef 0x3F88EC31245C021F)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %10, double noundef 0x3F8C6FDBE83EF54E)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %10, double noundef 0x3F91C6BE1CCED37F)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %10, double noundef 0x3F96E89F43DC2E63)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %10, double noundef 0x3F9F1C72C39115C4)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %10, double noundef 0x3FA6DB6DB427A15E)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %10, double noundef 0x3FB333333336E813)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %10, double noundef 0x3FC5555555555390)
  %42 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %41, double noundef %28)
  %43 = fadd double %26, %42
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef 0x3FD45F306DC9C883, double noundef %9)
  %45 = tail call spir_func double @_Z8copysigndd(double noundef %44, double noundef %0)
  %46 = fcmp ole double %2, 1.000000e+00
  %47 = select i1 %46, double %45, double 0x7FF8000000000000
  ret double %47
}

define dso_local spir_func double @acos_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ogt double %2, 5.000000e-01
  br i1 %3, label %4, label %6

4:
  %5 = tail call spir_func double @_Z3madddd(double noundef %2, double noundef -5.000000e-01, double noundef 5.000000e-01)
  br label %8

6:
  %7 = fmul double %0, %0
  br label %8

8:
  %9 = phi double [ 1.000000e+00, %4 ], [ 0.000000e+00, %6 ]
  %10 = phi double [ %5, %4 ], [ %7, %6 ]
  %11 = bitcast double %0 to i64
  %12 = icmp slt i64 %11, 0
  %13 = fptrunc double %10 to float
  %14 = fadd float %13, 0x3870000000000000
  %15 = tail call spir_func float @_Z12native_rsqrtf(float noundef %14)
  %16 = fpext float %15 to double
  %17 = fmul double %10, %16
  %18 = fneg double %16
  %19 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %18, double noundef 1.000000e+00)
  %20 = fmul double %16, 5.000000e-01
  %21 = tail call spir_func double @_Z3madddd(double noundef %19, double noundef %20, double noundef %16)
  %22 = fmul double %10, %21
  %23 = fneg double %22
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %22, double noundef %10)
  %25 = fmul double %21, 5.000000e-01
  %26 = fmul double %24, %25
  %27 = fmul double %22, -2.000000e+00
  %28 = select i1 %3, double %27, double %2
  %29 = fmul double %26, -2.000000e+00
  %30 = select i1 %3, double %29, double 0.000000e+00
  %31 = fadd double %28, %30
  %32 = fmul double %10, %31
  %33 = tail call spir_func double @_Z3madddd(double noundef 0x3FA056DB66A727F3, double noundef %10, double noundef 0xBF909D3FE6982540)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %10, double noundef 0x3F93FF530535FB36)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %10, double noundef 0x3F7ABCE9BEC1FA6E)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %10, double noundef 0x3F88EC31245C021F)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %10, double noundef 0x3F8C6FDBE83EF54E)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %10, double noundef 0x3F91C6BE1CCED37F)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %10, double noundef 0x3F96E89F43DC2E63)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %10, double noundef 0x3F9F1C72C39115C4)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %10, double noundef 0x3FA6DB6DB427A15E)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %10, double noundef 0x3FB333333336E813)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %10, double noundef 0x3FC5555555555390)
  %44 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %43, double noundef %30)
  %45 = fneg double %28
  %46 = bitcast double %45 to i64
  %47 = fneg double %44
  %48 = bitcast double %47 to i64
  %49 = fsub double 1.000000e+00, %9
  %50 = and i64 %11, -9223372036854775808
  %51 = xor i64 %50, %46
  %52 = bitcast i64 %51 to double
  %53 = xor i64 %50, %48
  %54 = bitcast i64 %53 to double
  %55 = fsub double 2.000000e+00, %49
  %56 = select i1 %12, double %55, double %49
  %57 = tail call spir_func double @_Z3madddd(double noundef %56, double noundef 0x3FF921FB54442D18, double noundef %52)
  %58 = tail call spir_func double @_Z3madddd(double noundef %56, double noundef 0x3C91A62633145C07, double noundef %54)
  %59 = fadd double %57, %58
  %60 = tail call double @llvm.fabs.f64(double %59)
  %61 = fcmp ole double %2, 1.000000e+00
  %62 = select i1 %61, double %60, double 0x7FF8000000000000
  ret double %62
}

define dso_local spir_func double @acospi_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp ogt double %2, 5.000000e-01
  br i1 %3, label %4, label %6

4:
  %5 = tail call spir_func double @_Z3madddd(double noundef %2, double noundef -5.000000e-01, double noundef 5.000000e-01)
  br label %8

6:
  %7 = fmul double %0, %0
  br label %8

8:
  %9 = phi double [ 1.000000e+00, %4 ], [ 0.000000e+00, %6 ]
  %10 = phi double [ %5, %4 ], [ %7, %6 ]
  %11 = bitcast double %0 to i64
  %12 = icmp slt i64 %11, 0
  %13 = fptrunc double %10 to float
  %14 = fadd float %13, 0x3870000000000000
  %15 = tail call spir_func float @_Z12native_rsqrtf(float noundef %14)
  %16 = fpext float %15 to double
  %17 = fmul double %10, %16
  %18 = fneg double %16
  %19 = tail call spir_func double @_Z3madddd(double noundef %17, double noundef %18, double noundef 1.000000e+00)
  %20 = fmul double %16, 5.000000e-01
  %21 = tail call spir_func double @_Z3madddd(double noundef %19, double noundef %20, double noundef %16)
  %22 = fmul double %10, %21
  %23 = fneg double %22
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef %22, double noundef %10)
  %25 = fmul double %21, 5.000000e-01
  %26 = fmul double %24, %25
  %27 = fmul double %22, -2.000000e+00
  %28 = select i1 %3, double %27, double %2
  %29 = fmul double %26, -2.000000e+00
  %30 = select i1 %3, double %29, double 0.000000e+00
  %31 = fadd double %28, %30
  %32 = fmul double %10, %31
  %33 = tail call spir_func double @_Z3madddd(double noundef 0x3FA056DB66A727F3, double noundef %10, double noundef 0xBF909D3FE6982540)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %10, double noundef 0x3F93FF530535FB36)
  %35 = tail call spir_func double @_Z3madddd(double noundef %34, double noundef %10, double noundef 0x3F7ABCE9BEC1FA6E)
  %36 = tail call spir_func double @_Z3madddd(double noundef %35, double noundef %10, double noundef 0x3F88EC31245C021F)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %10, double noundef 0x3F8C6FDBE83EF54E)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %10, double noundef 0x3F91C6BE1CCED37F)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %10, double noundef 0x3F96E89F43DC2E63)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %10, double noundef 0x3F9F1C72C39115C4)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %10, double noundef 0x3FA6DB6DB427A15E)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %10, double noundef 0x3FB333333336E813)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %10, double noundef 0x3FC5555555555390)
  %44 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %43, double noundef %30)
  %45 = fneg double %28
  %46 = bitcast double %45 to i64
  %47 = fneg double %44
  %48 = bitcast double %47 to i64
  %49 = fsub double 1.000000e+00, %9
  %50 = and i64 %11, -9223372036854775808
  %51 = xor i64 %50, %46
  %52 = bitcast i64 %51 to double
  %53 = xor i64 %50, %48
  %54 = bitcast i64 %53 to double
  %55 = fsub double 2.000000e+00, %49
  %56 = select i1 %12, double %55, double %49
  %57 = fadd double %52, %54
  %58 = fmul double %56, 5.000000e-01
  %59 = tail call spir_func double @_Z3madddd(double noundef %57, double noundef 0x3FD45F306DC9C883, double noundef %58)
  %60 = tail call double @llvm.fabs.f64(double %59)
  %61 = fcmp ole double %2, 1.000000e+00
  %62 = select i1 %61, double %60, double 0x7FF8000000000000
  ret double %62
}

declare dso_local spir_func double @_Z3madddd(double noundef, double noundef, double noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare dso_local spir_func i32 @_Z3maxii(i32 noundef, i32 noundef)

declare dso_local spir_func float @_Z12native_rsqrtf(float noundef)

declare double @llvm.fabs.f64(double)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
