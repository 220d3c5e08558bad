#include "asset/technique.h"

_Static_assert(ZOE_SKINNED == 4, "techniques have the numbers that docs/pack.md gives them");

const zoe_technique_traits zoe_techniques[ZOE_TECHNIQUE_COUNT] = {
    [ZOE_SPRITE] = {.name = "sprite",
                    .title = "Sprites",
                    .fade_remark = "cuts",
                    .element_name = "picture",
                    .element = ZOE_ELEMENT_PICTURE,
                    .color = ZOE_RGB(255, 196, 84),
                    .plays_frames = true},
    [ZOE_RIGID] = {.name = "rigid",
                   .title = "Rigid parts",
                   .fade_remark = "blends rotations",
                   .element_name = "part",
                   .element = ZOE_ELEMENT_PART,
                   .color = ZOE_RGB(255, 128, 112),
                   .has_mesh = true,
                   .has_skeleton = true},
    [ZOE_VERTEX] = {.name = "vertex",
                    .title = "Per-vertex frames",
                    .fade_remark = "blends positions",
                    .element_name = "frame",
                    .element = ZOE_ELEMENT_FRAME,
                    .color = ZOE_RGB(104, 220, 160),
                    .has_mesh = true,
                    .plays_frames = true},
    [ZOE_MORPH] = {.name = "morph",
                   .title = "Morph targets",
                   .fade_remark = "blends weights",
                   .element_name = "target",
                   .element = ZOE_ELEMENT_MORPH_TARGET,
                   .color = ZOE_RGB(194, 156, 255),
                   .has_mesh = true,
                   .has_morph_targets = true},
    [ZOE_SKINNED] = {.name = "skinned",
                     .title = "Skinned mesh",
                     .fade_remark = "blends rotations",
                     .element_name = "joint",
                     .element = ZOE_ELEMENT_JOINT,
                     .color = ZOE_RGB(100, 190, 255),
                     .has_mesh = true,
                     .has_skeleton = true,
                     .has_skins = true,
                     .has_morph_targets = true},
};

uint32_t zoe_mesh_techniques(void)
{
    uint32_t set = 0;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        set |= (uint32_t)zoe_techniques[t].has_mesh << t;
    return set;
}
