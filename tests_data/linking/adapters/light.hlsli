struct Light { float3 colour; float weights[2]; };
