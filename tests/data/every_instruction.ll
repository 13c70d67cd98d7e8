; Every opcode, in spellings that LLVM 22 reads.
source_filename = "every_instruction"
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
module asm "nop"

%pair = type { i32, [2 x float] }
%0 = type <{ i8, ptr }>
%hidden = type opaque

$group = comdat any

@text = private unnamed_addr constant [3 x i8] c"a;\00", section "s", align 1
@local = external thread_local(initialexec) global i32
@grouped = linkonce_odr global %0 <{ i8 1, ptr getelementptr inbounds (i8, ptr @text, i64 1) }>, comdat($group), !note !0 #1
@0 = global <2 x i64> <i64 ptrtoint (ptr @text to i64), i64 sub (i64 1, i64 ptrtoint (ptr @local to i64))>
@labels = global [2 x ptr] [ptr blockaddress(@control, %next), ptr dso_local_equivalent @control]
@nickname = internal alias i8, getelementptr (i8, ptr @text, i64 1)
@chosen = ifunc void (), ptr @resolver

define internal ptr @resolver() prefix { i32 } { i32 1 } {
  ret ptr null
}

declare !note !0 i32 @printf(ptr, ...)

declare i32 @personality(...)

define fastcc { i32, i1 } @arithmetic(i32 signext %a, float %f, <4 x i16> %v, ptr %p, <vscale x 2 x i8> %s) #0 {
  %1 = add nuw nsw i32 %a, -1
  %2 = sub i32 %1, u0x10
  %3 = mul i32 %2, %a
  %4 = udiv exact i32 %3, 3
  %5 = sdiv i32 %4, 3
  %6 = urem i32 %5, 3
  %7 = srem i32 %6, 3
  %8 = shl i32 %7, 1
  %9 = lshr i32 %8, 1
  %10 = ashr i32 %9, 1
  %11 = and i32 %10, 1
  %12 = or disjoint i32 %11, 2
  %13 = xor i32 %12, 1
  %"two words" = fadd fast float %f, 1.000000e+00
  %14 = fsub nnan ninf float %"two words", 0x3FB99999A0000000
  %15 = fmul float %14, %14
  %16 = fdiv float %15, -2.5
  %17 = frem float %16, %f
  %18 = fneg float %17
  %19 = icmp samesign ult <4 x i16> %v, splat (i16 3)
  %20 = fcmp fast true float %18, %f
  %21 = select <4 x i1> %19, <4 x i16> %v, <4 x i16> zeroinitializer
  %22 = freeze <vscale x 2 x i8> %s
  %23 = trunc nuw i32 %13 to i8
  %24 = zext nneg i8 %23 to i64
  %25 = sext i8 %23 to i128
  %26 = fptrunc float %f to half
  %27 = fpext half %26 to x86_fp80
  %28 = fptoui float %f to i32
  %29 = fptosi float %f to i32
  %30 = uitofp i32 %28 to bfloat
  %31 = sitofp i32 %29 to double
  %32 = ptrtoint ptr %p to i64
  %33 = ptrtoaddr ptr %p to i64
  %34 = inttoptr i64 %32 to ptr addrspace(1)
  %35 = addrspacecast ptr addrspace(1) %34 to ptr
  %36 = bitcast <4 x i16> %21 to double
  %37 = extractelement <4 x i16> %v, i32 0
  %38 = insertelement <4 x i16> poison, i16 %37, i64 1
  %39 = shufflevector <4 x i16> %v, <4 x i16> %38, <2 x i32> <i32 0, i32 poison>
  %40 = insertvalue %pair undef, float %f, 1, 0
  %41 = extractvalue %pair %40, 1, !note !0
  %42 = alloca inalloca %pair, i32 %a, align 8
  %43 = getelementptr inbounds nuw %pair, ptr %42, i64 0, i32 1, <2 x i16> %39
  %44 = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4, !range !{i32 0, i32 9}
  store atomic i32 %44, ptr %p release, align 4
  fence syncscope("singlethread") seq_cst
  %45 = atomicrmw volatile fadd ptr %p, float %f monotonic, align 4
  %46 = va_arg ptr %p, double
  %47 = cmpxchg weak ptr %p, i32 %a, i32 0 acq_rel monotonic, align 4
  ret { i32, i1 } %47
}

define i32 @control(i32 %n, ptr %f) personality ptr @personality {
entry:
  %printed = tail call i32 (ptr, ...) @printf(ptr noundef nonnull @text, i32 1) #0 [ "deopt"(i32 %n), "other"() ]
  call nnan noundef float %f(ptr byval(%pair) align 4 null) nounwind
  switch i32 %n, label %next [
    i32 0, label %jump
    i32 1, label %asm
  ]

jump:                                             ; preds = %entry
  indirectbr ptr %f, [label %next]

asm:
  callbr void asm sideeffect "", "!i"()
          to label %next [label %dead]

next:
  %merged = phi i32 [ 0, %entry ], [ %n, %jump ], [ 2, %asm ], [ %result, %again ]
  %result = invoke i32 @control(i32 %merged, ptr %f)
          to label %again unwind label %pad

again:
  br i1 true, label %next, label %dead, !note !0

pad:
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %caught

dead:
  unreachable
}

define void @funclets() personality ptr @personality {
  invoke void @funclets() to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done

cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller

done:
  ret void
}

attributes #0 = { nounwind alignstack=16 memory(readwrite, argmem: read) "key"="a \22value\22" }
attributes #1 = { "bss-section"="b" }

!list = !{!0, !1}

!0 = !{}
!1 = distinct !{!1, null, !"text", i32 7, ptr @text, !{!0}}
