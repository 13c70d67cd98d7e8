; tools/compile_library.py compiled this from trigonometry.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @sin_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = bitcast double %2 to i64
  %4 = fcmp ult double %2, 0x4130000000000000
  br i1 %4, label %96, label %5

5:
  %6 = lshr i64 %3, 52
  %7 = trunc nuw nsw i64 %6 to i32
  %8 = add nsw i32 %7, -1043
  %9 = and i32 %8, 512
  %10 = icmp eq i32 %9, 0
  %11 = select i1 %10, i64 683565275, i64 5453526139436211209
  %12 = select i1 %10, i64 -7813458060994030092, i64 -5974060569800182386
  %13 = select i1 %10, i64 9028933783043745126, i64 6977428759626455010
  %14 = select i1 %10, i64 5697304288134715626, i64 -1189431824233912833
  %15 = select i1 %10, i64 -599276338292384882, i64 -612095907050306462
  %16 = select i1 %10, i64 -8028945377022293062, i64 -2989656469696307277
  %17 = select i1 %10, i64 -9046495219431277881, i64 -3894836950761107495
  %18 = select i1 %10, i64 3191479626847260029, i64 -6370347671419752783
  %19 = select i1 %10, i64 5453526139436211209, i64 -362121548380647811
  %20 = select i1 %10, i64 -5974060569800182386, i64 -2119888403213395988
  %21 = select i1 %10, i64 6977428759626455010, i64 5180079937746422800
  %22 = and i32 %8, 256
  %23 = icmp eq i32 %22, 0
  %24 = select i1 %23, i64 %11, i64 %15
  %25 = select i1 %23, i64 %12, i64 %16
  %26 = select i1 %23, i64 %13, i64 %17
  %27 = select i1 %23, i64 %14, i64 %18
  %28 = select i1 %23, i64 %15, i64 %19
  %29 = select i1 %23, i64 %16, i64 %20
  %30 = select i1 %23, i64 %17, i64 %21
  %31 = and i32 %8, 128
  %32 = icmp eq i32 %31, 0
  %33 = select i1 %32, i64 %24, i64 %26
  %34 = select i1 %32, i64 %25, i64 %27
  %35 = select i1 %32, i64 %26, i64 %28
  %36 = select i1 %32, i64 %27, i64 %29
  %37 = select i1 %32, i64 %28, i64 %30
  %38 = and i32 %8, 64
  %39 = icmp eq i32 %38, 0
  %40 = select i1 %39, i64 %33, i64 %34
  %41 = select i1 %39, i64 %34, i64 %35
  %42 = select i1 %39, i64 %35, i64 %36
  %43 = select i1 %39, i64 %36, i64 %37
  %44 = and i32 %8, 63
  %45 = zext nneg i32 %44 to i64
  %46 = xor i32 %44, 63
  %47 = zext nneg i32 %46 to i64
  %48 = shl i64 %40, %45
  %49 = lshr i64 %41, 1
  %50 = lshr i64 %49, %47
  %51 = or i64 %50, %48
  %52 = shl i64 %41, %45
  %53 = lshr i64 %42, 1
  %54 = lshr i64 %53, %47
  %55 = or i64 %54, %52
  %56 = shl i64 %42, %45
  %57 = lshr i64 %43, 1
  %58 = lshr i64 %57, %47
  %59 = or i64 %58, %56
  %60 = and i64 %3, 4503599627370495
  %61 = or disjoint i64 %60, 4503599627370496
  %62 = mul i64 %59, %61
  %63 = tail call spir_func i64 @_Z6mul_himm(i64 noundef %61, i64 noundef %59)
  %64 = mul i64 %55, %61
  %65 = add i64 %64, %63
  %66 = mul i64 %51, %61
  %67 = tail call spir_func i64 @_Z6mul_himm(i64 noundef %61, i64 noundef %55)
  %68 = add i64 %66, %67
  %69 = icmp ult i64 %65, %63
  %70 = zext i1 %69 to i64
  %71 = add i64 %68, %70
  %72 = tail call i64 @llvm.fshl.i64(i64 %71, i64 %65, i64 2)
  %73 = tail call i64 @llvm.fshl.i64(i64 %65, i64 %62, i64 2)
  %74 = lshr i64 %71, 62
  %75 = trunc nuw nsw i64 %74 to i32
  %76 = lshr i64 %72, 63
  %77 = trunc nuw nsw i64 %76 to i32
  %78 = add nuw nsw i32 %77, %75
  %79 = ashr i64 %72, 11
  %80 = sitofp i64 %79 to double
  %81 = tail call i64 @llvm.fshl.i64(i64 %72, i64 %73, i64 53)
  %82 = lshr i64 %81, 11
  %83 = uitofp nneg i64 %82 to double
  %84 = trunc i64 %73 to i32
  %85 = and i32 %84, 4194303
  %86 = uitofp nneg i32 %85 to double
  %87 = fmul double %80, 0x3CA0000000000000
  %88 = fmul double %83, 0x3950000000000000
  %89 = fadd double %87, %88
  %90 = fsub double %87, %89
  %91 = fadd double %88, %90
  %92 = tail call spir_func double @_Z3madddd(double noundef %86, double noundef 0x37F0000000000000, double noundef %91)
  %93 = fmul double %92, 0x3FF921FB54442D18
  %94 = tail call spir_func double @_Z3madddd(double noundef %89, double noundef 0x3C91A62633145C07, double noundef %93)
  %95 = fmul double %89, 0x3FF921FB54442D18
  br label %108

96:
  %97 = tail call spir_func double @_Z3madddd(double noundef %2, double noundef 0x3FE45F306DC9C883, double noundef 0x4338000000000000)
  %98 = fadd double %97, 0xC338000000000000
  %99 = bitcast double %97 to i64
  %100 = trunc i64 %99 to i32
  %101 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0xBFF921FB54400000, double noundef %2)
  %102 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0xBDD0B46200000000, double noundef %101)
  %103 = fmul double %98, 0x3C8CB3B399D00000
  %104 = fadd double %102, %103
  %105 = fsub double %102, %104
  %106 = fadd double %103, %105
  %107 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0x3A6D1FC8F8CBB5BF, double noundef %106)
  br label %108

