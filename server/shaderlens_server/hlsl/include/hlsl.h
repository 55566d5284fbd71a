// Stands in for Clang's own hlsl.h, which Debian and conda-forge leave out. It declares HLSL's types, and
// those intrinsics that are one of Clang's built-in functions, so the IR is what a whole Clang would give.
#pragma clang system_header

namespace hlsl {

#define SHADERLENS_ROWS(T, R) \
  typedef vector<T, R> T##R; \
  typedef matrix<T, R, 1> T##R##x1; \
  typedef matrix<T, R, 2> T##R##x2; \
  typedef matrix<T, R, 3> T##R##x3; \
  typedef matrix<T, R, 4> T##R##x4;
#define SHADERLENS_SHAPES(T) SHADERLENS_ROWS(T, 1) SHADERLENS_ROWS(T, 2) SHADERLENS_ROWS(T, 3) SHADERLENS_ROWS(T, 4)

typedef unsigned int uint, uint32_t, dword;
typedef int int32_t;
typedef unsigned long uint64_t;
typedef long int64_t;
typedef float float32_t;
typedef double float64_t;
SHADERLENS_SHAPES(bool) SHADERLENS_SHAPES(int) SHADERLENS_SHAPES(uint) SHADERLENS_SHAPES(half)
SHADERLENS_SHAPES(float) SHADERLENS_SHAPES(double) SHADERLENS_SHAPES(int32_t) SHADERLENS_SHAPES(uint32_t)
SHADERLENS_SHAPES(int64_t) SHADERLENS_SHAPES(uint64_t) SHADERLENS_SHAPES(float32_t) SHADERLENS_SHAPES(float64_t)

#ifdef __HLSL_ENABLE_16_BIT
typedef unsigned short uint16_t;
typedef short int16_t;
typedef half float16_t;
SHADERLENS_SHAPES(int16_t) SHADERLENS_SHAPES(uint16_t) SHADERLENS_SHAPES(float16_t)
#endif

// A shape declares one overload, for the scalar type S and the size N, which is empty for a scalar.
#define SHADERLENS_ONE(F, S, N) S##N F(S##N);
#define SHADERLENS_TWO(F, S, N) S##N F(S##N, S##N);
#define SHADERLENS_THREE(F, S, N) S##N F(S##N, S##N, S##N);
#define SHADERLENS_TEST(F, S, N) bool F(S##N);
#define SHADERLENS_TESTS(F, S, N) bool##N F(S##N);
#define SHADERLENS_SIGNS(F, S, N) int##N F(S##N);
#define SHADERLENS_PRODUCT(F, S, N) S F(S##N, S##N);
#define SHADERLENS_AT(F, S, N) S##N F(S##N, uint);

#define SHADERLENS_IS(B) __attribute__((clang_builtin_alias(__builtin_##B)))
#define SHADERLENS_WAVE(B) SHADERLENS_IS(hlsl_##B) __attribute__((convergent))
#define SHADERLENS_OF(S, SHAPE, F, IS) IS SHAPE(F, S, ) IS SHAPE(F, S, 2) IS SHAPE(F, S, 3) IS SHAPE(F, S, 4)
#define SHADERLENS_FLOATS(...) SHADERLENS_OF(half, __VA_ARGS__) SHADERLENS_OF(float, __VA_ARGS__)
#define SHADERLENS_SIGNED(...) SHADERLENS_OF(int, __VA_ARGS__) SHADERLENS_OF(int64_t, __VA_ARGS__)
#define SHADERLENS_UNSIGNED(...) SHADERLENS_OF(uint, __VA_ARGS__) SHADERLENS_OF(uint64_t, __VA_ARGS__)
#define SHADERLENS_REALS(...) SHADERLENS_FLOATS(__VA_ARGS__) SHADERLENS_OF(double, __VA_ARGS__)
#define SHADERLENS_NUMBERS(...) SHADERLENS_REALS(__VA_ARGS__) SHADERLENS_SIGNED(__VA_ARGS__) SHADERLENS_UNSIGNED(__VA_ARGS__)
#define SHADERLENS_MATH(F) SHADERLENS_FLOATS(SHADERLENS_ONE, F, SHADERLENS_IS(elementwise_##F))
#define SHADERLENS_OWN(F) SHADERLENS_FLOATS(SHADERLENS_ONE, F, SHADERLENS_IS(hlsl_elementwise_##F))

SHADERLENS_MATH(acos) SHADERLENS_MATH(asin) SHADERLENS_MATH(atan) SHADERLENS_MATH(ceil) SHADERLENS_MATH(cos)
SHADERLENS_MATH(cosh) SHADERLENS_MATH(exp) SHADERLENS_MATH(exp2) SHADERLENS_MATH(floor) SHADERLENS_MATH(log)
SHADERLENS_MATH(log10) SHADERLENS_MATH(log2) SHADERLENS_MATH(sin) SHADERLENS_MATH(sinh) SHADERLENS_MATH(sqrt)
SHADERLENS_MATH(tan) SHADERLENS_MATH(tanh) SHADERLENS_MATH(trunc)
SHADERLENS_OWN(degrees) SHADERLENS_OWN(frac) SHADERLENS_OWN(radians) SHADERLENS_OWN(rsqrt)
SHADERLENS_FLOATS(SHADERLENS_ONE, round, SHADERLENS_IS(elementwise_roundeven))
SHADERLENS_FLOATS(SHADERLENS_ONE, normalize, SHADERLENS_IS(hlsl_normalize))
SHADERLENS_FLOATS(SHADERLENS_TWO, atan2, SHADERLENS_IS(elementwise_atan2))
SHADERLENS_FLOATS(SHADERLENS_TWO, pow, SHADERLENS_IS(elementwise_pow))
SHADERLENS_FLOATS(SHADERLENS_TWO, step, SHADERLENS_IS(hlsl_step))
SHADERLENS_FLOATS(SHADERLENS_THREE, lerp, SHADERLENS_IS(hlsl_lerp))
SHADERLENS_FLOATS(SHADERLENS_TESTS, isinf, SHADERLENS_IS(hlsl_elementwise_isinf))
SHADERLENS_FLOATS(SHADERLENS_TESTS, isnan, SHADERLENS_IS(hlsl_elementwise_isnan))
SHADERLENS_FLOATS(SHADERLENS_PRODUCT, dot, SHADERLENS_IS(hlsl_dot))
SHADERLENS_SIGNED(SHADERLENS_PRODUCT, dot, SHADERLENS_IS(hlsl_dot))
SHADERLENS_UNSIGNED(SHADERLENS_PRODUCT, dot, SHADERLENS_IS(hlsl_dot))
SHADERLENS_REALS(SHADERLENS_ONE, rcp, SHADERLENS_IS(hlsl_elementwise_rcp))
SHADERLENS_REALS(SHADERLENS_ONE, saturate, SHADERLENS_IS(hlsl_elementwise_saturate))
SHADERLENS_REALS(SHADERLENS_ONE, abs, SHADERLENS_IS(elementwise_abs))
SHADERLENS_SIGNED(SHADERLENS_ONE, abs, SHADERLENS_IS(elementwise_abs))
SHADERLENS_UNSIGNED(SHADERLENS_ONE, reversebits, SHADERLENS_IS(elementwise_bitreverse))
SHADERLENS_NUMBERS(SHADERLENS_TWO, min, SHADERLENS_IS(elementwise_min))
SHADERLENS_NUMBERS(SHADERLENS_TWO, max, SHADERLENS_IS(elementwise_max))
SHADERLENS_NUMBERS(SHADERLENS_THREE, clamp, SHADERLENS_IS(hlsl_elementwise_clamp))
SHADERLENS_NUMBERS(SHADERLENS_THREE, mad, SHADERLENS_IS(hlsl_mad))
SHADERLENS_NUMBERS(SHADERLENS_SIGNS, sign, SHADERLENS_IS(hlsl_elementwise_sign))
SHADERLENS_NUMBERS(SHADERLENS_TEST, all, SHADERLENS_IS(hlsl_all))
SHADERLENS_NUMBERS(SHADERLENS_TEST, any, SHADERLENS_IS(hlsl_any))
SHADERLENS_OF(bool, SHADERLENS_TEST, all, SHADERLENS_IS(hlsl_all))
SHADERLENS_OF(bool, SHADERLENS_TEST, any, SHADERLENS_IS(hlsl_any))
SHADERLENS_IS(hlsl_crossf32) float3 cross(float3, float3);
SHADERLENS_IS(hlsl_resource_nonuniformindex) uint NonUniformResourceIndex(uint);

SHADERLENS_NUMBERS(SHADERLENS_ONE, WaveActiveSum, SHADERLENS_WAVE(wave_active_sum))
SHADERLENS_NUMBERS(SHADERLENS_ONE, WaveActiveMax, SHADERLENS_WAVE(wave_active_max))
SHADERLENS_NUMBERS(SHADERLENS_ONE, WaveActiveMin, SHADERLENS_WAVE(wave_active_min))
SHADERLENS_NUMBERS(SHADERLENS_AT, WaveReadLaneAt, SHADERLENS_WAVE(wave_read_lane_at))
SHADERLENS_WAVE(wave_active_all_true) bool WaveActiveAllTrue(bool);
SHADERLENS_WAVE(wave_active_any_true) bool WaveActiveAnyTrue(bool);
SHADERLENS_WAVE(wave_active_count_bits) uint WaveActiveCountBits(bool);
SHADERLENS_WAVE(wave_get_lane_count) uint WaveGetLaneCount();
SHADERLENS_WAVE(wave_get_lane_index) uint WaveGetLaneIndex();
SHADERLENS_WAVE(wave_is_first_lane) bool WaveIsFirstLane();
SHADERLENS_WAVE(group_memory_barrier_with_group_sync) void GroupMemoryBarrierWithGroupSync();

} // namespace hlsl
