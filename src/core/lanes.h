/* Several numbers at once: the only file that knows an instruction set.
 * A kernel works on zoe_floats and zoe_ints with C's own operators; a comparison gives all ones or
 * all zeros in each lane. Everything here is exact or correctly rounded, with no estimates and no
 * fused multiply-add, so every set gives the same bits. See core/simd.h for how kernels are built.
 */
#ifndef ZOE_CORE_LANES_H
#define ZOE_CORE_LANES_H

#include "core/simd.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#if defined(ZOE_FOR_avx2)
#include <immintrin.h>
#define ZOE_LANES 8
#define ZOE_WIDE(name) name##_avx2
#elif defined(ZOE_FOR_sse2)
#include <emmintrin.h>
#define ZOE_LANES 4
#define ZOE_WIDE(name) name##_sse2
#elif defined(ZOE_FOR_neon)
#include <arm_neon.h>
#define ZOE_LANES 4
#define ZOE_WIDE(name) name##_neon
#elif defined(ZOE_FOR_wasm)
#include <wasm_simd128.h>
#define ZOE_LANES 4
#define ZOE_WIDE(name) name##_wasm
#else
#define ZOE_LANES 1
#define ZOE_WIDE(name) name##_scalar
#endif

/* Kernels count on inlining to fix their switches. With a sanitizer's checks in every copy, that
 * would take minutes to compile. */
#ifdef ZOE_SANITIZED
#define ZOE_INLINE static inline
#else
#define ZOE_INLINE static inline __attribute__((always_inline))
#endif

/* Before a loop of a few turns over an array of lanes, which then stays in registers. */
#define ZOE_UNROLL _Pragma("GCC unroll 16")

/* Between storing lanes and reading them one by one. The compiler would pull each out of its
 * register instead, which takes a vector unit where a load does not. */
#if defined(ZOE_FOR_avx2) || defined(ZOE_FOR_sse2)
#define ZOE_KEEP_IN_MEMORY(object) __asm__("" : "+m"(object))
#else
#define ZOE_KEEP_IN_MEMORY(object) (void)0
#endif

/* Makes the compiler compute lanes at this point. It would put the work off until they are used,
 * and run out of registers for the operands. */
#if defined(ZOE_FOR_avx2) || defined(ZOE_FOR_sse2)
#define ZOE_COMPUTE_NOW(lanes) __asm__ volatile("" : "+x"(lanes))
#define ZOE_COMPUTE_POINTER_NOW(pointer) __asm__("" : "+r"(pointer))
#else
#define ZOE_COMPUTE_POINTER_NOW(pointer) (void)0
#define ZOE_COMPUTE_NOW(lanes) (void)0
#endif

typedef float zoe_floats __attribute__((vector_size(4 * ZOE_LANES)));
typedef int32_t zoe_ints __attribute__((vector_size(4 * ZOE_LANES)));
typedef uint32_t zoe_words __attribute__((vector_size(4 * ZOE_LANES)));  /* wraps on overflow */
typedef uint16_t zoe_halves __attribute__((vector_size(4 * ZOE_LANES))); /* two to a lane */
typedef int16_t zoe_shorts __attribute__((vector_size(4 * ZOE_LANES)));

/* ---- Making lanes. Memory need not be aligned. ---- */

ZOE_INLINE zoe_floats zoe_splat(float value)
{
    return value - (zoe_floats){0};
}

ZOE_INLINE zoe_ints zoe_splat_int(int32_t value)
{
    return value + (zoe_ints){0};
}

ZOE_INLINE zoe_words zoe_splat_word(uint32_t word)
{
    return word + (zoe_words){0};
}

ZOE_INLINE zoe_floats zoe_load(const float *from)
{
    zoe_floats lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

ZOE_INLINE void zoe_store(float *to, zoe_floats lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

ZOE_INLINE zoe_words zoe_load_words(const void *from)
{
    zoe_words lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

ZOE_INLINE zoe_ints zoe_load_ints(const int32_t *from)
{
    return (zoe_ints)zoe_load_words(from);
}

ZOE_INLINE void zoe_store_words(void *to, zoe_words lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

/* 0, 1, 2, ... */
ZOE_INLINE zoe_ints zoe_lane_numbers(void)
{
    static const int32_t numbers[ZOE_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return (zoe_ints)zoe_load_words(numbers);
}

ZOE_INLINE zoe_ints zoe_load_u16(const uint16_t *from)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_ints)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from));
#elif defined(ZOE_FOR_sse2)
    return (zoe_ints)_mm_unpacklo_epi16(_mm_loadl_epi64((const void *)from), _mm_setzero_si128());
#else
    uint16_t __attribute__((vector_size(2 * ZOE_LANES))) narrow;
    memcpy(&narrow, from, sizeof narrow);
    return __builtin_convertvector(narrow, zoe_ints);
#endif
}

ZOE_INLINE zoe_ints zoe_load_u8(const uint8_t *from)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
#elif defined(ZOE_FOR_sse2)
    int32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    const __m128i zero = _mm_setzero_si128();
    return (zoe_ints)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(bytes), zero), zero);
