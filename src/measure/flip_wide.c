/* FLIP's work on each pixel. The constants are those of the paper. Its opponent space, YCxCz, is
 * used here without its scales and offset, which linear filters do not change. */
#include "core/lanes.h"
#include "core/maths.h"
#include "measure/flip.h"

#define COLOR_EXPONENT 0.7f
#define LARGEST_COLOR_ERROR 41.2761f /* between green and blue, after that exponent */
#define KNEE (0.4f * LARGEST_COLOR_ERROR)
#define ERROR_AT_KNEE 0.95f
#define NEGLIGIBLE 1e-3f /* as a colour distance; below it, rounding would show as an error */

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

ZOE_INLINE float *row_of(const zoe_flip_image *image, float *plane, int32_t y)
{
    return plane + (size_t)ZOE_MAX(ZOE_MIN(y, image->height - 1), 0) * image->stride;
}

/* Repeats the first and last value of each row into its margins. */
static void extend(const zoe_flip_image *image, float *plane)
{
    for (int32_t y = 0; y < image->height; y++) {
        float *row = row_of(image, plane, y);
        for (int32_t i = 0; i < (int32_t)ZOE_MAX_LANES; i++) {
            row[-1 - i] = row[0];
            row[image->width + i] = row[image->width - 1];
        }
    }
}

/* Filters along the rows, or else down the columns. */
static void filter_axis(const zoe_flip_image *image, const zoe_flip_filter *filter, bool along_rows,
                        float *from, float *to)
{
    const int32_t taps = 2 * filter->radius + 1, width = image->width;
    const float *weights = filter->weights + ZOE_FLIP_RADIUS - filter->radius;
    for (int32_t y = 0; y < image->height; y++) {
        const float *sources[ZOE_COUNT(filter->weights)];
        for (int32_t tap = 0; tap < taps; tap++)
            sources[tap] = along_rows ? row_of(image, from, y) + tap - filter->radius
                                      : row_of(image, from, y + tap - filter->radius);
        float *out = row_of(image, to, y);
        for (int32_t x = 0; x < width; x += ZOE_LANES) {
            zoe_floats sum = {0};
            for (int32_t tap = 0; tap < taps; tap++)
                sum += weights[tap] * zoe_load(sources[tap] + x);
            zoe_store(out + x, sum);
        }
    }
}

/* `from` must have been extended. It may be `to`. */
static void filter_plane(const zoe_flip_image *image, const zoe_flip_filter *across,
                         const zoe_flip_filter *down, float *from, float *between, float *to)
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

ZOE_INLINE zoe_floats error_from(const zoe_floats gaps[ZOE_FLIP_PLANES])
{
    const zoe_floats a = gaps[ZOE_FLIP_A], b = gaps[ZOE_FLIP_B];
    const zoe_floats distance = gaps[ZOE_FLIP_L] + zoe_lanes_sqrt(a * a + b * b); /* HyAB */
    const zoe_floats raw = power(distance, zoe_splat(COLOR_EXPONENT));
    const zoe_floats color = zoe_select(
        raw < KNEE, raw * (ERROR_AT_KNEE / KNEE),
        ERROR_AT_KNEE + (raw - KNEE) * ((1 - ERROR_AT_KNEE) / (LARGEST_COLOR_ERROR - KNEE)));
    const zoe_floats feature =
        zoe_lanes_sqrt(0.70710678f * zoe_lanes_max(gaps[ZOE_FLIP_EDGE], gaps[ZOE_FLIP_POINT]));
    return zoe_select(distance > NEGLIGIBLE, zoe_lanes_clamp(power(color, 1.0f - feature), 0, 1),
                      zoe_splat(0));
}

void ZOE_WIDE(zoe_flip_difference)(const zoe_flip_image *a, const zoe_flip_image *b,
                                   bool forgive_shift, float *errors)
{
    for (int32_t y = 0; y < a->height; y++) {
        const float *rows_a[ZOE_FLIP_PLANES][3], *rows_b[ZOE_FLIP_PLANES][3];
        for (int plane = 0; plane < ZOE_FLIP_PLANES; plane++)
            for (int32_t i = 0; i < 3; i++) {
                rows_a[plane][i] = row_of(a, a->planes[plane], y + i - 1);
                rows_b[plane][i] = row_of(b, b->planes[plane], y + i - 1);
            }
        for (int32_t x = 0; x < a->width; x += ZOE_LANES, errors += ZOE_LANES) {
            zoe_floats gaps[ZOE_FLIP_PLANES];
            for (int plane = 0; plane < ZOE_FLIP_PLANES; plane++) {
                const zoe_floats first = zoe_load(rows_a[plane][1] + x);
                const zoe_floats second = zoe_load(rows_b[plane][1] + x);
                gaps[plane] = forgive_shift ? zoe_lanes_max(outside(first, rows_b[plane], x),
                                                            outside(second, rows_a[plane], x))
                                            : zoe_lanes_abs(first - second);
            }
            zoe_store(errors, error_from(gaps));
        }
    }
}
