RWStructuredBuffer<uint> Results : register(u0);
StructuredBuffer<uint> Inputs : register(t0);
struct Masks { bool2x3 lit; uint count; };
bool3x2 Flip(bool2x3 mask, inout Masks seen, uint row);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  uint bits = Inputs[0];
  bool2x3 mask = { bits & 1, bits & 2, bits & 4, bits & 8, bits & 16, bits & 32 };
  Masks seen = { !mask, 0 };
  bool3x2 flipped = Flip(mask, seen, Inputs[1] % 2);
  Results[0] = flipped[2][0] + 2 * flipped[0][1] + 4 * seen.lit[1][2] + 8 * seen.lit[0][1] + 16 * seen.count;
}
