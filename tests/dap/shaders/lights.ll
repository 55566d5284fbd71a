;
; Input signature:
;
; Name                 Index   Mask Register SysValue  Format   Used
; -------------------- ----- ------ -------- -------- ------- ------
; no parameters
;
; Output signature:
;
; Name                 Index   Mask Register SysValue  Format   Used
; -------------------- ----- ------ -------- -------- ------- ------
; no parameters
; shader debug name: c42b891cd51467d994c1c1e2b75d7cfa.pdb
; shader hash: c42b891cd51467d994c1c1e2b75d7cfa
;
; Pipeline Runtime Information: 
;
;PSVRuntimeInfo:
; Compute Shader
; NumThreads=(8,1,1)
; NumBytesGroupSharedMemory: 32
; MinimumExpectedWaveLaneCount: 0
; MaximumExpectedWaveLaneCount: 4294967295
; UsesViewID: false
; SigInputElements: 0
; SigOutputElements: 0
; SigPatchConstOrPrimElements: 0
; SigInputVectors: 0
; SigOutputVectors[0]: 0
; SigOutputVectors[1]: 0
; SigOutputVectors[2]: 0
; SigOutputVectors[3]: 0
; EntryFunctionName: main
;
;
; Buffer Definitions:
;
; cbuffer Scene
; {
;
;   struct hostlayout.Scene
;   {
;
;       column_major float2x2 Turn;                   ; Offset:    0
;       uint Count;                                   ; Offset:   24
;   
;   } Scene;                                          ; Offset:    0 Size:    28
;
; }
;
; Resource bind info for Lights
; {
;
;   struct struct.Light
;   {
;
;       float3 colour;                                ; Offset:    0
;       int steps;                                    ; Offset:   12
;   
;   } $Element;                                       ; Offset:    0 Size:    16
;
; }
;
; Resource bind info for Out
; {
;
;   float $Element;                                   ; Offset:    0 Size:     4
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Scene                             cbuffer      NA          NA     CB0            cb0     1
; Lights                            texture  struct         r/o      T0             t0     1
; Out                                   UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.StructuredBuffer<Light>" = type { %struct.Light }
%struct.Light = type { <3 x float>, i32 }
%"class.RWStructuredBuffer<float>" = type { float }
%hostlayout.Scene = type { [2 x <2 x float>], i32 }

@"\01?Marks@@3PAHA" = external addrspace(3) global [8 x i32], align 4
@dx.nothing.a = internal constant [1 x i32] zeroinitializer

define void @main() {
  %Out_UAV_structbuf = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false), !dbg !98 ; line:29 col:21  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %Lights_texture_structbuf = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false), !dbg !98 ; line:29 col:21  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %Scene_cbuffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false), !dbg !98 ; line:29 col:21  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %1 = call i32 @dx.op.threadId.i32(i32 93, i32 0)  ; ThreadId(component)
  %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup()
  %pairs.1 = alloca [2 x float]
  call void @llvm.dbg.value(metadata float 0.000000e+00, i64 0, metadata !102, metadata !103), !dbg !104 ; var:"global.total" !DIExpression() func:"weigh"
  call void @llvm.dbg.value(metadata float 0.000000e+00, i64 0, metadata !105, metadata !103), !dbg !106 ; var:"global.total" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata i32 %2, i64 0, metadata !107, metadata !103), !dbg !108 ; var:"lane" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata i32 %1, i64 0, metadata !109, metadata !103), !dbg !110 ; var:"id" !DIExpression() func:"main"
  %3 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Scene_cbuffer, i32 1), !dbg !111 ; line:23 col:19  ; CBufferLoadLegacy(handle,regIndex)
  %4 = extractvalue %dx.types.CBufRet.f32 %3, 0, !dbg !111 ; line:23 col:19
  call void @llvm.dbg.value(metadata float %4, i64 0, metadata !112, metadata !113), !dbg !114 ; var:"turn" !DIExpression(DW_OP_bit_piece, 64, 32) func:"main"
  call void @llvm.dbg.declare(metadata [2 x float]* %pairs.1, metadata !115, metadata !119), !dbg !120, !dx.dbg.varlayout !121 ; var:"pairs" !DIExpression(DW_OP_bit_piece, 32, 32) func:"main"
  %5 = getelementptr [2 x float], [2 x float]* %pairs.1, i32 0, i32 0, !dbg !122 ; line:24 col:21
  %6 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !122 ; line:24 col:21
  store float 2.000000e+00, float* %5, !dbg !122 ; line:24 col:21
  %7 = getelementptr [2 x float], [2 x float]* %pairs.1, i32 0, i32 1, !dbg !122 ; line:24 col:21
  %8 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !122 ; line:24 col:21
  store float 4.000000e+00, float* %7, !dbg !122 ; line:24 col:21
  %9 = uitofp i32 %1 to float, !dbg !123 ; line:25 col:21
  %10 = and i32 %1, 1, !dbg !124 ; line:25 col:12
  %11 = getelementptr inbounds [2 x float], [2 x float]* %pairs.1, i32 0, i32 %10, !dbg !125 ; line:25 col:19
  %12 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !125 ; line:25 col:19
  store float %9, float* %11, !dbg !125 ; line:25 col:19
  %13 = sub nsw i32 0, %1, !dbg !126 ; line:26 col:17
  %14 = getelementptr [8 x i32], [8 x i32] addrspace(3)* @"\01?Marks@@3PAHA", i32 0, i32 %2, !dbg !127 ; line:26 col:3
  store i32 %13, i32 addrspace(3)* %14, align 4, !dbg !128 ; line:26 col:15
  %15 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !129 ; line:27 col:9
  call void @llvm.dbg.value(metadata float 0.000000e+00, i64 0, metadata !130, metadata !103), !dbg !129 ; var:"result" !DIExpression() func:"main"
  %16 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !131 ; line:28 col:13
  call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !132, metadata !103), !dbg !131 ; var:"i" !DIExpression() func:"main"
  %17 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %Scene_cbuffer, i32 1), !dbg !133 ; line:28 col:24  ; CBufferLoadLegacy(handle,regIndex)
  %18 = extractvalue %dx.types.CBufRet.i32 %17, 2, !dbg !133 ; line:28 col:24
  %19 = icmp ult i32 0, %18, !dbg !134 ; line:28 col:22
  br i1 %19, label %.lr.ph, label %44, !dbg !135 ; line:28 col:3