#else
    uint8_t __attribute__((vector_size(ZOE_LANES))) narrow;
    memcpy(&narrow, from, sizeof narrow);
    return __builtin_convertvector(narrow, zoe_ints);
#endif
}

/* ---- Masks ---- */

/* Bit i is the sign of lane i. */
ZOE_INLINE uint32_t zoe_sign_bits(zoe_ints lanes)
{
#if defined(ZOE_FOR_avx2)
    return (uint32_t)_mm256_movemask_ps((__m256)lanes);
#elif defined(ZOE_FOR_sse2)
    return (uint32_t)_mm_movemask_ps((__m128)lanes);
#elif defined(ZOE_FOR_neon)
    return vaddvq_u32((uint32x4_t)((lanes >> 31) & (zoe_ints){1, 2, 4, 8}));
#elif defined(ZOE_FOR_wasm)
    return wasm_i32x4_bitmask((v128_t)lanes);
#else
    return (uint32_t)lanes[0] >> 31;
#endif
}

/* Each lane of the mask is all ones or all zeros. */
ZOE_INLINE zoe_ints zoe_select_ints(zoe_ints mask, zoe_ints yes, zoe_ints no)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_ints)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
#else
    return (mask & yes) | (~mask & no);
#endif
}

ZOE_INLINE zoe_words zoe_select_words(zoe_ints mask, zoe_words yes, zoe_words no)
{
    return (zoe_words)zoe_select_ints(mask, (zoe_ints)yes, (zoe_ints)no);
}

ZOE_INLINE zoe_floats zoe_select(zoe_ints mask, zoe_floats yes, zoe_floats no)
{
    return (zoe_floats)zoe_select_ints(mask, (zoe_ints)yes, (zoe_ints)no);
}

/* ---- Arithmetic ---- */

/* Both give `b` where either is NaN. */
ZOE_INLINE zoe_floats zoe_lanes_min(zoe_floats a, zoe_floats b)
{
#if defined(ZOE_FOR_avx2)
    return _mm256_min_ps(a, b);
#elif defined(ZOE_FOR_sse2)
    return _mm_min_ps(a, b);
#else
    return zoe_select(a < b, a, b);
#endif
}

ZOE_INLINE zoe_floats zoe_lanes_max(zoe_floats a, zoe_floats b)
{
#if defined(ZOE_FOR_avx2)
    return _mm256_max_ps(a, b);
#elif defined(ZOE_FOR_sse2)
    return _mm_max_ps(a, b);
#else
    return zoe_select(a > b, a, b);
#endif
}

/* NaN becomes `low`. */
ZOE_INLINE zoe_floats zoe_lanes_clamp(zoe_floats value, float low, float high)
{
    return zoe_lanes_min(zoe_lanes_max(value, zoe_splat(low)), zoe_splat(high));
}

ZOE_INLINE zoe_ints zoe_ints_min(zoe_ints a, zoe_ints b)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return zoe_select_ints(a < b, a, b);
#endif
}

ZOE_INLINE zoe_ints zoe_ints_max(zoe_ints a, zoe_ints b)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return zoe_select_ints(a > b, a, b);
#endif
}

ZOE_INLINE zoe_ints zoe_ints_clamp(zoe_ints value, int32_t low, int32_t high)
{
    return zoe_ints_min(zoe_ints_max(value, zoe_splat_int(low)), zoe_splat_int(high));
}

/* These three read each half as a signed number. */
ZOE_INLINE zoe_halves zoe_halves_min(zoe_halves a, zoe_halves b)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_halves)_mm256_min_epi16((__m256i)a, (__m256i)b);
#elif defined(ZOE_FOR_sse2)
    return (zoe_halves)_mm_min_epi16((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (zoe_halves)((zoe_shorts)a < (zoe_shorts)b));
#endif
}

