/* The rasterizer's wide kernels, in the order that a frame meets them. Private to this folder. */
#ifndef ZOE_RASTER_KERNELS_H
#define ZOE_RASTER_KERNELS_H

#include "raster/run.h"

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

/* Makes the run's items those triangles from `first` to `end` that may cover a pixel, and sets
 * its rectangle. Stops at one that needs clipping; returns where it stopped. */
ZOE_KERNEL(uint32_t, zoe_cull_triangles, const zoe_frame *frame, zoe_run *run, uint32_t first,
           uint32_t end);

/* A row has room to spare on the right, and there is a spare row below, so that a block of pixels
 * may hang over the edge. */
#define ZOE_TILE_STRIDE (ZOE_TILE_WIDTH + 16)

typedef struct zoe_tile {
    const zoe_frame *frame;
    int32_t left, top, right, bottom; /* in the picture, all included */
    zoe_color *colors;
    /* Nearness, so greater is nearer. The sign bit marks a pixel that a shadow has darkened. */
    float *depths;
} zoe_tile;

ZOE_KERNEL(void, zoe_paint_tile, const zoe_tile *whole, const zoe_draw_list *list,
           const zoe_picture *target);

/* Each draws those of the run's items that touch the tile. */
ZOE_KERNEL(void, zoe_draw_triangles, const zoe_tile *tile, const zoe_run *run);
ZOE_KERNEL(void, zoe_draw_sprites, const zoe_tile *tile, const zoe_run *run);

#endif
