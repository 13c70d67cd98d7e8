; tools/compile_library.py compiled this from images.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func <3 x i32> @image_size(ptr addrspace(2) noundef readonly captures(none) %0) {
  %2 = load <3 x i32>, ptr addrspace(2) %0, align 16
  ret <3 x i32> %2
}

define dso_local spir_func i32 @image_channel_data_type(ptr addrspace(2) noundef readonly captures(none) %0) {
  %2 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 28
  %3 = load i32, ptr addrspace(2) %2, align 4
  ret i32 %3
}

define dso_local spir_func range(i32 4272, 4278) i32 @image_channel_order(ptr addrspace(2) noundef readonly captures(none) %0) {
  %2 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 12
  %3 = load i32, ptr addrspace(2) %2, align 4
  %4 = icmp eq i32 %3, 1
  %5 = icmp eq i32 %3, 2
  %6 = select i1 %5, i32 4274, i32 4277
  %7 = select i1 %4, i32 4272, i32 %6
  ret i32 %7
}

define dso_local spir_func <4 x i32> @image_load(ptr addrspace(2) noundef readonly captures(none) %0, <3 x i32> noundef %1) {
  %3 = load <4 x i32>, ptr addrspace(2) %0, align 16
  %4 = shufflevector <4 x i32> %3, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %5 = add <3 x i32> %4, splat (i32 -1)
  %6 = tail call spir_func <3 x i32> @_Z3maxDv3_iS_(<3 x i32> noundef %1, <3 x i32> noundef zeroinitializer)
  %7 = tail call spir_func <3 x i32> @_Z3minDv3_jS_(<3 x i32> noundef %6, <3 x i32> noundef %5)
  %8 = extractelement <3 x i32> %7, i64 2
  %9 = extractelement <4 x i32> %3, i64 1
  %10 = mul i32 %8, %9
  %11 = extractelement <3 x i32> %7, i64 1
  %12 = add i32 %10, %11
  %13 = extractelement <4 x i32> %3, i64 0
  %14 = mul i32 %12, %13
  %15 = extractelement <3 x i32> %7, i64 0
  %16 = add i32 %14, %15
  %17 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 16
  %18 = load ptr addrspace(1), ptr addrspace(2) %17, align 16
  %19 = ptrtoint ptr addrspace(1) %18 to i64
  %20 = zext i32 %16 to i64
  %21 = extractelement <4 x i32> %3, i64 3
  %22 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %23 = load i32, ptr addrspace(2) %22, align 8
  %24 = mul i32 %23, %21
  %25 = zext i32 %24 to i64
  %26 = mul nuw i64 %20, %25
  %27 = add i64 %26, %19
  %28 = icmp eq i32 %24, 16
  br i1 %28, label %29, label %32

29:
  %30 = inttoptr i64 %27 to ptr addrspace(1)
  %31 = load <4 x i32>, ptr addrspace(1) %30, align 16
  br label %62

32:
  %33 = and i64 %27, -4
  %34 = inttoptr i64 %33 to ptr addrspace(1)
  %35 = lshr i32 %24, 3
  %36 = zext nneg i32 %35 to i64
  %37 = getelementptr inbounds nuw i32, ptr addrspace(1) %34, i64 %36
  %38 = load i32, ptr addrspace(1) %34, align 4
  %39 = load i32, ptr addrspace(1) %37, align 4
  %40 = shl i32 %23, 3
  %41 = insertelement <4 x i32> poison, i32 %40, i64 0
  %42 = shufflevector <4 x i32> %41, <4 x i32> poison, <4 x i32> zeroinitializer
  %43 = mul <4 x i32> %42, <i32 0, i32 1, i32 2, i32 3>
  %44 = trunc i64 %27 to i32
  %45 = shl i32 %44, 3
  %46 = and i32 %45, 24
  %47 = insertelement <4 x i32> poison, i32 %46, i64 0
  %48 = shufflevector <4 x i32> %47, <4 x i32> poison, <4 x i32> zeroinitializer
  %49 = add <4 x i32> %48, %43
  %50 = icmp ult <4 x i32> %49, splat (i32 32)
  %51 = insertelement <4 x i32> poison, i32 %38, i64 0
  %52 = shufflevector <4 x i32> %51, <4 x i32> poison, <4 x i32> zeroinitializer
  %53 = insertelement <4 x i32> poison, i32 %39, i64 0
  %54 = shufflevector <4 x i32> %53, <4 x i32> poison, <4 x i32> zeroinitializer
  %55 = select <4 x i1> %50, <4 x i32> %52, <4 x i32> %54
  %56 = sub i32 32, %40
  %57 = insertelement <4 x i32> poison, i32 %56, i64 0
  %58 = shufflevector <4 x i32> %57, <4 x i32> poison, <4 x i32> zeroinitializer
  %59 = sub <4 x i32> %58, %49
  %60 = and <4 x i32> %59, splat (i32 24)
  %61 = shl <4 x i32> %55, %60
  br label %62

62:
  %63 = phi <4 x i32> [ %31, %29 ], [ %61, %32 ]
  ret <4 x i32> %63
}

