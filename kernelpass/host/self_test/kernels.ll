; tools/compile_self_test.py compiled this from kernels.cl. Do not edit it.
; ModuleID = 'kernels.cl'
source_filename = "kernels.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.node = type { ptr addrspace(1), i64 }

@weights = dso_local local_unnamed_addr addrspace(2) constant [8 x i32] [i32 2, i32 3, i32 5, i32 7, i32 11, i32 13, i32 17, i32 19], align 4
@narrow_integers.shared = internal unnamed_addr addrspace(3) global [64 x i8] undef, align 1
@atomics.counts = internal addrspace(3) global [64 x i32] undef, align 4

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @integers(ptr addrspace(1) noundef writeonly align 8 captures(none) %0, ptr addrspace(1) noundef readonly align 8 captures(none) %1, ptr addrspace(1) noundef readonly align 8 captures(none) %2) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw i64, ptr addrspace(1) %1, i64 %4
  %6 = load i64, ptr addrspace(1) %5, align 8, !tbaa !11
  %7 = getelementptr inbounds nuw i64, ptr addrspace(1) %2, i64 %4
  %8 = load i64, ptr addrspace(1) %7, align 8, !tbaa !11
  %9 = mul i64 %8, %6
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw i64, ptr addrspace(1) %0, i64 %4
  store i64 %9, ptr addrspace(1) %11, align 8, !tbaa !11
  %12 = udiv i64 %6, %8
  %13 = getelementptr i64, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr i64, ptr addrspace(1) %13, i64 %4
  store i64 %12, ptr addrspace(1) %14, align 8, !tbaa !11
  %15 = srem i64 %6, %8
  %16 = shl i64 %10, 4
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr i64, ptr addrspace(1) %17, i64 %4
  store i64 %15, ptr addrspace(1) %18, align 8, !tbaa !11
  %19 = and i64 %8, 63
  %20 = ashr i64 %6, %19
  %21 = mul i64 %10, 24
  %22 = getelementptr i8, ptr addrspace(1) %0, i64 %21
  %23 = getelementptr i64, ptr addrspace(1) %22, i64 %4
  store i64 %20, ptr addrspace(1) %23, align 8, !tbaa !11
  %24 = trunc i64 %6 to i32
  %25 = trunc i64 %8 to i32
  %26 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %24, i32 noundef %25) #10
  %27 = zext i32 %26 to i64
  %28 = shl i64 %10, 5
  %29 = getelementptr i8, ptr addrspace(1) %0, i64 %28
  %30 = getelementptr i64, ptr addrspace(1) %29, i64 %4
  store i64 %27, ptr addrspace(1) %30, align 8, !tbaa !11
  %31 = tail call spir_func i32 @_Z7add_satjj(i32 noundef %24, i32 noundef %25) #10
  %32 = zext i32 %31 to i64
  %33 = mul i64 %10, 40
  %34 = getelementptr i8, ptr addrspace(1) %0, i64 %33
  %35 = getelementptr i64, ptr addrspace(1) %34, i64 %4
  store i64 %32, ptr addrspace(1) %35, align 8, !tbaa !11
  %36 = tail call spir_func i64 @_Z8popcountm(i64 noundef %6) #10
  %37 = mul i64 %10, 48
  %38 = getelementptr i8, ptr addrspace(1) %0, i64 %37
  %39 = getelementptr i64, ptr addrspace(1) %38, i64 %4
  store i64 %36, ptr addrspace(1) %39, align 8, !tbaa !11
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_func void @__clang_ocl_kern_imp_integers(ptr addrspace(1) noundef writeonly align 8 captures(none) %0, ptr addrspace(1) noundef readonly align 8 captures(none) %1, ptr addrspace(1) noundef readonly align 8 captures(none) %2) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw i64, ptr addrspace(1) %1, i64 %4
  %6 = load i64, ptr addrspace(1) %5, align 8, !tbaa !11
  %7 = getelementptr inbounds nuw i64, ptr addrspace(1) %2, i64 %4
  %8 = load i64, ptr addrspace(1) %7, align 8, !tbaa !11
  %9 = mul i64 %8, %6
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw i64, ptr addrspace(1) %0, i64 %4
  store i64 %9, ptr addrspace(1) %11, align 8, !tbaa !11
  %12 = udiv i64 %6, %8
  %13 = getelementptr i64, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr i64, ptr addrspace(1) %13, i64 %4
  store i64 %12, ptr addrspace(1) %14, align 8, !tbaa !11
  %15 = srem i64 %6, %8
  %16 = shl i64 %10, 4
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr i64, ptr addrspace(1) %17, i64 %4
  store i64 %15, ptr addrspace(1) %18, align 8, !tbaa !11
  %19 = and i64 %8, 63
  %20 = ashr i64 %6, %19
  %21 = mul i64 %10, 24
  %22 = getelementptr i8, ptr addrspace(1) %0, i64 %21
  %23 = getelementptr i64, ptr addrspace(1) %22, i64 %4
  store i64 %20, ptr addrspace(1) %23, align 8, !tbaa !11
  %24 = trunc i64 %6 to i32
  %25 = trunc i64 %8 to i32
  %26 = tail call spir_func i32 @_Z6mul_hijj(i32 noundef %24, i32 noundef %25) #10
  %27 = zext i32 %26 to i64
  %28 = shl i64 %10, 5
  %29 = getelementptr i8, ptr addrspace(1) %0, i64 %28
  %30 = getelementptr i64, ptr addrspace(1) %29, i64 %4
  store i64 %27, ptr addrspace(1) %30, align 8, !tbaa !11
  %31 = tail call spir_func i32 @_Z7add_satjj(i32 noundef %24, i32 noundef %25) #10
  %32 = zext i32 %31 to i64
  %33 = mul i64 %10, 40
  %34 = getelementptr i8, ptr addrspace(1) %0, i64 %33
  %35 = getelementptr i64, ptr addrspace(1) %34, i64 %4
  store i64 %32, ptr addrspace(1) %35, align 8, !tbaa !11
  %36 = tail call spir_func i64 @_Z8popcountm(i64 noundef %6) #10
  %37 = mul i64 %10, 48
  %38 = getelementptr i8, ptr addrspace(1) %0, i64 %37
  %39 = getelementptr i64, ptr addrspace(1) %38, i64 %4
  store i64 %36, ptr addrspace(1) %39, align 8, !tbaa !11
  ret void
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @narrow_integers(ptr addrspace(1) noundef writeonly align 2 captures(none) %0, ptr addrspace(1) noundef readonly align 1 captures(none) %1) local_unnamed_addr #2 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !15 !kernel_arg_base_type !15 !kernel_arg_type_qual !16 {
  %3 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #10
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 %4
  %6 = load i8, ptr addrspace(1) %5, align 1, !tbaa !17
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) @narrow_integers.shared, i64 %3
  store i8 %6, ptr addrspace(3) %7, align 1, !tbaa !17
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %8 = xor i64 %3, 1
  %9 = getelementptr inbounds nuw i8, ptr addrspace(3) @narrow_integers.shared, i64 %8
  %10 = load i8, ptr addrspace(3) %9, align 1, !tbaa !17
  %11 = sext i8 %10 to i16
  %12 = mul nsw i16 %11, 3
  %13 = getelementptr inbounds nuw i16, ptr addrspace(1) %0, i64 %4
  store i16 %12, ptr addrspace(1) %13, align 2, !tbaa !18
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_narrow_integers(ptr addrspace(1) noundef writeonly align 2 captures(none) %0, ptr addrspace(1) noundef readonly align 1 captures(none) %1) local_unnamed_addr #3 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !15 !kernel_arg_base_type !15 !kernel_arg_type_qual !16 {
  %3 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #10
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 %4
  %6 = load i8, ptr addrspace(1) %5, align 1, !tbaa !17
  %7 = getelementptr inbounds nuw i8, ptr addrspace(3) @narrow_integers.shared, i64 %3
  store i8 %6, ptr addrspace(3) %7, align 1, !tbaa !17
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %8 = xor i64 %3, 1
  %9 = getelementptr inbounds nuw i8, ptr addrspace(3) @narrow_integers.shared, i64 %8
  %10 = load i8, ptr addrspace(3) %9, align 1, !tbaa !17
  %11 = sext i8 %10 to i16
  %12 = mul nsw i16 %11, 3
  %13 = getelementptr inbounds nuw i16, ptr addrspace(1) %0, i64 %4
  store i16 %12, ptr addrspace(1) %13, align 2, !tbaa !18
  ret void
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @half_arithmetic(ptr addrspace(1) noundef writeonly align 2 captures(none) %0, ptr addrspace(1) noundef readonly align 2 captures(none) %1, ptr addrspace(1) noundef readonly align 2 captures(none) %2) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !20 !kernel_arg_base_type !20 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw half, ptr addrspace(1) %1, i64 %4
  %6 = load half, ptr addrspace(1) %5, align 2, !tbaa !21
  %7 = getelementptr inbounds nuw half, ptr addrspace(1) %2, i64 %4
  %8 = load half, ptr addrspace(1) %7, align 2, !tbaa !21
  %9 = fadd half %6, %8
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw half, ptr addrspace(1) %0, i64 %4
  store half %9, ptr addrspace(1) %11, align 2, !tbaa !21
  %12 = fmul half %6, %8
  %13 = getelementptr half, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr half, ptr addrspace(1) %13, i64 %4
  store half %12, ptr addrspace(1) %14, align 2, !tbaa !21
  %15 = fdiv half %6, %8
  %16 = shl i64 %10, 2
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr half, ptr addrspace(1) %17, i64 %4
  store half %15, ptr addrspace(1) %18, align 2, !tbaa !21
  %19 = tail call spir_func half @_Z4sqrtDh(half noundef %6) #10
  %20 = mul i64 %10, 6
  %21 = getelementptr i8, ptr addrspace(1) %0, i64 %20
  %22 = getelementptr half, ptr addrspace(1) %21, i64 %4
  store half %19, ptr addrspace(1) %22, align 2, !tbaa !21
  %23 = fcmp olt half %6, %8
  %24 = select i1 %23, half %6, half %8
  %25 = shl i64 %10, 3
  %26 = getelementptr i8, ptr addrspace(1) %0, i64 %25
  %27 = getelementptr half, ptr addrspace(1) %26, i64 %4
  store half %24, ptr addrspace(1) %27, align 2, !tbaa !21
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_func void @__clang_ocl_kern_imp_half_arithmetic(ptr addrspace(1) noundef writeonly align 2 captures(none) %0, ptr addrspace(1) noundef readonly align 2 captures(none) %1, ptr addrspace(1) noundef readonly align 2 captures(none) %2) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !20 !kernel_arg_base_type !20 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw half, ptr addrspace(1) %1, i64 %4
  %6 = load half, ptr addrspace(1) %5, align 2, !tbaa !21
  %7 = getelementptr inbounds nuw half, ptr addrspace(1) %2, i64 %4
  %8 = load half, ptr addrspace(1) %7, align 2, !tbaa !21
  %9 = fadd half %6, %8
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw half, ptr addrspace(1) %0, i64 %4
  store half %9, ptr addrspace(1) %11, align 2, !tbaa !21
  %12 = fmul half %6, %8
  %13 = getelementptr half, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr half, ptr addrspace(1) %13, i64 %4
  store half %12, ptr addrspace(1) %14, align 2, !tbaa !21
  %15 = fdiv half %6, %8
  %16 = shl i64 %10, 2
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr half, ptr addrspace(1) %17, i64 %4
  store half %15, ptr addrspace(1) %18, align 2, !tbaa !21
  %19 = tail call spir_func half @_Z4sqrtDh(half noundef %6) #10
  %20 = mul i64 %10, 6
  %21 = getelementptr i8, ptr addrspace(1) %0, i64 %20
  %22 = getelementptr half, ptr addrspace(1) %21, i64 %4
  store half %19, ptr addrspace(1) %22, align 2, !tbaa !21
  %23 = fcmp olt half %6, %8
  %24 = select i1 %23, half %6, half %8
  %25 = shl i64 %10, 3
  %26 = getelementptr i8, ptr addrspace(1) %0, i64 %25
  %27 = getelementptr half, ptr addrspace(1) %26, i64 %4
  store half %24, ptr addrspace(1) %27, align 2, !tbaa !21
  ret void
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @float_arithmetic(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, ptr addrspace(1) noundef readonly align 4 captures(none) %2) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !23 !kernel_arg_base_type !23 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %4
  %6 = load float, ptr addrspace(1) %5, align 4, !tbaa !24
  %7 = getelementptr inbounds nuw float, ptr addrspace(1) %2, i64 %4
  %8 = load float, ptr addrspace(1) %7, align 4, !tbaa !24
  %9 = fadd float %6, %8
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %4
  store float %9, ptr addrspace(1) %11, align 4, !tbaa !24
  %12 = fmul float %6, %8
  %13 = getelementptr float, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr float, ptr addrspace(1) %13, i64 %4
  store float %12, ptr addrspace(1) %14, align 4, !tbaa !24
  %15 = fdiv float %6, %8, !fpmath !26
  %16 = shl i64 %10, 3
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr float, ptr addrspace(1) %17, i64 %4
  store float %15, ptr addrspace(1) %18, align 4, !tbaa !24
  %19 = tail call spir_func float @_Z4sqrtf(float noundef %6) #10, !fpmath !27
  %20 = mul i64 %10, 12
  %21 = getelementptr i8, ptr addrspace(1) %0, i64 %20
  %22 = getelementptr float, ptr addrspace(1) %21, i64 %4
  store float %19, ptr addrspace(1) %22, align 4, !tbaa !24
  %23 = fcmp olt float %6, %8
  %24 = select i1 %23, float %6, float %8
  %25 = shl i64 %10, 4
  %26 = getelementptr i8, ptr addrspace(1) %0, i64 %25
  %27 = getelementptr float, ptr addrspace(1) %26, i64 %4
  store float %24, ptr addrspace(1) %27, align 4, !tbaa !24
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_func void @__clang_ocl_kern_imp_float_arithmetic(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, ptr addrspace(1) noundef readonly align 4 captures(none) %2) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !23 !kernel_arg_base_type !23 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %4
  %6 = load float, ptr addrspace(1) %5, align 4, !tbaa !24
  %7 = getelementptr inbounds nuw float, ptr addrspace(1) %2, i64 %4
  %8 = load float, ptr addrspace(1) %7, align 4, !tbaa !24
  %9 = fadd float %6, %8
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %4
  store float %9, ptr addrspace(1) %11, align 4, !tbaa !24
  %12 = fmul float %6, %8
  %13 = getelementptr float, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr float, ptr addrspace(1) %13, i64 %4
  store float %12, ptr addrspace(1) %14, align 4, !tbaa !24
  %15 = fdiv float %6, %8, !fpmath !26
  %16 = shl i64 %10, 3
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr float, ptr addrspace(1) %17, i64 %4
  store float %15, ptr addrspace(1) %18, align 4, !tbaa !24
  %19 = tail call spir_func float @_Z4sqrtf(float noundef %6) #10, !fpmath !27
  %20 = mul i64 %10, 12
  %21 = getelementptr i8, ptr addrspace(1) %0, i64 %20
  %22 = getelementptr float, ptr addrspace(1) %21, i64 %4
  store float %19, ptr addrspace(1) %22, align 4, !tbaa !24
  %23 = fcmp olt float %6, %8
  %24 = select i1 %23, float %6, float %8
  %25 = shl i64 %10, 4
  %26 = getelementptr i8, ptr addrspace(1) %0, i64 %25
  %27 = getelementptr float, ptr addrspace(1) %26, i64 %4
  store float %24, ptr addrspace(1) %27, align 4, !tbaa !24
  ret void
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @double_arithmetic(ptr addrspace(1) noundef writeonly align 8 captures(none) %0, ptr addrspace(1) noundef readonly align 8 captures(none) %1, ptr addrspace(1) noundef readonly align 8 captures(none) %2) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !28 !kernel_arg_base_type !28 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %4
  %6 = load double, ptr addrspace(1) %5, align 8, !tbaa !29
  %7 = getelementptr inbounds nuw double, ptr addrspace(1) %2, i64 %4
  %8 = load double, ptr addrspace(1) %7, align 8, !tbaa !29
  %9 = fadd double %6, %8
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %4
  store double %9, ptr addrspace(1) %11, align 8, !tbaa !29
  %12 = fmul double %6, %8
  %13 = getelementptr double, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr double, ptr addrspace(1) %13, i64 %4
  store double %12, ptr addrspace(1) %14, align 8, !tbaa !29
  %15 = fdiv double %6, %8
  %16 = shl i64 %10, 4
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr double, ptr addrspace(1) %17, i64 %4
  store double %15, ptr addrspace(1) %18, align 8, !tbaa !29
  %19 = tail call spir_func double @_Z4sqrtd(double noundef %6) #10
  %20 = mul i64 %10, 24
  %21 = getelementptr i8, ptr addrspace(1) %0, i64 %20
  %22 = getelementptr double, ptr addrspace(1) %21, i64 %4
  store double %19, ptr addrspace(1) %22, align 8, !tbaa !29
  %23 = fcmp olt double %6, %8
  %24 = select i1 %23, double %6, double %8
  %25 = shl i64 %10, 5
  %26 = getelementptr i8, ptr addrspace(1) %0, i64 %25
  %27 = getelementptr double, ptr addrspace(1) %26, i64 %4
  store double %24, ptr addrspace(1) %27, align 8, !tbaa !29
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_func void @__clang_ocl_kern_imp_double_arithmetic(ptr addrspace(1) noundef writeonly align 8 captures(none) %0, ptr addrspace(1) noundef readonly align 8 captures(none) %1, ptr addrspace(1) noundef readonly align 8 captures(none) %2) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !28 !kernel_arg_base_type !28 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw double, ptr addrspace(1) %1, i64 %4
  %6 = load double, ptr addrspace(1) %5, align 8, !tbaa !29
  %7 = getelementptr inbounds nuw double, ptr addrspace(1) %2, i64 %4
  %8 = load double, ptr addrspace(1) %7, align 8, !tbaa !29
  %9 = fadd double %6, %8
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw double, ptr addrspace(1) %0, i64 %4
  store double %9, ptr addrspace(1) %11, align 8, !tbaa !29
  %12 = fmul double %6, %8
  %13 = getelementptr double, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr double, ptr addrspace(1) %13, i64 %4
  store double %12, ptr addrspace(1) %14, align 8, !tbaa !29
  %15 = fdiv double %6, %8
  %16 = shl i64 %10, 4
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr double, ptr addrspace(1) %17, i64 %4
  store double %15, ptr addrspace(1) %18, align 8, !tbaa !29
  %19 = tail call spir_func double @_Z4sqrtd(double noundef %6) #10
  %20 = mul i64 %10, 24
  %21 = getelementptr i8, ptr addrspace(1) %0, i64 %20
  %22 = getelementptr double, ptr addrspace(1) %21, i64 %4
  store double %19, ptr addrspace(1) %22, align 8, !tbaa !29
  %23 = fcmp olt double %6, %8
  %24 = select i1 %23, double %6, double %8
  %25 = shl i64 %10, 5
  %26 = getelementptr i8, ptr addrspace(1) %0, i64 %25
  %27 = getelementptr double, ptr addrspace(1) %26, i64 %4
  store double %24, ptr addrspace(1) %27, align 8, !tbaa !29
  ret void
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @mathematics(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, ptr addrspace(1) noundef readonly align 4 captures(none) %2) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !23 !kernel_arg_base_type !23 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %4
  %6 = load float, ptr addrspace(1) %5, align 4, !tbaa !24
  %7 = getelementptr inbounds nuw float, ptr addrspace(1) %2, i64 %4
  %8 = load float, ptr addrspace(1) %7, align 4, !tbaa !24
  %9 = tail call spir_func float @_Z3sinf(float noundef %6) #10
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %4
  store float %9, ptr addrspace(1) %11, align 4, !tbaa !24
  %12 = tail call spir_func float @_Z3cosf(float noundef %6) #10
  %13 = getelementptr float, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr float, ptr addrspace(1) %13, i64 %4
  store float %12, ptr addrspace(1) %14, align 4, !tbaa !24
  %15 = tail call spir_func float @_Z3logf(float noundef %6) #10
  %16 = shl i64 %10, 3
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr float, ptr addrspace(1) %17, i64 %4
  store float %15, ptr addrspace(1) %18, align 4, !tbaa !24
  %19 = tail call spir_func float @_Z3expf(float noundef %8) #10
  %20 = mul i64 %10, 12
  %21 = getelementptr i8, ptr addrspace(1) %0, i64 %20
  %22 = getelementptr float, ptr addrspace(1) %21, i64 %4
  store float %19, ptr addrspace(1) %22, align 4, !tbaa !24
  %23 = fmul float %8, 3.125000e-02
  %24 = tail call spir_func float @_Z3powff(float noundef %6, float noundef %23) #10
  %25 = shl i64 %10, 4
  %26 = getelementptr i8, ptr addrspace(1) %0, i64 %25
  %27 = getelementptr float, ptr addrspace(1) %26, i64 %4
  store float %24, ptr addrspace(1) %27, align 4, !tbaa !24
  %28 = fneg float %8
  %29 = fmul float %8, %28
  %30 = tail call spir_func float @_Z3fmafff(float noundef %8, float noundef %8, float noundef %29) #10
  %31 = mul i64 %10, 20
  %32 = getelementptr i8, ptr addrspace(1) %0, i64 %31
  %33 = getelementptr float, ptr addrspace(1) %32, i64 %4
  store float %30, ptr addrspace(1) %33, align 4, !tbaa !24
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_func void @__clang_ocl_kern_imp_mathematics(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, ptr addrspace(1) noundef readonly align 4 captures(none) %2) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !23 !kernel_arg_base_type !23 !kernel_arg_type_qual !10 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %4
  %6 = load float, ptr addrspace(1) %5, align 4, !tbaa !24
  %7 = getelementptr inbounds nuw float, ptr addrspace(1) %2, i64 %4
  %8 = load float, ptr addrspace(1) %7, align 4, !tbaa !24
  %9 = tail call spir_func float @_Z3sinf(float noundef %6) #10
  %10 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %11 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %4
  store float %9, ptr addrspace(1) %11, align 4, !tbaa !24
  %12 = tail call spir_func float @_Z3cosf(float noundef %6) #10
  %13 = getelementptr float, ptr addrspace(1) %0, i64 %10
  %14 = getelementptr float, ptr addrspace(1) %13, i64 %4
  store float %12, ptr addrspace(1) %14, align 4, !tbaa !24
  %15 = tail call spir_func float @_Z3logf(float noundef %6) #10
  %16 = shl i64 %10, 3
  %17 = getelementptr i8, ptr addrspace(1) %0, i64 %16
  %18 = getelementptr float, ptr addrspace(1) %17, i64 %4
  store float %15, ptr addrspace(1) %18, align 4, !tbaa !24
  %19 = tail call spir_func float @_Z3expf(float noundef %8) #10
  %20 = mul i64 %10, 12
  %21 = getelementptr i8, ptr addrspace(1) %0, i64 %20
  %22 = getelementptr float, ptr addrspace(1) %21, i64 %4
  store float %19, ptr addrspace(1) %22, align 4, !tbaa !24
  %23 = fmul float %8, 3.125000e-02
  %24 = tail call spir_func float @_Z3powff(float noundef %6, float noundef %23) #10
  %25 = shl i64 %10, 4
  %26 = getelementptr i8, ptr addrspace(1) %0, i64 %25
  %27 = getelementptr float, ptr addrspace(1) %26, i64 %4
  store float %24, ptr addrspace(1) %27, align 4, !tbaa !24
  %28 = fneg float %8
  %29 = fmul float %8, %28
  %30 = tail call spir_func float @_Z3fmafff(float noundef %8, float noundef %8, float noundef %29) #10
  %31 = mul i64 %10, 20
  %32 = getelementptr i8, ptr addrspace(1) %0, i64 %31
  %33 = getelementptr float, ptr addrspace(1) %32, i64 %4
  store float %30, ptr addrspace(1) %33, align 4, !tbaa !24
  ret void
}

