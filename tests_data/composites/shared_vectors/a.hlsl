RWStructuredBuffer<uint> Results : register(u0);
StructuredBuffer<uint> Inputs : register(t0);
uint Exchange(uint slot, uint3 value);

[shader("compute")] [numthreads(1, 1, 1)]
void main() { Results[0] = Exchange(Inputs[0] % 4, uint3(Inputs[1], Inputs[2], 7)); }
