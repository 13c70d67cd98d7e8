; ModuleID = 'group_sum.cl'
source_filename = "group_sum.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64"

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @group_sum(i32 addrspace(1)* nocapture noundef writeonly align 4 %sums, i32 addrspace(2)* nocapture noundef readonly align 4 %values, i32 addrspace(3)* nocapture noundef align 4 %scratch) local_unnamed_addr #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !6 !kernel_arg_type_qual !7 {
entry:
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #3
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #3
  %arrayidx = getelementptr inbounds i32, i32 addrspace(2)* %values, i64 %call1
  %0 = load i32, i32 addrspace(2)* %arrayidx, align 4, !tbaa !8
  %arrayidx2 = getelementptr inbounds i32, i32 addrspace(3)* %scratch, i64 %call
  store i32 %0, i32 addrspace(3)* %arrayidx2, align 4, !tbaa !8
  %call3 = tail call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #3
  %cmp.not30 = icmp ult i64 %call3, 2
  br i1 %cmp.not30, label %for.cond.cleanup, label %for.body

for.cond.cleanup:                                 ; preds = %for.inc, %entry
  %cmp9 = icmp eq i64 %call, 0
  br i1 %cmp9, label %if.then10, label %if.end14

for.body:                                         ; preds = %entry, %for.inc
  %step.031.in = phi i64 [ %step.031, %for.inc ], [ %call3, %entry ]
  %step.031 = lshr i64 %step.031.in, 1
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #4
  %cmp4 = icmp ult i64 %call, %step.031
  br i1 %cmp4, label %if.then, label %for.inc

if.then:                                          ; preds = %for.body
  %add = add i64 %step.031, %call
  %arrayidx5 = getelementptr inbounds i32, i32 addrspace(3)* %scratch, i64 %add
  %1 = load i32, i32 addrspace(3)* %arrayidx5, align 4, !tbaa !8
  %2 = load i32, i32 addrspace(3)* %arrayidx2, align 4, !tbaa !8
  %add7 = add nsw i32 %2, %1
  store i32 %add7, i32 addrspace(3)* %arrayidx2, align 4, !tbaa !8
  br label %for.inc

for.inc:                                          ; preds = %for.body, %if.then
  %cmp.not = icmp ult i64 %step.031.in, 4
  br i1 %cmp.not, label %for.cond.cleanup, label %for.body

if.then10:                                        ; preds = %for.cond.cleanup
  %3 = load i32, i32 addrspace(3)* %scratch, align 4, !tbaa !8
  %call12 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #3
  %arrayidx13 = getelementptr inbounds i32, i32 addrspace(1)* %sums, i64 %call12
  store i32 %3, i32 addrspace(1)* %arrayidx13, align 4, !tbaa !8
  br label %if.end14

if.end14:                                         ; preds = %if.then10, %for.cond.cleanup
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare dso_local spir_func i64 @_Z14get_local_sizej(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent
declare dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare dso_local spir_func i64 @_Z12get_group_idj(i32 noundef) local_unnamed_addr #1

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind readnone willreturn }
attributes #4 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!"Debian clang version 15.0.6"}
!4 = !{i32 1, i32 2, i32 3}
!5 = !{!"none", !"none", !"none"}
!6 = !{!"int*", !"int*", !"int*"}
!7 = !{!"", !"const", !""}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
