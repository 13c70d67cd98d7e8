; tools/compile_library.py compiled this from powers.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @powr_f32(float noundef %0, float noundef %1) {
  %3 = tail call float @llvm.fabs.f32(float %0)
  %4 = bitcast float %3 to i32
  %5 = icmp samesign ult i32 %4, 8388608
  %6 = or disjoint i32 %4, 1065353216
  %7 = bitcast i32 %6 to float
  %8 = fadd float %7, -1.000000e+00
  %9 = select i1 %5, i32 -126, i32 0
  %10 = select i1 %5, float %8, float %3
  %11 = bitcast float %10 to i32
  %12 = add i32 %11, -1060439283
  %13 = ashr i32 %12, 23
  %14 = add nsw i32 %13, %9
  %15 = and i32 %12, 8388607
  %16 = add nuw nsw i32 %15, 1060439283
  %17 = bitcast i32 %16 to float
  %18 = fadd float %17, -1.000000e+00
  %19 = bitcast float %18 to i32
  %20 = and i32 %19, -4096
  %21 = bitcast i32 %20 to float
  %22 = sitofp i32 %14 to float
  %23 = fadd float %18, 2.000000e+00
  %24 = tail call spir_func float @_Z12native_recipf(float noundef %23)
  %25 = fmul float %18, %24
  %26 = bitcast float %25 to i32
  %27 = and i32 %26, -4096
  %28 = bitcast i32 %27 to float
  %29 = fneg float %28
  %30 = fsub float %18, %21
  %31 = fmul float %28, 2.000000e+00
  %32 = fsub float %18, %31
  %33 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %21, float noundef %32)
  %34 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %30, float noundef %33)
  %35 = fmul float %24, %34
  %36 = fadd float %35, %28
  %37 = fmul float %36, %36
  %38 = fmul float %28, %28
  %39 = fmul float %38, 0x3FE5555560000000
  %40 = bitcast float %39 to i32
  %41 = and i32 %40, -4096
  %42 = bitcast i32 %41 to float
  %43 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef -1.500000e+00, float noundef %38)
  %44 = fmul float %43, 0x3FE5555560000000
  %45 = fmul float %36, %37
  %46 = fmul float %37, %45
  %47 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %37, float noundef 0x3FD2452780000000)
  %48 = tail call spir_func float @_Z3madfff(float noundef %47, float noundef %37, float noundef 0x3FD999A000000000)
  %49 = fmul float %48, %46
  %50 = tail call spir_func float @_Z3madfff(float noundef %44, float noundef %28, float noundef %49)
  %51 = fmul float %35, 2.000000e+00
  %52 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %28, float noundef 1.000000e+00)
  %53 = tail call spir_func float @_Z3madfff(float noundef %51, float noundef %52, float noundef %50)
  %54 = fmul float %28, %42
  %55 = fadd float %31, %54
  %56 = fsub float %31, %55
  %57 = fadd float %54, %56
  %58 = fmul float %22, 0x3FE62E4000000000
  %59 = fadd float %58, %55
  %60 = fsub float %58, %59
  %61 = fadd float %55, %60
  %62 = fadd float %53, %57
  %63 = tail call spir_func float @_Z3madfff(float noundef %22, float noundef 0x3EB7F7D1C0000000, float noundef %62)
  %64 = fadd float %63, %61
  %65 = icmp eq i32 %4, 0
  %66 = select i1 %65, float 0xFFF0000000000000, float %3
  %67 = add nsw i32 %4, -1
  %68 = icmp ult i32 %67, 2139095039
  %69 = select i1 %68, float %59, float %66
  %70 = fmul float %1, %69
  %71 = bitcast float %1 to i32
  %72 = and i32 %71, -4096
  %73 = bitcast i32 %72 to float
  %74 = fsub float %1, %73
  %75 = bitcast float %59 to i32
  %76 = and i32 %75, -4096
  %77 = bitcast i32 %76 to float
  %78 = fsub float %59, %77
  %79 = fadd float %64, %78
  %80 = fmul float %73, %77
  %81 = fmul float %1, %79
  %82 = tail call spir_func float @_Z3madfff(float noundef %74, float noundef %77, float noundef %81)
  %83 = fadd float %82, %80
  %84 = tail call spir_func float @_Z3madfff(float noundef %83, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %85 = fadd float %84, 0xC168000000000000
  %86 = bitcast float %84 to i32
  %87 = add i32 %86, -1262485504
  %88 = tail call spir_func float @_Z3madfff(float noundef %85, float noundef 0xBFE62E4000000000, float noundef %80)
  %89 = tail call spir_func float @_Z3madfff(float noundef %85, float noundef 0xBEB7F7D1C0000000, float noundef %82)
  %90 = fadd float %88, %89
  %91 = fmul float %90, %90
  %92 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %90, float noundef 0x3F56D3A660000000)
  %93 = tail call spir_func float @_Z3madfff(float noundef %92, float noundef %90, float noundef 0x3F81112D40000000)
  %94 = tail call spir_func float @_Z3madfff(float noundef %93, float noundef %90, float noundef 0x3FA5554F80000000)
  %95 = tail call spir_func float @_Z3madfff(float noundef %94, float noundef %90, float noundef 0x3FC5555540000000)
  %96 = tail call spir_func float @_Z3madfff(float noundef %95, float noundef %90, float noundef 5.000000e-01)
  %97 = tail call spir_func float @_Z3madfff(float noundef %91, float noundef %96, float noundef %89)
  %98 = fadd float %88, %97
  %99 = fadd float %98, 1.000000e+00
  %100 = ashr i32 %87, 1
  %101 = shl i32 %100, 23
  %102 = add i32 %101, 1065353216
  %103 = bitcast i32 %102 to float
  %104 = fmul float %99, %103
  %105 = sub i32 %86, %100
  %106 = shl i32 %105, 23
  %107 = add i32 %106, 1065353216
  %108 = bitcast i32 %107 to float
  %109 = fmul float %104, %108
  %110 = fcmp ole float %70, 1.280000e+02
  %111 = fmul float %70, 0x7FF0000000000000
  %112 = select i1 %110, float %109, float %111
  %113 = fcmp olt float %70, -1.280000e+02
  %114 = select i1 %113, float 0.000000e+00, float %112
  %115 = bitcast float %0 to i32
  %116 = icmp ugt i32 %115, -2147483648
  %117 = select i1 %116, float 0x7FF8000000000000, float %114
  ret float %117
}

