// Each function is valid here, and invalid with the arguments that entries.hlsl gives it.
Texture2D<float4> Layers[4];
SamplerState Point;
RWStructuredBuffer<uint> Queue;
groupshared float Tile[6000];

export float4 Layer(uint index) {
  return Layers[index].SampleLevel(Point, 0.5, 0);
}

export uint Bucket(uint key, uint count) {
  return key / count;
}

export void Drain(bool again) {
  do {
    Queue[0] += 1;
  } while (again);
}

export uint Pop() {
  return Queue.DecrementCounter();
}

export float Exchange(uint slot, float value) {
  Tile[slot] = value;
  GroupMemoryBarrierWithGroupSync();
  return Tile[slot ^ 1];
}

export float Slope(float value) {
  return ddx(value);
}
