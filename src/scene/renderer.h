/* Draws scenes. A renderer holds only the memory for one frame, which it reuses for the next. The
 * pixels do not depend on the instruction set, the number of threads or the strips. */
#ifndef ZOE_SCENE_RENDERER_H
#define ZOE_SCENE_RENDERER_H

#include "core/workers.h"
#include "raster/picture.h"
#include "scene/scene.h"

typedef struct zoe_renderer zoe_renderer;

/* The workers are borrowed, and may be NULL. Both ways to create a renderer return NULL when memory
 * is short. */
zoe_renderer *zoe_renderer_create(const zoe_allocator *allocator, zoe_workers *workers,
                                  zoe_simd simd);

/* Creates a single-threaded renderer inside the caller's block. It need not be destroyed. */
zoe_renderer *zoe_renderer_create_in(void *memory, size_t bytes, zoe_simd simd);

/* Returns a block size that is enough for this scene's actors, batches and style, in any pose and
 * from any view, if at most `clipped_triangles` cross the near plane or reach far outside the
 * picture. */
size_t zoe_renderer_memory_needed(const zoe_scene *scene, uint32_t clipped_triangles);

void zoe_renderer_destroy(zoe_renderer *renderer); /* accepts NULL */

bool zoe_render(zoe_renderer *renderer, const zoe_scene *scene, const zoe_picture *picture,
                zoe_error *error);

/* zoe_render() in two steps: first all work on geometry, then strips of the picture in any order. A
 * strip is as wide as the picture, and its first row is the picture's row `top`. */
bool zoe_render_prepare(zoe_renderer *renderer, const zoe_scene *scene, int32_t width,
                        int32_t height, zoe_error *error);
void zoe_render_strip(zoe_renderer *renderer, const zoe_picture *strip, int32_t top);

/* What zoe_render() keeps in a renderer for the scanline preview. */
typedef struct zoe_renderer_extension {
    zoe_arena arena;
    struct zoe_preview *preview;
    void (*destroy_preview)(struct zoe_preview *preview);
} zoe_renderer_extension;

zoe_renderer_extension *zoe_renderer_extension_of(zoe_renderer *renderer);

#endif
