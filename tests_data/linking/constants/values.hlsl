export uint TapCount() { return 3; }
export int Bias() { return -1; }
export bool Tinted() { return true; }
namespace Look { export float3 Tint() { return float3(1, 0.5, 0.25); } }
