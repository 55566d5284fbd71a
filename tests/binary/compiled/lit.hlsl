#define ROOT "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), " \
  "CBV(b0, flags=DATA_STATIC), " \
  "DescriptorTable(SRV(t0), SRV(t4, numDescriptors=8, space=1), UAV(u1), visibility=SHADER_VISIBILITY_PIXEL), " \
  "SRV(t1), " \
  "RootConstants(num32BitConstants=4, b1), " \
  "StaticSampler(s0, filter=FILTER_MIN_MAG_MIP_LINEAR, addressU=TEXTURE_ADDRESS_CLAMP, mipLODBias=-0.3)"

struct Lamp { float3 direction; min16float power; };
cbuffer Scene : register(b0) { row_major float3x4 view; float4x4 bones[2]; Lamp key; Lamp fill[2]; uint count; };
cbuffer Draw : register(b1) { int mode; };
Texture2D<float4> Albedo : register(t0);
Texture2D<float> Layers[4] : register(t6, space1);
StructuredBuffer<Lamp> Lamps : register(t1);
RWStructuredBuffer<uint2> Hits : register(u1);
SamplerState Smooth : register(s0);

[RootSignature(ROOT)]
float4 main(float4 position : SV_Position, centroid float2 uv : TEXCOORD0, out float depth : SV_Depth) : SV_Target {
  float4 colour = Albedo.Sample(Smooth, uv);
  for (uint i = 0; i < count; ++i)
    colour.rgb *= saturate(dot(Lamps[i].direction, mul(view, position)));
  switch (mode) {
    case 1: colour.a = Layers[count].Load(int3(0, 0, 0)); break;
    case -7: Hits[Hits.IncrementCounter()] = uint2(position.xy); break;
    default: colour += bones[1][2] * 0.1;
  }
  depth = fill[1].direction.z * key.power;
  return colour;
}