; Function Attrs: convergent nofree norecurse nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define dso_local spir_kernel void @pointers(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 8 captures(address) %1) local_unnamed_addr #4 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !31 !kernel_arg_base_type !32 !kernel_arg_type_qual !16 {
  %3 = alloca [8 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #12
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(32) %3, i8 0, i64 32, i1 false)
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw %struct.node, ptr addrspace(1) %1, i64 %4
  %6 = icmp eq ptr addrspace(1) %5, addrspacecast (ptr addrspace(4) null to ptr addrspace(1))
  br i1 %6, label %18, label %7

7:                                                ; preds = %2, %7
  %8 = phi ptr addrspace(1) [ %16, %7 ], [ %5, %2 ]
  %9 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 8
  %10 = load i64, ptr addrspace(1) %9, align 8, !tbaa !33
  %11 = getelementptr inbounds nuw i32, ptr addrspace(2) @weights, i64 %10
  %12 = load i32, ptr addrspace(2) %11, align 4, !tbaa !3
  %13 = getelementptr inbounds nuw i32, ptr %3, i64 %10
  %14 = load i32, ptr %13, align 4, !tbaa !3
  %15 = add i32 %14, %12
  store i32 %15, ptr %13, align 4, !tbaa !3
  %16 = load ptr addrspace(1), ptr addrspace(1) %8, align 8, !tbaa !37
  %17 = icmp eq ptr addrspace(1) %16, addrspacecast (ptr addrspace(4) null to ptr addrspace(1))
  br i1 %17, label %18, label %7

