/* FLIP's work on each pixel. The constants are those of the paper. Its opponent space, YCxCz, is
 * used here without its scales and offset, which linear filters do not change. */
#include "core/lanes.h"
#include "core/maths.h"
#include "measure/flip.h"

#include <stdlib.h>

#define COLOR_EXPONENT 0.7f
#define LARGEST_COLOR_ERROR 41.2761f /* between green and blue, after that exponent */
#define KNEE (0.4f * LARGEST_COLOR_ERROR)
#define ERROR_AT_KNEE 0.95f
#define JUST_NOTICEABLE 2.3f /* a colour distance (Mahy, Van Eycken and Oosterlinck, 1994) */
#define NEGLIGIBLE 1e-3f     /* as a colour distance; below it, rounding would show as an error */

#define BLOCK ((int32_t)ZOE_MAX_LANES)
#define MOST_DRIFT 5 /* pixels; with one more for a neighbour, it must fit in a row's margin */
#define LEAST_DRIFT_ERROR 0.1f /* fainter errors are not worth the search for a shift */

/* ---- Powers. These are our own, so that every machine gives the same bits. ---- */

/* For positive values. It uses the series of the inverse hyperbolic tangent. */
ZOE_INLINE zoe_floats log2_of(zoe_floats value)
{
    const zoe_ints bits = (zoe_ints)value;
    const zoe_floats mantissa = (zoe_floats)((bits & 0x007fffff) | 0x3f800000);
    const zoe_floats t = (mantissa - 1.0f) / (mantissa + 1.0f), square = t * t;
    const zoe_floats series =
        1.0f +
        square * (1.0f / 3 + square * (1.0f / 5 + square * (1.0f / 7 + square * (1.0f / 9))));
    return zoe_to_floats((bits >> 23) - 127) + 2.88539008f * t * series;
}

/* For values within the range of a float's exponent. It uses Taylor's series. */
ZOE_INLINE zoe_floats exp2_of(zoe_floats value)
{
    const zoe_ints whole = zoe_floor(value + 0.5f);
    const zoe_floats x = (value - zoe_to_floats(whole)) * 0.693147181f;
    const zoe_floats series =
        1.0f + x * (1.0f + x * (0.5f + x * (1.0f / 6 + x * (1.0f / 24 + x * (1.0f / 120)))));
    return series * (zoe_floats)((whole + 127) << 23);
}

ZOE_INLINE zoe_floats power(zoe_floats base, zoe_floats exponent)
{
    return exp2_of(exponent * log2_of(zoe_lanes_max(base, zoe_splat(1e-12f))));
}

/* ---- Filters ---- */

/* Rows past the top and the bottom repeat the first and the last. */
ZOE_INLINE size_t row_at(const zoe_flip_image *image, int32_t y)
{
    return (size_t)ZOE_MAX(ZOE_MIN(y, image->height - 1), 0) * image->stride;
}

/* Repeats the first and last value of each row into its margins. */
static void extend(const zoe_flip_image *image, float *plane)
{
    for (int32_t y = 0; y < image->height; y++) {
        float *row = plane + row_at(image, y);
        for (int32_t i = 0; i < (int32_t)ZOE_MAX_LANES; i++) {
            row[-1 - i] = row[0];
            row[image->width + i] = row[image->width - 1];
        }
    }
}

ZOE_INLINE void filter_with(const zoe_flip_image *image, const zoe_flip_filter *filter,
                            int32_t radius, bool along_rows, const float *from, float *to)
{
    const zoe_flip_filter taps = *filter;
    const int32_t width = image->width;
    for (int32_t y = 0; y < image->height; y++) {
        const float *sources[ZOE_COUNT(taps.weights)];
        ZOE_UNROLL
        for (int32_t tap = -radius; tap <= radius; tap++)
            sources[radius + tap] =
                along_rows ? from + row_at(image, y) + tap : from + row_at(image, y + tap);
        float *out = to + row_at(image, y);
        for (int32_t x = 0; x < width; x += ZOE_LANES) {
            zoe_floats sum = {0};
            ZOE_UNROLL
            for (int32_t tap = -radius; tap <= radius; tap++)
                sum += taps.weights[ZOE_FLIP_RADIUS + tap] * zoe_load(sources[radius + tap] + x);
            zoe_store(out + x, sum);
        }
    }
}

/* Filters along the rows, or else down the columns. A constant radius lets the loops unroll. */
ZOE_INLINE void filter_axis(const zoe_flip_image *image, const zoe_flip_filter *filter,
                            bool along_rows, const float *from, float *to)
{
    if (filter->radius <= 2)
        filter_with(image, filter, 2, along_rows, from, to);
    else
        filter_with(image, filter, ZOE_FLIP_RADIUS, along_rows, from, to);
}

