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
; shader debug name: cf6cd7c6926d48836ef81cd5493e51df.pdb
; shader hash: cf6cd7c6926d48836ef81cd5493e51df
;
; Pipeline Runtime Information: 
;
;PSVRuntimeInfo:
; Compute Shader
; NumThreads=(8,1,1)
; NumBytesGroupSharedMemory: 0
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
; cbuffer Light
; {
;
;   struct Light
;   {
;
;       float3 Halfway;                               ; Offset:    0
;       float Gloss;                                  ; Offset:   12
;   
;   } Light;                                          ; Offset:    0 Size:    16
;
; }
;
; Resource bind info for Normals
; {
;
;   float3 $Element;                                  ; Offset:    0 Size:    12
;
; }
;
; Resource bind info for Shine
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
; Light                             cbuffer      NA          NA     CB0            cb0     1
; Normals                           texture  struct         r/o      T0             t0     1
; Shine                                 UAV  struct         r/w      U0             u0     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.StructuredBuffer<vector<float, 3> >" = type { <3 x float> }
%"class.RWStructuredBuffer<float>" = type { float }
%Light = type { <3 x float>, float }

@dx.nothing.a = internal constant [1 x i32] zeroinitializer

define void @main() {
  %Shine_UAV_structbuf = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false), !dbg !66 ; line:17 col:19  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %Normals_texture_structbuf = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false), !dbg !66 ; line:17 col:19  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %Light_cbuffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false), !dbg !66 ; line:17 col:19  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %1 = call i32 @dx.op.threadId.i32(i32 93, i32 0), !dbg !66 ; line:17 col:19  ; ThreadId(component)
  call void @llvm.dbg.value(metadata i32 %1, i64 0, metadata !67, metadata !68), !dbg !69 ; var:"id" !DIExpression() func:"main"
  %2 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %Normals_texture_structbuf, i32 %1, i32 0), !dbg !66 ; line:17 col:19  ; BufferLoad(srv,index,wot)
  %3 = extractvalue %dx.types.ResRet.f32 %2, 0, !dbg !66 ; line:17 col:19
  %4 = extractvalue %dx.types.ResRet.f32 %2, 1, !dbg !66 ; line:17 col:19
  %5 = extractvalue %dx.types.ResRet.f32 %2, 2, !dbg !66 ; line:17 col:19
  %6 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !70 ; line:17 col:10
  call void @llvm.dbg.value(metadata float %3, i64 0, metadata !71, metadata !72), !dbg !70 ; var:"normal" !DIExpression(DW_OP_bit_piece, 0, 32) func:"main"
  call void @llvm.dbg.value(metadata float %4, i64 0, metadata !71, metadata !73), !dbg !70 ; var:"normal" !DIExpression(DW_OP_bit_piece, 32, 32) func:"main"
  call void @llvm.dbg.value(metadata float %5, i64 0, metadata !71, metadata !74), !dbg !70 ; var:"normal" !DIExpression(DW_OP_bit_piece, 64, 32) func:"main"
  %7 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !75 ; line:18 col:17
  call void @llvm.dbg.value(metadata float %3, i64 0, metadata !76, metadata !72), !dbg !77 ; var:"normal" !DIExpression(DW_OP_bit_piece, 0, 32) func:"highlight"
  call void @llvm.dbg.value(metadata float %4, i64 0, metadata !76, metadata !73), !dbg !77 ; var:"normal" !DIExpression(DW_OP_bit_piece, 32, 32) func:"highlight"
  call void @llvm.dbg.value(metadata float %5, i64 0, metadata !76, metadata !74), !dbg !77 ; var:"normal" !DIExpression(DW_OP_bit_piece, 64, 32) func:"highlight"
  %8 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Light_cbuffer, i32 0), !dbg !79 ; line:11 col:41  ; CBufferLoadLegacy(handle,regIndex)
  %9 = extractvalue %dx.types.CBufRet.f32 %8, 0, !dbg !79 ; line:11 col:41
  %10 = extractvalue %dx.types.CBufRet.f32 %8, 1, !dbg !79 ; line:11 col:41
  %11 = extractvalue %dx.types.CBufRet.f32 %8, 2, !dbg !79 ; line:11 col:41
  %12 = call float @dx.op.dot3.f32(i32 55, float %3, float %4, float %5, float %3, float %4, float %5), !dbg !80 ; line:11 col:22  ; Dot3(ax,ay,az,bx,by,bz)
  %Rsqrt = call float @dx.op.unary.f32(i32 25, float %12), !dbg !80 ; line:11 col:22  ; Rsqrt(value)
  %.i0 = fmul fast float %3, %Rsqrt, !dbg !80 ; line:11 col:22
  %.i1 = fmul fast float %4, %Rsqrt, !dbg !80 ; line:11 col:22
  %.i2 = fmul fast float %5, %Rsqrt, !dbg !80 ; line:11 col:22
  %13 = call float @dx.op.dot3.f32(i32 55, float %.i0, float %.i1, float %.i2, float %9, float %10, float %11), !dbg !81 ; line:11 col:18  ; Dot3(ax,ay,az,bx,by,bz)
  %14 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !82 ; line:11 col:9
  call void @llvm.dbg.value(metadata float %13, i64 0, metadata !83, metadata !68), !dbg !82 ; var:"facing" !DIExpression() func:"highlight"
  %15 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Light_cbuffer, i32 0), !dbg !84 ; line:12 col:22  ; CBufferLoadLegacy(handle,regIndex)
  %16 = extractvalue %dx.types.CBufRet.f32 %15, 3, !dbg !84 ; line:12 col:22
  %Log = call float @dx.op.unary.f32(i32 23, float %13), !dbg !85 ; line:12 col:10  ; Log(value)
  %17 = fmul fast float %Log, %16, !dbg !85 ; line:12 col:10
  %Exp = call float @dx.op.unary.f32(i32 21, float %17), !dbg !85 ; line:12 col:10  ; Exp(value)
  %18 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !86 ; line:12 col:3
  %19 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !87 ; line:18 col:9
  call void @llvm.dbg.value(metadata float %Exp, i64 0, metadata !88, metadata !68), !dbg !87 ; var:"shine" !DIExpression() func:"main"
  %20 = fadd fast float 1.250000e-01, %Exp, !dbg !89 ; line:19 col:21
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %Shine_UAV_structbuf, i32 %1, i32 0, float %20, float undef, float undef, float undef, i8 1), !dbg !90 ; line:19 col:13  ; BufferStore(uav,coord0,coord1,value0,value1,value2,value3,mask)
  %21 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), !dbg !91 ; line:20 col:1
  ret void, !dbg !91 ; line:20 col:1
}