18:                                               ; preds = %7, %2
  %19 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %20 = and i64 %19, 7
  %21 = getelementptr inbounds nuw i32, ptr %3, i64 %20
  %22 = load i32, ptr %21, align 4, !tbaa !3
  %23 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19
  store i32 %22, ptr addrspace(1) %23, align 4, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #12
  ret void
}

; Function Attrs: alwaysinline convergent nofree norecurse nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define dso_local spir_func void @__clang_ocl_kern_imp_pointers(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 8 captures(address) %1) local_unnamed_addr #5 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !31 !kernel_arg_base_type !32 !kernel_arg_type_qual !16 {
  %3 = alloca [8 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #12
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(32) %3, i8 0, i64 32, i1 false)
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw %struct.node, ptr addrspace(1) %1, i64 %4
  %6 = icmp eq ptr addrspace(1) %5, addrspacecast (ptr addrspace(4) null to ptr addrspace(1))
  br i1 %6, label %7, label %13

7:                                                ; preds = %13, %2
  %8 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %9 = and i64 %8, 7
  %10 = getelementptr inbounds nuw i32, ptr %3, i64 %9
  %11 = load i32, ptr %10, align 4, !tbaa !3
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %8
  store i32 %11, ptr addrspace(1) %12, align 4, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #12
  ret void

