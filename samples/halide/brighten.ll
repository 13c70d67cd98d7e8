; ModuleID = 'brighten'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64--linux-gnu"

%struct.halide_filter_argument_t = type { ptr, i32, i32, %struct.halide_type_t, ptr, ptr, ptr, ptr, ptr }
%struct.halide_type_t = type { i8, i8, i16 }
%struct.halide_filter_metadata_t = type { i32, i32, ptr, ptr, ptr }
%struct.halide_buffer_t = type { i64, ptr, ptr, i64, %struct.halide_type_t, i32, ptr, ptr }
%struct.halide_dimension_t = type { i32, i32, i32, i32 }

@0 = private constant [4 x ptr] zeroinitializer
@str = private constant [4 x i8] c"src\00", align 32
@str.4 = private constant [7 x i8] c"offset\00", align 32
@1 = private constant [4 x ptr] zeroinitializer
@str.5 = private constant [4 x i8] c"out\00", align 32
@2 = private constant [3 x %struct.halide_filter_argument_t] [%struct.halide_filter_argument_t { ptr @str, i32 1, i32 2, %struct.halide_type_t { i8 1, i8 8, i16 1 }, ptr null, ptr null, ptr null, ptr null, ptr @0 }, %struct.halide_filter_argument_t { ptr @str.4, i32 0, i32 0, %struct.halide_type_t { i8 0, i8 8, i16 1 }, ptr null, ptr null, ptr null, ptr null, ptr null }, %struct.halide_filter_argument_t { ptr @str.5, i32 2, i32 2, %struct.halide_type_t { i8 1, i8 8, i16 1 }, ptr null, ptr null, ptr null, ptr null, ptr @1 }]
@str.6 = private constant [35 x i8] c"x86-64-linux-no_asserts-no_runtime\00", align 32
@str.7 = private constant [9 x i8] c"brighten\00", align 32
@brighten_metadata_storage = private constant %struct.halide_filter_metadata_t { i32 1, i32 3, ptr @2, ptr @str.6, ptr @str.7 }

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0

