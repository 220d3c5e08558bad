#include "formats/sheet/doom.h"
#include "formats/sprites/sprites.h"
#include "formats/sprites/writers.h"

static bool add_doom_frames(zoe_sheet_export *sheet)
{
    const zoe_sheet_plan *plan = &sheet->plan;
    const zoe_model *model = plan->model;
    uint32_t *frames = ZOE_TAKE(plan->arena, uint32_t, model->frame_count), count = 0;
    bool *listed = ZOE_NEW(plan->arena, bool, model->frame_count);
    sheet->doom_names = ZOE_NEW(plan->arena, const char *,
                                (size_t)model->frame_count * model->atlas.direction_count);
    if (!frames || !listed || !sheet->doom_names)
        return zoe_fail_memory(plan->error);
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++)
        for (const zoe_shown_frame *f = a->frames; f < a->frames + a->count; f++)
            if (!listed[f->frame]) {
                listed[f->frame] = true;
                frames[count++] = f->frame;
            }
    return zoe_doom_frames_write(model, frames, count, sheet->path, sheet->files, sheet->doom_names,
                                 plan->error);
}

bool zoe_sprites_write(const zoe_model *model, const char *path, const zoe_save_options *options,
                       zoe_files *files, zoe_error *error)
{
    zoe_sheet_export sheet = {{model, *options, files->arena, error}, .path = path, .files = files};
    return zoe_sheet_plan_make(&sheet.plan) &&
           zoe_sheet_lay_out(&sheet.layout, &sheet.plan, path) &&
           (!options->doom_frames || add_doom_frames(&sheet)) &&
           zoe_sheet_add_pages(&sheet.layout, &sheet.plan, files) && zoe_sheet_add_json(&sheet) &&
           (options->engine != ZOE_PHASER || zoe_sheet_add_phaser_animations(&sheet)) &&
           (options->engine != ZOE_GODOT || zoe_sheet_add_godot_resource(&sheet));
}
