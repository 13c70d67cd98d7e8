; ModuleID = 'linked_list.cl'
source_filename = "linked_list.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64"

%struct.node = type { %struct.node addrspace(1)*, i64 }

; Function Attrs: nofree norecurse nosync nounwind
define dso_local spir_kernel void @list_sum(i64 addrspace(1)* nocapture noundef writeonly align 8 %total, %struct.node addrspace(1)* noundef readonly align 8 %head) local_unnamed_addr #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !7 !kernel_arg_type_qual !8 {
entry:
  %tobool.not6 = icmp eq %struct.node addrspace(1)* %head, null
  br i1 %tobool.not6, label %for.cond.cleanup, label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  %sum.0.lcssa = phi i64 [ 0, %entry ], [ %add, %for.body ]
  store i64 %sum.0.lcssa, i64 addrspace(1)* %total, align 8, !tbaa !9
  ret void

for.body:                                         ; preds = %entry, %for.body
  %at.08 = phi %struct.node addrspace(1)* [ %1, %for.body ], [ %head, %entry ]
  %sum.07 = phi i64 [ %add, %for.body ], [ 0, %entry ]
  %value = getelementptr inbounds %struct.node, %struct.node addrspace(1)* %at.08, i64 0, i32 1
  %0 = load i64, i64 addrspace(1)* %value, align 8, !tbaa !13
  %add = add nsw i64 %0, %sum.07
  %next = getelementptr inbounds %struct.node, %struct.node addrspace(1)* %at.08, i64 0, i32 0
  %1 = load %struct.node addrspace(1)*, %struct.node addrspace(1)* addrspace(1)* %next, align 8, !tbaa !16
  %tobool.not = icmp eq %struct.node addrspace(1)* %1, null
  br i1 %tobool.not, label %for.cond.cleanup, label %for.body
}

attributes #0 = { nofree norecurse nosync nounwind "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!"Debian clang version 15.0.6"}
!4 = !{i32 1, i32 1}
!5 = !{!"none", !"none"}
!6 = !{!"long*", !"node*"}
!7 = !{!"long*", !"struct node*"}
!8 = !{!"", !""}
!9 = !{!10, !10, i64 0}
!10 = !{!"long", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = !{!14, !10, i64 8}
!14 = !{!"node", !15, i64 0, !10, i64 8}
!15 = !{!"any pointer", !11, i64 0}
!16 = !{!14, !15, i64 0}
