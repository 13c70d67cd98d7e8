; tools/compile_library.py compiled this from gamma.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func double @tgamma_f64(double noundef %0) {
  %2 = tail call double @llvm.fabs.f64(double %0)
  %3 = fcmp olt double %2, 0x3CA0000000000000
  br i1 %3, label %4, label %10

4:
  %5 = fcmp oeq double %0, 0.000000e+00
  br i1 %5, label %6, label %8

6:
  %7 = tail call spir_func double @_Z8copysigndd(double noundef 0x7FF0000000000000, double noundef %0)
  br label %345

8:
  %9 = fdiv double 1.000000e+00, %0
  br label %345

10:
  %11 = fcmp ugt double %0, 0.000000e+00
  br i1 %11, label %19, label %12

12:
  %13 = fneg double %0
  %14 = fcmp ogt double %0, 0xC330000000000000
  %15 = select i1 %14, double 0x4330000000000000, double 0.000000e+00
  %16 = fsub double %15, %0
  %17 = fsub double %16, %15
  %18 = fcmp oeq double %17, %13
  br i1 %18, label %345, label %21

19:
  %20 = fcmp uno double %0, 0.000000e+00
  br i1 %20, label %345, label %21

21:
  %22 = fcmp olt double %2, 8.000000e+00
  br i1 %22, label %23, label %88

23:
  %24 = tail call spir_func double @_Z3madddd(double noundef %0, double noundef 1.000000e+00, double noundef 0x4338000000000000)
  %25 = fadd double %24, 0xC338000000000000
  %26 = bitcast double %24 to i64
  %27 = trunc i64 %26 to i32
  %28 = fsub double %0, %25
  %29 = tail call spir_func i32 @_Z3minii(i32 noundef %27, i32 noundef 2)
  br label %30

30:
  %31 = phi double [ 1.000000e+00, %23 ], [ %38, %35 ]
  %32 = phi i32 [ %29, %23 ], [ %39, %35 ]
  %33 = tail call spir_func i32 @_Z3maxii(i32 noundef %27, i32 noundef 2)
  %34 = icmp slt i32 %32, %33
  br i1 %34, label %35, label %40

35:
  %36 = sitofp i32 %32 to double
  %37 = fadd double %28, %36
  %38 = fmul double %31, %37
  %39 = add nsw i32 %32, 1
  br label %30

40:
  %41 = tail call spir_func double @_Z3madddd(double noundef 0x3E93D6CBD937B660, double noundef %28, double noundef 0xBEA36D7769662221)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %28, double noundef 0x3EAE494BA387864E)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %28, double noundef 0xBEC09480B327A2E0)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %28, double noundef 0x3ED26BF1420C9664)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %28, double noundef 0xBEE3D450CE1D9E68)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %28, double noundef 0x3EF57FFDEC535032)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %28, double noundef 0xBF078D9660A3BBE3)
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef %28, double noundef 0x3F1A12813CD48914)
  %49 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef %28, double noundef 0xBF2D3FD673C98014)
  %50 = tail call spir_func double @_Z3madddd(double noundef %49, double noundef %28, double noundef 0x3F40B36AEC065647)
  %51 = tail call spir_func double @_Z3madddd(double noundef %50, double noundef %28, double noundef 0xBF538AC5C03ECCCB)
  %52 = tail call spir_func double @_Z3madddd(double noundef %51, double noundef %28, double noundef 0x3F67ADD6EAF41F6C)
  %53 = tail call spir_func double @_Z3madddd(double noundef %52, double noundef %28, double noundef 0xBF7E404FC21CA996)
  %54 = tail call spir_func double @_Z3madddd(double noundef %53, double noundef %28, double noundef 0x3F951322AC7D7BF1)
  %55 = tail call spir_func double @_Z3madddd(double noundef %54, double noundef %28, double noundef 0xBFB13E001A55757D)
  %56 = tail call spir_func double @_Z3madddd(double noundef %55, double noundef %28, double noundef 0x3FD4A34CC4A60FA6)
  %57 = tail call spir_func double @_Z3madddd(double noundef %56, double noundef %28, double noundef 0x3FDB0EE6072093CE)
  %58 = fmul double %28, %57
  %59 = icmp slt i32 %27, 2
  %60 = fmul double %58, %58
  %61 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %58, double noundef 0x3E5AF5D89E96A28F)
  %62 = tail call spir_func double @_Z3madddd(double noundef %61, double noundef %58, double noundef 0x3E927E5041956B00)
  %63 = tail call spir_func double @_Z3madddd(double noundef %62, double noundef %58, double noundef 0x3EC71DDF8FED4B4E)
  %64 = tail call spir_func double @_Z3madddd(double noundef %63, double noundef %58, double noundef 0x3EFA01A0198B27CF)
  %65 = tail call spir_func double @_Z3madddd(double noundef %64, double noundef %58, double noundef 0x3F2A01A01AFAAEDF)
  %66 = tail call spir_func double @_Z3madddd(double noundef %65, double noundef %58, double noundef 0x3F56C16C16C179AA)
  %67 = tail call spir_func double @_Z3madddd(double noundef %66, double noundef %58, double noundef 0x3F8111111110F6FD)
  %68 = tail call spir_func double @_Z3madddd(double noundef %67, double noundef %58, double noundef 0x3FA5555555555557)
  %69 = tail call spir_func double @_Z3madddd(double noundef %68, double noundef %58, double noundef 0x3FC5555555555559)
  %70 = tail call spir_func double @_Z3madddd(double noundef %69, double noundef %58, double noundef 5.000000e-01)
  %71 = tail call spir_func double @_Z3madddd(double noundef %60, double noundef %70, double noundef -0.000000e+00)
  %72 = fadd double %58, %71
  %73 = fadd double %72, 1.000000e+00
  br i1 %59, label %74, label %86

