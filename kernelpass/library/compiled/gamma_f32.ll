; tools/compile_library.py compiled this from gamma.cl. Do not edit it.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

define dso_local spir_func float @tgamma_f32(float noundef %0) {
  %2 = tail call float @llvm.fabs.f32(float %0)
  %3 = fcmp olt float %2, 0x3E70000000000000
  br i1 %3, label %4, label %10

4:
  %5 = fcmp oeq float %0, 0.000000e+00
  br i1 %5, label %6, label %8

6:
  %7 = tail call spir_func float @_Z8copysignff(float noundef 0x7FF0000000000000, float noundef %0)
  br label %285

8:
  %9 = fdiv float 1.000000e+00, %0, !fpmath !3
  br label %285

10:
  %11 = fcmp ugt float %0, 0.000000e+00
  br i1 %11, label %19, label %12

12:
  %13 = fneg float %0
  %14 = fcmp ogt float %0, 0xC160000000000000
  %15 = select i1 %14, float 0x4160000000000000, float 0.000000e+00
  %16 = fsub float %15, %0
  %17 = fsub float %16, %15
  %18 = fcmp oeq float %17, %13
  br i1 %18, label %285, label %21

19:
  %20 = fcmp uno float %0, 0.000000e+00
  br i1 %20, label %285, label %21

21:
  %22 = fcmp olt float %2, 8.000000e+00
  br i1 %22, label %23, label %67

23:
  %24 = tail call spir_func float @_Z3madfff(float noundef %0, float noundef 1.000000e+00, float noundef 0x4168000000000000)
  %25 = fadd float %24, 0xC168000000000000
  %26 = bitcast float %24 to i32
  %27 = add i32 %26, -1262485504
  %28 = fsub float %0, %25
  %29 = tail call spir_func i32 @_Z3minii(i32 noundef %27, i32 noundef 2)
  br label %30

30:
  %31 = phi float [ 1.000000e+00, %23 ], [ %38, %35 ]
  %32 = phi i32 [ %29, %23 ], [ %39, %35 ]
  %33 = tail call spir_func i32 @_Z3maxii(i32 noundef %27, i32 noundef 2)
  %34 = icmp slt i32 %32, %33
  br i1 %34, label %35, label %40

35:
  %36 = sitofp i32 %32 to float
  %37 = fadd float %28, %36
  %38 = fmul float %31, %37
  %39 = add nsw i32 %32, 1
  br label %30

40:
  %41 = tail call spir_func float @_Z3madfff(float noundef 0x3F43BE22C0000000, float noundef %28, float noundef 0xBF554FCFE0000000)
  %42 = tail call spir_func float @_Z3madfff(float noundef %41, float noundef %28, float noundef 0x3F677AB1E0000000)
  %43 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef %28, float noundef 0xBF7E316620000000)
  %44 = tail call spir_func float @_Z3madfff(float noundef %43, float noundef %28, float noundef 0x3F9513B020000000)
  %45 = tail call spir_func float @_Z3madfff(float noundef %44, float noundef %28, float noundef 0xBFB13E06E0000000)
  %46 = tail call spir_func float @_Z3madfff(float noundef %45, float noundef %28, float noundef 0x3FD4A34CA0000000)
  %47 = tail call spir_func float @_Z3madfff(float noundef %46, float noundef %28, float noundef 0x3FDB0EE600000000)
  %48 = fmul float %28, %47
  %49 = icmp slt i32 %27, 2
  %50 = fmul float %48, %48
  %51 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %48, float noundef 0x3F56D3A660000000)
  %52 = tail call spir_func float @_Z3madfff(float noundef %51, float noundef %48, float noundef 0x3F81112D40000000)
  %53 = tail call spir_func float @_Z3madfff(float noundef %52, float noundef %48, float noundef 0x3FA5554F80000000)
  %54 = tail call spir_func float @_Z3madfff(float noundef %53, float noundef %48, float noundef 0x3FC5555540000000)
  %55 = tail call spir_func float @_Z3madfff(float noundef %54, float noundef %48, float noundef 5.000000e-01)
  %56 = tail call spir_func float @_Z3madfff(float noundef %50, float noundef %55, float noundef -0.000000e+00)
  %57 = fadd float %48, %56
  %58 = fadd float %57, 1.000000e+00
  br i1 %49, label %59, label %65

