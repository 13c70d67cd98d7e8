; tools/compile_library.py compiled this from trigonometry.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @sin_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = bitcast float %2 to i32
  %4 = fcmp ult float %2, 4.096000e+03
  br i1 %4, label %68, label %5

5:
  %6 = lshr i32 %3, 23
  %7 = add nsw i32 %6, -139
  %8 = and i32 %7, 64
  %9 = icmp eq i32 %8, 0
  %10 = select i1 %9, i32 333772, i32 -1454382790
  %11 = select i1 %9, i32 460485152, i32 -1097881178
  %12 = select i1 %9, i32 -1454382790, i32 -301540588
  %13 = select i1 %9, i32 -1097881178, i32 -1396055524
  %14 = select i1 %9, i32 -301540588, i32 -2112884086
  %15 = and i32 %7, 32
  %16 = icmp eq i32 %15, 0
  %17 = select i1 %16, i32 %10, i32 %11
  %18 = select i1 %16, i32 %11, i32 %12
  %19 = select i1 %16, i32 %12, i32 %13
  %20 = select i1 %16, i32 %13, i32 %14
  %21 = and i32 %7, 31
  %22 = xor i32 %21, 31
  %23 = shl i32 %17, %21
  %24 = lshr exact i32 %18, 1
  %25 = lshr i32 %24, %22
  %26 = or i32 %25, %23
  %27 = shl i32 %18, %21
  %28 = lshr exact i32 %19, 1
  %29 = lshr i32 %28, %22
  %30 = or i32 %29, %27
  %31 = shl i32 %19, %21
  %32 = lshr exact i32 %20, 1
  %33 = lshr i32 %32, %22
  %34 = or i32 %33, %31
  %35 = and i32 %3, 8388607
  %36 = or disjoint i32 %35, 8388608
  %37 = mul i32 %34, %36
  %38 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %36, i32 noundef %34)
  %39 = mul i32 %30, %36
  %40 = add i32 %39, %38
  %41 = mul i32 %26, %36
  %42 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %36, i32 noundef %30)
  %43 = add i32 %41, %42
  %44 = icmp ult i32 %40, %38
  %45 = zext i1 %44 to i32
  %46 = add i32 %43, %45
  %47 = tail call i32 @llvm.fshl.i32(i32 %46, i32 %40, i32 2)
  %48 = tail call i32 @llvm.fshl.i32(i32 %40, i32 %37, i32 2)
  %49 = lshr i32 %46, 30
  %50 = lshr i32 %47, 31
  %51 = add nuw nsw i32 %50, %49
  %52 = ashr i32 %47, 8
  %53 = sitofp i32 %52 to float
  %54 = tail call i32 @llvm.fshl.i32(i32 %47, i32 %48, i32 24)
  %55 = lshr i32 %54, 8
  %56 = uitofp nneg i32 %55 to float
  %57 = and i32 %48, 65535
  %58 = uitofp nneg i32 %57 to float
  %59 = fmul float %53, 0x3E70000000000000
  %60 = fmul float %56, 0x3CF0000000000000
  %61 = fadd float %59, %60
  %62 = fsub float %59, %61
  %63 = fadd float %60, %62
  %64 = tail call spir_func float @_Z3madfff(float noundef %58, float noundef 0x3BF0000000000000, float noundef %63)
  %65 = fmul float %64, 0x3FF921FB60000000
  %66 = tail call spir_func float @_Z3madfff(float noundef %61, float noundef 0xBE6777A5C0000000, float noundef %65)
  %67 = fmul float %61, 0x3FF921FB60000000
  br label %80

68:
  %69 = tail call spir_func float @_Z3madfff(float noundef %2, float noundef 0x3FE45F3060000000, float noundef 0x4168000000000000)
  %70 = fadd float %69, 0xC168000000000000
  %71 = bitcast float %69 to i32
  %72 = add i32 %71, -1262485504
  %73 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0xBFF9220000000000, float noundef %2)
  %74 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0x3ED2C00000000000, float noundef %73)
  %75 = fmul float %70, 0xBE51100000000000
  %76 = fadd float %74, %75
  %77 = fsub float %74, %76
  %78 = fadd float %75, %77
  %79 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0xBD868C2340000000, float noundef %78)
  br label %80

