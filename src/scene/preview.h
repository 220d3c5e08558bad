/* Draws a scene's actors on the desktop with the very code that a small machine runs, so the pixels
 * are the device's. Each model is converted to a fixed-point pack when it is first drawn. */
#ifndef ZOE_SCENE_PREVIEW_H
#define ZOE_SCENE_PREVIEW_H

#include "embedded/zoetrope_embedded.h"
#include "raster/picture.h"
#include "scene/scene.h"

typedef struct zoe_preview zoe_preview;

zoe_preview *zoe_preview_create(const zoe_allocator *allocator); /* NULL when out of memory */
void zoe_preview_destroy(zoe_preview *preview);

/* Returns the scene as a device would describe it, or NULL on failure. It is valid until the next
 * call. */
const zoe_embedded_scene *zoe_preview_scene(zoe_preview *preview, const zoe_scene *scene,
                                            int32_t width, int32_t height, zoe_error *error);

/* Draws the actors over the picture. If the picture has depths, they are tested and written. */
bool zoe_preview_draw(zoe_preview *preview, const zoe_scene *scene, const zoe_picture *picture,
                      zoe_error *error);

#endif