13:                                               ; preds = %2, %13
  %14 = phi ptr addrspace(1) [ %22, %13 ], [ %5, %2 ]
  %15 = getelementptr inbounds nuw i8, ptr addrspace(1) %14, i64 8
  %16 = load i64, ptr addrspace(1) %15, align 8, !tbaa !33
  %17 = getelementptr inbounds nuw i32, ptr addrspace(2) @weights, i64 %16
  %18 = load i32, ptr addrspace(2) %17, align 4, !tbaa !3
  %19 = getelementptr inbounds nuw i32, ptr %3, i64 %16
  %20 = load i32, ptr %19, align 4, !tbaa !3
  %21 = add i32 %20, %18
  store i32 %21, ptr %19, align 4, !tbaa !3
  %22 = load ptr addrspace(1), ptr addrspace(1) %14, align 8, !tbaa !37
  %23 = icmp eq ptr addrspace(1) %22, addrspacecast (ptr addrspace(4) null to ptr addrspace(1))
  br i1 %23, label %7, label %13
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @barriers(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(3) noundef align 4 captures(none) %1) local_unnamed_addr #2 !kernel_arg_addr_space !38 !kernel_arg_access_qual !14 !kernel_arg_type !39 !kernel_arg_base_type !39 !kernel_arg_type_qual !40 {
  %3 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #10
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %4
  %6 = load i32, ptr addrspace(1) %5, align 4, !tbaa !3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) %1, i64 %3
  store i32 %6, ptr addrspace(3) %7, align 4, !tbaa !3
  br label %8