59:
  %60 = tail call spir_func float @_Z12native_recipf(float noundef %31)
  %61 = tail call spir_func float @_Z13native_divideff(float noundef %58, float noundef %31)
  %62 = fneg float %61
  %63 = tail call spir_func float @_Z3madfff(float noundef %62, float noundef %31, float noundef %58)
  %64 = tail call spir_func float @_Z3madfff(float noundef %63, float noundef %60, float noundef %61)
  br label %285

65:
  %66 = fmul float %31, %58
  br label %285

67:
  %68 = fcmp olt float %0, 1.270000e+02
  %69 = select i1 %68, float %0, float 1.270000e+02
  %70 = tail call float @llvm.fabs.f32(float %69)
  %71 = bitcast float %70 to i32
  %72 = icmp samesign ult i32 %71, 8388608
  %73 = or disjoint i32 %71, 1065353216
  %74 = bitcast i32 %73 to float
  %75 = fadd float %74, -1.000000e+00
  %76 = select i1 %72, i32 -126, i32 0
  %77 = select i1 %72, float %75, float %70
  %78 = bitcast float %77 to i32
  %79 = add i32 %78, -1060439283
  %80 = ashr i32 %79, 23
  %81 = add nsw i32 %80, %76
  %82 = and i32 %79, 8388607
  %83 = add nuw nsw i32 %82, 1060439283
  %84 = bitcast i32 %83 to float
  %85 = fadd float %84, -1.000000e+00
  %86 = bitcast float %85 to i32
  %87 = and i32 %86, -4096
  %88 = bitcast i32 %87 to float
  %89 = sitofp i32 %81 to float
  %90 = fadd float %85, 2.000000e+00
  %91 = tail call spir_func float @_Z12native_recipf(float noundef %90)
  %92 = fmul float %85, %91
  %93 = bitcast float %92 to i32
  %94 = and i32 %93, -4096
  %95 = bitcast i32 %94 to float
  %96 = fneg float %95
  %97 = fsub float %85, %88
  %98 = fmul float %95, 2.000000e+00
  %99 = fsub float %85, %98
  %100 = tail call spir_func float @_Z3madfff(float noundef %96, float noundef %88, float noundef %99)
  %101 = tail call spir_func float @_Z3madfff(float noundef %96, float noundef %97, float noundef %100)
  %102 = fmul float %91, %101
  %103 = fadd float %102, %95
  %104 = fmul float %103, %103
  %105 = fmul float %95, %95
  %106 = fmul float %105, 0x3FE5555560000000
  %107 = bitcast float %106 to i32
  %108 = and i32 %107, -4096
  %109 = bitcast i32 %108 to float
  %110 = tail call spir_func float @_Z3madfff(float noundef %109, float noundef -1.500000e+00, float noundef %105)
  %111 = fmul float %110, 0x3FE5555560000000
  %112 = fmul float %103, %104
  %113 = fmul float %104, %112
  %114 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %104, float noundef 0x3FD2452780000000)
  %115 = tail call spir_func float @_Z3madfff(float noundef %114, float noundef %104, float noundef 0x3FD999A000000000)
  %116 = fmul float %115, %113
  %117 = tail call spir_func float @_Z3madfff(float noundef %111, float noundef %95, float noundef %116)
  %118 = fmul float %102, 2.000000e+00
  %119 = tail call spir_func float @_Z3madfff(float noundef %103, float noundef %95, float noundef 1.000000e+00)
  %120 = tail call spir_func float @_Z3madfff(float noundef %118, float noundef %119, float noundef %117)
  %121 = fmul float %95, %109
  %122 = fadd float %98, %121
  %123 = fsub float %98, %122
  %124 = fadd float %121, %123
  %125 = fmul float %89, 0x3FE62E4000000000
  %126 = fadd float %125, %122
  %127 = fsub float %125, %126
  %128 = fadd float %122, %127
  %129 = fadd float %120, %124
  %130 = tail call spir_func float @_Z3madfff(float noundef %89, float noundef 0x3EB7F7D1C0000000, float noundef %129)
  %131 = fadd float %130, %128
  %132 = fadd float %70, -5.000000e-01
  %133 = fadd float %126, -1.000000e+00
  %134 = bitcast float %132 to i32
  %135 = and i32 %134, -4096
  %136 = bitcast i32 %135 to float
  %137 = fsub float %132, %136
  %138 = bitcast float %133 to i32
  %139 = and i32 %138, -4096
  %140 = bitcast i32 %139 to float
  %141 = fsub float %133, %140
  %142 = fadd float %131, %141
  %143 = fmul float %136, %140
  %144 = fmul float %132, %142
  %145 = tail call spir_func float @_Z3madfff(float noundef %137, float noundef %140, float noundef %144)
  %146 = fcmp olt float %70, 0x4630000000000000
  %147 = select i1 %146, float %70, float 0x4630000000000000
  %148 = tail call spir_func float @_Z12native_recipf(float noundef %147)
  %149 = fmul float %148, %148
  %150 = tail call spir_func float @_Z3madfff(float noundef 0xBF66A1B2E0000000, float noundef %149, float noundef 0x3FB5555460000000)
  %151 = tail call spir_func float @_Z3madfff(float noundef %148, float noundef %150, float noundef 0x3FDACFE3A0000000)
  %152 = fadd float %145, %151
  %153 = fcmp ogt float %69, 0.000000e+00
  br i1 %153, label %230, label %154