74:
  %75 = fptrunc double %31 to float
  %76 = tail call spir_func float @_Z12native_recipf(float noundef %75)
  %77 = fpext float %76 to double
  %78 = fneg double %31
  %79 = tail call spir_func double @_Z3madddd(double noundef %78, double noundef %77, double noundef 1.000000e+00)
  %80 = tail call spir_func double @_Z3madddd(double noundef %79, double noundef %79, double noundef %79)
  %81 = tail call spir_func double @_Z3madddd(double noundef %77, double noundef %80, double noundef %77)
  %82 = fmul double %73, %81
  %83 = fneg double %82
  %84 = tail call spir_func double @_Z3madddd(double noundef %83, double noundef %31, double noundef %73)
  %85 = tail call spir_func double @_Z3madddd(double noundef %84, double noundef %81, double noundef %82)
  br label %345

86:
  %87 = fmul double %31, %73
  br label %345

88:
  %89 = fcmp olt double %0, 1.023000e+03
  %90 = select i1 %89, double %0, double 1.023000e+03
  %91 = tail call double @llvm.fabs.f64(double %90)
  %92 = bitcast double %91 to i64
  %93 = icmp samesign ult i64 %92, 4503599627370496
  %94 = or disjoint i64 %92, 4607182418800017408
  %95 = bitcast i64 %94 to double
  %96 = fadd double %95, -1.000000e+00
  %97 = select i1 %93, i32 -1022, i32 0
  %98 = select i1 %93, double %96, double %91
  %99 = bitcast double %98 to i64
  %100 = add i64 %99, -4604544271217802189
  %101 = ashr i64 %100, 52
  %102 = trunc nsw i64 %101 to i32
  %103 = add nsw i32 %97, %102
  %104 = and i64 %100, 4503599627370495
  %105 = add nuw nsw i64 %104, 4604544271217802189
  %106 = bitcast i64 %105 to double
  %107 = fadd double %106, -1.000000e+00
  %108 = bitcast double %107 to i64
  %109 = and i64 %108, -134217728
  %110 = bitcast i64 %109 to double
  %111 = sitofp i32 %103 to double
  %112 = fadd double %107, 2.000000e+00
  %113 = fptrunc double %112 to float
  %114 = tail call spir_func float @_Z12native_recipf(float noundef %113)
  %115 = fpext float %114 to double
  %116 = fneg double %112
  %117 = tail call spir_func double @_Z3madddd(double noundef %116, double noundef %115, double noundef 1.000000e+00)
  %118 = tail call spir_func double @_Z3madddd(double noundef %117, double noundef %117, double noundef %117)
  %119 = tail call spir_func double @_Z3madddd(double noundef %115, double noundef %118, double noundef %115)
  %120 = fmul double %107, %119
  %121 = bitcast double %120 to i64
  %122 = and i64 %121, -134217728
  %123 = bitcast i64 %122 to double
  %124 = fneg double %123
  %125 = fsub double %107, %110
  %126 = fmul double %123, 2.000000e+00
  %127 = fsub double %107, %126
  %128 = tail call spir_func double @_Z3madddd(double noundef %124, double noundef %110, double noundef %127)
  %129 = tail call spir_func double @_Z3madddd(double noundef %124, double noundef %125, double noundef %128)
  %130 = fmul double %119, %129
  %131 = fadd double %130, %123
  %132 = fmul double %131, %131
  %133 = fmul double %123, %123
  %134 = fmul double %133, 0x3FE5555555555555
  %135 = bitcast double %134 to i64
  %136 = and i64 %135, -134217728
  %137 = bitcast i64 %136 to double
  %138 = tail call spir_func double @_Z3madddd(double noundef %137, double noundef -1.500000e+00, double noundef %133)
  %139 = fmul double %138, 0x3FE5555555555555
  %140 = fmul double %131, %132
  %141 = fmul double %132, %140
  %142 = tail call spir_func double @_Z3madddd(double noundef 0x3FC0E432EB6B1A20, double noundef %132, double noundef 0x3FC0F7FDE62BB0A3)
  %143 = tail call spir_func double @_Z3madddd(double noundef %142, double noundef %132, double noundef 0x3FC3B1EEC669D532)
  %144 = tail call spir_func double @_Z3madddd(double noundef %143, double noundef %132, double noundef 0x3FC745CE9E20E1D2)
  %145 = tail call spir_func double @_Z3madddd(double noundef %144, double noundef %132, double noundef 0x3FCC71C722D68446)
  %146 = tail call spir_func double @_Z3madddd(double noundef %145, double noundef %132, double noundef 0x3FD2492492457D5A)
  %147 = tail call spir_func double @_Z3madddd(double noundef %146, double noundef %132, double noundef 0x3FD9999999999B30)
  %148 = fmul double %141, %147
  %149 = tail call spir_func double @_Z3madddd(double noundef %139, double noundef %123, double noundef %148)
  %150 = fmul double %130, 2.000000e+00
  %151 = tail call spir_func double @_Z3madddd(double noundef %131, double noundef %123, double noundef 1.000000e+00)
  %152 = tail call spir_func double @_Z3madddd(double noundef %150, double noundef %151, double noundef %149)
  %153 = fmul double %123, %137
  %154 = fadd double %126, %153
  %155 = fsub double %126, %154
  %156 = fadd double %153, %155
  %157 = fmul double %111, 0x3FE62E42FEFA3800
  %158 = fadd double %157, %154
  %159 = fsub double %157, %158
  %160 = fadd double %154, %159
  %161 = fadd double %152, %156
  %162 = tail call spir_func double @_Z3madddd(double noundef %111, double noundef 0x3D2EF35793C76730, double noundef %161)
  %163 = fadd double %162, %160
  %164 = fadd double %91, -5.000000e-01
  %165 = fadd double %158, -1.000000e+00
  %166 = bitcast double %164 to i64
  %167 = and i64 %166, -134217728
  %168 = bitcast i64 %167 to double
  %169 = fsub double %164, %168
  %170 = bitcast double %165 to i64
  %171 = and i64 %170, -134217728
  %172 = bitcast i64 %171 to double
  %173 = fsub double %165, %172
  %174 = fadd double %163, %173
  %175 = fmul double %168, %172
  %176 = fmul double %164, %174
  %177 = tail call spir_func double @_Z3madddd(double noundef %169, double noundef %172, double noundef %176)
  %178 = fcmp olt double %91, 0x4630000000000000
  %179 = select i1 %178, double %91, double 0x4630000000000000
  %180 = fptrunc double %179 to float
  %181 = tail call spir_func float @_Z12native_recipf(float noundef %180)
  %182 = fpext float %181 to double
  %183 = fneg double %179
  %184 = tail call spir_func double @_Z3madddd(double noundef %183, double noundef %182, double noundef 1.000000e+00)
  %185 = tail call spir_func double @_Z3madddd(double noundef %184, double noundef %184, double noundef %184)
  %186 = tail call spir_func double @_Z3madddd(double noundef %182, double noundef %185, double noundef %182)
  %187 = fmul double %186, %186
  %188 = tail call spir_func double @_Z3madddd(double noundef 0xBF5AC3E998E15F64, double noundef %187, double noundef 0x3F4B68CC34B712E9)
  %189 = tail call spir_func double @_Z3madddd(double noundef %188, double noundef %187, double noundef 0xBF4380D07105B9BB)
  %190 = tail call spir_func double @_Z3madddd(double noundef %189, double noundef %187, double noundef 0x3F4A019FA3471286)
  %191 = tail call spir_func double @_Z3madddd(double noundef %190, double noundef %187, double noundef 0xBF66C16C16B2D262)
  %192 = tail call spir_func double @_Z3madddd(double noundef %191, double noundef %187, double noundef 0x3FB5555555555545)
  %193 = tail call spir_func double @_Z3madddd(double noundef %186, double noundef %192, double noundef 0x3FDACFE390C97D69)
  %194 = fadd double %177, %193
  %195 = fcmp ogt double %90, 0.000000e+00
  br i1 %195, label %283, label %196