108:
  %109 = phi double [ %107, %96 ], [ %94, %5 ]
  %110 = phi double [ %104, %96 ], [ %95, %5 ]
  %111 = phi i32 [ %100, %96 ], [ %78, %5 ]
  %112 = fadd double %109, %110
  %113 = fmul double %112, %112
  %114 = fmul double %112, %113
  %115 = tail call spir_func double @_Z3madddd(double noundef 0x3DE5D8B85E7AA686, double noundef %113, double noundef 0xBE5AE5E4C1A9DC53)
  %116 = tail call spir_func double @_Z3madddd(double noundef %115, double noundef %113, double noundef 0x3EC71DE3555D2350)
  %117 = tail call spir_func double @_Z3madddd(double noundef %116, double noundef %113, double noundef 0xBF2A01A019BE9BA9)
  %118 = tail call spir_func double @_Z3madddd(double noundef %117, double noundef %113, double noundef 0x3F8111111110F733)
  %119 = tail call spir_func double @_Z3madddd(double noundef %118, double noundef %113, double noundef 0xBFC5555555555548)
  %120 = tail call spir_func double @_Z3madddd(double noundef %114, double noundef %119, double noundef %109)
  %121 = fadd double %110, %120
  %122 = tail call spir_func double @_Z3madddd(double noundef 0xBDA8F99CB78B04EC, double noundef %113, double noundef 0x3E21EE9C33570303)
  %123 = tail call spir_func double @_Z3madddd(double noundef %122, double noundef %113, double noundef 0xBE927E4F7CD31884)
  %124 = tail call spir_func double @_Z3madddd(double noundef %123, double noundef %113, double noundef 0x3EFA01A019C5C392)
  %125 = tail call spir_func double @_Z3madddd(double noundef %124, double noundef %113, double noundef 0xBF56C16C16C14E00)
  %126 = tail call spir_func double @_Z3madddd(double noundef %125, double noundef %113, double noundef 0x3FA555555555554A)
  %127 = tail call spir_func double @_Z3madddd(double noundef %126, double noundef %113, double noundef -5.000000e-01)
  %128 = tail call spir_func double @_Z3madddd(double noundef %113, double noundef %127, double noundef 1.000000e+00)
  %129 = and i32 %111, 2
  %130 = and i32 %111, 1
  %131 = icmp eq i32 %130, 0
  %132 = select i1 %131, double %121, double %128
  %133 = bitcast double %132 to i64
  %134 = zext nneg i32 %129 to i64
  %135 = shl nuw i64 %134, 62
  %136 = bitcast double %0 to i64
  %137 = and i64 %136, -9223372036854775808
  %138 = xor i64 %135, %137
  %139 = xor i64 %138, %133
  %140 = bitcast i64 %139 to double
  %141 = icmp samesign ult i64 %3, 9218868437227405312
  %142 = select i1 %141, double %140, double 0x7FF8000000000000
  %143 = fcmp olt double %2, 0x3CA0000000000000
  %144 = select i1 %143, double %0, double %142
  ret double %144
}

define dso_local spir_func double @cos_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = bitcast double %2 to i64
  %4 = fcmp ult double %2, 0x4130000000000000
  br i1 %4, label %96, label %5

5:
  %6 = lshr i64 %3, 52
  %7 = trunc nuw nsw i64 %6 to i32
  %8 = add nsw i32 %7, -1043
  %9 = and i32 %8, 512
  %10 = icmp eq i32 %9, 0
  %11 = select i1 %10, i64 683565275, i64 5453526139436211209
  %12 = select i1 %10, i64 -7813458060994030092, i64 -5974060569800182386
  %13 = select i1 %10, i64 9028933783043745126, i64 6977428759626455010
  %14 = select i1 %10, i64 5697304288134715626, i64 -1189431824233912833
  %15 = select i1 %10, i64 -599276338292384882, i64 -612095907050306462
  %16 = select i1 %10, i64 -8028945377022293062, i64 -2989656469696307277
  %17 = select i1 %10, i64 -9046495219431277881, i64 -3894836950761107495
  %18 = select i1 %10, i64 3191479626847260029, i64 -6370347671419752783
  %19 = select i1 %10, i64 5453526139436211209, i64 -362121548380647811
  %20 = select i1 %10, i64 -5974060569800182386, i64 -2119888403213395988
  %21 = select i1 %10, i64 6977428759626455010, i64 5180079937746422800
  %22 = and i32 %8, 256
  %23 = icmp eq i32 %22, 0
  %24 = select i1 %23, i64 %11, i64 %15
  %25 = select i1 %23, i64 %12, i64 %16
  %26 = select i1 %23, i64 %13, i64 %17
  %27 = select i1 %23, i64 %14, i64 %18
  %28 = select i1 %23, i64 %15, i64 %19
  %29 = select i1 %23, i64 %16, i64 %20
  %30 = select i1 %23, i64 %17, i64 %21
  %31 = and i32 %8, 128
  %32 = icmp eq i32 %31, 0
  %33 = select i1 %32, i64 %24, i64 %26
  %34 = select i1 %32, i64 %25, i64 %27
  %35 = select i1 %32, i64 %26, i64 %28
  %36 = select i1 %32, i64 %27, i64 %29
  %37 = select i1 %32, i64 %28, i64 %30
  %38 = and i32 %8, 64
  %39 = icmp eq i32 %38, 0
  %40 = select i1 %39, i64 %33, i64 %34
  %41 = select i1 %39, i64 %34, i64 %35
  %42 = select i1 %39, i64 %35, i64 %36
  %43 = select i1 %39, i64 %36, i64 %37
  %44 = and i32 %8, 63
  %45 = zext nneg i32 %44 to i64
  %46 = xor i32 %44, 63
  %47 = zext nneg i32 %46 to i64
  %48 = shl i64 %40, %45
  %49 = lshr i64 %41, 1
  %50 = lshr i64 %49, %47
  %51 = or i64 %50, %48
  %52 = shl i64 %41, %45
  %53 = lshr i64 %42, 1
  %54 = lshr i64 %53, %47
  %55 = or i64 %54, %52
  %56 = shl i64 %42, %45
  %57 = lshr i64 %43, 1
  %58 = lshr i64 %57, %47
  %59 = or i64 %58, %56
  %60 = and i64 %3, 4503599627370495
  %61 = or disjoint i64 %60, 4503599627370496
  %62 = mul i64 %59, %61
  %63 = tail call spir_func i64 @_Z6mul_himm(i64 noundef %61, i64 noundef %59)
  %64 = mul i64 %55, %61
  %65 = add i64 %64, %63
  %66 = mul i64 %51, %61
  %67 = tail call spir_func i64 @_Z6mul_himm(i64 noundef %61, i64 noundef %55)
  %68 = add i64 %66, %67
  %69 = icmp ult i64 %65, %63
  %70 = zext i1 %69 to i64
  %71 = add i64 %68, %70
  %72 = tail call i64 @llvm.fshl.i64(i64 %71, i64 %65, i64 2)
  %73 = tail call i64 @llvm.fshl.i64(i64 %65, i64 %62, i64 2)
  %74 = lshr i64 %71, 62
  %75 = trunc nuw nsw i64 %74 to i32
  %76 = lshr i64 %72, 63
  %77 = trunc nuw nsw i64 %76 to i32
  %78 = add nuw nsw i32 %77, %75
  %79 = ashr i64 %72, 11
  %80 = sitofp i64 %79 to double
  %81 = tail call i64 @llvm.fshl.i64(i64 %72, i64 %73, i64 53)
  %82 = lshr i64 %81, 11
  %83 = uitofp nneg i64 %82 to double
  %84 = trunc i64 %73 to i32
  %85 = and i32 %84, 4194303
  %86 = uitofp nneg i32 %85 to double
  %87 = fmul double %80, 0x3CA0000000000000
  %88 = fmul double %83, 0x3950000000000000
  %89 = fadd double %87, %88
  %90 = fsub double %87, %89
  %91 = fadd double %88, %90
  %92 = tail call spir_func double @_Z3madddd(double noundef %86, double noundef 0x37F0000000000000, double noundef %91)
  %93 = fmul double %92, 0x3FF921FB54442D18
  %94 = tail call spir_func double @_Z3madddd(double noundef %89, double noundef 0x3C91A62633145C07, double noundef %93)
  %95 = fmul double %89, 0x3FF921FB54442D18
  br label %108

