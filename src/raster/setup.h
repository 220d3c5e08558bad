/* Triangle setup, one triangle to a lane: from three vertices to the equations that pixels use.
 * Characters are many small triangles, so this costs as much as the pixels unless it is wide. */
#ifndef ZOE_RASTER_SETUP_H
#define ZOE_RASTER_SETUP_H

#include "raster/color_lanes.h"
#include "raster/corners.h"
#include "raster/kernels.h"

#define ZOE_SETUP_TRIANGLES (4 * ZOE_LANES)

/* Colours, light and fog run from 1 to 256; u and v are in 1/256 texel. */
enum {
    ZOE_AT_NEARNESS,
    ZOE_AT_RED,
    ZOE_AT_GREEN,
    ZOE_AT_BLUE,
    ZOE_AT_U,
    ZOE_AT_V,
    ZOE_AT_ALPHA,
    ZOE_AT_LIGHT,
    ZOE_AT_FOG,
    ZOE_ATTRIBUTE_COUNT
};

typedef struct zoe_setup {
    /* The pixels to visit, counted from the tile's corner. */
    int32_t left[ZOE_SETUP_TRIANGLES], top[ZOE_SETUP_TRIANGLES];
    int32_t right[ZOE_SETUP_TRIANGLES], bottom[ZOE_SETUP_TRIANGLES];
    /* A pixel is covered where no edge function is negative. `start` is at (left, top). */
    struct {
        int32_t start[ZOE_SETUP_TRIANGLES], dx[ZOE_SETUP_TRIANGLES], dy[ZOE_SETUP_TRIANGLES];
    } edges[3];
    /* Attributes are planes over pixels counted from the corner of the triangle's own rectangle,
     * never the tile's, so they round alike in every tile. (x, y) is (left, top) counted so. */
    float x[ZOE_SETUP_TRIANGLES], y[ZOE_SETUP_TRIANGLES];
    struct {
        float origin[ZOE_SETUP_TRIANGLES], dx[ZOE_SETUP_TRIANGLES], dy[ZOE_SETUP_TRIANGLES];
    } planes[ZOE_ATTRIBUTE_COUNT];
    const zoe_image *images[ZOE_SETUP_TRIANGLES]; /* each one's mipmap level */
} zoe_setup;

/* The edge function A (x - x0) + B (y - y0) at a pixel centre, over 256 and rounded down, which
 * keeps its sign and makes a step of one pixel add just A or B. As with the area, wrapped integers
 * are exact where it is small; where it is huge, only its sign matters within one tile. */
ZOE_INLINE zoe_ints zoe_edge_at(zoe_ints a, zoe_ints b, zoe_ints x, zoe_ints y)
{
    /* The fill rule: a centre exactly on an edge belongs to the triangle right of it or below. */
    const zoe_ints owns = (a > 0) | ((a == 0) & (b > 0));
    const zoe_ints fraction = a * (x & (ZOE_SUBPIXELS - 1)) + b * (y & (ZOE_SUBPIXELS - 1)) + ~owns;
    const zoe_words exact = (zoe_words)a * (zoe_words)(x >> ZOE_SUBPIXEL_BITS) +
                            (zoe_words)b * (zoe_words)(y >> ZOE_SUBPIXEL_BITS) +
                            (zoe_words)(fraction >> ZOE_SUBPIXEL_BITS);
    const zoe_floats rough =
        zoe_to_floats(a) * zoe_to_floats(x) + zoe_to_floats(b) * zoe_to_floats(y);
    const zoe_ints huge = ((zoe_ints)rough & INT32_MIN) | 1 << 30; /* 2^30, or -2^30 */
    return zoe_select_ints(zoe_lanes_abs(rough) < 0x1p38f, (zoe_ints)exact, huge);
}

/* `flip` is set for clockwise triangles. Returns a mask of those that miss the rectangle. */
ZOE_INLINE zoe_ints zoe_set_up_edges(zoe_setup *s, size_t at, const zoe_corners *c, zoe_ints flip,
                                     zoe_ints left, zoe_ints top, zoe_ints width, zoe_ints height)
{
    zoe_ints missed = {0};
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const zoe_ints a = ((c->y[next] - c->y[i]) ^ flip) - flip;
        const zoe_ints b = ((c->x[i] - c->x[next]) ^ flip) - flip;
        const zoe_ints start =
            zoe_edge_at(a, b, left * ZOE_SUBPIXELS - c->x[i], top * ZOE_SUBPIXELS - c->y[i]);
        zoe_store_words(s->edges[i].start + at, (zoe_words)start);
        zoe_store_words(s->edges[i].dx + at, (zoe_words)a);
        zoe_store_words(s->edges[i].dy + at, (zoe_words)b);
        missed |= start + (a & (a > 0)) * width + (b & (b > 0)) * height;
    }
    return missed >> 31;
}

