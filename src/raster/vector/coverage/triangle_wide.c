/* Draws triangles into a tile with edge functions (Pineda, 1988), and shades them at once. This
 * works for any surface. Most opaque ones go through visibility_wide.c instead.
 *
 * A packet of triangles is set up at once. Its pixels are then found by one of three traversals,
 * chosen by size: a pixel list, a block list, or a walk over each rectangle, which works for any
 * triangle. All three give the same pixels, and the scalar build only walks. */
#include "raster/vector/coverage/block_list.h"
#include "raster/vector/coverage/micro_triangles.h"
#include "raster/vector/coverage/spans.h"
#include "raster/vector/shading/shade.h"

typedef struct drawing {
    zoe_fragments waiting[ZOE_WAITING_FRAGMENTS];
    zoe_setup setup;
    zoe_pixel_list pixels;
    const zoe_tile *tile;
    const zoe_surface *surface;
    void (*shade_waiting)(const struct drawing *d, const zoe_fragments *end);
} drawing;

ZOE_INLINE void shade_waiting(const drawing *d, const zoe_fragments *end, zoe_features features)
{
    const zoe_tile tile = *d->tile;
    const zoe_surface *surface = d->surface;
    zoe_shader shader = zoe_shader_for(&tile.frame->style, surface, features);
    for (const zoe_fragments *f = d->waiting; f < end; f++) {
        if (features & ZOE_WITH_MIPMAPS)
            shader.sampler = zoe_sampler_for(surface, f->image, features);
        const zoe_words color = zoe_shade(&shader, f, features);
        if (ZOE_LANES > 1 && f->offset == ZOE_SCATTERED)
            zoe_write_scattered(&tile, f, color);
        else
            zoe_write_block(&tile, surface, f, color, features);
    }
}

/* Adds a fragment to the waiting ones, and shades them all if the buffer is full. */
ZOE_INLINE zoe_fragments *keep(drawing *d, zoe_fragments *next, zoe_ints visible, int32_t offset,
                               const zoe_image *image, zoe_features features)
{
    next->visible = visible;
    next->offset = offset;
    if (features & ZOE_WITH_MIPMAPS)
        next->image = image;
    if (++next < d->waiting + ZOE_WAITING_FRAGMENTS)
        return next;
    d->shade_waiting(d, next);
    return d->waiting;
}

ZOE_INLINE const zoe_image *image_of(const drawing *d, size_t t, zoe_features features)
{
    return features & ZOE_WITH_MIPMAPS ? d->setup.images[t] : d->surface->image;
}

ZOE_INLINE void interpolate(zoe_fragments *f, const zoe_sampler *sampler,
                            const zoe_slope slopes[ZOE_ATTRIBUTE_COUNT], zoe_floats x,
                            zoe_floats inverse_depth, zoe_features features)
{
    zoe_floats values[ZOE_ATTRIBUTE_COUNT];
    zoe_values_at(values, slopes, x, features);
    values[ZOE_AT_INVERSE_DEPTH] = inverse_depth;
    zoe_interpolate(f, sampler, zoe_splat_int(sampler->width), zoe_splat_int(sampler->height),
                    slopes, x, values, features);
}

/* Each traversal writes its fragments from `next` on, and returns the next free one. */
ZOE_INLINE zoe_fragments *draw_block_list(drawing *d, const zoe_block_list *blocks,
                                          zoe_fragments *next, zoe_features features)
{
    const zoe_tile tile = *d->tile;
    const zoe_surface *surface = d->surface;
    zoe_sampler sampler = zoe_sampler_for(surface, surface->image, features);
    for (uint32_t first = 0; first < blocks->count; first += 32) {
        zoe_tested_block tested[32];
        const uint32_t count = ZOE_MIN(blocks->count - first, 32);
        uint32_t showing =
            surface->solid
                ? zoe_test_blocks(tested, blocks, first, count, &d->setup, &tile, surface, true)
                : zoe_test_blocks(tested, blocks, first, count, &d->setup, &tile, surface, false);
        for (; showing; showing &= showing - 1) {
            const uint32_t i = (uint32_t)__builtin_ctz(showing);
            const size_t t = zoe_key_triangle(blocks->keys[first + i]);
            zoe_slope slopes[ZOE_ATTRIBUTE_COUNT];
            zoe_slopes_of(slopes, &d->setup, zoe_one_triangle(t), tested[i].y, features);
            if (features & ZOE_WITH_MIPMAPS)
                sampler = zoe_sampler_for(surface, d->setup.images[t], features);
            interpolate(next, &sampler, slopes, tested[i].x, tested[i].inverse_depth, features);
            next = keep(d, next, tested[i].visible, (int32_t)blocks->offsets[first + i],
                        image_of(d, t, features), features);
        }
    }
    return next;
}