; Function Attrs: mustprogress nounwind
declare void @halide_free(ptr noundef, ptr noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nounwind
declare noalias ptr @halide_malloc(ptr noundef, i64 noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nounwind
define noundef i32 @brighten(ptr noalias %src.buffer, i8 %offset, ptr noalias captures(none) %out.buffer) local_unnamed_addr #2 {
entry:
  %0 = alloca %struct.halide_buffer_t, align 8
  %t25 = alloca [8 x i32], align 4
  %1 = alloca [2 x %struct.halide_dimension_t], align 16
  %2 = alloca %struct.halide_buffer_t, align 8
  %3 = alloca %struct.halide_buffer_t, align 8
  %t23 = alloca [8 x i32], align 4
  %4 = alloca [2 x %struct.halide_dimension_t], align 16
  %5 = alloca %struct.halide_buffer_t, align 8
  %6 = alloca %struct.halide_buffer_t, align 8
  %t22 = alloca [8 x i32], align 4
  %host.i = getelementptr inbounds nuw i8, ptr %out.buffer, i64 16
  %7 = load ptr, ptr %host.i, align 8, !tbaa !13
  %dim.i20 = getelementptr inbounds nuw i8, ptr %out.buffer, i64 40
  %8 = load ptr, ptr %dim.i20, align 8, !tbaa !26
  %9 = load i32, ptr %8, align 4, !tbaa !27
  %extent.i42 = getelementptr inbounds nuw i8, ptr %8, i64 4
  %10 = load i32, ptr %extent.i42, align 4, !tbaa !29
  %arrayidx.i19 = getelementptr inbounds nuw i8, ptr %8, i64 16
  %11 = load i32, ptr %arrayidx.i19, align 4, !tbaa !27
  %extent.i40 = getelementptr inbounds nuw i8, ptr %8, i64 20
  %12 = load i32, ptr %extent.i40, align 4, !tbaa !29
  %stride.i = getelementptr inbounds nuw i8, ptr %8, i64 24
  %13 = load i32, ptr %stride.i, align 4, !tbaa !30
  store i32 %9, ptr %t22, align 4
  %14 = getelementptr inbounds nuw i8, ptr %t22, i64 4
  store i32 %10, ptr %14, align 4
  %15 = getelementptr inbounds nuw i8, ptr %t22, i64 8
  store i32 0, ptr %15, align 4
  %16 = getelementptr inbounds nuw i8, ptr %t22, i64 12
  store i32 0, ptr %16, align 4
  %17 = getelementptr inbounds nuw i8, ptr %t22, i64 16
  store i32 %11, ptr %17, align 4
  %18 = getelementptr inbounds nuw i8, ptr %t22, i64 20
  store i32 %12, ptr %18, align 4
  %19 = getelementptr inbounds nuw i8, ptr %t22, i64 24
  store i32 0, ptr %19, align 4
  %20 = getelementptr inbounds nuw i8, ptr %t22, i64 28
  store i32 0, ptr %20, align 4
  %type.i120 = getelementptr inbounds nuw i8, ptr %6, i64 32
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %6, i8 0, i64 24, i1 false)
  store i8 1, ptr %type.i120, align 8, !tbaa !31
  %bits.i121 = getelementptr inbounds nuw i8, ptr %6, i64 33
  store i8 8, ptr %bits.i121, align 1, !tbaa !32
  %lanes.i122 = getelementptr inbounds nuw i8, ptr %6, i64 34
  store i16 1, ptr %lanes.i122, align 2, !tbaa !33
  %dimensions7.i123 = getelementptr inbounds nuw i8, ptr %6, i64 36
  store i32 2, ptr %dimensions7.i123, align 4, !tbaa !34
  %dim.i124 = getelementptr inbounds nuw i8, ptr %6, i64 40
  store ptr %t22, ptr %dim.i124, align 8, !tbaa !26
  %flags13.i126 = getelementptr inbounds nuw i8, ptr %6, i64 24
  store i64 0, ptr %flags13.i126, align 8, !tbaa !35
  %21 = load i64, ptr %src.buffer, align 8, !tbaa !36
  store i64 %21, ptr %5, align 8, !tbaa !36
  %device_interface.i148 = getelementptr inbounds nuw i8, ptr %src.buffer, i64 8
  %device_interface3.i149 = getelementptr inbounds nuw i8, ptr %5, i64 8
  %22 = load <2 x ptr>, ptr %device_interface.i148, align 8
  store <2 x ptr> %22, ptr %device_interface3.i149, align 8, !tbaa !37
  %type.i150 = getelementptr inbounds nuw i8, ptr %src.buffer, i64 32
  %type4.i151 = getelementptr inbounds nuw i8, ptr %5, i64 32
  %23 = load i32, ptr %type.i150, align 8
  store i32 %23, ptr %type4.i151, align 8
  %dimensions.i152 = getelementptr inbounds nuw i8, ptr %src.buffer, i64 36
  %24 = load i32, ptr %dimensions.i152, align 4, !tbaa !34
  %dimensions5.i153 = getelementptr inbounds nuw i8, ptr %5, i64 36
  store i32 %24, ptr %dimensions5.i153, align 4, !tbaa !34
  %dim.i154 = getelementptr inbounds nuw i8, ptr %5, i64 40
  store ptr %4, ptr %dim.i154, align 8, !tbaa !26
  %flags.i155 = getelementptr inbounds nuw i8, ptr %src.buffer, i64 24
  %25 = load i64, ptr %flags.i155, align 8, !tbaa !35
  %flags6.i156 = getelementptr inbounds nuw i8, ptr %5, i64 24
  store i64 %25, ptr %flags6.i156, align 8, !tbaa !35
  %cmp30.i157 = icmp sgt i32 %24, 0
  %26 = extractelement <2 x ptr> %22, i64 1
  br i1 %cmp30.i157, label %for.body.lr.ph.i158, label %_halide_buffer_init_from_buffer.exit166

for.body.lr.ph.i158:                              ; preds = %entry
  %dim8.i159 = getelementptr inbounds nuw i8, ptr %src.buffer, i64 40
  %.pre = load ptr, ptr %dim8.i159, align 8, !tbaa !26
  %27 = zext nneg i32 %24 to i64
  br label %for.body.i160

for.body.i160:                                    ; preds = %for.body.i160, %for.body.lr.ph.i158
  %indvars.iv.i161 = phi i64 [ 0, %for.body.lr.ph.i158 ], [ %indvars.iv.next.i164, %for.body.i160 ]
  %arrayidx.i162 = getelementptr inbounds nuw %struct.halide_dimension_t, ptr %.pre, i64 %indvars.iv.i161
  %arrayidx11.i163 = getelementptr inbounds nuw %struct.halide_dimension_t, ptr %4, i64 %indvars.iv.i161
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 16 dereferenceable(16) %arrayidx11.i163, ptr noundef nonnull align 4 dereferenceable(16) %arrayidx.i162, i64 16, i1 false), !tbaa.struct !38
  %indvars.iv.next.i164 = add nuw nsw i64 %indvars.iv.i161, 1
  %cmp.i165 = icmp samesign ult i64 %indvars.iv.next.i164, %27
  br i1 %cmp.i165, label %for.body.i160, label %_halide_buffer_init_from_buffer.exit166, !llvm.loop !40

