SamplerState Linear;
Texture3D<float3> FogVolume;
cbuffer Atmosphere { float3 haze; float density; };

export float3 Fog(float3 colour, float3 position) {
  if (VARIANT & 1) colour = lerp(haze, colour, exp2(-density * position.z));
  if (VARIANT & 2) colour += FogVolume.Sample(Linear, position);
  return colour;
}
