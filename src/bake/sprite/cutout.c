#include "bake/sprite/cutout.h"

#include "core/hash.h"

/* Coverage is from 0 to 255. */
#define SOLID_COVERAGE 112u /* four of nine samples, or two of four */
#define THIN_COVERAGE 56u

typedef enum pixel_kind { EMPTY, SOLID, OUTLINE } pixel_kind;

/* Both arrays have the window's size. */
typedef struct silhouette {
    int32_t width, height;
    uint8_t *coverage, *kinds;
} silhouette;

/* ---- The silhouette ---- */

static void measure_coverage(const zoe_sprite_render *render, const silhouette *s)
{
    const int32_t n = render->samples;
    for (int32_t y = 0; y < s->height; y++) {
        uint8_t *counts = s->coverage + (size_t)y * (size_t)s->width;
        for (int32_t row = 0; row < n; row++) {
            const zoe_color *sample = zoe_picture_row(&render->colors, y * n + row);
            for (int32_t i = 0; i < s->width * n; i++)
                if (zoe_color_channel(sample[i], ZOE_ALPHA) >= ZOE_LEAST_SOLID_ALPHA)
                    counts[i / n]++;
        }
        for (int32_t x = 0; x < s->width; x++)
            if (counts[x])
                counts[x] = (uint8_t)(counts[x] * 255 / (n * n));
    }
}

/* A blade or a tail that is thinner than a pixel would come and go as it moves. Such a line keeps
 * the pixel that it covers most. `step` leads to the next pixel across the line. */
static bool is_thin_line(const uint8_t *coverage, int32_t step)
{
    const uint32_t before = coverage[-step], after = coverage[step];
    return *coverage > before && *coverage >= after &&
           *coverage + ZOE_MAX(before, after) >= THIN_COVERAGE;
}

static uint32_t solid_sides(const uint8_t *kind, int32_t width)
{
    return (uint32_t)((kind[-1] == SOLID) + (kind[1] == SOLID) + (kind[-width] == SOLID) +
                      (kind[width] == SOLID));
}

static bool is_alone(const uint8_t *kind, int32_t width)
{
    return !solid_sides(kind, width) && !kind[-width - 1] && !kind[-width + 1] &&
           !kind[width - 1] && !kind[width + 1];
}

/* The border of the window is empty, so these loops can read the neighbours of every pixel that
 * they visit. */
static void find_silhouette(const silhouette *s, bool supersampled)
{
    const int32_t width = s->width, end = width * (s->height - 1) - 1;
    uint32_t solid_count = 0;
    for (int32_t i = width + 1; i < end; i++) {
        const uint8_t *coverage = s->coverage + i;
        s->kinds[i] = *coverage && (*coverage >= SOLID_COVERAGE || is_thin_line(coverage, 1) ||
                                    is_thin_line(coverage, width));
        solid_count += s->kinds[i];
    }
    /* A lone pixel or a pinhole flickers from frame to frame. */
    for (int32_t i = width + 1; supersampled && solid_count > 1 && i < end; i++) {
        if (s->kinds[i] && is_alone(s->kinds + i, width))
            s->kinds[i] = EMPTY;
        else if (s->coverage[i] && solid_sides(s->kinds + i, width) == 4)
            s->kinds[i] = SOLID;
    }
}

static void add_outline(const silhouette *s)
{
    for (int32_t i = s->width + 1; i < s->width * (s->height - 1) - 1; i++)
        if (!s->kinds[i] && solid_sides(s->kinds + i, s->width))
            s->kinds[i] = OUTLINE;
}

/* Returns the rectangle around the pixels that are not empty, in x, y, width and height. */
static zoe_cell trim(const silhouette *s)
{
    int32_t left = s->width, right = 0, top = s->height, bottom = 0;
    for (int32_t y = 0; y < s->height; y++)
        for (int32_t x = 0; x < s->width; x++)
            if (s->kinds[y * s->width + x]) {
                left = ZOE_MIN(left, x);
                right = ZOE_MAX(right, x + 1);
                top = ZOE_MIN(top, y);
                bottom = y + 1;
            }
    if (left >= right)
        return (zoe_cell){0};
    return (zoe_cell){(uint16_t)left, (uint16_t)top, (uint16_t)(right - left),
                      (uint16_t)(bottom - top)};
}

