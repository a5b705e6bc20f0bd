// More than sixteen parameters, with pairs of one name in one register: the order of ties shows.
// dxc -T vs_6_0 shared_registers.hlsl -Fo shared_registers.dxil
struct Varyings {
    float4 position : SV_Position;
    float2 a : TEXCOORD0; float2 b : TEXCOORD1; float2 c : TEXCOORD2; float2 d : TEXCOORD3;
    float2 e : TEXCOORD4; float2 f : TEXCOORD5; float2 g : TEXCOORD6; float2 h : TEXCOORD7;
    float2 i : TEXCOORD8; float2 j : TEXCOORD9; float2 k : TEXCOORD10; float2 l : TEXCOORD11;
    float m : TEXCOORD12; float n : TEXCOORD13; float o : TEXCOORD14; float p : TEXCOORD15;
    float q[6] : WEIGHT0;
    float r[6] : WEIGHT6;
    float2 s[5] : WEIGHT12;
};

Varyings main(float4 position : POSITION) {
    Varyings result = (Varyings)0;
    result.position = position;
    return result;
}
