/* What the examples for pico-sdk and ESP-IDF share: one frame of the walk, sent strip by strip to a
 * display that takes RGB565 with its bytes swapped. */
#ifndef WALK_H
#define WALK_H

#include <zoetrope_embedded.h>

#include "hero.h"

enum { WALK_WIDTH = 320, WALK_HEIGHT = 240, WALK_STRIP_ROWS = 4 };

/* Returns NULL, or a message. `send` must be done with the strip when it returns. */
static inline const char *walk_frame(uint32_t now_ms,
                                     void (*send)(const uint16_t *strip, int32_t top))
{
    static zoe_embedded_model hero;
    static void *block[24000 / sizeof(void *)];
    static uint16_t strip[WALK_WIDTH * WALK_STRIP_ROWS];
    const char *problem =
        hero.pack ? NULL
                  : zoe_embedded_open(&hero, hero_pack, sizeof hero_pack, &zoe_embedded_skinned);
    if (problem)
        return problem;
    zoe_embedded_actor actor = zoe_embedded_actor_of(&hero);
    actor.clip = zoe_embedded_find_clip(&hero, "walk");
    actor.world_from_model = zoe_embedded_place(0, 0, 0, (zoe_angle)(now_ms * 8), ZOE_FIXED(1));
    zoe_embedded_advance(&actor, now_ms);
    zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, WALK_WIDTH, WALK_HEIGHT);
    scene.format = ZOE_EMBEDDED_RGB565_SWAPPED;
    problem = zoe_embedded_prepare(&scene, (void *)block, sizeof block);
    for (int32_t top = 0; top < WALK_HEIGHT && !problem; top += WALK_STRIP_ROWS) {
        zoe_embedded_draw((void *)block, strip, WALK_WIDTH * sizeof *strip, top, WALK_STRIP_ROWS);
        send(strip, top);
    }
    return problem;
}

#endif
