float4 Layer(uint index);
uint Bucket(uint key, uint count);
void Drain(bool again);
uint Pop();
float Exchange(uint slot, float value);
float Slope(float value);

RWStructuredBuffer<uint> Queue;
RWBuffer<float4> Result;
groupshared float Cache[3000];

#define ENTRY(name) [shader("compute")] [numthreads(3, 1, 1)] void name(uint id : SV_GroupIndex)

ENTRY(Valid) { Result[id] = Layer(3) + Bucket(id, 3) + Exchange(id, Pop()); Drain(false); }
ENTRY(PastTheEnd) { Result[id] = Layer(4); }
ENTRY(ByZero) { Result[id] = Bucket(id, 0); }
ENTRY(Endless) { Drain(true); }
ENTRY(BothWays) { Result[Queue.IncrementCounter()] = Pop(); }
ENTRY(TooMuch) { Cache[id] = id; Result[id] = Exchange(id, Cache[id + 1]); }
ENTRY(NoQuads) { Result[id] = Slope(id); }
