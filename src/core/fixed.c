#include "core/fixed.h"

/* The compiler fills both tables, so they lie in flash. */
#define TIMES_4(entry, i) entry(i), entry((i) + 1), entry((i) + 2), entry((i) + 3)
#define TIMES_16(entry, i)                                                                         \
    TIMES_4(entry, i), TIMES_4(entry, (i) + 4), TIMES_4(entry, (i) + 8), TIMES_4(entry, (i) + 12)
#define TIMES_64(entry, i)                                                                         \
    TIMES_16(entry, i), TIMES_16(entry, (i) + 16), TIMES_16(entry, (i) + 32),                      \
        TIMES_16(entry, (i) + 48)
#define TIMES_256(entry)                                                                           \
    TIMES_64(entry, 0), TIMES_64(entry, 64), TIMES_64(entry, 128), TIMES_64(entry, 192)

#define LOG2(i)                                                                                    \
    (((i) > 1) + ((i) > 3) + ((i) > 7) + ((i) > 15) + ((i) > 31) + ((i) > 63) + ((i) > 127))
const uint8_t zoe_log2_table[256] = {TIMES_256(LOG2)};

/* Entry i is 65536 / (1 + i / 256). 32768 is taken off, so that it fits in 16 bits. */
#define RECIPROCAL(i) (((1L << 25) / (256 + (i)) + 1) / 2 - 32768)
const uint16_t zoe_reciprocal_table[257] = {TIMES_256(RECIPROCAL), RECIPROCAL(256)};

static int32_t saturate(int64_t value)
{
    return value > INT32_MAX ? INT32_MAX : value < -INT32_MAX ? -INT32_MAX : (int32_t)value;
}

int32_t zoe_scale_by_bits(int64_t value, int32_t bits)
{
    if (bits >= 0)
        return saturate(saturate(value) * ((int64_t)1 << zoe_int_min(bits, 31)));
    return saturate(((value >> zoe_int_min(-bits - 1, 62)) + 1) >> 1);
}

int32_t zoe_mul_div(int32_t a, int32_t b, int32_t c)
{
    return c ? saturate((int64_t)a * b / c) : 0;
}

/* An odd polynomial of degree 7 for sin(x * pi / 2), where x runs from -1 to 1. */
int32_t zoe_fixed_sin(uint32_t angle)
{
    const int32_t from_trough = (int32_t)((angle + 16384) & 65535);
    const int32_t x = 4 * (from_trough < 32768 ? from_trough - 16384 : 49152 - from_trough);
    const int32_t square = zoe_fixed_mul(x, x);
    int32_t sum = 5206 + zoe_fixed_mul(square, -284);
    sum = -42329 + zoe_fixed_mul(square, sum);
    sum = 102943 + zoe_fixed_mul(square, sum);
    return zoe_fixed_mul(x, sum);
}

int32_t zoe_fixed_cos(uint32_t angle)
{
    return zoe_fixed_sin(angle + 16384);
}

/* Finds the root one bit at a time, from the highest. */
static uint32_t square_root(uint32_t n)
{
    uint32_t root = 0;
    for (uint32_t bit = 1u << 15; bit; bit >>= 1)
        if ((root | bit) * (root | bit) <= n)
            root |= bit;
    return root;
}

int32_t zoe_fixed_length(const int32_t v[3])
{
    uint32_t sizes[3], sum = 0;
    for (int i = 0; i < 3; i++)
        sizes[i] = v[i] < 0 ? 0 - (uint32_t)v[i] : (uint32_t)v[i];
    const int32_t dropped = zoe_int_max(zoe_log2(sizes[0] | sizes[1] | sizes[2] | 1) - 14, 0);
    for (int i = 0; i < 3; i++)
        sum += (sizes[i] >> dropped) * (sizes[i] >> dropped);
    return zoe_scale_by_bits(square_root(sum), dropped);
}

ZOE_FIXED_INLINE int32_t dot(const int32_t a[3], int32_t x, int32_t y, int32_t z)
{
    const uint64_t sum = (uint64_t)((int64_t)a[0] * x) + (uint64_t)((int64_t)a[1] * y) +
                         (uint64_t)((int64_t)a[2] * z);
    return (int32_t)((sum + ZOE_FIXED_ONE / 2) >> 16);
}

void zoe_fixed_affine_mul(zoe_fixed_affine *c_from_a, const zoe_fixed_affine *c_from_b,
                          const zoe_fixed_affine *b_from_a)
{
    const int32_t(*b)[4] = b_from_a->rows;
    zoe_fixed_affine product;
    for (int row = 0; row < 3; row++) {
        const int32_t *a = c_from_b->rows[row];
        for (int column = 0; column < 4; column++)
            product.rows[row][column] = dot(a, b[0][column], b[1][column], b[2][column]);
        product.rows[row][3] = zoe_wrapping_add(product.rows[row][3], a[3]);
    }
    *c_from_a = product;
}

void zoe_fixed_affine_point(const zoe_fixed_affine *m, const int32_t point[3], int32_t result[3])
{
    for (int row = 0; row < 3; row++)
        result[row] =
            zoe_wrapping_add(dot(m->rows[row], point[0], point[1], point[2]), m->rows[row][3]);
}

void zoe_fixed_affine_unrotate(const zoe_fixed_affine *m, const int32_t v[3], int32_t result[3])
{
    for (int column = 0; column < 3; column++)
        result[column] = dot(v, m->rows[0][column], m->rows[1][column], m->rows[2][column]);
}