8:                                                ; preds = %19, %2
  %9 = phi i32 [ %6, %2 ], [ %22, %19 ]
  %10 = phi i64 [ 1, %2 ], [ %23, %19 ]
  %11 = tail call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #10
  %12 = icmp ult i64 %10, %11
  br i1 %12, label %13, label %24

13:                                               ; preds = %8
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %14 = icmp ult i64 %3, %10
  br i1 %14, label %19, label %15

15:                                               ; preds = %13
  %16 = sub nuw i64 %3, %10
  %17 = getelementptr inbounds nuw i32, ptr addrspace(3) %1, i64 %16
  %18 = load i32, ptr addrspace(3) %17, align 4, !tbaa !3
  br label %19

19:                                               ; preds = %15, %13
  %20 = phi i32 [ %18, %15 ], [ 0, %13 ]
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %21 = load i32, ptr addrspace(3) %7, align 4, !tbaa !3
  %22 = add i32 %21, %20
  store i32 %22, ptr addrspace(3) %7, align 4, !tbaa !3
  %23 = shl i64 %10, 1
  br label %8

24:                                               ; preds = %8
  %25 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %26 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %25
  store i32 %9, ptr addrspace(1) %26, align 4, !tbaa !3
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_barriers(ptr addrspace(1) noundef align 4 captures(none) %0, ptr addrspace(3) noundef align 4 captures(none) %1) local_unnamed_addr #3 !kernel_arg_addr_space !38 !kernel_arg_access_qual !14 !kernel_arg_type !39 !kernel_arg_base_type !39 !kernel_arg_type_qual !40 {
  %3 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #10
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %4
  %6 = load i32, ptr addrspace(1) %5, align 4, !tbaa !3
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) %1, i64 %3
  store i32 %6, ptr addrspace(3) %7, align 4, !tbaa !3
  br label %8

