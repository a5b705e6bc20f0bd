#include "light.hlsli"
export Light Brighten(Light light, uint which) {
  light.colour *= light.weights[which];
  return light;
}
