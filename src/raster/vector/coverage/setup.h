/* Triangle setup, with one triangle in each lane: it turns three vertices into edge functions and
 * attribute planes. Characters have many small triangles, so without SIMD this step would cost as
 * much as the pixels. */
#ifndef ZOE_RASTER_VECTOR_COVERAGE_SETUP_H
#define ZOE_RASTER_VECTOR_COVERAGE_SETUP_H

#include "raster/vector/color_lanes.h"
#include "raster/vector/geometry/corners.h"
#include "raster/vector/visibility.h"

#define ZOE_MAX_MIPMAPS 14
_Static_assert(ZOE_MAX_IMAGE_SIDE >> ZOE_MAX_MIPMAPS == 0, "the last level is one texel");

ZOE_INLINE bool zoe_has_attribute(zoe_features features, int attribute)
{
    const zoe_features varying = ZOE_WITH_LIT_TEXTURE | ZOE_WITH_LIGHT | ZOE_WITH_FOG;
    switch (attribute) {
    case ZOE_AT_INVERSE_DEPTH:
        return features & varying && !(features & ZOE_WITH_AFFINE);
    case ZOE_AT_U:
    case ZOE_AT_V:
        return features & ZOE_WITH_TEXTURE;
    case ZOE_AT_ALPHA:
        return features & ZOE_WITH_COLORS && features & ZOE_WITH_ALPHA;
    case ZOE_AT_LIGHT:
        return features & ZOE_WITH_LIGHT;
    case ZOE_AT_FOG:
        return features & ZOE_WITH_FOG;
    default:
        return features & ZOE_WITH_COLORS;
    }
}

typedef struct zoe_setup {
    /* The pixels to visit, counted from the tile's corner. */
    int32_t left[ZOE_LANES], top[ZOE_LANES];
    int32_t right[ZOE_LANES], bottom[ZOE_LANES];
    /* A pixel is covered where no edge function is negative. `start` is at (left, top). */
    struct {
        int32_t start[ZOE_LANES], dx[ZOE_LANES], dy[ZOE_LANES];
    } edges[3];
    /* An attribute is a plane over pixel positions. Positions are relative to the corner of the
     * triangle's own rectangle, so they round the same way in every tile. (x, y) is the tile's
     * corner in those coordinates. */
    float x[ZOE_LANES], y[ZOE_LANES];
    struct {
        float origin[ZOE_LANES], dx[ZOE_LANES], dy[ZOE_LANES];
    } planes[ZOE_ATTRIBUTE_COUNT];
    float ranks[ZOE_LANES];             /* in painter's order */
    const zoe_image *images[ZOE_LANES]; /* each triangle's mipmap level */
    bool small; /* all are under 64 pixels across, so an edge's steps fit 16 bits */
} zoe_setup;

/* The corners of ZOE_LANES consecutive items of a run, and what both steps of setup need. */
typedef struct zoe_packet {
    zoe_corners corners;
    /* The second record of each corner, or where to find it later. */
    zoe_floats surface[3][4];
    const void *pointers[3][ZOE_LANES];
    zoe_ints own_left, own_top;
    zoe_floats area;
} zoe_packet;

/* The fill rule: a centre exactly on an edge belongs to the triangle right of it or below.
 * For any other edge this is -1, which turns "not negative" into "positive". */
ZOE_INLINE zoe_ints zoe_edge_bias(zoe_ints a, zoe_ints b)
{
    return (a + a - (b > 0)) < 1;
}

/* The edge function A (x - x0) + B (y - y0) at a pixel centre, divided by 256 and rounded down.
 * This keeps its sign, and a step of one pixel then adds exactly A or B. A small value is exact in
 * wrapping integers. For a huge value, only the sign matters within one tile. */
