/* Triangles, lines and sprites to pixels, in two stages.
 *
 * Queueing projects a batch and keeps what may cover a pixel. Batches are independent, so threads
 * fill queues of their own, which are then joined into one draw list.
 * Drawing takes one tile at a time. A tile picks its own items from the list and draws them in
 * order into a buffer small enough to stay in the cache, so there is no full-size depth buffer,
 * and no order of tiles, strips or threads can change a pixel. */
#ifndef ZOE_RASTER_RASTER_H
#define ZOE_RASTER_RASTER_H

#include "asset/batch.h"
#include "raster/frame.h"
#include "raster/picture.h"

#define ZOE_TILE_WIDTH 128
#define ZOE_MAX_TILE_HEIGHT 64

typedef struct zoe_run zoe_run;

typedef struct zoe_queue {
    zoe_run *first, *last;
    uint32_t count;
    size_t saved_bytes; /* arena bytes that its small meshes would have needed as triangles */
} zoe_queue;

/* Where and how one batch is drawn. */
typedef struct zoe_placement {
    zoe_affine view_from_model;
    zoe_color tint;
    /* The batch is a shadow, so only its shape is used. Overlapping shadows darken a pixel once, if
     * nothing else is drawn between them. */
    bool shadow;
    bool scenery; /* matters in painter's order */
    /* A shadow lies in a level plane. This is the point of that plane, in view space, that is as
     * far away as any part of the shadow. */
    zoe_vec3 shadow_end;
} zoe_placement;

/* Returns how many batches, from the first on, can be queued as one. It is at least 1. The parts of
 * a rigid character are small and share a material, so they cost much less together. */
uint32_t zoe_count_joinable(const zoe_frame *frame, const zoe_batch *batches, uint32_t count);

/* Adds one batch, or some joinable ones, to the queue, which grows in `arena`. Their indices and
 * images must last until the frame is drawn; their other data need not. `scratch` is left as it was
 * found. Returns false when either arena runs out. */
bool zoe_queue_batches(zoe_queue *queue, const zoe_frame *frame, const zoe_batch *batch,
                       uint32_t count, const zoe_placement *placement, zoe_arena *arena,
                       zoe_arena *scratch);

/* Moves the runs of `tail` to the end of `queue`. */
void zoe_queue_join(zoe_queue *queue, zoe_queue tail);

typedef struct zoe_draw_list {
    uint32_t count;
    const zoe_run **runs;
    uint32_t *mins, *maxs; /* each run's rectangle; see raster/vector/run.h */
} zoe_draw_list;

/* Lists the runs in the queue's order or, for ZOE_PAINTER, from far to near. Returns false when an
 * arena runs out. */
bool zoe_draw_list_create(zoe_draw_list *list, const zoe_frame *frame, zoe_queue queue,
                          zoe_arena *arena, zoe_arena *scratch);

/* Returns the tile indices (counted row by row), sorted by the mean position of their runs in the
 * list. A thread that takes a range of these tiles then draws mostly runs that it queued itself,
 * which are still in its cache. Returns NULL when the arena runs out. */
const uint32_t *zoe_order_tiles(const zoe_draw_list *list, uint32_t columns, uint32_t rows,
                                int32_t tile_height, zoe_arena *arena);

size_t zoe_tile_bytes(int32_t tile_height);
size_t zoe_visibility_bytes(void);

/* Readies new memory for the two, once. `visibility` may be NULL. */
void zoe_tile_memory_init(void *memory, int32_t tile_height, void *visibility);

/* Draws the tile whose corner is (x, y) in the picture, and which fills `target`.
 * `memory` has zoe_tile_bytes(). `visibility` has zoe_visibility_bytes(), and is used only if the
 * frame says so. Both are aligned as an arena aligns. */
void zoe_draw_tile(const zoe_frame *frame, const zoe_draw_list *list, void *memory,
                   void *visibility, const zoe_picture *target, int32_t x, int32_t y);

/* Applies the style's `soften` to whole rows of a 32-bit picture, after their tiles are drawn. */
ZOE_KERNEL(void, zoe_soften, const zoe_picture *rows);

#endif