196:
  %197 = tail call spir_func double @sinpi_f64(double noundef %90), !noalias !3
  %198 = fmul double %90, %197
  %199 = fmul double %198, 0x3FD45F306DC9C883
  %200 = tail call double @llvm.fabs.f64(double %199)
  %201 = bitcast double %200 to i64
  %202 = icmp samesign ult i64 %201, 4503599627370496
  %203 = or disjoint i64 %201, 4607182418800017408
  %204 = bitcast i64 %203 to double
  %205 = fadd double %204, -1.000000e+00
  %206 = select i1 %202, i32 -1022, i32 0
  %207 = select i1 %202, double %205, double %200
  %208 = bitcast double %207 to i64
  %209 = add i64 %208, -4604544271217802189
  %210 = ashr i64 %209, 52
  %211 = trunc nsw i64 %210 to i32
  %212 = add nsw i32 %206, %211
  %213 = and i64 %209, 4503599627370495
  %214 = add nuw nsw i64 %213, 4604544271217802189
  %215 = bitcast i64 %214 to double
  %216 = fadd double %215, -1.000000e+00
  %217 = bitcast double %216 to i64
  %218 = and i64 %217, -134217728
  %219 = bitcast i64 %218 to double
  %220 = sitofp i32 %212 to double
  %221 = fadd double %216, 2.000000e+00
  %222 = fptrunc double %221 to float
  %223 = tail call spir_func float @_Z12native_recipf(float noundef %222)
  %224 = fpext float %223 to double
  %225 = fneg double %221
  %226 = tail call spir_func double @_Z3madddd(double noundef %225, double noundef %224, double noundef 1.000000e+00)
  %227 = tail call spir_func double @_Z3madddd(double noundef %226, double noundef %226, double noundef %226)
  %228 = tail call spir_func double @_Z3madddd(double noundef %224, double noundef %227, double noundef %224)
  %229 = fmul double %228, %216
  %230 = bitcast double %229 to i64
  %231 = and i64 %230, -134217728
  %232 = bitcast i64 %231 to double
  %233 = fneg double %232
  %234 = fsub double %216, %219
  %235 = fmul double %232, 2.000000e+00
  %236 = fsub double %216, %235
  %237 = tail call spir_func double @_Z3madddd(double noundef %233, double noundef %219, double noundef %236)
  %238 = tail call spir_func double @_Z3madddd(double noundef %233, double noundef %234, double noundef %237)
  %239 = fmul double %228, %238
  %240 = fadd double %239, %232
  %241 = fmul double %240, %240
  %242 = fmul double %232, %232
  %243 = fmul double %242, 0x3FE5555555555555
  %244 = bitcast double %243 to i64
  %245 = and i64 %244, -134217728
  %246 = bitcast i64 %245 to double
  %247 = tail call spir_func double @_Z3madddd(double noundef %246, double noundef -1.500000e+00, double noundef %242)
  %248 = fmul double %247, 0x3FE5555555555555
  %249 = fmul double %240, %241
  %250 = fmul double %241, %249
  %251 = tail call spir_func double @_Z3madddd(double noundef 0x3FC0E432EB6B1A20, double noundef %241, double noundef 0x3FC0F7FDE62BB0A3)
  %252 = tail call spir_func double @_Z3madddd(double noundef %251, double noundef %241, double noundef 0x3FC3B1EEC669D532)
  %253 = tail call spir_func double @_Z3madddd(double noundef %252, double noundef %241, double noundef 0x3FC745CE9E20E1D2)
  %254 = tail call spir_func double @_Z3madddd(double noundef %253, double noundef %241, double noundef 0x3FCC71C722D68446)
  %255 = tail call spir_func double @_Z3madddd(double noundef %254, double noundef %241, double noundef 0x3FD2492492457D5A)
  %256 = tail call spir_func double @_Z3madddd(double noundef %255, double noundef %241, double noundef 0x3FD9999999999B30)
  %257 = fmul double %256, %250
  %258 = tail call spir_func double @_Z3madddd(double noundef %248, double noundef %232, double noundef %257)
  %259 = fmul double %239, 2.000000e+00
  %260 = tail call spir_func double @_Z3madddd(double noundef %240, double noundef %232, double noundef 1.000000e+00)
  %261 = tail call spir_func double @_Z3madddd(double noundef %259, double noundef %260, double noundef %258)
  %262 = fmul double %232, %246
  %263 = fadd double %235, %262
  %264 = fsub double %235, %263
  %265 = fadd double %262, %264
  %266 = fmul double %220, 0x3FE62E42FEFA3800
  %267 = fadd double %266, %263
  %268 = fsub double %266, %267
  %269 = fadd double %263, %268
  %270 = fadd double %261, %265
  %271 = tail call spir_func double @_Z3madddd(double noundef %220, double noundef 0x3D2EF35793C76730, double noundef %270)
  %272 = fadd double %271, %269
  %273 = fneg double %175
  %274 = fneg double %267
  %275 = fsub double %274, %175
  %276 = fadd double %175, %275
  %277 = fsub double %275, %276
  %278 = fsub double %273, %277
  %279 = fsub double %274, %276
  %280 = fadd double %279, %278
  %281 = fsub double %280, %272
  %282 = fsub double %281, %194
  br label %283

