float16_t Gain();
uint16_t Steps();

[shader("pixel")]
float main(float level : LEVEL) : SV_Target { return (float16_t)level * Gain() * Steps(); }
