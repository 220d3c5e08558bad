/* Culling for a small mesh. Its positions fit in 16 bits, so x and y share a lane, and this takes
 * half the work of cull_wide.c. Each step is a separate short loop, so the processor can overlap
 * the iterations. */
#ifndef ZOE_RASTER_VECTOR_GEOMETRY_SMALL_MESH_CULL_H
#define ZOE_RASTER_VECTOR_GEOMETRY_SMALL_MESH_CULL_H

#include "raster/vector/coverage/micro_triangles.h"

#define ZOE_MAX_PACKED 4096u /* vertices */

/* No vertex is further than this from the first, so any difference fits a signed half. */
#define ZOE_PACKED_REACH (ZOE_TILE_WIDTH / 2u * ZOE_SUBPIXELS)

#define ZOE_RUN_ROOM (ZOE_RUN_ITEMS + ZOE_LANES)

typedef struct zoe_packed_mesh {
    zoe_halves origin;                  /* a pixel of the picture */
    uint32_t positions[ZOE_MAX_PACKED]; /* x | y << 16, in subpixels from the origin */
    /* The triangles of one run. Each step compacts the arrays to the triangles that it keeps. */
    uint32_t corners[3][ZOE_RUN_ROOM];
    uint32_t numbers[ZOE_RUN_ROOM], mins[ZOE_RUN_ROOM], maxs[ZOE_RUN_ROOM], coverage[ZOE_RUN_ROOM];
} zoe_packed_mesh;

/* The first pixel centre at or past a position. */
ZOE_INLINE zoe_halves zoe_next_pixel(zoe_halves position)
{
    return (position + (ZOE_SUBPIXELS - 1)) >> ZOE_SUBPIXEL_BITS;
}

/* Packs the positions, and fits the tile to the mesh. Returns false if the mesh is too large, or
 * not wholly inside the picture. */
ZOE_INLINE bool zoe_pack_mesh(zoe_packed_mesh *mesh, zoe_tile *tile, zoe_vertex *vertices,
                              uint32_t count)
{
    for (uint32_t spare = count; spare % ZOE_LANES; spare++)
        vertices[spare] = vertices[0];
    const uint32_t left =
        ((uint32_t)vertices->x - ZOE_PACKED_REACH) / ZOE_SUBPIXELS * ZOE_SUBPIXELS;
    const uint32_t top = ((uint32_t)vertices->y - ZOE_PACKED_REACH) / ZOE_SUBPIXELS * ZOE_SUBPIXELS;
    zoe_halves least = (zoe_halves){0} + INT16_MAX, most = {0};
    for (size_t first = 0; first < count; first += ZOE_LANES) {
        const void *pointers[ZOE_LANES];
        ZOE_UNROLL
        for (size_t lane = 0; lane < ZOE_LANES; lane++)
            pointers[lane] = &vertices[first + lane];
        zoe_corners c;
        zoe_load_corner(&c, 0, pointers);
        const zoe_words x = (zoe_words)c.x[0] - left, y = (zoe_words)c.y[0] - top;
        const zoe_words outliers =
            (x | y) / (2 * ZOE_PACKED_REACH) | c.back[0] >> ZOE_OUTSIDE_SHIFT;
        if (zoe_sign_bits((zoe_ints)outliers > 0))
            return false;
        const zoe_halves position = (zoe_halves)(x | y << 16);
        zoe_store_words(mesh->positions + first, (zoe_words)position);
        least = zoe_halves_min(least, position);
        most = zoe_halves_max(most, position);
    }
    const int32_t x = (int32_t)left >> ZOE_SUBPIXEL_BITS, y = (int32_t)top >> ZOE_SUBPIXEL_BITS;
    const uint32_t first = zoe_min_corner(zoe_next_pixel(least)),
                   end = zoe_max_corner(zoe_next_pixel(most));
    mesh->origin = zoe_pair(zoe_splat_int(x), zoe_splat_int(y));
    tile->left = x + zoe_corner_x(first);
    tile->top = y + zoe_corner_y(first);
    tile->right = x + zoe_corner_x(end) - 1;
    tile->bottom = y + zoe_corner_y(end) - 1;
    return tile->left >= 0 && tile->top >= 0 && tile->right < tile->frame->width &&
           tile->bottom < tile->frame->height;
}

ZOE_INLINE void zoe_fetch_packed(zoe_packed_mesh *mesh, size_t to,
                                 const uint16_t indices[3 * ZOE_LANES])
{
    ZOE_UNROLL
    for (size_t c = 0; c < 3; c++) {
        uint32_t at[ZOE_LANES];
        ZOE_UNROLL
        for (size_t lane = 0; lane < ZOE_LANES; lane++)
            at[lane] = indices[3 * lane + c];
        zoe_store_words(mesh->corners[c] + to, zoe_gather_at(mesh->positions, at));
    }
}

ZOE_INLINE void zoe_fetch_corners(zoe_packed_mesh *mesh, const uint16_t *indices, size_t count)
{
    size_t i = 0;
    for (; i + ZOE_LANES <= count; i += ZOE_LANES)
        zoe_fetch_packed(mesh, i, indices + 3 * i);
    if (i == count)
        return;
    uint16_t rest[3 * ZOE_LANES] = {0}; /* spare lanes get a triangle with no area */
    memcpy(rest, indices + 3 * i, 3 * (count - i) * sizeof *rest);
    zoe_fetch_packed(mesh, i, rest);
}