/* ---- The colours ---- */

/* The samples were blended over a transparent black sky, so they are premultiplied by alpha.
 * Dividing their sum by its alpha gives the colour of the surface alone. Zero if there is none. */
static zoe_color mean_color(const zoe_picture *picture, int32_t n, int32_t x, int32_t y)
{
    uint32_t even = 0, odd = 0; /* two channels in each */
    for (int32_t row = 0; row < n; row++) {
        const zoe_color *sample = zoe_picture_row(picture, y * n + row);
        for (int32_t i = x * n; i < (x + 1) * n; i++) {
            even += sample[i] & 0x00ff00ff;
            odd += sample[i] >> 8 & 0x00ff00ff;
        }
    }
    const uint32_t sums[] = {even & 0xffff, odd & 0xffff, even >> 16}, alpha = odd >> 16;
    zoe_color mean = alpha ? ZOE_BLACK : 0;
    for (int c = 0; alpha && c < 3; c++)
        mean |= ZOE_MIN((sums[c] * 255 + alpha / 2) / alpha, 255) << 8 * c;
    return mean;
}

/* Averaging shortens a normal, and can turn one at an edge a little away from the camera. */
static zoe_color unit_normal(zoe_color mean)
{
    const zoe_vec3 normal = zoe_vec3_normalize(
        (zoe_vec3){(float)zoe_color_channel(mean, ZOE_RED) - 127.5f,
                   (float)zoe_color_channel(mean, ZOE_GREEN) - 127.5f,
                   zoe_max((float)zoe_color_channel(mean, ZOE_BLUE) - 127.5f, 1)});
    return mean ? zoe_color_from_floats(normal.x / 2 + 0.5f, normal.y / 2 + 0.5f,
                                        normal.z / 2 + 0.5f, 1)
                : ZOE_FLAT_NORMAL;
}

static void shade(const zoe_sprite_render *render, const silhouette *s, zoe_cell area,
                  zoe_color *texels, zoe_color *normals)
{
    const int32_t n = render->samples;
    size_t at = 0;
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++, at++) {
            const pixel_kind kind = s->kinds[y * s->width + x];
            if (kind == EMPTY)
                continue;
            texels[at] = kind == SOLID ? mean_color(&render->colors, n, x, y) : render->outline;
            if (normals)
                normals[at] =
                    unit_normal(kind == SOLID ? mean_color(&render->normals, n, x, y) : 0);
        }
}

bool zoe_cut_out(const zoe_sprite_render *render, zoe_arena *arena, zoe_arena *scratch,
                 zoe_cutout *cutout)
{
    const zoe_cell window = render->window;
    const size_t window_area = (size_t)window.width * window.height;
    const silhouette s = {window.width, window.height, ZOE_NEW(scratch, uint8_t, window_area),
                          ZOE_NEW(scratch, uint8_t, window_area)};
    if (!s.coverage || !s.kinds)
        return false;
    measure_coverage(render, &s);
    find_silhouette(&s, render->samples > 1);
    if (render->outline)
        add_outline(&s);
    const zoe_cell area = trim(&s);
    if (!area.width)
        return true;

    const size_t count = (size_t)area.width * area.height, layers = render->normals.pixels ? 2 : 1;
    zoe_color *texels = ZOE_NEW(arena, zoe_color, count * layers);
    if (!texels)
        return false;
    zoe_color *normals = layers == 2 ? texels + count : NULL;
    shade(render, &s, area, texels, normals);
    *cutout = (zoe_cutout){
        {.width = area.width,
         .height = area.height,
         .left = (int16_t)(window.left + area.x),
         .top = (int16_t)(window.top + area.y)},
        texels,
        normals,
        zoe_hash_words(zoe_hash(0, area.width), texels, count * layers * sizeof *texels)};
    return true;
}