define dso_local spir_func float @pow_f32(float noundef %0, float noundef %1) {
  %3 = tail call float @llvm.fabs.f32(float %0)
  %4 = bitcast float %3 to i32
  %5 = icmp samesign ult i32 %4, 8388608
  %6 = or disjoint i32 %4, 1065353216
  %7 = bitcast i32 %6 to float
  %8 = fadd float %7, -1.000000e+00
  %9 = select i1 %5, i32 -126, i32 0
  %10 = select i1 %5, float %8, float %3
  %11 = bitcast float %10 to i32
  %12 = add i32 %11, -1060439283
  %13 = ashr i32 %12, 23
  %14 = add nsw i32 %13, %9
  %15 = and i32 %12, 8388607
  %16 = add nuw nsw i32 %15, 1060439283
  %17 = bitcast i32 %16 to float
  %18 = fadd float %17, -1.000000e+00
  %19 = bitcast float %18 to i32
  %20 = and i32 %19, -4096
  %21 = bitcast i32 %20 to float
  %22 = sitofp i32 %14 to float
  %23 = fadd float %18, 2.000000e+00
  %24 = tail call spir_func float @_Z12native_recipf(float noundef %23)
  %25 = fmul float %18, %24
  %26 = bitcast float %25 to i32
  %27 = and i32 %26, -4096
  %28 = bitcast i32 %27 to float
  %29 = fneg float %28
  %30 = fsub float %18, %21
  %31 = fmul float %28, 2.000000e+00
  %32 = fsub float %18, %31
  %33 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %21, float noundef %32)
  %34 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef %30, float noundef %33)
  %35 = fmul float %24, %34
  %36 = fadd float %35, %28
  %37 = fmul float %36, %36
  %38 = fmul float %28, %28
  %39 = fmul float %38, 0x3FE5555560000000
  %40 = bitcast float %39 to i32
  %41 = and i32 %40, -4096
  %42 = bitcast i32 %41 to float
  %43 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef -1.500000e+00, float noundef %38)
  %44 = fmul float %43, 0x3FE5555560000000
  %45 = fmul float %36, %37
  %46 = fmul float %37, %45
  %47 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %37, float noundef 0x3FD2452780000000)
  %48 = tail call spir_func float @_Z3madfff(float noundef %47, float noundef %37, float noundef 0x3FD999A000000000)
  %49 = fmul float %48, %46
  %50 = tail call spir_func float @_Z3madfff(float noundef %44, float noundef %28, float noundef %49)
  %51 = fmul float %35, 2.000000e+00
  %52 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %28, float noundef 1.000000e+00)
  %53 = tail call spir_func float @_Z3madfff(float noundef %51, float noundef %52, float noundef %50)
  %54 = fmul float %28, %42
  %55 = fadd float %31, %54
  %56 = fsub float %31, %55
  %57 = fadd float %54, %56
  %58 = fmul float %22, 0x3FE62E4000000000
  %59 = fadd float %58, %55
  %60 = fsub float %58, %59
  %61 = fadd float %55, %60
  %62 = fadd float %53, %57
  %63 = tail call spir_func float @_Z3madfff(float noundef %22, float noundef 0x3EB7F7D1C0000000, float noundef %62)
  %64 = fadd float %63, %61
  %65 = icmp eq i32 %4, 0
  %66 = select i1 %65, float 0xFFF0000000000000, float %3
  %67 = add nsw i32 %4, -1
  %68 = icmp ult i32 %67, 2139095039
  %69 = select i1 %68, float %59, float %66
  %70 = fmul float %1, %69
  %71 = bitcast float %1 to i32
  %72 = and i32 %71, -4096
  %73 = bitcast i32 %72 to float
  %74 = fsub float %1, %73
  %75 = bitcast float %59 to i32
  %76 = and i32 %75, -4096
  %77 = bitcast i32 %76 to float
  %78 = fsub float %59, %77
  %79 = fadd float %64, %78
  %80 = fmul float %73, %77
  %81 = fmul float %1, %79
  %82 = tail call spir_func float @_Z3madfff(float noundef %74, float noundef %77, float noundef %81)
  %83 = fadd float %82, %80
  %84 = tail call spir_func float @_Z3madfff(float noundef %83, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %85 = fadd float %84, 0xC168000000000000
  %86 = bitcast float %84 to i32
  %87 = add i32 %86, -1262485504
  %88 = tail call spir_func float @_Z3madfff(float noundef %85, float noundef 0xBFE62E4000000000, float noundef %80)
  %89 = tail call spir_func float @_Z3madfff(float noundef %85, float noundef 0xBEB7F7D1C0000000, float noundef %82)
  %90 = fadd float %88, %89
  %91 = fmul float %90, %90
  %92 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %90, float noundef 0x3F56D3A660000000)
  %93 = tail call spir_func float @_Z3madfff(float noundef %92, float noundef %90, float noundef 0x3F81112D40000000)
  %94 = tail call spir_func float @_Z3madfff(float noundef %93, float noundef %90, float noundef 0x3FA5554F80000000)
  %95 = tail call spir_func float @_Z3madfff(float noundef %94, float noundef %90, float noundef 0x3FC5555540000000)
  %96 = tail call spir_func float @_Z3madfff(float noundef %95, float noundef %90, float noundef 5.000000e-01)
  %97 = tail call spir_func float @_Z3madfff(float noundef %91, float noundef %96, float noundef %89)
  %98 = fadd float %88, %97
  %99 = fadd float %98, 1.000000e+00
  %100 = ashr i32 %87, 1
  %101 = shl i32 %100, 23
  %102 = add i32 %101, 1065353216
  %103 = bitcast i32 %102 to float
  %104 = fmul float %99, %103
  %105 = sub i32 %86, %100
  %106 = shl i32 %105, 23
  %107 = add i32 %106, 1065353216
  %108 = bitcast i32 %107 to float
  %109 = fmul float %104, %108
  %110 = fcmp ole float %70, 1.280000e+02
  %111 = fmul float %70, 0x7FF0000000000000
  %112 = select i1 %110, float %109, float %111
  %113 = fcmp olt float %70, -1.280000e+02
  %114 = select i1 %113, float 0.000000e+00, float %112
  %115 = fcmp uno float %114, 0.000000e+00
  %116 = fcmp ord float %1, %0
  %117 = and i1 %116, %115
  %118 = fcmp oeq float %0, 1.000000e+00
  %119 = or i1 %118, %117
  %120 = fcmp oeq float %1, 0.000000e+00
  %121 = or i1 %120, %119
  %122 = tail call float @llvm.fabs.f32(float %1)
  %123 = fcmp olt float %122, 0x4170000000000000
  br i1 %123, label %124, label %127