typedef struct zoe_packed_triangles {
    zoe_halves corners[3];
    zoe_halves first, end; /* the rectangle, from the origin; `end` is excluded */
} zoe_packed_triangles;

ZOE_INLINE zoe_packed_triangles zoe_load_packed(const zoe_packed_mesh *mesh, size_t first)
{
    const zoe_halves a = (zoe_halves)zoe_load_words(mesh->corners[0] + first);
    const zoe_halves b = (zoe_halves)zoe_load_words(mesh->corners[1] + first);
    const zoe_halves c = (zoe_halves)zoe_load_words(mesh->corners[2] + first);
    return (zoe_packed_triangles){{a, b, c},
                                  zoe_next_pixel(zoe_halves_min(zoe_halves_min(a, b), c)),
                                  zoe_next_pixel(zoe_halves_max(zoe_halves_max(a, b), c))};
}

/* Drops triangles that face away or lie between pixel centres, and returns how many are left. */
ZOE_INLINE size_t zoe_keep_facing(zoe_packed_mesh *mesh, const zoe_surface *surface, uint32_t first,
                                  size_t count)
{
    const zoe_ints front = zoe_splat_int(-(surface->double_sided || !surface->mirrored));
    const zoe_ints back = zoe_splat_int(-(surface->double_sided || surface->mirrored));
    zoe_words numbers = (zoe_words)zoe_lane_numbers() + first;
    size_t kept = 0;
    for (size_t i = 0; i < count; i += ZOE_LANES, numbers += ZOE_LANES) {
        const zoe_packed_triangles t = zoe_load_packed(mesh, i);
        const zoe_ints area = zoe_packed_area(t.corners);
        const zoe_ints facing = (-area & front) | (area & back),
                       has_pixels = (zoe_ints)(t.first == t.end) == 0;
        const uint32_t chosen = zoe_sign_bits(facing & has_pixels);
        ZOE_UNROLL
        for (size_t c = 0; c < 3; c++)
            zoe_store_chosen(mesh->corners[c] + kept, (zoe_words)t.corners[c], chosen);
        kept += zoe_store_chosen(mesh->numbers + kept, numbers, chosen);
    }
    return kept;
}

ZOE_INLINE void zoe_find_coverage(zoe_packed_mesh *mesh, size_t count)
{
    const zoe_halves largest =
        (zoe_halves)zoe_splat_word(zoe_corner(ZOE_MICRO_TRIANGLE_WIDTH, ZOE_MICRO_TRIANGLE_HEIGHT));
    for (size_t i = 0; i < count; i += ZOE_LANES) {
        zoe_packed_triangles t = zoe_load_packed(mesh, i);
        ZOE_UNROLL
        for (size_t c = 0; c < 3; c++)
            t.corners[c] -= t.first << ZOE_SUBPIXEL_BITS;
        const zoe_ints too_large = (zoe_ints)((largest - (t.end - t.first)) >> 15) > 0;
        const bool low =
            !zoe_sign_bits((zoe_ints)(t.end - t.first) >> 16 > ZOE_MICRO_TRIANGLE_HEIGHT / 2);
        zoe_store_words(mesh->coverage + i,
                        zoe_micro_triangle_coverage(t.corners, low) | (zoe_words)too_large);
    }
    zoe_store_words(mesh->coverage + count, (zoe_words){0});
}

/* Drops the micro triangles that cover nothing, and returns how many triangles are left. */
ZOE_INLINE uint32_t zoe_keep_covering(zoe_packed_mesh *mesh, size_t count)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i += ZOE_LANES) {
        const zoe_packed_triangles t = zoe_load_packed(mesh, i);
        const zoe_words coverage = zoe_load_words(mesh->coverage + i);
        const uint32_t chosen = zoe_sign_bits(coverage != 0);
        zoe_store_chosen(mesh->coverage + kept, coverage, chosen);
        zoe_store_chosen(mesh->mins + kept, (zoe_words)(mesh->origin + t.first), chosen);
        zoe_store_chosen(mesh->maxs + kept, (zoe_words)(mesh->origin + t.end - 1), chosen);
        kept += zoe_store_chosen(mesh->numbers + kept, zoe_load_words(mesh->numbers + i), chosen);
    }
    return kept;
}

/* Fills the run's items with the triangles that may cover a pixel, out of `count` from `first`
 * on. */
ZOE_INLINE void zoe_cull_packed(zoe_packed_mesh *mesh, zoe_run *run, uint32_t first, size_t count)
{
    zoe_fetch_corners(mesh, run->indices.narrow + 3 * (size_t)first, count);
    count = zoe_keep_facing(mesh, run->surface, first, count);
    zoe_find_coverage(mesh, count);
    run->items = (zoe_items){zoe_keep_covering(mesh, count), mesh->numbers, mesh->mins, mesh->maxs};
    run->coverage = mesh->coverage;
}

#endif
