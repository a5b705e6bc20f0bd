struct Pair { float x, y; };
void Scale(inout Pair scaled);
void Limit(inout Pair limited);

[shader("pixel")]
float2 main(float2 start : START) : SV_Target {
  Pair total = { start };
  Scale(total);
  Limit(total);
  total.y -= total.x;
  return float2(total.x, total.y);
}
