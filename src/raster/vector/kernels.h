/* The rasterizer's wide kernels, in the order that a frame meets them. Private to this folder. */
#ifndef ZOE_RASTER_VECTOR_KERNELS_H
#define ZOE_RASTER_VECTOR_KERNELS_H

#include "raster/vector/run.h"

typedef struct zoe_vertex_job {
    const zoe_frame *frame;
    const zoe_triangles *triangles;
    zoe_affine view_from_mesh;
    zoe_color color;
    bool lit, double_sided;
    bool sphere_mapped; /* texture coordinates come from the normals */
} zoe_vertex_job;

/* Fills zoe_padded(vertex_count) vertices. */
ZOE_KERNEL(void, zoe_project_vertices, const zoe_vertex_job *job, zoe_vertex *vertices);

/* If the projected mesh is a small mesh, queues it as one and returns true. The arena then goes
 * back to `mark`, from before the surface and the vertices. Failure shows in the arenas. */
ZOE_KERNEL(bool, zoe_queue_small_mesh, const zoe_queuing *q, const zoe_surface *surface,
           const zoe_triangles *triangles, zoe_vertex *vertices, zoe_arena_mark mark);

/* Makes the run's items those triangles from `first` to `end` that may cover a pixel, and sets
 * its rectangle. Stops at one that needs clipping; returns where it stopped. */
ZOE_KERNEL(uint32_t, zoe_cull_triangles, const zoe_frame *frame, zoe_run *run, uint32_t first,
           uint32_t end);

/* There is a margin between rows, and a spare row below, so that lanes may hang over an edge. */
#define ZOE_TILE_STRIDE (ZOE_TILE_WIDTH + 16)

typedef struct zoe_tile {
    const zoe_frame *frame;
    int32_t left, top, right, bottom; /* in the picture, all included */
    zoe_color *colors;
    /* Nearness, so greater is nearer. While shadows are drawn, the sign marks what they darkened.
     */
    float *depths;
} zoe_tile;

ZOE_KERNEL(void, zoe_paint_tile, const zoe_tile *whole, const zoe_draw_list *list,
           const zoe_picture *target);

/* Each draws those of the run's items that touch the tile. */
ZOE_KERNEL(void, zoe_draw_triangles, const zoe_tile *tile, const zoe_run *run);
ZOE_KERNEL(void, zoe_draw_small_mesh, const zoe_tile *tile, const zoe_run *run);
ZOE_KERNEL(void, zoe_draw_sprites, const zoe_tile *tile, const zoe_run *run);

#endif