.lr.ph:                                           ; preds = %0
  br label %20, !dbg !135 ; line:28 col:3

; <label>:20                                      ; preds = %36, %.lr.ph
  %result.0 = phi float [ 0.000000e+00, %.lr.ph ], [ %34, %36 ]
  %.0 = phi float [ 0.000000e+00, %.lr.ph ], [ %30, %36 ]
  %i.0 = phi i32 [ 0, %.lr.ph ], [ %37, %36 ]
  call void @llvm.dbg.value(metadata i32 %i.0, i64 0, metadata !132, metadata !103), !dbg !131 ; var:"i" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata float %.0, i64 0, metadata !105, metadata !103), !dbg !106 ; var:"global.total" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata float %.0, i64 0, metadata !102, metadata !103), !dbg !104 ; var:"global.total" !DIExpression() func:"weigh"
  call void @llvm.dbg.value(metadata float %result.0, i64 0, metadata !130, metadata !103), !dbg !129 ; var:"result" !DIExpression() func:"main"
  %21 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !136 ; line:29 col:15
  %22 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %Lights_texture_structbuf, i32 %i.0, i32 0), !dbg !136 ; line:29 col:15  ; BufferLoad(srv,index,wot)
  %23 = extractvalue %dx.types.ResRet.f32 %22, 0, !dbg !136 ; line:29 col:15
  %24 = extractvalue %dx.types.ResRet.f32 %22, 1, !dbg !136 ; line:29 col:15
  call void @llvm.dbg.value(metadata float %23, i64 0, metadata !137, metadata !138), !dbg !139 ; var:"light" !DIExpression(DW_OP_bit_piece, 0, 32) func:"weigh"
  call void @llvm.dbg.value(metadata float %24, i64 0, metadata !137, metadata !119), !dbg !139 ; var:"light" !DIExpression(DW_OP_bit_piece, 32, 32) func:"weigh"
  %25 = uitofp i32 %1 to float, !dbg !141 ; line:29 col:32
  %26 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !136 ; line:29 col:15
  call void @llvm.dbg.value(metadata float %25, i64 0, metadata !142, metadata !103), !dbg !143 ; var:"scale" !DIExpression() func:"weigh"
  %27 = fadd fast float %23, %24, !dbg !144 ; line:16 col:30
  %28 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !145 ; line:16 col:9
  call void @llvm.dbg.value(metadata float %27, i64 0, metadata !146, metadata !103), !dbg !145 ; var:"sum" !DIExpression() func:"weigh"
  %29 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !147 ; line:17 col:9
  %30 = fadd fast float %.0, %27, !dbg !147 ; line:17 col:9
  %31 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !147 ; line:17 col:9
  call void @llvm.dbg.value(metadata float %30, i64 0, metadata !102, metadata !103), !dbg !104 ; var:"global.total" !DIExpression() func:"weigh"
  call void @llvm.dbg.value(metadata float %30, i64 0, metadata !105, metadata !103), !dbg !106 ; var:"global.total" !DIExpression() func:"main"
  %32 = fmul fast float %27, %25, !dbg !148 ; line:18 col:14
  %33 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !149 ; line:18 col:3
  %34 = fadd fast float %result.0, %32, !dbg !150 ; line:29 col:12
  %35 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !150 ; line:29 col:12
  call void @llvm.dbg.value(metadata float %34, i64 0, metadata !130, metadata !103), !dbg !129 ; var:"result" !DIExpression() func:"main"
  br label %36, !dbg !151 ; line:30 col:3

