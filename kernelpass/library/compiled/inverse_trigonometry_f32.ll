; tools/compile_library.py compiled this from inverse_trigonometry.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @atan_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp ogt float %2, 1.000000e+00
  br i1 %3, label %4, label %8

4:
  %5 = fcmp olt float %2, 0x4630000000000000
  %6 = select i1 %5, float %2, float 0x4630000000000000
  %7 = tail call spir_func float @_Z12native_recipf(float noundef %6)
  br label %8

8:
  %9 = phi float [ 1.000000e+00, %4 ], [ 0.000000e+00, %1 ]
  %10 = phi i32 [ -2147483648, %4 ], [ 0, %1 ]
  %11 = phi float [ %7, %4 ], [ %2, %1 ]
  %12 = fmul float %11, %11
  %13 = fmul float %11, %12
  %14 = fadd float %12, -5.000000e-01
  %15 = tail call spir_func float @_Z3madfff(float noundef 0x3F67ED9D60000000, float noundef %14, float noundef 0xBF792A2280000000)
  %16 = tail call spir_func float @_Z3madfff(float noundef %15, float noundef %14, float noundef 0x3F83559740000000)
  %17 = tail call spir_func float @_Z3madfff(float noundef %16, float noundef %14, float noundef 0xBF907B1A20000000)
  %18 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef %14, float noundef 0x3F9DD04AE0000000)
  %19 = tail call spir_func float @_Z3madfff(float noundef %18, float noundef %14, float noundef 0xBFAC10FC60000000)
  %20 = tail call spir_func float @_Z3madfff(float noundef %19, float noundef %14, float noundef 0x3FBC5E6420000000)
  %21 = tail call spir_func float @_Z3madfff(float noundef %20, float noundef %14, float noundef 0xBFD09615E0000000)
  %22 = fmul float %13, %21
  %23 = bitcast float %11 to i32
  %24 = xor i32 %10, %23
  %25 = bitcast i32 %24 to float
  %26 = bitcast float %22 to i32
  %27 = xor i32 %10, %26
  %28 = bitcast i32 %27 to float
  %29 = tail call spir_func float @_Z3madfff(float noundef %9, float noundef 0x3FF921FB60000000, float noundef %25)
  %30 = tail call spir_func float @_Z3madfff(float noundef %9, float noundef 0xBE6777A5C0000000, float noundef %28)
  %31 = fcmp uno float %0, 0.000000e+00
  br i1 %31, label %35, label %32

32:
  %33 = fadd float %29, %30
  %34 = tail call spir_func float @_Z8copysignff(float noundef %33, float noundef %0)
  br label %35

35:
  %36 = phi float [ %34, %32 ], [ %0, %8 ]
  ret float %36
}

define dso_local spir_func float @atanpi_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp ogt float %2, 1.000000e+00
  br i1 %3, label %4, label %8

4:
  %5 = fcmp olt float %2, 0x4630000000000000
  %6 = select i1 %5, float %2, float 0x4630000000000000
  %7 = tail call spir_func float @_Z12native_recipf(float noundef %6)
  br label %8

8:
  %9 = phi float [ 5.000000e-01, %4 ], [ 0.000000e+00, %1 ]
  %10 = phi i32 [ -2147483648, %4 ], [ 0, %1 ]
  %11 = phi float [ %7, %4 ], [ %2, %1 ]
  %12 = fmul float %11, %11
  %13 = fmul float %11, %12
  %14 = fadd float %12, -5.000000e-01
  %15 = tail call spir_func float @_Z3madfff(float noundef 0x3F67ED9D60000000, float noundef %14, float noundef 0xBF792A2280000000)
  %16 = tail call spir_func float @_Z3madfff(float noundef %15, float noundef %14, float noundef 0x3F83559740000000)
  %17 = tail call spir_func float @_Z3madfff(float noundef %16, float noundef %14, float noundef 0xBF907B1A20000000)
  %18 = tail call spir_func float @_Z3madfff(float noundef %17, float noundef %14, float noundef 0x3F9DD04AE0000000)
  %19 = tail call spir_func float @_Z3madfff(float noundef %18, float noundef %14, float noundef 0xBFAC10FC60000000)
  %20 = tail call spir_func float @_Z3madfff(float noundef %19, float noundef %14, float noundef 0x3FBC5E6420000000)
  %21 = tail call spir_func float @_Z3madfff(float noundef %20, float noundef %14, float noundef 0xBFD09615E0000000)
  %22 = fmul float %13, %21
  %23 = bitcast float %11 to i32
  %24 = xor i32 %10, %23
  %25 = bitcast i32 %24 to float
  %26 = bitcast float %22 to i32
  %27 = xor i32 %10, %26
  %28 = bitcast i32 %27 to float
  %29 = fadd float %25, %28
  %30 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef 0x3FD45F3060000000, float noundef %9)
  %31 = fcmp uno float %0, 0.000000e+00
  br i1 %31, label %34, label %32

