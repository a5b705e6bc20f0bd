export void Accumulate(inout vector<uint, 6> total, inout uint count, uint2x3 weights, uint times) {
  for (uint i = 0; i < times; i++) {
    total += weights[i % 2][2];
    total[1] ^= i;
    count++;
  }
}