; <label>:36                                      ; preds = %20
  %37 = add i32 %i.0, 1, !dbg !152 ; line:28 col:32
  %38 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !152 ; line:28 col:32
  call void @llvm.dbg.value(metadata i32 %37, i64 0, metadata !132, metadata !103), !dbg !131 ; var:"i" !DIExpression() func:"main"
  %39 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %Scene_cbuffer, i32 1), !dbg !133 ; line:28 col:24  ; CBufferLoadLegacy(handle,regIndex)
  %40 = extractvalue %dx.types.CBufRet.i32 %39, 2, !dbg !133 ; line:28 col:24
  %41 = icmp ult i32 %37, %40, !dbg !134 ; line:28 col:22
  %42 = icmp ne i1 %41, false, !dbg !134 ; line:28 col:22
  %43 = icmp ne i1 %42, false, !dbg !135 ; line:28 col:3
  br i1 %43, label %20, label %._crit_edge, !dbg !135 ; line:28 col:3

._crit_edge:                                      ; preds = %36
  br label %44, !dbg !135 ; line:28 col:3

; <label>:44                                      ; preds = %._crit_edge, %0
  %result.1 = phi float [ %34, %._crit_edge ], [ 0.000000e+00, %0 ]
  %.1 = phi float [ %30, %._crit_edge ], [ 0.000000e+00, %0 ]
  call void @llvm.dbg.value(metadata float %.1, i64 0, metadata !105, metadata !103), !dbg !106 ; var:"global.total" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata float %.1, i64 0, metadata !102, metadata !103), !dbg !104 ; var:"global.total" !DIExpression() func:"weigh"
  call void @llvm.dbg.value(metadata float %result.1, i64 0, metadata !130, metadata !103), !dbg !129 ; var:"result" !DIExpression() func:"main"
  %45 = and i32 %1, 1, !dbg !153 ; line:31 col:10
  %46 = icmp ne i32 %45, 0, !dbg !155 ; line:31 col:7
  br i1 %46, label %47, label %52, !dbg !156 ; line:31 col:7

; <label>:47                                      ; preds = %44
  %48 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !157 ; line:32 col:11
  call void @llvm.dbg.value(metadata float %4, i64 0, metadata !159, metadata !103), !dbg !157 ; var:"result" !DIExpression() func:"main"
  %49 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !160 ; line:33 col:11
  %50 = fadd fast float %.1, %4, !dbg !160 ; line:33 col:11
  %51 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !160 ; line:33 col:11
  call void @llvm.dbg.value(metadata float %50, i64 0, metadata !102, metadata !103), !dbg !104 ; var:"global.total" !DIExpression() func:"weigh"
  call void @llvm.dbg.value(metadata float %50, i64 0, metadata !105, metadata !103), !dbg !106 ; var:"global.total" !DIExpression() func:"main"
  br label %52, !dbg !161 ; line:34 col:3

