/* How much room a character needs throughout a clip. */
#include "bake/bounds.h"
#include "viewer/viewer_internal.h"

/* A sprite's own bounds allow for the card's turning any way, even upside down. It stands upright
 * here, and must stand on the floor. */
static zoe_box upright_bounds(const zoe_model *model, uint32_t clip)
{
    const zoe_atlas *atlas = &model->atlas;
    const uint32_t frame_key_count =
        clip < model->clip_count ? model->clips[clip].frame_key_count : 0;
    zoe_box texels = ZOE_BOX_EMPTY;
    for (uint32_t frame_key = 0; frame_key < ZOE_MAX(frame_key_count, 1u); frame_key++) {
        const size_t frame = frame_key_count ? model->clips[clip].frame_keys[frame_key].frame : 0;
        for (uint32_t d = 0; d < atlas->direction_count; d++) {
            const zoe_cell *cell = &atlas->cells[frame * atlas->direction_count + d];
            const float reach = (float)ZOE_MAX(-cell->left, cell->left + cell->width);
            if (cell->width)
                texels =
                    zoe_box_union(texels, (zoe_box){{-reach, (float)(-cell->top - cell->height), 0},
                                                    {reach, (float)-cell->top, 0}});
        }
    }
    return zoe_box_transform(zoe_affine_placed(atlas->anchor, 0, atlas->texel_size), texels);
}

/* How far the vertices get from an upright axis; zero for sprites, which have none. */
static float reach_from(zoe_stage *stage, const zoe_model *model, uint32_t clip,
                        const zoe_root_path *path, zoe_vec3 axis)
{
    const int poses = clip < model->clip_count ? 24 : 1;
    const uint32_t count = zoe_model_vertex_count(model);
    zoe_vec3 *vertices = ZOE_TAKE(&stage->frame, zoe_vec3, count);
    zoe_actor actor;
    if (!vertices || !zoe_actor_create(&actor, model, &stage->frame))
        return 0;
    float most = 0;
    for (int i = 0; i < poses; i++) {
        const float seconds =
            i ? model->clips[clip].duration_seconds * (float)i / (float)(poses - 1) : 0;
        zoe_actor_pose_clip(&actor, clip, seconds, stage->settings.simd);
        if (!zoe_actor_vertices(&actor, stage->settings.simd, &stage->frame, vertices, NULL))
            return 0;
        const zoe_vec3 centre =
            zoe_affine_point(zoe_model_from_root(zoe_root_path_at(path, seconds)), axis);
        for (uint32_t v = 0; v < count; v++) {
            const zoe_vec3 away = zoe_vec3_sub(vertices[v], centre);
            most = zoe_max(most, away.x * away.x + away.z * away.z);
        }
    }
    return sqrtf(most);
}

zoe_box zoe_stage_bounds(zoe_stage *stage, const zoe_model *model, uint32_t clip)
{
    if (!zoe_model_traits(model)->has_mesh)
        return upright_bounds(model, clip);
    return zoe_animated_bounds(model, (zoe_clip_set){1, &clip}, stage->settings.simd,
                               &stage->frame);
}

zoe_box zoe_framing_along(zoe_stage *stage, const zoe_model *model, uint32_t clip,
                          const zoe_root_path *path)
{
    const zoe_box box = path->count && zoe_model_traits(model)->has_mesh
                            ? zoe_in_place_bounds(model, (zoe_clip_set){1, &clip}, ZOE_TRAVEL,
                                                  stage->settings.simd, &stage->frame)
                            : zoe_stage_bounds(stage, model, clip);
    const zoe_vec3 centre = zoe_box_centre(box), half = zoe_vec3_scale(zoe_box_size(box), 0.5f);
    const zoe_arena_mark mark = zoe_arena_save(&stage->frame);
    const float share =
        reach_from(stage, model, clip, path, centre) / sqrtf(half.x * half.x + half.z * half.z);
    zoe_arena_rewind(&stage->frame, mark);
    if (!(share > 0 && share < 1))
        return box;
    return (zoe_box){{centre.x - half.x * share, box.min.y, centre.z - half.z * share},
                     {centre.x + half.x * share, box.max.y, centre.z + half.z * share}};
}

zoe_box zoe_stage_framing(zoe_stage *stage, const zoe_model *model, uint32_t clip)
{
    return zoe_framing_along(stage, model, clip, &(zoe_root_path){0});
}

zoe_box zoe_box_lerp(zoe_box from, zoe_box to, float t)
{
    return (zoe_box){zoe_vec3_lerp(from.min, to.min, t), zoe_vec3_lerp(from.max, to.max, t)};
}