ZOE_INLINE zoe_halves zoe_halves_max(zoe_halves a, zoe_halves b)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_halves)_mm256_max_epi16((__m256i)a, (__m256i)b);
#elif defined(ZOE_FOR_sse2)
    return (zoe_halves)_mm_max_epi16((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (zoe_halves)((zoe_shorts)a > (zoe_shorts)b));
#endif
}

ZOE_INLINE zoe_halves zoe_halves_clamp(zoe_halves value, uint16_t high)
{
#if ZOE_LANES == 1
    const zoe_shorts halves = (zoe_shorts)value;
    const int32_t low = halves[0] < 0 ? 0 : halves[0], top = halves[1] < 0 ? 0 : halves[1];
    return (zoe_halves){(uint16_t)(low < high ? low : high), (uint16_t)(top < high ? top : high)};
#else
    return zoe_halves_min(zoe_halves_max(value, (zoe_halves){0}), (zoe_halves){0} + high);
#endif
}

ZOE_INLINE zoe_floats zoe_lanes_abs(zoe_floats value)
{
    return (zoe_floats)((zoe_ints)value & INT32_MAX);
}

ZOE_INLINE zoe_floats zoe_lanes_sqrt(zoe_floats value)
{
#if defined(ZOE_FOR_avx2)
    return _mm256_sqrt_ps(value);
#elif defined(ZOE_FOR_sse2)
    return _mm_sqrt_ps(value);
#elif defined(ZOE_FOR_neon)
    return (zoe_floats)vsqrtq_f32((float32x4_t)value);
#elif defined(ZOE_FOR_wasm)
    return (zoe_floats)wasm_f32x4_sqrt((v128_t)value);
#else
    return (zoe_floats){sqrtf(value[0])};
#endif
}

ZOE_INLINE zoe_floats zoe_to_floats(zoe_ints value)
{
    return __builtin_convertvector(value, zoe_floats);
}

/* Toward zero. NaN and values beyond an int32 give some number, which depends on the set. */
ZOE_INLINE zoe_ints zoe_truncate(zoe_floats value)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_ints)_mm256_cvttps_epi32(value);
#elif defined(ZOE_FOR_sse2)
    return (zoe_ints)_mm_cvttps_epi32(value);
#elif defined(ZOE_FOR_neon)
    return (zoe_ints)vcvtq_s32_f32((float32x4_t)value);
#elif defined(ZOE_FOR_wasm)
    return (zoe_ints)wasm_i32x4_trunc_sat_f32x4((v128_t)value);
#else
    return (zoe_ints){fabsf(value[0]) < 0x1p31f ? (int32_t)value[0] : INT32_MIN};
#endif
}

/* To the nearest, for values within 2^22: the addition pushes the fraction off the mantissa. */
ZOE_INLINE zoe_ints zoe_round(zoe_floats value)
{
    return (zoe_ints)((zoe_words)(value + 0x1.8p23f) - (zoe_words)zoe_splat(0x1.8p23f));
}

ZOE_INLINE zoe_ints zoe_floor(zoe_floats value)
{
    const zoe_ints whole = zoe_truncate(value);
    return (zoe_ints)((zoe_words)whole + (zoe_words)(zoe_to_floats(whole) > value));
}

/* Each lane holds two signed 16-bit numbers: low times low, plus high times high. It is one
 * instruction even on SSE2, where a 32-bit multiply is six. */
ZOE_INLINE zoe_ints zoe_dot_halves(zoe_ints a, zoe_ints b)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(ZOE_FOR_sse2)
    return (zoe_ints)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif defined(ZOE_FOR_wasm)
    return (zoe_ints)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    const zoe_ints low =
        ((zoe_ints)((zoe_words)a << 16) >> 16) * ((zoe_ints)((zoe_words)b << 16) >> 16);
    return (zoe_ints)((zoe_words)low + (zoe_words)((a >> 16) * (b >> 16)));
#endif
}

/* a * b, where both are from 0 to 32767. */
ZOE_INLINE zoe_ints zoe_small_mul(zoe_ints a, zoe_ints b)
{
#if defined(ZOE_FOR_avx2) || defined(ZOE_FOR_sse2)
    return zoe_dot_halves(a, b);
#else
    return a * b;
#endif
}

/* Each byte's mean, rounded up. */
ZOE_INLINE zoe_words zoe_bytes_mean(zoe_words a, zoe_words b)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_words)_mm256_avg_epu8((__m256i)a, (__m256i)b);
#elif defined(ZOE_FOR_sse2)
    return (zoe_words)_mm_avg_epu8((__m128i)a, (__m128i)b);