_halide_buffer_init_from_buffer.exit166:          ; preds = %for.body.i160, %entry
  %28 = call i32 @mirror(ptr nonnull %5, ptr nonnull %6)
  %29 = load ptr, ptr %dim.i124, align 8, !tbaa !26
  %arrayidx.i17 = getelementptr inbounds nuw i8, ptr %29, i64 16
  %30 = load i32, ptr %arrayidx.i17, align 4, !tbaa !27
  %extent.i36 = getelementptr inbounds nuw i8, ptr %29, i64 20
  %31 = load i32, ptr %extent.i36, align 4, !tbaa !29
  %add.i37 = add i32 %30, -1
  %sub.i38 = add i32 %add.i37, %31
  %32 = load i32, ptr %29, align 4, !tbaa !27
  %extent.i31 = getelementptr inbounds nuw i8, ptr %29, i64 4
  %33 = load i32, ptr %extent.i31, align 4, !tbaa !29
  %add.i32 = add i32 %32, -1
  %sub.i33 = add i32 %add.i32, %33
  store i32 %32, ptr %t23, align 4
  %34 = getelementptr inbounds nuw i8, ptr %t23, i64 4
  store i32 %33, ptr %34, align 4
  %35 = getelementptr inbounds nuw i8, ptr %t23, i64 8
  store i32 0, ptr %35, align 4
  %36 = getelementptr inbounds nuw i8, ptr %t23, i64 12
  store i32 0, ptr %36, align 4
  %37 = getelementptr inbounds nuw i8, ptr %t23, i64 16
  store i32 %30, ptr %37, align 4
  %38 = getelementptr inbounds nuw i8, ptr %t23, i64 20
  store i32 %31, ptr %38, align 4
  %39 = getelementptr inbounds nuw i8, ptr %t23, i64 24
  store i32 0, ptr %39, align 4
  %40 = getelementptr inbounds nuw i8, ptr %t23, i64 28
  store i32 0, ptr %40, align 4
  %type.i98 = getelementptr inbounds nuw i8, ptr %3, i64 32
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %3, i8 0, i64 24, i1 false)
  store i8 1, ptr %type.i98, align 8, !tbaa !31
  %bits.i99 = getelementptr inbounds nuw i8, ptr %3, i64 33
  store i8 8, ptr %bits.i99, align 1, !tbaa !32
  %lanes.i100 = getelementptr inbounds nuw i8, ptr %3, i64 34
  store i16 1, ptr %lanes.i100, align 2, !tbaa !33
  %dimensions7.i101 = getelementptr inbounds nuw i8, ptr %3, i64 36
  store i32 2, ptr %dimensions7.i101, align 4, !tbaa !34
  %dim.i102 = getelementptr inbounds nuw i8, ptr %3, i64 40
  store ptr %t23, ptr %dim.i102, align 8, !tbaa !26
  %flags13.i104 = getelementptr inbounds nuw i8, ptr %3, i64 24
  store i64 0, ptr %flags13.i104, align 8, !tbaa !35
  store i64 %21, ptr %2, align 8, !tbaa !36
  %device_interface3.i140 = getelementptr inbounds nuw i8, ptr %2, i64 8
  store <2 x ptr> %22, ptr %device_interface3.i140, align 8, !tbaa !37
  %type4.i = getelementptr inbounds nuw i8, ptr %2, i64 32
  store i32 %23, ptr %type4.i, align 8
  %dimensions5.i = getelementptr inbounds nuw i8, ptr %2, i64 36
  store i32 %24, ptr %dimensions5.i, align 4, !tbaa !34
  %dim.i142 = getelementptr inbounds nuw i8, ptr %2, i64 40
  store ptr %1, ptr %dim.i142, align 8, !tbaa !26
  %flags6.i = getelementptr inbounds nuw i8, ptr %2, i64 24
  store i64 %25, ptr %flags6.i, align 8, !tbaa !35
  br i1 %cmp30.i157, label %for.body.lr.ph.i, label %_halide_buffer_init_from_buffer.exit