80:
  %81 = phi float [ %79, %68 ], [ %66, %5 ]
  %82 = phi float [ %76, %68 ], [ %67, %5 ]
  %83 = phi i32 [ %72, %68 ], [ %51, %5 ]
  %84 = fadd float %81, %82
  %85 = fmul float %84, %84
  %86 = fmul float %84, %85
  %87 = tail call spir_func float @_Z3madfff(float noundef 0xBF2991BF40000000, float noundef %85, float noundef 0x3F81106C60000000)
  %88 = tail call spir_func float @_Z3madfff(float noundef %87, float noundef %85, float noundef 0xBFC5555440000000)
  %89 = tail call spir_func float @_Z3madfff(float noundef %86, float noundef %88, float noundef %81)
  %90 = fadd float %82, %89
  %91 = tail call spir_func float @_Z3madfff(float noundef 0x3EF99E7140000000, float noundef %85, float noundef 0xBF56C0C260000000)
  %92 = tail call spir_func float @_Z3madfff(float noundef %91, float noundef %85, float noundef 0x3FA55554A0000000)
  %93 = tail call spir_func float @_Z3madfff(float noundef %92, float noundef %85, float noundef -5.000000e-01)
  %94 = tail call spir_func float @_Z3madfff(float noundef %85, float noundef %93, float noundef 1.000000e+00)
  %95 = and i32 %83, 1
  %96 = icmp eq i32 %95, 0
  %97 = select i1 %96, float %90, float %94
  %98 = bitcast float %97 to i32
  %99 = shl i32 %83, 30
  %100 = bitcast float %0 to i32
  %101 = xor i32 %99, %100
  %102 = and i32 %101, -2147483648
  %103 = xor i32 %102, %98
  %104 = bitcast i32 %103 to float
  %105 = icmp samesign ult i32 %3, 2139095040
  %106 = select i1 %105, float %104, float 0x7FF8000000000000
  %107 = fcmp olt float %2, 0x3E70000000000000
  %108 = select i1 %107, float %0, float %106
  ret float %108
}

define dso_local spir_func float @cos_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = bitcast float %2 to i32
  %4 = fcmp ult float %2, 4.096000e+03
  br i1 %4, label %68, label %5

5:
  %6 = lshr i32 %3, 23
  %7 = add nsw i32 %6, -139
  %8 = and i32 %7, 64
  %9 = icmp eq i32 %8, 0
  %10 = select i1 %9, i32 333772, i32 -1454382790
  %11 = select i1 %9, i32 460485152, i32 -1097881178
  %12 = select i1 %9, i32 -1454382790, i32 -301540588
  %13 = select i1 %9, i32 -1097881178, i32 -1396055524
  %14 = select i1 %9, i32 -301540588, i32 -2112884086
  %15 = and i32 %7, 32
  %16 = icmp eq i32 %15, 0
  %17 = select i1 %16, i32 %10, i32 %11
  %18 = select i1 %16, i32 %11, i32 %12
  %19 = select i1 %16, i32 %12, i32 %13
  %20 = select i1 %16, i32 %13, i32 %14
  %21 = and i32 %7, 31
  %22 = xor i32 %21, 31
  %23 = shl i32 %17, %21
  %24 = lshr exact i32 %18, 1
  %25 = lshr i32 %24, %22
  %26 = or i32 %25, %23
  %27 = shl i32 %18, %21
  %28 = lshr exact i32 %19, 1
  %29 = lshr i32 %28, %22
  %30 = or i32 %29, %27
  %31 = shl i32 %19, %21
  %32 = lshr exact i32 %20, 1
  %33 = lshr i32 %32, %22
  %34 = or i32 %33, %31
  %35 = and i32 %3, 8388607
  %36 = or disjoint i32 %35, 8388608
  %37 = mul i32 %34, %36
  %38 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %36, i32 noundef %34)
  %39 = mul i32 %30, %36
  %40 = add i32 %39, %38
  %41 = mul i32 %26, %36
  %42 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %36, i32 noundef %30)
  %43 = add i32 %41, %42
  %44 = icmp ult i32 %40, %38
  %45 = zext i1 %44 to i32
  %46 = add i32 %43, %45
  %47 = tail call i32 @llvm.fshl.i32(i32 %46, i32 %40, i32 2)
  %48 = tail call i32 @llvm.fshl.i32(i32 %40, i32 %37, i32 2)
  %49 = lshr i32 %46, 30
  %50 = lshr i32 %47, 31
  %51 = add nuw nsw i32 %50, %49
  %52 = ashr i32 %47, 8
  %53 = sitofp i32 %52 to float
  %54 = tail call i32 @llvm.fshl.i32(i32 %47, i32 %48, i32 24)
  %55 = lshr i32 %54, 8
  %56 = uitofp nneg i32 %55 to float
  %57 = and i32 %48, 65535
  %58 = uitofp nneg i32 %57 to float
  %59 = fmul float %53, 0x3E70000000000000
  %60 = fmul float %56, 0x3CF0000000000000
  %61 = fadd float %59, %60
  %62 = fsub float %59, %61
  %63 = fadd float %60, %62
  %64 = tail call spir_func float @_Z3madfff(float noundef %58, float noundef 0x3BF0000000000000, float noundef %63)
  %65 = fmul float %64, 0x3FF921FB60000000
  %66 = tail call spir_func float @_Z3madfff(float noundef %61, float noundef 0xBE6777A5C0000000, float noundef %65)
  %67 = fmul float %61, 0x3FF921FB60000000
  br label %80

