/* Fixed-point arithmetic, for processors with no floating point and no divide instruction.
 * A "16.16" number is an int32_t with 16 fraction bits. Every function gives the same result on
 * every machine, and a result that does not fit wraps around instead of being undefined. */
#ifndef ZOE_CORE_FIXED_H
#define ZOE_CORE_FIXED_H

#include <stdint.h>

#define ZOE_FIXED_ONE 65536
#define ZOE_FIXED_INLINE static inline __attribute__((always_inline))

ZOE_FIXED_INLINE int32_t zoe_int_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

ZOE_FIXED_INLINE int32_t zoe_int_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

ZOE_FIXED_INLINE int32_t zoe_int_clamp(int32_t value, int32_t low, int32_t high)
{
    return zoe_int_min(zoe_int_max(value, low), high);
}

ZOE_FIXED_INLINE int32_t zoe_wrapping_add(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

ZOE_FIXED_INLINE int32_t zoe_wrapping_mul(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a * (uint32_t)b);
}

ZOE_FIXED_INLINE int32_t zoe_fixed_mul(int32_t a, int32_t b)
{
    return (int32_t)(((int64_t)a * b + ZOE_FIXED_ONE / 2) >> 16);
}

extern const uint8_t zoe_log2_table[256];
extern const uint16_t zoe_reciprocal_table[257];

/* Returns the position of the highest set bit. `n` must not be zero. */
ZOE_FIXED_INLINE int32_t zoe_log2(uint32_t n)
{
#if defined(__arm__) && !defined(__ARM_FEATURE_CLZ)
    if (n < 1u << 8)
        return zoe_log2_table[n];
    if (n < 1u << 16)
        return 8 + zoe_log2_table[n >> 8];
    return n < 1u << 24 ? 16 + zoe_log2_table[n >> 16] : 24 + zoe_log2_table[n >> 24];
#else
    return 31 - __builtin_clz(n);
#endif
}

/* 1 / n = mantissa / 2^(16 + log2). The mantissa is from 2^15 to 2^16, and right to within 3. */
typedef struct zoe_reciprocal {
    int32_t mantissa, log2;
} zoe_reciprocal;

/* Interpolates a table with the 16 bits below the highest set bit. `n` must not be zero. */
ZOE_FIXED_INLINE zoe_reciprocal zoe_reciprocal_of(uint32_t n)
{
    const int32_t log2 = zoe_log2(n);
    const uint32_t fraction = n << (31 - log2) << 1;
    const uint16_t *pair = zoe_reciprocal_table + (fraction >> 24);
    const int32_t between = (int32_t)(fraction << 8 >> 24);
    return (zoe_reciprocal){32768 + pair[0] - ((pair[0] - pair[1]) * between >> 8), log2};
}

/* Returns the quotient in 16.16. The size of the numerator must be less than 2^15. */
ZOE_FIXED_INLINE int32_t zoe_divide(int32_t numerator, zoe_reciprocal by)
{
    return zoe_wrapping_mul(numerator, by.mantissa) >> by.log2;
}

/* Returns value * 2^bits, limited to the range of an int32_t. `bits` may be negative. */
int32_t zoe_scale_by_bits(int64_t value, int32_t bits);

/* Returns a * b / c, limited in the same way. It gives 0 if c is 0. */
int32_t zoe_mul_div(int32_t a, int32_t b, int32_t c);

/* The results are in 16.16. A whole turn is 65536. */
int32_t zoe_fixed_sin(uint32_t angle);
int32_t zoe_fixed_cos(uint32_t angle);

/* The length has the unit of the components, and about 14 significant bits. */
int32_t zoe_fixed_length(const int32_t v[3]);

/* The top three rows of a 16.16 matrix for column vectors. The last column is the position. */
typedef struct zoe_fixed_affine {
    int32_t rows[3][4];
} zoe_fixed_affine;

/* The result may be one of the inputs. */
void zoe_fixed_affine_mul(zoe_fixed_affine *c_from_a, const zoe_fixed_affine *c_from_b,
                          const zoe_fixed_affine *b_from_a);
void zoe_fixed_affine_point(const zoe_fixed_affine *m, const int32_t point[3], int32_t result[3]);

/* Multiplies by the transpose, which for a rotation is the inverse. */
void zoe_fixed_affine_unrotate(const zoe_fixed_affine *m, const int32_t v[3], int32_t result[3]);

#endif