124:
  %125 = fcmp olt float %122, 0x4160000000000000
  br i1 %125, label %126, label %127

126:
  br label %127

127:
  %128 = phi float [ %122, %124 ], [ %122, %126 ], [ 0.000000e+00, %2 ]
  %129 = phi float [ 0.000000e+00, %124 ], [ 0x4160000000000000, %126 ], [ 0x4160000000000000, %2 ]
  %130 = fadd float %128, %129
  %131 = fsub float %130, %129
  %132 = bitcast float %130 to i32
  %133 = bitcast float %0 to i32
  %134 = icmp ugt i32 %133, -2147483648
  br i1 %134, label %135, label %139

135:
  %136 = icmp samesign ult i32 %4, 2139095040
  %137 = fcmp une float %131, %128
  %138 = and i1 %136, %137
  br i1 %138, label %151, label %139

139:
  %140 = fcmp oeq float %131, %128
  %141 = and i32 %132, 1
  %142 = icmp ne i32 %141, 0
  %143 = icmp slt i32 %133, 0
  %144 = and i1 %143, %140
  %145 = and i1 %144, %142
  %146 = bitcast float %114 to i32
  %147 = select i1 %121, i32 1065353216, i32 %146
  %148 = select i1 %145, i32 -2147483648, i32 0
  %149 = xor i32 %148, %147
  %150 = bitcast i32 %149 to float
  br label %151

