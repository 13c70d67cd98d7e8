declare spir_kernel void @far(ptr addrspace(1), ptr addrspace(1))
define spir_kernel void @near(ptr addrspace(1) %image, ptr addrspace(1) %buffer) !kernel_arg_base_type !0 {
  call spir_kernel void @far(ptr addrspace(1) %image, ptr addrspace(1) %buffer)
  call spir_kernel void @far(ptr addrspace(1) SECOND, ptr addrspace(1) null)
  ret void
}
!0 = !{!"image2d_t", !"int*"}