define dso_local spir_func <4 x i32> @image_load_atomically(ptr addrspace(2) noundef readonly captures(none) %0, <3 x i32> noundef %1) {
  %3 = load <4 x i32>, ptr addrspace(2) %0, align 16
  %4 = shufflevector <4 x i32> %3, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %5 = add <3 x i32> %4, splat (i32 -1)
  %6 = tail call spir_func <3 x i32> @_Z3maxDv3_iS_(<3 x i32> noundef %1, <3 x i32> noundef zeroinitializer)
  %7 = tail call spir_func <3 x i32> @_Z3minDv3_jS_(<3 x i32> noundef %6, <3 x i32> noundef %5)
  %8 = extractelement <3 x i32> %7, i64 2
  %9 = extractelement <4 x i32> %3, i64 1
  %10 = mul i32 %8, %9
  %11 = extractelement <3 x i32> %7, i64 1
  %12 = add i32 %10, %11
  %13 = extractelement <4 x i32> %3, i64 0
  %14 = mul i32 %12, %13
  %15 = extractelement <3 x i32> %7, i64 0
  %16 = add i32 %14, %15
  %17 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 16
  %18 = load ptr addrspace(1), ptr addrspace(2) %17, align 16
  %19 = ptrtoint ptr addrspace(1) %18 to i64
  %20 = zext i32 %16 to i64
  %21 = extractelement <4 x i32> %3, i64 3
  %22 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %23 = load i32, ptr addrspace(2) %22, align 8
  %24 = mul i32 %23, %21
  %25 = zext i32 %24 to i64
  %26 = mul nuw i64 %20, %25
  %27 = add i64 %26, %19
  %28 = icmp eq i32 %24, 16
  br i1 %28, label %29, label %32

29:
  %30 = inttoptr i64 %27 to ptr addrspace(1)
  %31 = load <4 x i32>, ptr addrspace(1) %30, align 16
  br label %62

32:
  %33 = and i64 %27, -4
  %34 = inttoptr i64 %33 to ptr addrspace(1)
  %35 = lshr i32 %24, 3
  %36 = zext nneg i32 %35 to i64
  %37 = getelementptr inbounds nuw i32, ptr addrspace(1) %34, i64 %36
  %38 = load volatile i32, ptr addrspace(1) %34, align 4
  %39 = load volatile i32, ptr addrspace(1) %37, align 4
  %40 = shl i32 %23, 3
  %41 = insertelement <4 x i32> poison, i32 %40, i64 0
  %42 = shufflevector <4 x i32> %41, <4 x i32> poison, <4 x i32> zeroinitializer
  %43 = mul <4 x i32> %42, <i32 0, i32 1, i32 2, i32 3>
  %44 = trunc i64 %27 to i32
  %45 = shl i32 %44, 3
  %46 = and i32 %45, 24
  %47 = insertelement <4 x i32> poison, i32 %46, i64 0
  %48 = shufflevector <4 x i32> %47, <4 x i32> poison, <4 x i32> zeroinitializer
  %49 = add <4 x i32> %48, %43
  %50 = icmp ult <4 x i32> %49, splat (i32 32)
  %51 = insertelement <4 x i32> poison, i32 %38, i64 0
  %52 = shufflevector <4 x i32> %51, <4 x i32> poison, <4 x i32> zeroinitializer
  %53 = insertelement <4 x i32> poison, i32 %39, i64 0
  %54 = shufflevector <4 x i32> %53, <4 x i32> poison, <4 x i32> zeroinitializer
  %55 = select <4 x i1> %50, <4 x i32> %52, <4 x i32> %54
  %56 = sub i32 32, %40
  %57 = insertelement <4 x i32> poison, i32 %56, i64 0
  %58 = shufflevector <4 x i32> %57, <4 x i32> poison, <4 x i32> zeroinitializer
  %59 = sub <4 x i32> %58, %49
  %60 = and <4 x i32> %59, splat (i32 24)
  %61 = shl <4 x i32> %55, %60
  br label %62

62:
  %63 = phi <4 x i32> [ %31, %29 ], [ %61, %32 ]
  ret <4 x i32> %63
}

define dso_local spir_func <4 x i32> @image_apply_border(ptr addrspace(2) noundef readonly captures(none) %0, i32 noundef %1, <3 x i32> noundef %2, <4 x i32> noundef %3) {
  %5 = and i32 %1, 14
  %6 = icmp ne i32 %5, 4
  %7 = load <3 x i32>, ptr addrspace(2) %0, align 16
  %8 = icmp ult <3 x i32> %2, %7
  %9 = sext <3 x i1> %8 to <3 x i32>
  %10 = shufflevector <3 x i32> %9, <3 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %11 = select <3 x i1> %8, <3 x i32> %10, <3 x i32> <i32 0, i32 poison, i32 poison>
  %12 = shufflevector <3 x i32> %9, <3 x i32> poison, <3 x i32> <i32 2, i32 poison, i32 poison>
  %13 = and <3 x i32> %11, %12
  %14 = extractelement <3 x i32> %13, i64 0
  %15 = icmp ne i32 %14, 0
  %16 = or i1 %6, %15
  %17 = select i1 %16, <4 x i32> %3, <4 x i32> zeroinitializer
  ret <4 x i32> %17
}

define dso_local spir_func <4 x i32> @image_decode_i(ptr addrspace(2) noundef readonly captures(none) %0, <4 x i32> noundef %1) {
  %3 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %4 = load i32, ptr addrspace(2) %3, align 8
  %5 = mul i32 %4, 24
  %6 = and i32 %5, 24
  %7 = insertelement <4 x i32> poison, i32 %6, i64 0
  %8 = shufflevector <4 x i32> %7, <4 x i32> poison, <4 x i32> zeroinitializer
  %9 = ashr <4 x i32> %1, %8
  %10 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 12
  %11 = load i32, ptr addrspace(2) %10, align 4
  %12 = insertelement <4 x i32> poison, i32 %11, i64 0
  %13 = shufflevector <4 x i32> %12, <4 x i32> poison, <4 x i32> zeroinitializer
  %14 = icmp ugt <4 x i32> %13, <i32 0, i32 1, i32 2, i32 3>
  %15 = select <4 x i1> %14, <4 x i32> %9, <4 x i32> <i32 0, i32 0, i32 0, i32 1>
  ret <4 x i32> %15
}

define dso_local spir_func <4 x i32> @image_decode_ui(ptr addrspace(2) noundef readonly captures(none) %0, <4 x i32> noundef %1) {
  %3 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %4 = load i32, ptr addrspace(2) %3, align 8
  %5 = mul i32 %4, 24
  %6 = and i32 %5, 24
  %7 = insertelement <4 x i32> poison, i32 %6, i64 0
  %8 = shufflevector <4 x i32> %7, <4 x i32> poison, <4 x i32> zeroinitializer
  %9 = lshr <4 x i32> %1, %8
  %10 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 12
  %11 = load i32, ptr addrspace(2) %10, align 4
  %12 = insertelement <4 x i32> poison, i32 %11, i64 0
  %13 = shufflevector <4 x i32> %12, <4 x i32> poison, <4 x i32> zeroinitializer
  %14 = icmp ugt <4 x i32> %13, <i32 0, i32 1, i32 2, i32 3>
  %15 = select <4 x i1> %14, <4 x i32> %9, <4 x i32> <i32 0, i32 0, i32 0, i32 1>
  ret <4 x i32> %15
}

