RWStructuredBuffer<uint> Results : register(u0);
StructuredBuffer<uint> Inputs : register(t0);
void Accumulate(inout vector<uint, 6> total, inout uint count, uint2x3 weights, uint times);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  vector<uint, 6> total = Inputs[0];
  uint count = 0;
  if (Inputs[1] & 1) Accumulate(total, count, uint2x3(1, 2, 3, 4, 5, Inputs[2]), Inputs[3] % 4);
  total *= total;
  Results[0] = total[0] + total[Inputs[4] % 6] + count;
}