32:
  %33 = tail call spir_func float @_Z8copysignff(float noundef %30, float noundef %0)
  br label %34

34:
  %35 = phi float [ %33, %32 ], [ %0, %8 ]
  ret float %35
}

define dso_local spir_func float @atan2_f32(float noundef %0, float noundef %1) {
  %3 = tail call float @llvm.fabs.f32(float %0)
  %4 = bitcast float %3 to i32
  %5 = tail call float @llvm.fabs.f32(float %1)
  %6 = bitcast float %5 to i32
  %7 = icmp samesign ugt i32 %4, %6
  %8 = select i1 %7, float %1, float %0
  %9 = tail call float @llvm.fabs.f32(float %8)
  %10 = select i1 %7, float %0, float %1
  %11 = tail call float @llvm.fabs.f32(float %10)
  %12 = bitcast float %11 to i32
  %13 = lshr i32 %12, 23
  %14 = tail call spir_func i32 @_Z3maxii(i32 noundef %13, i32 noundef 1)
  %15 = shl i32 %14, 23
  %16 = sub i32 2139095040, %15
  %17 = bitcast i32 %16 to float
  %18 = fmul float %11, %17
  %19 = fcmp ogt float %18, 0.000000e+00
  %20 = icmp samesign ult i32 %12, 2139095040
  %21 = select i1 %19, i1 %20, i1 false
  br i1 %21, label %22, label %29

22:
  %23 = fmul float %9, %17
  %24 = tail call spir_func float @_Z12native_recipf(float noundef %18)
  %25 = tail call spir_func float @_Z13native_divideff(float noundef %23, float noundef %18)
  %26 = fneg float %25
  %27 = tail call spir_func float @_Z3madfff(float noundef %26, float noundef %18, float noundef %23)
  %28 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef %24, float noundef %25)
  br label %29

29:
  %30 = phi float [ %28, %22 ], [ 0.000000e+00, %2 ]
  %31 = fmul float %30, %30
  %32 = fmul float %30, %31
  %33 = fadd float %31, -5.000000e-01
  %34 = tail call spir_func float @_Z3madfff(float noundef 0x3F67ED9D60000000, float noundef %33, float noundef 0xBF792A2280000000)
  %35 = tail call spir_func float @_Z3madfff(float noundef %34, float noundef %33, float noundef 0x3F83559740000000)
  %36 = tail call spir_func float @_Z3madfff(float noundef %35, float noundef %33, float noundef 0xBF907B1A20000000)
  %37 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %33, float noundef 0x3F9DD04AE0000000)
  %38 = tail call spir_func float @_Z3madfff(float noundef %37, float noundef %33, float noundef 0xBFAC10FC60000000)
  %39 = tail call spir_func float @_Z3madfff(float noundef %38, float noundef %33, float noundef 0x3FBC5E6420000000)
  %40 = tail call spir_func float @_Z3madfff(float noundef %39, float noundef %33, float noundef 0xBFD09615E0000000)
  %41 = fmul float %32, %40
  %42 = fcmp oeq float %9, %11
  %43 = fcmp one float %10, 0.000000e+00
  %44 = and i1 %43, %42
  %45 = bitcast float %1 to i32
  %46 = icmp slt i32 %45, 0
  %47 = bitcast float %30 to i32
  %48 = select i1 %44, i32 1061752795, i32 %47
  %49 = select i1 %7, i32 -2147483648, i32 0
  %50 = bitcast float %41 to i32
  %51 = select i1 %44, i32 -1296319186, i32 %50
  %52 = select i1 %7, float 1.000000e+00, float 0.000000e+00
  %53 = and i32 %45, -2147483648
  %54 = xor i32 %53, %48
  %55 = xor i32 %54, %49
  %56 = bitcast i32 %55 to float
  %57 = xor i32 %53, %51
  %58 = xor i32 %57, %49
  %59 = bitcast i32 %58 to float
  %60 = fsub float 2.000000e+00, %52
  %61 = select i1 %46, float %60, float %52
  %62 = tail call spir_func float @_Z3madfff(float noundef %61, float noundef 0x3FF921FB60000000, float noundef %56)
  %63 = tail call spir_func float @_Z3madfff(float noundef %61, float noundef 0xBE6777A5C0000000, float noundef %59)
  %64 = fcmp uno float %1, %0
  br i1 %64, label %68, label %65