ZOE_INLINE zoe_ints zoe_long_edge_at(zoe_ints a, zoe_ints b, zoe_ints x, zoe_ints y)
{
    const zoe_ints fraction =
        a * (x & (ZOE_SUBPIXELS - 1)) + b * (y & (ZOE_SUBPIXELS - 1)) + zoe_edge_bias(a, b);
    const zoe_words exact = (zoe_words)a * (zoe_words)(x >> ZOE_SUBPIXEL_BITS) +
                            (zoe_words)b * (zoe_words)(y >> ZOE_SUBPIXEL_BITS) +
                            (zoe_words)(fraction >> ZOE_SUBPIXEL_BITS);
    const zoe_floats rough =
        zoe_to_floats(a) * zoe_to_floats(x) + zoe_to_floats(b) * zoe_to_floats(y);
    const zoe_ints huge = ((zoe_ints)rough & INT32_MIN) | 1 << 30; /* 2^30, or -2^30 */
    return zoe_select_ints(zoe_lanes_abs(rough) < 0x1p38f, (zoe_ints)exact, huge);
}

/* The same for a triangle under 64 pixels across, whose products fit as they are. */
ZOE_INLINE zoe_ints zoe_short_edge_at(zoe_ints a, zoe_ints b, zoe_ints x, zoe_ints y)
{
    const zoe_words sum = (zoe_words)a * (zoe_words)x + (zoe_words)b * (zoe_words)y;
    return (zoe_ints)(sum + (zoe_words)zoe_edge_bias(a, b)) >> ZOE_SUBPIXEL_BITS;
}

/* Returns a mask of the triangles that lie wholly outside an edge in this tile. */
ZOE_INLINE zoe_ints zoe_set_up_edges(zoe_setup *s, const zoe_packet *p, zoe_ints left, zoe_ints top,
                                     zoe_ints width, zoe_ints height, bool small)
{
    const zoe_corners *c = &p->corners;
    const zoe_ints flip = p->area < 0;
    zoe_ints missed = {0};
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const zoe_ints a = ((c->y[next] - c->y[i]) ^ flip) - flip;
        const zoe_ints b = ((c->x[i] - c->x[next]) ^ flip) - flip;
        const zoe_ints x = left * ZOE_SUBPIXELS - c->x[i], y = top * ZOE_SUBPIXELS - c->y[i];
        const zoe_ints start = small ? zoe_short_edge_at(a, b, x, y) : zoe_long_edge_at(a, b, x, y);
        zoe_store_words(s->edges[i].start, (zoe_words)start);
        zoe_store_words(s->edges[i].dx, (zoe_words)a);
        zoe_store_words(s->edges[i].dy, (zoe_words)b);
        if (!small)
            missed |= start + (a & (a > 0)) * width + (b & (b > 0)) * height;
    }
    return missed >> 31;
}

/* The screen-space gradients of the barycentric weights of corners 1 and 2. All attribute planes
 * are computed from them. */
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

ZOE_INLINE void zoe_set_up_plane(zoe_setup *s, int attribute, const zoe_gradients *g,
                                 zoe_floats first, zoe_floats second, zoe_floats third)
{
    const zoe_floats dx = (second - first) * g->dx1 + (third - first) * g->dx2;
    const zoe_floats dy = (second - first) * g->dy1 + (third - first) * g->dy2;
    zoe_store(s->planes[attribute].origin, first + dx * g->x + dy * g->y);
    zoe_store(s->planes[attribute].dx, dx);
    zoe_store(s->planes[attribute].dy, dy);
}

/* Sets up the plane of one byte of each corner. Adding 1 makes 255 * value / 256 give the byte
 * back, and adding 0.5 makes truncation round to the nearest. */
ZOE_INLINE void zoe_set_up_byte(zoe_setup *s, int attribute, const zoe_gradients *g,
                                const zoe_words words[3], int byte, const zoe_floats weights[3])
{
    zoe_floats values[3];
    ZOE_UNROLL
    for (int i = 0; i < 3; i++)
        values[i] = (zoe_to_floats(zoe_byte(words[i], byte)) + 1.5f) * weights[i];
    zoe_set_up_plane(s, attribute, g, values[0], values[1], values[2]);
}

