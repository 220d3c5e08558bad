/* Per-vertex animation, as in Quake (1996): every vertex is stored again in every frame, as small
 * whole numbers across that frame's box. It plays any motion at all, and its size is
 * vertices times frames. */
#include "bake/mesh/keys.h"
#include "bake/mesh/merge.h"
#include "bake/mesh/nodes.h"
#include "bake/mesh/parts.h"
#include "bake/techniques/bakers.h"
#include "bake/techniques/frame_keys.h"
#include "core/hash.h"

typedef struct filming {
    zoe_baker *baker;
    zoe_timeline timeline;
    uint64_t *hashes;  /* for each moment */
    uint32_t *moments; /* for each frame */
} filming;

static bool hash_moment(void *context, uint32_t moment, zoe_worker *worker)
{
    const filming *f = context;
    zoe_poser poser;
    if (!zoe_poser_create(&poser, f->baker->source, false, worker) ||
        !zoe_poser_pose(&poser, f->timeline.moments[moment]))
        return false;
    f->hashes[moment] = zoe_hash_words(0, poser.positions, poser.vertex_count * sizeof(zoe_vec3));
    return true;
}

static bool store_frame(void *context, uint32_t frame, zoe_worker *worker)
{
    const filming *f = context;
    const zoe_draft *draft = &f->baker->draft;
    zoe_poser poser;
    if (!zoe_poser_create(&poser, f->baker->source, true, worker) ||
        !zoe_poser_pose(&poser, f->timeline.moments[f->moments[frame]]))
        return false;
    for (uint32_t m = 0; m < draft->mesh_count; m++) {
        const zoe_draft_mesh *mesh = &draft->meshes[m];
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            const size_t at = (size_t)frame * mesh->vertex_count + v;
            mesh->positions.vectors[at] = poser.positions[mesh->origins[v]];
            mesh->normals.vectors[at] = zoe_vec3_normalize(poser.normals[mesh->origins[v]]);
        }
    }
    return true;
}

/* Per-vertex sources keep their own precision unless told otherwise. */
static uint32_t position_bits(const zoe_baker *baker)
{
    if (baker->choices.bits)
        return baker->choices.bits;
    return baker->source->technique == ZOE_VERTEX ? baker->source->meshes[0].positions.bits : 8;
}

static bool make_room(zoe_draft *draft, uint32_t bits)
{
    for (uint32_t m = 0; m < draft->mesh_count; m++) {
        zoe_draft_mesh *mesh = &draft->meshes[m];
        const size_t count = (size_t)draft->frame_count * mesh->vertex_count;
        zoe_vec3 *positions = ZOE_TAKE(&draft->arena, zoe_vec3, count);
        zoe_vec3 *normals = ZOE_TAKE(&draft->arena, zoe_vec3, count);
        mesh->positions = (zoe_draft_shapes){draft->frame_count, bits, positions};
        mesh->normals = (zoe_draft_shapes){draft->frame_count, zoe_normal_bits(bits), normals};
    }
    return !draft->arena.failed;
}

bool zoe_bake_vertex(zoe_baker *baker)
{
    zoe_draft *draft = &baker->draft;
    zoe_task *task = &baker->task;
    filming f = {baker};
    if (!zoe_timeline_of_frames(&f.timeline, baker->source, baker->choices.frames_per_second, true,
                                task) ||
        !zoe_check_shape_count(baker, (uint64_t)f.timeline.count * zoe_draft_vertex_count(draft),
                               "lower --frame-rate or --triangles, or choose a --clip") ||
        !zoe_take_root_motion(baker, &f.timeline, ZOE_TRAVEL_AND_TURNING) ||
        !zoe_freeze_weights(baker) || !zoe_flatten(baker) || !zoe_merge_parts(baker))
        return false;

    f.hashes = ZOE_TAKE(&task->arena, uint64_t, f.timeline.count);
    if (!f.hashes)
        return zoe_baker_fail_memory(baker);
    if (!zoe_task_run(task, hash_moment, &f, f.timeline.count, 0.2f))
        return false;
    const uint32_t bits = position_bits(baker);
    f.moments = zoe_make_frame_keys(baker, &f.timeline, f.hashes);
    if (!f.moments || !make_room(draft, bits))
        return zoe_baker_fail_memory(baker);

    draft->stepped = baker->choices.stepped || baker->source->stepped;
    return zoe_task_run(task, store_frame, &f, draft->frame_count, 0.5f) &&
           zoe_keep_tags(baker, &f.timeline, draft->stepped ? ZOE_STEP : ZOE_LINEAR) &&
           zoe_compress_keys(baker, 0, bits < 32);
}