for.body.lr.ph.i:                                 ; preds = %_halide_buffer_init_from_buffer.exit166
  %dim8.i = getelementptr inbounds nuw i8, ptr %src.buffer, i64 40
  %.pre190 = load ptr, ptr %dim8.i, align 8, !tbaa !26
  %41 = zext nneg i32 %24 to i64
  br label %for.body.i143

for.body.i143:                                    ; preds = %for.body.i143, %for.body.lr.ph.i
  %indvars.iv.i144 = phi i64 [ 0, %for.body.lr.ph.i ], [ %indvars.iv.next.i146, %for.body.i143 ]
  %arrayidx.i145 = getelementptr inbounds nuw %struct.halide_dimension_t, ptr %.pre190, i64 %indvars.iv.i144
  %arrayidx11.i = getelementptr inbounds nuw %struct.halide_dimension_t, ptr %1, i64 %indvars.iv.i144
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 16 dereferenceable(16) %arrayidx11.i, ptr noundef nonnull align 4 dereferenceable(16) %arrayidx.i145, i64 16, i1 false), !tbaa.struct !38
  %indvars.iv.next.i146 = add nuw nsw i64 %indvars.iv.i144, 1
  %cmp.i147 = icmp samesign ult i64 %indvars.iv.next.i146, %41
  br i1 %cmp.i147, label %for.body.i143, label %_halide_buffer_init_from_buffer.exit, !llvm.loop !40

_halide_buffer_init_from_buffer.exit:             ; preds = %for.body.i143, %_halide_buffer_init_from_buffer.exit166
  %42 = call i32 @mirror(ptr nonnull %2, ptr nonnull %3)
  %43 = load ptr, ptr %dim.i154, align 8, !tbaa !26
  %extent.i26 = getelementptr inbounds nuw i8, ptr %43, i64 4
  %44 = load i32, ptr %extent.i26, align 4, !tbaa !29
  %45 = load <2 x i32>, ptr %43, align 4, !tbaa !39
  %arrayidx.i23 = getelementptr inbounds nuw i8, ptr %43, i64 16
  %46 = load <2 x i32>, ptr %arrayidx.i23, align 4, !tbaa !39
  %cmp.i58 = icmp eq ptr %7, null
  br i1 %cmp.i58, label %_halide_buffer_is_bounds_query.exit61, label %after_bb

_halide_buffer_is_bounds_query.exit61:            ; preds = %_halide_buffer_init_from_buffer.exit
  %47 = load i64, ptr %out.buffer, align 8, !tbaa !36
  %cmp1.i60 = icmp eq i64 %47, 0
  br i1 %cmp1.i60, label %then_bb, label %after_bb

after_bb:                                         ; preds = %_halide_buffer_init_from_buffer.exit, %_halide_buffer_is_bounds_query.exit61, %then_bb
  %cmp.i53 = icmp eq ptr %26, null
  %cmp1.i55 = icmp eq i64 %21, 0
  %or.cond = select i1 %cmp.i53, i1 %cmp1.i55, i1 false
  br i1 %or.cond, label %then_bb2, label %after_bb1

then_bb:                                          ; preds = %_halide_buffer_is_bounds_query.exit61
  %type.i75 = getelementptr inbounds nuw i8, ptr %out.buffer, i64 32
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %out.buffer, i8 0, i64 24, i1 false)
  store i8 1, ptr %type.i75, align 8, !tbaa !31
  %bits.i76 = getelementptr inbounds nuw i8, ptr %out.buffer, i64 33
  store i8 8, ptr %bits.i76, align 1, !tbaa !32
  %lanes.i77 = getelementptr inbounds nuw i8, ptr %out.buffer, i64 34
  store i16 1, ptr %lanes.i77, align 2, !tbaa !33
  %dimensions7.i78 = getelementptr inbounds nuw i8, ptr %out.buffer, i64 36
  store i32 2, ptr %dimensions7.i78, align 4, !tbaa !34
  store i32 %9, ptr %8, align 4, !tbaa !39
  store i32 %10, ptr %extent.i42, align 4, !tbaa !39
  %.sroa.3.0..sroa_idx = getelementptr inbounds nuw i8, ptr %8, i64 8
  store i32 1, ptr %.sroa.3.0..sroa_idx, align 4, !tbaa !39
  %.sroa.4.0..sroa_idx = getelementptr inbounds nuw i8, ptr %8, i64 12
  store i32 0, ptr %.sroa.4.0..sroa_idx, align 4, !tbaa !39
  store i32 %11, ptr %arrayidx.i19, align 4, !tbaa !39
  %.sroa.7.16.arrayidx12.1.i90.sroa_idx = getelementptr inbounds nuw i8, ptr %8, i64 20
  store i32 %12, ptr %.sroa.7.16.arrayidx12.1.i90.sroa_idx, align 4, !tbaa !39
  %.sroa.8.16.arrayidx12.1.i90.sroa_idx = getelementptr inbounds nuw i8, ptr %8, i64 24
  store i32 %10, ptr %.sroa.8.16.arrayidx12.1.i90.sroa_idx, align 4, !tbaa !39
  %.sroa.9.16.arrayidx12.1.i90.sroa_idx = getelementptr inbounds nuw i8, ptr %8, i64 28
  store i32 0, ptr %.sroa.9.16.arrayidx12.1.i90.sroa_idx, align 4, !tbaa !39
  %flags13.i81 = getelementptr inbounds nuw i8, ptr %out.buffer, i64 24
  store i64 0, ptr %flags13.i81, align 8, !tbaa !35
  br label %after_bb