8:                                                ; preds = %22, %2
  %9 = phi i32 [ %6, %2 ], [ %25, %22 ]
  %10 = phi i64 [ 1, %2 ], [ %26, %22 ]
  %11 = tail call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #10
  %12 = icmp ult i64 %10, %11
  br i1 %12, label %16, label %13

13:                                               ; preds = %8
  %14 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %14
  store i32 %9, ptr addrspace(1) %15, align 4, !tbaa !3
  ret void

16:                                               ; preds = %8
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %17 = icmp ult i64 %3, %10
  br i1 %17, label %22, label %18

18:                                               ; preds = %16
  %19 = sub nuw i64 %3, %10
  %20 = getelementptr inbounds nuw i32, ptr addrspace(3) %1, i64 %19
  %21 = load i32, ptr addrspace(3) %20, align 4, !tbaa !3
  br label %22

22:                                               ; preds = %16, %18
  %23 = phi i32 [ %21, %18 ], [ 0, %16 ]
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %24 = load i32, ptr addrspace(3) %7, align 4, !tbaa !3
  %25 = add i32 %24, %23
  store i32 %25, ptr addrspace(3) %7, align 4, !tbaa !3
  %26 = shl i64 %10, 1
  br label %8
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @atomics(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef align 4 %2, ptr addrspace(1) noundef writeonly align 4 captures(none) %3, ptr addrspace(1) noundef readonly align 4 captures(none) %4) local_unnamed_addr #2 !kernel_arg_addr_space !41 !kernel_arg_access_qual !42 !kernel_arg_type !43 !kernel_arg_base_type !43 !kernel_arg_type_qual !44 {
  %6 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #10
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %4, i64 %7
  %9 = load i32, ptr addrspace(1) %8, align 4, !tbaa !3
  %10 = and i64 %6, 4294967295
  %11 = getelementptr inbounds nuw i32, ptr addrspace(3) @atomics.counts, i64 %10
  store i32 0, ptr addrspace(3) %11, align 4, !tbaa !3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %12 = and i32 %9, 63
  %13 = zext nneg i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(3) @atomics.counts, i64 %13
  %15 = tail call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %14) #11
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %10
  %17 = load i32, ptr addrspace(3) %11, align 4, !tbaa !3
  %18 = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %16, i32 noundef %17) #11
  %19 = tail call spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) noundef align 4 %1, i32 noundef %9) #11
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %2, i64 %10
  %21 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #10
  %22 = trunc i64 %21 to i32
  %23 = add i32 %22, 1
  %24 = tail call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Vjjj(ptr addrspace(1) noundef %20, i32 noundef 0, i32 noundef %23) #11
  %25 = icmp eq i32 %24, 0
  %26 = zext i1 %25 to i32
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %3, i64 %7
  store i32 %26, ptr addrspace(1) %27, align 4, !tbaa !3
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_atomics(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef align 4 %2, ptr addrspace(1) noundef writeonly align 4 captures(none) %3, ptr addrspace(1) noundef readonly align 4 captures(none) %4) local_unnamed_addr #3 !kernel_arg_addr_space !41 !kernel_arg_access_qual !42 !kernel_arg_type !43 !kernel_arg_base_type !43 !kernel_arg_type_qual !44 {
  %6 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #10
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %4, i64 %7
  %9 = load i32, ptr addrspace(1) %8, align 4, !tbaa !3
  %10 = and i64 %6, 4294967295
  %11 = getelementptr inbounds nuw i32, ptr addrspace(3) @atomics.counts, i64 %10
  store i32 0, ptr addrspace(3) %11, align 4, !tbaa !3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %12 = and i32 %9, 63
  %13 = zext nneg i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(3) @atomics.counts, i64 %13
  %15 = tail call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %14) #11
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %10
  %17 = load i32, ptr addrspace(3) %11, align 4, !tbaa !3
  %18 = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %16, i32 noundef %17) #11
  %19 = tail call spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) noundef %1, i32 noundef %9) #11
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %2, i64 %10
  %21 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #10
  %22 = trunc i64 %21 to i32
  %23 = add i32 %22, 1
  %24 = tail call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Vjjj(ptr addrspace(1) noundef %20, i32 noundef 0, i32 noundef %23) #11
  %25 = icmp eq i32 %24, 0
  %26 = zext i1 %25 to i32
  %27 = getelementptr inbounds nuw i32, ptr addrspace(1) %3, i64 %7
  store i32 %26, ptr addrspace(1) %27, align 4, !tbaa !3
  ret void
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @wide_atomics(ptr addrspace(1) noundef align 8 %0, ptr addrspace(1) noundef readonly align 8 captures(none) %1) local_unnamed_addr #2 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !45 !kernel_arg_base_type !45 !kernel_arg_type_qual !16 {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %4 = getelementptr inbounds nuw i64, ptr addrspace(1) %1, i64 %3
  %5 = load i64, ptr addrspace(1) %4, align 8, !tbaa !11
  %6 = tail call spir_func i64 @_Z8atom_addPU3AS1Vmm(ptr addrspace(1) noundef align 8 %0, i64 noundef %5) #11
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_wide_atomics(ptr addrspace(1) noundef align 8 %0, ptr addrspace(1) noundef readonly align 8 captures(none) %1) local_unnamed_addr #3 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !45 !kernel_arg_base_type !45 !kernel_arg_type_qual !16 {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %4 = getelementptr inbounds nuw i64, ptr addrspace(1) %1, i64 %3
  %5 = load i64, ptr addrspace(1) %4, align 8, !tbaa !11
  %6 = tail call spir_func i64 @_Z8atom_addPU3AS1Vmm(ptr addrspace(1) noundef %0, i64 noundef %5) #11
  ret void
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @message_passing(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 %2, ptr addrspace(1) noundef readonly align 4 captures(none) %3) local_unnamed_addr #2 !kernel_arg_addr_space !46 !kernel_arg_access_qual !47 !kernel_arg_type !48 !kernel_arg_base_type !49 !kernel_arg_type_qual !50 {
  %5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %6 = trunc i64 %5 to i32
  %7 = and i64 %5, 4294967295
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %3, i64 %7
  %9 = load i32, ptr addrspace(1) %8, align 4, !tbaa !3
  %10 = add i32 %6, 1
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %7
  store i32 %10, ptr addrspace(1) %11, align 4, !tbaa !3
  %12 = tail call spir_func i32 @_Z3minjj(i32 noundef %6, i32 noundef %9) #10
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %2, i64 %13
  %15 = tail call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS1VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(1) noundef %14, i32 noundef 1, i32 noundef 4, i32 noundef 2) #11
  %16 = icmp eq i32 %15, 0
  br i1 %16, label %22, label %17