/* `from` must have been extended. It may be `to`. */
static void filter_plane(const zoe_flip_image *image, const zoe_flip_filter *across,
                         const zoe_flip_filter *down, const float *from, float *between, float *to)
{
    filter_axis(image, across, true, from, between);
    filter_axis(image, down, false, between, to);
}

/* ---- From a picture to what is compared ---- */

typedef struct triple {
    zoe_floats x, y, z;
} triple;

/* CIE XYZ, as shares of the D65 white. */
ZOE_INLINE triple xyz_from_rgb(triple c)
{
    return (triple){0.43389536f * c.x + 0.37624240f * c.y + 0.18986224f * c.z,
                    0.21263682f * c.x + 0.71518298f * c.y + 0.07218020f * c.z,
                    0.01775242f * c.x + 0.10946559f * c.y + 0.87278199f * c.z};
}

ZOE_INLINE triple rgb_from_xyz(triple c)
{
    return (triple){3.08034203f * c.x - 1.53739893f * c.y - 0.54294300f * c.z,
                    -0.92117847f * c.x + 1.87593007f * c.y + 0.04524841f * c.z,
                    0.05288130f * c.x - 0.20401120f * c.y + 1.15112987f * c.z};
}

ZOE_INLINE zoe_floats lab_curve(zoe_floats value)
{
    const float knee = 6.0f / 29;
    return zoe_select(value > knee * knee * knee, power(value, zoe_splat(1.0f / 3)),
                      value * (1 / (3 * knee * knee)) + 4.0f / 29);
}

/* L*a*b*, with the Hunt effect: dark colours look less colourful. */
ZOE_INLINE triple hunt_lab_from_opponent(triple c)
{
    const triple rgb = rgb_from_xyz((triple){c.x + c.y, c.x, c.x - c.z});
    const triple xyz = xyz_from_rgb((triple){
        zoe_lanes_clamp(rgb.x, 0, 1), zoe_lanes_clamp(rgb.y, 0, 1), zoe_lanes_clamp(rgb.z, 0, 1)});
    const triple f = {lab_curve(xyz.x), lab_curve(xyz.y), lab_curve(xyz.z)};
    const zoe_floats lightness = 116.0f * f.y - 16.0f;
    return (triple){lightness, 5.0f * lightness * (f.x - f.y), 2.0f * lightness * (f.y - f.z)};
}

ZOE_INLINE triple load_color(const zoe_flip_image *image, size_t at)
{
    return (triple){zoe_load(image->planes[0] + at), zoe_load(image->planes[1] + at),
                    zoe_load(image->planes[2] + at)};
}

ZOE_INLINE void store_color(const zoe_flip_image *image, size_t at, triple color)
{
    zoe_store(image->planes[0] + at, color.x);
    zoe_store(image->planes[1] + at, color.y);
    zoe_store(image->planes[2] + at, color.z);
}

/* Visits the place of each group of lanes in a plane. */
#define EACH_PLACE(image, at)                                                                      \
    for (size_t row = 0; row < (image)->stride * (size_t)(image)->height; row += (image)->stride)  \
        for (size_t at = row; (at) < row + (size_t)(image)->width; (at) += ZOE_LANES)

/* Stores the length of the luminance's gradient under one detector. */
static void detect(const zoe_flip *flip, const zoe_flip_image *image,
                   const zoe_flip_filter *detector, float *const spare[3], float *strength)
{
    filter_plane(image, detector, &flip->smooth, image->planes[0], spare[0], spare[1]);
    filter_plane(image, &flip->smooth, detector, image->planes[0], spare[0], spare[2]);
    EACH_PLACE(image, at)
    {
        const zoe_floats x = zoe_load(spare[1] + at), y = zoe_load(spare[2] + at);
        zoe_store(strength + at, zoe_lanes_sqrt(x * x + y * y));
    }
}