after_bb1:                                        ; preds = %after_bb, %then_bb2
  %48 = phi i64 [ %21, %after_bb ], [ 0, %then_bb2 ]
  br i1 %cmp.i58, label %land.rhs.i49, label %_halide_buffer_is_bounds_query.exit51

land.rhs.i49:                                     ; preds = %after_bb1
  %49 = load i64, ptr %out.buffer, align 8, !tbaa !36
  %cmp1.i50 = icmp eq i64 %49, 0
  br label %_halide_buffer_is_bounds_query.exit51

_halide_buffer_is_bounds_query.exit51:            ; preds = %after_bb1, %land.rhs.i49
  %50 = phi i1 [ false, %after_bb1 ], [ %cmp1.i50, %land.rhs.i49 ]
  %cmp1.i = icmp eq i64 %48, 0
  %spec.select = select i1 %cmp.i53, i1 %cmp1.i, i1 false
  %51 = or i1 %50, %spec.select
  br i1 %51, label %destructor_block, label %then_bb5

then_bb2:                                         ; preds = %after_bb
  %dim.i44 = getelementptr inbounds nuw i8, ptr %src.buffer, i64 40
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %src.buffer, i8 0, i64 24, i1 false)
  store i8 1, ptr %type.i150, align 8, !tbaa !31
  %bits.i67 = getelementptr inbounds nuw i8, ptr %src.buffer, i64 33
  store i8 8, ptr %bits.i67, align 1, !tbaa !32
  %lanes.i68 = getelementptr inbounds nuw i8, ptr %src.buffer, i64 34
  store i16 1, ptr %lanes.i68, align 2, !tbaa !33
  store i32 2, ptr %dimensions.i152, align 4, !tbaa !34
  %52 = load ptr, ptr %dim.i44, align 8, !tbaa !26
  store <2 x i32> %45, ptr %52, align 4, !tbaa !39
  %.sroa.3184.0..sroa_idx = getelementptr inbounds nuw i8, ptr %52, i64 8
  store i32 1, ptr %.sroa.3184.0..sroa_idx, align 4, !tbaa !39
  %.sroa.4185.0..sroa_idx = getelementptr inbounds nuw i8, ptr %52, i64 12
  store i32 0, ptr %.sroa.4185.0..sroa_idx, align 4, !tbaa !39
  %arrayidx12.1.i = getelementptr inbounds nuw i8, ptr %52, i64 16
  store <2 x i32> %46, ptr %arrayidx12.1.i, align 4, !tbaa !39
  %.sroa.8188.16.arrayidx12.1.i.sroa_idx = getelementptr inbounds nuw i8, ptr %52, i64 24
  store i32 %44, ptr %.sroa.8188.16.arrayidx12.1.i.sroa_idx, align 4, !tbaa !39
  %.sroa.9189.16.arrayidx12.1.i.sroa_idx = getelementptr inbounds nuw i8, ptr %52, i64 28
  store i32 0, ptr %.sroa.9189.16.arrayidx12.1.i.sroa_idx, align 4, !tbaa !39
  store i64 0, ptr %flags.i155, align 8, !tbaa !35
  br label %after_bb1

