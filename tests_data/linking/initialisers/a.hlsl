RWByteAddressBuffer Counts : register(u0);
static uint Draw() { uint old; Counts.InterlockedAdd(0, 1, old); return old; }
static uint slot = Draw();
uint Ticket();

export void Emit(uint value) { Counts.Store(16 + 4 * slot++, value); }

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  Emit(Ticket());
  Emit(Ticket());
}