96:
  %97 = tail call spir_func double @_Z3madddd(double noundef %2, double noundef 0x3FE45F306DC9C883, double noundef 0x4338000000000000)
  %98 = fadd double %97, 0xC338000000000000
  %99 = bitcast double %97 to i64
  %100 = trunc i64 %99 to i32
  %101 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0xBFF921FB54400000, double noundef %2)
  %102 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0xBDD0B46200000000, double noundef %101)
  %103 = fmul double %98, 0x3C8CB3B399D00000
  %104 = fadd double %102, %103
  %105 = fsub double %102, %104
  %106 = fadd double %103, %105
  %107 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0x3A6D1FC8F8CBB5BF, double noundef %106)
  br label %108

108:
  %109 = phi double [ %107, %96 ], [ %94, %5 ]
  %110 = phi double [ %104, %96 ], [ %95, %5 ]
  %111 = phi i32 [ %100, %96 ], [ %78, %5 ]
  %112 = add i32 %111, 1
  %113 = fadd double %109, %110
  %114 = fmul double %113, %113
  %115 = fmul double %113, %114
  %116 = tail call spir_func double @_Z3madddd(double noundef 0x3DE5D8B85E7AA686, double noundef %114, double noundef 0xBE5AE5E4C1A9DC53)
  %117 = tail call spir_func double @_Z3madddd(double noundef %116, double noundef %114, double noundef 0x3EC71DE3555D2350)
  %118 = tail call spir_func double @_Z3madddd(double noundef %117, double noundef %114, double noundef 0xBF2A01A019BE9BA9)
  %119 = tail call spir_func double @_Z3madddd(double noundef %118, double noundef %114, double noundef 0x3F8111111110F733)
  %120 = tail call spir_func double @_Z3madddd(double noundef %119, double noundef %114, double noundef 0xBFC5555555555548)
  %121 = tail call spir_func double @_Z3madddd(double noundef %115, double noundef %120, double noundef %109)
  %122 = fadd double %110, %121
  %123 = tail call spir_func double @_Z3madddd(double noundef 0xBDA8F99CB78B04EC, double noundef %114, double noundef 0x3E21EE9C33570303)
  %124 = tail call spir_func double @_Z3madddd(double noundef %123, double noundef %114, double noundef 0xBE927E4F7CD31884)
  %125 = tail call spir_func double @_Z3madddd(double noundef %124, double noundef %114, double noundef 0x3EFA01A019C5C392)
  %126 = tail call spir_func double @_Z3madddd(double noundef %125, double noundef %114, double noundef 0xBF56C16C16C14E00)
  %127 = tail call spir_func double @_Z3madddd(double noundef %126, double noundef %114, double noundef 0x3FA555555555554A)
  %128 = tail call spir_func double @_Z3madddd(double noundef %127, double noundef %114, double noundef -5.000000e-01)
  %129 = tail call spir_func double @_Z3madddd(double noundef %114, double noundef %128, double noundef 1.000000e+00)
  %130 = and i32 %112, 2
  %131 = and i32 %111, 1
  %132 = icmp eq i32 %131, 0
  %133 = select i1 %132, double %129, double %122
  %134 = bitcast double %133 to i64
  %135 = zext nneg i32 %130 to i64
  %136 = shl nuw i64 %135, 62
  %137 = xor i64 %136, %134
  %138 = bitcast i64 %137 to double
  %139 = icmp samesign ult i64 %3, 9218868437227405312
  %140 = select i1 %139, double %138, double 0x7FF8000000000000
  ret double %140
}

define dso_local spir_func double @tan_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = bitcast double %2 to i64
  %4 = fcmp ult double %2, 0x4130000000000000
  br i1 %4, label %96, label %5