/* Chooses the first mipmap level at which a pixel holds at most two texels. */
ZOE_INLINE void zoe_choose_levels(zoe_setup *s, const zoe_image *image, zoe_floats area,
                                  const zoe_floats u[3], const zoe_floats v[3], zoe_floats size[2])
{
    const zoe_floats texture_area = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0]);
    const zoe_floats per_pixel =
        zoe_lanes_abs(texture_area / area) * (ZOE_SUBPIXELS * ZOE_SUBPIXELS);
    const zoe_image *levels[ZOE_MAX_MIPMAPS];
    zoe_ints chosen = {0};
    levels[0] = image;
    for (size_t i = 1; i < ZOE_MAX_MIPMAPS && image->half; i++) {
        const zoe_ints finer = per_pixel * (float)(image->width * image->height) > 2;
        if (!zoe_sign_bits(finer))
            break;
        levels[i] = image = image->half;
        chosen -= finer;
        size[0] = zoe_select(finer, zoe_splat((float)(image->width * 256)), size[0]);
        size[1] = zoe_select(finer, zoe_splat((float)(image->height * 256)), size[1]);
    }
    ZOE_UNROLL
    for (int lane = 0; lane < ZOE_LANES; lane++)
        s->images[lane] = levels[chosen[lane]];
}

/* Sets up the planes that the features need, and always that of the inverse depth. */
ZOE_INLINE void zoe_set_up_attributes(zoe_setup *s, const zoe_surface *surface, const zoe_packet *p,
                                      zoe_features features)
{
    const zoe_corners *c = &p->corners;
    const zoe_gradients gradients = zoe_gradients_of(c, p->area, p->own_left, p->own_top),
                        *g = &gradients;

    const zoe_ints behind = surface->mirrored ? p->area > 0 : p->area < 0;
    zoe_floats u[3], v[3], weights[3];
    zoe_words colors[3], shades[3];
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        u[i] = p->surface[i][0];
        v[i] = p->surface[i][1];
        colors[i] = (zoe_words)p->surface[i][2];
        if (surface->double_sided)
            colors[i] = zoe_select_words(behind, c->back[i] | (colors[i] & 0xff000000), colors[i]);
        shades[i] = (zoe_words)p->surface[i][3];
        /* Only attribute / depth is linear on the screen. Affine mapping ignores this. */
        weights[i] = features & ZOE_WITH_AFFINE ? zoe_splat(1) : c->inverse_depth[i];
    }
    zoe_set_up_plane(s, ZOE_AT_INVERSE_DEPTH, g, c->inverse_depth[0], c->inverse_depth[1],
                     c->inverse_depth[2]);
    if (features & ZOE_WITH_COLORS) {
        zoe_set_up_byte(s, ZOE_AT_RED, g, colors, ZOE_RED, weights);
        zoe_set_up_byte(s, ZOE_AT_GREEN, g, colors, ZOE_GREEN, weights);
        zoe_set_up_byte(s, ZOE_AT_BLUE, g, colors, ZOE_BLUE, weights);
    }
    if (features & ZOE_WITH_TEXTURE) {
        zoe_floats size[2] = {zoe_splat((float)(surface->image->width * 256)),
                              zoe_splat((float)(surface->image->height * 256))};
        if (features & ZOE_WITH_MIPMAPS)
            zoe_choose_levels(s, surface->image, p->area, u, v, size);
        /* A filter keys a texel's colour at its centre, half a texel from its corner. */
        const float centre = features & ZOE_WITH_FILTER ? 128 : 0;
        ZOE_UNROLL
        for (int i = 0; i < 3; i++) {
            u[i] = (u[i] * size[0] - centre) * weights[i];
            v[i] = (v[i] * size[1] - centre) * weights[i];
        }
        zoe_set_up_plane(s, ZOE_AT_U, g, u[0], u[1], u[2]);
        zoe_set_up_plane(s, ZOE_AT_V, g, v[0], v[1], v[2]);
    }
    if (zoe_has_attribute(features, ZOE_AT_ALPHA))
        zoe_set_up_byte(s, ZOE_AT_ALPHA, g, colors, ZOE_ALPHA, weights);
    if (features & ZOE_WITH_FOG)
        zoe_set_up_byte(s, ZOE_AT_FOG, g, shades, 2, weights);
    if (features & ZOE_WITH_LIGHT) {
        ZOE_UNROLL
        for (int i = 0; i < 3; i++)
            shades[i] = zoe_select_words(behind, shades[i] >> 8, shades[i]);
        zoe_set_up_byte(s, ZOE_AT_LIGHT, g, shades, 0, weights);
    }
}