154:
  %155 = tail call spir_func float @sinpi_f32(float noundef %69), !noalias !4
  %156 = fmul float %69, %155
  %157 = fmul float %156, 0x3FD45F3060000000
  %158 = tail call float @llvm.fabs.f32(float %157)
  %159 = bitcast float %158 to i32
  %160 = icmp samesign ult i32 %159, 8388608
  %161 = or disjoint i32 %159, 1065353216
  %162 = bitcast i32 %161 to float
  %163 = fadd float %162, -1.000000e+00
  %164 = select i1 %160, i32 -126, i32 0
  %165 = select i1 %160, float %163, float %158
  %166 = bitcast float %165 to i32
  %167 = add i32 %166, -1060439283
  %168 = ashr i32 %167, 23
  %169 = add nsw i32 %168, %164
  %170 = and i32 %167, 8388607
  %171 = add nuw nsw i32 %170, 1060439283
  %172 = bitcast i32 %171 to float
  %173 = fadd float %172, -1.000000e+00
  %174 = bitcast float %173 to i32
  %175 = and i32 %174, -4096
  %176 = bitcast i32 %175 to float
  %177 = sitofp i32 %169 to float
  %178 = fadd float %173, 2.000000e+00
  %179 = tail call spir_func float @_Z12native_recipf(float noundef %178)
  %180 = fmul float %179, %173
  %181 = bitcast float %180 to i32
  %182 = and i32 %181, -4096
  %183 = bitcast i32 %182 to float
  %184 = fneg float %183
  %185 = fsub float %173, %176
  %186 = fmul float %183, 2.000000e+00
  %187 = fsub float %173, %186
  %188 = tail call spir_func float @_Z3madfff(float noundef %184, float noundef %176, float noundef %187)
  %189 = tail call spir_func float @_Z3madfff(float noundef %184, float noundef %185, float noundef %188)
  %190 = fmul float %179, %189
  %191 = fadd float %190, %183
  %192 = fmul float %191, %191
  %193 = fmul float %183, %183
  %194 = fmul float %193, 0x3FE5555560000000
  %195 = bitcast float %194 to i32
  %196 = and i32 %195, -4096
  %197 = bitcast i32 %196 to float
  %198 = tail call spir_func float @_Z3madfff(float noundef %197, float noundef -1.500000e+00, float noundef %193)
  %199 = fmul float %198, 0x3FE5555560000000
  %200 = fmul float %191, %192
  %201 = fmul float %192, %200
  %202 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %192, float noundef 0x3FD2452780000000)
  %203 = tail call spir_func float @_Z3madfff(float noundef %202, float noundef %192, float noundef 0x3FD999A000000000)
  %204 = fmul float %203, %201
  %205 = tail call spir_func float @_Z3madfff(float noundef %199, float noundef %183, float noundef %204)
  %206 = fmul float %190, 2.000000e+00
  %207 = tail call spir_func float @_Z3madfff(float noundef %191, float noundef %183, float noundef 1.000000e+00)
  %208 = tail call spir_func float @_Z3madfff(float noundef %206, float noundef %207, float noundef %205)
  %209 = fmul float %183, %197
  %210 = fadd float %186, %209
  %211 = fsub float %186, %210
  %212 = fadd float %209, %211
  %213 = fmul float %177, 0x3FE62E4000000000
  %214 = fadd float %213, %210
  %215 = fsub float %213, %214
  %216 = fadd float %210, %215
  %217 = fadd float %208, %212
  %218 = tail call spir_func float @_Z3madfff(float noundef %177, float noundef 0x3EB7F7D1C0000000, float noundef %217)
  %219 = fadd float %218, %216
  %220 = fneg float %143
  %221 = fneg float %214
  %222 = fsub float %221, %143
  %223 = fadd float %143, %222
  %224 = fsub float %222, %223
  %225 = fsub float %220, %224
  %226 = fsub float %221, %223
  %227 = fadd float %226, %225
  %228 = fsub float %227, %219
  %229 = fsub float %228, %152
  br label %230

