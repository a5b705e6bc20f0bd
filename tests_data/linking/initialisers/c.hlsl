// Calls into the library that holds `main`, and so needs its constructor too.
void Emit(uint value);

[shader("compute")]
[numthreads(1, 1, 1)]
void Other() { Emit(7); }
