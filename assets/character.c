/* Assembles the character. figure.h describes the files that make her parts. */
#include "assets/figure.h"

bool zoe_figure_draft(zoe_draft *draft)
{
    zoe_sculpture *sculpture = ZOE_NEW(&draft->arena, zoe_sculpture, 1);
    if (!sculpture)
        return false;
    zoe_body_sculpt(sculpture, zoe_face_sculpt(sculpture));
    return zoe_paint_material(draft, "zoe", ZOE_WARDROBE_WIDTH, ZOE_WARDROBE_HEIGHT, zoe_wardrobe,
                              ZOE_CHART_COUNT) &&
           zoe_sculpt_finish(sculpture, draft, "zoe") && zoe_face_finish(draft, sculpture) &&
           zoe_rig_bind(draft, sculpture);
}

bool zoe_character_draft(zoe_draft *draft, zoe_error *error)
{
    return (zoe_figure_draft(draft) &&
            zoe_keys_record(draft, zoe_acts, ZOE_CHARACTER_CLIP_COUNT, ZOE_NONE)) ||
           zoe_fail_memory(error);
}

zoe_model *zoe_character_create(const zoe_allocator *allocator, zoe_error *error)
{
    zoe_draft draft = zoe_draft_create(allocator);
    zoe_model *model = zoe_character_draft(&draft, error) ? zoe_model_build(&draft, error) : NULL;
    zoe_draft_destroy(&draft);
    return model;
}
