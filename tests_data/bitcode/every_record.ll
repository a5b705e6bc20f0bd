; Not a shader: one of each thing that bitcode can hold, with the awkward values of each.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Inner = type <{ i8, [2 x float] }>
%"struct.Outer<caf\C3\A9 \FF>" = type { i32, %struct.Inner, <3 x half> }
%struct.Hidden = type opaque

@integers = internal unnamed_addr constant [4 x i64] [i64 -9223372036854775808, i64 9223372036854775807, i64 -1, i64 4611686018427387904], align 8
@doubles = constant [3 x double] [double -0.000000e+00, double 0x7FF8000000000001, double -1.500000e+00]
@halves = constant <2 x half> <half 0xH3C00, half 0xHFC00>
@truths = constant [2 x i1] [i1 true, i1 false]
@text = private constant [4 x i8] c"a\FFb\00", section "strings"
@holes = constant [3 x i16] [i16 -2, i16 undef, i16 0]
@outer = global %"struct.Outer<caf\C3\A9 \FF>" { i32 -2147483648, %struct.Inner zeroinitializer, <3 x half> undef }
@shared = addrspace(3) global [8 x i32] undef, align 4
@hidden = external externally_initialized global %struct.Hidden
@0 = internal global i64 -9223372036854775808
@1 = internal global i32* null
@address = global i32 addrspace(3)* getelementptr inbounds ([8 x i32], [8 x i32] addrspace(3)* @shared, i32 0, i32 5)
@sum = global i32 add nsw (i32 ptrtoint (i64* @0 to i32), i32 4)
@chosen = global i32 select (i1 icmp ult (i32 ptrtoint (i64* @0 to i32), i32 16), i32 1, i32 2)
@llvm.used = appending global [1 x i8*] [i8* bitcast (i32 (i32, i32)* @integer to i8*)], section "llvm.metadata"

declare zeroext i1 @external(%struct.Inner* noalias nocapture sret, i8* align 4 dereferenceable(16)) #0

define i32 @integer(i32 %a, i32 %b) {
  %1 = add nuw nsw i32 %a, %b
  %2 = sub nsw i32 %1, 100000
  %3 = mul nuw i32 %2, %2
  %4 = udiv exact i32 %3, %a
  %5 = sdiv i32 %4, -7
  %6 = urem i32 %5, %b
  %7 = srem i32 %6, %b
  %8 = shl nuw i32 %7, 1
  %9 = lshr exact i32 %8, 1
  %10 = ashr exact i32 %9, 1
  %11 = and i32 %10, %a
  %12 = or i32 %11, %a
  %13 = xor i32 %12, -1
  ret i32 %13
}

define internal fastcc <2 x double> @floats(<4 x float> %v, i32 %lane) #1 {
  %1 = fadd fast <4 x float> %v, <float 1.000000e+00, float 0.000000e+00, float 2.000000e+00, float 3.000000e+00>
  %2 = fsub nnan <4 x float> %1, %v
  %3 = fmul ninf nsz <4 x float> %2, %v, !dx.precise !0
  %4 = fdiv arcp <4 x float> %3, %v
  %5 = frem <4 x float> %4, zeroinitializer
  %6 = fcmp fast ult <4 x float> %5, %v
  %7 = select <4 x i1> %6, <4 x float> %5, <4 x float> %v
  %8 = extractelement <4 x float> %7, i32 %lane
  %9 = insertelement <4 x float> %7, float %8, i64 2
  %10 = shufflevector <4 x float> %9, <4 x float> undef, <2 x i32> <i32 7, i32 undef>
  %11 = fpext <2 x float> %10 to <2 x double>
  ret <2 x double> %11
}

define linkonce_odr void @memory(i32 %n) {
  %local = alloca %struct.Inner, align 16
  %many = alloca i8, i32 %n
  %1 = tail call zeroext i1 @external(%struct.Inner* sret %local, i8* %many) #0
  %2 = getelementptr %struct.Inner, %struct.Inner* %local, i32 0, i32 1, i32 %n
  store volatile float 5.000000e-01, float* %2, align 4
  %3 = load volatile %struct.Inner, %struct.Inner* %local
  %4 = extractvalue %struct.Inner %3, 1
  %5 = insertvalue [2 x float] %4, float undef, 1
  %6 = getelementptr inbounds [8 x i32], [8 x i32] addrspace(3)* @shared, i32 0, i32 %n
  %7 = atomicrmw volatile umin i32 addrspace(3)* %6, i32 %n singlethread acq_rel
  %8 = cmpxchg weak i32 addrspace(3)* %6, i32 %7, i32 0 seq_cst monotonic
  %9 = addrspacecast i32 addrspace(3)* %6 to i32*
  %10 = icmp ne i32* %9, null
  %11 = call fastcc <2 x double> @floats(<4 x float> undef, i32 %7)
  ret void
}

; The blocks are out of order, so that every kind of operand is named before it is defined.
define float @forward(i32 %n, i1 %again) {
entry:
  br label %early

late:
  %sum = add i32 %index, %index
  %wide = sext i32 %index to i64
  %less = icmp slt i32 %index, %sum
  %pick = select i1 %flag, i32 %index, i32 %index
  %lane = extractelement <2 x float> %vector, i32 %index
  %both = insertelement <2 x float> %vector, float %real, i32 %index
  %swap = shufflevector <2 x float> %vector, <2 x float> %vector, <2 x i32> <i32 1, i32 2>
  %next = getelementptr i32, i32* %slot, i32 %index
  %read = load i32, i32* %slot
  store i32 %index, i32* %slot
  %old = extractvalue { i32, i1 } %pair, 0
  %new = insertvalue { i32, i1 } %pair, i32 %index, 0
  %called = call i32 @integer(i32 %n, i32 %index)
  switch i32 %index, label %never [
    i32 -1, label %done
    i32 7, label %early
  ]

done:
  ret float %real

never:
  unreachable

early:
  %index = phi i32 [ %n, %entry ], [ %sum, %late ]
  %flag = trunc i32 %index to i1
  %real = uitofp i32 %index to float
  %vector = insertelement <2 x float> undef, float %real, i32 0
  %slot = alloca i32
  %pair = cmpxchg i32* %slot, i32 0, i32 1 seq_cst seq_cst
  br i1 %again, label %late, label %done, !llvm.loop !1
}

attributes #0 = { nounwind readonly "fp32-denorm-mode"="ftz" "plain" }
attributes #1 = { alwaysinline }

!list = !{!0, !3, !4, !5, !6, !7}
!empty = !{}

!0 = !{i32 1}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.disable"}
!3 = !{null, !"", !"\00\FF", i64* @0, double -1.000000e+00}
!4 = !DISubrange(count: -1, lowerBound: -3)
!5 = !DIEnumerator(name: "Lowest", value: -9223372036854775808)
!6 = !DINamespace(name: "inner", scope: null, file: !8, line: 3)
!7 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !8, entity: !6, line: 4)
!8 = !DIFile(filename: "a.hlsl", directory: "")