define dso_local spir_func <4 x float> @image_decode_f(ptr addrspace(2) noundef readonly captures(none) %0, <4 x i32> noundef %1) {
  %3 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 28
  %4 = load i32, ptr addrspace(2) %3, align 4
  switch i32 %4, label %20 [
    i32 4318, label %48
    i32 4317, label %5
  ]

5:
  %6 = lshr <4 x i32> %1, splat (i32 3)
  %7 = and <4 x i32> %6, splat (i32 268427264)
  %8 = icmp samesign ult <4 x i32> %7, splat (i32 260046848)
  %9 = select <4 x i1> %8, <4 x i32> splat (i32 939524096), <4 x i32> splat (i32 1879048192)
  %10 = add nuw nsw <4 x i32> %9, %7
  %11 = or <4 x i32> %7, splat (i32 947912704)
  %12 = bitcast <4 x i32> %11 to <4 x float>
  %13 = fadd <4 x float> %12, splat (float 0xBF10000000000000)
  %14 = icmp samesign ult <4 x i32> %7, splat (i32 8388608)
  %15 = bitcast <4 x float> %13 to <4 x i32>
  %16 = select <4 x i1> %14, <4 x i32> %15, <4 x i32> %10
  %17 = and <4 x i32> %1, splat (i32 -2147483648)
  %18 = or <4 x i32> %16, %17
  %19 = bitcast <4 x i32> %18 to <4 x float>
  br label %45

20:
  %21 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %22 = load i32, ptr addrspace(2) %21, align 8
  %23 = icmp eq i32 %22, 1
  %24 = icmp ult i32 %4, 4306
  %25 = mul i32 %22, 24
  %26 = and i32 %25, 24
  %27 = insertelement <4 x i32> poison, i32 %26, i64 0
  %28 = shufflevector <4 x i32> %27, <4 x i32> poison, <4 x i32> zeroinitializer
  br i1 %24, label %29, label %38

29:
  %30 = ashr <4 x i32> %1, %28
  %31 = tail call spir_func <4 x float> @_Z14convert_float4Dv4_i(<4 x i32> noundef %30)
  %32 = select i1 %23, float 0x3F80204080000000, float 0x3F00002000000000
  %33 = insertelement <4 x float> poison, float %32, i64 0
  %34 = shufflevector <4 x float> %33, <4 x float> poison, <4 x i32> zeroinitializer
  %35 = fmul <4 x float> %34, %31
  %36 = fcmp olt <4 x float> %35, splat (float -1.000000e+00)
  %37 = select <4 x i1> %36, <4 x float> splat (float -1.000000e+00), <4 x float> %35
  br label %45

38:
  %39 = lshr <4 x i32> %1, %28
  %40 = tail call spir_func <4 x float> @_Z14convert_float4Dv4_j(<4 x i32> noundef %39)
  %41 = select i1 %23, float 0x3F70101020000000, float 0x3EF0001000000000
  %42 = insertelement <4 x float> poison, float %41, i64 0
  %43 = shufflevector <4 x float> %42, <4 x float> poison, <4 x i32> zeroinitializer
  %44 = fmul <4 x float> %43, %40
  br label %45

45:
  %46 = phi <4 x float> [ %19, %5 ], [ %37, %29 ], [ %44, %38 ]
  %47 = bitcast <4 x float> %46 to <4 x i32>
  br label %48

48:
  %49 = phi <4 x i32> [ %47, %45 ], [ %1, %2 ]
  %50 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 12
  %51 = load i32, ptr addrspace(2) %50, align 4
  %52 = insertelement <4 x i32> poison, i32 %51, i64 0
  %53 = shufflevector <4 x i32> %52, <4 x i32> poison, <4 x i32> zeroinitializer
  %54 = icmp ugt <4 x i32> %53, <i32 0, i32 1, i32 2, i32 3>
  %55 = select <4 x i1> %54, <4 x i32> %49, <4 x i32> <i32 0, i32 0, i32 0, i32 1065353216>
  %56 = bitcast <4 x i32> %55 to <4 x float>
  ret <4 x float> %56
}

define dso_local spir_func <3 x float> @image_unnormalize(ptr addrspace(2) noundef readonly captures(none) %0, i32 noundef %1, <3 x float> noundef %2) {
  %4 = and i32 %1, 1
  %5 = icmp eq i32 %4, 0
  br i1 %5, label %22, label %6

6:
  %7 = and i32 %1, 14
  switch i32 %7, label %17 [
    i32 6, label %8
    i32 8, label %11
  ]

8:
  %9 = tail call spir_func <3 x float> @_Z5floorDv3_f(<3 x float> noundef %2)
  %10 = fsub <3 x float> %2, %9
  br label %17

11:
  %12 = fmul <3 x float> %2, splat (float 5.000000e-01)
  %13 = tail call spir_func <3 x float> @_Z4rintDv3_f(<3 x float> noundef %12)
  %14 = fmul <3 x float> %13, splat (float 2.000000e+00)
  %15 = fsub <3 x float> %2, %14
  %16 = tail call spir_func <3 x float> @_Z4fabsDv3_f(<3 x float> noundef %15)
  br label %17

17:
  %18 = phi <3 x float> [ %10, %8 ], [ %16, %11 ], [ %2, %6 ]
  %19 = load <3 x i32>, ptr addrspace(2) %0, align 16
  %20 = tail call spir_func <3 x float> @_Z14convert_float3Dv3_i(<3 x i32> noundef %19)
  %21 = fmul <3 x float> %18, %20
  br label %22

22:
  %23 = phi <3 x float> [ %21, %17 ], [ %2, %3 ]
  ret <3 x float> %23
}

declare dso_local spir_func <3 x float> @_Z5floorDv3_f(<3 x float> noundef)

declare dso_local spir_func <3 x float> @_Z4fabsDv3_f(<3 x float> noundef)

declare dso_local spir_func <3 x float> @_Z4rintDv3_f(<3 x float> noundef)

declare dso_local spir_func <3 x float> @_Z14convert_float3Dv3_i(<3 x i32> noundef)

define dso_local spir_func <3 x i32> @image_nearest(ptr addrspace(2) noundef readonly captures(none) %0, i32 noundef %1, <3 x float> noundef %2) {
  %4 = load <3 x i32>, ptr addrspace(2) %0, align 16
  %5 = tail call spir_func <3 x float> @_Z14convert_float3Dv3_i(<3 x i32> noundef %4)
  %6 = fcmp ogt <3 x float> %2, splat (float -1.000000e+00)
  %7 = select <3 x i1> %6, <3 x float> %2, <3 x float> splat (float -1.000000e+00)
  %8 = fcmp ogt <3 x float> %5, %7
  %9 = select <3 x i1> %8, <3 x float> %7, <3 x float> %5
  %10 = tail call spir_func <3 x float> @_Z5floorDv3_f(<3 x float> noundef %9)
  %11 = tail call spir_func <3 x i32> @_Z12convert_int3Dv3_f(<3 x float> noundef %10)
  %12 = and i32 %1, 14
  %13 = icmp eq i32 %12, 6
  br i1 %13, label %14, label %21

14:
  %15 = icmp slt <3 x i32> %11, %4
  %16 = select <3 x i1> %15, <3 x i32> zeroinitializer, <3 x i32> %4
  %17 = icmp slt <3 x i32> %11, zeroinitializer
  %18 = sub <3 x i32> zeroinitializer, %16
  %19 = select <3 x i1> %17, <3 x i32> %4, <3 x i32> %18
  %20 = add <3 x i32> %19, %11
  br label %21

21:
  %22 = phi <3 x i32> [ %20, %14 ], [ %11, %3 ]
  ret <3 x i32> %22
}

declare dso_local spir_func <3 x i32> @_Z12convert_int3Dv3_f(<3 x float> noundef)