283:
  %284 = phi double [ %275, %196 ], [ %175, %88 ]
  %285 = phi double [ %282, %196 ], [ %194, %88 ]
  %286 = fadd double %284, %285
  %287 = fsub double %284, %286
  %288 = fadd double %285, %287
  %289 = fcmp olt double %0, 0.000000e+00
  br i1 %289, label %290, label %301

290:
  %291 = fcmp ogt double %0, 0xC330000000000000
  %292 = select i1 %291, double 0x4330000000000000, double 0.000000e+00
  %293 = fsub double %292, %0
  %294 = bitcast double %293 to i64
  %295 = fsub double %293, %292
  %296 = fneg double %0
  %297 = fcmp olt double %295, %296
  %298 = trunc i64 %294 to i1
  %299 = xor i1 %297, %298
  %300 = select i1 %299, i64 -9223372036854775808, i64 0
  br label %301

301:
  %302 = phi i64 [ 0, %283 ], [ %300, %290 ]
  %303 = fadd double %286, %288
  %304 = tail call spir_func double @_Z3madddd(double noundef %303, double noundef 0x3FF71547652B82FE, double noundef 0x4338000000000000)
  %305 = fadd double %304, 0xC338000000000000
  %306 = bitcast double %304 to i64
  %307 = trunc i64 %306 to i32
  %308 = tail call spir_func double @_Z3madddd(double noundef %305, double noundef 0xBFE62E42FEFA3800, double noundef %286)
  %309 = tail call spir_func double @_Z3madddd(double noundef %305, double noundef 0xBD2EF35793C76730, double noundef %288)
  %310 = fadd double %308, %309
  %311 = fmul double %310, %310
  %312 = tail call spir_func double @_Z3madddd(double noundef 0x3E21F28DA69748CE, double noundef %310, double noundef 0x3E5AF5D89E96A28F)
  %313 = tail call spir_func double @_Z3madddd(double noundef %312, double noundef %310, double noundef 0x3E927E5041956B00)
  %314 = tail call spir_func double @_Z3madddd(double noundef %313, double noundef %310, double noundef 0x3EC71DDF8FED4B4E)
  %315 = tail call spir_func double @_Z3madddd(double noundef %314, double noundef %310, double noundef 0x3EFA01A0198B27CF)
  %316 = tail call spir_func double @_Z3madddd(double noundef %315, double noundef %310, double noundef 0x3F2A01A01AFAAEDF)
  %317 = tail call spir_func double @_Z3madddd(double noundef %316, double noundef %310, double noundef 0x3F56C16C16C179AA)
  %318 = tail call spir_func double @_Z3madddd(double noundef %317, double noundef %310, double noundef 0x3F8111111110F6FD)
  %319 = tail call spir_func double @_Z3madddd(double noundef %318, double noundef %310, double noundef 0x3FA5555555555557)
  %320 = tail call spir_func double @_Z3madddd(double noundef %319, double noundef %310, double noundef 0x3FC5555555555559)
  %321 = tail call spir_func double @_Z3madddd(double noundef %320, double noundef %310, double noundef 5.000000e-01)
  %322 = tail call spir_func double @_Z3madddd(double noundef %311, double noundef %321, double noundef %309)
  %323 = fadd double %308, %322
  %324 = fadd double %323, 1.000000e+00
  %325 = ashr i32 %307, 1
  %326 = add nsw i32 %325, 1023
  %327 = zext i32 %326 to i64
  %328 = shl i64 %327, 52
  %329 = bitcast i64 %328 to double
  %330 = fmul double %324, %329
  %331 = add i32 %307, 1023
  %332 = sub i32 %331, %325
  %333 = zext i32 %332 to i64
  %334 = shl i64 %333, 52
  %335 = bitcast i64 %334 to double
  %336 = fmul double %330, %335
  %337 = fcmp ole double %286, 1.024000e+03
  %338 = fmul double %286, 0x7FF0000000000000
  %339 = select i1 %337, double %336, double %338
  %340 = fcmp olt double %286, -1.024000e+03
  %341 = select i1 %340, double 0.000000e+00, double %339
  %342 = bitcast double %341 to i64
  %343 = xor i64 %302, %342
  %344 = bitcast i64 %343 to double
  br label %345

345:
  %346 = phi double [ %344, %301 ], [ %9, %8 ], [ 0x7FF8000000000000, %12 ], [ %7, %6 ], [ 0x7FF8000000000000, %19 ], [ %85, %74 ], [ %87, %86 ]
  ret double %346
}

declare dso_local spir_func double @_Z8copysigndd(double noundef, double noundef)

