struct Pair { float x, y; };
export void Scale(inout Pair scaled) { scaled.x *= 3; }

export void Limit(inout Pair limited) {
  [branch] if (limited.x > 1) limited.x = sqrt(limited.x);
  limited.y += 5;
}
