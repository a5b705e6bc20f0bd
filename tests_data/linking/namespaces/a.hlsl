namespace Sky { Texture2D<float4> Map : register(t1); }
float4 Ground(int2 at);

[shader("pixel")]
float4 main(float4 at : SV_Position) : SV_Target { return Sky::Map[at.xy] + Ground(at.xy); }
