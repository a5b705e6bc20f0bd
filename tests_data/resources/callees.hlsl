Buffer<float> Layers[8] : register(t0);
cbuffer Curve { float4 before; float4 knots[4]; float4 after; };
struct Request { uint layer; uint texel; };

export float Pick(uint layer) { return Layers[layer & 7][0]; }
export float Serve(Request request) { return Layers[request.layer & 7][request.texel]; }
export uint Choose(uint seed) { return NonUniformResourceIndex(seed * 3 & 7); }
export float Either(uint side) {
  Buffer<float> pair[2] = {Layers[5], Layers[2]};
  return pair[side & 1][0];
}
export float Previous(uint i) { return knots[i - 1].x; }
