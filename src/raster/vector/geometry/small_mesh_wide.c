/* A small mesh is an opaque mesh that has about as many vertices as it covers pixels, as in a
 * crowd. Its picture takes less memory than its geometry. So it is drawn at once into a private
 * tile, while its vertices are in the cache, and the picture and its depths are queued. The result
 * is the same as with queued triangles: each pixel shows the nearest triangle, or the first one at
 * equal depth. The picture of a small, plain shadow says only which pixels are covered. */
#include "raster/vector/geometry/small_mesh_cull.h"
#include "raster/vector/shading/shade.h"

/* With more pixels than this, shading those that other meshes hide could cost more than is
 * saved. */
#define PIXELS_PER_VERTEX 4

#define TILE_LANES ((ZOE_MAX_TILE_HEIGHT + 1) * ZOE_TILE_STRIDE / ZOE_LANES)

typedef struct small_mesh_buffers {
    zoe_floats colors[TILE_LANES], depths[TILE_LANES];
    zoe_packed_mesh mesh;
} small_mesh_buffers;

static void draw_mesh(const zoe_tile *tile, zoe_packed_mesh *mesh, zoe_run run,
                      uint32_t triangle_count)
{
    const int32_t width = tile->right - tile->left + 1, height = tile->bottom - tile->top + 1;
    float *depths = tile->depths;
    for (int32_t x = 0; x < width; x += ZOE_LANES)
        for (ptrdiff_t at = x; at < height * ZOE_TILE_STRIDE; at += ZOE_TILE_STRIDE)
            zoe_store(depths + at, zoe_splat(0));
    for (uint32_t first = 0; first < triangle_count; first += ZOE_RUN_ITEMS) {
        zoe_cull_packed(mesh, &run, first, ZOE_MIN(triangle_count - first, ZOE_RUN_ITEMS));
        if (run.items.count)
            (run.surface->once ? ZOE_WIDE(zoe_draw_coverage) : ZOE_WIDE(zoe_draw_triangles))(tile,
                                                                                             &run);
    }
}

/* The picture is stored in columns of ZOE_LANES pixels. Each row of a column holds its depths, then
 * its colours. */
static void queue_picture(const zoe_queuing *q, const zoe_tile *tile, const zoe_surface *shadow)
{
    const int32_t width = tile->right - tile->left + 1, height = tile->bottom - tile->top + 1;
    zoe_run *run = ZOE_TAKE(q->arena, zoe_run, 1);
    uint32_t *to = ZOE_TAKE(q->arena, uint32_t, 2 * zoe_padded((uint32_t)width) * (uint32_t)height);
    if (!run || !to)
        return;
    *run = (zoe_run){.surface = shadow ? ZOE_COPY(q->arena, shadow, 1) : NULL,
                     .small_mesh = to,
                     .min = zoe_corner(tile->left, tile->top),
                     .max = zoe_corner(tile->right, tile->bottom)};
    zoe_queue_join(q->queue, zoe_queue_of(run));
    const float *depths = tile->depths;
    const zoe_color *colors = tile->colors;
    for (int32_t x = 0; x < width; x += ZOE_LANES)
        for (ptrdiff_t at = x; at < height * ZOE_TILE_STRIDE; at += ZOE_TILE_STRIDE) {
            zoe_store_words(to, zoe_load_words(depths + at));
            zoe_store_words(to + ZOE_LANES, zoe_load_words(colors + at));
            to += 2 * ZOE_LANES;
        }
}

bool ZOE_WIDE(zoe_queue_small_mesh)(const zoe_queuing *q, const zoe_surface *surface,
                                    const zoe_triangles *triangles, zoe_vertex *vertices,
                                    zoe_arena_mark mark)
{
    const uint32_t count = triangles->vertex_count;
    /* Small meshes have no pixel lists for mipmaps, so the visibility buffer is faster. */
    const bool suits = surface->once ? zoe_surface_is_plain_shadow(surface)
                                     : surface->solid && !(surface->features & ZOE_WITH_MIPMAPS);
    if (ZOE_LANES == 1 || !suits || !triangles->indices.narrow || count > ZOE_MAX_PACKED)
        return false;
    small_mesh_buffers *w = ZOE_TAKE(q->scratch, small_mesh_buffers, 1);
    if (!w)
        return false;
    zoe_tile tile = {
        .frame = q->frame, .colors = (zoe_color *)w->colors, .depths = (float *)w->depths};
    if (!zoe_pack_mesh(&w->mesh, &tile, vertices, count))
        return false;
    const uint32_t height = (uint32_t)(tile.bottom - tile.top + 1);
    const uint32_t pixels = zoe_padded((uint32_t)(tile.right - tile.left + 1)) * height;
    if (height > ZOE_MAX_TILE_HEIGHT || pixels > PIXELS_PER_VERTEX * zoe_padded(count))
        return false;
    if (pixels)
        draw_mesh(
            &tile, &w->mesh,
            (zoe_run){.surface = surface, .vertices = vertices, .indices = triangles->indices},
            triangles->triangle_count);
    /* The surface lies in the memory that is freed here. */
    const zoe_surface *shadow = surface->once ? ZOE_COPY(q->scratch, surface, 1) : NULL;
    zoe_arena_rewind(q->arena, mark);
    if (pixels)
        queue_picture(q, &tile, shadow);
    return true;
}