; Function Attrs: nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #0

; Function Attrs: nounwind readnone
declare i32 @dx.op.threadId.i32(i32, i32) #0

; Function Attrs: nounwind readnone
declare float @dx.op.dot3.f32(i32, float, float, float, float, float, float) #0

; Function Attrs: nounwind readnone
declare float @dx.op.unary.f32(i32, float) #0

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
!llvm.module.flags = !{!35, !36}
!llvm.ident = !{!37}
!dx.source.contents = !{!38}
!dx.source.defines = !{!2}
!dx.source.mainFileName = !{!39}
!dx.source.args = !{!40}
!dx.version = !{!41}
!dx.valver = !{!42}
!dx.shaderModel = !{!43}
!dx.resources = !{!44}
!dx.typeAnnotations = !{!53, !60}
!dx.entryPoints = !{!63}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxc(private) 1.9.0.0 (private, 00000000)", isOptimized: false, runtimeVersion: 0, emissionKind: 1, enums: !2, subprograms: !3, globals: !23)
!1 = !DIFile(filename: "shine.hlsl", directory: "")
!2 = !{}
!3 = !{!4, !9}
!4 = !DISubprogram(name: "main", scope: !1, file: !1, line: 16, type: !5, isLocal: false, isDefinition: true, scopeLine: 16, flags: DIFlagPrototyped, isOptimized: false, function: void ()* @main)
!5 = !DISubroutineType(types: !6)
!6 = !{null, !7}
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !1, line: 7, baseType: !8)
!8 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!9 = !DISubprogram(name: "highlight", linkageName: "\01?highlight@@YAMV?$vector@M$02@@@Z", scope: !1, file: !1, line: 10, type: !10, isLocal: false, isDefinition: true, scopeLine: 10, flags: DIFlagPrototyped, isOptimized: false)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !13}
!12 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!13 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !1, line: 6, baseType: !14)
!14 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 3>", file: !1, line: 6, size: 96, align: 32, elements: !15, templateParams: !19)
!15 = !{!16, !17, !18}
!16 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !14, file: !1, line: 6, baseType: !12, size: 32, align: 32, flags: DIFlagPublic)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !14, file: !1, line: 6, baseType: !12, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!18 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !14, file: !1, line: 6, baseType: !12, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!19 = !{!20, !21}
!20 = !DITemplateTypeParameter(name: "element", type: !12)
!21 = !DITemplateValueParameter(name: "element_count", type: !22, value: i32 3)
!22 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!23 = !{!24, !26, !28, !32}
!24 = !DIGlobalVariable(name: "Halfway", linkageName: "\01?Halfway@Light@@3V?$vector@M$02@@B", scope: !0, file: !1, line: 6, type: !25, isLocal: false, isDefinition: true)
!25 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !13)
!26 = !DIGlobalVariable(name: "Gloss", linkageName: "\01?Gloss@Light@@3MB", scope: !0, file: !1, line: 7, type: !27, isLocal: false, isDefinition: true)
!27 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!28 = !DIGlobalVariable(name: "Normals", linkageName: "\01?Normals@@3V?$StructuredBuffer@V?$vector@M$02@@@@A", scope: !0, file: !1, line: 2, type: !29, isLocal: false, isDefinition: true)
!29 = !DICompositeType(tag: DW_TAG_class_type, name: "StructuredBuffer<vector<float, 3> >", file: !1, line: 2, size: 96, align: 32, elements: !2, templateParams: !30)
!30 = !{!31}
!31 = !DITemplateTypeParameter(name: "element", type: !14)
!32 = !DIGlobalVariable(name: "Shine", linkageName: "\01?Shine@@3V?$RWStructuredBuffer@M@@A", scope: !0, file: !1, line: 3, type: !33, isLocal: false, isDefinition: true)
!33 = !DICompositeType(tag: DW_TAG_class_type, name: "RWStructuredBuffer<float>", file: !1, line: 3, size: 32, align: 32, elements: !2, templateParams: !34)
!34 = !{!20}
!35 = !{i32 2, !"Dwarf Version", i32 4}
!36 = !{i32 2, !"Debug Info Version", i32 3}
!37 = !{!"dxc(private) 1.9.0.0 (private, 00000000)"}
!38 = !{!"shine.hlsl", !"// dxc -T cs_6_0 -Od -Zi -Qembed_debug shine.hlsl -Fc shine.ll\0AStructuredBuffer<float3> Normals : register(t0);\0ARWStructuredBuffer<float> Shine : register(u0);\0A\0Acbuffer Light : register(b0) {\0A  float3 Halfway;\0A  float Gloss;\0A};\0A\0Afloat highlight(float3 normal) {\0A  float facing = dot(normalize(normal), Halfway);\0A  return pow(facing, Gloss);\0A}\0A\0A[numthreads(8, 1, 1)]\0Avoid main(uint id : SV_DispatchThreadID) {\0A  float3 normal = Normals[id];\0A  float shine = highlight(normal);\0A  Shine[id] = 0.125 + shine;\0A}\0A"}
!39 = !{!"shine.hlsl"}
!40 = !{!"-E", !"main", !"-T", !"cs_6_0", !"-Od", !"-Zi", !"-Qembed_debug"}
!41 = !{i32 1, i32 0}
!42 = !{i32 1, i32 10}
!43 = !{!"cs", i32 6, i32 0}
!44 = !{!45, !48, !51, null}
!45 = !{!46}
!46 = !{i32 0, %"class.StructuredBuffer<vector<float, 3> >"* undef, !"Normals", i32 0, i32 0, i32 1, i32 12, i32 0, !47}
!47 = !{i32 1, i32 12}
!48 = !{!49}
!49 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"Shine", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !50}
!50 = !{i32 1, i32 4}
!51 = !{!52}
!52 = !{i32 0, %Light* undef, !"Light", i32 0, i32 0, i32 1, i32 16, null}
!53 = !{i32 0, %"class.StructuredBuffer<vector<float, 3> >" undef, !54, %"class.RWStructuredBuffer<float>" undef, !56, %Light undef, !57}
!54 = !{i32 12, !55}
!55 = !{i32 6, !"h", i32 3, i32 0, i32 7, i32 9}
!56 = !{i32 4, !55}
!57 = !{i32 16, !58, !59}
!58 = !{i32 6, !"Halfway", i32 3, i32 0, i32 7, i32 9}
!59 = !{i32 6, !"Gloss", i32 3, i32 12, i32 7, i32 9}
!60 = !{i32 1, void ()* @main, !61}
!61 = !{!62}
!62 = !{i32 0, !2, !2}
!63 = !{void ()* @main, !"main", null, !44, !64}
!64 = !{i32 0, i64 17, i32 4, !65}
!65 = !{i32 8, i32 1, i32 1}
!66 = !DILocation(line: 17, column: 19, scope: !4)
!67 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "id", arg: 1, scope: !4, file: !1, line: 16, type: !7)
!68 = !DIExpression()
!69 = !DILocation(line: 16, column: 16, scope: !4)
!70 = !DILocation(line: 17, column: 10, scope: !4)
!71 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "normal", scope: !4, file: !1, line: 17, type: !13)
!72 = !DIExpression(DW_OP_bit_piece, 0, 32)
!73 = !DIExpression(DW_OP_bit_piece, 32, 32)
!74 = !DIExpression(DW_OP_bit_piece, 64, 32)
!75 = !DILocation(line: 18, column: 17, scope: !4)
!76 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "normal", arg: 1, scope: !9, file: !1, line: 10, type: !13)
!77 = !DILocation(line: 10, column: 24, scope: !9, inlinedAt: !78)
!78 = distinct !DILocation(line: 18, column: 17, scope: !4)
!79 = !DILocation(line: 11, column: 41, scope: !9, inlinedAt: !78)
!80 = !DILocation(line: 11, column: 22, scope: !9, inlinedAt: !78)
!81 = !DILocation(line: 11, column: 18, scope: !9, inlinedAt: !78)
!82 = !DILocation(line: 11, column: 9, scope: !9, inlinedAt: !78)
!83 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "facing", scope: !9, file: !1, line: 11, type: !12)
!84 = !DILocation(line: 12, column: 22, scope: !9, inlinedAt: !78)
!85 = !DILocation(line: 12, column: 10, scope: !9, inlinedAt: !78)
!86 = !DILocation(line: 12, column: 3, scope: !9, inlinedAt: !78)
!87 = !DILocation(line: 18, column: 9, scope: !4)
!88 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "shine", scope: !4, file: !1, line: 18, type: !12)
!89 = !DILocation(line: 19, column: 21, scope: !4)
!90 = !DILocation(line: 19, column: 13, scope: !4)
!91 = !DILocation(line: 20, column: 1, scope: !4)
