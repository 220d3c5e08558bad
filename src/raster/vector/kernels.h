/* The rasterizer's SIMD kernels, in the order in which a frame runs them. Private to this
 * folder. */
#ifndef ZOE_RASTER_VECTOR_KERNELS_H
#define ZOE_RASTER_VECTOR_KERNELS_H

#include "raster/vector/run.h"

typedef struct zoe_vertex_job {
    const zoe_frame *frame;
    const zoe_batch *batches;
    uint32_t batch_count;
    const zoe_triangles *triangles; /* these replace those of the first batch */
    const zoe_affine *view_from_model;
    zoe_color color;
    bool lit, double_sided;
    bool sphere_mapped; /* texture coordinates come from the normals */
} zoe_vertex_job;

/* Gives each triangle its own vertices, so that it can have one normal or one texel. The indices go
 * in the arena, and the other arrays in scratch. Returns false when either runs out. */
ZOE_KERNEL(bool, zoe_split_faces, const zoe_queuing *q, zoe_triangles *triangles, bool one_normal,
           bool one_texel);

/* Writes the batches' vertices one after another, and pads the last batch's. If there are several
 * batches, it also joins their indices. */
ZOE_KERNEL(void, zoe_project_vertices, const zoe_vertex_job *job, zoe_vertex *vertices,
           uint16_t *indices);

/* If the projected mesh qualifies as a small mesh, draws it, queues its picture and returns true.
 * The arena is then rewound to `mark`, which frees the surface and the vertices. A failure is
 * recorded in the arenas. */
ZOE_KERNEL(bool, zoe_queue_small_mesh, const zoe_queuing *q, const zoe_surface *surface,
           const zoe_triangles *triangles, zoe_vertex *vertices, zoe_arena_mark mark);

/* Fills the run's items with the triangles from `first` to `end` that may cover a pixel, and sets
 * the run's rectangle. Stops early at a triangle that needs clipping. Returns the index at which it
 * stopped. */
ZOE_KERNEL(uint32_t, zoe_cull_triangles, const zoe_frame *frame, zoe_run *run, uint32_t first,
           uint32_t end);

/* Writes the mean depth of each triangle, and up to ZOE_MAX_LANES more numbers. Returns whether all
 * corners are nearer than the far plane. */
ZOE_KERNEL(bool, zoe_mean_depths, const zoe_frame *frame, const zoe_run *run, float *depths);

/* Replaces depths by ranks; see painter.c. `first` is the rank of the first depth if it lies in the
 * nearest slot. Up to ZOE_MAX_LANES more numbers are overwritten. */
ZOE_KERNEL(void, zoe_rank_depths, float *depths, uint32_t count, zoe_slots slots, uint32_t first);
ZOE_KERNEL(zoe_slots, zoe_fit_slots, const float *depths, uint32_t count, uint32_t slot_count);

/* A tile has a margin between rows and a spare row below, so a vector load or store may pass its
 * edges. */
#define ZOE_TILE_STRIDE (ZOE_TILE_WIDTH + 16)

typedef struct zoe_visibility zoe_visibility; /* see visibility.h */

typedef struct zoe_tile {
    const zoe_frame *frame;
    int32_t left, top, right, bottom; /* in the picture, all included */
    zoe_color *colors;
    /* Holds 1 / depth, so a greater value is nearer. While shadows are drawn, the sign bit marks
     * the pixels that are already darkened. */
    float *depths;
    zoe_visibility *visibility; /* or NULL */
} zoe_tile;

ZOE_KERNEL(void, zoe_paint_tile, const zoe_tile *whole, const zoe_draw_list *list,
           const zoe_picture *target);

/* Each of these draws the run's items that touch the tile. */
ZOE_KERNEL(void, zoe_draw_triangles, const zoe_tile *tile, const zoe_run *run);
ZOE_KERNEL(void, zoe_draw_outlines, const zoe_tile *tile, const zoe_run *run);
ZOE_KERNEL(void, zoe_draw_small_mesh, const zoe_tile *tile, const zoe_run *run);
ZOE_KERNEL(void, zoe_draw_small_shadow, const zoe_tile *tile, const zoe_run *run);
ZOE_KERNEL(void, zoe_draw_sprites, const zoe_tile *tile, const zoe_run *run);

/* Draws only into the depth buffer and the visibility buffer. The colours are missing until
 * zoe_shade_visible() is called, which also empties the visibility buffer. */
ZOE_KERNEL(void, zoe_draw_visibility, const zoe_tile *tile, const zoe_run *run);
ZOE_KERNEL(void, zoe_shade_visible, const zoe_tile *tile);

/* Sets the depth of each covered pixel to 1, and does nothing else. */
ZOE_KERNEL(void, zoe_draw_coverage, const zoe_tile *tile, const zoe_run *run);

/* Draws a run's triangles with raster/reference.c instead. */
void zoe_draw_by_reference(const zoe_tile *tile, const zoe_run *run);

/* For a target that has depths. Only depths that were drawn are written. */
void zoe_clear_depths(const zoe_picture *target);
void zoe_read_depths(const zoe_tile *tile, const zoe_picture *target);
void zoe_write_depths(const zoe_tile *tile, const zoe_picture *target);

#endif
