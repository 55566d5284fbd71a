// dxc -T vs_6_0 -E vertex quad.hlsl -Fc quad.vs.ll
// dxc -T ps_6_1 -E pixel quad.hlsl -Fc quad.ps.ll
struct Corner {
  float4 position : SV_Position;
  float2 uv : TEXCOORD;
  nointerpolation int first : FIRST;
};

Texture2D<float> Picture : register(t0);
SamplerState Smooth : register(s0);

Corner vertex(float4 position : POSITION, float2 uv : TEXCOORD, uint number : SV_VertexID) {
  Corner corner = {position, uv, -int(number)};
  return corner;
}

float4 pixel(Corner corner) : SV_Target {
  float texel = Picture.Sample(Smooth, corner.uv);
  if (texel > 100)
    discard;
  return float4(texel, ddx(corner.uv.x), EvaluateAttributeSnapped(corner.uv, int2(-8, 0)).x, corner.first);
}