68:
  %69 = tail call spir_func float @_Z3madfff(float noundef %2, float noundef 0x3FE45F3060000000, float noundef 0x4168000000000000)
  %70 = fadd float %69, 0xC168000000000000
  %71 = bitcast float %69 to i32
  %72 = add i32 %71, -1262485504
  %73 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0xBFF9220000000000, float noundef %2)
  %74 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0x3ED2C00000000000, float noundef %73)
  %75 = fmul float %70, 0xBE51100000000000
  %76 = fadd float %74, %75
  %77 = fsub float %74, %76
  %78 = fadd float %75, %77
  %79 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0xBD868C2340000000, float noundef %78)
  br label %80

80:
  %81 = phi float [ %79, %68 ], [ %66, %5 ]
  %82 = phi float [ %76, %68 ], [ %67, %5 ]
  %83 = phi i32 [ %72, %68 ], [ %51, %5 ]
  %84 = fadd float %81, %82
  %85 = fmul float %84, %84
  %86 = fmul float %84, %85
  %87 = tail call spir_func float @_Z3madfff(float noundef 0xBF2991BF40000000, float noundef %85, float noundef 0x3F81106C60000000)
  %88 = tail call spir_func float @_Z3madfff(float noundef %87, float noundef %85, float noundef 0xBFC5555440000000)
  %89 = tail call spir_func float @_Z3madfff(float noundef %86, float noundef %88, float noundef %81)
  %90 = fadd float %82, %89
  %91 = tail call spir_func float @_Z3madfff(float noundef 0x3EF99E7140000000, float noundef %85, float noundef 0xBF56C0C260000000)
  %92 = tail call spir_func float @_Z3madfff(float noundef %91, float noundef %85, float noundef 0x3FA55554A0000000)
  %93 = tail call spir_func float @_Z3madfff(float noundef %92, float noundef %85, float noundef -5.000000e-01)
  %94 = tail call spir_func float @_Z3madfff(float noundef %85, float noundef %93, float noundef 1.000000e+00)
  %95 = and i32 %83, 1
  %96 = icmp eq i32 %95, 0
  %97 = select i1 %96, float %94, float %90
  %98 = bitcast float %97 to i32
  %99 = shl i32 %83, 30
  %100 = add i32 %99, 1073741824
  %101 = and i32 %100, -2147483648
  %102 = xor i32 %101, %98
  %103 = bitcast i32 %102 to float
  %104 = icmp samesign ult i32 %3, 2139095040
  %105 = select i1 %104, float %103, float 0x7FF8000000000000
  ret float %105
}

define dso_local spir_func float @tan_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = bitcast float %2 to i32
  %4 = fcmp ult float %2, 4.096000e+03
  br i1 %4, label %68, label %5