/* How the weights of corners 1 and 2 change over the screen. Every attribute's plane follows. */
typedef struct zoe_gradients {
    zoe_floats dx1, dy1, dx2, dy2;
    zoe_floats x, y; /* from corner 0 to the planes' origin, in pixels */
} zoe_gradients;

ZOE_INLINE zoe_gradients zoe_gradients_of(const zoe_corners *c, zoe_floats area, zoe_ints x,
                                          zoe_ints y)
{
    const zoe_floats scale = ZOE_SUBPIXELS / area;
    return (zoe_gradients){zoe_to_floats(c->y[0] - c->y[2]) * scale,
                           zoe_to_floats(c->x[2] - c->x[0]) * scale,
                           zoe_to_floats(c->y[1] - c->y[0]) * scale,
                           zoe_to_floats(c->x[0] - c->x[1]) * scale,
                           zoe_to_floats(x * ZOE_SUBPIXELS - c->x[0]) * (1.0f / ZOE_SUBPIXELS),
                           zoe_to_floats(y * ZOE_SUBPIXELS - c->y[0]) * (1.0f / ZOE_SUBPIXELS)};
}

ZOE_INLINE void zoe_set_up_plane(zoe_setup *s, size_t at, int attribute, const zoe_gradients *g,
                                 zoe_floats first, zoe_floats second, zoe_floats third)
{
    const zoe_floats dx = (second - first) * g->dx1 + (third - first) * g->dx2;
    const zoe_floats dy = (second - first) * g->dy1 + (third - first) * g->dy2;
    zoe_store(s->planes[attribute].origin + at, first + dx * g->x + dy * g->y);
    zoe_store(s->planes[attribute].dx + at, dx);
    zoe_store(s->planes[attribute].dy + at, dy);
}

/* A byte of each corner, plus one so that 255 times it, over 256, is the byte again; and plus a
 * half so that truncating rounds it. */
ZOE_INLINE void zoe_set_up_byte(zoe_setup *s, size_t at, int attribute, const zoe_gradients *g,
                                const zoe_words words[3], int byte, const zoe_floats weights[3])
{
    zoe_floats values[3];
    ZOE_UNROLL
    for (int i = 0; i < 3; i++)
        values[i] = (zoe_to_floats(zoe_byte(words[i], byte)) + 1.5f) * weights[i];
    zoe_set_up_plane(s, at, attribute, g, values[0], values[1], values[2]);
}

/* Goes down the mipmaps until a pixel holds no more than about two texels. */
ZOE_INLINE void zoe_choose_levels(zoe_setup *s, size_t at, const zoe_image *image, zoe_floats area,
                                  const zoe_floats u[3], const zoe_floats v[3], zoe_floats size[2])
{
    const zoe_floats texture_area = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0]);
    const zoe_floats per_pixel =
        zoe_lanes_abs(texture_area / area) * (ZOE_SUBPIXELS * ZOE_SUBPIXELS);
    for (int lane = 0; lane < ZOE_LANES; lane++) {
        const zoe_image *level = image;
        while (level->half && per_pixel[lane] * (float)(level->width * level->height) > 2)
            level = level->half;
        s->images[at + (size_t)lane] = level;
        size[0][lane] = (float)(level->width * 256);
        size[1][lane] = (float)(level->height * 256);
    }
}