151:
  %152 = phi float [ %150, %139 ], [ 0x7FF8000000000000, %135 ]
  ret float %152
}

define dso_local spir_func float @pown_f32(float noundef %0, i32 noundef %1) {
  %3 = and i32 %1, -256
  %4 = sitofp i32 %3 to float
  %5 = and i32 %1, 255
  %6 = uitofp nneg i32 %5 to float
  %7 = fadd float %4, %6
  %8 = fsub float %4, %7
  %9 = fadd float %8, %6
  %10 = tail call float @llvm.fabs.f32(float %0)
  %11 = bitcast float %10 to i32
  %12 = icmp samesign ult i32 %11, 8388608
  %13 = or disjoint i32 %11, 1065353216
  %14 = bitcast i32 %13 to float
  %15 = fadd float %14, -1.000000e+00
  %16 = select i1 %12, i32 -126, i32 0
  %17 = select i1 %12, float %15, float %10
  %18 = bitcast float %17 to i32
  %19 = add i32 %18, -1060439283
  %20 = ashr i32 %19, 23
  %21 = add nsw i32 %20, %16
  %22 = and i32 %19, 8388607
  %23 = add nuw nsw i32 %22, 1060439283
  %24 = bitcast i32 %23 to float
  %25 = fadd float %24, -1.000000e+00
  %26 = bitcast float %25 to i32
  %27 = and i32 %26, -4096
  %28 = bitcast i32 %27 to float
  %29 = sitofp i32 %21 to float
  %30 = fadd float %25, 2.000000e+00
  %31 = tail call spir_func float @_Z12native_recipf(float noundef %30)
  %32 = fmul float %25, %31
  %33 = bitcast float %32 to i32
  %34 = and i32 %33, -4096
  %35 = bitcast i32 %34 to float
  %36 = fneg float %35
  %37 = fsub float %25, %28
  %38 = fmul float %35, 2.000000e+00
  %39 = fsub float %25, %38
  %40 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %28, float noundef %39)
  %41 = tail call spir_func float @_Z3madfff(float noundef %36, float noundef %37, float noundef %40)
  %42 = fmul float %31, %41
  %43 = fadd float %42, %35
  %44 = fmul float %43, %43
  %45 = fmul float %35, %35
  %46 = fmul float %45, 0x3FE5555560000000
  %47 = bitcast float %46 to i32
  %48 = and i32 %47, -4096
  %49 = bitcast i32 %48 to float
  %50 = tail call spir_func float @_Z3madfff(float noundef %49, float noundef -1.500000e+00, float noundef %45)
  %51 = fmul float %50, 0x3FE5555560000000
  %52 = fmul float %43, %44
  %53 = fmul float %44, %52
  %54 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %44, float noundef 0x3FD2452780000000)
  %55 = tail call spir_func float @_Z3madfff(float noundef %54, float noundef %44, float noundef 0x3FD999A000000000)
  %56 = fmul float %55, %53
  %57 = tail call spir_func float @_Z3madfff(float noundef %51, float noundef %35, float noundef %56)
  %58 = fmul float %42, 2.000000e+00
  %59 = tail call spir_func float @_Z3madfff(float noundef %43, float noundef %35, float noundef 1.000000e+00)
  %60 = tail call spir_func float @_Z3madfff(float noundef %58, float noundef %59, float noundef %57)
  %61 = fmul float %35, %49
  %62 = fadd float %38, %61
  %63 = fsub float %38, %62
  %64 = fadd float %61, %63
  %65 = fmul float %29, 0x3FE62E4000000000
  %66 = fadd float %65, %62
  %67 = fsub float %65, %66
  %68 = fadd float %62, %67
  %69 = fadd float %60, %64
  %70 = tail call spir_func float @_Z3madfff(float noundef %29, float noundef 0x3EB7F7D1C0000000, float noundef %69)
  %71 = fadd float %70, %68
  %72 = bitcast float %7 to i32
  %73 = and i32 %72, -4096
  %74 = bitcast i32 %73 to float
  %75 = fsub float %7, %74
  %76 = fadd float %9, %75
  %77 = bitcast float %66 to i32
  %78 = and i32 %77, -4096
  %79 = bitcast i32 %78 to float
  %80 = fsub float %66, %79
  %81 = fadd float %71, %80
  %82 = fmul float %74, %79
  %83 = fadd float %7, %9
  %84 = fmul float %83, %81
  %85 = tail call spir_func float @_Z3madfff(float noundef %76, float noundef %79, float noundef %84)
  %86 = fadd float %85, %82
  %87 = tail call spir_func float @_Z3madfff(float noundef %86, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %88 = fadd float %87, 0xC168000000000000
  %89 = tail call spir_func float @_Z3madfff(float noundef %88, float noundef 0xBFE62E4000000000, float noundef %82)
  %90 = tail call spir_func float @_Z3madfff(float noundef %88, float noundef 0xBEB7F7D1C0000000, float noundef %85)
  %91 = fadd float %89, %90
  %92 = fmul float %91, %91
  %93 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %91, float noundef 0x3F56D3A660000000)
  %94 = tail call spir_func float @_Z3madfff(float noundef %93, float noundef %91, float noundef 0x3F81112D40000000)
  %95 = tail call spir_func float @_Z3madfff(float noundef %94, float noundef %91, float noundef 0x3FA5554F80000000)
  %96 = tail call spir_func float @_Z3madfff(float noundef %95, float noundef %91, float noundef 0x3FC5555540000000)
  %97 = tail call spir_func float @_Z3madfff(float noundef %96, float noundef %91, float noundef 5.000000e-01)
  %98 = tail call spir_func float @_Z3madfff(float noundef %92, float noundef %97, float noundef %90)
  %99 = icmp eq i32 %1, 0
  br i1 %99, label %135, label %100

