/* A character walks and turns round on a 320x240 display that takes its pixels a strip at a time.
 * `make test-tiny` runs this file on an emulated Cortex-M4F, once for each technique. */
#include "example.h"

#include "hero.h" /* zoetrope bake --technique skinned --clip walk --out hero.h */

#ifndef HERO_BACKEND
#define HERO_BACKEND zoe_skinned_backend
#endif

zoe_tiny_setup hero_setup(zoe_display *display, void *user)
{
    return (zoe_tiny_setup){.pack = hero_pack,
                            .pack_size = sizeof hero_pack,
                            .backend = &HERO_BACKEND,
                            .width = 320,
                            .height = 240,
                            .format = ZOE_RGB565,
                            .style = {.hiding = ZOE_DEPTH_16_BITS},
                            .display = display,
                            .user = user};
}

bool hero_walk(const zoe_tiny_setup *setup, void *memory, size_t bytes, zoe_error *error)
{
    zoe_tiny *tiny = zoe_tiny_open(setup, memory, bytes, error);
    if (!tiny)
        return false;
    const uint32_t walk = zoe_model_find_clip(tiny->actor.model, "walk");
    for (int frame = 0; frame < HERO_FRAMES; frame++) {
        const float share = (float)frame / HERO_FRAMES;
        zoe_transform place = ZOE_TRANSFORM_IDENTITY;
        place.rotation = zoe_quat_from_axis((zoe_vec3){0, 1, 0}, 2 * ZOE_PI * share);
        tiny->actor.world_from_model = zoe_affine_from_transform(place);
        zoe_actor_pose_clip(&tiny->actor, walk, share, ZOE_SCALAR);
        if (!zoe_tiny_draw(tiny, error))
            return false;
    }
    return true;
}