define dso_local spir_func <4 x float> @image_interpolate(ptr addrspace(2) noundef readonly captures(none) %0, i32 noundef %1, <3 x float> noundef %2, i32 noundef %3) {
  %5 = fadd <3 x float> %2, splat (float -5.000000e-01)
  %6 = load <4 x i32>, ptr addrspace(2) %0, align 16
  %7 = shufflevector <4 x i32> %6, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %8 = tail call spir_func <3 x float> @_Z14convert_float3Dv3_i(<3 x i32> noundef %7)
  %9 = fcmp ogt <3 x float> %5, splat (float -1.000000e+00)
  %10 = select <3 x i1> %9, <3 x float> %5, <3 x float> splat (float -1.000000e+00)
  %11 = fcmp ogt <3 x float> %8, %10
  %12 = select <3 x i1> %11, <3 x float> %10, <3 x float> %8
  %13 = tail call spir_func <3 x float> @_Z5floorDv3_f(<3 x float> noundef %12)
  %14 = tail call spir_func <3 x i32> @_Z12convert_int3Dv3_f(<3 x float> noundef %13)
  %15 = tail call spir_func <3 x float> @_Z14convert_float3Dv3_i(<3 x i32> noundef %14)
  %16 = fsub <3 x float> %12, %15
  %17 = fsub <3 x float> splat (float 1.000000e+00), %16
  %18 = and i32 %1, 14
  %19 = icmp eq i32 %18, 6
  %20 = add <3 x i32> %7, splat (i32 -1)
  %21 = extractelement <4 x i32> %6, i64 1
  %22 = extractelement <4 x i32> %6, i64 0
  %23 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 16
  %24 = load ptr addrspace(1), ptr addrspace(2) %23, align 16
  %25 = ptrtoint ptr addrspace(1) %24 to i64
  %26 = extractelement <4 x i32> %6, i64 3
  %27 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %28 = load i32, ptr addrspace(2) %27, align 8
  %29 = mul i32 %28, %26
  %30 = zext i32 %29 to i64
  %31 = icmp eq i32 %29, 16
  %32 = icmp ne i32 %18, 4
  %33 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 28
  %34 = load i32, ptr addrspace(2) %33, align 4
  %35 = shufflevector <4 x i32> %6, <4 x i32> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>
  %36 = icmp ugt <4 x i32> %35, <i32 0, i32 1, i32 2, i32 3>
  %37 = and i32 %3, 31
  %38 = lshr i32 %29, 3
  %39 = zext nneg i32 %38 to i64
  %40 = shl i32 %28, 3
  %41 = insertelement <4 x i32> poison, i32 %40, i64 0
  %42 = shufflevector <4 x i32> %41, <4 x i32> poison, <4 x i32> zeroinitializer
  %43 = mul <4 x i32> %42, <i32 0, i32 1, i32 2, i32 3>
  %44 = sub i32 32, %40
  %45 = insertelement <4 x i32> poison, i32 %44, i64 0
  %46 = shufflevector <4 x i32> %45, <4 x i32> poison, <4 x i32> zeroinitializer
  %47 = icmp eq i32 %28, 1
  %48 = icmp ult i32 %34, 4306
  %49 = mul i32 %28, 24
  %50 = and i32 %49, 24
  %51 = insertelement <4 x i32> poison, i32 %50, i64 0
  %52 = shufflevector <4 x i32> %51, <4 x i32> poison, <4 x i32> zeroinitializer
  %53 = select i1 %47, float 0x3F70101020000000, float 0x3EF0001000000000
  %54 = insertelement <4 x float> poison, float %53, i64 0
  %55 = shufflevector <4 x float> %54, <4 x float> poison, <4 x i32> zeroinitializer
  %56 = select i1 %47, float 0x3F80204080000000, float 0x3F00002000000000
  %57 = insertelement <4 x float> poison, float %56, i64 0
  %58 = shufflevector <4 x float> %57, <4 x float> poison, <4 x i32> zeroinitializer
  br label %59

59:
  %60 = phi i32 [ 0, %4 ], [ %166, %155 ]
  %61 = phi <4 x float> [ zeroinitializer, %4 ], [ %165, %155 ]
  %62 = insertelement <3 x i32> poison, i32 %60, i64 0
  %63 = shufflevector <3 x i32> %62, <3 x i32> poison, <3 x i32> zeroinitializer
  %64 = lshr <3 x i32> %63, <i32 0, i32 1, i32 2>
  %65 = and <3 x i32> %64, splat (i32 1)
  %66 = icmp eq <3 x i32> %65, zeroinitializer
  %67 = select <3 x i1> %66, <3 x float> %17, <3 x float> %16
  %68 = add <3 x i32> %65, %14
  br i1 %19, label %69, label %76

69:
  %70 = icmp slt <3 x i32> %68, %7
  %71 = select <3 x i1> %70, <3 x i32> zeroinitializer, <3 x i32> %7
  %72 = icmp slt <3 x i32> %68, zeroinitializer
  %73 = sub <3 x i32> zeroinitializer, %71
  %74 = select <3 x i1> %72, <3 x i32> %7, <3 x i32> %73
  %75 = add <3 x i32> %74, %68
  br label %76

76:
  %77 = phi <3 x i32> [ %75, %69 ], [ %68, %59 ]
  %78 = tail call spir_func <3 x i32> @_Z3maxDv3_iS_(<3 x i32> noundef %77, <3 x i32> noundef zeroinitializer)
  %79 = tail call spir_func <3 x i32> @_Z3minDv3_jS_(<3 x i32> noundef %78, <3 x i32> noundef %20)
  %80 = extractelement <3 x i32> %79, i64 2
  %81 = mul i32 %80, %21
  %82 = extractelement <3 x i32> %79, i64 1
  %83 = add i32 %81, %82
  %84 = mul i32 %83, %22
  %85 = extractelement <3 x i32> %79, i64 0
  %86 = add i32 %84, %85
  %87 = zext i32 %86 to i64
  %88 = mul nuw i64 %87, %30
  %89 = add i64 %88, %25
  br i1 %31, label %90, label %93

90:
  %91 = inttoptr i64 %89 to ptr addrspace(1)
  %92 = load <4 x i32>, ptr addrspace(1) %91, align 16
  br label %114

93:
  %94 = and i64 %89, -4
  %95 = inttoptr i64 %94 to ptr addrspace(1)
  %96 = getelementptr inbounds nuw i32, ptr addrspace(1) %95, i64 %39
  %97 = load i32, ptr addrspace(1) %95, align 4
  %98 = load i32, ptr addrspace(1) %96, align 4
  %99 = trunc i64 %89 to i32
  %100 = shl i32 %99, 3
  %101 = and i32 %100, 24
  %102 = insertelement <4 x i32> poison, i32 %101, i64 0
  %103 = shufflevector <4 x i32> %102, <4 x i32> poison, <4 x i32> zeroinitializer
  %104 = add <4 x i32> %103, %43
  %105 = icmp ult <4 x i32> %104, splat (i32 32)
  %106 = insertelement <4 x i32> poison, i32 %97, i64 0
  %107 = shufflevector <4 x i32> %106, <4 x i32> poison, <4 x i32> zeroinitializer
  %108 = insertelement <4 x i32> poison, i32 %98, i64 0
  %109 = shufflevector <4 x i32> %108, <4 x i32> poison, <4 x i32> zeroinitializer
  %110 = select <4 x i1> %105, <4 x i32> %107, <4 x i32> %109
  %111 = sub <4 x i32> %46, %104
  %112 = and <4 x i32> %111, splat (i32 24)
  %113 = shl <4 x i32> %110, %112
  br label %114

114:
  %115 = phi <4 x i32> [ %92, %90 ], [ %113, %93 ]
  %116 = icmp ult <3 x i32> %77, %7
  %117 = sext <3 x i1> %116 to <3 x i32>
  %118 = shufflevector <3 x i32> %117, <3 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %119 = select <3 x i1> %116, <3 x i32> %118, <3 x i32> <i32 0, i32 poison, i32 poison>
  %120 = shufflevector <3 x i32> %117, <3 x i32> poison, <3 x i32> <i32 2, i32 poison, i32 poison>
  %121 = and <3 x i32> %119, %120
  %122 = extractelement <3 x i32> %121, i64 0
  %123 = icmp ne i32 %122, 0
  %124 = or i1 %32, %123
  %125 = select i1 %124, <4 x i32> %115, <4 x i32> zeroinitializer
  switch i32 %34, label %141 [
    i32 4318, label %155
    i32 4317, label %126
  ]

126:
  %127 = lshr <4 x i32> %125, splat (i32 3)
  %128 = and <4 x i32> %127, splat (i32 268427264)
  %129 = icmp samesign ult <4 x i32> %128, splat (i32 260046848)
  %130 = select <4 x i1> %129, <4 x i32> splat (i32 939524096), <4 x i32> splat (i32 1879048192)
  %131 = add nuw nsw <4 x i32> %130, %128
  %132 = or <4 x i32> %128, splat (i32 947912704)
  %133 = bitcast <4 x i32> %132 to <4 x float>
  %134 = fadd <4 x float> %133, splat (float 0xBF10000000000000)
  %135 = icmp samesign ult <4 x i32> %128, splat (i32 8388608)
  %136 = bitcast <4 x float> %134 to <4 x i32>
  %137 = select <4 x i1> %135, <4 x i32> %136, <4 x i32> %131
  %138 = and <4 x i32> %125, splat (i32 -2147483648)
  %139 = or <4 x i32> %137, %138
  %140 = bitcast <4 x i32> %139 to <4 x float>
  br label %152

141:
  br i1 %48, label %142, label %148

142:
  %143 = ashr <4 x i32> %125, %52
  %144 = tail call spir_func <4 x float> @_Z14convert_float4Dv4_i(<4 x i32> noundef %143)
  %145 = fmul <4 x float> %58, %144
  %146 = fcmp olt <4 x float> %145, splat (float -1.000000e+00)
  %147 = select <4 x i1> %146, <4 x float> splat (float -1.000000e+00), <4 x float> %145
  br label %152

148:
  %149 = lshr <4 x i32> %125, %52
  %150 = tail call spir_func <4 x float> @_Z14convert_float4Dv4_j(<4 x i32> noundef %149)
  %151 = fmul <4 x float> %55, %150
  br label %152

152:
  %153 = phi <4 x float> [ %140, %126 ], [ %147, %142 ], [ %151, %148 ]
  %154 = bitcast <4 x float> %153 to <4 x i32>
  br label %155

155:
  %156 = phi <4 x i32> [ %154, %152 ], [ %125, %114 ]
  %157 = select <4 x i1> %36, <4 x i32> %156, <4 x i32> <i32 0, i32 0, i32 0, i32 1065353216>
  %158 = bitcast <4 x i32> %157 to <4 x float>
  %159 = shufflevector <3 x float> %67, <3 x float> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %160 = fmul <3 x float> %67, %159
  %161 = shufflevector <3 x float> %67, <3 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>
  %162 = shufflevector <3 x float> %160, <3 x float> poison, <4 x i32> zeroinitializer
  %163 = fmul <4 x float> %161, %162
  %164 = fmul <4 x float> %163, %158
  %165 = fadd <4 x float> %61, %164
  %166 = add i32 %60, 1
  %167 = lshr i32 %166, %37
  %168 = icmp eq i32 %167, 0
  br i1 %168, label %59, label %169

169:
  %170 = select <4 x i1> %36, <4 x float> %165, <4 x float> <float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 1.000000e+00>
  ret <4 x float> %170
}

