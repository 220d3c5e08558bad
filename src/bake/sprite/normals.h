/* Draws a model's normals, with the ordinary renderer: each vertex takes its normal as its colour.
 * Red is to the right, green is up and blue is toward the camera, as in OpenGL. */
#ifndef ZOE_BAKE_SPRITE_NORMALS_H
#define ZOE_BAKE_SPRITE_NORMALS_H

#include "bake/task.h"

/* Returns, for each of the model's images, a white one with the same alpha. It is empty if no
 * material needs it. Returns NULL when out of memory. */
const zoe_image *zoe_make_stencils(const zoe_model *model, zoe_arena *arena);

bool zoe_render_normals(zoe_worker *worker, const zoe_actor *actor, const zoe_image *stencils,
                        zoe_camera camera, const zoe_picture *picture);

#endif
