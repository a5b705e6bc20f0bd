// dxc -T lib_6_6 settings.hlsl -Fo settings.dxil
export uint TapCount() { return 3; }
export bool UseMask() { return false; }
export float3 Tint() { return float3(1, 0.5, 0.25); }
