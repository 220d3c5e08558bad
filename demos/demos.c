/* The course. The menu groups the lessons by subject, and keeps this order within each. */
#include "demos/demos.h"

#include "demos/worlds/world.h"

#include <string.h>

const zoe_show_kind *const zoe_lessons[ZOE_LESSON_COUNT] = {
    &zoe_sprites_lesson,  &zoe_rigid_lesson,    &zoe_vertex_lesson,   &zoe_morph_lesson,
    &zoe_skinning_lesson, &zoe_bindpose_lesson, &zoe_blending_lesson, &zoe_ik_lesson,
    &zoe_crowd_lesson,    &zoe_eras_lesson,     &zoe_poses_lesson,    &zoe_raster_lesson,
    &zoe_raycast_lesson,  &zoe_mode7_lesson,    &zoe_backdrop_lesson, &zoe_lightmap_lesson,
    &zoe_terrain_lesson,  &zoe_beyond_lesson,   &zoe_lab_lesson,
};

const zoe_show_kind *zoe_lesson_find(const char *name)
{
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++)
        if (strcmp(zoe_lessons[i]->name, name) == 0)
            return zoe_lessons[i];
    return NULL;
}