5:
  %6 = lshr i64 %3, 52
  %7 = trunc nuw nsw i64 %6 to i32
  %8 = add nsw i32 %7, -1043
  %9 = and i32 %8, 512
  %10 = icmp eq i32 %9, 0
  %11 = select i1 %10, i64 683565275, i64 5453526139436211209
  %12 = select i1 %10, i64 -7813458060994030092, i64 -5974060569800182386
  %13 = select i1 %10, i64 9028933783043745126, i64 6977428759626455010
  %14 = select i1 %10, i64 5697304288134715626, i64 -1189431824233912833
  %15 = select i1 %10, i64 -599276338292384882, i64 -612095907050306462
  %16 = select i1 %10, i64 -8028945377022293062, i64 -2989656469696307277
  %17 = select i1 %10, i64 -9046495219431277881, i64 -3894836950761107495
  %18 = select i1 %10, i64 3191479626847260029, i64 -6370347671419752783
  %19 = select i1 %10, i64 5453526139436211209, i64 -362121548380647811
  %20 = select i1 %10, i64 -5974060569800182386, i64 -2119888403213395988
  %21 = select i1 %10, i64 6977428759626455010, i64 5180079937746422800
  %22 = and i32 %8, 256
  %23 = icmp eq i32 %22, 0
  %24 = select i1 %23, i64 %11, i64 %15
  %25 = select i1 %23, i64 %12, i64 %16
  %26 = select i1 %23, i64 %13, i64 %17
  %27 = select i1 %23, i64 %14, i64 %18
  %28 = select i1 %23, i64 %15, i64 %19
  %29 = select i1 %23, i64 %16, i64 %20
  %30 = select i1 %23, i64 %17, i64 %21
  %31 = and i32 %8, 128
  %32 = icmp eq i32 %31, 0
  %33 = select i1 %32, i64 %24, i64 %26
  %34 = select i1 %32, i64 %25, i64 %27
  %35 = select i1 %32, i64 %26, i64 %28
  %36 = select i1 %32, i64 %27, i64 %29
  %37 = select i1 %32, i64 %28, i64 %30
  %38 = and i32 %8, 64
  %39 = icmp eq i32 %38, 0
  %40 = select i1 %39, i64 %33, i64 %34
  %41 = select i1 %39, i64 %34, i64 %35
  %42 = select i1 %39, i64 %35, i64 %36
  %43 = select i1 %39, i64 %36, i64 %37
  %44 = and i32 %8, 63
  %45 = zext nneg i32 %44 to i64
  %46 = xor i32 %44, 63
  %47 = zext nneg i32 %46 to i64
  %48 = shl i64 %40, %45
  %49 = lshr i64 %41, 1
  %50 = lshr i64 %49, %47
  %51 = or i64 %50, %48
  %52 = shl i64 %41, %45
  %53 = lshr i64 %42, 1
  %54 = lshr i64 %53, %47
  %55 = or i64 %54, %52
  %56 = shl i64 %42, %45
  %57 = lshr i64 %43, 1
  %58 = lshr i64 %57, %47
  %59 = or i64 %58, %56
  %60 = and i64 %3, 4503599627370495
  %61 = or disjoint i64 %60, 4503599627370496
  %62 = mul i64 %59, %61
  %63 = tail call spir_func i64 @_Z6mul_himm(i64 noundef %61, i64 noundef %59)
  %64 = mul i64 %55, %61
  %65 = add i64 %64, %63
  %66 = mul i64 %51, %61
  %67 = tail call spir_func i64 @_Z6mul_himm(i64 noundef %61, i64 noundef %55)
  %68 = add i64 %66, %67
  %69 = icmp ult i64 %65, %63
  %70 = zext i1 %69 to i64
  %71 = add i64 %68, %70
  %72 = tail call i64 @llvm.fshl.i64(i64 %71, i64 %65, i64 2)
  %73 = tail call i64 @llvm.fshl.i64(i64 %65, i64 %62, i64 2)
  %74 = lshr i64 %71, 62
  %75 = trunc nuw nsw i64 %74 to i32
  %76 = lshr i64 %72, 63
  %77 = trunc nuw nsw i64 %76 to i32
  %78 = add nuw nsw i32 %77, %75
  %79 = ashr i64 %72, 11
  %80 = sitofp i64 %79 to double
  %81 = tail call i64 @llvm.fshl.i64(i64 %72, i64 %73, i64 53)
  %82 = lshr i64 %81, 11
  %83 = uitofp nneg i64 %82 to double
  %84 = trunc i64 %73 to i32
  %85 = and i32 %84, 4194303
  %86 = uitofp nneg i32 %85 to double
  %87 = fmul double %80, 0x3CA0000000000000
  %88 = fmul double %83, 0x3950000000000000
  %89 = fadd double %87, %88
  %90 = fsub double %87, %89
  %91 = fadd double %88, %90
  %92 = tail call spir_func double @_Z3madddd(double noundef %86, double noundef 0x37F0000000000000, double noundef %91)
  %93 = fmul double %92, 0x3FF921FB54442D18
  %94 = tail call spir_func double @_Z3madddd(double noundef %89, double noundef 0x3C91A62633145C07, double noundef %93)
  %95 = fmul double %89, 0x3FF921FB54442D18
  br label %108

96:
  %97 = tail call spir_func double @_Z3madddd(double noundef %2, double noundef 0x3FE45F306DC9C883, double noundef 0x4338000000000000)
  %98 = fadd double %97, 0xC338000000000000
  %99 = bitcast double %97 to i64
  %100 = trunc i64 %99 to i32
  %101 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0xBFF921FB54400000, double noundef %2)
  %102 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0xBDD0B46200000000, double noundef %101)
  %103 = fmul double %98, 0x3C8CB3B399D00000
  %104 = fadd double %102, %103
  %105 = fsub double %102, %104
  %106 = fadd double %103, %105
  %107 = tail call spir_func double @_Z3madddd(double noundef %98, double noundef 0x3A6D1FC8F8CBB5BF, double noundef %106)
  br label %108

