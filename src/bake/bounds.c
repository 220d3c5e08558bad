#include "bake/bounds.h"

#define BOUNDS_RATE 30.0f
#define BOUNDS_WORK 8e6 /* vertices and nodes posed; some tens of milliseconds */

static float affordable_rate(const zoe_model *model, zoe_clip_set clips)
{
    double work = 0;
    for (uint32_t i = 0; i < zoe_clip_set_count(clips, model); i++)
        work += model->clips[zoe_clip_set_at(clips, i)].duration_seconds;
    /* In vertices: a node takes about as long as ten, and a pose of nothing as a hundred. */
    work *= 100.0 + zoe_model_vertex_count(model) + 10.0 * model->node_count;
    return work * BOUNDS_RATE > BOUNDS_WORK ? (float)(BOUNDS_WORK / work) : BOUNDS_RATE;
}

/* `paths` has one for each clip of the set, or is NULL. */
static zoe_box bounds_along(const zoe_model *model, zoe_clip_set clips, const zoe_root_path *paths,
                            zoe_simd simd, zoe_arena *scratch)
{
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    const uint32_t count = zoe_clip_set_count(clips, model);
    const float rate = affordable_rate(model, clips);
    zoe_actor actor;
    if (!zoe_actor_create(&actor, model, scratch))
        return ZOE_BOX_EMPTY;
    zoe_box box = count ? ZOE_BOX_EMPTY : zoe_actor_tight_bounds(&actor, simd, scratch);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t clip = zoe_clip_set_at(clips, i);
        const float seconds = model->clips[clip].duration_seconds;
        const uint32_t steps = (uint32_t)zoe_max(seconds * rate + 0.5f, 1);
        for (uint32_t step = 0; step <= steps; step++) {
            const float now = seconds * ((float)step / (float)steps);
            zoe_actor_pose_clip(&actor, clip, now, simd);
            if (paths)
                actor.world_from_model = zoe_root_from_model(zoe_root_path_at(&paths[i], now));
            box = zoe_box_union(box, zoe_actor_tight_bounds(&actor, simd, scratch));
        }
    }
    zoe_arena_rewind(scratch, mark);
    return scratch->failed ? ZOE_BOX_EMPTY : box;
}

zoe_box zoe_animated_bounds(const zoe_model *model, zoe_clip_set clips, zoe_simd simd,
                            zoe_arena *scratch)
{
    return bounds_along(model, clips, NULL, simd, scratch);
}

zoe_box zoe_in_place_bounds(const zoe_model *model, zoe_clip_set clips, zoe_root_parts parts,
                            zoe_simd simd, zoe_arena *scratch)
{
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    const uint32_t count = zoe_clip_set_count(clips, model);
    zoe_root_path *paths = ZOE_TAKE(scratch, zoe_root_path, count);
    const bool found = paths && zoe_root_paths_find(paths, model, clips.count ? clips.clips : NULL,
                                                    count, parts, scratch);
    const zoe_box box = found ? bounds_along(model, clips, paths, simd, scratch) : ZOE_BOX_EMPTY;
    zoe_arena_rewind(scratch, mark);
    return box;
}
