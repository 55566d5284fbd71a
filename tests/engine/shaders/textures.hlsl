// dxc -T cs_6_7 textures.hlsl -Fc textures.ll
Texture2D<float> Mips : register(t0);
Texture1DArray<float> Rows : register(t1);
Texture2DMS<float> Samples : register(t2);
SamplerState Smooth : register(s0);
SamplerComparisonState Nearer : register(s1);
RWStructuredBuffer<float4> Out : register(u0);

[numthreads(2, 2, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  float2 uv = 0.25 + id;
  float4 implicit = {Mips.Sample(Smooth, uv), Mips.SampleBias(Smooth, uv, -0.5),
                     Mips.CalculateLevelOfDetail(Smooth, uv * 4), Mips.CalculateLevelOfDetailUnclamped(Smooth, uv * 4)};
  if (any(id))
    return;
  Out[0] = implicit;
  Out[1] = float4(Mips.SampleGrad(Smooth, uv, 0, 0, 1), Mips.SampleCmpLevelZero(Nearer, 0.5, 3.5),
                  Mips.Load(int3(0, 0, 1)), Mips.Load(0, int2(0, 1)));
  Out[2] = Mips.Gather(Smooth, 0.5);
  Out[3] = float4(Rows[uint2(1, 1)], Rows.SampleLevel(Smooth, float2(0.5, 1), 0), Samples.GetSamplePosition(1).x, Samples.Load(0, 1));
  float4 sizes;
  Mips.GetDimensions(1, sizes.x, sizes.y, sizes.z);
  Rows.GetDimensions(sizes.y, sizes.w);
  Out[4] = sizes;
  Out[5] = Mips.Load(int3(0, 0, 2));
  RWTexture2D<uint> counts = ResourceDescriptorHeap[3];
  counts[uint2(1, 0)] = 70000;
}
