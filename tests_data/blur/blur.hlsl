// dxc -T lib_6_6 blur.hlsl -Fo blur.dxil
uint TapCount();
bool UseMask();
float3 Tint();

Texture2D<float4> Scene;
Texture2D<float> Mask;
SamplerState Linear;
cbuffer Blur { float2 Step; };

[shader("pixel")]
float4 main(float2 uv : TEXCOORD) : SV_Target {
  float3 sum = 0;
  for (uint i = 0; i < TapCount(); i++)
    sum += Scene.SampleLevel(Linear, uv + Step * i, 0).rgb;
  if (UseMask())
    sum *= Mask.SampleLevel(Linear, uv, 0);
  return float4(sum * Tint() / TapCount(), 1);
}
