GlobalRootSignature Shared = { "DescriptorTable(UAV(u0)), SRV(t0)" };
LocalRootSignature PerHit = { "RootConstants(num32BitConstants=1, b0, space=1)" };
TriangleHitGroup Solid = { "", "hit" };
SubobjectToExportsAssociation Pairing = { "PerHit", "Solid;hit" };
RaytracingShaderConfig Sizes = { 16, 8 };
RaytracingPipelineConfig1 Depth = { 2, RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES };
StateObjectConfig Growth = { STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS };

struct Payload { float4 colour; };
cbuffer Material : register(b0, space1) { float gloss; };
RaytracingAccelerationStructure World : register(t0);
RWTexture2D<unorm float4> Image : register(u0);

export float3 brighter(float3 colour, inout float steps[2]) { return colour.zyx * steps[1]++; }

[shader("raygeneration")]
void launch() {
  Payload payload = { 0, 0, 0, 1 };
  RayDesc ray = { 0, 0, 0, 0.01, 0, 0, 1, 100 };
  TraceRay(World, 0, 0xFF, 0, 1, 0, ray, payload);
  Image[DispatchRaysIndex().xy] = payload.colour;
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes where) { payload.colour *= gloss; }
