/* Drawing triangles into a tile, by edge functions (Pineda, 1988), in three tight loops: set up a
 * group of triangles, list their blocks that are covered and not hidden, and shade the list.
 * Listing decides without a branch, so shading never waits on a wrong guess. */
#include "raster/shade.h"

#define LIST_BLOCKS (8 * ZOE_LANES)

typedef struct drawing {
    zoe_setup setup;
    zoe_block blocks[LIST_BLOCKS];
    zoe_tile tile;
    const zoe_surface *surface;
} drawing;

ZOE_INLINE void shade_list(const drawing *d, const zoe_block *end, zoe_shader shader)
{
    const zoe_tile tile = d->tile;
    const zoe_surface *surface = d->surface;
    const bool any = shader == ZOE_SHADER_ANY;
    zoe_sampler sampler = {0};
    if (surface->image)
        sampler = zoe_sampler_for(surface->image, surface->wrap_u, surface->wrap_v, false);
    sampler.simple = !any;
    for (const zoe_block *block = d->blocks; block < end; block++) {
        if (any && surface->image && tile.frame->style.mipmaps)
            sampler = zoe_sampler_for(d->setup.images[block->triangle], surface->wrap_u,
                                      surface->wrap_v, false);
        zoe_shade_block(&tile, surface, &d->setup, &sampler, block, shader);
    }
}

static __attribute__((noinline)) void shade(const drawing *d, const zoe_block *end)
{
    switch (d->surface->shader) {
    case ZOE_SHADER_COLOR:
        shade_list(d, end, ZOE_SHADER_COLOR);
        break;
    case ZOE_SHADER_NEAREST:
        shade_list(d, end, ZOE_SHADER_NEAREST);
        break;
    case ZOE_SHADER_BILINEAR:
        shade_list(d, end, ZOE_SHADER_BILINEAR);
        break;
    default:
        shade_list(d, end, ZOE_SHADER_ANY);
    }
}

/* An edge function over the triangle's first block. Masks stand in for multiplying by 0 to 3. */
ZOE_INLINE zoe_ints first_block(const zoe_setup *s, int edge, size_t t)
{
    const zoe_ints dx = zoe_splat_int(s->edges[edge].dx[t]), lane = zoe_lane_numbers();
    return s->edges[edge].start[t] + (dx & ((lane & 1) != 0)) + ((dx + dx) & ((lane & 2) != 0)) +
           (s->edges[edge].dy[t] & ((lane & 4) != 0));
}

/* `solid` is the usual case, with its switches fixed: opaque, in a floating-point depth buffer. */
ZOE_INLINE zoe_ints test_depth(const drawing *d, float *depths, zoe_floats nearness,
                               zoe_ints covered, bool solid)
{
    const zoe_surface *surface = d->surface;
    if (!solid && !surface->tests_depth)
        return covered & (nearness > 1 / d->tile.frame->far);
    const zoe_floats depth =
        solid ? nearness : zoe_depth_value(d->tile.frame, nearness * surface->depth_bias);
    const zoe_floats old = zoe_load_block(depths);
    const zoe_ints visible = covered & (depth > zoe_lanes_abs(old));
    if (solid || (surface->writes_depth && surface->blend == ZOE_BLEND_OPAQUE))
        zoe_store_block(depths, zoe_select(visible, depth, old));
    return visible;
}

ZOE_INLINE zoe_block *list_blocks(drawing *d, size_t t, zoe_block *next, bool solid)
{
    const zoe_setup *s = &d->setup;
    float *const depths = d->tile.depths;
    const int32_t left = s->left[t], right = s->right[t], bottom = s->bottom[t];
    zoe_ints rows[3] = {first_block(s, 0, t), first_block(s, 1, t), first_block(s, 2, t)};
    zoe_floats y = s->y[t] + zoe_to_floats(zoe_block_rows());
    for (int32_t row = s->top[t]; row <= bottom; row += ZOE_BLOCK_HEIGHT) {
        zoe_ints edges[3] = {rows[0], rows[1], rows[2]};
        zoe_floats x = s->x[t] + zoe_to_floats(zoe_block_columns());
        int32_t offset = row * ZOE_TILE_STRIDE + left;
        do {
            const zoe_ints covered = (edges[0] | edges[1] | edges[2]) > -1;
            const zoe_floats nearness = zoe_plane_at(s, ZOE_AT_NEARNESS, t, x, y);
            const zoe_ints visible = test_depth(d, depths + offset, nearness, covered, solid);
            next->nearness = (zoe_floats)((zoe_ints)nearness & visible);
            next->x = x;
            next->y = y;
            next->triangle = (uint32_t)t;
            next->offset = offset;
            next += zoe_sign_bits(visible) != 0;
            if (next == d->blocks + LIST_BLOCKS) {
                shade(d, next);
                next = d->blocks;
            }
            ZOE_UNROLL
            for (int i = 0; i < 3; i++)
                edges[i] += s->edges[i].dx[t] * ZOE_BLOCK_WIDTH;
            x += ZOE_BLOCK_WIDTH;
            offset += ZOE_BLOCK_WIDTH;
        } while (offset <= row * ZOE_TILE_STRIDE + right);
        ZOE_UNROLL
        for (int i = 0; i < 3; i++)
            rows[i] += s->edges[i].dy[t] * ZOE_BLOCK_HEIGHT;
        y += (int)ZOE_BLOCK_HEIGHT;
    }
    return next;
}

static __attribute__((noinline)) void set_up(drawing *d, const zoe_run *run, const uint32_t *chosen,
                                             uint32_t count)
{
    for (uint32_t at = 0; at < count; at += ZOE_LANES)
        zoe_set_up(&d->setup, at, &d->tile, run, chosen + at, count - at);
}

void ZOE_WIDE(zoe_draw_triangles)(const zoe_tile *tile, const zoe_run *run, const uint32_t *chosen,
                                  uint32_t count)
{
    drawing d;
    d.tile = *tile;
    d.surface = run->surface;
    const bool solid = d.surface->writes_depth && d.surface->blend == ZOE_BLEND_OPAQUE &&
                       tile->frame->style.hiding == ZOE_DEPTH_FLOAT;
    for (uint32_t first = 0; first < count; first += ZOE_SETUP_TRIANGLES) {
        const uint32_t group = ZOE_MIN(count - first, ZOE_SETUP_TRIANGLES);
        set_up(&d, run, chosen + first, group);
        zoe_block *next = d.blocks;
        for (size_t t = 0; t < group; t++)
            next = solid ? list_blocks(&d, t, next, true) : list_blocks(&d, t, next, false);
        shade(&d, next);
    }
}
