SamplerState Linear;
TextureCube<float3> Environment;
cbuffer Lighting { float3 sun; };

export float3 Light(float3 normal) {
  float3 light = 0.1;
  if (VARIANT & 1) light += saturate(dot(normal, sun));
  if (VARIANT & 2) light += Environment.Sample(Linear, normal);
  return light;
}
