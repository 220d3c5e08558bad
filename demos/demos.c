/* The course, in order. */
#include "demos/demos.h"

#include "demos/lessons/common.h"

#include <string.h>

const zoe_show_kind *const zoe_lessons[ZOE_LESSON_COUNT] = {
    &zoe_sprites_lesson,  &zoe_rigid_lesson,    &zoe_vertex_lesson,   &zoe_morph_lesson,
    &zoe_skinning_lesson, &zoe_bindpose_lesson, &zoe_blending_lesson, &zoe_ik_lesson,
    &zoe_crowd_lesson,    &zoe_eras_lesson,
};

const zoe_show_kind *zoe_lesson_find(const char *name)
{
    for (uint32_t i = 0; i < ZOE_LESSON_COUNT; i++)
        if (strcmp(zoe_lessons[i]->name, name) == 0)
            return zoe_lessons[i];
    return NULL;
}
