namespace Terrain { Texture2D<float4> Map : register(t2); }
export float4 Ground(int2 at) { return Terrain::Map[at]; }
