export float Dim(float level) { return level * 0.25; }
export float Halve(float level) { return (float16_t)level * float16_t(0.5); }
