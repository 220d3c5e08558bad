/* A real scene in llvmpipe. It is given each frame's posed triangles in advance, in vertex buffers,
 * so its time does not include posing. */
#ifndef ZOE_BENCH_LLVMPIPE_SCENE_H
#define ZOE_BENCH_LLVMPIPE_SCENE_H

#include "core/arena.h"
#include "tests/bench/scenes.h"

typedef struct llvmpipe_scene llvmpipe_scene;

/* `pixels` is an RGBA picture of the scene's size. Only one peer may exist at a time. */
llvmpipe_scene *llvmpipe_scene_create(real_scene *s, void *pixels, zoe_arena *arena);
void llvmpipe_scene_draw(const llvmpipe_scene *peer, uint32_t frame, bool bilinear);
void llvmpipe_scene_destroy(llvmpipe_scene *peer);

#endif