5:
  %6 = lshr i32 %3, 23
  %7 = add nsw i32 %6, -139
  %8 = and i32 %7, 64
  %9 = icmp eq i32 %8, 0
  %10 = select i1 %9, i32 333772, i32 -1454382790
  %11 = select i1 %9, i32 460485152, i32 -1097881178
  %12 = select i1 %9, i32 -1454382790, i32 -301540588
  %13 = select i1 %9, i32 -1097881178, i32 -1396055524
  %14 = select i1 %9, i32 -301540588, i32 -2112884086
  %15 = and i32 %7, 32
  %16 = icmp eq i32 %15, 0
  %17 = select i1 %16, i32 %10, i32 %11
  %18 = select i1 %16, i32 %11, i32 %12
  %19 = select i1 %16, i32 %12, i32 %13
  %20 = select i1 %16, i32 %13, i32 %14
  %21 = and i32 %7, 31
  %22 = xor i32 %21, 31
  %23 = shl i32 %17, %21
  %24 = lshr exact i32 %18, 1
  %25 = lshr i32 %24, %22
  %26 = or i32 %25, %23
  %27 = shl i32 %18, %21
  %28 = lshr exact i32 %19, 1
  %29 = lshr i32 %28, %22
  %30 = or i32 %29, %27
  %31 = shl i32 %19, %21
  %32 = lshr exact i32 %20, 1
  %33 = lshr i32 %32, %22
  %34 = or i32 %33, %31
  %35 = and i32 %3, 8388607
  %36 = or disjoint i32 %35, 8388608
  %37 = mul i32 %34, %36
  %38 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %36, i32 noundef %34)
  %39 = mul i32 %30, %36
  %40 = add i32 %39, %38
  %41 = mul i32 %26, %36
  %42 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %36, i32 noundef %30)
  %43 = add i32 %41, %42
  %44 = icmp ult i32 %40, %38
  %45 = zext i1 %44 to i32
  %46 = add i32 %43, %45
  %47 = tail call i32 @llvm.fshl.i32(i32 %46, i32 %40, i32 2)
  %48 = tail call i32 @llvm.fshl.i32(i32 %40, i32 %37, i32 2)
  %49 = lshr i32 %46, 30
  %50 = lshr i32 %47, 31
  %51 = add nuw nsw i32 %50, %49
  %52 = ashr i32 %47, 8
  %53 = sitofp i32 %52 to float
  %54 = tail call i32 @llvm.fshl.i32(i32 %47, i32 %48, i32 24)
  %55 = lshr i32 %54, 8
  %56 = uitofp nneg i32 %55 to float
  %57 = and i32 %48, 65535
  %58 = uitofp nneg i32 %57 to float
  %59 = fmul float %53, 0x3E70000000000000
  %60 = fmul float %56, 0x3CF0000000000000
  %61 = fadd float %59, %60
  %62 = fsub float %59, %61
  %63 = fadd float %60, %62
  %64 = tail call spir_func float @_Z3madfff(float noundef %58, float noundef 0x3BF0000000000000, float noundef %63)
  %65 = fmul float %64, 0x3FF921FB60000000
  %66 = tail call spir_func float @_Z3madfff(float noundef %61, float noundef 0xBE6777A5C0000000, float noundef %65)
  %67 = fmul float %61, 0x3FF921FB60000000
  br label %80

68:
  %69 = tail call spir_func float @_Z3madfff(float noundef %2, float noundef 0x3FE45F3060000000, float noundef 0x4168000000000000)
  %70 = fadd float %69, 0xC168000000000000
  %71 = bitcast float %69 to i32
  %72 = add i32 %71, -1262485504
  %73 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0xBFF9220000000000, float noundef %2)
  %74 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0x3ED2C00000000000, float noundef %73)
  %75 = fmul float %70, 0xBE51100000000000
  %76 = fadd float %74, %75
  %77 = fsub float %74, %76
  %78 = fadd float %75, %77
  %79 = tail call spir_func float @_Z3madfff(float noundef %70, float noundef 0xBD868C2340000000, float noundef %78)
  br label %80

80:
  %81 = phi float [ %79, %68 ], [ %66, %5 ]
  %82 = phi float [ %76, %68 ], [ %67, %5 ]
  %83 = phi i32 [ %72, %68 ], [ %51, %5 ]
  %84 = fadd float %81, %82
  %85 = fmul float %84, %84
  %86 = fmul float %84, %85
  %87 = tail call spir_func float @_Z3madfff(float noundef 0x3F834D71C0000000, float noundef %85, float noundef 0x3F6905D020000000)
  %88 = tail call spir_func float @_Z3madfff(float noundef %87, float noundef %85, float noundef 0x3F990E9840000000)
  %89 = tail call spir_func float @_Z3madfff(float noundef %88, float noundef %85, float noundef 0x3FAB575260000000)
  %90 = tail call spir_func float @_Z3madfff(float noundef %89, float noundef %85, float noundef 0x3FC112E5E0000000)
  %91 = tail call spir_func float @_Z3madfff(float noundef %90, float noundef %85, float noundef 0x3FD5554DC0000000)
  %92 = tail call spir_func float @_Z3madfff(float noundef %86, float noundef %91, float noundef %81)
  %93 = fadd float %82, %92
  %94 = fsub float %82, %93
  %95 = fadd float %92, %94
  %96 = fadd float %93, %95
  %97 = tail call spir_func float @_Z12native_recipf(float noundef %96)
  %98 = bitcast float %97 to i32
  %99 = and i32 %98, -4096
  %100 = bitcast i32 %99 to float
  %101 = bitcast float %93 to i32
  %102 = and i32 %101, -4096
  %103 = bitcast i32 %102 to float
  %104 = fsub float %93, %103
  %105 = fadd float %95, %104
  %106 = fneg float %100
  %107 = tail call spir_func float @_Z3madfff(float noundef %106, float noundef %103, float noundef 1.000000e+00)
  %108 = tail call spir_func float @_Z3madfff(float noundef %106, float noundef %105, float noundef %107)
  %109 = fmul float %97, %108
  %110 = and i32 %83, 1
  %111 = icmp eq i32 %110, 0
  %112 = fadd float %109, %100
  %113 = fneg float %112
  %114 = select i1 %111, float %93, float %113
  %115 = bitcast float %0 to i32
  %116 = bitcast float %114 to i32
  %117 = and i32 %115, -2147483648
  %118 = xor i32 %117, %116
  %119 = bitcast i32 %118 to float
  %120 = icmp samesign ult i32 %3, 2139095040
  %121 = select i1 %120, float %119, float 0x7FF8000000000000
  %122 = fcmp olt float %2, 0x3E70000000000000
  %123 = select i1 %122, float %0, float %121
  ret float %123
}