define dso_local spir_func <4 x float> @image_filter(ptr addrspace(2) noundef readonly captures(none) %0, i32 noundef %1, <3 x float> noundef %2, i32 noundef %3) {
  %5 = and i32 %1, 32
  %6 = icmp eq i32 %5, 0
  br i1 %6, label %9, label %7

7:
  %8 = tail call spir_func <4 x float> @image_interpolate(ptr addrspace(2) noundef %0, i32 noundef %1, <3 x float> noundef %2, i32 noundef %3)
  br label %149

9:
  %10 = load <4 x i32>, ptr addrspace(2) %0, align 16
  %11 = shufflevector <4 x i32> %10, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %12 = tail call spir_func <3 x float> @_Z14convert_float3Dv3_i(<3 x i32> noundef %11)
  %13 = fcmp ogt <3 x float> %2, splat (float -1.000000e+00)
  %14 = select <3 x i1> %13, <3 x float> %2, <3 x float> splat (float -1.000000e+00)
  %15 = fcmp ogt <3 x float> %12, %14
  %16 = select <3 x i1> %15, <3 x float> %14, <3 x float> %12
  %17 = tail call spir_func <3 x float> @_Z5floorDv3_f(<3 x float> noundef %16)
  %18 = tail call spir_func <3 x i32> @_Z12convert_int3Dv3_f(<3 x float> noundef %17)
  %19 = and i32 %1, 14
  %20 = icmp eq i32 %19, 6
  br i1 %20, label %21, label %28

21:
  %22 = icmp slt <3 x i32> %18, %11
  %23 = select <3 x i1> %22, <3 x i32> zeroinitializer, <3 x i32> %11
  %24 = icmp slt <3 x i32> %18, zeroinitializer
  %25 = sub <3 x i32> zeroinitializer, %23
  %26 = select <3 x i1> %24, <3 x i32> %11, <3 x i32> %25
  %27 = add <3 x i32> %26, %18
  br label %28

28:
  %29 = phi <3 x i32> [ %27, %21 ], [ %18, %9 ]
  %30 = add <3 x i32> %11, splat (i32 -1)
  %31 = tail call spir_func <3 x i32> @_Z3maxDv3_iS_(<3 x i32> noundef %29, <3 x i32> noundef zeroinitializer)
  %32 = tail call spir_func <3 x i32> @_Z3minDv3_jS_(<3 x i32> noundef %31, <3 x i32> noundef %30)
  %33 = extractelement <3 x i32> %32, i64 2
  %34 = extractelement <4 x i32> %10, i64 1
  %35 = mul i32 %33, %34
  %36 = extractelement <3 x i32> %32, i64 1
  %37 = add i32 %35, %36
  %38 = extractelement <4 x i32> %10, i64 0
  %39 = mul i32 %37, %38
  %40 = extractelement <3 x i32> %32, i64 0
  %41 = add i32 %39, %40
  %42 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 16
  %43 = load ptr addrspace(1), ptr addrspace(2) %42, align 16
  %44 = ptrtoint ptr addrspace(1) %43 to i64
  %45 = zext i32 %41 to i64
  %46 = extractelement <4 x i32> %10, i64 3
  %47 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %48 = load i32, ptr addrspace(2) %47, align 8
  %49 = mul i32 %48, %46
  %50 = zext i32 %49 to i64
  %51 = mul nuw i64 %45, %50
  %52 = add i64 %51, %44
  %53 = icmp eq i32 %49, 16
  br i1 %53, label %54, label %57

54:
  %55 = inttoptr i64 %52 to ptr addrspace(1)
  %56 = load <4 x i32>, ptr addrspace(1) %55, align 16
  br label %87

57:
  %58 = and i64 %52, -4
  %59 = inttoptr i64 %58 to ptr addrspace(1)
  %60 = lshr i32 %49, 3
  %61 = zext nneg i32 %60 to i64
  %62 = getelementptr inbounds nuw i32, ptr addrspace(1) %59, i64 %61
  %63 = load i32, ptr addrspace(1) %59, align 4
  %64 = load i32, ptr addrspace(1) %62, align 4
  %65 = shl i32 %48, 3
  %66 = insertelement <4 x i32> poison, i32 %65, i64 0
  %67 = shufflevector <4 x i32> %66, <4 x i32> poison, <4 x i32> zeroinitializer
  %68 = mul <4 x i32> %67, <i32 0, i32 1, i32 2, i32 3>
  %69 = trunc i64 %52 to i32
  %70 = shl i32 %69, 3
  %71 = and i32 %70, 24
  %72 = insertelement <4 x i32> poison, i32 %71, i64 0
  %73 = shufflevector <4 x i32> %72, <4 x i32> poison, <4 x i32> zeroinitializer
  %74 = add <4 x i32> %73, %68
  %75 = icmp ult <4 x i32> %74, splat (i32 32)
  %76 = insertelement <4 x i32> poison, i32 %63, i64 0
  %77 = shufflevector <4 x i32> %76, <4 x i32> poison, <4 x i32> zeroinitializer
  %78 = insertelement <4 x i32> poison, i32 %64, i64 0
  %79 = shufflevector <4 x i32> %78, <4 x i32> poison, <4 x i32> zeroinitializer
  %80 = select <4 x i1> %75, <4 x i32> %77, <4 x i32> %79
  %81 = sub i32 32, %65
  %82 = insertelement <4 x i32> poison, i32 %81, i64 0
  %83 = shufflevector <4 x i32> %82, <4 x i32> poison, <4 x i32> zeroinitializer
  %84 = sub <4 x i32> %83, %74
  %85 = and <4 x i32> %84, splat (i32 24)
  %86 = shl <4 x i32> %80, %85
  br label %87

87:
  %88 = phi <4 x i32> [ %56, %54 ], [ %86, %57 ]
  %89 = icmp ne i32 %19, 4
  %90 = icmp ult <3 x i32> %29, %11
  %91 = sext <3 x i1> %90 to <3 x i32>
  %92 = shufflevector <3 x i32> %91, <3 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %93 = select <3 x i1> %90, <3 x i32> %92, <3 x i32> <i32 0, i32 poison, i32 poison>
  %94 = shufflevector <3 x i32> %91, <3 x i32> poison, <3 x i32> <i32 2, i32 poison, i32 poison>
  %95 = and <3 x i32> %93, %94
  %96 = extractelement <3 x i32> %95, i64 0
  %97 = icmp ne i32 %96, 0
  %98 = or i1 %89, %97
  %99 = select i1 %98, <4 x i32> %88, <4 x i32> zeroinitializer
  %100 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 28
  %101 = load i32, ptr addrspace(2) %100, align 4
  switch i32 %101, label %117 [
    i32 4318, label %143
    i32 4317, label %102
  ]

102:
  %103 = lshr <4 x i32> %99, splat (i32 3)
  %104 = and <4 x i32> %103, splat (i32 268427264)
  %105 = icmp samesign ult <4 x i32> %104, splat (i32 260046848)
  %106 = select <4 x i1> %105, <4 x i32> splat (i32 939524096), <4 x i32> splat (i32 1879048192)
  %107 = add nuw nsw <4 x i32> %106, %104
  %108 = or <4 x i32> %104, splat (i32 947912704)
  %109 = bitcast <4 x i32> %108 to <4 x float>
  %110 = fadd <4 x float> %109, splat (float 0xBF10000000000000)
  %111 = icmp samesign ult <4 x i32> %104, splat (i32 8388608)
  %112 = bitcast <4 x float> %110 to <4 x i32>
  %113 = select <4 x i1> %111, <4 x i32> %112, <4 x i32> %107
  %114 = and <4 x i32> %99, splat (i32 -2147483648)
  %115 = or <4 x i32> %113, %114
  %116 = bitcast <4 x i32> %115 to <4 x float>
  br label %140

117:
  %118 = icmp eq i32 %48, 1
  %119 = icmp ult i32 %101, 4306
  %120 = mul i32 %48, 24
  %121 = and i32 %120, 24
  %122 = insertelement <4 x i32> poison, i32 %121, i64 0
  %123 = shufflevector <4 x i32> %122, <4 x i32> poison, <4 x i32> zeroinitializer
  br i1 %119, label %124, label %133

124:
  %125 = ashr <4 x i32> %99, %123
  %126 = tail call spir_func <4 x float> @_Z14convert_float4Dv4_i(<4 x i32> noundef %125)
  %127 = select i1 %118, float 0x3F80204080000000, float 0x3F00002000000000
  %128 = insertelement <4 x float> poison, float %127, i64 0
  %129 = shufflevector <4 x float> %128, <4 x float> poison, <4 x i32> zeroinitializer
  %130 = fmul <4 x float> %129, %126
  %131 = fcmp olt <4 x float> %130, splat (float -1.000000e+00)
  %132 = select <4 x i1> %131, <4 x float> splat (float -1.000000e+00), <4 x float> %130
  br label %140

133:
  %134 = lshr <4 x i32> %99, %123
  %135 = tail call spir_func <4 x float> @_Z14convert_float4Dv4_j(<4 x i32> noundef %134)
  %136 = select i1 %118, float 0x3F70101020000000, float 0x3EF0001000000000
  %137 = insertelement <4 x float> poison, float %136, i64 0
  %138 = shufflevector <4 x float> %137, <4 x float> poison, <4 x i32> zeroinitializer
  %139 = fmul <4 x float> %138, %135
  br label %140

140:
  %141 = phi <4 x float> [ %116, %102 ], [ %132, %124 ], [ %139, %133 ]
  %142 = bitcast <4 x float> %141 to <4 x i32>
  br label %143

143:
  %144 = phi <4 x i32> [ %142, %140 ], [ %99, %87 ]
  %145 = shufflevector <4 x i32> %10, <4 x i32> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>
  %146 = icmp ugt <4 x i32> %145, <i32 0, i32 1, i32 2, i32 3>
  %147 = select <4 x i1> %146, <4 x i32> %144, <4 x i32> <i32 0, i32 0, i32 0, i32 1065353216>
  %148 = bitcast <4 x i32> %147 to <4 x float>
  br label %149

149:
  %150 = phi <4 x float> [ %8, %7 ], [ %148, %143 ]
  ret <4 x float> %150
}