ZOE_INLINE zoe_fragments *draw_listed(drawing *d, zoe_fragments *next, zoe_features features)
{
    zoe_pixel_list *pixels = &d->pixels;
    const zoe_surface *surface = d->surface;
    const zoe_sampler sampler = zoe_sampler_for(surface, surface->image, features);
    float *depths = d->tile->depths;
    for (size_t first = 0; first < pixels->count;) {
        zoe_pixel_batch tested[16], *h = tested;
        const size_t end = ZOE_MIN(first + ZOE_COUNT(tested) * ZOE_LANES, pixels->count);
        for (size_t i = first; i < end; i += ZOE_LANES)
            zoe_test_pixel_batch(h++, zoe_load_words(pixels->keys + i), &d->setup, depths);
        for (h = tested; first < end; first += ZOE_LANES, h++) {
            const zoe_triangle_ids triangles =
                zoe_mixed_triangles(zoe_load_words(pixels->keys + first));
            const zoe_ints visible = zoe_visible_in_pixel_batch(h, pixels, first);
            if (!zoe_sign_bits(visible))
                continue;
            zoe_slope slopes[ZOE_ATTRIBUTE_COUNT];
            zoe_slopes_of(slopes, &d->setup, triangles, h->y, features);
            interpolate(next, &sampler, slopes, h->x, (zoe_floats)zoe_load_words(h->depths),
                        features);
            zoe_store_words(next->offsets, zoe_select_words(visible, zoe_load_words(h->offsets),
                                                            zoe_splat_word(ZOE_DISCARDED)));
            next = keep(d, next, visible, ZOE_SCATTERED, surface->image, features);
        }
    }
    return next;
}

/* Visits every block of triangle `t`'s rectangle. */
ZOE_INLINE zoe_fragments *walk(drawing *d, uint32_t t, zoe_fragments *next, zoe_features features)
{
    const zoe_setup *s = &d->setup;
    const zoe_tile tile = *d->tile;
    const zoe_surface *surface = d->surface;
    const zoe_image *image = image_of(d, t, features);
    const zoe_sampler sampler = zoe_sampler_for(surface, image, features);
    zoe_ints rows[3], steps[3], downs[3];
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        const zoe_ints dx = zoe_splat_int(s->edges[i].dx[t]), dy = zoe_splat_int(s->edges[i].dy[t]);
        rows[i] =
            zoe_splat_int(s->edges[i].start[t]) + zoe_times_columns(dx) + (dy & -zoe_block_rows());
        steps[i] = dx * ZOE_BLOCK_WIDTH;
        downs[i] = dy * ZOE_BLOCK_HEIGHT;
    }
    zoe_floats y = s->y[t] + zoe_to_floats(s->top[t] + zoe_block_rows());
    for (int32_t row = s->top[t]; row <= s->bottom[t]; row += ZOE_BLOCK_HEIGHT) {
        zoe_slope slopes[ZOE_ATTRIBUTE_COUNT];
        zoe_slopes_of(slopes, s, zoe_one_triangle(t), y, features);
        zoe_ints edges[3] = {rows[0], rows[1], rows[2]};
        zoe_floats x = s->x[t] + zoe_to_floats(s->left[t] + zoe_block_columns());
        int32_t offset = row * ZOE_TILE_STRIDE + s->left[t];
        const int32_t last = row * ZOE_TILE_STRIDE + s->right[t];
        do {
            const zoe_ints outside = (edges[0] | edges[1] | edges[2]) >> 31;
            const zoe_floats inverse_depth = zoe_slope_at(slopes[ZOE_AT_INVERSE_DEPTH], x);
            const zoe_ints visible = zoe_test_depth(&tile, surface, offset, inverse_depth,
                                                    s->ranks[t], outside, surface->solid);
            if (zoe_sign_bits(visible)) {
                interpolate(next, &sampler, slopes, x, inverse_depth, features);
                next = keep(d, next, visible, offset, image, features);
            }
            ZOE_UNROLL
            for (int i = 0; i < 3; i++)
                edges[i] += steps[i];
            x += ZOE_BLOCK_WIDTH;
            offset += ZOE_BLOCK_WIDTH;
        } while (offset <= last);
        ZOE_UNROLL
        for (int i = 0; i < 3; i++)
            rows[i] += downs[i];
        y += (int)ZOE_BLOCK_HEIGHT;
    }
    return next;
}

ZOE_INLINE void set_up_packet(drawing *d, const zoe_run *run, uint32_t first, zoe_ints wanted,
                              bool micro_triangles)
{
    zoe_packet p;
    zoe_set_up_shapes(&d->setup, &p, d->tile, run, first, wanted, micro_triangles, true);
    const zoe_features features = d->surface->features;
    if (ZOE_LANES > 1 && (features & ~(zoe_features)ZOE_WITH_FILTER) == ZOE_WITH_LIT_TEXTURE)
        zoe_set_up_attributes(&d->setup, d->surface, &p,
                              ZOE_WITH_LIT_TEXTURE | (features & ZOE_WITH_FILTER));
    else
        zoe_set_up_attributes(&d->setup, d->surface, &p, features);
}