define dso_local spir_func float @sincos_f32(float noundef %0, ptr noundef writeonly captures(none) initializes((0, 4)) %1) {
  %3 = tail call float @llvm.fabs.f32(float %0)
  %4 = bitcast float %3 to i32
  %5 = fcmp ult float %3, 4.096000e+03
  br i1 %5, label %69, label %6

6:
  %7 = lshr i32 %4, 23
  %8 = add nsw i32 %7, -139
  %9 = and i32 %8, 64
  %10 = icmp eq i32 %9, 0
  %11 = select i1 %10, i32 333772, i32 -1454382790
  %12 = select i1 %10, i32 460485152, i32 -1097881178
  %13 = select i1 %10, i32 -1454382790, i32 -301540588
  %14 = select i1 %10, i32 -1097881178, i32 -1396055524
  %15 = select i1 %10, i32 -301540588, i32 -2112884086
  %16 = and i32 %8, 32
  %17 = icmp eq i32 %16, 0
  %18 = select i1 %17, i32 %11, i32 %12
  %19 = select i1 %17, i32 %12, i32 %13
  %20 = select i1 %17, i32 %13, i32 %14
  %21 = select i1 %17, i32 %14, i32 %15
  %22 = and i32 %8, 31
  %23 = xor i32 %22, 31
  %24 = shl i32 %18, %22
  %25 = lshr exact i32 %19, 1
  %26 = lshr i32 %25, %23
  %27 = or i32 %26, %24
  %28 = shl i32 %19, %22
  %29 = lshr exact i32 %20, 1
  %30 = lshr i32 %29, %23
  %31 = or i32 %30, %28
  %32 = shl i32 %20, %22
  %33 = lshr exact i32 %21, 1
  %34 = lshr i32 %33, %23
  %35 = or i32 %34, %32
  %36 = and i32 %4, 8388607
  %37 = or disjoint i32 %36, 8388608
  %38 = mul i32 %35, %37
  %39 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %37, i32 noundef %35)
  %40 = mul i32 %31, %37
  %41 = add i32 %40, %39
  %42 = mul i32 %27, %37
  %43 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %37, i32 noundef %31)
  %44 = add i32 %42, %43
  %45 = icmp ult i32 %41, %39
  %46 = zext i1 %45 to i32
  %47 = add i32 %44, %46
  %48 = tail call i32 @llvm.fshl.i32(i32 %47, i32 %41, i32 2)
  %49 = tail call i32 @llvm.fshl.i32(i32 %41, i32 %38, i32 2)
  %50 = lshr i32 %47, 30
  %51 = lshr i32 %48, 31
  %52 = add nuw nsw i32 %51, %50
  %53 = ashr i32 %48, 8
  %54 = sitofp i32 %53 to float
  %55 = tail call i32 @llvm.fshl.i32(i32 %48, i32 %49, i32 24)
  %56 = lshr i32 %55, 8
  %57 = uitofp nneg i32 %56 to float
  %58 = and i32 %49, 65535
  %59 = uitofp nneg i32 %58 to float
  %60 = fmul float %54, 0x3E70000000000000
  %61 = fmul float %57, 0x3CF0000000000000
  %62 = fadd float %60, %61
  %63 = fsub float %60, %62
  %64 = fadd float %61, %63
  %65 = tail call spir_func float @_Z3madfff(float noundef %59, float noundef 0x3BF0000000000000, float noundef %64)
  %66 = fmul float %65, 0x3FF921FB60000000
  %67 = tail call spir_func float @_Z3madfff(float noundef %62, float noundef 0xBE6777A5C0000000, float noundef %66)
  %68 = fmul float %62, 0x3FF921FB60000000
  br label %81