; <label>:52                                      ; preds = %47, %44
  %.2 = phi float [ %50, %47 ], [ %.1, %44 ]
  call void @llvm.dbg.value(metadata float %.2, i64 0, metadata !105, metadata !103), !dbg !106 ; var:"global.total" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata float %.2, i64 0, metadata !102, metadata !103), !dbg !104 ; var:"global.total" !DIExpression() func:"weigh"
  %53 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !162 ; line:35 col:22
  %54 = fadd fast float %result.1, %.2, !dbg !163 ; line:35 col:20
  %55 = and i32 %2, 1, !dbg !164 ; line:35 col:41
  %56 = getelementptr [2 x float], [2 x float]* %pairs.1, i32 0, i32 %55, !dbg !165 ; line:35 col:30
  %load2 = load float, float* %56, !dbg !165 ; line:35 col:30
  %57 = fadd fast float %54, %load2, !dbg !166 ; line:35 col:28
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %Out_UAV_structbuf, i32 %1, i32 0, float %57, float undef, float undef, float undef, i8 1), !dbg !167 ; line:35 col:11  ; BufferStore(uav,coord0,coord1,value0,value1,value2,value3,mask)
  %58 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !168 ; line:36 col:1
  ret void, !dbg !168 ; line:36 col:1
}

; Function Attrs: nounwind readnone
declare void @llvm.dbg.declare(metadata, metadata, metadata) #0

; Function Attrs: nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #0

; Function Attrs: nounwind readnone
declare i32 @dx.op.threadId.i32(i32, i32) #0

; Function Attrs: nounwind readnone
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

; Function Attrs: nounwind readonly
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #1

; Function Attrs: nounwind readonly
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #1

; Function Attrs: nounwind readonly
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

; Function Attrs: nounwind readonly
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) #1

