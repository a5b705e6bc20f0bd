#ifndef WHOLE
struct Masks { bool2x3 lit; uint count; };
#endif
export bool3x2 Flip(bool2x3 mask, inout Masks seen, uint row) {
  seen.lit[row][2] = mask[1][0];
  seen.count += mask[row][1];
  return transpose(mask);
}