static __attribute__((noinline)) void set_up(drawing *d, const zoe_run *run, uint32_t first,
                                             zoe_ints wanted)
{
    zoe_store(d->setup.ranks, !run->ranks        ? zoe_splat(INFINITY)
                              : d->surface->once ? zoe_splat(*run->ranks)
                                                 : zoe_load(run->ranks + first));
    set_up_packet(d, run, first, wanted, false);
    if (zoe_surface_is_plain_shadow(d->surface)) {
        zoe_setup *s = &d->setup;
        zoe_store(s->x, zoe_splat((float)d->tile->left));
        zoe_store(s->y, zoe_splat((float)d->tile->top));
        zoe_store(s->planes[ZOE_AT_INVERSE_DEPTH].dx, zoe_splat(d->surface->plane.x));
        zoe_store(s->planes[ZOE_AT_INVERSE_DEPTH].dy, zoe_splat(d->surface->plane.y));
        zoe_store(s->planes[ZOE_AT_INVERSE_DEPTH].origin, zoe_splat(d->surface->plane.z));
    }
}

/* Returns false unless all of these triangles are micro triangles. */
static __attribute__((noinline)) bool set_up_micro_triangles(drawing *d, const zoe_run *run,
                                                             uint32_t first)
{
    const zoe_ints wanted = zoe_lane_numbers() < (int32_t)(run->items.count - first);
    if (!zoe_list_micro_triangles(&d->pixels, d->tile, run, first, wanted))
        return false;
    set_up_packet(d, run, first, wanted, true);
    return true;
}

ZOE_INLINE zoe_fragments *draw_blocks(drawing *d, zoe_fragments *next, zoe_features features)
{
    zoe_block_list blocks;
    if (ZOE_LANES > 1 && zoe_list_blocks(&blocks, &d->setup))
        return draw_block_list(d, &blocks, next, features);
    for (uint32_t rest = zoe_sign_bits(zoe_load_ints(d->setup.bottom) >= 0); rest; rest &= rest - 1)
        next = walk(d, (uint32_t)__builtin_ctz(rest) % ZOE_LANES, next, features);
    return next;
}

ZOE_INLINE void draw(drawing *d, const zoe_run *run, zoe_features features)
{
    const zoe_items *items = &run->items;
    /* Listed pixels must share one image. They come in any order, so they also need a depth
     * test. */
    const bool may_list =
        ZOE_LANES > 1 && !(features & (ZOE_WITH_MIPMAPS | ZOE_WITH_ALPHA)) && d->surface->solid;
    zoe_fragments *next = d->waiting;
    for (uint32_t first = 0; first < items->count; first += ZOE_LANES) {
        bool listed = may_list && run->coverage && set_up_micro_triangles(d, run, first);
        if (!listed) {
            const zoe_ints wanted = zoe_touching(d->tile, items->mins + first, items->maxs + first,
                                                 items->count - first);
            if (!zoe_sign_bits(wanted))
                continue;
            set_up(d, run, first, wanted);
            listed = may_list && zoe_list_spans(&d->pixels, &d->setup);
        }
        next = listed ? draw_listed(d, next, features) : draw_blocks(d, next, features);
    }
    d->shade_waiting(d, next);
}

/* Each kernel's two loops are separate functions, so each loop can use all the registers. */
#define DEFINE_KERNEL(name, FEATURES)                                                              \
    static void shade_##name(const drawing *d, const zoe_fragments *end)                           \
    {                                                                                              \
        shade_waiting(d, end, FEATURES);                                                           \
    }                                                                                              \
    static __attribute__((noinline)) void draw_##name(drawing *d, const zoe_run *run)              \
    {                                                                                              \
        d->shade_waiting = shade_##name;                                                           \
        draw(d, run, FEATURES);                                                                    \
    }

DEFINE_KERNEL(any, d->surface->features | ZOE_WITH_ANY_IMAGE)
DEFINE_KERNEL(color, ZOE_WITH_COLORS)
DEFINE_KERNEL(nearest, ZOE_WITH_LIT_TEXTURE)
DEFINE_KERNEL(bilinear, ZOE_WITH_LIT_TEXTURE | ZOE_WITH_BILINEAR)
DEFINE_KERNEL(shadow, ZOE_WITH_ALPHA)

void ZOE_WIDE(zoe_draw_triangles)(const zoe_tile *tile, const zoe_run *run)
{
    drawing d;
    d.tile = tile;
    d.surface = run->surface;
    const zoe_features features = d.surface->features;
    /* The scalar build also runs on small chips, where code space is short. */
    if (ZOE_LANES > 1 && features == ZOE_WITH_COLORS)
        draw_color(&d, run);
    else if (features == ZOE_WITH_LIT_TEXTURE)
        draw_nearest(&d, run);
    else if (features == (ZOE_WITH_LIT_TEXTURE | ZOE_WITH_BILINEAR))
        draw_bilinear(&d, run);
    else if (ZOE_LANES > 1 && features == ZOE_WITH_ALPHA)
        draw_shadow(&d, run);
    else
        draw_any(&d, run);
}
