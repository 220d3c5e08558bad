#include "app/lineup.h"

#include "anim/motion.h"
#include "viewer/viewport.h"

/* Each is framed by itself, since a broken rig may be a hundred times the size of its repair. */
typedef struct standing {
    zoe_actor actor;
    zoe_box box;
} standing;

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    const zoe_lineup *lineup = stage->settings.user;
    const uint32_t clip = stage->settings.clip;
    stage->caption = lineup->caption;
    stage->subtitle = stage->settings.model_name;
    stage->loop_seconds = zoe_clip_seconds(stage->model, clip);
    stage->no_timeline = true;
    for (uint32_t i = 0; i < lineup->count; i++) {
        standing *self = (standing *)state + i;
        self->box = zoe_stage_bounds(stage, lineup->panels[i].model, clip);
        if (!zoe_actor_create(&self->actor, lineup->panels[i].model, &stage->arena))
            return zoe_fail_memory(error);
    }
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    const zoe_lineup *lineup = stage->settings.user;
    for (uint32_t i = 0; i < lineup->count; i++) {
        standing *self = (standing *)state + i;
        const zoe_lineup_panel *panel = &lineup->panels[i];
        zoe_actor_pose_clip(&self->actor, stage->settings.clip, stage->seconds,
                            stage->settings.simd);
        const zoe_rect cell = zoe_rect_cell(stage->content, lineup->count, 1, ZOE_GAP, i);
        const zoe_rect rect =
            zoe_draw_card(&stage->canvas, cell, panel->heading, panel->note, panel->color);
        const zoe_viewport view = {rect, self->box, &self->actor, 1, .skeleton = true};
        if (!zoe_viewport_draw(stage, &view, error))
            return false;
    }
    return true;
}

const zoe_show_kind zoe_lineup_show = {
    "doctor", "Bind-pose doctor", "", ZOE_MAX_LINEUP * sizeof(standing), create, draw,
};