then_bb5:                                         ; preds = %_halide_buffer_is_bounds_query.exit51
  %mirrored._1.min_realized = call i32 @llvm.smin.i32(i32 %11, i32 %30)
  %53 = add i32 %11, -1
  %a1 = add i32 %53, %12
  %mirrored._1.extent_realized.s.s = call i32 @llvm.smax.i32(i32 %a1, i32 %sub.i38)
  %mirrored._0.min_realized = call i32 @llvm.smin.i32(i32 %9, i32 %32)
  %54 = add i32 %9, -1
  %a3 = add i32 %54, %10
  %mirrored._0.extent_realized.s.s = call i32 @llvm.smax.i32(i32 %a3, i32 %sub.i33)
  %a4 = sub nsw i32 %mirrored._0.extent_realized.s.s, %mirrored._0.min_realized
  %55 = call i32 @llvm.smax.i32(i32 %a4, i32 -1)
  %56 = add nsw i32 %55, 1
  %57 = zext nneg i32 %56 to i64
  %a5 = sub nsw i32 %mirrored._1.extent_realized.s.s, %mirrored._1.min_realized
  %58 = call i32 @llvm.smax.i32(i32 %a5, i32 -1)
  %59 = add nsw i32 %58, 1
  %60 = zext nneg i32 %59 to i64
  %t26 = mul nuw nsw i64 %57, %60
  %mirrored = call ptr @halide_malloc(ptr null, i64 %t26)
  %61 = add nsw i32 %a4, 1
  %62 = add nsw i32 %a5, 1
  store i32 %mirrored._0.min_realized, ptr %t25, align 4
  %63 = getelementptr inbounds nuw i8, ptr %t25, i64 4
  store i32 %61, ptr %63, align 4
  %64 = getelementptr inbounds nuw i8, ptr %t25, i64 8
  store i32 1, ptr %64, align 4
  %65 = getelementptr inbounds nuw i8, ptr %t25, i64 12
  store i32 0, ptr %65, align 4
  %66 = getelementptr inbounds nuw i8, ptr %t25, i64 16
  store i32 %mirrored._1.min_realized, ptr %66, align 4
  %67 = getelementptr inbounds nuw i8, ptr %t25, i64 20
  store i32 %62, ptr %67, align 4
  %68 = getelementptr inbounds nuw i8, ptr %t25, i64 24
  store i32 %61, ptr %68, align 4
  %69 = getelementptr inbounds nuw i8, ptr %t25, i64 28
  store i32 0, ptr %69, align 4
  %host1.i = getelementptr inbounds nuw i8, ptr %0, i64 16
  store ptr %mirrored, ptr %host1.i, align 8, !tbaa !13
  %type.i = getelementptr inbounds nuw i8, ptr %0, i64 32
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(16) %0, i8 0, i64 16, i1 false)
  store i8 1, ptr %type.i, align 8, !tbaa !31
  %bits.i = getelementptr inbounds nuw i8, ptr %0, i64 33
  store i8 8, ptr %bits.i, align 1, !tbaa !32
  %lanes.i = getelementptr inbounds nuw i8, ptr %0, i64 34
  store i16 1, ptr %lanes.i, align 2, !tbaa !33
  %dimensions7.i = getelementptr inbounds nuw i8, ptr %0, i64 36
  store i32 2, ptr %dimensions7.i, align 4, !tbaa !34
  %dim.i62 = getelementptr inbounds nuw i8, ptr %0, i64 40
  store ptr %t25, ptr %dim.i62, align 8, !tbaa !26
  %flags13.i = getelementptr inbounds nuw i8, ptr %0, i64 24
  store i64 0, ptr %flags13.i, align 8, !tbaa !35
  %70 = call i32 @mirror(ptr nonnull %src.buffer, ptr nonnull %0)
  %t17 = sub i32 %11, %mirrored._1.min_realized
  %t16 = sub i32 %9, %mirrored._0.min_realized
  %71 = icmp sgt i32 %12, 0
  br i1 %71, label %"1_for_out.s0.y.rebased.preheader", label %"1_end_for_out.s0.y.rebased", !prof !42

"1_for_out.s0.y.rebased.preheader":               ; preds = %then_bb5
  %72 = icmp sgt i32 %10, 0
  %73 = sext i8 %offset to i16
  br i1 %72, label %"1_for_out.s0.y.rebased.us.preheader", label %"1_end_for_out.s0.y.rebased", !prof !42

