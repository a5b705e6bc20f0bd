uint TapCount();
int Bias();
bool Tinted();
namespace Look { float3 Tint(); }

Texture2D<float3> Source;
Texture2D<float3> Mask;

[shader("pixel")]
float3 main(float4 at : SV_Position) : SV_Target {
  float3 sum = 0;
  for (uint tap = 0; tap < TapCount(); ++tap)
    sum += Source[int2(at.x + tap + Bias(), at.y)];
  if (Tinted())
    sum *= Look::Tint();
  else
    sum *= Mask[at.xy];
  return sum;
}