230:
  %231 = phi float [ %222, %154 ], [ %143, %67 ]
  %232 = phi float [ %229, %154 ], [ %152, %67 ]
  %233 = fadd float %231, %232
  %234 = fsub float %231, %233
  %235 = fadd float %232, %234
  %236 = fcmp olt float %0, 0.000000e+00
  br i1 %236, label %237, label %248

237:
  %238 = fcmp ogt float %0, 0xC160000000000000
  %239 = select i1 %238, float 0x4160000000000000, float 0.000000e+00
  %240 = fsub float %239, %0
  %241 = bitcast float %240 to i32
  %242 = fsub float %240, %239
  %243 = fneg float %0
  %244 = fcmp olt float %242, %243
  %245 = trunc i32 %241 to i1
  %246 = xor i1 %244, %245
  %247 = select i1 %246, i32 -2147483648, i32 0
  br label %248

248:
  %249 = phi i32 [ 0, %230 ], [ %247, %237 ]
  %250 = fadd float %233, %235
  %251 = tail call spir_func float @_Z3madfff(float noundef %250, float noundef 0x3FF7154760000000, float noundef 0x4168000000000000)
  %252 = fadd float %251, 0xC168000000000000
  %253 = bitcast float %251 to i32
  %254 = add i32 %253, -1262485504
  %255 = tail call spir_func float @_Z3madfff(float noundef %252, float noundef 0xBFE62E4000000000, float noundef %233)
  %256 = tail call spir_func float @_Z3madfff(float noundef %252, float noundef 0xBEB7F7D1C0000000, float noundef %235)
  %257 = fadd float %255, %256
  %258 = fmul float %257, %257
  %259 = tail call spir_func float @_Z3madfff(float noundef 0x3F29E7C8E0000000, float noundef %257, float noundef 0x3F56D3A660000000)
  %260 = tail call spir_func float @_Z3madfff(float noundef %259, float noundef %257, float noundef 0x3F81112D40000000)
  %261 = tail call spir_func float @_Z3madfff(float noundef %260, float noundef %257, float noundef 0x3FA5554F80000000)
  %262 = tail call spir_func float @_Z3madfff(float noundef %261, float noundef %257, float noundef 0x3FC5555540000000)
  %263 = tail call spir_func float @_Z3madfff(float noundef %262, float noundef %257, float noundef 5.000000e-01)
  %264 = tail call spir_func float @_Z3madfff(float noundef %258, float noundef %263, float noundef %256)
  %265 = fadd float %255, %264
  %266 = fadd float %265, 1.000000e+00
  %267 = ashr i32 %254, 1
  %268 = shl i32 %267, 23
  %269 = add i32 %268, 1065353216
  %270 = bitcast i32 %269 to float
  %271 = fmul float %266, %270
  %272 = sub i32 %253, %267
  %273 = shl i32 %272, 23
  %274 = add i32 %273, 1065353216
  %275 = bitcast i32 %274 to float
  %276 = fmul float %271, %275
  %277 = fcmp ole float %233, 1.280000e+02
  %278 = fmul float %233, 0x7FF0000000000000
  %279 = select i1 %277, float %276, float %278
  %280 = fcmp olt float %233, -1.280000e+02
  %281 = select i1 %280, float 0.000000e+00, float %279
  %282 = bitcast float %281 to i32
  %283 = xor i32 %249, %282
  %284 = bitcast i32 %283 to float
  br label %285

285:
  %286 = phi float [ %284, %248 ], [ %9, %8 ], [ 0x7FF8000000000000, %12 ], [ %7, %6 ], [ 0x7FF8000000000000, %19 ], [ %64, %59 ], [ %66, %65 ]
  ret float %286
}

declare dso_local spir_func float @_Z8copysignff(float noundef, float noundef)