69:
  %70 = tail call spir_func float @_Z3madfff(float noundef %3, float noundef 0x3FE45F3060000000, float noundef 0x4168000000000000)
  %71 = fadd float %70, 0xC168000000000000
  %72 = bitcast float %70 to i32
  %73 = add i32 %72, -1262485504
  %74 = tail call spir_func float @_Z3madfff(float noundef %71, float noundef 0xBFF9220000000000, float noundef %3)
  %75 = tail call spir_func float @_Z3madfff(float noundef %71, float noundef 0x3ED2C00000000000, float noundef %74)
  %76 = fmul float %71, 0xBE51100000000000
  %77 = fadd float %75, %76
  %78 = fsub float %75, %77
  %79 = fadd float %76, %78
  %80 = tail call spir_func float @_Z3madfff(float noundef %71, float noundef 0xBD868C2340000000, float noundef %79)
  br label %81

81:
  %82 = phi float [ %80, %69 ], [ %67, %6 ]
  %83 = phi float [ %77, %69 ], [ %68, %6 ]
  %84 = phi i32 [ %73, %69 ], [ %52, %6 ]
  %85 = fadd float %82, %83
  %86 = fmul float %85, %85
  %87 = fmul float %85, %86
  %88 = tail call spir_func float @_Z3madfff(float noundef 0xBF2991BF40000000, float noundef %86, float noundef 0x3F81106C60000000)
  %89 = tail call spir_func float @_Z3madfff(float noundef %88, float noundef %86, float noundef 0xBFC5555440000000)
  %90 = tail call spir_func float @_Z3madfff(float noundef %87, float noundef %89, float noundef %82)
  %91 = fadd float %83, %90
  %92 = tail call spir_func float @_Z3madfff(float noundef 0x3EF99E7140000000, float noundef %86, float noundef 0xBF56C0C260000000)
  %93 = tail call spir_func float @_Z3madfff(float noundef %92, float noundef %86, float noundef 0x3FA55554A0000000)
  %94 = tail call spir_func float @_Z3madfff(float noundef %93, float noundef %86, float noundef -5.000000e-01)
  %95 = tail call spir_func float @_Z3madfff(float noundef %86, float noundef %94, float noundef 1.000000e+00)
  %96 = and i32 %84, 1
  %97 = icmp eq i32 %96, 0
  %98 = select i1 %97, float %95, float %91
  %99 = bitcast float %98 to i32
  %100 = shl i32 %84, 30
  %101 = add i32 %100, 1073741824
  %102 = and i32 %101, -2147483648
  %103 = xor i32 %102, %99
  %104 = bitcast i32 %103 to float
  %105 = icmp samesign ult i32 %4, 2139095040
  %106 = select i1 %105, float %104, float 0x7FF8000000000000
  store float %106, ptr %1, align 4
  %107 = select i1 %97, float %91, float %95
  %108 = bitcast float %107 to i32
  %109 = bitcast float %0 to i32
  %110 = xor i32 %100, %109
  %111 = and i32 %110, -2147483648
  %112 = xor i32 %111, %108
  %113 = bitcast i32 %112 to float
  %114 = select i1 %105, float %113, float 0x7FF8000000000000
  %115 = fcmp olt float %3, 0x3E70000000000000
  %116 = select i1 %115, float %0, float %114
  ret float %116
}

define dso_local spir_func float @sinpi_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp olt float %2, 0x4170000000000000
  br i1 %3, label %4, label %7

4:
  %5 = fcmp olt float %2, 0x4160000000000000
  br i1 %5, label %6, label %7

6:
  br label %7