108:
  %109 = phi double [ %107, %96 ], [ %94, %5 ]
  %110 = phi double [ %104, %96 ], [ %95, %5 ]
  %111 = phi i32 [ %100, %96 ], [ %78, %5 ]
  %112 = fadd double %109, %110
  %113 = fmul double %112, %112
  %114 = fmul double %112, %113
  %115 = tail call spir_func double @_Z3madddd(double noundef 0x3EF6124471AEC696, double noundef %113, double noundef 0xBF07EEA448CAF704)
  %116 = tail call spir_func double @_Z3madddd(double noundef %115, double noundef %113, double noundef 0x3F17D2A7E8746D2F)
  %117 = tail call spir_func double @_Z3madddd(double noundef %116, double noundef %113, double noundef 0xBEFD4A64C137952A)
  %118 = tail call spir_func double @_Z3madddd(double noundef %117, double noundef %113, double noundef 0x3F2209D0F6C1C825)
  %119 = tail call spir_func double @_Z3madddd(double noundef %118, double noundef %113, double noundef 0x3F2D13FFBE97AF1B)
  %120 = tail call spir_func double @_Z3madddd(double noundef %119, double noundef %113, double noundef 0x3F4381465F51F296)
  %121 = tail call spir_func double @_Z3madddd(double noundef %120, double noundef %113, double noundef 0x3F57D58492453AED)
  %122 = tail call spir_func double @_Z3madddd(double noundef %121, double noundef %113, double noundef 0x3F6D6D974A113C77)
  %123 = tail call spir_func double @_Z3madddd(double noundef %122, double noundef %113, double noundef 0x3F8226E108D1AB40)
  %124 = tail call spir_func double @_Z3madddd(double noundef %123, double noundef %113, double noundef 0x3F9664F49B8D6B61)
  %125 = tail call spir_func double @_Z3madddd(double noundef %124, double noundef %113, double noundef 0x3FABA1BA1B413839)
  %126 = tail call spir_func double @_Z3madddd(double noundef %125, double noundef %113, double noundef 0x3FC1111111118A3A)
  %127 = tail call spir_func double @_Z3madddd(double noundef %126, double noundef %113, double noundef 0x3FD55555555554EB)
  %128 = tail call spir_func double @_Z3madddd(double noundef %114, double noundef %127, double noundef %109)
  %129 = fadd double %110, %128
  %130 = fsub double %110, %129
  %131 = fadd double %128, %130
  %132 = fadd double %129, %131
  %133 = fptrunc double %132 to float
  %134 = tail call spir_func float @_Z12native_recipf(float noundef %133)
  %135 = fpext float %134 to double
  %136 = fneg double %132
  %137 = tail call spir_func double @_Z3madddd(double noundef %136, double noundef %135, double noundef 1.000000e+00)
  %138 = tail call spir_func double @_Z3madddd(double noundef %137, double noundef %137, double noundef %137)
  %139 = tail call spir_func double @_Z3madddd(double noundef %135, double noundef %138, double noundef %135)
  %140 = bitcast double %139 to i64
  %141 = and i64 %140, -134217728
  %142 = bitcast i64 %141 to double
  %143 = bitcast double %129 to i64
  %144 = and i64 %143, -134217728
  %145 = bitcast i64 %144 to double
  %146 = fsub double %129, %145
  %147 = fadd double %131, %146
  %148 = fneg double %142
  %149 = tail call spir_func double @_Z3madddd(double noundef %148, double noundef %145, double noundef 1.000000e+00)
  %150 = tail call spir_func double @_Z3madddd(double noundef %148, double noundef %147, double noundef %149)
  %151 = fmul double %139, %150
  %152 = and i32 %111, 1
  %153 = icmp eq i32 %152, 0
  %154 = fadd double %151, %142
  %155 = fneg double %154
  %156 = select i1 %153, double %129, double %155
  %157 = bitcast double %0 to i64
  %158 = bitcast double %156 to i64
  %159 = and i64 %157, -9223372036854775808
  %160 = xor i64 %159, %158
  %161 = bitcast i64 %160 to double
  %162 = icmp samesign ult i64 %3, 9218868437227405312
  %163 = select i1 %162, double %161, double 0x7FF8000000000000
  %164 = fcmp olt double %2, 0x3CA0000000000000
  %165 = select i1 %164, double %0, double %163
  ret double %165
}

