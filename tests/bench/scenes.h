/* The real scenes, built and drawn through zoetrope.h alone, as a game would do it.
 * docs/performance.md defines them. Keep them exactly, so that ratios stay comparable. */
#ifndef ZOE_BENCH_SCENES_H
#define ZOE_BENCH_SCENES_H

#include "api/zoetrope.h"

#define SCENE_FRAMES 4u
#define SCENE_MAX_PLAYERS 2000u

typedef struct scene_plan {
    const char *name;
    const char *model; /* in the corpus, or NULL for the built-in character */
    const char *clip;
    uint32_t width, height;
    uint32_t actor_count; /* they stand on a square grid */
    bool in_room;
    uint32_t technique; /* ZOE_TECHNIQUE_*, or 0 to draw the model as it is */
} scene_plan;

typedef struct real_scene {
    zoe_context *context;
    zoe_draw_desc draw; /* the caller may set its look and its shadows */
    uint32_t actor_count;
    zoe_player *players[SCENE_MAX_PLAYERS + 1]; /* the actors, then the room if there is one */
} real_scene;

/* All of these end the program on failure. */
real_scene *scene_create(const scene_plan *plan, const char *corpus, uint32_t thread_count);
void scene_destroy(real_scene *s);

/* Sets each actor's clock for one of the SCENE_FRAMES frames. The next drawing poses them. */
void scene_seek(real_scene *s, uint32_t frame);

/* Poses and draws one frame. */
void scene_draw(real_scene *s, uint32_t frame);

void scene_require(const real_scene *s, zoe_status status);

#endif
