SamplerState Linear;
Texture2D<float3> Albedo, Decal, Detail;
cbuffer Material { float3 tint; };

export float3 Surface(float2 uv) {
  float3 colour = tint;
  if (VARIANT > 0) colour *= Albedo.Sample(Linear, uv);
  if (VARIANT > 1) colour *= Detail.Sample(Linear, uv * 8);
  if (VARIANT > 2) colour += Decal.Sample(Linear, uv);
  return colour;
}
