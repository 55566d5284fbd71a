// dxc -T ps_6_6 shade.hlsl -Fc shade.ll
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target {
  float slope = ddx_fine(uv.x * uv.x);
  return float4(slope, WaveActiveSum(1), IsHelperLane(), 1);
}
