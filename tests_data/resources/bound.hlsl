#ifdef MOVED
#define AT(first, firstSpace, moved, movedSpace) register(moved, movedSpace)
#else
#define AT(first, firstSpace, moved, movedSpace) register(first, firstSpace)
#endif

Texture2D<float> Tiles[2][3] : AT(t4, space0, t0, space2);
Texture2D<float> Decals[4] : AT(t0, space0, t7, space0);
StructuredBuffer<float> Bones[] : AT(t10, space0, t30, space1);
RWStructuredBuffer<float> Result : AT(u0, space0, u5, space0);
SamplerState Nearest : AT(s0, space0, s3, space4);
cbuffer View : AT(b0, space0, b2, space0) { float2 Corner; uint Rig; };

#ifdef ROOTED
[RootSignature("CBV(b0), StaticSampler(s0), DescriptorTable(UAV(u0, numDescriptors = 2), SRV(t0, numDescriptors = unbounded))")]
#endif
[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  float sum = Tiles[Rig & 1][NonUniformResourceIndex(id % 3)].SampleLevel(Nearest, Corner, 0);
  sum += Decals[Rig & 3][uint2(id, 0)] + Decals[2][uint2(0, id)];
  Result[id] = sum + Bones[(Rig & 7) + 2][id] + Bones[1][id];
}
