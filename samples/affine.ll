; ModuleID = 'affine.cl'
source_filename = "affine.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64"

%struct.line = type { i32, i32 }

@bonus = dso_local local_unnamed_addr addrspace(2) constant <{ i32, i32, [30 x i32] }> <{ i32 100, i32 200, [30 x i32] zeroinitializer }>, align 4

; Function Attrs: argmemonly convergent mustprogress nofree norecurse nounwind willreturn
define dso_local spir_kernel void @affine(i32 addrspace(1)* nocapture noundef align 4 %data, i32 addrspace(1)* noundef readonly align 4 %extra, %struct.line* nocapture noundef readonly byval(%struct.line) align 4 %by) local_unnamed_addr #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !6 !kernel_arg_type_qual !7 {
entry:
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #2
  %arrayidx = getelementptr inbounds i32, i32 addrspace(1)* %data, i64 %call
  %0 = load i32, i32 addrspace(1)* %arrayidx, align 4, !tbaa !8
  %scale = getelementptr inbounds %struct.line, %struct.line* %by, i64 0, i32 0
  %1 = load i32, i32* %scale, align 4, !tbaa !12
  %shift = getelementptr inbounds %struct.line, %struct.line* %by, i64 0, i32 1
  %2 = load i32, i32* %shift, align 4, !tbaa !14
  %tobool.not = icmp eq i32 addrspace(1)* %extra, null
  br i1 %tobool.not, label %cond.false, label %cond.true

cond.true:                                        ; preds = %entry
  %arrayidx1 = getelementptr inbounds i32, i32 addrspace(1)* %extra, i64 %call
  %3 = load i32, i32 addrspace(1)* %arrayidx1, align 4, !tbaa !8
  br label %cond.end

cond.false:                                       ; preds = %entry
  %rem = and i64 %call, 31
  %arrayidx2 = getelementptr inbounds [32 x i32], [32 x i32] addrspace(2)* bitcast (<{ i32, i32, [30 x i32] }> addrspace(2)* @bonus to [32 x i32] addrspace(2)*), i64 0, i64 %rem
  %4 = load i32, i32 addrspace(2)* %arrayidx2, align 4, !tbaa !8
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %3, %cond.true ], [ %4, %cond.false ]
  %mul = mul nsw i32 %1, %0
  %add = add nsw i32 %mul, %2
  %add3 = add nsw i32 %add, %cond
  store i32 %add3, i32 addrspace(1)* %arrayidx, align 4, !tbaa !8
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: argmemonly convergent mustprogress nofree norecurse nounwind willreturn
define dso_local spir_kernel void @affine_twice(i32 addrspace(1)* nocapture noundef align 4 %data, i32 addrspace(1)* noundef readonly align 4 %extra, %struct.line* nocapture noundef readonly byval(%struct.line) align 4 %by) local_unnamed_addr #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !6 !kernel_arg_type_qual !7 {
entry:
  %by2.sroa.0.0..sroa_idx = getelementptr inbounds %struct.line, %struct.line* %by, i64 0, i32 0
  %by2.sroa.0.0.copyload = load i32, i32* %by2.sroa.0.0..sroa_idx, align 4
  %by2.sroa.4.0..sroa_idx16 = getelementptr inbounds %struct.line, %struct.line* %by, i64 0, i32 1
  %by2.sroa.4.0.copyload = load i32, i32* %by2.sroa.4.0..sroa_idx16, align 4
  %call.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #2
  %arrayidx.i = getelementptr inbounds i32, i32 addrspace(1)* %data, i64 %call.i
  %0 = load i32, i32 addrspace(1)* %arrayidx.i, align 4, !tbaa !8
  %tobool.not.i = icmp eq i32 addrspace(1)* %extra, null
  br i1 %tobool.not.i, label %cond.false.i, label %cond.true.i

cond.true.i:                                      ; preds = %entry
  %arrayidx1.i = getelementptr inbounds i32, i32 addrspace(1)* %extra, i64 %call.i
  %1 = load i32, i32 addrspace(1)* %arrayidx1.i, align 4, !tbaa !8
  %.pre = and i64 %call.i, 31
  %arrayidx2.i9.phi.trans.insert = getelementptr inbounds [32 x i32], [32 x i32] addrspace(2)* bitcast (<{ i32, i32, [30 x i32] }> addrspace(2)* @bonus to [32 x i32] addrspace(2)*), i64 0, i64 %.pre
  %.pre21 = load i32, i32 addrspace(2)* %arrayidx2.i9.phi.trans.insert, align 4, !tbaa !8
  br label %affine.exit

cond.false.i:                                     ; preds = %entry
  %rem.i = and i64 %call.i, 31
  %arrayidx2.i = getelementptr inbounds [32 x i32], [32 x i32] addrspace(2)* bitcast (<{ i32, i32, [30 x i32] }> addrspace(2)* @bonus to [32 x i32] addrspace(2)*), i64 0, i64 %rem.i
  %2 = load i32, i32 addrspace(2)* %arrayidx2.i, align 4, !tbaa !8
  br label %affine.exit

affine.exit:                                      ; preds = %cond.true.i, %cond.false.i
  %3 = phi i32 [ %.pre21, %cond.true.i ], [ %2, %cond.false.i ]
  %cond.i = phi i32 [ %1, %cond.true.i ], [ %2, %cond.false.i ]
  %mul.i = mul nsw i32 %0, %by2.sroa.0.0.copyload
  %add.i = add nsw i32 %mul.i, %by2.sroa.4.0.copyload
  %add3.i = add nsw i32 %add.i, %cond.i
  %mul.i12 = mul nsw i32 %add3.i, %by2.sroa.0.0.copyload
  %add.i13 = add nsw i32 %mul.i12, %by2.sroa.4.0.copyload
  %add3.i14 = add nsw i32 %add.i13, %3
  store i32 %add3.i14, i32 addrspace(1)* %arrayidx.i, align 4, !tbaa !8
  ret void
}

attributes #0 = { argmemonly convergent mustprogress nofree norecurse nounwind willreturn "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent nounwind readnone willreturn }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!"Debian clang version 15.0.6"}
!4 = !{i32 1, i32 1, i32 0}
!5 = !{!"none", !"none", !"none"}
!6 = !{!"int*", !"int*", !"line"}
!7 = !{!"", !"const", !""}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = !{!13, !9, i64 0}
!13 = !{!"", !9, i64 0, !9, i64 4}
!14 = !{!13, !9, i64 4}
