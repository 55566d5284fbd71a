// dxc -T cs_6_0 -Od -Zi -Qembed_debug lights.hlsl -Fc lights.ll
struct Light {
  float3 colour;
  int steps;
};
StructuredBuffer<Light> Lights : register(t0);
RWStructuredBuffer<float> Out : register(u0);
cbuffer Scene : register(b0) {
  float2x2 Turn;
  uint Count;
};
groupshared int Marks[8];
static float total;

float weigh(Light light, float scale) {
  float sum = light.colour.x + light.colour.y;
  total += sum;
  return sum * scale;
}

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  float2x2 turn = Turn;
  float2 pairs[2] = {float2(1, 2), float2(3, 4)};
  pairs[id & 1].y = id;
  Marks[lane] = -(int)id;
  float result = 0;
  for (uint i = 0; i < Count; i++) {
    result += weigh(Lights[i], id);
  }
  if (id & 1) {
    float result = turn[0][1];
    total += result;
  }
  Out[id] = result + total + pairs[lane & 1].y;
}