define dso_local spir_func <4 x i32> @image_encode_i(ptr addrspace(2) noundef readonly captures(none) %0, <4 x i32> noundef %1) {
  %3 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %4 = load i32, ptr addrspace(2) %3, align 8
  %5 = mul i32 %4, 24
  %6 = and i32 %5, 24
  %7 = lshr i32 2147483647, %6
  %8 = ashr exact i32 -2147483648, %6
  %9 = insertelement <4 x i32> poison, i32 %8, i64 0
  %10 = shufflevector <4 x i32> %9, <4 x i32> poison, <4 x i32> zeroinitializer
  %11 = tail call spir_func <4 x i32> @_Z3maxDv4_iS_(<4 x i32> noundef %1, <4 x i32> noundef %10)
  %12 = insertelement <4 x i32> poison, i32 %7, i64 0
  %13 = shufflevector <4 x i32> %12, <4 x i32> poison, <4 x i32> zeroinitializer
  %14 = tail call spir_func <4 x i32> @_Z3minDv4_iS_(<4 x i32> noundef %11, <4 x i32> noundef %13)
  ret <4 x i32> %14
}

declare dso_local spir_func <4 x i32> @_Z3minDv4_iS_(<4 x i32> noundef, <4 x i32> noundef)

declare dso_local spir_func <4 x i32> @_Z3maxDv4_iS_(<4 x i32> noundef, <4 x i32> noundef)

