struct Item { float3 colour; float power; };
cbuffer Lighting { Item Sun; Item Lamps[2]; float Gain; };
StructuredBuffer<Item> Lights;
float4 Push(uint index);

[shader("pixel")]
float4 main(uint index : INDEX) : SV_Target {
  return float4(Sun.colour + Lamps[index].colour, Lights[index].power) * Gain + Push(index);
}