17:                                               ; preds = %4
  %18 = zext i32 %9 to i64
  %19 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %18
  %20 = load i32, ptr addrspace(1) %19, align 4, !tbaa !3
  %21 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7
  store i32 %20, ptr addrspace(1) %21, align 4, !tbaa !3
  br label %22

22:                                               ; preds = %4, %17
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_message_passing(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, ptr addrspace(1) noundef align 4 %2, ptr addrspace(1) noundef readonly align 4 captures(none) %3) local_unnamed_addr #3 !kernel_arg_addr_space !46 !kernel_arg_access_qual !47 !kernel_arg_type !48 !kernel_arg_base_type !49 !kernel_arg_type_qual !50 {
  %5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %6 = trunc i64 %5 to i32
  %7 = and i64 %5, 4294967295
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %3, i64 %7
  %9 = load i32, ptr addrspace(1) %8, align 4, !tbaa !3
  %10 = add i32 %6, 1
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %7
  store i32 %10, ptr addrspace(1) %11, align 4, !tbaa !3
  %12 = tail call spir_func i32 @_Z3minjj(i32 noundef %6, i32 noundef %9) #10
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %2, i64 %13
  %15 = tail call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS1VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(1) noundef %14, i32 noundef 1, i32 noundef 4, i32 noundef 2) #11
  %16 = icmp eq i32 %15, 0
  br i1 %16, label %22, label %17

17:                                               ; preds = %4
  %18 = zext i32 %9 to i64
  %19 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %18
  %20 = load i32, ptr addrspace(1) %19, align 4, !tbaa !3
  %21 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7
  store i32 %20, ptr addrspace(1) %21, align 4, !tbaa !3
  br label %22