void ZOE_WIDE(zoe_flip_analyse)(const zoe_flip *flip, const zoe_flip_image *image,
                                float *const spare[3])
{
    float *const *planes = image->planes;
    EACH_PLACE(image, at)
    {
        const triple xyz = xyz_from_rgb(load_color(image, at));
        store_color(image, at, (triple){xyz.y, xyz.x - xyz.y, xyz.y - xyz.z});
    }
    for (int plane = 0; plane < 3; plane++)
        extend(image, planes[plane]);
    detect(flip, image, &flip->edge, spare, planes[ZOE_FLIP_EDGE]);
    detect(flip, image, &flip->point, spare, planes[ZOE_FLIP_POINT]);

    const zoe_flip_filter *blue_yellow = flip->blue_yellow;
    filter_plane(image, &flip->luminance, &flip->luminance, planes[0], spare[0], planes[0]);
    filter_plane(image, &flip->red_green, &flip->red_green, planes[1], spare[0], planes[1]);
    filter_plane(image, blue_yellow, blue_yellow, planes[2], spare[0], spare[1]);
    filter_plane(image, blue_yellow + 1, blue_yellow + 1, planes[2], spare[0], planes[2]);
    EACH_PLACE(image, at)
    {
        triple opponent = load_color(image, at);
        opponent.z += zoe_load(spare[1] + at);
        store_color(image, at, hunt_lab_from_opponent(opponent));
    }
    for (int plane = 0; plane < ZOE_FLIP_PLANES; plane++)
        extend(image, planes[plane]);
}

/* ---- Comparing ---- */

/* Returns how far `value` is outside the range of the nine values around x in three rows. */
ZOE_INLINE zoe_floats outside(zoe_floats value, const float *const rows[3], int32_t x)
{
    zoe_floats low = zoe_splat(INFINITY), high = zoe_splat(-INFINITY);
    ZOE_UNROLL
    for (int32_t i = 0; i < 9; i++) {
        const zoe_floats neighbour = zoe_load(rows[i / 3] + x + i % 3 - 1);
        low = zoe_lanes_min(low, neighbour);
        high = zoe_lanes_max(high, neighbour);
    }
    return zoe_lanes_max(zoe_lanes_max(low - value, value - high), zoe_splat(0));
}

/* The HyAB distance between two colours. */
ZOE_INLINE zoe_floats distance_from(const zoe_floats gaps[ZOE_FLIP_PLANES])
{
    const zoe_floats a = gaps[ZOE_FLIP_A], b = gaps[ZOE_FLIP_B];
    return gaps[ZOE_FLIP_L] + zoe_lanes_sqrt(a * a + b * b);
}

ZOE_INLINE zoe_floats error_from(zoe_floats distance, const zoe_floats gaps[ZOE_FLIP_PLANES])
{
    const zoe_floats raw = power(distance, zoe_splat(COLOR_EXPONENT));
    const zoe_floats color = zoe_select(
        raw < KNEE, raw * (ERROR_AT_KNEE / KNEE),
        ERROR_AT_KNEE + (raw - KNEE) * ((1 - ERROR_AT_KNEE) / (LARGEST_COLOR_ERROR - KNEE)));
    const zoe_floats feature =
        zoe_lanes_sqrt(0.70710678f * zoe_lanes_max(gaps[ZOE_FLIP_EDGE], gaps[ZOE_FLIP_POINT]));
    return zoe_select(distance > NEGLIGIBLE, zoe_lanes_clamp(power(color, 1.0f - feature), 0, 1),
                      zoe_splat(0));
}

/* A square of the first image, and the shift at which it is laid on the second. */
typedef struct block {
    const zoe_flip_image *a, *b;
    int32_t left, top, height;
    int32_t shift_x, shift_y;
} block;

/* The rows above, at and below a pixel, in each plane of both images. */
typedef struct neighbourhood {
    const float *a[ZOE_FLIP_PLANES][3], *b[ZOE_FLIP_PLANES][3];
} neighbourhood;

ZOE_INLINE void find_gaps(const neighbourhood *n, int32_t x, int first_plane, int last_plane,
                          bool forgiving, zoe_floats gaps[ZOE_FLIP_PLANES])
{
    for (int plane = first_plane; plane <= last_plane; plane++) {
        const zoe_floats a = zoe_load(n->a[plane][1] + x), b = zoe_load(n->b[plane][1] + x);
        gaps[plane] = forgiving
                          ? zoe_lanes_max(outside(a, n->b[plane], x), outside(b, n->a[plane], x))
                          : zoe_lanes_abs(a - b);
    }
}

/* Most pixels have no error, and the first tests find that cheaply. */
ZOE_INLINE zoe_floats errors_at(const neighbourhood *n, int32_t x, bool forgiving)
{
    const float threshold = forgiving ? JUST_NOTICEABLE : 0;
    zoe_floats gaps[ZOE_FLIP_PLANES];
    find_gaps(n, x, ZOE_FLIP_L, ZOE_FLIP_B, false, gaps);
    if (!zoe_sign_bits(distance_from(gaps) > threshold))
        return zoe_splat(0);
    find_gaps(n, x, ZOE_FLIP_L, ZOE_FLIP_B, forgiving, gaps);
    const zoe_floats distance = distance_from(gaps) - threshold;
    if (!zoe_sign_bits(distance > 0))
        return zoe_splat(0);
    find_gaps(n, x, ZOE_FLIP_EDGE, ZOE_FLIP_POINT, forgiving, gaps);
    return error_from(distance, gaps);
}