define dso_local spir_func float @lgamma_f32(float noundef %0) {
  %2 = fcmp ugt float %0, 0.000000e+00
  br i1 %2, label %10, label %3

3:
  %4 = fneg float %0
  %5 = fcmp ogt float %0, 0xC160000000000000
  %6 = select i1 %5, float 0x4160000000000000, float 0.000000e+00
  %7 = fsub float %6, %0
  %8 = fsub float %7, %6
  %9 = fcmp oeq float %8, %4
  br i1 %9, label %14, label %10

10:
  %11 = tail call float @llvm.fabs.f32(float %0)
  %12 = bitcast float %11 to i32
  %13 = icmp samesign ult i32 %12, 2139095040
  br i1 %13, label %17, label %14

14:
  %15 = fcmp uno float %0, 0.000000e+00
  %16 = select i1 %15, float %0, float 0x7FF0000000000000
  br label %280

17:
  %18 = fcmp olt float %11, 8.000000e+00
  br i1 %18, label %19, label %117

19:
  %20 = tail call spir_func float @_Z3madfff(float noundef %0, float noundef 1.000000e+00, float noundef 0x4168000000000000)
  %21 = fadd float %20, 0xC168000000000000
  %22 = bitcast float %20 to i32
  %23 = add i32 %22, -1262485504
  %24 = fsub float %0, %21
  %25 = tail call spir_func i32 @_Z3minii(i32 noundef %23, i32 noundef 2)
  br label %26

26:
  %27 = phi float [ 1.000000e+00, %19 ], [ %34, %31 ]
  %28 = phi i32 [ %25, %19 ], [ %35, %31 ]
  %29 = tail call spir_func i32 @_Z3maxii(i32 noundef %23, i32 noundef 2)
  %30 = icmp slt i32 %28, %29
  br i1 %30, label %31, label %36

31:
  %32 = sitofp i32 %28 to float
  %33 = fadd float %24, %32
  %34 = fmul float %27, %33
  %35 = add nsw i32 %28, 1
  br label %26

36:
  %37 = tail call spir_func float @_Z3madfff(float noundef 0x3F43BE22C0000000, float noundef %24, float noundef 0xBF554FCFE0000000)
  %38 = tail call spir_func float @_Z3madfff(float noundef %37, float noundef %24, float noundef 0x3F677AB1E0000000)
  %39 = tail call spir_func float @_Z3madfff(float noundef %38, float noundef %24, float noundef 0xBF7E316620000000)
  %40 = tail call spir_func float @_Z3madfff(float noundef %39, float noundef %24, float noundef 0x3F9513B020000000)
  %41 = tail call spir_func float @_Z3madfff(float noundef %40, float noundef %24, float noundef 0xBFB13E06E0000000)
  %42 = tail call spir_func float @_Z3madfff(float noundef %41, float noundef %24, float noundef 0x3FD4A34CA0000000)
  %43 = tail call spir_func float @_Z3madfff(float noundef %42, float noundef %24, float noundef 0x3FDB0EE600000000)
  %44 = fmul float %24, %43
  %45 = icmp slt i32 %23, 2
  %46 = tail call float @llvm.fabs.f32(float %27)
  %47 = bitcast float %46 to i32
  %48 = icmp samesign ult i32 %47, 8388608
  %49 = or disjoint i32 %47, 1065353216
  %50 = bitcast i32 %49 to float
  %51 = fadd float %50, -1.000000e+00
  %52 = select i1 %48, i32 -126, i32 0
  %53 = select i1 %48, float %51, float %46
  %54 = bitcast float %53 to i32
  %55 = add i32 %54, -1060439283
  %56 = ashr i32 %55, 23
  %57 = add nsw i32 %56, %52
  %58 = and i32 %55, 8388607
  %59 = add nuw nsw i32 %58, 1060439283
  %60 = bitcast i32 %59 to float
  %61 = fadd float %60, -1.000000e+00
  %62 = bitcast float %61 to i32
  %63 = and i32 %62, -4096
  %64 = bitcast i32 %63 to float
  %65 = sitofp i32 %57 to float
  %66 = fadd float %61, 2.000000e+00
  %67 = tail call spir_func float @_Z12native_recipf(float noundef %66)
  %68 = fmul float %61, %67
  %69 = bitcast float %68 to i32
  %70 = and i32 %69, -4096
  %71 = bitcast i32 %70 to float
  %72 = fneg float %71
  %73 = fsub float %61, %64
  %74 = fmul float %71, 2.000000e+00
  %75 = fsub float %61, %74
  %76 = tail call spir_func float @_Z3madfff(float noundef %72, float noundef %64, float noundef %75)
  %77 = tail call spir_func float @_Z3madfff(float noundef %72, float noundef %73, float noundef %76)
  %78 = fmul float %67, %77
  %79 = fadd float %78, %71
  %80 = fmul float %79, %79
  %81 = fmul float %71, %71
  %82 = fmul float %81, 0x3FE5555560000000
  %83 = bitcast float %82 to i32
  %84 = and i32 %83, -4096
  %85 = bitcast i32 %84 to float
  %86 = tail call spir_func float @_Z3madfff(float noundef %85, float noundef -1.500000e+00, float noundef %81)
  %87 = fmul float %86, 0x3FE5555560000000
  %88 = fmul float %79, %80
  %89 = fmul float %80, %88
  %90 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %80, float noundef 0x3FD2452780000000)
  %91 = tail call spir_func float @_Z3madfff(float noundef %90, float noundef %80, float noundef 0x3FD999A000000000)
  %92 = fmul float %91, %89
  %93 = tail call spir_func float @_Z3madfff(float noundef %87, float noundef %71, float noundef %92)
  %94 = fmul float %78, 2.000000e+00
  %95 = tail call spir_func float @_Z3madfff(float noundef %79, float noundef %71, float noundef 1.000000e+00)
  %96 = tail call spir_func float @_Z3madfff(float noundef %94, float noundef %95, float noundef %93)
  %97 = fmul float %71, %85
  %98 = fadd float %74, %97
  %99 = fsub float %74, %98
  %100 = fadd float %97, %99
  %101 = fmul float %65, 0x3FE62E4000000000
  %102 = fadd float %101, %98
  %103 = fsub float %101, %102
  %104 = fadd float %98, %103
  %105 = fadd float %96, %100
  %106 = tail call spir_func float @_Z3madfff(float noundef %65, float noundef 0x3EB7F7D1C0000000, float noundef %105)
  %107 = fadd float %106, %104
  %108 = bitcast float %102 to i32
  %109 = select i1 %45, i32 -2147483648, i32 0
  %110 = xor i32 %109, %108
  %111 = bitcast i32 %110 to float
  %112 = fadd float %44, %111
  %113 = bitcast float %107 to i32
  %114 = xor i32 %109, %113
  %115 = bitcast i32 %114 to float
  %116 = fadd float %112, %115
  br label %280