define dso_local spir_func double @sincos_f64(double noundef %0, ptr noundef writeonly captures(none) initializes((0, 8)) %1) {
  %3 = tail call double @llvm.fabs.f64(double %0)
  %4 = bitcast double %3 to i64
  %5 = fcmp ult double %3, 0x4130000000000000
  br i1 %5, label %97, label %6

6:
  %7 = lshr i64 %4, 52
  %8 = trunc nuw nsw i64 %7 to i32
  %9 = add nsw i32 %8, -1043
  %10 = and i32 %9, 512
  %11 = icmp eq i32 %10, 0
  %12 = select i1 %11, i64 683565275, i64 5453526139436211209
  %13 = select i1 %11, i64 -7813458060994030092, i64 -5974060569800182386
  %14 = select i1 %11, i64 9028933783043745126, i64 6977428759626455010
  %15 = select i1 %11, i64 5697304288134715626, i64 -1189431824233912833
  %16 = select i1 %11, i64 -599276338292384882, i64 -612095907050306462
  %17 = select i1 %11, i64 -8028945377022293062, i64 -2989656469696307277
  %18 = select i1 %11, i64 -9046495219431277881, i64 -3894836950761107495
  %19 = select i1 %11, i64 3191479626847260029, i64 -6370347671419752783
  %20 = select i1 %11, i64 5453526139436211209, i64 -362121548380647811
  %21 = select i1 %11, i64 -5974060569800182386, i64 -2119888403213395988
  %22 = select i1 %11, i64 6977428759626455010, i64 5180079937746422800
  %23 = and i32 %9, 256
  %24 = icmp eq i32 %23, 0
  %25 = select i1 %24, i64 %12, i64 %16
  %26 = select i1 %24, i64 %13, i64 %17
  %27 = select i1 %24, i64 %14, i64 %18
  %28 = select i1 %24, i64 %15, i64 %19
  %29 = select i1 %24, i64 %16, i64 %20
  %30 = select i1 %24, i64 %17, i64 %21
  %31 = select i1 %24, i64 %18, i64 %22
  %32 = and i32 %9, 128
  %33 = icmp eq i32 %32, 0
  %34 = select i1 %33, i64 %25, i64 %27
  %35 = select i1 %33, i64 %26, i64 %28
  %36 = select i1 %33, i64 %27, i64 %29
  %37 = select i1 %33, i64 %28, i64 %30
  %38 = select i1 %33, i64 %29, i64 %31
  %39 = and i32 %9, 64
  %40 = icmp eq i32 %39, 0
  %41 = select i1 %40, i64 %34, i64 %35
  %42 = select i1 %40, i64 %35, i64 %36
  %43 = select i1 %40, i64 %36, i64 %37
  %44 = select i1 %40, i64 %37, i64 %38
  %45 = and i32 %9, 63
  %46 = zext nneg i32 %45 to i64
  %47 = xor i32 %45, 63
  %48 = zext nneg i32 %47 to i64
  %49 = shl i64 %41, %46
  %50 = lshr i64 %42, 1
  %51 = lshr i64 %50, %48
  %52 = or i64 %51, %49
  %53 = shl i64 %42, %46
  %54 = lshr i64 %43, 1
  %55 = lshr i64 %54, %48
  %56 = or i64 %55, %53
  %57 = shl i64 %43, %46
  %58 = lshr i64 %44, 1
  %59 = lshr i64 %58, %48
  %60 = or i64 %59, %57
  %61 = and i64 %4, 4503599627370495
  %62 = or disjoint i64 %61, 4503599627370496
  %63 = mul i64 %60, %62
  %64 = tail call spir_func i64 @_Z6mul_himm(i64 noundef %62, i64 noundef %60)
  %65 = mul i64 %56, %62
  %66 = add i64 %65, %64
  %67 = mul i64 %52, %62
  %68 = tail call spir_func i64 @_Z6mul_himm(i64 noundef %62, i64 noundef %56)
  %69 = add i64 %67, %68
  %70 = icmp ult i64 %66, %64
  %71 = zext i1 %70 to i64
  %72 = add i64 %69, %71
  %73 = tail call i64 @llvm.fshl.i64(i64 %72, i64 %66, i64 2)
  %74 = tail call i64 @llvm.fshl.i64(i64 %66, i64 %63, i64 2)
  %75 = lshr i64 %72, 62
  %76 = trunc nuw nsw i64 %75 to i32
  %77 = lshr i64 %73, 63
  %78 = trunc nuw nsw i64 %77 to i32
  %79 = add nuw nsw i32 %78, %76
  %80 = ashr i64 %73, 11
  %81 = sitofp i64 %80 to double
  %82 = tail call i64 @llvm.fshl.i64(i64 %73, i64 %74, i64 53)
  %83 = lshr i64 %82, 11
  %84 = uitofp nneg i64 %83 to double
  %85 = trunc i64 %74 to i32
  %86 = and i32 %85, 4194303
  %87 = uitofp nneg i32 %86 to double
  %88 = fmul double %81, 0x3CA0000000000000
  %89 = fmul double %84, 0x3950000000000000
  %90 = fadd double %88, %89
  %91 = fsub double %88, %90
  %92 = fadd double %89, %91
  %93 = tail call spir_func double @_Z3madddd(double noundef %87, double noundef 0x37F0000000000000, double noundef %92)
  %94 = fmul double %93, 0x3FF921FB54442D18
  %95 = tail call spir_func double @_Z3madddd(double noundef %90, double noundef 0x3C91A62633145C07, double noundef %94)
  %96 = fmul double %90, 0x3FF921FB54442D18
  br label %109

97:
  %98 = tail call spir_func double @_Z3madddd(double noundef %3, double noundef 0x3FE45F306DC9C883, double noundef 0x4338000000000000)
  %99 = fadd double %98, 0xC338000000000000
  %100 = bitcast double %98 to i64
  %101 = trunc i64 %100 to i32
  %102 = tail call spir_func double @_Z3madddd(double noundef %99, double noundef 0xBFF921FB54400000, double noundef %3)
  %103 = tail call spir_func double @_Z3madddd(double noundef %99, double noundef 0xBDD0B46200000000, double noundef %102)
  %104 = fmul double %99, 0x3C8CB3B399D00000
  %105 = fadd double %103, %104
  %106 = fsub double %103, %105
  %107 = fadd double %104, %106
  %108 = tail call spir_func double @_Z3madddd(double noundef %99, double noundef 0x3A6D1FC8F8CBB5BF, double noundef %107)
  br label %109

109:
  %110 = phi double [ %108, %97 ], [ %95, %6 ]
  %111 = phi double [ %105, %97 ], [ %96, %6 ]
  %112 = phi i32 [ %101, %97 ], [ %79, %6 ]
  %113 = add i32 %112, 1
  %114 = fadd double %110, %111
  %115 = fmul double %114, %114
  %116 = fmul double %114, %115
  %117 = tail call spir_func double @_Z3madddd(double noundef 0x3DE5D8B85E7AA686, double noundef %115, double noundef 0xBE5AE5E4C1A9DC53)
  %118 = tail call spir_func double @_Z3madddd(double noundef %117, double noundef %115, double noundef 0x3EC71DE3555D2350)
  %119 = tail call spir_func double @_Z3madddd(double noundef %118, double noundef %115, double noundef 0xBF2A01A019BE9BA9)
  %120 = tail call spir_func double @_Z3madddd(double noundef %119, double noundef %115, double noundef 0x3F8111111110F733)
  %121 = tail call spir_func double @_Z3madddd(double noundef %120, double noundef %115, double noundef 0xBFC5555555555548)
  %122 = tail call spir_func double @_Z3madddd(double noundef %116, double noundef %121, double noundef %110)
  %123 = fadd double %111, %122
  %124 = tail call spir_func double @_Z3madddd(double noundef 0xBDA8F99CB78B04EC, double noundef %115, double noundef 0x3E21EE9C33570303)
  %125 = tail call spir_func double @_Z3madddd(double noundef %124, double noundef %115, double noundef 0xBE927E4F7CD31884)
  %126 = tail call spir_func double @_Z3madddd(double noundef %125, double noundef %115, double noundef 0x3EFA01A019C5C392)
  %127 = tail call spir_func double @_Z3madddd(double noundef %126, double noundef %115, double noundef 0xBF56C16C16C14E00)
  %128 = tail call spir_func double @_Z3madddd(double noundef %127, double noundef %115, double noundef 0x3FA555555555554A)
  %129 = tail call spir_func double @_Z3madddd(double noundef %128, double noundef %115, double noundef -5.000000e-01)
  %130 = tail call spir_func double @_Z3madddd(double noundef %115, double noundef %129, double noundef 1.000000e+00)
  %131 = and i32 %113, 2
  %132 = and i32 %112, 1
  %133 = icmp eq i32 %132, 0
  %134 = select i1 %133, double %130, double %123
  %135 = bitcast double %134 to i64
  %136 = zext nneg i32 %131 to i64
  %137 = shl nuw i64 %136, 62
  %138 = xor i64 %137, %135
  %139 = bitcast i64 %138 to double
  %140 = icmp samesign ult i64 %4, 9218868437227405312
  %141 = select i1 %140, double %139, double 0x7FF8000000000000
  store double %141, ptr %1, align 8
  %142 = and i32 %112, 2
  %143 = select i1 %133, double %123, double %130
  %144 = bitcast double %143 to i64
  %145 = zext nneg i32 %142 to i64
  %146 = shl nuw i64 %145, 62
  %147 = bitcast double %0 to i64
  %148 = and i64 %147, -9223372036854775808
  %149 = xor i64 %146, %148
  %150 = xor i64 %149, %144
  %151 = bitcast i64 %150 to double
  %152 = select i1 %140, double %151, double 0x7FF8000000000000
  %153 = fcmp olt double %3, 0x3CA0000000000000
  %154 = select i1 %153, double %0, double %152
  ret double %154
}