100:
  %101 = add nsw i32 %11, -1
  %102 = icmp ult i32 %101, 2139095039
  %103 = icmp eq i32 %11, 0
  %104 = select i1 %103, float 0xFFF0000000000000, float %10
  %105 = select i1 %102, float %66, float %104
  %106 = fmul float %7, %105
  %107 = fcmp olt float %106, -1.280000e+02
  %108 = fcmp ole float %106, 1.280000e+02
  %109 = fadd float %89, %98
  %110 = fadd float %109, 1.000000e+00
  %111 = bitcast float %87 to i32
  %112 = add i32 %111, -1262485504
  %113 = ashr i32 %112, 1
  %114 = shl i32 %113, 23
  %115 = add i32 %114, 1065353216
  %116 = bitcast i32 %115 to float
  %117 = fmul float %110, %116
  %118 = sub i32 %111, %113
  %119 = shl i32 %118, 23
  %120 = add i32 %119, 1065353216
  %121 = bitcast i32 %120 to float
  %122 = fmul float %117, %121
  %123 = fmul float %106, 0x7FF0000000000000
  %124 = select i1 %108, float %122, float %123
  %125 = select i1 %107, float 0.000000e+00, float %124
  %126 = bitcast float %0 to i32
  %127 = icmp slt i32 %126, 0
  %128 = and i32 %1, 1
  %129 = icmp ne i32 %128, 0
  %130 = and i1 %127, %129
  %131 = bitcast float %125 to i32
  %132 = select i1 %130, i32 -2147483648, i32 0
  %133 = xor i32 %132, %131
  %134 = bitcast i32 %133 to float
  br label %135