22:                                               ; preds = %17, %4
  ret void
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @sub_groups(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1) local_unnamed_addr #2 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !39 !kernel_arg_base_type !39 !kernel_arg_type_qual !16 {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %4 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %3
  %5 = load i32, ptr addrspace(1) %4, align 4, !tbaa !3
  %6 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #10
  %7 = tail call spir_func i32 @_Z16get_sub_group_idv() #11
  %8 = trunc i64 %6 to i32
  %9 = shl i32 %8, 6
  %10 = add i32 %9, %7
  %11 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %3
  store i32 %10, ptr addrspace(1) %12, align 4, !tbaa !3
  %13 = tail call spir_func i32 @_Z22get_sub_group_local_idv() #11
  %14 = getelementptr i32, ptr addrspace(1) %0, i64 %11
  %15 = getelementptr i32, ptr addrspace(1) %14, i64 %3
  store i32 %13, ptr addrspace(1) %15, align 4, !tbaa !3
  %16 = tail call spir_func i32 @_Z20sub_group_reduce_addj(i32 noundef %5) #11
  %17 = shl i64 %11, 3
  %18 = getelementptr i8, ptr addrspace(1) %0, i64 %17
  %19 = getelementptr i32, ptr addrspace(1) %18, i64 %3
  store i32 %16, ptr addrspace(1) %19, align 4, !tbaa !3
  %20 = tail call spir_func i32 @_Z28sub_group_scan_inclusive_addj(i32 noundef %5) #11
  %21 = mul i64 %11, 12
  %22 = getelementptr i8, ptr addrspace(1) %0, i64 %21
  %23 = getelementptr i32, ptr addrspace(1) %22, i64 %3
  store i32 %20, ptr addrspace(1) %23, align 4, !tbaa !3
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_sub_groups(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1) local_unnamed_addr #3 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !39 !kernel_arg_base_type !39 !kernel_arg_type_qual !16 {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %4 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %3
  %5 = load i32, ptr addrspace(1) %4, align 4, !tbaa !3
  %6 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #10
  %7 = tail call spir_func i32 @_Z16get_sub_group_idv() #11
  %8 = trunc i64 %6 to i32
  %9 = shl i32 %8, 6
  %10 = add i32 %9, %7
  %11 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %3
  store i32 %10, ptr addrspace(1) %12, align 4, !tbaa !3
  %13 = tail call spir_func i32 @_Z22get_sub_group_local_idv() #11
  %14 = getelementptr i32, ptr addrspace(1) %0, i64 %11
  %15 = getelementptr i32, ptr addrspace(1) %14, i64 %3
  store i32 %13, ptr addrspace(1) %15, align 4, !tbaa !3
  %16 = tail call spir_func i32 @_Z20sub_group_reduce_addj(i32 noundef %5) #11
  %17 = shl i64 %11, 3
  %18 = getelementptr i8, ptr addrspace(1) %0, i64 %17
  %19 = getelementptr i32, ptr addrspace(1) %18, i64 %3
  store i32 %16, ptr addrspace(1) %19, align 4, !tbaa !3
  %20 = tail call spir_func i32 @_Z28sub_group_scan_inclusive_addj(i32 noundef %5) #11
  %21 = mul i64 %11, 12
  %22 = getelementptr i8, ptr addrspace(1) %0, i64 %21
  %23 = getelementptr i32, ptr addrspace(1) %22, i64 %3
  store i32 %20, ptr addrspace(1) %23, align 4, !tbaa !3
  ret void
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @launch_order(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !kernel_arg_addr_space !51 !kernel_arg_access_qual !8 !kernel_arg_type !52 !kernel_arg_base_type !52 !kernel_arg_type_qual !53 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %6 = xor i64 %4, -1
  %7 = getelementptr i32, ptr addrspace(1) %1, i64 %5
  %8 = getelementptr i32, ptr addrspace(1) %7, i64 %6
  %9 = load i32, ptr addrspace(1) %8, align 4, !tbaa !3
  %10 = mul i32 %9, 3
  %11 = add i32 %10, %2
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %4
  store i32 %11, ptr addrspace(1) %12, align 4, !tbaa !3
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_func void @__clang_ocl_kern_imp_launch_order(ptr addrspace(1) noundef writeonly align 4 captures(none) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #1 !kernel_arg_addr_space !51 !kernel_arg_access_qual !8 !kernel_arg_type !52 !kernel_arg_base_type !52 !kernel_arg_type_qual !53 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %5 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #10
  %6 = xor i64 %4, -1
  %7 = getelementptr i32, ptr addrspace(1) %1, i64 %5
  %8 = getelementptr i32, ptr addrspace(1) %7, i64 %6
  %9 = load i32, ptr addrspace(1) %8, align 4, !tbaa !3
  %10 = mul i32 %9, 3
  %11 = add i32 %10, %2
  %12 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %4
  store i32 %11, ptr addrspace(1) %12, align 4, !tbaa !3
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #6

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z15get_global_sizej(i32 noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z6mul_hijj(i32 noundef, i32 noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z7add_satjj(i32 noundef, i32 noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z8popcountm(i64 noundef) local_unnamed_addr #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #6

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #7

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #8

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func half @_Z4sqrtDh(half noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z4sqrtf(float noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func double @_Z4sqrtd(double noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3sinf(float noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3cosf(float noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3logf(float noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3expf(float noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3powff(float noundef, float noundef) local_unnamed_addr #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3fmafff(float noundef, float noundef, float noundef) local_unnamed_addr #7

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #9

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z14get_local_sizej(i32 noundef) local_unnamed_addr #7

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef) local_unnamed_addr #8

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) local_unnamed_addr #8

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) local_unnamed_addr #8

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z14atomic_cmpxchgPU3AS1Vjjj(ptr addrspace(1) noundef, i32 noundef, i32 noundef) local_unnamed_addr #8

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_group_idj(i32 noundef) local_unnamed_addr #7

; Function Attrs: convergent nounwind
declare dso_local spir_func i64 @_Z8atom_addPU3AS1Vmm(ptr addrspace(1) noundef, i64 noundef) local_unnamed_addr #8

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS1VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(1) noundef, i32 noundef, i32 noundef, i32 noundef) local_unnamed_addr #8

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z3minjj(i32 noundef, i32 noundef) local_unnamed_addr #7

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z16get_sub_group_idv() local_unnamed_addr #8

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z22get_sub_group_local_idv() local_unnamed_addr #8

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z20sub_group_reduce_addj(i32 noundef) local_unnamed_addr #8

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z28sub_group_scan_inclusive_addj(i32 noundef) local_unnamed_addr #8

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #3 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #4 = { convergent nofree norecurse nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #5 = { alwaysinline convergent nofree norecurse nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #6 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #7 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #8 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #9 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #10 = { convergent nounwind willreturn memory(none) }
attributes #11 = { convergent nounwind }
attributes #12 = { nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{i32 1, i32 1, i32 1}
!8 = !{!"none", !"none", !"none"}
!9 = !{!"ulong*", !"ulong*", !"ulong*"}
!10 = !{!"", !"const", !"const"}
!11 = !{!12, !12, i64 0}
!12 = !{!"long", !5, i64 0}
!13 = !{i32 1, i32 1}
!14 = !{!"none", !"none"}
!15 = !{!"short*", !"char*"}
!16 = !{!"", !"const"}
!17 = !{!5, !5, i64 0}
!18 = !{!19, !19, i64 0}
!19 = !{!"short", !5, i64 0}
!20 = !{!"half*", !"half*", !"half*"}
!21 = !{!22, !22, i64 0}
!22 = !{!"half", !5, i64 0}
!23 = !{!"float*", !"float*", !"float*"}
!24 = !{!25, !25, i64 0}
!25 = !{!"float", !5, i64 0}
!26 = !{float 2.500000e+00}
!27 = !{float 3.000000e+00}
!28 = !{!"double*", !"double*", !"double*"}
!29 = !{!30, !30, i64 0}
!30 = !{!"double", !5, i64 0}
!31 = !{!"uint*", !"node*"}
!32 = !{!"uint*", !"struct node*"}
!33 = !{!34, !12, i64 8}
!34 = !{!"node", !35, i64 0, !12, i64 8}
!35 = !{!"p1 _ZTS4node", !36, i64 0}
!36 = !{!"any pointer", !5, i64 0}
!37 = !{!34, !35, i64 0}
!38 = !{i32 1, i32 3}
!39 = !{!"uint*", !"uint*"}
!40 = !{!"", !""}
!41 = !{i32 1, i32 1, i32 1, i32 1, i32 1}
!42 = !{!"none", !"none", !"none", !"none", !"none"}
!43 = !{!"uint*", !"uint*", !"uint*", !"uint*", !"uint*"}
!44 = !{!"", !"", !"", !"", !"const"}
!45 = !{!"ulong*", !"ulong*"}
!46 = !{i32 1, i32 1, i32 1, i32 1}
!47 = !{!"none", !"none", !"none", !"none"}
!48 = !{!"uint*", !"uint*", !"atomic_uint*", !"uint*"}
!49 = !{!"uint*", !"uint*", !"_Atomic(unsigned int)*", !"uint*"}
!50 = !{!"", !"", !"", !"const"}
!51 = !{i32 1, i32 1, i32 0}
!52 = !{!"uint*", !"uint*", !"uint"}
!53 = !{!"", !"const", !""}