65:
  %66 = fadd float %62, %63
  %67 = tail call spir_func float @_Z8copysignff(float noundef %66, float noundef %0)
  br label %68

68:
  %69 = phi float [ %67, %65 ], [ 0x7FF8000000000000, %29 ]
  ret float %69
}

define dso_local spir_func float @atan2pi_f32(float noundef %0, float noundef %1) {
  %3 = tail call float @llvm.fabs.f32(float %0)
  %4 = bitcast float %3 to i32
  %5 = tail call float @llvm.fabs.f32(float %1)
  %6 = bitcast float %5 to i32
  %7 = icmp samesign ugt i32 %4, %6
  %8 = select i1 %7, float %1, float %0
  %9 = tail call float @llvm.fabs.f32(float %8)
  %10 = select i1 %7, float %0, float %1
  %11 = tail call float @llvm.fabs.f32(float %10)
  %12 = bitcast float %11 to i32
  %13 = lshr i32 %12, 23
  %14 = tail call spir_func i32 @_Z3maxii(i32 noundef %13, i32 noundef 1)
  %15 = shl i32 %14, 23
  %16 = sub i32 2139095040, %15
  %17 = bitcast i32 %16 to float
  %18 = fmul float %11, %17
  %19 = fcmp ogt float %18, 0.000000e+00
  %20 = icmp samesign ult i32 %12, 2139095040
  %21 = select i1 %19, i1 %20, i1 false
  br i1 %21, label %22, label %29

22:
  %23 = fmul float %9, %17
  %24 = tail call spir_func float @_Z12native_recipf(float noundef %18)
  %25 = tail call spir_func float @_Z13native_divideff(float noundef %23, float noundef %18)
  %26 = fneg float %25
  %27 = tail call spir_func float @_Z3madfff(float noundef %26, float noundef %18, float noundef %23)
  %28 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef %24, float noundef %25)
  br label %29