#else
    return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f);
#endif
}

/* Adds or subtracts each byte, and stops at 255 or at 0. */
ZOE_INLINE zoe_words zoe_bytes_add(zoe_words a, zoe_words b)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_words)_mm256_adds_epu8((__m256i)a, (__m256i)b);
#elif defined(ZOE_FOR_sse2)
    return (zoe_words)_mm_adds_epu8((__m128i)a, (__m128i)b);
#elif defined(ZOE_FOR_neon)
    return (zoe_words)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
#elif defined(ZOE_FOR_wasm)
    return (zoe_words)wasm_u8x16_add_sat((v128_t)a, (v128_t)b);
#else
    const zoe_words low = (a & 0x7f7f7f7f) + (b & 0x7f7f7f7f);
    const zoe_words carries = ((a & b) | ((a | b) & low)) >> 7 & 0x01010101;
    return (low ^ ((a ^ b) & 0x80808080)) | carries * 255;
#endif
}

ZOE_INLINE zoe_words zoe_bytes_subtract(zoe_words a, zoe_words b)
{
#if defined(ZOE_FOR_avx2)
    return (zoe_words)_mm256_subs_epu8((__m256i)a, (__m256i)b);
#elif defined(ZOE_FOR_sse2)
    return (zoe_words)_mm_subs_epu8((__m128i)a, (__m128i)b);
#else
    return ~zoe_bytes_add(~a, b);
#endif
}

/* ---- Moving data between lanes and records ---- */

/* The table may hold floats too. */
ZOE_INLINE uint32_t zoe_word_at(const uint32_t *table, uint32_t at)
{
    uint32_t word;
    memcpy(&word, table + at, sizeof word);
    return word;
}

/* tables[0][at[0]], tables[1][at[1]], ... The AVX2 gather instruction is microcoded on many
 * processors, and slower than this. */
ZOE_INLINE zoe_words zoe_gather_from(const uint32_t *const tables[ZOE_LANES],
                                     const uint32_t at[ZOE_LANES])
{
#if defined(ZOE_FOR_avx2)
    __m256i each[8];
    ZOE_UNROLL
    for (int i = 0; i < 8; i++)
        each[i] = _mm256_set1_epi32((int)zoe_word_at(tables[i], at[i]));
    const __m256i low = _mm256_blend_epi32(_mm256_blend_epi32(each[0], each[1], 0x02),
                                           _mm256_blend_epi32(each[2], each[3], 0x08), 0x0c);
    const __m256i high = _mm256_blend_epi32(_mm256_blend_epi32(each[4], each[5], 0x20),
                                            _mm256_blend_epi32(each[6], each[7], 0x80), 0xc0);
    return (zoe_words)_mm256_blend_epi32(low, high, 0xf0);
#elif ZOE_LANES == 4
    return (zoe_words){zoe_word_at(tables[0], at[0]), zoe_word_at(tables[1], at[1]),
                       zoe_word_at(tables[2], at[2]), zoe_word_at(tables[3], at[3])};
#else
    return (zoe_words){zoe_word_at(tables[0], at[0])};
#endif
}

/* The same with one table. */
ZOE_INLINE zoe_words zoe_gather_at(const uint32_t *table, const uint32_t at[ZOE_LANES])
{
    const uint32_t *tables[ZOE_LANES];
    ZOE_UNROLL
    for (int i = 0; i < ZOE_LANES; i++)
        tables[i] = table;
    return zoe_gather_from(tables, at);
}

/* The same for table[at[i]] and table[at[i] + 1], with one load for both. */
ZOE_INLINE void zoe_gather_pairs_at(const uint32_t *table, const uint32_t at[ZOE_LANES],
                                    zoe_words pairs[2])
{
#if defined(ZOE_FOR_avx2)
    __m256 halves[2];
    ZOE_UNROLL
    for (int half = 0; half < 2; half++) {
        __m256i each[4];
        ZOE_UNROLL
        for (int i = 0; i < 4; i++)
            each[i] = _mm256_broadcastq_epi64(
                _mm_loadl_epi64((const void *)(table + at[2 * half + i % 2 + i / 2 * 4])));
        halves[half] = (__m256)_mm256_blend_epi32(_mm256_blend_epi32(each[0], each[1], 0x0c),
                                                  _mm256_blend_epi32(each[2], each[3], 0xc0), 0xf0);
    }
    pairs[0] = (zoe_words)_mm256_shuffle_ps(halves[0], halves[1], 0x88);
    pairs[1] = (zoe_words)_mm256_shuffle_ps(halves[0], halves[1], 0xdd);
#else
    pairs[0] = zoe_gather_at(table, at);
    pairs[1] = zoe_gather_at(table + 1, at);
#endif
}

