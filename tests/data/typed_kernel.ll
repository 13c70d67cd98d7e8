%opencl.image2d_ro_t = type opaque
define spir_kernel void @count(i32 addrspace(1)* nocapture %0, i64 %1) {
  %3 = alloca i64, align 8
  %4 = alloca ALLOCATED
  store i64 0, i64* %3
  br label %5

5:                                                ; preds = %5, %2
  %6 = phi i32 [ 40, %2 ], [ %7, %5 ]
  %7 = add i32 %6, 1
  %8 = zext i32 %7 to i64
  %9 = icmp ult i64 %8, %1
  br i1 %9, label %5, label %10

10:
  store i32 %7, i32 addrspace(1)* %0 ; writes %0
  ret void
}
define spir_kernel void @look(%opencl.image2d_ro_t addrspace(1)* %0) { ret void }