7:
  %8 = phi float [ %2, %4 ], [ %2, %6 ], [ 0.000000e+00, %1 ]
  %9 = phi float [ 0.000000e+00, %4 ], [ 0x4160000000000000, %6 ], [ 0x4160000000000000, %1 ]
  %10 = bitcast float %2 to i32
  %11 = fadd float %8, %9
  %12 = bitcast float %11 to i32
  %13 = fsub float %9, %11
  %14 = fadd float %8, %13
  %15 = fmul float %14, 2.000000e+00
  %16 = tail call spir_func float @_Z3madfff(float noundef %15, float noundef 1.000000e+00, float noundef 0x4168000000000000)
  %17 = fadd float %16, 0xC168000000000000
  %18 = bitcast float %16 to i32
  %19 = fsub float %15, %17
  %20 = tail call spir_func float @_Z3madfff(float noundef %19, float noundef 0xBE6777A5C0000000, float noundef -0.000000e+00)
  %21 = fmul float %19, 0x3FF921FB60000000
  %22 = fadd float %20, %21
  %23 = fmul float %22, %22
  %24 = fmul float %22, %23
  %25 = tail call spir_func float @_Z3madfff(float noundef 0xBF2991BF40000000, float noundef %23, float noundef 0x3F81106C60000000)
  %26 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef %23, float noundef 0xBFC5555440000000)
  %27 = tail call spir_func float @_Z3madfff(float noundef %24, float noundef %26, float noundef %20)
  %28 = fadd float %27, %21
  %29 = tail call spir_func float @_Z3madfff(float noundef 0x3EF99E7140000000, float noundef %23, float noundef 0xBF56C0C260000000)
  %30 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %23, float noundef 0x3FA55554A0000000)
  %31 = tail call spir_func float @_Z3madfff(float noundef %30, float noundef %23, float noundef -5.000000e-01)
  %32 = tail call spir_func float @_Z3madfff(float noundef %23, float noundef %31, float noundef 1.000000e+00)
  %33 = and i32 %18, 1
  %34 = icmp eq i32 %33, 0
  %35 = select i1 %34, float %28, float %32
  %36 = bitcast float %35 to i32
  %37 = shl i32 %12, 31
  %38 = shl i32 %18, 30
  %39 = add i32 %37, %38
  %40 = and i32 %39, -2147483648
  %41 = xor i32 %40, %36
  %42 = bitcast i32 %41 to float
  %43 = tail call i1 @llvm.is.fpclass.f32(float %42, i32 96)
  %44 = bitcast float %0 to i32
  %45 = select i1 %43, i32 0, i32 %41
  %46 = and i32 %44, -2147483648
  %47 = xor i32 %45, %46
  %48 = bitcast i32 %47 to float
  %49 = icmp samesign ult i32 %10, 2139095040
  %50 = select i1 %49, float %48, float 0x7FF8000000000000
  ret float %50
}

define dso_local spir_func float @cospi_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp olt float %2, 0x4170000000000000
  br i1 %3, label %4, label %7

4:
  %5 = fcmp olt float %2, 0x4160000000000000
  br i1 %5, label %6, label %7

6:
  br label %7

7:
  %8 = phi float [ %2, %4 ], [ %2, %6 ], [ 0.000000e+00, %1 ]
  %9 = phi float [ 0.000000e+00, %4 ], [ 0x4160000000000000, %6 ], [ 0x4160000000000000, %1 ]
  %10 = bitcast float %2 to i32
  %11 = fadd float %8, %9
  %12 = bitcast float %11 to i32
  %13 = fsub float %9, %11
  %14 = fadd float %8, %13
  %15 = fmul float %14, 2.000000e+00
  %16 = tail call spir_func float @_Z3madfff(float noundef %15, float noundef 1.000000e+00, float noundef 0x4168000000000000)
  %17 = fadd float %16, 0xC168000000000000
  %18 = bitcast float %16 to i32
  %19 = fsub float %15, %17
  %20 = tail call spir_func float @_Z3madfff(float noundef %19, float noundef 0xBE6777A5C0000000, float noundef -0.000000e+00)
  %21 = fmul float %19, 0x3FF921FB60000000
  %22 = fadd float %20, %21
  %23 = fmul float %22, %22
  %24 = fmul float %22, %23
  %25 = tail call spir_func float @_Z3madfff(float noundef 0xBF2991BF40000000, float noundef %23, float noundef 0x3F81106C60000000)
  %26 = tail call spir_func float @_Z3madfff(float noundef %25, float noundef %23, float noundef 0xBFC5555440000000)
  %27 = tail call spir_func float @_Z3madfff(float noundef %24, float noundef %26, float noundef %20)
  %28 = fadd float %27, %21
  %29 = tail call spir_func float @_Z3madfff(float noundef 0x3EF99E7140000000, float noundef %23, float noundef 0xBF56C0C260000000)
  %30 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %23, float noundef 0x3FA55554A0000000)
  %31 = tail call spir_func float @_Z3madfff(float noundef %30, float noundef %23, float noundef -5.000000e-01)
  %32 = tail call spir_func float @_Z3madfff(float noundef %23, float noundef %31, float noundef 1.000000e+00)
  %33 = and i32 %18, 1
  %34 = icmp eq i32 %33, 0
  %35 = select i1 %34, float %32, float %28
  %36 = bitcast float %35 to i32
  %37 = shl i32 %12, 31
  %38 = shl i32 %18, 30
  %39 = add i32 %38, 1073741824
  %40 = add i32 %39, %37
  %41 = and i32 %40, -2147483648
  %42 = xor i32 %41, %36
  %43 = bitcast i32 %42 to float
  %44 = tail call i1 @llvm.is.fpclass.f32(float %43, i32 96)
  %45 = select i1 %44, float 0.000000e+00, float %43
  %46 = icmp samesign ult i32 %10, 2139095040
  %47 = select i1 %46, float %45, float 0x7FF8000000000000
  ret float %47
}

