define spir_kernel void @leaf(ptr addrspace(1) %p, i64 %n) {
  %old = load i32, ptr addrspace(1) %p
  %new = mul i32 %old, 3
  store i32 %new, ptr addrspace(1) %p
  %done = icmp eq i64 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i64 %n, 1
  call spir_kernel void @leaf(ptr addrspace(1) %p, i64 %less)
  ret void
end:
  ret void
}
@leaf.inner = global i32 0
@other_name = alias void (ptr addrspace(1), i64), ptr @leaf
define spir_kernel void @root(ptr addrspace(1) %p) {
  tail call spir_kernel void @leaf(ptr addrspace(1) %p, i64 1)
  call spir_kernel void @other_name(ptr addrspace(1) %p, i64 0)
  ret void
}