ZOE_INLINE void draw_body_row(const zoe_tile *tile, ptrdiff_t at, const uint32_t *from)
{
    const zoe_floats depth = (zoe_floats)zoe_load_words(from), old = zoe_load(tile->depths + at);
    const zoe_ints nearer = depth > old;
    zoe_store(tile->depths + at, zoe_lanes_max(depth, old));
    zoe_store_words(tile->colors + at, zoe_select_words(nearer, zoe_load_words(from + ZOE_LANES),
                                                        zoe_load_words(tile->colors + at)));
    /* These pixels no longer wait to be shaded. */
    if (tile->visibility) {
        uint32_t *ids = tile->visibility->ids + at;
        zoe_store_words(ids, zoe_load_words(ids) & ~(zoe_words)nearer);
    }
}

/* (x, y) is the first pixel in the picture. */
ZOE_INLINE void draw_shadow_row(const zoe_tile *tile, ptrdiff_t at, const uint32_t *from,
                                const zoe_run *run, int32_t x, int32_t y)
{
    const zoe_surface *surface = run->surface;
    const zoe_ints outside = zoe_load_words(from) == 0;
    const zoe_vec3 plane = surface->plane;
    const zoe_floats inverse_depth =
        plane.x * zoe_to_floats(x + zoe_lane_numbers()) + (plane.y * (float)y + plane.z);
    zoe_floats old = zoe_load(tile->depths + at);
    zoe_ints mask =
        zoe_pass_depth(tile->frame, surface, &old, inverse_depth,
                       run->ranks ? *run->ranks : INFINITY, outside | ((zoe_ints)old < 0));
    if (surface->blend == ZOE_BLEND_STIPPLE)
        mask &= ((x + y + zoe_lane_numbers()) & 1) == 0;
    zoe_store_words(tile->depths + at, (zoe_words)((zoe_ints)old | (mask & INT32_MIN)));
    const zoe_words back = zoe_load_words(tile->colors + at);
    const zoe_words blended =
        zoe_blended(surface->blend, back, zoe_splat_word(surface->color | 0xff000000),
                    zoe_splat_int((int32_t)(surface->color >> 24)));
    zoe_store_words(tile->colors + at, zoe_select_words(mask, blended, back));
}

ZOE_INLINE void draw_picture(const zoe_tile *tile, const zoe_run *run, bool shadow)
{
    const int32_t left = zoe_corner_x(run->min), right = zoe_corner_x(run->max);
    const int32_t top = zoe_corner_y(run->min), bottom = zoe_corner_y(run->max);
    const int32_t first_row = ZOE_MAX(top, tile->top),
                  rows = ZOE_MIN(bottom, tile->bottom) - first_row + 1;
    const int32_t first_column = ZOE_MAX(tile->left - left, 0) / ZOE_LANES * ZOE_LANES;
    for (int32_t x = left + first_column; x <= ZOE_MIN(right, tile->right); x += ZOE_LANES) {
        const uint32_t *from =
            run->small_mesh + 2 * ((x - left) * (bottom - top + 1) + (first_row - top) * ZOE_LANES);
        /* A column may extend past either side of the tile, into the margins. */
        const ptrdiff_t start = (first_row - tile->top) * ZOE_TILE_STRIDE + x - tile->left;
        for (int32_t row = 0; row < rows; row++, from += 2 * ZOE_LANES) {
            const ptrdiff_t at = start + (ptrdiff_t)row * ZOE_TILE_STRIDE;
            if (shadow)
                draw_shadow_row(tile, at, from, run, x, first_row + row);
            else
                draw_body_row(tile, at, from);
        }
    }
}

void ZOE_WIDE(zoe_draw_small_mesh)(const zoe_tile *tile, const zoe_run *run)
{
    zoe_tile copy = *tile;
    if (ZOE_LANES > 1 && copy.visibility && copy.visibility->surface) {
        draw_picture(&copy, run, false);
    } else if (ZOE_LANES > 1) {
        copy.visibility = NULL;
        draw_picture(&copy, run, false);
    }
}

void ZOE_WIDE(zoe_draw_small_shadow)(const zoe_tile *tile, const zoe_run *run)
{
    if (ZOE_LANES > 1)
        draw_picture(tile, run, true);
}
