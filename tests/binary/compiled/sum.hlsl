RWByteAddressBuffer Totals : register(u0);
tbuffer Scales : register(t0) { double scale; };
groupshared uint partial[8];
static const float weights[3] = { 0.25, 1e30, -3.3 };

uint folded(uint value) { return value ^ (value >> 3); }

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint earlier;
  partial[thread] = folded(thread);
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(partial[2], thread);
  InterlockedCompareExchange(partial[0], 1, thread, earlier);
  half low = (half)weights[thread % 3] * 1.5h;
  Totals.Store(thread * 4, (uint)(scale * low) + (uint)((uint64_t)earlier * 5000000000));
}
