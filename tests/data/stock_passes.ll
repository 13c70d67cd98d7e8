; With the C++ beside it, this has something to do for each of LLVM's passes.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@one = private unnamed_addr constant i32 1
@same = private unnamed_addr constant i32 1
@unused = internal global i32 0

declare void @never_called()
declare void @take(ptr, ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @twin(i32 %x) {
  %y = mul i32 %x, %x
  %z = add i32 %y, %x
  %w = mul i32 %z, %y
  ret i32 %w
}

define i32 @other_twin(i32 %x) {
  %y = mul i32 %x, %x
  %z = add i32 %y, %x
  %w = mul i32 %z, %y
  ret i32 %w
}

define internal i32 @by_pointer(ptr %p, i32 %dead) {
  %v = load i32, ptr %p
  ret i32 %v
}

define i16 @odds_and_ends(ptr noalias %p, ptr noalias %q, i16 %n) norecurse {
  %copy = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %p, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %copy, i64 32, i1 false)
  call void @take(ptr @one, ptr @same)
  store i32 1, ptr %p
  store i32 2, ptr %p
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  %read = call i32 @by_pointer(ptr %p, i32 %old)
  store i32 %read, ptr %q
  %dead = xor i32 %read, 5
  %wide = zext i16 %n to i32
  %sum = add i32 %wide, 3
  %narrow = trunc i32 %sum to i16
  ret i16 %narrow
}

define void @nest(ptr noalias %out, ptr noalias %in) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %sum = phi i32 [ 0, %outer ], [ %sum.next, %inner ]
  %from = getelementptr inbounds i32, ptr %in, i64 %j
  %v = load i32, ptr %from
  %sum.next = add i32 %sum, %v
  %j.next = add nuw i64 %j, 1
  %more = icmp ne i64 %j.next, 1000
  br i1 %more, label %inner, label %latch
latch:
  %to = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %sum.next, ptr %to
  %i.next = add nuw i64 %i, 1
  %again = icmp ne i64 %i.next, 1000
  br i1 %again, label %outer, label %idle, !llvm.loop !0
idle:
  %k = phi i8 [ 0, %latch ], [ %k.next, %idle ]
  %k.next = add i8 %k, 1
  %busy = icmp ne i8 %k.next, 4
  br i1 %busy, label %idle, label %done
done:
  ret void
}

define void @plain_loop(ptr %p) {
entry:
  call void @take(ptr %p, ptr %p)
  br label %loop
loop:
  %dead = phi i32 [ 0, %entry ], [ %dead.next, %loop ]
  %dead.next = add i32 %dead, 1
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %after
after:
  br label %end
end:
  ret void
}

define i32 @mostly_quick(i32 %n, ptr %p) {
  %quick = icmp eq i32 %n, 0
  br i1 %quick, label %end, label %slow, !prof !2
slow:
  call void @take(ptr %p, ptr %p)
  call void @take(ptr %p, ptr %p)
  call void @take(ptr %p, ptr %p)
  call void @take(ptr %p, ptr %p)
  call void @take(ptr %p, ptr %p)
  call void @take(ptr %p, ptr %p)
  br label %end
end:
  ret i32 %n
}

define i32 @its_caller(i32 %n, ptr %p) {
  %r = call i32 @mostly_quick(i32 %n, ptr %p)
  ret i32 %r
}

define i32 @count_down(i32 %n) {
  switch i32 %n, label %more [ i32 0, label %done
                               i32 5, label %done ]
more:
  %less = sub i32 %n, 1
  %r = call i32 @count_down(i32 %less)
  ret i32 %r
done:
  ret i32 %n
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll_and_jam.count", i32 2}
!2 = !{!"branch_weights", i32 1000, i32 1}