117:
  %118 = icmp samesign ult i32 %12, 8388608
  %119 = or disjoint i32 %12, 1065353216
  %120 = bitcast i32 %119 to float
  %121 = fadd float %120, -1.000000e+00
  %122 = select i1 %118, i32 -126, i32 0
  %123 = select i1 %118, float %121, float %11
  %124 = bitcast float %123 to i32
  %125 = add i32 %124, -1060439283
  %126 = ashr i32 %125, 23
  %127 = add nsw i32 %126, %122
  %128 = and i32 %125, 8388607
  %129 = add nuw nsw i32 %128, 1060439283
  %130 = bitcast i32 %129 to float
  %131 = fadd float %130, -1.000000e+00
  %132 = bitcast float %131 to i32
  %133 = and i32 %132, -4096
  %134 = bitcast i32 %133 to float
  %135 = sitofp i32 %127 to float
  %136 = fadd float %131, 2.000000e+00
  %137 = tail call spir_func float @_Z12native_recipf(float noundef %136)
  %138 = fmul float %131, %137
  %139 = bitcast float %138 to i32
  %140 = and i32 %139, -4096
  %141 = bitcast i32 %140 to float
  %142 = fneg float %141
  %143 = fsub float %131, %134
  %144 = fmul float %141, 2.000000e+00
  %145 = fsub float %131, %144
  %146 = tail call spir_func float @_Z3madfff(float noundef %142, float noundef %134, float noundef %145)
  %147 = tail call spir_func float @_Z3madfff(float noundef %142, float noundef %143, float noundef %146)
  %148 = fmul float %137, %147
  %149 = fadd float %148, %141
  %150 = fmul float %149, %149
  %151 = fmul float %141, %141
  %152 = fmul float %151, 0x3FE5555560000000
  %153 = bitcast float %152 to i32
  %154 = and i32 %153, -4096
  %155 = bitcast i32 %154 to float
  %156 = tail call spir_func float @_Z3madfff(float noundef %155, float noundef -1.500000e+00, float noundef %151)
  %157 = fmul float %156, 0x3FE5555560000000
  %158 = fmul float %149, %150
  %159 = fmul float %150, %158
  %160 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %150, float noundef 0x3FD2452780000000)
  %161 = tail call spir_func float @_Z3madfff(float noundef %160, float noundef %150, float noundef 0x3FD999A000000000)
  %162 = fmul float %161, %159
  %163 = tail call spir_func float @_Z3madfff(float noundef %157, float noundef %141, float noundef %162)
  %164 = fmul float %148, 2.000000e+00
  %165 = tail call spir_func float @_Z3madfff(float noundef %149, float noundef %141, float noundef 1.000000e+00)
  %166 = tail call spir_func float @_Z3madfff(float noundef %164, float noundef %165, float noundef %163)
  %167 = fmul float %141, %155
  %168 = fadd float %144, %167
  %169 = fsub float %144, %168
  %170 = fadd float %167, %169
  %171 = fmul float %135, 0x3FE62E4000000000
  %172 = fadd float %171, %168
  %173 = fsub float %171, %172
  %174 = fadd float %168, %173
  %175 = fadd float %166, %170
  %176 = tail call spir_func float @_Z3madfff(float noundef %135, float noundef 0x3EB7F7D1C0000000, float noundef %175)
  %177 = fadd float %176, %174
  %178 = fadd float %11, -5.000000e-01
  %179 = fadd float %172, -1.000000e+00
  %180 = bitcast float %178 to i32
  %181 = and i32 %180, -4096
  %182 = bitcast i32 %181 to float
  %183 = fsub float %178, %182
  %184 = bitcast float %179 to i32
  %185 = and i32 %184, -4096
  %186 = bitcast i32 %185 to float
  %187 = fsub float %179, %186
  %188 = fadd float %177, %187
  %189 = fmul float %182, %186
  %190 = fmul float %178, %188
  %191 = tail call spir_func float @_Z3madfff(float noundef %183, float noundef %186, float noundef %190)
  %192 = fcmp olt float %11, 0x4630000000000000
  %193 = select i1 %192, float %11, float 0x4630000000000000
  %194 = tail call spir_func float @_Z12native_recipf(float noundef %193)
  %195 = fmul float %194, %194
  %196 = tail call spir_func float @_Z3madfff(float noundef 0xBF66A1B2E0000000, float noundef %195, float noundef 0x3FB5555460000000)
  %197 = tail call spir_func float @_Z3madfff(float noundef %194, float noundef %196, float noundef 0x3FDACFE3A0000000)
  %198 = fadd float %191, %197
  %199 = fcmp ogt float %0, 0.000000e+00
  br i1 %199, label %276, label %200

