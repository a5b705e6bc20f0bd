// A pixel shader with four slots. Each of the other files fills one, in four ways (-DVARIANT=0 to 3).
float3 Surface(float2 uv);
float3 Light(float3 normal);
float Shadow(float3 position);
float3 Fog(float3 colour, float3 position);

[shader("pixel")]
float4 main(float2 uv : TEXCOORD, float3 normal : NORMAL, float3 position : POSITION) : SV_Target {
  return float4(Fog(Surface(uv) * Light(normal) * Shadow(position), position), 1);
}
