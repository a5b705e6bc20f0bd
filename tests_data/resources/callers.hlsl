Buffer<float> Layers[8] : register(t0);
RWBuffer<float> Result : register(u0);
cbuffer Settings { uint Chosen; };
struct Request { uint layer; uint texel; };

float Pick(uint layer);
float Serve(Request request);
uint Choose(uint seed);
float Either(uint side);
float Previous(uint i);

#define ENTRY(name) \
  [shader("compute")] [numthreads(4, 1, 1)] void name(uint id : SV_DispatchThreadID, uint group : SV_GroupID)

ENTRY(PerThread) { Result[id] = Pick(NonUniformResourceIndex(id)); }
ENTRY(PerGroup) { Result[id] = Pick(group + 1); }
ENTRY(FromConstants) { Result[id] = Pick(Chosen); }
ENTRY(FirstLane) { Result[id] = Pick(WaveReadLaneFirst(id)); }
ENTRY(InLoop) {
  [loop] for (uint i = 0; i < Chosen; ++i)
    Result[id + i] = Pick(i);
}
ENTRY(InStruct) {
  Request request = {NonUniformResourceIndex(id), 1};
  Result[id] = Serve(request);
}
ENTRY(Returned) { Result[id] = Layers[Choose(id)][0]; }
ENTRY(ThroughLocalArray) { Result[id] = Either(NonUniformResourceIndex(id)); }
ENTRY(Unmarked) { Result[id] = Layers[id & 7][0]; }
ENTRY(Spline) { Result[id] = Previous(id); }
