// dxc -T cs_6_0 -Od -Zi -Qembed_debug shine.hlsl -Fc shine.ll
StructuredBuffer<float3> Normals : register(t0);
RWStructuredBuffer<float> Shine : register(u0);

cbuffer Light : register(b0) {
  float3 Halfway;
  float Gloss;
};

float highlight(float3 normal) {
  float facing = dot(normalize(normal), Halfway);
  return pow(facing, Gloss);
}

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  float3 normal = Normals[id];
  float shine = highlight(normal);
  Shine[id] = 0.125 + shine;
}