ZOE_INLINE void zoe_set_up_attributes(zoe_setup *s, size_t at, const zoe_style *style,
                                      const zoe_surface *surface, const zoe_corners *c,
                                      zoe_corner_pointers pointers, const zoe_gradients *g,
                                      zoe_floats area)
{
    const bool any = surface->shader == ZOE_SHADER_ANY;
    const zoe_ints behind = surface->mirrored ? area > 0 : area < 0;
    zoe_floats u[3], v[3], weights[3];
    zoe_words colors[3], shades[3];
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        zoe_floats fields[4];
        zoe_load_records(pointers[i], offsetof(zoe_vertex, u), fields);
        u[i] = fields[0];
        v[i] = fields[1];
        colors[i] = zoe_select_words(behind, c->back[i] | ((zoe_words)fields[2] & 0xff000000),
                                     (zoe_words)fields[2]);
        shades[i] = (zoe_words)fields[3];
        /* Only an attribute over depth is linear on the screen. Affine mapping pretends otherwise.
         */
        weights[i] = style->mapping == ZOE_AFFINE ? zoe_splat(1) : c->nearness[i];
    }
    zoe_set_up_plane(s, at, ZOE_AT_NEARNESS, g, c->nearness[0], c->nearness[1], c->nearness[2]);
    zoe_set_up_byte(s, at, ZOE_AT_RED, g, colors, ZOE_RED, weights);
    zoe_set_up_byte(s, at, ZOE_AT_GREEN, g, colors, ZOE_GREEN, weights);
    zoe_set_up_byte(s, at, ZOE_AT_BLUE, g, colors, ZOE_BLUE, weights);
    if (surface->image) {
        zoe_floats size[2] = {zoe_splat((float)(surface->image->width * 256)),
                              zoe_splat((float)(surface->image->height * 256))};
        if (style->mipmaps)
            zoe_choose_levels(s, at, surface->image, area, u, v, size);
        zoe_set_up_plane(s, at, ZOE_AT_U, g, u[0] * size[0] * weights[0],
                         u[1] * size[0] * weights[1], u[2] * size[0] * weights[2]);
        zoe_set_up_plane(s, at, ZOE_AT_V, g, v[0] * size[1] * weights[0],
                         v[1] * size[1] * weights[1], v[2] * size[1] * weights[2]);
    }
    if (surface->blend != ZOE_BLEND_OPAQUE)
        zoe_set_up_byte(s, at, ZOE_AT_ALPHA, g, colors, ZOE_ALPHA, weights);
    if (any && zoe_style_has_fog(style))
        zoe_set_up_byte(s, at, ZOE_AT_FOG, g, shades, 2, weights);
    if (any && zoe_style_lights_pixels(style)) {
        for (int i = 0; i < 3; i++)
            shades[i] = zoe_select_words(behind, shades[i] >> 8, shades[i]);
        zoe_set_up_byte(s, at, ZOE_AT_LIGHT, g, shades, 0, weights);
    }
}

/* Sets up places `at` and on from `count` chosen items; spare lanes repeat the last. */
ZOE_INLINE void zoe_set_up(zoe_setup *s, size_t at, const zoe_tile *tile, const zoe_run *run,
                           const uint32_t *chosen, uint32_t count)
{
    zoe_corner_pointers pointers;
    zoe_ints min = {0}, max = {0};
    ZOE_UNROLL
    for (int lane = 0; lane < ZOE_LANES; lane++) {
        const uint32_t item = chosen[ZOE_MIN((uint32_t)lane, count - 1)];
        zoe_point_at_corners(run->vertices, run->indices, run->items.numbers[item], lane, pointers);
        min[lane] = (int32_t)run->items.mins[item];
        max[lane] = (int32_t)run->items.maxs[item];
    }
    zoe_corners c;
    ZOE_UNROLL
    for (int i = 0; i < 3; i++)
        zoe_load_corner(&c, i, pointers[i]);

    const zoe_ints own_left = min & 0xffff, own_top = min >> 16;
    const zoe_ints left = zoe_ints_max(own_left, zoe_splat_int(tile->left));
    const zoe_ints top = zoe_ints_max(own_top, zoe_splat_int(tile->top));
    const zoe_ints right = zoe_ints_min(max & 0xffff, zoe_splat_int(tile->right));
    const zoe_ints bottom = zoe_ints_min(max >> 16, zoe_splat_int(tile->bottom));
    const zoe_floats area = zoe_doubled_area(&c);
    const zoe_ints missed =
        zoe_set_up_edges(s, at, &c, area < 0, left, top, right - left, bottom - top);
    zoe_store_words(s->left + at, (zoe_words)(left - tile->left));
    zoe_store_words(s->top + at, (zoe_words)(top - tile->top));
    zoe_store_words(s->right + at, (zoe_words)(right - tile->left));
    zoe_store_words(s->bottom + at, (zoe_words)((bottom - tile->top) | missed));
    zoe_store(s->x + at, zoe_to_floats(left - own_left));
    zoe_store(s->y + at, zoe_to_floats(top - own_top));
    const zoe_gradients g = zoe_gradients_of(&c, area, own_left, own_top);
    zoe_set_up_attributes(s, at, &tile->frame->style, run->surface, &c, pointers, &g, area);
}

#endif