ZOE_INLINE zoe_words zoe_gather(const uint32_t *table, zoe_ints at)
{
    uint32_t places[ZOE_LANES];
    zoe_store_words(places, (zoe_words)at);
    ZOE_KEEP_IN_MEMORY(places);
    return zoe_gather_at(table, places);
}

/* The same, where table[0] to table[15] may be read and `at` lies among them. */
#define ZOE_NEAR_GATHER 16
ZOE_INLINE zoe_words zoe_gather_near(const uint32_t *table, zoe_ints at)
{
#if defined(ZOE_FOR_avx2)
    const __m256i low = _mm256_permutevar8x32_epi32((__m256i)zoe_load_words(table), (__m256i)at);
    const __m256i high =
        _mm256_permutevar8x32_epi32((__m256i)zoe_load_words(table + 8), (__m256i)at);
    return zoe_select_words(at > 7, (zoe_words)high, (zoe_words)low);
#else
    return zoe_gather(table, at);
#endif
}

/* The same, where the table has just ZOE_LANES numbers. */
ZOE_INLINE zoe_floats zoe_pick(const float table[ZOE_LANES], zoe_ints at)
{
#if defined(ZOE_FOR_avx2)
    return _mm256_permutevar8x32_ps(zoe_load(table), (__m256i)at);
#elif defined(ZOE_FOR_neon)
    return (zoe_floats)vqtbl1q_u8((uint8x16_t)zoe_load(table),
                                  (uint8x16_t)(at * 0x04040404 + 0x03020100));
#elif defined(ZOE_FOR_wasm)
    return (zoe_floats)wasm_i8x16_swizzle((v128_t)zoe_load(table),
                                          (v128_t)(at * 0x04040404 + 0x03020100));
#elif ZOE_LANES == 4
    return (zoe_floats){table[at[0]], table[at[1]], table[at[2]], table[at[3]]};
#else
    return (zoe_floats){table[at[0]]};
#endif
}

/* The numbers of the bits that are set in a byte, one in each hexadecimal digit. */
#define ZOE_DIGIT(byte, bit)                                                                       \
    (((byte) >> (bit)&1u) * (bit) << 4 * __builtin_popcount((byte) % (1u << (bit))))
#define ZOE_ORDER(b)                                                                               \
    ZOE_DIGIT(b, 1) | ZOE_DIGIT(b, 2) | ZOE_DIGIT(b, 3) | ZOE_DIGIT(b, 4) | ZOE_DIGIT(b, 5) |      \
        ZOE_DIGIT(b, 6) | ZOE_DIGIT(b, 7)
#define ZOE_ORDERS_4(b) ZOE_ORDER(b), ZOE_ORDER((b) + 1), ZOE_ORDER((b) + 2), ZOE_ORDER((b) + 3)
#define ZOE_ORDERS_16(b)                                                                           \
    ZOE_ORDERS_4(b), ZOE_ORDERS_4((b) + 4), ZOE_ORDERS_4((b) + 8), ZOE_ORDERS_4((b) + 12)
#define ZOE_ORDERS_64(b)                                                                           \
    ZOE_ORDERS_16(b), ZOE_ORDERS_16((b) + 16), ZOE_ORDERS_16((b) + 32), ZOE_ORDERS_16((b) + 48)

/* Stores the lanes whose bits are set, side by side, and returns how many. It may write all
 * ZOE_LANES places. There is no branch to mispredict. */
ZOE_INLINE uint32_t zoe_store_chosen(uint32_t *to, zoe_words lanes, uint32_t bits)
{
#if defined(ZOE_FOR_avx2)
    static const uint32_t orders[256] = {ZOE_ORDERS_64(0), ZOE_ORDERS_64(64), ZOE_ORDERS_64(128),
                                         ZOE_ORDERS_64(192)};
    const zoe_words order = orders[bits] >> 4 * (zoe_words)zoe_lane_numbers();
    zoe_store_words(to, (zoe_words)_mm256_permutevar8x32_epi32((__m256i)lanes, (__m256i)order));
    return (uint32_t)__builtin_popcount(bits);
#else
    uint32_t count = 0;
    ZOE_UNROLL
    for (int i = 0; i < ZOE_LANES; i++) {
        to[count] = lanes[i];
        count += bits >> i & 1;
    }
    return count;
#endif
}