define dso_local spir_func double @sinpi_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp olt double %2, 0x4340000000000000
  br i1 %3, label %4, label %7

4:
  %5 = fcmp olt double %2, 0x4330000000000000
  br i1 %5, label %6, label %7

6:
  br label %7

7:
  %8 = phi double [ %2, %4 ], [ %2, %6 ], [ 0.000000e+00, %1 ]
  %9 = phi double [ 0.000000e+00, %4 ], [ 0x4330000000000000, %6 ], [ 0x4330000000000000, %1 ]
  %10 = bitcast double %2 to i64
  %11 = fadd double %8, %9
  %12 = bitcast double %11 to i64
  %13 = trunc i64 %12 to i32
  %14 = fsub double %9, %11
  %15 = fadd double %8, %14
  %16 = fmul double %15, 2.000000e+00
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef 1.000000e+00, double noundef 0x4338000000000000)
  %18 = fadd double %17, 0xC338000000000000
  %19 = bitcast double %17 to i64
  %20 = trunc i64 %19 to i32
  %21 = shl i32 %13, 1
  %22 = add i32 %21, %20
  %23 = fsub double %16, %18
  %24 = tail call spir_func double @_Z3madddd(double noundef %23, double noundef 0x3C91A62633145C07, double noundef -0.000000e+00)
  %25 = fmul double %23, 0x3FF921FB54442D18
  %26 = fadd double %24, %25
  %27 = fmul double %26, %26
  %28 = fmul double %26, %27
  %29 = tail call spir_func double @_Z3madddd(double noundef 0x3DE5D8B85E7AA686, double noundef %27, double noundef 0xBE5AE5E4C1A9DC53)
  %30 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %27, double noundef 0x3EC71DE3555D2350)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %27, double noundef 0xBF2A01A019BE9BA9)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %27, double noundef 0x3F8111111110F733)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %27, double noundef 0xBFC5555555555548)
  %34 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %33, double noundef %24)
  %35 = fadd double %25, %34
  %36 = tail call spir_func double @_Z3madddd(double noundef 0xBDA8F99CB78B04EC, double noundef %27, double noundef 0x3E21EE9C33570303)
  %37 = tail call spir_func double @_Z3madddd(double noundef %36, double noundef %27, double noundef 0xBE927E4F7CD31884)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %27, double noundef 0x3EFA01A019C5C392)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %27, double noundef 0xBF56C16C16C14E00)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %27, double noundef 0x3FA555555555554A)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %27, double noundef -5.000000e-01)
  %42 = tail call spir_func double @_Z3madddd(double noundef %27, double noundef %41, double noundef 1.000000e+00)
  %43 = and i32 %22, 2
  %44 = and i32 %20, 1
  %45 = icmp eq i32 %44, 0
  %46 = select i1 %45, double %35, double %42
  %47 = bitcast double %46 to i64
  %48 = zext nneg i32 %43 to i64
  %49 = shl nuw i64 %48, 62
  %50 = xor i64 %49, %47
  %51 = bitcast i64 %50 to double
  %52 = tail call i1 @llvm.is.fpclass.f64(double %51, i32 96)
  %53 = bitcast double %0 to i64
  %54 = select i1 %52, i64 0, i64 %50
  %55 = and i64 %53, -9223372036854775808
  %56 = xor i64 %54, %55
  %57 = bitcast i64 %56 to double
  %58 = icmp samesign ult i64 %10, 9218868437227405312
  %59 = select i1 %58, double %57, double 0x7FF8000000000000
  ret double %59
}

define dso_local spir_func double @cospi_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp olt double %2, 0x4340000000000000
  br i1 %3, label %4, label %7

4:
  %5 = fcmp olt double %2, 0x4330000000000000
  br i1 %5, label %6, label %7

6:
  br label %7

7:
  %8 = phi double [ %2, %4 ], [ %2, %6 ], [ 0.000000e+00, %1 ]
  %9 = phi double [ 0.000000e+00, %4 ], [ 0x4330000000000000, %6 ], [ 0x4330000000000000, %1 ]
  %10 = bitcast double %2 to i64
  %11 = fadd double %8, %9
  %12 = bitcast double %11 to i64
  %13 = trunc i64 %12 to i32
  %14 = fsub double %9, %11
  %15 = fadd double %8, %14
  %16 = fmul double %15, 2.000000e+00
  %17 = tail call spir_func double @_Z3madddd(double noundef %16, double noundef 1.000000e+00, double noundef 0x4338000000000000)
  %18 = fadd double %17, 0xC338000000000000
  %19 = bitcast double %17 to i64
  %20 = trunc i64 %19 to i32
  %21 = shl i32 %13, 1
  %22 = fsub double %16, %18
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef 0x3C91A62633145C07, double noundef -0.000000e+00)
  %24 = fmul double %22, 0x3FF921FB54442D18
  %25 = add i32 %20, 1
  %26 = add i32 %25, %21
  %27 = fadd double %23, %24
  %28 = fmul double %27, %27
  %29 = fmul double %27, %28
  %30 = tail call spir_func double @_Z3madddd(double noundef 0x3DE5D8B85E7AA686, double noundef %28, double noundef 0xBE5AE5E4C1A9DC53)
  %31 = tail call spir_func double @_Z3madddd(double noundef %30, double noundef %28, double noundef 0x3EC71DE3555D2350)
  %32 = tail call spir_func double @_Z3madddd(double noundef %31, double noundef %28, double noundef 0xBF2A01A019BE9BA9)
  %33 = tail call spir_func double @_Z3madddd(double noundef %32, double noundef %28, double noundef 0x3F8111111110F733)
  %34 = tail call spir_func double @_Z3madddd(double noundef %33, double noundef %28, double noundef 0xBFC5555555555548)
  %35 = tail call spir_func double @_Z3madddd(double noundef %29, double noundef %34, double noundef %23)
  %36 = fadd double %24, %35
  %37 = tail call spir_func double @_Z3madddd(double noundef 0xBDA8F99CB78B04EC, double noundef %28, double noundef 0x3E21EE9C33570303)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %28, double noundef 0xBE927E4F7CD31884)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %28, double noundef 0x3EFA01A019C5C392)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %28, double noundef 0xBF56C16C16C14E00)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %28, double noundef 0x3FA555555555554A)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %28, double noundef -5.000000e-01)
  %43 = tail call spir_func double @_Z3madddd(double noundef %28, double noundef %42, double noundef 1.000000e+00)
  %44 = and i32 %26, 2
  %45 = and i32 %20, 1
  %46 = icmp eq i32 %45, 0
  %47 = select i1 %46, double %43, double %36
  %48 = bitcast double %47 to i64
  %49 = zext nneg i32 %44 to i64
  %50 = shl nuw i64 %49, 62
  %51 = xor i64 %50, %48
  %52 = bitcast i64 %51 to double
  %53 = tail call i1 @llvm.is.fpclass.f64(double %52, i32 96)
  %54 = select i1 %53, double 0.000000e+00, double %52
  %55 = icmp samesign ult i64 %10, 9218868437227405312
  %56 = select i1 %55, double %54, double 0x7FF8000000000000
  ret double %56
}