static void compare_block(const block *k, bool forgiving, float errors[BLOCK * BLOCK])
{
    for (int32_t y = k->top; y < k->top + k->height; y++) {
        neighbourhood n;
        ZOE_UNROLL
        for (int32_t i = 0; i < 3; i++) {
            const size_t at_a = row_at(k->a, y + i - 1),
                         at_b = row_at(k->b, y + k->shift_y + i - 1);
            ZOE_UNROLL
            for (int plane = 0; plane < ZOE_FLIP_PLANES; plane++) {
                n.a[plane][i] = k->a->planes[plane] + at_a;
                n.b[plane][i] = k->b->planes[plane] + at_b + k->shift_x;
            }
        }
        for (int32_t x = k->left; x < k->left + BLOCK; x += ZOE_LANES, errors += ZOE_LANES)
            zoe_store(errors, errors_at(&n, x, forgiving));
    }
}

/* Returns the sum of absolute colour differences. Each column is summed by itself, so that the
 * number of lanes cannot change the result. */
static float mismatch(const block *k)
{
    float columns[BLOCK], sum = 0;
    for (int32_t x = 0; x < BLOCK; x += ZOE_LANES) {
        zoe_floats sums = {0};
        for (int32_t y = k->top; y < k->top + k->height; y++) {
            const size_t at_a = row_at(k->a, y), at_b = row_at(k->b, y + k->shift_y);
            ZOE_UNROLL
            for (int plane = ZOE_FLIP_L; plane <= ZOE_FLIP_B; plane++)
                sums +=
                    zoe_lanes_abs(zoe_load(k->a->planes[plane] + at_a + k->left + x) -
                                  zoe_load(k->b->planes[plane] + at_b + k->left + k->shift_x + x));
        }
        zoe_store(columns + x, sums);
    }
    for (int32_t x = 0; x < BLOCK; x++)
        sum += columns[x];
    return sum;
}

/* Block matching, as in a video encoder: first in steps of two pixels, then of one. */
static void find_shift(block *k, float least)
{
    for (int32_t step = 2; step >= 1; step--) {
        const block centre = *k;
        const int32_t reach = step == 2 ? MOST_DRIFT - 1 : 1;
        block trial = centre;
        for (int32_t y = -reach; y <= reach; y += step)
            for (int32_t x = -reach; x <= reach; x += step) {
                trial.shift_x = centre.shift_x + x;
                trial.shift_y = centre.shift_y + y;
                const float sum = mismatch(&trial);
                if (sum < least) {
                    least = sum;
                    *k = trial;
                }
            }
    }
}

/* Lowers the errors that a shift of the whole block explains. A longer shift lowers them less. */
static void discount_drift(block k, float unshifted_mismatch, float errors[BLOCK * BLOCK])
{
    float worst = 0, shifted[BLOCK * BLOCK];
    for (int32_t i = 0; i < k.height * BLOCK; i++)
        worst = zoe_max(worst, errors[i]);
    if (worst < LEAST_DRIFT_ERROR)
        return;
    find_shift(&k, unshifted_mismatch);
    const int32_t pixels = ZOE_MAX(abs(k.shift_x), abs(k.shift_y));
    if (pixels == 0)
        return;
    compare_block(&k, true, shifted);
    const float kept = (float)(pixels - 1) / (2 * MOST_DRIFT);
    for (int32_t i = 0; i < k.height * BLOCK; i++)
        errors[i] = zoe_min(errors[i], zoe_max(shifted[i], errors[i] * kept));
}

void ZOE_WIDE(zoe_flip_difference)(const zoe_flip_image *a, const zoe_flip_image *b, bool forgiving,
                                   float *errors)
{
    for (int32_t top = 0; top < a->height; top += BLOCK)
        for (int32_t left = 0; left < a->width; left += BLOCK) {
            const block k = {a, b, left, top, ZOE_MIN(BLOCK, a->height - top)};
            float found[BLOCK * BLOCK] = {0};
            const float sum = mismatch(&k);
            if (sum > 0)
                compare_block(&k, forgiving, found);
            if (sum > 0 && forgiving)
                discount_drift(k, sum, found);
            for (size_t y = 0; y < (size_t)k.height; y++)
                memcpy(errors + ((size_t)top + y) * (size_t)a->width + left, found + y * BLOCK,
                       sizeof(float[BLOCK]));
        }
}