ZOE_INLINE void zoe_load_packet(zoe_packet *p, const zoe_vertex *vertices, zoe_indices indices,
                                const uint32_t numbers[ZOE_LANES], bool whole)
{
    ZOE_UNROLL
    for (int corner = 0; corner < 3; corner++) {
        const void *pointers[ZOE_LANES];
        ZOE_UNROLL
        for (int lane = 0; lane < ZOE_LANES; lane++)
            pointers[lane] =
                &vertices[zoe_index_at(indices, 3 * (size_t)numbers[lane] + (size_t)corner)];
        zoe_load_corner(&p->corners, corner, pointers);
        if (whole) {
            zoe_load_records(pointers, offsetof(zoe_vertex, u), p->surface[corner]);
            continue;
        }
        ZOE_UNROLL
        for (int lane = 0; lane < ZOE_LANES; lane++)
            p->pointers[corner][lane] = pointers[lane];
    }
}

/* Loads the corners of the run's items from `first` on. Lanes that are not `wanted` get an
 * arbitrary triangle. Unless `whole`, the second records are left for later. */
ZOE_INLINE void zoe_fetch_packet(zoe_packet *p, const zoe_run *run, uint32_t first, zoe_ints wanted,
                                 bool whole)
{
    const zoe_items *items = &run->items;
    const uint32_t *numbers = items->numbers + first;
    uint32_t padded[ZOE_LANES];
    if (first + ZOE_LANES > items->count) {
        zoe_store_words(
            padded, zoe_select_words(wanted, zoe_load_words(numbers), zoe_splat_word(*numbers)));
        numbers = padded;
    }
    if (run->indices.narrow)
        zoe_load_packet(p, run->vertices, run->indices, numbers, whole);
    else
        zoe_load_packet(p, run->vertices, (zoe_indices){.wide = run->indices.wide}, numbers, whole);
    const zoe_ints min = (zoe_ints)zoe_load_words(items->mins + first) & wanted;
    p->own_left = min & 0xffff;
    p->own_top = min >> 16;
}

/* Sets up rectangles, edge functions and the area. A triangle that is not `wanted`, or that misses
 * the tile, gets a negative bottom. */
ZOE_INLINE void zoe_set_up_coverage(zoe_setup *s, zoe_packet *p, const zoe_tile *tile,
                                    const uint32_t *maxs, zoe_ints wanted)
{
    const zoe_ints max = (zoe_ints)zoe_load_words(maxs) & wanted;
    const zoe_ints left = zoe_ints_max(p->own_left, zoe_splat_int(tile->left));
    const zoe_ints top = zoe_ints_max(p->own_top, zoe_splat_int(tile->top));
    const zoe_ints right = zoe_ints_min(max & 0xffff, zoe_splat_int(tile->right));
    const zoe_ints bottom = zoe_ints_min(max >> 16, zoe_splat_int(tile->bottom));
    zoe_ints missed = ~wanted;
    s->small = zoe_all_small(&p->corners);
    if (s->small) {
        p->area = zoe_to_floats(zoe_wrapped_area(&p->corners));
        zoe_set_up_edges(s, p, left, top, right - left, bottom - top, true);
    } else {
        p->area = zoe_doubled_area(&p->corners);
        missed |= zoe_set_up_edges(s, p, left, top, (right - left) & wanted,
                                   (bottom - top) & wanted, false);
    }
    zoe_store_words(s->left, (zoe_words)(left - tile->left));
    zoe_store_words(s->top, (zoe_words)(top - tile->top));
    zoe_store_words(s->right, (zoe_words)(right - tile->left));
    zoe_store_words(s->bottom, (zoe_words)((bottom - tile->top) | missed));
}

/* Loads the run's items from `first` on, and sets up all but the planes. Micro triangles need no
 * edge functions. */
ZOE_INLINE void zoe_set_up_shapes(zoe_setup *s, zoe_packet *p, const zoe_tile *tile,
                                  const zoe_run *run, uint32_t first, zoe_ints wanted,
                                  bool micro_triangles, bool whole)
{
    zoe_fetch_packet(p, run, first, wanted, whole);
    if (micro_triangles)
        p->area = zoe_to_floats(zoe_wrapped_area(&p->corners));
    else
        zoe_set_up_coverage(s, p, tile, run->items.maxs + first, wanted);
    zoe_store(s->x, zoe_to_floats(tile->left - p->own_left));
    zoe_store(s->y, zoe_to_floats(tile->top - p->own_top));
}

#endif
