/* FLIP's filters and memory. The constants are those of the paper. */
#include "measure/flip.h"

#include "core/maths.h"

#define FEATURE_DEGREES 0.041 /* the standard deviation of the edge and point detectors */

/* Contrast sensitivity is a * sqrt(pi / b) * exp(-pi^2 * degrees^2 / b). */
static double deviation_for(double b)
{
    return sqrt(b / 2) / ZOE_PI * ZOE_FLIP_PIXELS_PER_DEGREE;
}

/* Returns a Gaussian or one of its derivatives. Its positive weights add up to `gain`, and so do
 * its negative ones. */
static zoe_flip_filter gaussian(double deviation, int derivative, double gain)
{
    zoe_flip_filter filter = {ZOE_MIN((int32_t)ceil(3 * deviation), ZOE_FLIP_RADIUS)};
    double weights[ZOE_COUNT(filter.weights)] = {0}, sums[2] = {0};
    for (int32_t tap = -filter.radius; tap <= filter.radius; tap++) {
        const double x = tap / deviation, factors[] = {1, -x, x * x - 1};
        const double weight = factors[derivative] * exp(-x * x / 2);
        weights[ZOE_FLIP_RADIUS + tap] = weight;
        sums[weight < 0] += fabs(weight);
    }
    for (size_t i = 0; i < ZOE_COUNT(weights); i++)
        filter.weights[i] = (float)(gain * weights[i] / sums[weights[i] < 0]);
    return filter;
}

zoe_flip zoe_flip_create(void)
{
    const double feature = FEATURE_DEGREES * ZOE_FLIP_PIXELS_PER_DEGREE;
    /* Over the plane, a Gaussian weighs a * sqrt(b). Each axis applies the root of its share. */
    const double wide = 34.1 * sqrt(0.04), narrow = 13.5 * sqrt(0.025);
    zoe_flip flip = {
        .luminance = gaussian(deviation_for(0.0047), 0, 1),
        .red_green = gaussian(deviation_for(0.0053), 0, 1),
        .blue_yellow = {gaussian(deviation_for(0.04), 0, sqrt(wide / (wide + narrow))),
                        gaussian(deviation_for(0.025), 0, sqrt(narrow / (wide + narrow)))},
        .smooth = gaussian(feature, 0, 1),
        .edge = gaussian(feature, 1, 1),
        .point = gaussian(feature, 2, 1),
    };
    for (int level = 0; level < 256; level++) {
        const double value = level / 255.0;
        flip.linear_from_srgb[level] =
            (float)(value > 0.04045 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92);
    }
    return flip;
}

static bool take_planes(const zoe_flip_image *image, zoe_arena *arena, float **planes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float *plane = ZOE_TAKE(arena, float, image->stride *(size_t)image->height);
        if (!plane)
            return false;
        planes[i] = plane + ZOE_MAX_LANES;
    }
    return true;
}

bool zoe_flip_prepare(const zoe_flip *flip, const zoe_picture *picture, zoe_simd simd,
                      zoe_arena *arena, zoe_arena *scratch, zoe_flip_image *image)
{
    *image = (zoe_flip_image){picture->width, picture->height,
                              (size_t)picture->width + 2 * (size_t)ZOE_MAX_LANES};
    float *spare[3];
    if (!take_planes(image, arena, image->planes, ZOE_FLIP_PLANES) ||
        !take_planes(image, scratch, spare, ZOE_COUNT(spare)))
        return false;
    for (int32_t y = 0; y < image->height; y++) {
        const zoe_color *colors = zoe_picture_row(picture, y);
        for (int channel = ZOE_RED; channel <= ZOE_BLUE; channel++) {
            float *row = image->planes[channel] + (size_t)y * image->stride;
            for (int32_t x = 0; x < image->width; x++)
                row[x] = flip->linear_from_srgb[zoe_color_channel(colors[x], channel)];
        }
    }
    ZOE_PICK(simd, zoe_flip_analyse)(flip, image, spare);
    return true;
}

void zoe_flip_compare(const zoe_flip_image *a, const zoe_flip_image *b, bool forgiving,
                      zoe_simd simd, float *errors)
{
    ZOE_PICK(simd, zoe_flip_difference)(a, b, forgiving, errors);
}