define dso_local spir_func <4 x i32> @image_encode_ui(ptr addrspace(2) noundef readonly captures(none) %0, <4 x i32> noundef %1) {
  %3 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %4 = load i32, ptr addrspace(2) %3, align 8
  %5 = mul i32 %4, 24
  %6 = and i32 %5, 24
  %7 = lshr i32 -1, %6
  %8 = insertelement <4 x i32> poison, i32 %7, i64 0
  %9 = shufflevector <4 x i32> %8, <4 x i32> poison, <4 x i32> zeroinitializer
  %10 = tail call spir_func <4 x i32> @_Z3minDv4_jS_(<4 x i32> noundef %1, <4 x i32> noundef %9)
  ret <4 x i32> %10
}

declare dso_local spir_func <4 x i32> @_Z3minDv4_jS_(<4 x i32> noundef, <4 x i32> noundef)

define dso_local spir_func <4 x i32> @image_encode_f(ptr addrspace(2) noundef readonly captures(none) %0, <4 x float> noundef %1) {
  %3 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 28
  %4 = load i32, ptr addrspace(2) %3, align 4
  switch i32 %4, label %27 [
    i32 4318, label %5
    i32 4317, label %7
  ]

5:
  %6 = bitcast <4 x float> %1 to <4 x i32>
  br label %52

7:
  %8 = bitcast <4 x float> %1 to <4 x i32>
  %9 = tail call <4 x float> @llvm.fabs.v4f32(<4 x float> %1)
  %10 = bitcast <4 x float> %9 to <4 x i32>
  %11 = lshr <4 x i32> %10, splat (i32 13)
  %12 = and <4 x i32> %11, splat (i32 1)
  %13 = add nsw <4 x i32> %10, splat (i32 -939520001)
  %14 = add nsw <4 x i32> %13, %12
  %15 = lshr <4 x i32> %14, splat (i32 13)
  %16 = tail call spir_func <4 x i32> @_Z3minDv4_jS_(<4 x i32> noundef %15, <4 x i32> noundef splat (i32 31744))
  %17 = fadd <4 x float> %9, splat (float 5.000000e-01)
  %18 = bitcast <4 x float> %17 to <4 x i32>
  %19 = add <4 x i32> %18, splat (i32 -1056964608)
  %20 = icmp samesign ult <4 x i32> %10, splat (i32 947912704)
  %21 = select <4 x i1> %20, <4 x i32> %19, <4 x i32> %16
  %22 = icmp samesign ugt <4 x i32> %10, splat (i32 2139095040)
  %23 = select <4 x i1> %22, <4 x i32> splat (i32 32256), <4 x i32> %21
  %24 = lshr <4 x i32> %8, splat (i32 16)
  %25 = and <4 x i32> %24, splat (i32 32768)
  %26 = or <4 x i32> %23, %25
  br label %52

27:
  %28 = icmp ult i32 %4, 4306
  %29 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %30 = load i32, ptr addrspace(2) %29, align 8
  %31 = mul i32 %30, 24
  %32 = and i32 %31, 24
  %33 = lshr i32 -1, %32
  %34 = zext i1 %28 to i32
  %35 = lshr i32 %33, %34
  %36 = sitofp i32 %35 to float
  %37 = fsub float -1.000000e+00, %36
  %38 = select i1 %28, float %37, float 0.000000e+00
  %39 = fcmp ord <4 x float> %1, zeroinitializer
  %40 = insertelement <4 x float> poison, float %36, i64 0
  %41 = shufflevector <4 x float> %40, <4 x float> poison, <4 x i32> zeroinitializer
  %42 = fmul <4 x float> %1, %41
  %43 = select <4 x i1> %39, <4 x float> %42, <4 x float> zeroinitializer
  %44 = insertelement <4 x float> poison, float %38, i64 0
  %45 = shufflevector <4 x float> %44, <4 x float> poison, <4 x i32> zeroinitializer
  %46 = fcmp ogt <4 x float> %45, %43
  %47 = select <4 x i1> %46, <4 x float> %45, <4 x float> %43
  %48 = fcmp olt <4 x float> %41, %47
  %49 = select <4 x i1> %48, <4 x float> %41, <4 x float> %47
  %50 = tail call spir_func <4 x float> @_Z4rintDv4_f(<4 x float> noundef %49)
  %51 = tail call spir_func <4 x i32> @_Z12convert_int4Dv4_f(<4 x float> noundef %50)
  br label %52

52:
  %53 = phi <4 x i32> [ %6, %5 ], [ %26, %7 ], [ %51, %27 ]
  ret <4 x i32> %53
}

