#include "formats/sprites/locators.h"

#include "asset/root_motion.h"
#include "asset/sprite_view.h"
#include "formats/io/table.h"

const uint32_t *zoe_sheet_locators(const zoe_sheet_plan *plan, uint32_t *count)
{
    const zoe_model *model = plan->model;
    const uint32_t record = zoe_model_root_record(model);
    uint32_t *nodes = ZOE_NEW(plan->arena, uint32_t, model->node_count);
    zoe_table names = {plan->arena};
    *count = 0;
    for (uint32_t n = 0; nodes && n < model->node_count; n++)
        if (model->nodes[n].locator && n != record &&
            zoe_table_put(&names, 0, model->nodes[n].name, n) == n)
            nodes[(*count)++] = n;
    if (!plan->arena->failed)
        return nodes;
    (void)zoe_fail_memory(plan->error);
    return NULL;
}

/* A sprite's locators step with its frames, so the last key that has begun holds. */
static void read_channel(const zoe_clip *clip, const zoe_track *track, uint32_t channel,
                         float seconds, zoe_transform *local)
{
    uint32_t key = 0;
    for (uint32_t next = track->key_count; next - key > 1;) {
        const uint32_t middle = (key + next) / 2;
        *(seconds < clip->times[track->first_time + middle] ? &next : &key) = middle;
    }
    const uint32_t size = zoe_key_size(track->path, track->interpolation);
    const size_t first = (size_t)key * size + (track->interpolation == ZOE_CUBIC ? size / 3 : 0);
    float v[4] = {0};
    for (uint32_t i = 0; i < zoe_path_components(track->path); i++)
        v[i] = zoe_track_value(clip, track, channel, first + i);
    if (track->path == ZOE_PATH_ROTATION)
        local->rotation = zoe_quat_normalize((zoe_quat){v[0], v[1], v[2], v[3]});
    else
        *(track->path == ZOE_PATH_SCALE ? &local->scale : &local->translation) =
            (zoe_vec3){v[0], v[1], v[2]};
}

/* The pictures were taken without the motion of the carrier, so this leaves it out too. */
static zoe_affine carrier_from_node(const zoe_model *model, uint32_t clip, float seconds,
                                    uint32_t node)
{
    const zoe_clip *played = clip == ZOE_NONE ? &(zoe_clip){0} : &model->clips[clip];
    const uint32_t carrier = zoe_model_root_carrier(model);
    zoe_affine product = ZOE_AFFINE_IDENTITY;
    for (; node != ZOE_NONE && node != carrier; node = model->nodes[node].parent) {
        zoe_transform local = model->nodes[node].rest;
        for (uint32_t t = 0; t < played->track_count; t++) {
            const zoe_track *track = &played->tracks[t];
            for (uint32_t c = 0; track->path != ZOE_PATH_WEIGHT && c < track->channel_count; c++)
                if (played->targets[track->first_target + c] == node)
                    read_channel(played, track, c, seconds, &local);
        }
        product = zoe_affine_mul(zoe_affine_from_transform(local), product);
    }
    return product;
}

zoe_frame_locator zoe_locate_on_frame(const zoe_sheet_plan *plan, const zoe_animation *animation,
                                      const zoe_shown_frame *frame, uint32_t node)
{
    const zoe_atlas *atlas = &plan->model->atlas;
    /* A flipped picture is that of the opposite side, so its locators are too. */
    const uint32_t twin =
        frame->source.mirrored ? zoe_mirror_direction(atlas, animation->direction) : ZOE_NONE;
    const float flip = twin == ZOE_NONE ? 1 : -1;
    const float yaw = zoe_direction_yaw(atlas, twin == ZOE_NONE ? animation->direction : twin);
    const zoe_affine seen =
        zoe_affine_mul(zoe_sprite_view_from_model(atlas, yaw),
                       carrier_from_node(plan->model, animation->clip, frame->seconds, node));
    const zoe_vec3 at =
        zoe_vec3_scale(zoe_sprite_project(atlas, seen.origin), 1 / atlas->texel_size);
    return (zoe_frame_locator){{flip * at.x + frame->shift.x, at.y + frame->shift.y, at.z},
                               zoe_atan2(flip * seen.y.x, -seen.y.y) / ZOE_DEGREE};
}
