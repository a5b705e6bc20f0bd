SamplerState Linear;
SamplerComparisonState Compare;
Texture2D<float> Clouds, ShadowMap;

export float Shadow(float3 position) {
  float lit = 1;
  if (VARIANT & 1) lit *= ShadowMap.SampleCmpLevelZero(Compare, position.xy, position.z);
  if (VARIANT & 2) lit *= Clouds.Sample(Linear, position.xz);
  return lit;
}