define dso_local spir_func float @tanpi_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp olt float %2, 0x4170000000000000
  br i1 %3, label %4, label %7

4:
  %5 = fcmp olt float %2, 0x4160000000000000
  br i1 %5, label %6, label %7

6:
  br label %7

7:
  %8 = phi float [ %2, %4 ], [ %2, %6 ], [ 0.000000e+00, %1 ]
  %9 = phi float [ 0.000000e+00, %4 ], [ 0x4160000000000000, %6 ], [ 0x4160000000000000, %1 ]
  %10 = fadd float %8, %9
  %11 = bitcast float %10 to i32
  %12 = fsub float %9, %10
  %13 = fadd float %8, %12
  %14 = fmul float %13, 2.000000e+00
  %15 = tail call spir_func float @_Z3madfff(float noundef %14, float noundef 1.000000e+00, float noundef 0x4168000000000000)
  %16 = fadd float %15, 0xC168000000000000
  %17 = bitcast float %15 to i32
  %18 = fsub float %14, %16
  %19 = tail call spir_func float @_Z3madfff(float noundef %18, float noundef 0xBE6777A5C0000000, float noundef -0.000000e+00)
  %20 = fmul float %18, 0x3FF921FB60000000
  %21 = and i32 %17, 1
  %22 = icmp eq i32 %21, 0
  %23 = select i1 %22, i32 0, i32 2139095040
  %24 = shl i32 %11, 31
  %25 = shl i32 %17, 30
  %26 = add i32 %24, %25
  %27 = and i32 %26, -2147483648
  %28 = or disjoint i32 %27, %23
  %29 = bitcast i32 %28 to float
  %30 = fcmp oeq float %20, 0.000000e+00
  br i1 %30, label %61, label %31

31:
  %32 = fadd float %19, %20
  %33 = fmul float %32, %32
  %34 = fmul float %32, %33
  %35 = tail call spir_func float @_Z3madfff(float noundef 0x3F834D71C0000000, float noundef %33, float noundef 0x3F6905D020000000)
  %36 = tail call spir_func float @_Z3madfff(float noundef %35, float noundef %33, float noundef 0x3F990E9840000000)
  %37 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %33, float noundef 0x3FAB575260000000)
  %38 = tail call spir_func float @_Z3madfff(float noundef %37, float noundef %33, float noundef 0x3FC112E5E0000000)
  %39 = tail call spir_func float @_Z3madfff(float noundef %38, float noundef %33, float noundef 0x3FD5554DC0000000)
  %40 = tail call spir_func float @_Z3madfff(float noundef %34, float noundef %39, float noundef %19)
  %41 = fadd float %20, %40
  %42 = fsub float %20, %41
  %43 = fadd float %40, %42
  %44 = fadd float %41, %43
  %45 = tail call spir_func float @_Z12native_recipf(float noundef %44)
  %46 = bitcast float %45 to i32
  %47 = and i32 %46, -4096
  %48 = bitcast i32 %47 to float
  %49 = bitcast float %41 to i32
  %50 = and i32 %49, -4096
  %51 = bitcast i32 %50 to float
  %52 = fsub float %41, %51
  %53 = fadd float %43, %52
  %54 = fneg float %48
  %55 = tail call spir_func float @_Z3madfff(float noundef %54, float noundef %51, float noundef 1.000000e+00)
  %56 = tail call spir_func float @_Z3madfff(float noundef %54, float noundef %53, float noundef %55)
  br i1 %22, label %61, label %57

57:
  %58 = fmul float %45, %56
  %59 = fadd float %58, %48
  %60 = fneg float %59
  br label %61

61:
  %62 = phi float [ %29, %7 ], [ %60, %57 ], [ %41, %31 ]
  %63 = bitcast float %2 to i32
  %64 = bitcast float %0 to i32
  %65 = bitcast float %62 to i32
  %66 = and i32 %64, -2147483648
  %67 = xor i32 %66, %65
  %68 = bitcast i32 %67 to float
  %69 = icmp samesign ult i32 %63, 2139095040
  %70 = select i1 %69, float %68, float 0x7FF8000000000000
  ret float %70
}

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

declare dso_local spir_func i32 @_Z6mul_hijj(i32 noundef, i32 noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare float @llvm.fabs.f32(float)

declare i32 @llvm.fshl.i32(i32, i32, i32)

declare i1 @llvm.is.fpclass.f32(float, i32 immarg)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