135:
  %136 = phi float [ %134, %100 ], [ 1.000000e+00, %2 ]
  ret float %136
}

define dso_local spir_func float @rootn_f32(float noundef %0, i32 noundef %1) {
  %3 = sitofp i32 %1 to float
  %4 = tail call spir_func float @_Z12native_recipf(float noundef %3)
  %5 = bitcast float %4 to i32
  %6 = and i32 %5, -4096
  %7 = bitcast i32 %6 to float
  %8 = bitcast float %3 to i32
  %9 = and i32 %8, -4096
  %10 = bitcast i32 %9 to float
  %11 = fsub float %3, %10
  %12 = fneg float %7
  %13 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef %10, float noundef 1.000000e+00)
  %14 = tail call spir_func float @_Z3madfff(float noundef %12, float noundef %11, float noundef %13)
  %15 = fmul float %4, %14
  %16 = tail call float @llvm.fabs.f32(float %0)
  %17 = bitcast float %16 to i32
  %18 = icmp samesign ult i32 %17, 8388608
  %19 = or disjoint i32 %17, 1065353216
  %20 = bitcast i32 %19 to float
  %21 = fadd float %20, -1.000000e+00
  %22 = select i1 %18, i32 -126, i32 0
  %23 = select i1 %18, float %21, float %16
  %24 = bitcast float %23 to i32
  %25 = add i32 %24, -1060439283
  %26 = ashr i32 %25, 23
  %27 = add nsw i32 %26, %22
  %28 = and i32 %25, 8388607
  %29 = add nuw nsw i32 %28, 1060439283
  %30 = bitcast i32 %29 to float
  %31 = fadd float %30, -1.000000e+00
  %32 = bitcast float %31 to i32
  %33 = and i32 %32, -4096
  %34 = bitcast i32 %33 to float
  %35 = sitofp i32 %27 to float
  %36 = fadd float %31, 2.000000e+00
  %37 = tail call spir_func float @_Z12native_recipf(float noundef %36)
  %38 = fmul float %31, %37
  %39 = bitcast float %38 to i32
  %40 = and i32 %39, -4096
  %41 = bitcast i32 %40 to float
  %42 = fneg float %41
  %43 = fsub float %31, %34
  %44 = fmul float %41, 2.000000e+00
  %45 = fsub float %31, %44
  %46 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef %34, float noundef %45)
  %47 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef %43, float noundef %46)
  %48 = fmul float %37, %47
  %49 = fadd float %48, %41
  %50 = fmul float %49, %49
  %51 = fmul float %41, %41
  %52 = fmul float %51, 0x3FE5555560000000
  %53 = bitcast float %52 to i32
  %54 = and i32 %53, -4096
  %55 = bitcast i32 %54 to float
  %56 = tail call spir_func float @_Z3madfff(float noundef %55, float noundef -1.500000e+00, float noundef %51)
  %57 = fmul float %56, 0x3FE5555560000000
  %58 = fmul float %49, %50
  %59 = fmul float %50, %58
  %60 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %50, float noundef 0x3FD2452780000000)
  %61 = tail call spir_func float @_Z3madfff(float noundef %60, float noundef %50, float noundef 0x3FD999A000000000)
  %62 = fmul float %61, %59
  %63 = tail call spir_func float @_Z3madfff(float noundef %57, float noundef %41, float noundef %62)
  %64 = fmul float %48, 2.000000e+00
  %65 = tail call spir_func float @_Z3madfff(float noundef %49, float noundef %41, float noundef 1.000000e+00)
  %66 = tail call spir_func float @_Z3madfff(float noundef %64, float noundef %65, float noundef %63)
  %67 = fmul float %41, %55
  %68 = fadd float %44, %67
  %69 = fsub float %44, %68
  %70 = fadd float %67, %69
  %71 = fmul float %35, 0x3FE62E4000000000
  %72 = fadd float %71, %68
  %73 = fsub float %71, %72
  %74 = fadd float %68, %73
  %75 = fadd float %66, %70
  %76 = tail call spir_func float @_Z3madfff(float noundef %35, float noundef 0x3EB7F7D1C0000000, float noundef %75)
  %77 = fadd float %76, %74
  %78 = icmp eq i32 %17, 0
  %79 = select i1 %78, float 0xFFF0000000000000, float %16
  %80 = add nsw i32 %17, -1
  %81 = icmp ult i32 %80, 2139095039
  %82 = select i1 %81, float %72, float %79
  %83 = fmul float %82, %7
  %84 = fsub float %7, %7
  %85 = fadd float %15, %84
  %86 = bitcast float %72 to i32
  %87 = and i32 %86, -4096
  %88 = bitcast i32 %87 to float
  %89 = fsub float %72, %88
  %90 = fadd float %77, %89
  %91 = fmul float %7, %88
  %92 = fadd float %15, %7
  %93 = fmul float %92, %90
  %94 = tail call spir_func float @_Z3madfff(float noundef %85, float noundef %88, float noundef %93)
  %95 = fadd float %94, %91
  %96 = tail call spir_func float @_Z3madfff(float noundef %95, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %97 = fadd float %96, 0xC168000000000000
  %98 = bitcast float %96 to i32
  %99 = add i32 %98, -1262485504
  %100 = tail call spir_func float @_Z3madfff(float noundef %97, float noundef 0xBFE62E4000000000, float noundef %91)
  %101 = tail call spir_func float @_Z3madfff(float noundef %97, float noundef 0xBEB7F7D1C0000000, float noundef %94)
  %102 = fadd float %100, %101
  %103 = fmul float %102, %102
  %104 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %102, float noundef 0x3F56D3A660000000)
  %105 = tail call spir_func float @_Z3madfff(float noundef %104, float noundef %102, float noundef 0x3F81112D40000000)
  %106 = tail call spir_func float @_Z3madfff(float noundef %105, float noundef %102, float noundef 0x3FA5554F80000000)
  %107 = tail call spir_func float @_Z3madfff(float noundef %106, float noundef %102, float noundef 0x3FC5555540000000)
  %108 = tail call spir_func float @_Z3madfff(float noundef %107, float noundef %102, float noundef 5.000000e-01)
  %109 = tail call spir_func float @_Z3madfff(float noundef %103, float noundef %108, float noundef %101)
  %110 = fadd float %100, %109
  %111 = fadd float %110, 1.000000e+00
  %112 = ashr i32 %99, 1
  %113 = shl i32 %112, 23
  %114 = add i32 %113, 1065353216
  %115 = bitcast i32 %114 to float
  %116 = fmul float %111, %115
  %117 = sub i32 %98, %112
  %118 = shl i32 %117, 23
  %119 = add i32 %118, 1065353216
  %120 = bitcast i32 %119 to float
  %121 = fmul float %116, %120
  %122 = fcmp ole float %83, 1.280000e+02
  %123 = fmul float %83, 0x7FF0000000000000
  %124 = select i1 %122, float %121, float %123
  %125 = fcmp olt float %83, -1.280000e+02
  %126 = select i1 %125, float 0.000000e+00, float %124
  %127 = and i32 %1, 1
  %128 = icmp eq i32 %127, 0
  br i1 %128, label %135, label %129

129:
  %130 = bitcast float %0 to i32
  %131 = bitcast float %126 to i32
  %132 = and i32 %130, -2147483648
  %133 = xor i32 %132, %131
  %134 = bitcast i32 %133 to float
  br label %141

135:
  %136 = icmp eq i32 %1, 0
  br i1 %136, label %141, label %137

137:
  %138 = bitcast float %0 to i32
  %139 = icmp ugt i32 %138, -2147483648
  %140 = select i1 %139, float 0x7FF8000000000000, float %126
  br label %141

141:
  %142 = phi float [ %134, %129 ], [ 0x7FF8000000000000, %135 ], [ %140, %137 ]
  ret float %142
}

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