define dso_local spir_func double @lgamma_f64(double noundef %0) {
  %2 = fcmp ugt double %0, 0.000000e+00
  br i1 %2, label %10, label %3

3:
  %4 = fneg double %0
  %5 = fcmp ogt double %0, 0xC330000000000000
  %6 = select i1 %5, double 0x4330000000000000, double 0.000000e+00
  %7 = fsub double %6, %0
  %8 = fsub double %7, %6
  %9 = fcmp oeq double %8, %4
  br i1 %9, label %14, label %10

10:
  %11 = tail call double @llvm.fabs.f64(double %0)
  %12 = bitcast double %11 to i64
  %13 = icmp samesign ult i64 %12, 9218868437227405312
  br i1 %13, label %17, label %14

14:
  %15 = fcmp uno double %0, 0.000000e+00
  %16 = select i1 %15, double %0, double 0x7FF0000000000000
  br label %333

17:
  %18 = fcmp olt double %11, 8.000000e+00
  br i1 %18, label %19, label %138

19:
  %20 = tail call spir_func double @_Z3madddd(double noundef %0, double noundef 1.000000e+00, double noundef 0x4338000000000000)
  %21 = fadd double %20, 0xC338000000000000
  %22 = bitcast double %20 to i64
  %23 = trunc i64 %22 to i32
  %24 = fsub double %0, %21
  %25 = tail call spir_func i32 @_Z3minii(i32 noundef %23, i32 noundef 2)
  br label %26

26:
  %27 = phi double [ 1.000000e+00, %19 ], [ %34, %31 ]
  %28 = phi i32 [ %25, %19 ], [ %35, %31 ]
  %29 = tail call spir_func i32 @_Z3maxii(i32 noundef %23, i32 noundef 2)
  %30 = icmp slt i32 %28, %29
  br i1 %30, label %31, label %36

31:
  %32 = sitofp i32 %28 to double
  %33 = fadd double %24, %32
  %34 = fmul double %27, %33
  %35 = add nsw i32 %28, 1
  br label %26

36:
  %37 = tail call spir_func double @_Z3madddd(double noundef 0x3E93D6CBD937B660, double noundef %24, double noundef 0xBEA36D7769662221)
  %38 = tail call spir_func double @_Z3madddd(double noundef %37, double noundef %24, double noundef 0x3EAE494BA387864E)
  %39 = tail call spir_func double @_Z3madddd(double noundef %38, double noundef %24, double noundef 0xBEC09480B327A2E0)
  %40 = tail call spir_func double @_Z3madddd(double noundef %39, double noundef %24, double noundef 0x3ED26BF1420C9664)
  %41 = tail call spir_func double @_Z3madddd(double noundef %40, double noundef %24, double noundef 0xBEE3D450CE1D9E68)
  %42 = tail call spir_func double @_Z3madddd(double noundef %41, double noundef %24, double noundef 0x3EF57FFDEC535032)
  %43 = tail call spir_func double @_Z3madddd(double noundef %42, double noundef %24, double noundef 0xBF078D9660A3BBE3)
  %44 = tail call spir_func double @_Z3madddd(double noundef %43, double noundef %24, double noundef 0x3F1A12813CD48914)
  %45 = tail call spir_func double @_Z3madddd(double noundef %44, double noundef %24, double noundef 0xBF2D3FD673C98014)
  %46 = tail call spir_func double @_Z3madddd(double noundef %45, double noundef %24, double noundef 0x3F40B36AEC065647)
  %47 = tail call spir_func double @_Z3madddd(double noundef %46, double noundef %24, double noundef 0xBF538AC5C03ECCCB)
  %48 = tail call spir_func double @_Z3madddd(double noundef %47, double noundef %24, double noundef 0x3F67ADD6EAF41F6C)
  %49 = tail call spir_func double @_Z3madddd(double noundef %48, double noundef %24, double noundef 0xBF7E404FC21CA996)
  %50 = tail call spir_func double @_Z3madddd(double noundef %49, double noundef %24, double noundef 0x3F951322AC7D7BF1)
  %51 = tail call spir_func double @_Z3madddd(double noundef %50, double noundef %24, double noundef 0xBFB13E001A55757D)
  %52 = tail call spir_func double @_Z3madddd(double noundef %51, double noundef %24, double noundef 0x3FD4A34CC4A60FA6)
  %53 = tail call spir_func double @_Z3madddd(double noundef %52, double noundef %24, double noundef 0x3FDB0EE6072093CE)
  %54 = fmul double %24, %53
  %55 = icmp slt i32 %23, 2
  %56 = tail call double @llvm.fabs.f64(double %27)
  %57 = bitcast double %56 to i64
  %58 = icmp samesign ult i64 %57, 4503599627370496
  %59 = or disjoint i64 %57, 4607182418800017408
  %60 = bitcast i64 %59 to double
  %61 = fadd double %60, -1.000000e+00
  %62 = select i1 %58, i32 -1022, i32 0
  %63 = select i1 %58, double %61, double %56
  %64 = bitcast double %63 to i64
  %65 = add i64 %64, -4604544271217802189
  %66 = ashr i64 %65, 52
  %67 = trunc nsw i64 %66 to i32
  %68 = add nsw i32 %62, %67
  %69 = and i64 %65, 4503599627370495
  %70 = add nuw nsw i64 %69, 4604544271217802189
  %71 = bitcast i64 %70 to double
  %72 = fadd double %71, -1.000000e+00
  %73 = bitcast double %72 to i64
  %74 = and i64 %73, -134217728
  %75 = bitcast i64 %74 to double
  %76 = sitofp i32 %68 to double
  %77 = fadd double %72, 2.000000e+00
  %78 = fptrunc double %77 to float
  %79 = tail call spir_func float @_Z12native_recipf(float noundef %78)
  %80 = fpext float %79 to double
  %81 = fneg double %77
  %82 = tail call spir_func double @_Z3madddd(double noundef %81, double noundef %80, double noundef 1.000000e+00)
  %83 = tail call spir_func double @_Z3madddd(double noundef %82, double noundef %82, double noundef %82)
  %84 = tail call spir_func double @_Z3madddd(double noundef %80, double noundef %83, double noundef %80)
  %85 = fmul double %72, %84
  %86 = bitcast double %85 to i64
  %87 = and i64 %86, -134217728
  %88 = bitcast i64 %87 to double
  %89 = fneg double %88
  %90 = fsub double %72, %75
  %91 = fmul double %88, 2.000000e+00
  %92 = fsub double %72, %91
  %93 = tail call spir_func double @_Z3madddd(double noundef %89, double noundef %75, double noundef %92)
  %94 = tail call spir_func double @_Z3madddd(double noundef %89, double noundef %90, double noundef %93)
  %95 = fmul double %84, %94
  %96 = fadd double %95, %88
  %97 = fmul double %96, %96
  %98 = fmul double %88, %88
  %99 = fmul double %98, 0x3FE5555555555555
  %100 = bitcast double %99 to i64
  %101 = and i64 %100, -134217728
  %102 = bitcast i64 %101 to double
  %103 = tail call spir_func double @_Z3madddd(double noundef %102, double noundef -1.500000e+00, double noundef %98)
  %104 = fmul double %103, 0x3FE5555555555555
  %105 = fmul double %96, %97
  %106 = fmul double %97, %105
  %107 = tail call spir_func double @_Z3madddd(double noundef 0x3FC0E432EB6B1A20, double noundef %97, double noundef 0x3FC0F7FDE62BB0A3)
  %108 = tail call spir_func double @_Z3madddd(double noundef %107, double noundef %97, double noundef 0x3FC3B1EEC669D532)
  %109 = tail call spir_func double @_Z3madddd(double noundef %108, double noundef %97, double noundef 0x3FC745CE9E20E1D2)
  %110 = tail call spir_func double @_Z3madddd(double noundef %109, double noundef %97, double noundef 0x3FCC71C722D68446)
  %111 = tail call spir_func double @_Z3madddd(double noundef %110, double noundef %97, double noundef 0x3FD2492492457D5A)
  %112 = tail call spir_func double @_Z3madddd(double noundef %111, double noundef %97, double noundef 0x3FD9999999999B30)
  %113 = fmul double %106, %112
  %114 = tail call spir_func double @_Z3madddd(double noundef %104, double noundef %88, double noundef %113)
  %115 = fmul double %95, 2.000000e+00
  %116 = tail call spir_func double @_Z3madddd(double noundef %96, double noundef %88, double noundef 1.000000e+00)
  %117 = tail call spir_func double @_Z3madddd(double noundef %115, double noundef %116, double noundef %114)
  %118 = fmul double %88, %102
  %119 = fadd double %91, %118
  %120 = fsub double %91, %119
  %121 = fadd double %118, %120
  %122 = fmul double %76, 0x3FE62E42FEFA3800
  %123 = fadd double %122, %119
  %124 = fsub double %122, %123
  %125 = fadd double %119, %124
  %126 = fadd double %117, %121
  %127 = tail call spir_func double @_Z3madddd(double noundef %76, double noundef 0x3D2EF35793C76730, double noundef %126)
  %128 = fadd double %127, %125
  %129 = bitcast double %123 to i64
  %130 = select i1 %55, i64 -9223372036854775808, i64 0
  %131 = xor i64 %130, %129
  %132 = bitcast i64 %131 to double
  %133 = fadd double %54, %132
  %134 = bitcast double %128 to i64
  %135 = xor i64 %130, %134
  %136 = bitcast i64 %135 to double
  %137 = fadd double %133, %136
  br label %333

138:
  %139 = icmp samesign ult i64 %12, 4503599627370496
  %140 = or disjoint i64 %12, 4607182418800017408
  %141 = bitcast i64 %140 to double
  %142 = fadd double %141, -1.000000e+00
  %143 = select i1 %139, i32 -1022, i32 0
  %144 = select i1 %139, double %142, double %11
  %145 = bitcast double %144 to i64
  %146 = add i64 %145, -4604544271217802189
  %147 = ashr i64 %146, 52
  %148 = trunc nsw i64 %147 to i32
  %149 = add nsw i32 %143, %148
  %150 = and i64 %146, 4503599627370495
  %151 = add nuw nsw i64 %150, 4604544271217802189
  %152 = bitcast i64 %151 to double
  %153 = fadd double %152, -1.000000e+00
  %154 = bitcast double %153 to i64
  %155 = and i64 %154, -134217728
  %156 = bitcast i64 %155 to double
  %157 = sitofp i32 %149 to double
  %158 = fadd double %153, 2.000000e+00
  %159 = fptrunc double %158 to float
  %160 = tail call spir_func float @_Z12native_recipf(float noundef %159)
  %161 = fpext float %160 to double
  %162 = fneg double %158
  %163 = tail call spir_func double @_Z3madddd(double noundef %162, double noundef %161, double noundef 1.000000e+00)
  %164 = tail call spir_func double @_Z3madddd(double noundef %163, double noundef %163, double noundef %163)
  %165 = tail call spir_func double @_Z3madddd(double noundef %161, double noundef %164, double noundef %161)
  %166 = fmul double %153, %165
  %167 = bitcast double %166 to i64
  %168 = and i64 %167, -134217728
  %169 = bitcast i64 %168 to double
  %170 = fneg double %169
  %171 = fsub double %153, %156
  %172 = fmul double %169, 2.000000e+00
  %173 = fsub double %153, %172
  %174 = tail call spir_func double @_Z3madddd(double noundef %170, double noundef %156, double noundef %173)
  %175 = tail call spir_func double @_Z3madddd(double noundef %170, double noundef %171, double noundef %174)
  %176 = fmul double %165, %175
  %177 = fadd double %176, %169
  %178 = fmul double %177, %177
  %179 = fmul double %169, %169
  %180 = fmul double %179, 0x3FE5555555555555
  %181 = bitcast double %180 to i64
  %182 = and i64 %181, -134217728
  %183 = bitcast i64 %182 to double
  %184 = tail call spir_func double @_Z3madddd(double noundef %183, double noundef -1.500000e+00, double noundef %179)
  %185 = fmul double %184, 0x3FE5555555555555
  %186 = fmul double %177, %178
  %187 = fmul double %178, %186
  %188 = tail call spir_func double @_Z3madddd(double noundef 0x3FC0E432EB6B1A20, double noundef %178, double noundef 0x3FC0F7FDE62BB0A3)
  %189 = tail call spir_func double @_Z3madddd(double noundef %188, double noundef %178, double noundef 0x3FC3B1EEC669D532)
  %190 = tail call spir_func double @_Z3madddd(double noundef %189, double noundef %178, double noundef 0x3FC745CE9E20E1D2)
  %191 = tail call spir_func double @_Z3madddd(double noundef %190, double noundef %178, double noundef 0x3FCC71C722D68446)
  %192 = tail call spir_func double @_Z3madddd(double noundef %191, double noundef %178, double noundef 0x3FD2492492457D5A)
  %193 = tail call spir_func double @_Z3madddd(double noundef %192, double noundef %178, double noundef 0x3FD9999999999B30)
  %194 = fmul double %187, %193
  %195 = tail call spir_func double @_Z3madddd(double noundef %185, double noundef %169, double noundef %194)
  %196 = fmul double %176, 2.000000e+00
  %197 = tail call spir_func double @_Z3madddd(double noundef %177, double noundef %169, double noundef 1.000000e+00)
  %198 = tail call spir_func double @_Z3madddd(double noundef %196, double noundef %197, double noundef %195)
  %199 = fmul double %169, %183
  %200 = fadd double %172, %199
  %201 = fsub double %172, %200
  %202 = fadd double %199, %201
  %203 = fmul double %157, 0x3FE62E42FEFA3800
  %204 = fadd double %203, %200
  %205 = fsub double %203, %204
  %206 = fadd double %200, %205
  %207 = fadd double %198, %202
  %208 = tail call spir_func double @_Z3madddd(double noundef %157, double noundef 0x3D2EF35793C76730, double noundef %207)
  %209 = fadd double %208, %206
  %210 = fadd double %11, -5.000000e-01
  %211 = fadd double %204, -1.000000e+00
  %212 = bitcast double %210 to i64
  %213 = and i64 %212, -134217728
  %214 = bitcast i64 %213 to double
  %215 = fsub double %210, %214
  %216 = bitcast double %211 to i64
  %217 = and i64 %216, -134217728
  %218 = bitcast i64 %217 to double
  %219 = fsub double %211, %218
  %220 = fadd double %209, %219
  %221 = fmul double %214, %218
  %222 = fmul double %210, %220
  %223 = tail call spir_func double @_Z3madddd(double noundef %215, double noundef %218, double noundef %222)
  %224 = fcmp olt double %11, 0x4630000000000000
  %225 = select i1 %224, double %11, double 0x4630000000000000
  %226 = fptrunc double %225 to float
  %227 = tail call spir_func float @_Z12native_recipf(float noundef %226)
  %228 = fpext float %227 to double
  %229 = fneg double %225
  %230 = tail call spir_func double @_Z3madddd(double noundef %229, double noundef %228, double noundef 1.000000e+00)
  %231 = tail call spir_func double @_Z3madddd(double noundef %230, double noundef %230, double noundef %230)
  %232 = tail call spir_func double @_Z3madddd(double noundef %228, double noundef %231, double noundef %228)
  %233 = fmul double %232, %232
  %234 = tail call spir_func double @_Z3madddd(double noundef 0xBF5AC3E998E15F64, double noundef %233, double noundef 0x3F4B68CC34B712E9)
  %235 = tail call spir_func double @_Z3madddd(double noundef %234, double noundef %233, double noundef 0xBF4380D07105B9BB)
  %236 = tail call spir_func double @_Z3madddd(double noundef %235, double noundef %233, double noundef 0x3F4A019FA3471286)
  %237 = tail call spir_func double @_Z3madddd(double noundef %236, double noundef %233, double noundef 0xBF66C16C16B2D262)
  %238 = tail call spir_func double @_Z3madddd(double noundef %237, double noundef %233, double noundef 0x3FB5555555555545)
  %239 = tail call spir_func double @_Z3madddd(double noundef %232, double noundef %238, double noundef 0x3FDACFE390C97D69)
  %240 = fadd double %223, %239
  %241 = fcmp ogt double %0, 0.000000e+00
  br i1 %241, label %329, label %242

242:
  %243 = tail call spir_func double @sinpi_f64(double noundef %0), !noalias !6
  %244 = fmul double %0, %243
  %245 = fmul double %244, 0x3FD45F306DC9C883
  %246 = tail call double @llvm.fabs.f64(double %245)
  %247 = bitcast double %246 to i64
  %248 = icmp samesign ult i64 %247, 4503599627370496
  %249 = or disjoint i64 %247, 4607182418800017408
  %250 = bitcast i64 %249 to double
  %251 = fadd double %250, -1.000000e+00
  %252 = select i1 %248, i32 -1022, i32 0
  %253 = select i1 %248, double %251, double %246
  %254 = bitcast double %253 to i64
  %255 = add i64 %254, -4604544271217802189
  %256 = ashr i64 %255, 52
  %257 = trunc nsw i64 %256 to i32
  %258 = add nsw i32 %252, %257
  %259 = and i64 %255, 4503599627370495
  %260 = add nuw nsw i64 %259, 4604544271217802189
  %261 = bitcast i64 %260 to double
  %262 = fadd double %261, -1.000000e+00
  %263 = bitcast double %262 to i64
  %264 = and i64 %263, -134217728
  %265 = bitcast i64 %264 to double
  %266 = sitofp i32 %258 to double
  %267 = fadd double %262, 2.000000e+00
  %268 = fptrunc double %267 to float
  %269 = tail call spir_func float @_Z12native_recipf(float noundef %268)
  %270 = fpext float %269 to double
  %271 = fneg double %267
  %272 = tail call spir_func double @_Z3madddd(double noundef %271, double noundef %270, double noundef 1.000000e+00)
  %273 = tail call spir_func double @_Z3madddd(double noundef %272, double noundef %272, double noundef %272)
  %274 = tail call spir_func double @_Z3madddd(double noundef %270, double noundef %273, double noundef %270)
  %275 = fmul double %274, %262
  %276 = bitcast double %275 to i64
  %277 = and i64 %276, -134217728
  %278 = bitcast i64 %277 to double
  %279 = fneg double %278
  %280 = fsub double %262, %265
  %281 = fmul double %278, 2.000000e+00
  %282 = fsub double %262, %281
  %283 = tail call spir_func double @_Z3madddd(double noundef %279, double noundef %265, double noundef %282)
  %284 = tail call spir_func double @_Z3madddd(double noundef %279, double noundef %280, double noundef %283)
  %285 = fmul double %274, %284
  %286 = fadd double %285, %278
  %287 = fmul double %286, %286
  %288 = fmul double %278, %278
  %289 = fmul double %288, 0x3FE5555555555555
  %290 = bitcast double %289 to i64
  %291 = and i64 %290, -134217728
  %292 = bitcast i64 %291 to double
  %293 = tail call spir_func double @_Z3madddd(double noundef %292, double noundef -1.500000e+00, double noundef %288)
  %294 = fmul double %293, 0x3FE5555555555555
  %295 = fmul double %286, %287
  %296 = fmul double %287, %295
  %297 = tail call spir_func double @_Z3madddd(double noundef 0x3FC0E432EB6B1A20, double noundef %287, double noundef 0x3FC0F7FDE62BB0A3)
  %298 = tail call spir_func double @_Z3madddd(double noundef %297, double noundef %287, double noundef 0x3FC3B1EEC669D532)
  %299 = tail call spir_func double @_Z3madddd(double noundef %298, double noundef %287, double noundef 0x3FC745CE9E20E1D2)
  %300 = tail call spir_func double @_Z3madddd(double noundef %299, double noundef %287, double noundef 0x3FCC71C722D68446)
  %301 = tail call spir_func double @_Z3madddd(double noundef %300, double noundef %287, double noundef 0x3FD2492492457D5A)
  %302 = tail call spir_func double @_Z3madddd(double noundef %301, double noundef %287, double noundef 0x3FD9999999999B30)
  %303 = fmul double %302, %296
  %304 = tail call spir_func double @_Z3madddd(double noundef %294, double noundef %278, double noundef %303)
  %305 = fmul double %285, 2.000000e+00
  %306 = tail call spir_func double @_Z3madddd(double noundef %286, double noundef %278, double noundef 1.000000e+00)
  %307 = tail call spir_func double @_Z3madddd(double noundef %305, double noundef %306, double noundef %304)
  %308 = fmul double %278, %292
  %309 = fadd double %281, %308
  %310 = fsub double %281, %309
  %311 = fadd double %308, %310
  %312 = fmul double %266, 0x3FE62E42FEFA3800
  %313 = fadd double %312, %309
  %314 = fsub double %312, %313
  %315 = fadd double %309, %314
  %316 = fadd double %307, %311
  %317 = tail call spir_func double @_Z3madddd(double noundef %266, double noundef 0x3D2EF35793C76730, double noundef %316)
  %318 = fadd double %317, %315
  %319 = fneg double %221
  %320 = fneg double %313
  %321 = fsub double %320, %221
  %322 = fadd double %221, %321
  %323 = fsub double %321, %322
  %324 = fsub double %319, %323
  %325 = fsub double %320, %322
  %326 = fadd double %325, %324
  %327 = fsub double %326, %318
  %328 = fsub double %327, %240
  br label %329

329:
  %330 = phi double [ %328, %242 ], [ %240, %138 ]
  %331 = phi double [ %321, %242 ], [ %221, %138 ]
  %332 = fadd double %330, %331
  br label %333

333:
  %334 = phi double [ %16, %14 ], [ %137, %36 ], [ %332, %329 ]
  ret double %334
}

