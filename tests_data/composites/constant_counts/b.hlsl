#ifndef WHOLE
StructuredBuffer<uint> Inputs : register(t0);
#endif
export uint Filter(uint first, uint taps) {
  uint samples[4] = { 1, 1, 1, 1 };
  for (uint i = 0; i < taps; i++) samples[i] = Inputs[first + i];
  return samples[0] + 2 * samples[1] + 3 * samples[2] + 4 * samples[3];
}