"1_for_out.s0.y.rebased.us.preheader":            ; preds = %"1_for_out.s0.y.rebased.preheader"
  %74 = zext nneg i32 %10 to i64
  %75 = sext i32 %t17 to i64
  %76 = sext i32 %61 to i64
  %77 = sext i32 %t16 to i64
  %78 = zext nneg i32 %12 to i64
  %invariant.gep = getelementptr i8, ptr %mirrored, i64 %77
  br label %"1_for_out.s0.y.rebased.us"

"1_for_out.s0.y.rebased.us":                      ; preds = %"1_for_out.s0.y.rebased.us.preheader", %"2_end_for_out.s0.x.rebased.loopexit.us"
  %indvars.iv178 = phi i64 [ 0, %"1_for_out.s0.y.rebased.us.preheader" ], [ %indvars.iv.next179, %"2_end_for_out.s0.x.rebased.loopexit.us" ]
  %79 = trunc nuw nsw i64 %indvars.iv178 to i32
  %t21.us = mul i32 %13, %79
  %80 = add nsw i64 %indvars.iv178, %75
  %81 = mul nsw i64 %80, %76
  %gep = getelementptr i8, ptr %invariant.gep, i64 %81
  %82 = sext i32 %t21.us to i64
  %invariant.gep173.us = getelementptr i8, ptr %7, i64 %82
  br label %"2_for_out.s0.x.rebased.us"

"2_for_out.s0.x.rebased.us":                      ; preds = %"1_for_out.s0.y.rebased.us", %"2_for_out.s0.x.rebased.us"
  %indvars.iv = phi i64 [ 0, %"1_for_out.s0.y.rebased.us" ], [ %indvars.iv.next, %"2_for_out.s0.x.rebased.us" ]
  %gep.us = getelementptr i8, ptr %gep, i64 %indvars.iv
  %83 = load i8, ptr %gep.us, align 1, !tbaa !43
  %84 = zext i8 %83 to i16
  %a9.us = add nsw i16 %84, %73
  %85 = call i16 @llvm.smax.i16(i16 %a9.us, i16 0)
  %86 = call i16 @llvm.umin.i16(i16 %85, i16 255)
  %87 = trunc nuw i16 %86 to i8
  %gep174.us = getelementptr i8, ptr %invariant.gep173.us, i64 %indvars.iv
  store i8 %87, ptr %gep174.us, align 1, !tbaa !46
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %.not.us = icmp eq i64 %indvars.iv.next, %74
  br i1 %.not.us, label %"2_end_for_out.s0.x.rebased.loopexit.us", label %"2_for_out.s0.x.rebased.us"

"2_end_for_out.s0.x.rebased.loopexit.us":         ; preds = %"2_for_out.s0.x.rebased.us"
  %indvars.iv.next179 = add nuw nsw i64 %indvars.iv178, 1
  %.not7.us = icmp eq i64 %indvars.iv.next179, %78
  br i1 %.not7.us, label %if.then.i, label %"1_for_out.s0.y.rebased.us"

destructor_block:                                 ; preds = %if.then.i, %"1_end_for_out.s0.y.rebased", %_halide_buffer_is_bounds_query.exit51
  ret i32 0

"1_end_for_out.s0.y.rebased":                     ; preds = %"1_for_out.s0.y.rebased.preheader", %then_bb5
  %tobool.i.not = icmp eq ptr %mirrored, null
  br i1 %tobool.i.not, label %destructor_block, label %if.then.i

if.then.i:                                        ; preds = %"2_end_for_out.s0.x.rebased.loopexit.us", %"1_end_for_out.s0.y.rebased"
  call void @halide_free(ptr noundef null, ptr noundef nonnull %mirrored) #7
  br label %destructor_block
}

; Function Attrs: mustprogress nounwind
define noundef i32 @brighten_argv(ptr readonly captures(none) %0) local_unnamed_addr #3 {
entry:
  %1 = load ptr, ptr %0, align 8
  %2 = getelementptr i8, ptr %0, i64 8
  %3 = load ptr, ptr %2, align 8
  %4 = load i8, ptr %3, align 1
  %5 = getelementptr i8, ptr %0, i64 16
  %6 = load ptr, ptr %5, align 8
  %7 = tail call i32 @brighten(ptr %1, i8 %4, ptr %6) #8
  ret i32 0
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define noundef nonnull ptr @brighten_metadata() local_unnamed_addr #4 {
entry:
  ret ptr @brighten_metadata_storage
}