200:
  %201 = tail call spir_func float @sinpi_f32(float noundef %0), !noalias !7
  %202 = fmul float %0, %201
  %203 = fmul float %202, 0x3FD45F3060000000
  %204 = tail call float @llvm.fabs.f32(float %203)
  %205 = bitcast float %204 to i32
  %206 = icmp samesign ult i32 %205, 8388608
  %207 = or disjoint i32 %205, 1065353216
  %208 = bitcast i32 %207 to float
  %209 = fadd float %208, -1.000000e+00
  %210 = select i1 %206, i32 -126, i32 0
  %211 = select i1 %206, float %209, float %204
  %212 = bitcast float %211 to i32
  %213 = add i32 %212, -1060439283
  %214 = ashr i32 %213, 23
  %215 = add nsw i32 %214, %210
  %216 = and i32 %213, 8388607
  %217 = add nuw nsw i32 %216, 1060439283
  %218 = bitcast i32 %217 to float
  %219 = fadd float %218, -1.000000e+00
  %220 = bitcast float %219 to i32
  %221 = and i32 %220, -4096
  %222 = bitcast i32 %221 to float
  %223 = sitofp i32 %215 to float
  %224 = fadd float %219, 2.000000e+00
  %225 = tail call spir_func float @_Z12native_recipf(float noundef %224)
  %226 = fmul float %225, %219
  %227 = bitcast float %226 to i32
  %228 = and i32 %227, -4096
  %229 = bitcast i32 %228 to float
  %230 = fneg float %229
  %231 = fsub float %219, %222
  %232 = fmul float %229, 2.000000e+00
  %233 = fsub float %219, %232
  %234 = tail call spir_func float @_Z3madfff(float noundef %230, float noundef %222, float noundef %233)
  %235 = tail call spir_func float @_Z3madfff(float noundef %230, float noundef %231, float noundef %234)
  %236 = fmul float %225, %235
  %237 = fadd float %236, %229
  %238 = fmul float %237, %237
  %239 = fmul float %229, %229
  %240 = fmul float %239, 0x3FE5555560000000
  %241 = bitcast float %240 to i32
  %242 = and i32 %241, -4096
  %243 = bitcast i32 %242 to float
  %244 = tail call spir_func float @_Z3madfff(float noundef %243, float noundef -1.500000e+00, float noundef %239)
  %245 = fmul float %244, 0x3FE5555560000000
  %246 = fmul float %237, %238
  %247 = fmul float %238, %246
  %248 = tail call spir_func float @_Z3madfff(float noundef 0x3FCDFA3BA0000000, float noundef %238, float noundef 0x3FD2452780000000)
  %249 = tail call spir_func float @_Z3madfff(float noundef %248, float noundef %238, float noundef 0x3FD999A000000000)
  %250 = fmul float %249, %247
  %251 = tail call spir_func float @_Z3madfff(float noundef %245, float noundef %229, float noundef %250)
  %252 = fmul float %236, 2.000000e+00
  %253 = tail call spir_func float @_Z3madfff(float noundef %237, float noundef %229, float noundef 1.000000e+00)
  %254 = tail call spir_func float @_Z3madfff(float noundef %252, float noundef %253, float noundef %251)
  %255 = fmul float %229, %243
  %256 = fadd float %232, %255
  %257 = fsub float %232, %256
  %258 = fadd float %255, %257
  %259 = fmul float %223, 0x3FE62E4000000000
  %260 = fadd float %259, %256
  %261 = fsub float %259, %260
  %262 = fadd float %256, %261
  %263 = fadd float %254, %258
  %264 = tail call spir_func float @_Z3madfff(float noundef %223, float noundef 0x3EB7F7D1C0000000, float noundef %263)
  %265 = fadd float %264, %262
  %266 = fneg float %189
  %267 = fneg float %260
  %268 = fsub float %267, %189
  %269 = fadd float %189, %268
  %270 = fsub float %268, %269
  %271 = fsub float %266, %270
  %272 = fsub float %267, %269
  %273 = fadd float %272, %271
  %274 = fsub float %273, %265
  %275 = fsub float %274, %198
  br label %276