ZOE_INLINE zoe_ints zoe_gather_u8(const uint8_t *table, zoe_ints at)
{
#if ZOE_LANES == 8
    return (zoe_ints){table[at[0]], table[at[1]], table[at[2]], table[at[3]],
                      table[at[4]], table[at[5]], table[at[6]], table[at[7]]};
#elif ZOE_LANES == 4
    return (zoe_ints){table[at[0]], table[at[1]], table[at[2]], table[at[3]]};
#else
    return (zoe_ints){table[at[0]]};
#endif
}

#if ZOE_LANES > 1
#if ZOE_LANES == 8
#define ZOE_SHUFFLE(a, b, i, j, k, l)                                                              \
    __builtin_shufflevector(a, b, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4)
#else
#define ZOE_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#endif

/* Swaps rows and columns within each group of four lanes. */
ZOE_INLINE void zoe_transpose(zoe_floats m[4])
{
    enum { B = ZOE_LANES }; /* the number of the second operand's first lane */
    const zoe_floats low01 = ZOE_SHUFFLE(m[0], m[1], 0, B, 1, B + 1);
    const zoe_floats low23 = ZOE_SHUFFLE(m[2], m[3], 0, B, 1, B + 1);
    const zoe_floats high01 = ZOE_SHUFFLE(m[0], m[1], 2, B + 2, 3, B + 3);
    const zoe_floats high23 = ZOE_SHUFFLE(m[2], m[3], 2, B + 2, 3, B + 3);
    m[0] = ZOE_SHUFFLE(low01, low23, 0, 1, B, B + 1);
    m[1] = ZOE_SHUFFLE(low01, low23, 2, 3, B + 2, B + 3);
    m[2] = ZOE_SHUFFLE(high01, high23, 0, 1, B, B + 1);
    m[3] = ZOE_SHUFFLE(high01, high23, 2, 3, B + 2, B + 3);
}
#endif

/* The first four lanes come from `low`. With eight lanes, the other four come from `high`. */
ZOE_INLINE zoe_floats zoe_load_fours(const void *low, const void *high)
{
#if defined(ZOE_FOR_avx2)
    return _mm256_loadu2_m128(high, low);
#else
    (void)high;
    return (zoe_floats)zoe_load_words(low);
#endif
}

/* The same with one source for both. */
ZOE_INLINE zoe_floats zoe_repeat_four(const void *from)
{
#if defined(ZOE_FOR_avx2)
    return _mm256_broadcast_ps(from);
#else
    return (zoe_floats)zoe_load_words(from);
#endif
}

ZOE_INLINE void zoe_store_fours(void *low, void *high, zoe_floats lanes)
{
#if defined(ZOE_FOR_avx2)
    _mm256_storeu2_m128(high, low, lanes);
#else
    (void)high;
    zoe_store_words(low, (zoe_words)lanes);
#endif
}

/* Reads a record of four 32-bit fields for each lane, `offset` bytes past its pointer. */
ZOE_INLINE void zoe_load_records(const void *const records[ZOE_LANES], size_t offset,
                                 zoe_floats fields[4])
{
    ZOE_UNROLL
    for (size_t i = 0; i < 4; i++) {
#if ZOE_LANES == 1
        fields[i] = (zoe_floats)zoe_load_words((const char *)records[0] + offset + 4 * i);
#else
        fields[i] = zoe_load_fours((const char *)records[i] + offset,
                                   (const char *)records[i + ZOE_LANES - 4] + offset);
#endif
    }
#if ZOE_LANES > 1
    zoe_transpose(fields);
#endif
}

/* Writes a record of four 32-bit fields for each lane, `stride` bytes apart. */
ZOE_INLINE void zoe_store_records(void *first, size_t stride, zoe_floats a, zoe_floats b,
                                  zoe_floats c, zoe_floats d)
{
    zoe_floats m[4] = {a, b, c, d};
#if ZOE_LANES == 1
    (void)stride;
    memcpy(first, m, sizeof m);
#else
    zoe_transpose(m);
    ZOE_UNROLL
    for (size_t i = 0; i < 4; i++)
        zoe_store_fours((char *)first + i * stride, (char *)first + (i + ZOE_LANES - 4) * stride,
                        m[i]);
#endif
}

#endif
