struct Item { float3 position; float radius; };
cbuffer Physics { Item Ground; Item Walls[2]; float Drag; };
StructuredBuffer<Item> Bodies;

export float4 Push(uint index) {
  return float4(Ground.position + Walls[index].position, Bodies[index].radius) * Drag;
}