276:
  %277 = phi float [ %275, %200 ], [ %198, %117 ]
  %278 = phi float [ %268, %200 ], [ %189, %117 ]
  %279 = fadd float %277, %278
  br label %280

280:
  %281 = phi float [ %16, %14 ], [ %116, %36 ], [ %279, %276 ]
  ret float %281
}

define dso_local spir_func float @lgamma_r_f32(float noundef %0, ptr noundef writeonly captures(none) initializes((0, 4)) %1) {
  %3 = fcmp ugt float %0, 0.000000e+00
  br i1 %3, label %11, label %4

4:
  %5 = fneg float %0
  %6 = fcmp ogt float %0, 0xC160000000000000
  %7 = select i1 %6, float 0x4160000000000000, float 0.000000e+00
  %8 = fsub float %7, %0
  %9 = fsub float %8, %7
  %10 = fcmp oeq float %9, %5
  br i1 %10, label %24, label %11

11:
  %12 = fcmp olt float %0, 0.000000e+00
  br i1 %12, label %13, label %24

13:
  %14 = fcmp ogt float %0, 0xC160000000000000
  %15 = select i1 %14, float 0x4160000000000000, float 0.000000e+00
  %16 = fsub float %15, %0
  %17 = bitcast float %16 to i32
  %18 = fsub float %16, %15
  %19 = fneg float %0
  %20 = fcmp olt float %18, %19
  %21 = trunc i32 %17 to i1
  %22 = xor i1 %20, %21
  %23 = select i1 %22, i32 -1, i32 1
  br label %24

24:
  %25 = phi i32 [ 0, %4 ], [ 1, %11 ], [ %23, %13 ]
  store i32 %25, ptr %1, align 4
  %26 = tail call spir_func float @lgamma_f32(float noundef %0)
  ret float %26
}

declare dso_local spir_func i32 @_Z3minii(i32 noundef, i32 noundef)

declare dso_local spir_func i32 @_Z3maxii(i32 noundef, i32 noundef)

declare dso_local spir_func float @_Z3madfff(float noundef, float noundef, float noundef)

declare dso_local spir_func float @_Z13native_divideff(float noundef, float noundef)

declare dso_local spir_func float @_Z12native_recipf(float noundef)

declare dso_local spir_func float @sinpi_f32(float noundef)

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
!3 = !{float 2.500000e+00}
!4 = !{!5}
!5 = distinct !{!5, !6, !"log_gamma_of_large: argument 0"}
!6 = distinct !{!6, !"log_gamma_of_large"}
!7 = !{!8}
!8 = distinct !{!8, !9, !"log_gamma_of_large: argument 0"}
!9 = distinct !{!9, !"log_gamma_of_large"}
