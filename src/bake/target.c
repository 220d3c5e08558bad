#include "bake/target.h"

#include "bake/choices.h"

/* The triangle counts keep a frame within about 48 kB of RAM and 15 frames a second. A texture of
 * 128 texels a side and 8 bits a texel fits the 16 kB flash cache of an RP2040. */
const zoe_target zoe_targets[ZOE_TARGET_COUNT] = {
    {"m4",
     "Cortex-M4F",
     168000000,
     {320, 240},
     .meshes = {.triangles = 1500, .texture_size = 256, .colors = 256}},
    {"m0",
     "Cortex-M0+",
     133000000,
     {320, 240},
     .meshes = {.triangles = 1500, .texture_size = 128, .colors = 256, .influences = 2}},
    {"gba",
     "Game Boy Advance",
     16777216,
     {240, 160},
     ZOE_15_BITS,
     .meshes = {.triangles = 400, .texture_size = 128, .colors = 256, .influences = 2}},
};

const char *zoe_target_names(uint32_t i)
{
    return i < ZOE_TARGET_COUNT ? zoe_targets[i].name : NULL;
}

zoe_look zoe_target_look(const zoe_target *target)
{
    return (zoe_look){target->name,
                      target->title,
                      "The machine's own pixels, from the scanline rasterizer",
                      target->screen.width,
                      target->screen.height,
                      {.mapping = ZOE_AFFINE,
                       .hiding = ZOE_DEPTH_16_BITS,
                       .color_depth = target->color_depth,
                       .rasterizer = ZOE_SCANLINE_RASTERIZER}};
}

zoe_bake_choices zoe_target_choices(const zoe_target *target, zoe_technique technique,
                                    zoe_bake_choices asked)
{
    if (!target)
        return asked;
    const zoe_bake_choices *defaults =
        zoe_techniques[technique].has_mesh ? &target->meshes : &target->sprites;
    for (const zoe_choice *choice = zoe_choices; choice < zoe_choices + ZOE_CHOICE_COUNT; choice++)
        if (zoe_choice_applies(choice, technique) && zoe_choice_get(choice, &asked) == 0)
            zoe_choice_store(choice, &asked, zoe_choice_get(choice, defaults));
    return asked;
}