; Function Attrs: mustprogress nounwind
declare i32 @mirror(ptr, ptr) local_unnamed_addr #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #5

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #5

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.smax.i16(i16, i16) #5

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.umin.i16(i16, i16) #5

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #6

attributes #0 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) "reciprocal-estimates"="none" "target-cpu"="k8" "target-features"="+prefer-no-gather" "tune-cpu"="k8" }
attributes #1 = { mustprogress nounwind "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "reciprocal-estimates"="none" "stack-protector-buffer-size"="8" "target-cpu"="k8" "target-features"="+prefer-no-gather" "tune-cpu"="k8" }
attributes #2 = { mustprogress nounwind "no-jump-tables"="true" "reciprocal-estimates"="none" "target-cpu"="k8" "target-features"="+prefer-no-gather" "tune-cpu"="k8" }
attributes #3 = { mustprogress nounwind "reciprocal-estimates"="none" "target-cpu"="k8" "target-features"="+prefer-no-gather" "tune-cpu"="k8" }
attributes #4 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) "reciprocal-estimates"="none" "target-cpu"="k8" "target-features"="+prefer-no-gather" "tune-cpu"="k8" }
attributes #5 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #7 = { nobuiltin nounwind "no-builtins" }
attributes #8 = { noinline }

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11}
!llvm.ident = !{!12, !12, !12, !12, !12, !12}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 1}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{i32 2, !"halide_enable_backtraces", i32 0}
!4 = !{i32 2, !"halide_use_soft_float_abi", i32 0}
!5 = !{i32 2, !"halide_mcpu_target", !"k8"}
!6 = !{i32 2, !"halide_mcpu_tune", !"k8"}
!7 = !{i32 2, !"halide_mattrs", !"+prefer-no-gather"}
!8 = !{i32 2, !"halide_mabi", !""}
!9 = !{i32 2, !"halide_use_pic", i32 1}
!10 = !{i32 2, !"halide_use_large_code_model", i32 0}
!11 = !{i32 2, !"halide_per_instruction_fast_math_flags", i32 0}
!12 = !{!"clang version 21.1.1 (https://github.com/llvm/llvm-project.git 5a86dc996c26299de63effc927075dcbfb924167)"}
!13 = !{!14, !20, i64 16}
!14 = !{!"_ZTS15halide_buffer_t", !15, i64 0, !18, i64 8, !20, i64 16, !15, i64 24, !21, i64 32, !24, i64 36, !25, i64 40, !19, i64 48}
!15 = !{!"long", !16, i64 0}
!16 = !{!"omnipotent char", !17, i64 0}
!17 = !{!"Simple C++ TBAA"}
!18 = !{!"p1 _ZTS25halide_device_interface_t", !19, i64 0}
!19 = !{!"any pointer", !16, i64 0}
!20 = !{!"p1 omnipotent char", !19, i64 0}
!21 = !{!"_ZTS13halide_type_t", !22, i64 0, !16, i64 1, !23, i64 2}
!22 = !{!"_ZTS18halide_type_code_t", !16, i64 0}
!23 = !{!"short", !16, i64 0}
!24 = !{!"int", !16, i64 0}
!25 = !{!"p1 _ZTS18halide_dimension_t", !19, i64 0}
!26 = !{!14, !25, i64 40}
!27 = !{!28, !24, i64 0}
!28 = !{!"_ZTS18halide_dimension_t", !24, i64 0, !24, i64 4, !24, i64 8, !24, i64 12}
!29 = !{!28, !24, i64 4}
!30 = !{!28, !24, i64 8}
!31 = !{!14, !22, i64 32}
!32 = !{!14, !16, i64 33}
!33 = !{!14, !23, i64 34}
!34 = !{!14, !24, i64 36}
!35 = !{!14, !15, i64 24}
!36 = !{!14, !15, i64 0}
!37 = !{!19, !19, i64 0}
!38 = !{i64 0, i64 4, !39, i64 4, i64 4, !39, i64 8, i64 4, !39, i64 12, i64 4, !39}
!39 = !{!24, !24, i64 0}
!40 = distinct !{!40, !41}
!41 = !{!"llvm.loop.mustprogress"}
!42 = !{!"branch_weights", i32 1073741824, i32 0}
!43 = !{!44, !44, i64 0}
!44 = !{!"mirrored", !45, i64 0}
!45 = !{!"Halide buffer"}
!46 = !{!47, !47, i64 0}
!47 = !{!"out", !45, i64 0}
