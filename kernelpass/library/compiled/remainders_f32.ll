; tools/compile_library.py compiled this from remainders.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @remquo_f32(float noundef %0, float noundef %1, ptr noundef writeonly captures(none) initializes((0, 4)) %2) {
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  store i32 0, ptr %2, align 4
  %6 = tail call float @llvm.fabs.f32(float %0)
  %7 = bitcast float %6 to i32
  %8 = icmp samesign ugt i32 %7, 2139095039
  %9 = fcmp uno float %1, 0.000000e+00
  %10 = or i1 %9, %8
  br i1 %10, label %77, label %11

11:
  %12 = tail call float @llvm.fabs.f32(float %1)
  %13 = bitcast float %12 to i32
  %14 = icmp eq i32 %13, 0
  br i1 %14, label %77, label %15

15:
  call void @llvm.lifetime.start.p0(ptr nonnull %4)
  call void @llvm.lifetime.start.p0(ptr nonnull %5)
  %16 = call spir_func float @_Z5frexpfPi(float noundef %0, ptr noundef nonnull %4)
  %17 = call spir_func float @_Z5frexpfPi(float noundef %1, ptr noundef nonnull %5)
  %18 = bitcast float %17 to i32
  %19 = and i32 %18, 8388607
  %20 = or disjoint i32 %19, 8388608
  %21 = icmp ne i32 %7, 0
  %22 = icmp samesign ult i32 %13, 2139095040
  %23 = select i1 %21, i1 %22, i1 false
  br i1 %23, label %24, label %75

24:
  %25 = load i32, ptr %4, align 4
  %26 = load i32, ptr %5, align 4
  %27 = add nsw i32 %26, -1
  %28 = icmp slt i32 %25, %27
  br i1 %28, label %75, label %29

29:
  %30 = bitcast float %16 to i32
  %31 = and i32 %30, 8388607
  %32 = or disjoint i32 %31, 8388608
  br label %35

33:
  %34 = and i32 %44, 2147483647
  br i1 %39, label %48, label %53

35:
  %36 = phi i32 [ %45, %35 ], [ %32, %29 ]
  %37 = phi i32 [ %42, %35 ], [ 0, %29 ]
  %38 = phi i32 [ %46, %35 ], [ %25, %29 ]
  %39 = icmp uge i32 %36, %20
  %40 = shl i32 %37, 1
  %41 = zext i1 %39 to i32
  %42 = or disjoint i32 %40, %41
  %43 = select i1 %39, i32 %20, i32 0
  %44 = sub i32 %36, %43
  %45 = shl i32 %44, 1
  %46 = add nsw i32 %38, -1
  %47 = icmp slt i32 %38, %26
  br i1 %47, label %33, label %35

48:
  %49 = icmp ne i32 %34, 0
  %50 = and i32 %37, 1
  %51 = icmp ne i32 %50, 0
  %52 = select i1 %49, i1 true, i1 %51
  br label %53

53:
  %54 = phi i1 [ false, %33 ], [ %52, %48 ]
  %55 = zext i1 %54 to i32
  %56 = add i32 %37, %55
  %57 = and i32 %56, 127
  %58 = bitcast float %0 to i32
  %59 = icmp slt i32 %58, 0
  %60 = bitcast float %1 to i32
  %61 = xor i32 %60, %58
  %62 = icmp slt i32 %61, 0
  %63 = sub nsw i32 0, %57
  %64 = select i1 %62, i32 %63, i32 %57
  store i32 %64, ptr %2, align 4
  %65 = sub nsw i32 %20, %34
  %66 = select i1 %39, i32 %65, i32 %34
  %67 = uitofp i32 %66 to float
  %68 = add nsw i32 %26, -25
  %69 = call spir_func float @_Z5ldexpfi(float noundef %67, i32 noundef %68)
  %70 = xor i1 %59, %54
  %71 = bitcast float %69 to i32
  %72 = select i1 %70, i32 -2147483648, i32 0
  %73 = xor i32 %72, %71
  %74 = bitcast i32 %73 to float
  br label %75

75:
  %76 = phi float [ %74, %53 ], [ %0, %24 ], [ %0, %15 ]
  call void @llvm.lifetime.end.p0(ptr nonnull %5)
  call void @llvm.lifetime.end.p0(ptr nonnull %4)
  br label %77

77:
  %78 = phi float [ %76, %75 ], [ 0x7FF8000000000000, %11 ], [ 0x7FF8000000000000, %3 ]
  ret float %78
}

declare void @llvm.lifetime.start.p0(ptr captures(none))

declare void @llvm.lifetime.end.p0(ptr captures(none))

declare dso_local spir_func float @_Z5ldexpfi(float noundef, i32 noundef)

define dso_local spir_func float @remainder_f32(float noundef %0, float noundef %1) {
  %3 = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  %4 = call spir_func float @remquo_f32(float noundef %0, float noundef %1, ptr noundef nonnull %3)
  call void @llvm.lifetime.end.p0(ptr nonnull %3)
  ret float %4
}

declare dso_local spir_func float @_Z5frexpfPi(float noundef, ptr noundef)

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