define dso_local spir_func void @image_store(ptr addrspace(2) noundef readonly captures(none) %0, <3 x i32> noundef %1, <4 x i32> noundef %2) {
  %4 = load <4 x i32>, ptr addrspace(2) %0, align 16
  %5 = shufflevector <4 x i32> %4, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %6 = icmp ult <3 x i32> %1, %5
  %7 = sext <3 x i1> %6 to <3 x i32>
  %8 = shufflevector <3 x i32> %7, <3 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %9 = select <3 x i1> %6, <3 x i32> %8, <3 x i32> <i32 0, i32 poison, i32 poison>
  %10 = shufflevector <3 x i32> %7, <3 x i32> poison, <3 x i32> <i32 2, i32 poison, i32 poison>
  %11 = and <3 x i32> %9, %10
  %12 = extractelement <3 x i32> %11, i64 0
  %13 = icmp eq i32 %12, 0
  %14 = extractelement <4 x i32> %4, i64 3
  br i1 %13, label %92, label %15

15:
  %16 = extractelement <3 x i32> %1, i64 2
  %17 = extractelement <4 x i32> %4, i64 1
  %18 = mul i32 %17, %16
  %19 = extractelement <3 x i32> %1, i64 1
  %20 = add i32 %18, %19
  %21 = extractelement <4 x i32> %4, i64 0
  %22 = mul i32 %20, %21
  %23 = extractelement <3 x i32> %1, i64 0
  %24 = add i32 %22, %23
  %25 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 16
  %26 = load ptr addrspace(1), ptr addrspace(2) %25, align 16
  %27 = ptrtoint ptr addrspace(1) %26 to i64
  %28 = zext i32 %24 to i64
  %29 = getelementptr inbounds nuw i8, ptr addrspace(2) %0, i64 24
  %30 = load i32, ptr addrspace(2) %29, align 8
  %31 = mul i32 %30, %14
  %32 = zext i32 %31 to i64
  %33 = mul nuw i64 %32, %28
  %34 = add i64 %33, %27
  %35 = icmp eq i32 %31, 16
  br i1 %35, label %36, label %38

36:
  %37 = inttoptr i64 %34 to ptr addrspace(1)
  store <4 x i32> %2, ptr addrspace(1) %37, align 16
  br label %92

38:
  %39 = shl i32 %30, 3
  %40 = sub i32 0, %39
  %41 = and i32 %40, 24
  %42 = lshr i32 -1, %41
  %43 = insertelement <4 x i32> poison, i32 %42, i64 0
  %44 = shufflevector <4 x i32> %43, <4 x i32> poison, <4 x i32> zeroinitializer
  %45 = and <4 x i32> %44, %2
  %46 = insertelement <4 x i32> poison, i32 %39, i64 0
  %47 = shufflevector <4 x i32> %46, <4 x i32> poison, <4 x i32> zeroinitializer
  %48 = mul <4 x i32> %47, <i32 0, i32 1, i32 2, i32 3>
  %49 = and <4 x i32> %48, splat (i32 24)
  %50 = shl <4 x i32> %45, %49
  %51 = shufflevector <4 x i32> %4, <4 x i32> poison, <4 x i32> <i32 3, i32 3, i32 3, i32 3>
  %52 = icmp ugt <4 x i32> %51, <i32 0, i32 1, i32 2, i32 3>
  %53 = select <4 x i1> %52, <4 x i32> %50, <4 x i32> zeroinitializer
  %54 = icmp eq i32 %31, 8
  br i1 %54, label %55, label %66

55:
  %56 = icmp eq i32 %14, 2
  br i1 %56, label %57, label %59

57:
  %58 = shufflevector <4 x i32> %53, <4 x i32> poison, <2 x i32> <i32 0, i32 1>
  br label %63

59:
  %60 = shufflevector <4 x i32> %53, <4 x i32> poison, <2 x i32> <i32 0, i32 2>
  %61 = shufflevector <4 x i32> %53, <4 x i32> poison, <2 x i32> <i32 1, i32 3>
  %62 = or <2 x i32> %60, %61
  br label %63

63:
  %64 = phi <2 x i32> [ %58, %57 ], [ %62, %59 ]
  %65 = inttoptr i64 %34 to ptr addrspace(1)
  store <2 x i32> %64, ptr addrspace(1) %65, align 8
  br label %92

66:
  %67 = shufflevector <4 x i32> %53, <4 x i32> poison, <4 x i32> <i32 1, i32 poison, i32 poison, i32 poison>
  %68 = shufflevector <4 x i32> %53, <4 x i32> poison, <4 x i32> <i32 2, i32 poison, i32 poison, i32 poison>
  %69 = or <4 x i32> %67, %68
  %70 = shufflevector <4 x i32> %53, <4 x i32> poison, <4 x i32> <i32 3, i32 poison, i32 poison, i32 poison>
  %71 = or <4 x i32> %69, %70
  %72 = or <4 x i32> %71, %53
  %73 = extractelement <4 x i32> %72, i64 0
  %74 = icmp eq i32 %31, 4
  br i1 %74, label %75, label %77

75:
  %76 = inttoptr i64 %34 to ptr addrspace(1)
  store i32 %73, ptr addrspace(1) %76, align 4
  br label %92

77:
  %78 = shl i32 %31, 3
  %79 = and i32 %78, 24
  %80 = shl nsw i32 -1, %79
  %81 = xor i32 %80, -1
  %82 = and i64 %34, -4
  %83 = inttoptr i64 %82 to ptr addrspace(1)
  %84 = trunc i64 %34 to i32
  %85 = shl i32 %84, 3
  %86 = and i32 %85, 24
  %87 = shl i32 %81, %86
  %88 = xor i32 %87, -1
  %89 = tail call spir_func i32 @_Z10atomic_andPU3AS1Vjj(ptr addrspace(1) noundef %83, i32 noundef %88)
  %90 = shl i32 %73, %86
  %91 = tail call spir_func i32 @_Z9atomic_orPU3AS1Vjj(ptr addrspace(1) noundef %83, i32 noundef %90)
  br label %92

92:
  ret void
}

declare dso_local spir_func i32 @_Z10atomic_andPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef)

declare dso_local spir_func i32 @_Z9atomic_orPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef)

declare dso_local spir_func <3 x i32> @_Z3minDv3_jS_(<3 x i32> noundef, <3 x i32> noundef)

declare dso_local spir_func <3 x i32> @_Z3maxDv3_iS_(<3 x i32> noundef, <3 x i32> noundef)

declare dso_local spir_func <4 x float> @_Z14convert_float4Dv4_i(<4 x i32> noundef)

declare dso_local spir_func <4 x float> @_Z14convert_float4Dv4_j(<4 x i32> noundef)

declare dso_local spir_func <4 x i32> @_Z12convert_int4Dv4_f(<4 x float> noundef)

declare dso_local spir_func <4 x float> @_Z4rintDv4_f(<4 x float> noundef)

declare <4 x float> @llvm.fabs.v4f32(<4 x float>)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