29:
  %30 = phi float [ %28, %22 ], [ 0.000000e+00, %2 ]
  %31 = fmul float %30, %30
  %32 = fmul float %30, %31
  %33 = fadd float %31, -5.000000e-01
  %34 = tail call spir_func float @_Z3madfff(float noundef 0x3F67ED9D60000000, float noundef %33, float noundef 0xBF792A2280000000)
  %35 = tail call spir_func float @_Z3madfff(float noundef %34, float noundef %33, float noundef 0x3F83559740000000)
  %36 = tail call spir_func float @_Z3madfff(float noundef %35, float noundef %33, float noundef 0xBF907B1A20000000)
  %37 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %33, float noundef 0x3F9DD04AE0000000)
  %38 = tail call spir_func float @_Z3madfff(float noundef %37, float noundef %33, float noundef 0xBFAC10FC60000000)
  %39 = tail call spir_func float @_Z3madfff(float noundef %38, float noundef %33, float noundef 0x3FBC5E6420000000)
  %40 = tail call spir_func float @_Z3madfff(float noundef %39, float noundef %33, float noundef 0xBFD09615E0000000)
  %41 = fmul float %32, %40
  %42 = fcmp oeq float %9, %11
  %43 = fcmp one float %10, 0.000000e+00
  %44 = and i1 %43, %42
  %45 = bitcast float %1 to i32
  %46 = icmp slt i32 %45, 0
  %47 = bitcast float %30 to i32
  %48 = select i1 %44, i32 1061752795, i32 %47
  %49 = select i1 %7, i32 -2147483648, i32 0
  %50 = bitcast float %41 to i32
  %51 = select i1 %44, i32 -1296319186, i32 %50
  %52 = select i1 %7, float 1.000000e+00, float 0.000000e+00
  %53 = and i32 %45, -2147483648
  %54 = xor i32 %53, %48
  %55 = xor i32 %54, %49
  %56 = bitcast i32 %55 to float
  %57 = xor i32 %53, %51
  %58 = xor i32 %57, %49
  %59 = bitcast i32 %58 to float
  %60 = fsub float 2.000000e+00, %52
  %61 = select i1 %46, float %60, float %52
  %62 = fadd float %56, %59
  %63 = fmul float %61, 5.000000e-01
  %64 = tail call spir_func float @_Z3madfff(float noundef %62, float noundef 0x3FD45F3060000000, float noundef %63)
  %65 = fcmp uno float %1, %0
  br i1 %65, label %68, label %66

66:
  %67 = tail call spir_func float @_Z8copysignff(float noundef %64, float noundef %0)
  br label %68

68:
  %69 = phi float [ %67, %66 ], [ 0x7FF8000000000000, %29 ]
  ret float %69
}

define dso_local spir_func float @asin_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp ogt float %2, 5.000000e-01
  br i1 %3, label %4, label %6

4:
  %5 = tail call spir_func float @_Z3madfff(float noundef %2, float noundef -5.000000e-01, float noundef 5.000000e-01)
  br label %8

6:
  %7 = fmul float %0, %0
  br label %8

8:
  %9 = phi float [ 1.000000e+00, %4 ], [ 0.000000e+00, %6 ]
  %10 = phi float [ %5, %4 ], [ %7, %6 ]
  %11 = fadd float %10, 0x3870000000000000
  %12 = tail call spir_func float @_Z12native_rsqrtf(float noundef %11)
  %13 = fmul float %10, %12
  %14 = fneg float %13
  %15 = tail call spir_func float @_Z3madfff(float noundef %14, float noundef %13, float noundef %10)
  %16 = fmul float %12, 5.000000e-01
  %17 = fmul float %15, %16
  %18 = fmul float %13, -2.000000e+00
  %19 = select i1 %3, float %18, float %2
  %20 = fmul float %17, -2.000000e+00
  %21 = select i1 %3, float %20, float 0.000000e+00
  %22 = fadd float %19, %21
  %23 = fmul float %10, %22
  %24 = tail call spir_func float @_Z3madfff(float noundef 0x3FA595C600000000, float noundef %10, float noundef 0x3F98C3E500000000)
  %25 = tail call spir_func float @_Z3madfff(float noundef %24, float noundef %10, float noundef 0x3FA747BB80000000)
  %26 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef %10, float noundef 0x3FB3302040000000)
  %27 = tail call spir_func float @_Z3madfff(float noundef %26, float noundef %10, float noundef 0x3FC5555C80000000)
  %28 = tail call spir_func float @_Z3madfff(float noundef %23, float noundef %27, float noundef %21)
  %29 = tail call spir_func float @_Z3madfff(float noundef %9, float noundef 0x3FF921FB60000000, float noundef %19)
  %30 = tail call spir_func float @_Z3madfff(float noundef %9, float noundef 0xBE6777A5C0000000, float noundef %28)
  %31 = fadd float %29, %30
  %32 = tail call spir_func float @_Z8copysignff(float noundef %31, float noundef %0)
  %33 = fcmp ole float %2, 1.000000e+00
  %34 = select i1 %33, float %32, float 0x7FF8000000000000
  ret float %34
}

declare dso_local spir_func float @_Z8copysignff(float noundef, float noundef)