; Function Attrs: nounwind
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!62, !63}
!llvm.ident = !{!64}
!dx.source.contents = !{!65}
!dx.source.defines = !{!2}
!dx.source.mainFileName = !{!66}
!dx.source.args = !{!67}
!dx.version = !{!68}
!dx.valver = !{!69}
!dx.shaderModel = !{!70}
!dx.resources = !{!71}
!dx.typeAnnotations = !{!80, !92}
!dx.entryPoints = !{!95}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxc(private) 1.9.0.0 (private, 00000000)", isOptimized: false, runtimeVersion: 0, emissionKind: 1, enums: !2, retainedTypes: !3, subprograms: !14, globals: !35)
!1 = !DIFile(filename: "lights.hlsl", directory: "")
!2 = !{}
!3 = !{!4, !13}
!4 = !DIDerivedType(tag: DW_TAG_typedef, name: "float2", file: !1, line: 24, baseType: !5)
!5 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", file: !1, line: 24, size: 64, align: 32, elements: !6, templateParams: !10)
!6 = !{!7, !9}
!7 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !5, file: !1, line: 24, baseType: !8, size: 32, align: 32, flags: DIFlagPublic)
!8 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !5, file: !1, line: 24, baseType: !8, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!10 = !{!11, !12}
!11 = !DITemplateTypeParameter(name: "element", type: !8)
!12 = !DITemplateValueParameter(name: "element_count", type: !13, value: i32 2)
!13 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!14 = !{!15, !20}
!15 = !DISubprogram(name: "main", scope: !1, file: !1, line: 22, type: !16, isLocal: false, isDefinition: true, scopeLine: 22, flags: DIFlagPrototyped, isOptimized: false, function: void ()* @main)
!16 = !DISubroutineType(types: !17)
!17 = !{null, !18, !18}
!18 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !1, line: 10, baseType: !19)
!19 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!20 = !DISubprogram(name: "weigh", linkageName: "\01?weigh@@YAMULight@@M@Z", scope: !1, file: !1, line: 15, type: !21, isLocal: false, isDefinition: true, scopeLine: 15, flags: DIFlagPrototyped, isOptimized: false)
!21 = !DISubroutineType(types: !22)
!22 = !{!8, !23, !8}
!23 = !DICompositeType(tag: DW_TAG_structure_type, name: "Light", file: !1, line: 2, size: 128, align: 32, elements: !24)
!24 = !{!25, !34}
!25 = !DIDerivedType(tag: DW_TAG_member, name: "colour", scope: !23, file: !1, line: 3, baseType: !26, size: 96, align: 32)
!26 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !1, line: 6, baseType: !27)
!27 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 3>", file: !1, line: 6, size: 96, align: 32, elements: !28, templateParams: !32)
!28 = !{!29, !30, !31}
!29 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !27, file: !1, line: 6, baseType: !8, size: 32, align: 32, flags: DIFlagPublic)
!30 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !27, file: !1, line: 6, baseType: !8, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!31 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !27, file: !1, line: 6, baseType: !8, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!32 = !{!11, !33}
!33 = !DITemplateValueParameter(name: "element_count", type: !13, value: i32 3)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "steps", scope: !23, file: !1, line: 4, baseType: !13, size: 32, align: 32, offset: 96)
!35 = !{!36, !48, !50, !54, !58, !61}
!36 = !DIGlobalVariable(name: "Turn", linkageName: "\01?Turn@Scene@@3V?$matrix@M$01$01@@B", scope: !0, file: !1, line: 9, type: !37, isLocal: false, isDefinition: true)
!37 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !38)
!38 = !DIDerivedType(tag: DW_TAG_typedef, name: "float2x2", file: !1, line: 9, baseType: !39)
!39 = !DICompositeType(tag: DW_TAG_class_type, name: "matrix<float, 2, 2>", file: !1, line: 9, size: 128, align: 32, elements: !40, templateParams: !45)
!40 = !{!41, !42, !43, !44}
!41 = !DIDerivedType(tag: DW_TAG_member, name: "_11", scope: !39, file: !1, line: 9, baseType: !8, size: 32, align: 32, flags: DIFlagPublic)
!42 = !DIDerivedType(tag: DW_TAG_member, name: "_12", scope: !39, file: !1, line: 9, baseType: !8, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!43 = !DIDerivedType(tag: DW_TAG_member, name: "_21", scope: !39, file: !1, line: 9, baseType: !8, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!44 = !DIDerivedType(tag: DW_TAG_member, name: "_22", scope: !39, file: !1, line: 9, baseType: !8, size: 32, align: 32, offset: 96, flags: DIFlagPublic)
!45 = !{!11, !46, !47}
!46 = !DITemplateValueParameter(name: "row_count", type: !13, value: i32 2)
!47 = !DITemplateValueParameter(name: "col_count", type: !13, value: i32 2)
!48 = !DIGlobalVariable(name: "Count", linkageName: "\01?Count@Scene@@3IB", scope: !0, file: !1, line: 10, type: !49, isLocal: false, isDefinition: true)
!49 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !18)
!50 = !DIGlobalVariable(name: "Marks", linkageName: "\01?Marks@@3PAHA", scope: !0, file: !1, line: 12, type: !51, isLocal: false, isDefinition: true, variable: [8 x i32] addrspace(3)* @"\01?Marks@@3PAHA")
!51 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 256, align: 32, elements: !52)
!52 = !{!53}
!53 = !DISubrange(count: 8)
!54 = !DIGlobalVariable(name: "Lights", linkageName: "\01?Lights@@3V?$StructuredBuffer@ULight@@@@A", scope: !0, file: !1, line: 6, type: !55, isLocal: false, isDefinition: true)
!55 = !DICompositeType(tag: DW_TAG_class_type, name: "StructuredBuffer<Light>", file: !1, line: 6, size: 128, align: 32, elements: !2, templateParams: !56)
!56 = !{!57}
!57 = !DITemplateTypeParameter(name: "element", type: !23)
!58 = !DIGlobalVariable(name: "Out", linkageName: "\01?Out@@3V?$RWStructuredBuffer@M@@A", scope: !0, file: !1, line: 7, type: !59, isLocal: false, isDefinition: true)
!59 = !DICompositeType(tag: DW_TAG_class_type, name: "RWStructuredBuffer<float>", file: !1, line: 7, size: 32, align: 32, elements: !2, templateParams: !60)
!60 = !{!11}
!61 = !DIGlobalVariable(name: "total", scope: !0, file: !1, line: 13, type: !8, isLocal: true, isDefinition: true)
!62 = !{i32 2, !"Dwarf Version", i32 4}
!63 = !{i32 2, !"Debug Info Version", i32 3}
!64 = !{!"dxc(private) 1.9.0.0 (private, 00000000)"}
!65 = !{!"lights.hlsl", !"// dxc -T cs_6_0 -Od -Zi -Qembed_debug lights.hlsl -Fc lights.ll\0Astruct Light {\0A  float3 colour;\0A  int steps;\0A};\0AStructuredBuffer<Light> Lights : register(t0);\0ARWStructuredBuffer<float> Out : register(u0);\0Acbuffer Scene : register(b0) {\0A  float2x2 Turn;\0A  uint Count;\0A};\0Agroupshared int Marks[8];\0Astatic float total;\0A\0Afloat weigh(Light light, float scale) {\0A  float sum = light.colour.x + light.colour.y;\0A  total += sum;\0A  return sum * scale;\0A}\0A\0A[numthreads(8, 1, 1)]\0Avoid main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {\0A  float2x2 turn = Turn;\0A  float2 pairs[2] = {float2(1, 2), float2(3, 4)};\0A  pairs[id & 1].y = id;\0A  Marks[lane] = -(int)id;\0A  float result = 0;\0A  for (uint i = 0; i < Count; i++) {\0A    result += weigh(Lights[i], id);\0A  }\0A  if (id & 1) {\0A    float result = turn[0][1];\0A    total += result;\0A  }\0A  Out[id] = result + total + pairs[lane & 1].y;\0A}\0A"}
!66 = !{!"lights.hlsl"}
!67 = !{!"-E", !"main", !"-T", !"cs_6_0", !"-Od", !"-Zi", !"-Qembed_debug"}
!68 = !{i32 1, i32 0}
!69 = !{i32 1, i32 10}
!70 = !{!"cs", i32 6, i32 0}
!71 = !{!72, !75, !78, null}
!72 = !{!73}
!73 = !{i32 0, %"class.StructuredBuffer<Light>"* undef, !"Lights", i32 0, i32 0, i32 1, i32 12, i32 0, !74}
!74 = !{i32 1, i32 16}
!75 = !{!76}
!76 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !77}
!77 = !{i32 1, i32 4}
!78 = !{!79}
!79 = !{i32 0, %hostlayout.Scene* undef, !"Scene", i32 0, i32 0, i32 1, i32 28, null}
!80 = !{i32 0, %"class.StructuredBuffer<Light>" undef, !81, %struct.Light undef, !83, %"class.RWStructuredBuffer<float>" undef, !86, %hostlayout.Scene undef, !88}
!81 = !{i32 16, !82}
!82 = !{i32 6, !"h", i32 3, i32 0}
!83 = !{i32 16, !84, !85}
!84 = !{i32 6, !"colour", i32 3, i32 0, i32 7, i32 9}
!85 = !{i32 6, !"steps", i32 3, i32 12, i32 7, i32 4}
!86 = !{i32 4, !87}
!87 = !{i32 6, !"h", i32 3, i32 0, i32 7, i32 9}
!88 = !{i32 28, !89, !91}
!89 = !{i32 6, !"Turn", i32 2, !90, i32 3, i32 0, i32 7, i32 9}
!90 = !{i32 2, i32 2, i32 2}
!91 = !{i32 6, !"Count", i32 3, i32 24, i32 7, i32 5}
!92 = !{i32 1, void ()* @main, !93}
!93 = !{!94}
!94 = !{i32 0, !2, !2}
!95 = !{void ()* @main, !"main", null, !71, !96}
!96 = !{i32 0, i64 17, i32 4, !97}
!97 = !{i32 8, i32 1, i32 1}
!98 = !DILocation(line: 29, column: 21, scope: !99)
!99 = distinct !DILexicalBlock(scope: !100, file: !1, line: 28, column: 36)
!100 = distinct !DILexicalBlock(scope: !101, file: !1, line: 28, column: 3)
!101 = distinct !DILexicalBlock(scope: !15, file: !1, line: 28, column: 3)
!102 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "global.total", arg: 0, scope: !20, file: !1, line: 13, type: !8)
!103 = !DIExpression()
!104 = !DILocation(line: 13, scope: !20)
!105 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "global.total", arg: 0, scope: !15, file: !1, line: 13, type: !8)
!106 = !DILocation(line: 13, scope: !15)
!107 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "lane", arg: 2, scope: !15, file: !1, line: 22, type: !18)
!108 = !DILocation(line: 22, column: 47, scope: !15)
!109 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "id", arg: 1, scope: !15, file: !1, line: 22, type: !18)
!110 = !DILocation(line: 22, column: 16, scope: !15)
!111 = !DILocation(line: 23, column: 19, scope: !15)
!112 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "turn", scope: !15, file: !1, line: 23, type: !38)
!113 = !DIExpression(DW_OP_bit_piece, 64, 32)
!114 = !DILocation(line: 23, column: 12, scope: !15)
!115 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "pairs", scope: !15, file: !1, line: 24, type: !116)
!116 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 128, align: 32, elements: !117)
!117 = !{!118}
!118 = !DISubrange(count: 2)
!119 = !DIExpression(DW_OP_bit_piece, 32, 32)
!120 = !DILocation(line: 24, column: 10, scope: !15)
!121 = !{i32 32, i32 64, i32 2}
!122 = !DILocation(line: 24, column: 21, scope: !15)
!123 = !DILocation(line: 25, column: 21, scope: !15)
!124 = !DILocation(line: 25, column: 12, scope: !15)
!125 = !DILocation(line: 25, column: 19, scope: !15)
!126 = !DILocation(line: 26, column: 17, scope: !15)
!127 = !DILocation(line: 26, column: 3, scope: !15)
!128 = !DILocation(line: 26, column: 15, scope: !15)
!129 = !DILocation(line: 27, column: 9, scope: !15)
!130 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "result", scope: !15, file: !1, line: 27, type: !8)
!131 = !DILocation(line: 28, column: 13, scope: !101)
!132 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "i", scope: !101, file: !1, line: 28, type: !18)
!133 = !DILocation(line: 28, column: 24, scope: !100)
!134 = !DILocation(line: 28, column: 22, scope: !100)
!135 = !DILocation(line: 28, column: 3, scope: !101)
!136 = !DILocation(line: 29, column: 15, scope: !99)
!137 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "light", arg: 1, scope: !20, file: !1, line: 15, type: !23)
!138 = !DIExpression(DW_OP_bit_piece, 0, 32)
!139 = !DILocation(line: 15, column: 19, scope: !20, inlinedAt: !140)
!140 = distinct !DILocation(line: 29, column: 15, scope: !99)
!141 = !DILocation(line: 29, column: 32, scope: !99)
!142 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "scale", arg: 2, scope: !20, file: !1, line: 15, type: !8)
!143 = !DILocation(line: 15, column: 32, scope: !20, inlinedAt: !140)
!144 = !DILocation(line: 16, column: 30, scope: !20, inlinedAt: !140)
!145 = !DILocation(line: 16, column: 9, scope: !20, inlinedAt: !140)
!146 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "sum", scope: !20, file: !1, line: 16, type: !8)
!147 = !DILocation(line: 17, column: 9, scope: !20, inlinedAt: !140)
!148 = !DILocation(line: 18, column: 14, scope: !20, inlinedAt: !140)
!149 = !DILocation(line: 18, column: 3, scope: !20, inlinedAt: !140)
!150 = !DILocation(line: 29, column: 12, scope: !99)
!151 = !DILocation(line: 30, column: 3, scope: !99)
!152 = !DILocation(line: 28, column: 32, scope: !100)
!153 = !DILocation(line: 31, column: 10, scope: !154)
!154 = distinct !DILexicalBlock(scope: !15, file: !1, line: 31, column: 7)
!155 = !DILocation(line: 31, column: 7, scope: !154)
!156 = !DILocation(line: 31, column: 7, scope: !15)
!157 = !DILocation(line: 32, column: 11, scope: !158)
!158 = distinct !DILexicalBlock(scope: !154, file: !1, line: 31, column: 15)
!159 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "result", scope: !158, file: !1, line: 32, type: !8)
!160 = !DILocation(line: 33, column: 11, scope: !158)
!161 = !DILocation(line: 34, column: 3, scope: !158)
!162 = !DILocation(line: 35, column: 22, scope: !15)
!163 = !DILocation(line: 35, column: 20, scope: !15)
!164 = !DILocation(line: 35, column: 41, scope: !15)
!165 = !DILocation(line: 35, column: 30, scope: !15)
!166 = !DILocation(line: 35, column: 28, scope: !15)
!167 = !DILocation(line: 35, column: 11, scope: !15)
!168 = !DILocation(line: 36, column: 1, scope: !15)
