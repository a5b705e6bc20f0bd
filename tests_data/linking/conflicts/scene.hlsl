// One set of declarations. Each macro changes one detail, to make a library that disagrees.
#ifndef SPACE
#define SPACE space1
#endif
#ifndef SLOT
#define SLOT c1
#endif
#ifndef ORDER
#define ORDER column_major
#endif
#ifndef TEXEL
#define TEXEL float4
#endif
#ifndef RANGE
#define RANGE range
#endif
#ifndef COUNT
#define COUNT uint
#endif

struct Light { float3 colour; float RANGE; };
cbuffer View : register(b0) {
  COUNT LightCount : packoffset(c0);
  float Exposure : packoffset(SLOT);
  ORDER float4x4 Transform : packoffset(c4);
};
StructuredBuffer<Light> Lights : register(t0, SPACE);
Texture2D<TEXEL> Albedo;
#ifdef COMPARE
SamplerComparisonState Filter;
#define SAMPLE(at) Albedo.SampleCmpLevelZero(Filter, at, 0)
#else
SamplerState Filter;
#define SAMPLE(at) Albedo.SampleLevel(Filter, at, 0).x
#endif

static float Look(float4 at) {
  return SAMPLE(mul(Transform, at).xy) * Lights[LightCount].RANGE * Exposure;
}

#ifdef ENTRY
float Shade(float4 at);
[shader("pixel")]
float main(float4 at : POSITION) : SV_Target { return Look(at) + Shade(at.wzyx); }
#else
export float Shade(float4 at) { return Look(at); }
#endif
