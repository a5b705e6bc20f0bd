RWStructuredBuffer<uint> Results : register(u0);
StructuredBuffer<uint> Inputs : register(t0);
uint Filter(uint first, uint taps);

[shader("compute")] [numthreads(1, 1, 1)]
void main() { Results[0] = Filter(Inputs[0] % 8, 3) + Filter(1, 0); }