define dso_local spir_func float @asinpi_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp ogt float %2, 5.000000e-01
  br i1 %3, label %4, label %6

4:
  %5 = tail call spir_func float @_Z3madfff(float noundef %2, float noundef -5.000000e-01, float noundef 5.000000e-01)
  br label %8

6:
  %7 = fmul float %0, %0
  br label %8

8:
  %9 = phi float [ 5.000000e-01, %4 ], [ 0.000000e+00, %6 ]
  %10 = phi float [ %5, %4 ], [ %7, %6 ]
  %11 = fadd float %10, 0x3870000000000000
  %12 = tail call spir_func float @_Z12native_rsqrtf(float noundef %11)
  %13 = fmul float %10, %12
  %14 = fneg float %13
  %15 = tail call spir_func float @_Z3madfff(float noundef %14, float noundef %13, float noundef %10)
  %16 = fmul float %12, 5.000000e-01
  %17 = fmul float %15, %16
  %18 = fmul float %13, -2.000000e+00
  %19 = select i1 %3, float %18, float %2
  %20 = fmul float %17, -2.000000e+00
  %21 = select i1 %3, float %20, float 0.000000e+00
  %22 = fadd float %19, %21
  %23 = fmul float %10, %22
  %24 = tail call spir_func float @_Z3madfff(float noundef 0x3FA595C600000000, float noundef %10, float noundef 0x3F98C3E500000000)
  %25 = tail call spir_func float @_Z3madfff(float noundef %24, float noundef %10, float noundef 0x3FA747BB80000000)
  %26 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef %10, float noundef 0x3FB3302040000000)
  %27 = tail call spir_func float @_Z3madfff(float noundef %26, float noundef %10, float noundef 0x3FC5555C80000000)
  %28 = tail call spir_func float @_Z3madfff(float noundef %23, float noundef %27, float noundef %21)
  %29 = fadd float %19, %28
  %30 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef 0x3FD45F3060000000, float noundef %9)
  %31 = tail call spir_func float @_Z8copysignff(float noundef %30, float noundef %0)
  %32 = fcmp ole float %2, 1.000000e+00
  %33 = select i1 %32, float %31, float 0x7FF8000000000000
  ret float %33
}

define dso_local spir_func float @acos_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp ogt float %2, 5.000000e-01
  br i1 %3, label %4, label %6

4:
  %5 = tail call spir_func float @_Z3madfff(float noundef %2, float noundef -5.000000e-01, float noundef 5.000000e-01)
  br label %8

6:
  %7 = fmul float %0, %0
  br label %8

8:
  %9 = phi float [ 1.000000e+00, %4 ], [ 0.000000e+00, %6 ]
  %10 = phi float [ %5, %4 ], [ %7, %6 ]
  %11 = bitcast float %0 to i32
  %12 = icmp slt i32 %11, 0
  %13 = fadd float %10, 0x3870000000000000
  %14 = tail call spir_func float @_Z12native_rsqrtf(float noundef %13)
  %15 = fmul float %10, %14
  %16 = fneg float %15
  %17 = tail call spir_func float @_Z3madfff(float noundef %16, float noundef %15, float noundef %10)
  %18 = fmul float %14, 5.000000e-01
  %19 = fmul float %17, %18
  %20 = fmul float %15, -2.000000e+00
  %21 = select i1 %3, float %20, float %2
  %22 = fmul float %19, -2.000000e+00
  %23 = select i1 %3, float %22, float 0.000000e+00
  %24 = fadd float %21, %23
  %25 = fmul float %10, %24
  %26 = tail call spir_func float @_Z3madfff(float noundef 0x3FA595C600000000, float noundef %10, float noundef 0x3F98C3E500000000)
  %27 = tail call spir_func float @_Z3madfff(float noundef %26, float noundef %10, float noundef 0x3FA747BB80000000)
  %28 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef %10, float noundef 0x3FB3302040000000)
  %29 = tail call spir_func float @_Z3madfff(float noundef %28, float noundef %10, float noundef 0x3FC5555C80000000)
  %30 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef %29, float noundef %23)
  %31 = fneg float %21
  %32 = bitcast float %31 to i32
  %33 = fneg float %30
  %34 = bitcast float %33 to i32
  %35 = fsub float 1.000000e+00, %9
  %36 = and i32 %11, -2147483648
  %37 = xor i32 %36, %32
  %38 = bitcast i32 %37 to float
  %39 = xor i32 %36, %34
  %40 = bitcast i32 %39 to float
  %41 = fsub float 2.000000e+00, %35
  %42 = select i1 %12, float %41, float %35
  %43 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef 0x3FF921FB60000000, float noundef %38)
  %44 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef 0xBE6777A5C0000000, float noundef %40)
  %45 = fadd float %43, %44
  %46 = tail call float @llvm.fabs.f32(float %45)
  %47 = fcmp ole float %2, 1.000000e+00
  %48 = select i1 %47, float %46, float 0x7FF8000000000000
  ret float %48
}

