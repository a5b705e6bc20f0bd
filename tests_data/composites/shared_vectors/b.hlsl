groupshared uint3 Tile[2][4];
export uint Exchange(uint slot, uint3 value) {
  Tile[1][slot] = value;
  Tile[0][3 - slot] = value.zxy;
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(Tile[1][slot].y, 5);
  return Tile[1][slot][value.x % 3] + Tile[0][3 - slot].z;
}
