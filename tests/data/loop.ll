@start = global i32 1
define i32 @power(i32 %0) #0 {
  %2 = load i32, i32* @start ; the first factor
  br label %3

3:                                                ; preds = %3, %1
  %4 = phi i32 [ %2, %1 ], [ %6, %3 ]
  %5 = phi i32 [ %0, %1 ], [ %7, %3 ]
  ; double it
  %6 = mul nsw i32 %4, 2
  %7 = sub i32 %5, 1
  %8 = icmp eq i32 %7, 0
  br i1 %8, label %9, label %3

9:                                                ; preds = %3
  ret i32 %6
}
define i32 @f(i32 %n) #0 {
  %r = call i32 @power(i32 %n) ; not @start
  ret i32 %r
}
attributes #0 = { nounwind }