define dso_local spir_func float @acospi_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp ogt float %2, 5.000000e-01
  br i1 %3, label %4, label %6

4:
  %5 = tail call spir_func float @_Z3madfff(float noundef %2, float noundef -5.000000e-01, float noundef 5.000000e-01)
  br label %8

6:
  %7 = fmul float %0, %0
  br label %8

8:
  %9 = phi float [ 1.000000e+00, %4 ], [ 0.000000e+00, %6 ]
  %10 = phi float [ %5, %4 ], [ %7, %6 ]
  %11 = bitcast float %0 to i32
  %12 = icmp slt i32 %11, 0
  %13 = fadd float %10, 0x3870000000000000
  %14 = tail call spir_func float @_Z12native_rsqrtf(float noundef %13)
  %15 = fmul float %10, %14
  %16 = fneg float %15
  %17 = tail call spir_func float @_Z3madfff(float noundef %16, float noundef %15, float noundef %10)
  %18 = fmul float %14, 5.000000e-01
  %19 = fmul float %17, %18
  %20 = fmul float %15, -2.000000e+00
  %21 = select i1 %3, float %20, float %2
  %22 = fmul float %19, -2.000000e+00
  %23 = select i1 %3, float %22, float 0.000000e+00
  %24 = fadd float %21, %23
  %25 = fmul float %10, %24
  %26 = tail call spir_func float @_Z3madfff(float noundef 0x3FA595C600000000, float noundef %10, float noundef 0x3F98C3E500000000)
  %27 = tail call spir_func float @_Z3madfff(float noundef %26, float noundef %10, float noundef 0x3FA747BB80000000)
  %28 = tail call spir_func float @_Z3madfff(float noundef %27, float noundef %10, float noundef 0x3FB3302040000000)
  %29 = tail call spir_func float @_Z3madfff(float noundef %28, float noundef %10, float noundef 0x3FC5555C80000000)
  %30 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef %29, float noundef %23)
  %31 = fneg float %21
  %32 = bitcast float %31 to i32
  %33 = fneg float %30
  %34 = bitcast float %33 to i32
  %35 = fsub float 1.000000e+00, %9
  %36 = and i32 %11, -2147483648
  %37 = xor i32 %36, %32
  %38 = bitcast i32 %37 to float
  %39 = xor i32 %36, %34
  %40 = bitcast i32 %39 to float
  %41 = fsub float 2.000000e+00, %35
  %42 = select i1 %12, float %41, float %35
  %43 = fadd float %38, %40
  %44 = fmul float %42, 5.000000e-01
  %45 = tail call spir_func float @_Z3madfff(float noundef %43, float noundef 0x3FD45F3060000000, float noundef %44)
  %46 = tail call float @llvm.fabs.f32(float %45)
  %47 = fcmp ole float %2, 1.000000e+00
  %48 = select i1 %47, float %46, float 0x7FF8000000000000
  ret float %48
}

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare dso_local spir_func i32 @_Z3maxii(i32 noundef, i32 noundef)

declare dso_local spir_func float @_Z13native_divideff(float noundef, float noundef)

declare dso_local spir_func float @_Z12native_rsqrtf(float noundef)

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
