#include "light.hlsli"
Light Brighten(Light light, uint which);

[shader("pixel")]
float4 main(float4 input : COLOR, nointerpolation uint which : WHICH) : SV_Target {
  Light light = {input.rgb, input.a, 2};
  light = Brighten(light, which & 1);
  return float4(light.colour, light.weights[1]);
}