define dso_local spir_func double @lgamma_r_f64(double noundef %0, ptr noundef writeonly captures(none) initializes((0, 4)) %1) {
  %3 = fcmp ugt double %0, 0.000000e+00
  br i1 %3, label %11, label %4

4:
  %5 = fneg double %0
  %6 = fcmp ogt double %0, 0xC330000000000000
  %7 = select i1 %6, double 0x4330000000000000, double 0.000000e+00
  %8 = fsub double %7, %0
  %9 = fsub double %8, %7
  %10 = fcmp oeq double %9, %5
  br i1 %10, label %24, label %11

11:
  %12 = fcmp olt double %0, 0.000000e+00
  br i1 %12, label %13, label %24

13:
  %14 = fcmp ogt double %0, 0xC330000000000000
  %15 = select i1 %14, double 0x4330000000000000, double 0.000000e+00
  %16 = fsub double %15, %0
  %17 = bitcast double %16 to i64
  %18 = fsub double %16, %15
  %19 = fneg double %0
  %20 = fcmp olt double %18, %19
  %21 = trunc i64 %17 to i1
  %22 = xor i1 %20, %21
  %23 = select i1 %22, i32 -1, i32 1
  br label %24

24:
  %25 = phi i32 [ 0, %4 ], [ 1, %11 ], [ %23, %13 ]
  store i32 %25, ptr %1, align 4
  %26 = tail call spir_func double @lgamma_f64(double noundef %0)
  ret double %26
}

declare dso_local spir_func i32 @_Z3minii(i32 noundef, i32 noundef)

declare dso_local spir_func i32 @_Z3maxii(i32 noundef, i32 noundef)

declare dso_local spir_func double @_Z3madddd(double noundef, double noundef, double noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare dso_local spir_func double @sinpi_f64(double noundef)

declare double @llvm.fabs.f64(double)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
!3 = !{!4}
!4 = distinct !{!4, !5, !"log_gamma_of_large: argument 0"}
!5 = distinct !{!5, !"log_gamma_of_large"}
!6 = !{!7}
!7 = distinct !{!7, !8, !"log_gamma_of_large: argument 0"}
!8 = distinct !{!8, !"log_gamma_of_large"}
