#include "formats/gltf/schema.h"

const char *const zoe_gltf_paths[] = {"translation", "rotation", "scale", "weights"};
const char *const zoe_gltf_interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
const char *const zoe_gltf_alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
const uint32_t zoe_gltf_wraps[] = {10497, 33071, 33648};

const char *zoe_gltf_type(uint32_t width)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    return width < ZOE_COUNT(types) ? types[width] : width == 16 ? "MAT4" : "";
}

uint32_t zoe_gltf_component_bytes(uint32_t component)
{
    static const uint8_t bytes[] = {1, 1, 2, 2, 0, 4, 4};
    return component - GLTF_BYTE < ZOE_COUNT(bytes) ? bytes[component - GLTF_BYTE] : 0;
}

/* x^2.4 is x^2 times the fifth root of x^2. Newton's method, since each libm's pow rounds in its
 * own way, and a colour must be the same on every machine. */
static double to_the_2_4(double x)
{
    double root = 1;
    for (int step = 0; step < 12; step++)
        root = (4 * root + x * x / (root * root * root * root)) / 5;
    return x * x * root;
}

void zoe_gamma_fill(zoe_gamma *gamma)
{
    for (size_t level = 0; level < ZOE_COUNT(gamma->linear); level++) {
        const double x = (double)level / 255;
        gamma->linear[level] = (float)(x <= 0.04045 ? x / 12.92 : to_the_2_4((x + 0.055) / 1.055));
    }
}

static uint32_t nearest_level(const zoe_gamma *gamma, float linear)
{
    uint32_t level = 0;
    for (uint32_t step = 128; step; step /= 2)
        if (2 * linear > gamma->linear[level + step - 1] + gamma->linear[level + step])
            level += step;
    return level;
}

zoe_color zoe_color_from_linear(const zoe_gamma *gamma, const float linear[4])
{
    return ZOE_RGBA(nearest_level(gamma, linear[0]), nearest_level(gamma, linear[1]),
                    nearest_level(gamma, linear[2]),
                    floorf(zoe_clamp(linear[3], 0, 1) * 255 + 0.5f));
}

void zoe_color_to_linear(const zoe_gamma *gamma, zoe_color color, float linear[4])
{
    for (int channel = ZOE_RED; channel <= ZOE_BLUE; channel++)
        linear[channel] = gamma->linear[zoe_color_channel(color, channel)];
    linear[ZOE_ALPHA] = (float)zoe_color_channel(color, ZOE_ALPHA) / 255;
}