define dso_local spir_func double @tanpi_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp olt double %2, 0x4340000000000000
  br i1 %3, label %4, label %7

4:
  %5 = fcmp olt double %2, 0x4330000000000000
  br i1 %5, label %6, label %7

6:
  br label %7

7:
  %8 = phi double [ %2, %4 ], [ %2, %6 ], [ 0.000000e+00, %1 ]
  %9 = phi double [ 0.000000e+00, %4 ], [ 0x4330000000000000, %6 ], [ 0x4330000000000000, %1 ]
  %10 = fadd double %8, %9
  %11 = bitcast double %10 to i64
  %12 = trunc i64 %11 to i32
  %13 = fsub double %9, %10
  %14 = fadd double %8, %13
  %15 = fmul double %14, 2.000000e+00
  %16 = tail call spir_func double @_Z3madddd(double noundef %15, double noundef 1.000000e+00, double noundef 0x4338000000000000)
  %17 = fadd double %16, 0xC338000000000000
  %18 = bitcast double %16 to i64
  %19 = trunc i64 %18 to i32
  %20 = shl i32 %12, 1
  %21 = add i32 %20, %19
  %22 = fsub double %15, %17
  %23 = tail call spir_func double @_Z3madddd(double noundef %22, double noundef 0x3C91A62633145C07, double noundef -0.000000e+00)
  %24 = fmul double %22, 0x3FF921FB54442D18
  %25 = and i32 %21, 2
  %26 = and i32 %19, 1
  %27 = icmp eq i32 %26, 0
  %28 = select i1 %27, i64 0, i64 9218868437227405312
  %29 = zext nneg i32 %25 to i64
  %30 = shl nuw i64 %29, 62
  %31 = or disjoint i64 %30, %28
  %32 = bitcast i64 %31 to double
  %33 = fcmp oeq double %24, 0.000000e+00
  br i1 %33, label %78, label %34

34:
  %35 = fadd double %23, %24
  %36 = fmul double %35, %35
  %37 = fmul double %35, %36
  %38 = tail call spir_func double @_Z3madddd(double noundef 0x3EF6124471AEC696, double noundef %36, double noundef 0xBF07EEA448CAF704)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %36, double noundef 0x3F17D2A7E8746D2F)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %36, double noundef 0xBEFD4A64C137952A)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %36, double noundef 0x3F2209D0F6C1C825)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %36, double noundef 0x3F2D13FFBE97AF1B)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %36, double noundef 0x3F4381465F51F296)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %36, double noundef 0x3F57D58492453AED)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %36, double noundef 0x3F6D6D974A113C77)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %36, double noundef 0x3F8226E108D1AB40)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %36, double noundef 0x3F9664F49B8D6B61)
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef %36, double noundef 0x3FABA1BA1B413839)
  %49 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef %36, double noundef 0x3FC1111111118A3A)
  %50 = tail call spir_func double @_Z3madddd(double noundef %49, double noundef %36, double noundef 0x3FD55555555554EB)
  %51 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %50, double noundef %23)
  %52 = fadd double %24, %51
  %53 = fsub double %24, %52
  %54 = fadd double %51, %53
  %55 = fadd double %52, %54
  %56 = fptrunc double %55 to float
  %57 = tail call spir_func float @_Z12native_recipf(float noundef %56)
  %58 = fpext float %57 to double
  %59 = fneg double %55
  %60 = tail call spir_func double @_Z3madddd(double noundef %59, double noundef %58, double noundef 1.000000e+00)
  %61 = tail call spir_func double @_Z3madddd(double noundef %60, double noundef %60, double noundef %60)
  %62 = tail call spir_func double @_Z3madddd(double noundef %58, double noundef %61, double noundef %58)
  %63 = bitcast double %62 to i64
  %64 = and i64 %63, -134217728
  %65 = bitcast i64 %64 to double
  %66 = bitcast double %52 to i64
  %67 = and i64 %66, -134217728
  %68 = bitcast i64 %67 to double
  %69 = fsub double %52, %68
  %70 = fadd double %54, %69
  %71 = fneg double %65
  %72 = tail call spir_func double @_Z3madddd(double noundef %71, double noundef %68, double noundef 1.000000e+00)
  %73 = tail call spir_func double @_Z3madddd(double noundef %71, double noundef %70, double noundef %72)
  br i1 %27, label %78, label %74

74:
  %75 = fmul double %62, %73
  %76 = fadd double %75, %65
  %77 = fneg double %76
  br label %78

78:
  %79 = phi double [ %32, %7 ], [ %77, %74 ], [ %52, %34 ]
  %80 = bitcast double %2 to i64
  %81 = bitcast double %0 to i64
  %82 = bitcast double %79 to i64
  %83 = and i64 %81, -9223372036854775808
  %84 = xor i64 %83, %82
  %85 = bitcast i64 %84 to double
  %86 = icmp samesign ult i64 %80, 9218868437227405312
  %87 = select i1 %86, double %85, double 0x7FF8000000000000
  ret double %87
}

declare dso_local spir_func double @_Z3madddd(double noundef, double noundef, double noundef)

declare dso_local spir_func i64 @_Z6mul_himm(i64 noundef, i64 noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare double @llvm.fabs.f64(double)

declare i64 @llvm.fshl.i64(i64, i64, i64)

declare i1 @llvm.is.fpclass.f64(double, i32 immarg)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
